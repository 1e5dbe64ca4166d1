package reload

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/vm/isa"
)

// arrayEndingAt returns the array that an address is just past, unless the address may
// be that of what comes next. The two are one number, so only the source can tell.
func (p *places) arrayEndingAt(addr isa.Addr) (array cart.Symbol, found bool) {
	d, next := p.old.Debug, []cart.Symbol(nil)
	for _, symbol := range d.Symbols {
		switch t := d.Type(symbol.Type); {
		case !symbol.InMemory() || t.Size == 0:
		case symbol.Value == int64(addr):
			next = append(next, symbol)
		case symbol.Value+int64(t.Size) == int64(addr) && t.Kind == cart.KindArray && p.symbols[symbol.Name].InMemory():
			array, found = symbol, true
		}
	}
	if textsStart, _ := textsOf(p.old); addr == textsStart && addr < p.old.ConstEnd() {
		next = append(next, cart.Symbol{Value: int64(addr), Type: cart.Byte})
	}
	return array, found && !slices.ContainsFunc(next, func(s cart.Symbol) bool { return p.takesAddressOf(s, array) })
}

// takesAddressOf reports whether the old build may make a pointer into a symbol. A line that
// names only the array before it is taken to mean the end of that.
func (p *places) takesAddressOf(symbol, array cart.Symbol) bool {
	d := p.old.Debug
	if bytes.Contains(p.old.Const, binary.LittleEndian.AppendUint16(nil, uint16(symbol.Value))) {
		return true
	}
	inside := func(v isa.Value) bool {
		offset := int64(v.Const) - symbol.Value
		return v.IsConst && offset >= 0 && offset < int64(d.Type(symbol.Type).Size)
	}
	for i, in := range p.old.Code {
		if class := in.Op.Info().Class; class == isa.ClassBranch || class == isa.ClassJump || class == isa.ClassBlock || !inside(in.X) && !inside(in.Y) {
			continue
		}
		line := d.SourceLine(d.Lines[i].Pos) + "\n" + d.SourceLine(d.Lines[i].Origin)
		if !names(line, array) || symbol.Name != "" && names(line, symbol) {
			return true
		}
	}
	return false
}

func names(line string, symbol cart.Symbol) bool {
	plain := symbol.Name[strings.LastIndex(symbol.Name, ".")+1:]
	return regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(plain) + `(\W|$)`).MatchString(line)
}

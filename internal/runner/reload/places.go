package reload

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"kocka/cart"
	"kocka/vm/isa"
)

// places finds the things of an old build in a new one. Its errors name what
// is gone, to follow "points to".
type places struct {
	old, new *cart.Cartridge
	// symbols are the new build's.
	symbols map[string]cart.Symbol
}

func newPlaces(from, to *cart.Cartridge) places {
	p := places{old: from, new: to, symbols: map[string]cart.Symbol{}}
	for _, symbol := range to.Debug.Symbols {
		p.symbols[symbol.Name] = symbol
	}
	return p
}

// value is something of a known type in memory.
type value struct {
	cart.Type
	debug *cart.Debug
	addr  isa.Addr
}

func valueOf(c *cart.Cartridge, symbol cart.Symbol) value {
	return value{c.Debug.Type(symbol.Type), c.Debug, isa.Addr(symbol.Value)}
}

func (v value) holds(addr isa.Addr) bool { return addr >= v.addr && int(addr-v.addr) < v.Size }

// element treats what is no array as an array of one, so that a variable can become the first of several.
func (v value) element(i int) value {
	if v.Kind != cart.KindArray {
		return v
	}
	elem := v.debug.Type(v.Elem)
	return value{elem, v.debug, v.addr + isa.Addr(i*elem.Size)}
}

func (v value) length() int {
	if v.Kind != cart.KindArray {
		return 1
	}
	return v.Len
}

func (v value) field(f cart.Field) value {
	return value{v.debug.Type(f.Type), v.debug, v.addr + isa.Addr(f.Offset)}
}

// eachPart pairs the elements of two values by index, and their fields by name.
func eachPart(from, to value, visit func(from, to value)) {
	switch {
	case from.Size == 0 || to.Size == 0:
	case from.Kind == cart.KindArray || to.Kind == cart.KindArray:
		for i := range min(from.length(), to.length()) {
			visit(from.element(i), to.element(i))
		}
	case from.Kind == cart.KindStruct && to.Kind == cart.KindStruct:
		for _, field := range from.Fields {
			if same, ok := to.Field(field.Name); ok {
				visit(from.field(field), to.field(same))
			}
		}
	}
}

// eachShared visits each number that both builds have in their variables of one kind.
func (p *places) eachShared(kind cart.SymbolKind, visit func(variable string, from, to value)) {
	for _, symbol := range p.old.Debug.Symbols {
		same, ok := p.symbols[symbol.Name]
		if !ok || symbol.Kind != kind || same.Kind != kind {
			continue
		}
		var descend func(from, to value)
		descend = func(from, to value) {
			if from.IsNumber() && to.IsNumber() {
				visit(symbol.Name, from, to)
			}
			eachPart(from, to, descend)
		}
		descend(valueOf(p.old, symbol), valueOf(p.new, same))
	}
}

// anyMoved reports whether an address that the old build may have stored would now be wrong.
func (p *places) anyMoved() bool {
	jumpsByRegister := slices.ContainsFunc(p.old.Code, func(in isa.Instr) bool {
		return (in.Op == isa.Call || in.Op == isa.Jmp || in.Op == isa.Restart) && !in.X.IsConst
	})
	return len(p.old.Const) != len(p.new.Const) || slices.ContainsFunc(p.old.Debug.Symbols, func(symbol cart.Symbol) bool {
		matters := symbol.Kind != cart.SymbolConst && (symbol.Kind != cart.SymbolCode || jumpsByRegister)
		return matters && p.symbols[symbol.Name].Value != symbol.Value
	})
}

// numbered returns the new number of a proc, a label or an asset. A number
// that names none was only computed from one, as a hash or a flag may be, and stays.
func (p *places) numbered(kind cart.SymbolKind, number int) (_ int, err error) {
	for _, symbol := range p.old.Debug.Symbols {
		if symbol.Kind != kind || symbol.Value != int64(number) {
			continue
		}
		if same, ok := p.symbols[symbol.Name]; ok && same.Kind == kind {
			return int(same.Value), nil
		}
		err = gone(symbol)
	}
	return number, err
}

func gone(symbol cart.Symbol) error { return fmt.Errorf("%s, which is gone", symbol.Name) }

func (p *places) asset(number int) (int, error) { return p.numbered(cart.SymbolAsset, number) }

// address returns the new address of a place in the constant data or the variables.
func (p *places) address(addr isa.Addr) (isa.Addr, error) {
	if addr >= variablesEnd(p.old) {
		return addr - variablesEnd(p.old) + variablesEnd(p.new), nil
	}
	// A label inside a block of data is the better guide, so the last to start wins.
	var holder *cart.Symbol
	var missing error
	for i, symbol := range p.old.Debug.Symbols {
		if !symbol.InMemory() || !valueOf(p.old, symbol).holds(addr) {
			continue
		}
		if !p.symbols[symbol.Name].InMemory() {
			missing = gone(symbol)
		} else if holder == nil || symbol.Value > holder.Value {
			holder = &p.old.Debug.Symbols[i]
		}
	}
	switch {
	case holder == nil && missing != nil:
		return addr, missing
	case holder == nil:
		return p.text(addr)
	}
	from, to := valueOf(p.old, *holder), valueOf(p.new, p.symbols[holder.Name])
	if found, ok := within(from, to, addr); ok {
		return found, nil
	}
	return addr, fmt.Errorf("a part of %s that is gone", holder.Name)
}

// within finds an address of one value in another. The start of a struct stays
// its start, even if the first field has moved.
func within(from, to value, addr isa.Addr) (found isa.Addr, ok bool) {
	if offset := addr - from.addr; offset == 0 || from.IsNumber() {
		return to.addr + offset, int(offset) < max(to.Size, 1)
	}
	eachPart(from, to, func(from, to value) {
		if from.holds(addr) {
			found, ok = within(from, to, addr)
		}
	})
	return found, ok
}

// text finds an address in the strings that have no name. A string that was
// edited is taken to be the one after the same neighbour.
func (p *places) text(addr isa.Addr) (isa.Addr, error) {
	start, texts := textsOf(p.old)
	newStart, newTexts := textsOf(p.new)
	index := -1
	for _, text := range texts {
		if same := slices.IndexFunc(newTexts, func(other []byte) bool { return bytes.Equal(text, other) }); same >= 0 {
			index = same
		} else {
			index++
		}
		if offset := int(addr) - int(start); offset >= 0 && offset < len(text) && index < len(newTexts) {
			return newStart + isa.Addr(len(bytes.Join(newTexts[:index], nil))+min(offset, len(newTexts[index])-1)), nil
		}
		start += isa.Addr(len(text))
	}
	return addr, errors.New("a string that is gone")
}

// textsOf returns the strings that follow the named data, each with its zero.
func textsOf(c *cart.Cartridge) (start isa.Addr, texts [][]byte) {
	start = isa.DataStart
	for _, symbol := range c.Debug.Symbols {
		if v := valueOf(c, symbol); symbol.Kind == cart.SymbolData {
			start = min(max(start, v.addr+isa.Addr(v.Size)), c.ConstEnd())
		}
	}
	texts = bytes.SplitAfter(c.Const[start-isa.DataStart:], []byte{0})
	return start, texts[:len(texts)-1]
}

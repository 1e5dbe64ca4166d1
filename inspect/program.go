// Package inspect reads a stopped console in the terms of its source: lines,
// calls, named registers, typed values and expressions. It never runs the
// console, and the text that it returns is not yet escaped for a terminal.
package inspect

import (
	"fmt"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/vm/isa"
)

// Program is a cartridge with its debug information indexed. It also works for a stripped one.
type Program struct {
	*cart.Cartridge
	// types holds the cartridge's types, then the arrays that expressions have spelt out.
	types   cart.Debug
	symbols map[string]cart.Symbol
	labels  map[isa.CodeAddr]string
	// variables holds the symbols that lie in memory.
	variables []cart.Symbol
	lines     [][]string
	// statements says by code address where a step stops.
	statements []bool
}

// New indexes a valid cartridge.
func New(c *cart.Cartridge) *Program {
	p := &Program{Cartridge: c, symbols: map[string]cart.Symbol{}, labels: map[isa.CodeAddr]string{}}
	for _, name := range isa.Names {
		p.symbols[name.Name] = cart.Symbol{Name: name.Name, Value: name.Value}
	}
	for _, port := range isa.Ports {
		p.symbols[port.Name] = cart.Symbol{Name: port.Name, Kind: cart.SymbolVar, Value: int64(port.Addr)}
	}
	p.symbols["CONST_END"] = cart.Symbol{Name: "CONST_END", Value: int64(c.ConstEnd())}
	p.statements = make([]bool, isa.MaxInstructions+1)
	for i := range c.Code {
		addr := isa.CodeAddr(i + 1)
		line, _ := c.Debug.LineAt(addr)
		proc := c.Debug.ProcAt(addr)
		p.statements[addr] = c.Debug == nil || line.Starts && (proc == nil || addr >= proc.Body)
	}
	if c.Debug != nil {
		p.index(c.Debug)
	}
	return p
}

func (p *Program) index(debug *cart.Debug) {
	p.types.Types = slices.Clone(debug.Types)
	for _, symbol := range slices.Backward(debug.Symbols) {
		p.symbols[symbol.Name] = symbol
		if symbol.Kind == cart.SymbolCode {
			p.labels[isa.CodeAddr(symbol.Value)] = symbol.Name
		}
	}
	for _, symbol := range debug.Symbols {
		if symbol.InMemory() {
			p.variables = append(p.variables, symbol)
		}
	}
	for _, file := range debug.Files {
		p.lines = append(p.lines, strings.Split(strings.TrimSuffix(file.Text, "\n"), "\n"))
	}
}

// Variables returns the symbols that lie in memory, the cartridge's own first.
func (p *Program) Variables() []cart.Symbol { return p.variables }

// Lines returns the text of a source file.
func (p *Program) Lines(file int) []string { return p.lines[file] }

// StartsStatement reports whether a step stops before the instruction. It
// passes the code that sets a proc up; in a stripped cartridge it passes nothing.
func (p *Program) StartsStatement(addr isa.CodeAddr) bool { return p.statements[addr] }

// Instr returns the instruction at addr, or a nop outside the code.
func (p *Program) Instr(addr isa.CodeAddr) isa.Instr {
	if !p.HasCode(addr) {
		return isa.Instr{}
	}
	return p.Code[addr-1]
}

// Find returns the address of each instruction that matches.
func (p *Program) Find(matches func(isa.CodeAddr, *isa.Instr) bool) (found []isa.CodeAddr) {
	for i := range p.Code {
		if addr := isa.CodeAddr(i + 1); matches(addr, &p.Code[i]) {
			found = append(found, addr)
		}
	}
	return found
}

// Where returns "file:line in proc", or the code address in a stripped cartridge.
func (p *Program) Where(addr isa.CodeAddr) string {
	line, ok := p.Debug.LineAt(addr)
	if !ok {
		return fmt.Sprintf("instruction %d", addr)
	} else if proc := p.Debug.ProcAt(addr); proc != nil {
		return p.Debug.Where(line.Pos) + " in " + proc.Name
	}
	return p.Debug.Where(line.Pos)
}

// Label returns the name of a code address, or "".
func (p *Program) Label(addr isa.CodeAddr) string { return p.labels[addr] }

// Disassemble returns an instruction as assembly, with names for its fixed addresses.
func (p *Program) Disassemble(addr isa.CodeAddr) string {
	in := p.Instr(addr)
	var operands []string
	for _, operand := range in.Op.Info().Operands {
		name := ""
		switch {
		case operand == isa.OperandTarget:
			name = p.labels[in.Target]
		case operand == isa.OperandX && in.Op.Info().Class == isa.ClassJump && in.X.IsConst:
			name = p.labels[isa.CodeAddr(in.X.Const)]
		case operand == isa.OperandX && in.Op.Info().Class == isa.ClassBlock && in.X.IsConst:
			name = p.AddrName(isa.Addr(in.X.Const))
		case operand == isa.OperandMem && in.Mem.Base == isa.Zero && in.Mem.Index == isa.Zero:
			name = "[" + p.AddrName(isa.Addr(in.Mem.Offset)) + "]"
		}
		if name == "" {
			name = in.OperandText(operand)
		}
		operands = append(operands, name)
	}
	return strings.TrimSpace(fmt.Sprintf("%-4s %s", in.Op, strings.Join(operands, ", ")))
}

// Part is a number in memory, by the name that source would give it.
type Part struct {
	Name string
	Addr isa.Addr
	Type cart.Type
}

var regions = []struct {
	name       string
	start, end isa.Addr
}{
	{"TILES", isa.Tiles, isa.MapBack}, {"MAP_BACK", isa.MapBack, isa.MapFront}, {"MAP_FRONT", isa.MapFront, isa.Sprites},
	{"SPRITES", isa.Sprites, isa.Palette}, {"PALETTE", isa.Palette, isa.StackBottom},
}

// PartAt returns the number of a variable that holds a byte, such as balls[2].y.
func (p *Program) PartAt(addr isa.Addr) (Part, bool) {
	for _, symbol := range p.variables {
		part := Part{symbol.Name, isa.Addr(symbol.Value), p.types.Type(symbol.Type)}
		if part.Addr <= addr && int(addr-part.Addr) < part.Type.Size {
			return p.descend(part, addr)
		}
	}
	return Part{}, false
}

// PartOf returns the number that lies at an offset in a struct or an array.
func (p *Program) PartOf(name string, whole Value, offset int) Part {
	addr := whole.Addr + isa.Addr(offset)
	if part, found := p.descend(Part{name, whole.Addr, whole.Type}, addr); found {
		return part
	}
	return Part{p.AddrName(addr), addr, p.types.Type(cart.Byte)}
}

func (p *Program) descend(part Part, addr isa.Addr) (Part, bool) {
	offset := int(addr - part.Addr)
	switch part.Type.Kind {
	case cart.KindArray:
		elem := p.types.Type(part.Type.Elem)
		return p.descend(Part{fmt.Sprintf("%s[%d]", part.Name, offset/elem.Size), addr - isa.Addr(offset%elem.Size), elem}, addr)
	case cart.KindStruct:
		for _, field := range part.Type.Fields {
			if t := p.types.Type(field.Type); field.Offset <= offset && offset < field.Offset+t.Size {
				return p.descend(Part{part.Name + "." + field.Name, part.Addr + isa.Addr(field.Offset), t}, addr)
			}
		}
		return Part{}, false
	}
	return part, true
}

// AddrName returns an address as source might write it.
func (p *Program) AddrName(addr isa.Addr) string {
	offsetFrom := func(name string, start isa.Addr) string {
		if addr == start {
			return name
		}
		return fmt.Sprintf("%s + %d", name, addr-start)
	}
	if part, found := p.PartAt(addr); found {
		return offsetFrom(part.Name, part.Addr)
	} else if port := isa.PortAt(addr); port != nil {
		return offsetFrom(port.Name, port.Addr)
	}
	for _, region := range regions {
		if region.start <= addr && addr < region.end {
			return offsetFrom(region.name, region.start)
		}
	}
	return fmt.Sprintf("0x%04X", addr)
}

// TypeName returns a type as source writes it.
func (p *Program) TypeName(t cart.Type) string {
	lengths := ""
	for ; t.Kind == cart.KindArray; t = p.types.Type(t.Elem) {
		lengths += fmt.Sprintf("[%d]", t.Len)
	}
	return t.Name + lengths
}

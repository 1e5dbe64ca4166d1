package debugger

import (
	"cmp"
	"fmt"
	"strings"

	"kocka/cart"
	"kocka/inspect"
	"kocka/vm"
	"kocka/vm/isa"
)

// Program is a cartridge's code and source, indexed. It also works for a stripped cartridge.
type Program struct {
	*cart.Cartridge
	Globals inspect.Scope
	labels  map[isa.CodeAddr]string
	// CodeNames holds the names of the procs and labels.
	CodeNames []string
	// statements says by code address where a step stops.
	statements []bool
	// libraryVariables is nil until it is first needed.
	libraryVariables map[string]bool
}

func newProgram(m *vm.Machine) *Program {
	c := m.Cartridge()
	p := &Program{Cartridge: c, Globals: inspect.Globals(m), labels: map[isa.CodeAddr]string{}, statements: make([]bool, isa.MaxInstructions+1)}
	for i := range c.Code {
		addr := isa.CodeAddr(i + 1)
		line, _ := c.Debug.LineAt(addr)
		proc := c.Debug.ProcAt(addr)
		p.statements[addr] = c.Debug == nil || line.Starts && (proc == nil || addr >= proc.Body) && !inspect.InSupport(c, addr)
	}
	for _, symbol := range cmp.Or(c.Debug, new(cart.Debug)).Symbols {
		if addr := isa.CodeAddr(symbol.Value); symbol.Kind == cart.SymbolCode {
			p.labels[addr] = cmp.Or(p.labels[addr], symbol.Name)
			p.CodeNames = append(p.CodeNames, symbol.Name)
		}
	}
	return p
}

// Lines returns the text of a source file.
func (p *Program) Lines(file int) []string {
	return strings.Split(strings.TrimSuffix(p.Debug.Files[file].Text, "\n"), "\n")
}

// StartsStatement reports whether a step stops before the instruction. It
// passes the code that sets a proc up, and run-time support; in a stripped cartridge it passes nothing.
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
	if proc := p.Debug.ProcAt(addr); proc != nil {
		return inspect.Where(p.Cartridge, addr) + " in " + proc.Name
	}
	return inspect.Where(p.Cartridge, addr)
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
			name = p.Globals.AddrName(isa.Addr(in.X.Const))
		case operand == isa.OperandMem && in.Mem.Base == isa.Zero && in.Mem.Index == isa.Zero:
			name = "[" + p.Globals.AddrName(isa.Addr(in.Mem.Offset)) + "]"
		}
		operands = append(operands, cmp.Or(name, in.OperandText(operand)))
	}
	return strings.TrimSpace(fmt.Sprintf("%-4s %s", in.Op, strings.Join(operands, ", ")))
}

package inspect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

// Scope is one of the calls under way, in which names have their meaning. It
// holds until the console changes.
type Scope struct {
	*Program
	Machine *vm.Machine
	// Level is 0 for the innermost call, and Depth is that of the call stack while it runs.
	Level, Depth int
	// PC is the next instruction or, in an outer call, the call instruction.
	PC isa.CodeAddr
	// Proc is nil in a stripped cartridge.
	Proc *cart.Proc

	sp uint16
	// slots says where on the stack an inner call has saved each register; 0 if none has.
	slots [isa.NumRegs]isa.Addr
	// checking lets an expression through whatever its values, to find only its wrong names.
	checking bool
}

// Innermost returns the scope of the code that the console is at.
func (p *Program) Innermost(m *vm.Machine) Scope {
	pc := m.PC
	if !p.HasCode(pc) {
		pc = isa.CodeAddr(len(p.Code))
	}
	return Scope{Program: p, Machine: m, Depth: int(m.Depth), PC: pc, Proc: p.Debug.ProcAt(pc), sp: m.Regs[isa.SP]}
}

// Backtrace returns the scope of each call under way, the innermost first.
func (p *Program) Backtrace(m *vm.Machine) []Scope {
	scopes := []Scope{p.Innermost(m)}
	for s := scopes[0]; s.Depth > 0 && p.HasCode(m.Calls[s.Depth-1].Site); {
		s = s.caller()
		scopes = append(scopes, s)
	}
	return scopes
}

// caller finds the registers that this call has saved just below its caller's sp.
func (s Scope) caller() Scope {
	call := s.Machine.Calls[s.Depth-1]
	saved := s.savedBy(call)
	slot := int(call.SP) - 2*saved.Len()
	// After a pop that was out of step, the registers hold the wrong words, and the stack still the right ones.
	popFailed := s.Level == 0 && s.Instr(s.PC).Op == isa.Ret && s.sp != call.SP
	if slot >= int(isa.StackBottom) && (int(s.sp) <= slot || popFailed) {
		for reg := range isa.Reg(isa.NumRegs) {
			if saved.Has(reg) {
				s.slots[reg], slot = isa.Addr(slot), slot+2
			}
		}
	}
	s.Level, s.Depth, s.PC, s.Proc, s.sp = s.Level+1, s.Depth-1, call.Site, s.Debug.ProcAt(call.Site), call.SP
	return s
}

// savedBy returns what a proc saves or, for code under a plain label, what it pushes first.
func (s Scope) savedBy(call vm.Call) isa.RegSet {
	if s.Proc != nil && s.Proc.Saved != 0 {
		return s.Proc.Saved
	}
	if first := s.Instr(isa.CodeAddr(s.Instr(call.Site).X.Const)); first.Op == isa.Push {
		return first.Regs
	}
	return 0
}

// Register returns a register as this call will find it when the inner ones have returned.
func (s Scope) Register(reg isa.Reg) (Value, error) {
	v := Value{Place: InRegister, Reg: reg, Type: s.types.Type(cart.Word), Addr: s.slots[reg], Number: int64(s.Machine.Regs[reg])}
	switch {
	case reg == isa.SP:
		v.Number = int64(s.sp)
	case s.Level > 0 && reg >= isa.FirstArg && reg <= isa.LastArg:
		return v, fmt.Errorf("%s is lost in an outer call: any call may change r1-r4", reg)
	case v.Addr != 0:
		v.Number = int64(s.Machine.Word(v.Addr))
	}
	return v, nil
}

// Named is a value with its name.
type Named struct {
	Name string
	Value
}

// Locals returns the parameters, then the locals that have a register at PC.
func (s Scope) Locals() (named []Named) {
	for i := 0; s.Proc != nil && i < len(s.Proc.Locals); i++ {
		if v, live := s.local(i); live {
			named = append(named, Named{v.Local.Name, v})
		}
	}
	return named
}

func (s Scope) local(index int) (v Value, live bool) {
	local := &s.Proc.Locals[index]
	reg := local.Reg
	switch {
	case s.Proc.Saved != 0 && s.Instr(s.PC).Op == isa.Ret && !s.checking:
		return v, false // the caller has its registers back
	case local.Param && s.PC < s.Proc.Body && index < int(isa.LastArg):
		if !s.hasRun(isa.Instr{Op: isa.Mov, Reg: reg, X: isa.R(isa.FirstArg + isa.Reg(index))}) {
			reg = isa.FirstArg + isa.Reg(index)
		}
	case s.PC < local.First || s.PC > local.Last:
		return v, false
	}
	v, err := s.Register(reg)
	v.Local = local
	switch t := s.types.Type(local.Type); {
	case !t.IsNumber() || t.Size > 2:
		v.Target = &t
	case t.Kind == cart.KindSigned:
		v.Type, v.Number = s.types.Type(cart.SWord), int64(int16(v.Number))
	}
	return v, err == nil
}

// hasRun reports whether an instruction lies between the proc's first and PC.
func (s Scope) hasRun(in isa.Instr) bool { return slices.Contains(s.Code[s.Proc.First-1:s.PC-1], in) }

// Signature returns the call as in "step(ball=260, n=3)".
func (s Scope) Signature() string {
	if s.Proc == nil {
		return fmt.Sprintf("instruction %d", s.PC)
	}
	var params []string
	for _, local := range s.Locals() {
		if local.Local.Param {
			params = append(params, local.Name+"="+s.Brief(local.Value))
		}
	}
	return s.Proc.Name + "(" + strings.Join(params, ", ") + ")"
}

// symbol looks among the proc's own names, and then the global ones.
func (s Scope) symbol(name string) (cart.Symbol, bool) {
	if s.Proc != nil {
		if symbol, found := s.symbols[s.Proc.Name+"."+strings.TrimPrefix(name, ".")]; found && (strings.HasPrefix(name, ".") || symbol.Kind != cart.SymbolCode) {
			return symbol, true
		}
	}
	symbol, found := s.symbols[name]
	return symbol, found
}

// Names returns each name that an expression can start with, the locals and variables first. One may come twice.
func (s Scope) Names() (names []string) {
	for _, local := range s.Locals() {
		names = append(names, local.Name)
	}
	for _, variable := range s.variables {
		names = append(names, variable.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.symbols)) {
		if s.Proc != nil && s.symbols[name].Kind != cart.SymbolCode {
			name = strings.TrimPrefix(name, s.Proc.Name+".")
		}
		names = append(names, name)
	}
	return append(names, "pc")
}

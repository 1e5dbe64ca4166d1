// Package inspect reads a console in the terms of its source: variables by
// name, expressions, and the active calls.
//
// [Globals] returns a console's global [Scope], and [Scope.Evaluate] gives a
// [Value]. Expressions are those of the debugger, in which a variable's name is
// its value: "p1.score", "balls[2].y", "&table", "PAD1 & BTN_A",
// "count(rocks)", "ship.x + 0.5". They round as a func does, but never wrap.
//
// The package never runs or changes the console. Only the text of reports is
// escaped for a terminal.
package inspect

import (
	"fmt"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

// Scope is where names have their meaning: the whole cartridge, or one of the
// active calls. The global scope stays valid as the console runs.
// The scope of a call is valid only until the console changes.
type Scope struct {
	// Level is 0 for the innermost call. Depth is that of the call stack while this call runs.
	Level, Depth int
	// PC is the next instruction or, in an outer call, the call instruction. It is 0 in the global scope.
	PC isa.CodeAddr
	// Proc is nil in the global scope, and in a stripped cartridge.
	Proc *cart.Proc

	*console
	sp uint16
	// slots says where on the stack an inner call has saved each register, or 0 if none has.
	slots [isa.NumRegs]isa.Addr
	// checking lets an expression through whatever its values, to find only its wrong names.
	checking bool
}

// Globals returns the global scope of a console: its variables, constants and
// ports. A stripped cartridge has only the names that are built in.
func Globals(m *vm.Machine) Scope {
	c := &console{machine: m, cart: m.Cartridge(), debug: m.Cartridge().Debug, lookups: map[lookup]*cart.Symbol{}}
	if c.debug != nil {
		c.types.Types = c.debug.Types
	}
	c.types.Types = slices.Concat(c.types.Types, []cart.Type{cart.SLongType, cart.RealType})
	return Scope{console: c}
}

// Innermost returns the scope of the code that the console is at now.
func (s Scope) Innermost() Scope {
	m := s.machine
	pc := m.PC
	if !s.cart.HasCode(pc) {
		pc = isa.CodeAddr(len(s.cart.Code))
	}
	return Scope{console: s.console, Depth: int(m.Depth), PC: pc, Proc: s.debug.ProcAt(pc), sp: m.Regs[isa.SP]}
}

// Backtrace returns the scope of each active call, the innermost first.
func (s Scope) Backtrace() (calls []Scope) {
	for call, found := s.Innermost(), true; found; call, found = call.Caller() {
		calls = append(calls, call)
	}
	return calls
}

// Caller returns the scope of the call that made this one, if there is one.
func (s Scope) Caller() (Scope, bool) {
	if s.Depth == 0 || !s.cart.HasCode(s.machine.Calls[s.Depth-1].Site) {
		return Scope{}, false
	}
	// The registers that this call has saved lie just below its caller's sp.
	call := s.machine.Calls[s.Depth-1]
	saved := s.savedBy(call)
	slot := int(call.SP) - 2*saved.Len()
	// After a pop that was out of step, the registers hold the wrong words, and the stack still the right ones.
	popFailed := s.Level == 0 && s.atReturn() && s.sp != call.SP
	if slot >= int(isa.StackBottom) && (int(s.sp) <= slot || popFailed) {
		for reg := range isa.Reg(isa.NumRegs) {
			if saved.Has(reg) {
				s.slots[reg] = isa.Addr(slot)
				slot += 2
			}
		}
	}
	s.Level++
	s.Depth--
	s.PC, s.Proc, s.sp = call.Site, s.debug.ProcAt(call.Site), call.SP
	return s, true
}

func (s Scope) atReturn() bool { return s.cart.Code[s.PC-1].Op == isa.Ret }

// savedBy returns what a proc saves or, for code under a plain label, what it pushes first.
func (s Scope) savedBy(call vm.Call) isa.RegSet {
	if s.Proc != nil && s.Proc.Saved != 0 {
		return s.Proc.Saved
	}
	first := isa.CodeAddr(s.cart.Code[call.Site-1].X.Const)
	if s.cart.HasCode(first) && s.cart.Code[first-1].Op == isa.Push {
		return s.cart.Code[first-1].Regs
	}
	return 0
}

// Register returns a register as this call will find it when the inner calls have returned.
func (s Scope) Register(reg isa.Reg) (Value, error) {
	if s.PC == 0 || reg >= isa.NumRegs {
		return Value{}, fmt.Errorf("there is no variable %q", reg)
	}
	v := Value{Place: InRegister, Reg: reg, Type: s.types.Type(cart.Word), Addr: s.slots[reg], number: int64(s.machine.Regs[reg]), console: s.console}
	switch {
	case reg == isa.SP:
		v.number = int64(s.sp)
	case s.Level > 0 && reg >= isa.FirstArg && reg <= isa.LastArg:
		return v, fmt.Errorf("%s is lost in an outer call: any call may change r1-r4", reg)
	case v.Addr != 0:
		v.number = int64(s.machine.Word(v.Addr))
	}
	v.signed, v.hasSigned = int64(int16(v.number)), true
	return v, nil
}

// String returns the call with its arguments, as in "step(ball=&balls[1], n=3)".
func (s Scope) String() string {
	if s.Proc == nil {
		return fmt.Sprintf("instruction %d", s.PC)
	}
	var params []string
	for _, v := range s.Locals() {
		if v.Local.Param {
			params = append(params, v.Name+"="+v.Brief())
		}
	}
	return s.Proc.Name + "(" + strings.Join(params, ", ") + ")"
}

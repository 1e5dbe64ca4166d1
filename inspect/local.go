package inspect

import (
	"slices"

	"kocka/cart"
	"kocka/vm/isa"
)

// Home is where one word of a register or a local is in one call. That is Addr, unless it is 0: a
// place in a func's frame or, if Reg is not r0, the place where an inner call has saved that register.
type Home struct {
	Reg  isa.Reg
	Addr isa.Addr
}

// Homes returns where each word of a register or a local is, the low one first. Any other value has none.
func (v Value) Homes() []Home {
	if v.Place != InRegister && v.Place != OnStack {
		return nil
	}
	return []Home{{v.Reg, v.Addr}, v.high}[:v.Type.Words()]
}

// Locals returns the parameters, and then the locals that exist at PC.
func (s Scope) Locals() (locals []Value) {
	for i := range s.declared() {
		if v, live := s.local(i); live {
			locals = append(locals, v)
		}
	}
	return locals
}

func (s Scope) declared() []cart.Local {
	if s.Proc == nil {
		return nil
	}
	return s.Proc.Locals
}

func (s Scope) inFunc() bool { return s.Proc != nil && s.Proc.Func != nil }

func (s Scope) local(index int) (v Value, live bool) {
	local := &s.Proc.Locals[index]
	if s.inFunc() {
		v, live = s.LocalAt(local)
		return v, live && s.Proc.Available(*local, s.PC)
	}
	reg := local.Reg
	switch {
	case s.Proc.Saved != 0 && s.atReturn() && !s.checking:
		return v, false // the caller has its registers back
	case local.Param && s.PC < s.Proc.Body && index < int(isa.LastArg):
		// An argument stays where it arrived until the proc has moved it.
		arg := isa.FirstArg + isa.Reg(index)
		if !slices.Contains(s.cart.Code[s.Proc.First-1:s.PC-1], isa.Instr{Op: isa.Mov, Reg: reg, X: isa.R(arg)}) {
			reg = arg
		}
	case s.PC < local.First || s.PC > local.Last:
		return v, false
	}
	v, err := s.Register(reg)
	v.Name, v.Local = local.Name, local
	switch t := s.types.Type(local.Type); {
	case !t.IsNumber() || t.Size > 2:
		v.target = &t
	case t.Kind == cart.KindSigned:
		v.Type, v.number = s.types.Type(cart.SWord), int64(int16(v.number))
	case t.Kind == cart.KindRef:
		v.target = new(s.types.Type(t.Elem))
	}
	return v, err == nil
}

// LocalAt returns what the homes of one of a func's locals hold in this call, whether or
// not it is available there. It reports false if an inner call has clobbered one of them.
func (s Scope) LocalAt(local *cart.Local) (Value, bool) {
	v, found := s.gather(s.types.Type(local.Type), local.Homes[:s.types.Type(local.Type).Words()], s.base())
	v.Name, v.Local = local.Name, local
	return v, found
}

// base returns the address from which a func's frame is counted: the sp of the call that entered it.
func (s Scope) base() isa.Addr {
	if s.Depth == 0 {
		return isa.StackTop
	}
	return isa.Addr(s.machine.Calls[s.Depth-1].SP)
}

// Results returns the values of some types that have been returned to this call, which must be the innermost and at the next instruction.
func (s Scope) Results(types []cart.TypeID) (results []Value) {
	word := 0
	for _, id := range types {
		t := s.types.Type(id)
		homes := []cart.Home{cart.ArgumentHome(word), cart.ArgumentHome(word + 1)}[:t.Words()]
		v, _ := s.gather(t, homes, isa.Addr(s.sp)) // the innermost call has every register
		results, word = append(results, v), word+len(homes)
	}
	return results
}

// gather reads a value from its homes in a frame.
func (s Scope) gather(t cart.Type, homes []cart.Home, base isa.Addr) (v Value, found bool) {
	if !t.IsNumber() {
		return s.read(base+isa.Addr(homes[0].Offset), t), int(base)+homes[0].Offset+t.Size <= isa.MemorySize
	}
	var now [2]Home
	for i, home := range homes {
		now[i] = Home{Addr: base + isa.Addr(home.Offset)}
		if !home.OnStack() {
			reg, err := s.Register(home.Reg)
			if err != nil {
				return v, false
			}
			now[i] = Home{home.Reg, reg.Addr}
		}
	}
	v = Value{Place: InRegister, Type: t, Reg: now[0].Reg, Addr: now[0].Addr, high: now[1], console: s.console}
	if homes[0].OnStack() {
		v.Place = OnStack
	}
	return s.reread(v), true
}

// reread returns a register or a local with the number that its homes hold now.
func (s Scope) reread(v Value) Value {
	var raw int64
	for i, home := range v.Homes() {
		word := s.machine.Regs[home.Reg]
		if home.Addr != 0 {
			word = s.machine.Word(home.Addr)
		} else if home.Reg == isa.SP {
			word = s.sp
		}
		raw |= int64(word) << (16 * i)
	}
	return v.With(raw)
}

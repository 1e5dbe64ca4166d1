package vm

import "kocka/vm/isa"

// program is the cartridge's code as the interpreter runs it. Each slice is
// indexed by code address, and has an entry outside the code at either end.
type program struct {
	uops        []uop
	breakpoints []bool
	// sink takes the writes to r0.
	sink uint16
}

// uop is a decoded instruction. Its operands are pointers, so one piece of code
// serves whether they lead to a register or to a constant.
type uop struct {
	// planted is op, or opTrap where the interpreter must stop.
	planted, op isa.Op
	addr        isa.CodeAddr
	// constant is where an operand points if it is one. For push and pop, it is the size in bytes.
	constant uint16
	// k is an address's offset, or a set of registers.
	k uint16
	// handsOver is set where the interpreter stops to let translated code go on.
	handsOver bool
	// d is written, or stored.
	d, a, b *uint16
	target  *uop
}

// opTrap is no operation of the interpreter's, so it stops there.
const opTrap = isa.Brk

func (m *Machine) decode() {
	size := len(m.cart.Code) + 2
	m.program = program{uops: make([]uop, size, size+1), breakpoints: make([]bool, size)}
	for _, outside := range []int{0, size - 1} {
		m.uops[outside] = uop{planted: opTrap, op: opTrap, addr: isa.CodeAddr(outside)}
	}
	for addr := 1; addr < size-1; addr++ {
		m.decodeInstr(isa.CodeAddr(addr))
		m.plant(addr)
	}
}

func (m *Machine) decodeInstr(addr isa.CodeAddr) {
	in, u := &m.cart.Code[addr-1], &m.uops[addr]
	operand := func(v isa.Value) *uint16 {
		if v.IsConst {
			u.constant = v.Const
			return &u.constant
		}
		return &m.Regs[v.Reg]
	}
	*u = uop{op: in.Op, addr: addr, d: &m.Regs[in.Reg], k: uint16(in.Regs)}
	if in.Reg == isa.Zero {
		u.d = &m.sink
	}
	switch in.Op.Info().Class {
	case isa.ClassMove, isa.ClassArithmetic, isa.ClassJump:
		u.a, u.b = operand(in.X), operand(in.Y)
	case isa.ClassStore:
		u.d = operand(in.X)
		fallthrough
	case isa.ClassLoad:
		u.a, u.b, u.k = &m.Regs[in.Mem.Base], &m.Regs[in.Mem.Index], in.Mem.Offset
	case isa.ClassStack:
		u.constant = 2 * uint16(in.Regs.Len())
	case isa.ClassBranch, isa.ClassCheck:
		u.a, u.b = &m.Regs[in.Reg], operand(in.X)
	}
	if in.Op.Info().Class == isa.ClassBranch {
		u.target = &m.uops[0]
		if m.cart.HasCode(in.Target) {
			u.target = &m.uops[in.Target]
		}
	}
}

// plant sets or removes the trap at addr.
func (m *Machine) plant(addr int) {
	u := &m.uops[addr]
	u.planted = u.op
	if u.handsOver || m.needsTrap(addr) || u.target == &m.uops[0] {
		u.planted = opTrap
	}
}

// needsTrap reports whether something must be checked before the instruction
// at addr, or corrected after it.
func (m *Machine) needsTrap(addr int) bool {
	return m.breakpoints[addr] || m.isDefective(&m.cart.Code[addr-1])
}

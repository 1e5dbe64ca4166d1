package vm

import (
	"math/bits"
	"unsafe"

	"kocka/internal/translate"
	"kocka/vm/isa"
)

// interpretOne runs the instruction at PC, which must exist, past any trap. It reports whether it could.
func (m *Machine) interpretOne() bool { return m.interpret(m.uops[m.PC].op, 1) == 1 }

// interpret runs from PC, where it does op, until it has used its budget or comes to an
// instruction that needs [Machine.execute]. It returns the cycles used, one for each instruction.
//
// The loop makes no calls, so that its variables stay in the host's registers.
func (m *Machine) interpret(op isa.Op, budget int) int {
	u, left := &m.uops[m.PC], budget
run:
	for ; left > 0; left, op = left-1, u.planted {
		next := u.next()
		switch op {
		case isa.Nop:
		case isa.Mov:
			*u.d = *u.a
		case isa.Add:
			*u.d = *u.a + *u.b
		case isa.Sub:
			*u.d = *u.a - *u.b
		case isa.Mul:
			*u.d = *u.a * *u.b
		case isa.And:
			*u.d = *u.a & *u.b
		case isa.Or:
			*u.d = *u.a | *u.b
		case isa.Xor:
			*u.d = *u.a ^ *u.b
		case isa.Div, isa.Mod, isa.Divu, isa.Modu:
			if *u.b == 0 {
				break run
			}
			*u.d = divide(op, *u.a, *u.b)
		case isa.Mulh:
			*u.d = uint16(signed(*u.a) * signed(*u.b) >> 16)
		case isa.Mulhu:
			*u.d = uint16(uint32(*u.a) * uint32(*u.b) >> 16)
		case isa.Shl:
			*u.d = *u.a << *u.b
		case isa.Shr:
			*u.d = *u.a >> *u.b
		case isa.Sar:
			*u.d = uint16(int16(*u.a) >> *u.b)
		case isa.Min:
			*u.d = uint16(min(int16(*u.a), int16(*u.b)))
		case isa.Max:
			*u.d = uint16(max(int16(*u.a), int16(*u.b)))
		case isa.Slt:
			*u.d = flag(int16(*u.a) < int16(*u.b))
		case isa.Sltu:
			*u.d = flag(*u.a < *u.b)

		case isa.Ld:
			addr, open := m.address(u, translate.LoadWord)
			if !open {
				break run
			}
			*u.d = m.get(addr)
		case isa.Ldb:
			addr, open := m.address(u, translate.LoadByte)
			if !open {
				break run
			}
			*u.d = uint16(m.Mem[addr])
		case isa.Ldsb:
			addr, open := m.address(u, translate.LoadByte)
			if !open {
				break run
			}
			*u.d = uint16(int8(m.Mem[addr]))
		case isa.St:
			addr, open := m.address(u, translate.StoreWord)
			if !open {
				break run
			}
			m.put(addr, *u.d)
		case isa.Stb:
			addr, open := m.address(u, translate.StoreByte)
			if !open {
				break run
			}
			m.Mem[addr] = byte(*u.d)

		case isa.Beq:
			if *u.a == *u.b {
				next = u.target
			}
		case isa.Bne:
			if *u.a != *u.b {
				next = u.target
			}
		case isa.Blt:
			if int16(*u.a) < int16(*u.b) {
				next = u.target
			}
		case isa.Ble:
			if int16(*u.a) <= int16(*u.b) {
				next = u.target
			}
		case isa.Bgt:
			if int16(*u.a) > int16(*u.b) {
				next = u.target
			}
		case isa.Bge:
			if int16(*u.a) >= int16(*u.b) {
				next = u.target
			}
		case isa.Bltu:
			if *u.a < *u.b {
				next = u.target
			}
		case isa.Bleu:
			if *u.a <= *u.b {
				next = u.target
			}
		case isa.Bgtu:
			if *u.a > *u.b {
				next = u.target
			}
		case isa.Bgeu:
			if *u.a >= *u.b {
				next = u.target
			}
		case isa.Bany:
			if *u.a&*u.b != 0 {
				next = u.target
			}
		case isa.Bnone:
			if *u.a&*u.b == 0 {
				next = u.target
			}

		case isa.Jmp:
			if !m.inCode(*u.a) {
				break run
			}
			next = &m.uops[*u.a]
		case isa.Call:
			depth := m.Depth
			if depth >= isa.MaxCallDepth || !m.inCode(*u.a) {
				break run
			}
			m.Calls[depth], m.Depth = Call{u.addr, m.Regs[isa.SP]}, depth+1
			next = &m.uops[*u.a]
		case isa.Ret:
			depth := m.Depth - 1
			if depth >= isa.MaxCallDepth || m.Calls[depth].SP != m.Regs[isa.SP] || !m.inCode(uint16(m.Calls[depth].Site)) {
				break run
			}
			m.Depth, next = depth, m.uops[m.Calls[depth].Site].next()
		case isa.Push:
			if !m.onOpenStack(m.Regs[isa.SP]-u.constant, u.constant) {
				break run
			}
			m.push(u.k, u.constant)
		case isa.Pop:
			if !m.onOpenStack(m.Regs[isa.SP], u.constant) {
				break run
			}
			m.pop(u.k)

		case isa.Chk:
			if *u.a >= *u.b {
				break run
			}
		case isa.Chknz:
			if *u.a == 0 {
				break run
			}
		default:
			break run
		}
		u = next
	}
	m.PC = u.addr
	m.spend(budget - left)
	return budget - left
}

func (m *Machine) spend(cycles int) {
	m.Cycles += uint64(cycles)
	m.Left -= int64(cycles)
}

// next returns the following uop. There always is one: the program ends with a
// trap, and its slice has room for one more. An index with its bounds
// check would cost a third of the interpreter's speed.
func (u *uop) next() *uop { return (*uop)(unsafe.Add(unsafe.Pointer(u), unsafe.Sizeof(*u))) }

func (p *program) inCode(addr uint16) bool { return addr != 0 && int(addr) < len(p.uops)-1 }

func signed(word uint16) int32 { return int32(int16(word)) }

func flag(set bool) uint16 {
	if set {
		return 1
	}
	return 0
}

func divide(op isa.Op, x, y uint16) uint16 {
	switch op {
	case isa.Div:
		return uint16(signed(x) / signed(y))
	case isa.Mod:
		return uint16(signed(x) % signed(y))
	case isa.Divu:
		return x / y
	}
	return x % y
}

// address returns where a load or a store goes, and whether it needs no more checks there.
func (m *Machine) address(u *uop, access translate.Openness) (addr uint16, open bool) {
	addr = *u.a + *u.b + u.k
	return addr, m.guards.Open[addr]&access != 0
}

func (m *Machine) onOpenStack(addr, size uint16) bool {
	return int(addr-uint16(isa.StackBottom))+int(size) <= m.openStack
}

// get and put reach a word that does not wrap, in one access of the host.

func (m *Machine) get(addr uint16) uint16 {
	return uint16(m.Mem[addr]) | uint16(m.Mem[int(addr)+1])<<8
}

func (m *Machine) put(addr, word uint16) {
	_ = m.Mem[int(addr)+1]
	m.Mem[addr], m.Mem[int(addr)+1] = byte(word), byte(word>>8)
}

func (m *Machine) push(set, size uint16) {
	m.Regs[isa.SP] -= size
	for addr := m.Regs[isa.SP]; set != 0; addr, set = addr+2, set&(set-1) {
		m.put(addr, m.Regs[bits.TrailingZeros16(set)&15])
	}
}

func (m *Machine) pop(set uint16) {
	addr := m.Regs[isa.SP]
	for ; set != 0; addr, set = addr+2, set&(set-1) {
		m.Regs[bits.TrailingZeros16(set)&15] = m.get(addr)
	}
	m.Regs[isa.SP] = addr
}

package vm

import (
	"math/bits"

	"kocka/vm/isa"
)

// interpret runs code until it has used its budget, or comes to an instruction
// that needs [Machine.execute]. It returns the cycles used, one for each instruction.
//
// This loop sets the console's speed. It makes no calls, so that its variables
// stay in the host's registers, and a fused run goes from one part to the next
// by a direct jump, which costs less than a dispatch.
func (m *Machine) interpret(code []uop, budget int) int {
	if int(m.PC) >= len(code) {
		return 0
	}
	u, left := &code[m.PC], budget
dispatch:
	if left <= 0 {
		goto done
	}
	switch u.op {
	case uTrap:
		goto done
	case uNop:
	case uAdd:
		goto add
	case uSub:
		*u.d = *u.a - *u.b
	case uMul:
		*u.d = *u.a * *u.b
	case uAnd:
		*u.d = *u.a & *u.b
	case uOr:
		*u.d = *u.a | *u.b
	case uXor:
		*u.d = *u.a ^ *u.b
	case uDiv, uMod, uDivu, uModu:
		x, y := *u.a, *u.b
		switch {
		case y == 0:
			goto done
		case u.op == uDiv:
			*u.d = uint16(signed(x) / signed(y))
		case u.op == uMod:
			*u.d = uint16(signed(x) % signed(y))
		case u.op == uDivu:
			*u.d = x / y
		default:
			*u.d = x % y
		}
	case uMulh:
		*u.d = uint16(signed(*u.a) * signed(*u.b) >> 16)
	case uMulhu:
		*u.d = uint16(uint32(*u.a) * uint32(*u.b) >> 16)
	case uShl:
		*u.d = *u.a << *u.b
	case uShr:
		*u.d = *u.a >> *u.b
	case uSar:
		*u.d = uint16(int16(*u.a) >> *u.b)
	case uShlConst:
		*u.d = *u.a << (u.k & 15)
	case uShrConst:
		*u.d = *u.a >> (u.k & 15)
	case uSarConst:
		*u.d = uint16(int16(*u.a) >> (u.k & 15))
	case uMin:
		*u.d = uint16(min(int16(*u.a), int16(*u.b)))
	case uMax:
		*u.d = uint16(max(int16(*u.a), int16(*u.b)))
	case uSlt:
		*u.d = flag(int16(*u.a) < int16(*u.b))
	case uSltu:
		*u.d = flag(*u.a < *u.b)

	case uLd:
		if !m.tryLoad(u) {
			goto done
		}
	case uLdb:
		if !m.tryLoadByte(u) {
			goto done
		}
	case uLdsb:
		if !m.tryLoadByte(u) {
			goto done
		}
		*u.d = uint16(int8(*u.d))
	case uSt:
		if !m.tryStore(u) {
			goto done
		}
	case uStb:
		if !m.tryStoreByte(u) {
			goto done
		}

	case uBranch:
		goto branch
	case uBranchReg:
		goto branchReg
	case uBany:
		if *u.a&*u.b != 0 {
			goto taken
		}
	case uBnone:
		if *u.a&*u.b == 0 {
			goto taken
		}
	case uJmp:
		goto taken
	case uCall:
		goto call
	case uJmpReg:
		if m.inCode(*u.a) {
			u, left = &m.fast[*u.a], left-1
			goto dispatch
		}
		goto done
	case uCallReg:
		if m.inCode(*u.a) && m.tryCall(u) {
			u, left = &m.fast[*u.a], left-1
			goto dispatch
		}
		goto done
	case uRet:
		goto ret

	case uPushOne:
		top := m.Regs[isa.SP] - 2
		if !m.onOpenStack(top, 2) {
			goto done
		}
		m.put(top, *u.d)
		m.Regs[isa.SP] = top
	case uPopOne, uPopOneRet:
		top := m.Regs[isa.SP]
		if !m.onOpenStack(top, 2) {
			goto done
		}
		*u.d = m.get(top)
		m.Regs[isa.SP] = top + 2
		if u.op == uPopOneRet {
			u, left = u.next(), left-1
			goto ret
		}
	case uPush:
		if !m.onOpenStack(m.Regs[isa.SP]-uint16(u.span), uint16(u.span)) {
			goto done
		}
		m.push(u.k, uint16(u.span))
	case uPop:
		if !m.onOpenStack(m.Regs[isa.SP], uint16(u.span)) {
			goto done
		}
		m.pop(u.k)

	case uChk:
		if *u.a >= *u.b {
			goto done
		}
	case uChknz:
		if *u.a == 0 {
			goto done
		}

	case uAddBranch:
		goto addBranch
	case uAddAdd:
		*u.d = *u.a + *u.b
		goto thenAdd
	case uAddCall:
		*u.d = *u.a + *u.b
		u, left = u.next(), left-1
		goto call
	case uXorAdd:
		*u.d = *u.a ^ *u.b
		goto thenAdd
	case uXorAddBranch:
		*u.d = *u.a ^ *u.b
		goto thenAddBranch
	case uLdBranch:
		if m.tryLoad(u) {
			goto thenBranch
		}
		goto done
	case uLdBranchReg:
		if m.tryLoad(u) {
			goto thenBranchReg
		}
		goto done
	case uLdbBranch:
		if m.tryLoadByte(u) {
			goto thenBranch
		}
		goto done
	case uStAdd:
		if m.tryStore(u) {
			goto thenAdd
		}
		goto done
	case uStbAdd:
		if m.tryStoreByte(u) {
			goto thenAdd
		}
		goto done
	case uStAddBranch:
		if m.tryStore(u) {
			goto thenAddBranch
		}
		goto done
	case uStbAddBranch:
		if m.tryStoreByte(u) {
			goto thenAddBranch
		}
		goto done
	}
	u, left = u.next(), left-1
	goto dispatch

thenAdd:
	u, left = u.next(), left-1
add:
	*u.d = *u.a + *u.b
	u, left = u.next(), left-1
	goto dispatch

thenAddBranch:
	u, left = u.next(), left-1
addBranch:
	*u.d = *u.a + *u.b
thenBranch:
	u, left = u.next(), left-1
branch:
	if *u.a-uint16(u.low) > uint16(u.span) {
		u, left = u.next(), left-1
		goto dispatch
	}
taken:
	u, left = u.target, left-1
	goto dispatch

thenBranchReg:
	u, left = u.next(), left-1
branchReg:
	if uint32(*u.a^u.k)-uint32(*u.b^u.k)-u.low <= u.span {
		goto taken
	}
	u, left = u.next(), left-1
	goto dispatch

call:
	if m.tryCall(u) {
		goto taken
	}
	goto done

ret:
	if depth := m.Depth - 1; depth < isa.MaxCallDepth {
		if call := &m.Calls[depth]; m.inCode(uint16(call.Site)) && call.SP == m.Regs[isa.SP] {
			m.Depth = depth
			u, left = m.fast[call.Site].next(), left-1
			goto dispatch
		}
	}

done:
	used := budget - left
	m.PC = u.addr
	m.Cycles += uint64(used)
	m.Left -= int64(used)
	return used
}

func (p *program) inCode(addr uint16) bool { return addr != 0 && int(addr) < len(p.fast)-1 }

func signed(word uint16) int32 { return int32(int16(word)) }

func flag(set bool) uint16 {
	if set {
		return 1
	}
	return 0
}

func (u *uop) address() uint16 { return *u.a + *u.b + u.k }

// The try methods do an instruction if it needs no more checks, and report whether they did.

func (m *Machine) tryLoad(u *uop) bool {
	addr := u.address()
	if m.open[addr]&openLoadWord == 0 {
		return false
	}
	*u.d = m.get(addr)
	return true
}

func (m *Machine) tryLoadByte(u *uop) bool {
	addr := u.address()
	if m.open[addr]&openLoadByte == 0 {
		return false
	}
	*u.d = uint16(m.Mem[addr])
	return true
}

func (m *Machine) tryStore(u *uop) bool {
	addr := u.address()
	if m.open[addr]&openStoreWord == 0 {
		return false
	}
	m.put(addr, *u.d)
	return true
}

func (m *Machine) tryStoreByte(u *uop) bool {
	addr := u.address()
	if m.open[addr]&openStoreByte == 0 {
		return false
	}
	m.Mem[addr] = byte(*u.d)
	return true
}

func (m *Machine) tryCall(u *uop) bool {
	depth := m.Depth
	if depth >= isa.MaxCallDepth {
		return false
	}
	m.Calls[depth], m.Depth = Call{u.addr, m.Regs[isa.SP]}, depth+1
	return true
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

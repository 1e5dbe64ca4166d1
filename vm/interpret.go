package vm

import (
	"encoding/binary"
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
	pc, left := int(m.PC), budget
	if pc >= len(code) {
		return 0
	}
	var u *uop
dispatch:
	if left <= 0 {
		goto done
	}
	u = &code[pc]
	switch u.op {
	case uTrap:
		goto done
	case uNop:
	case uAdd:
		goto add
	case uSub:
		*m.d(u) = m.x(u) - m.y(u)
	case uMul:
		*m.d(u) = m.a(u) * m.y(u)
	case uAnd:
		*m.d(u) = m.a(u) & m.y(u)
	case uOr:
		*m.d(u) = m.a(u) | m.y(u)
	case uXor:
		*m.d(u) = m.a(u) ^ m.y(u)
	case uDiv, uMod, uDivu, uModu:
		x, y := m.x(u), m.y(u)
		switch {
		case y == 0:
			goto done
		case u.op == uDiv:
			*m.d(u) = uint16(signed(x) / signed(y))
		case u.op == uMod:
			*m.d(u) = uint16(signed(x) % signed(y))
		case u.op == uDivu:
			*m.d(u) = x / y
		default:
			*m.d(u) = x % y
		}
	case uMulh:
		*m.d(u) = uint16(signed(m.x(u)) * signed(m.y(u)) >> 16)
	case uMulhu:
		*m.d(u) = uint16(uint32(m.x(u)) * uint32(m.y(u)) >> 16)
	case uShl:
		*m.d(u) = m.x(u) << m.y(u)
	case uShr:
		*m.d(u) = m.x(u) >> m.y(u)
	case uSar:
		*m.d(u) = uint16(int16(m.x(u)) >> m.y(u))
	case uShlConst:
		*m.d(u) = m.a(u) << (u.k & 15)
	case uShrConst:
		*m.d(u) = m.a(u) >> (u.k & 15)
	case uSarConst:
		*m.d(u) = uint16(int16(m.a(u)) >> (u.k & 15))
	case uMin:
		*m.d(u) = uint16(min(int16(m.x(u)), int16(m.y(u))))
	case uMax:
		*m.d(u) = uint16(max(int16(m.x(u)), int16(m.y(u))))
	case uSlt:
		*m.d(u) = flag(int16(m.x(u)) < int16(m.y(u)))
	case uSltu:
		*m.d(u) = flag(m.x(u) < m.y(u))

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
		*m.d(u) = uint16(int8(*m.d(u)))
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
	case uBany:
		if m.a(u)&m.y(u) != 0 {
			goto taken
		}
	case uBnone:
		if m.a(u)&m.y(u) == 0 {
			goto taken
		}
	case uJmp:
		target := int(m.x(u))
		if !inCode(code, target) {
			goto done
		}
		pc, left = target, left-1
		goto dispatch
	case uCall:
		goto call
	case uRet:
		goto ret

	case uPushOne:
		top := m.Regs[isa.SP] - 2
		if !m.onOpenStack(top, 2) {
			goto done
		}
		binary.LittleEndian.PutUint16(m.word(top), *m.d(u))
		m.Regs[isa.SP] = top
	case uPopOne, uPopOneRet:
		top := m.Regs[isa.SP]
		if !m.onOpenStack(top, 2) {
			goto done
		}
		*m.d(u) = binary.LittleEndian.Uint16(m.word(top))
		m.Regs[isa.SP] = top + 2
		if u.op == uPopOneRet {
			pc, left = pc+1, left-1
			goto ret
		}
	case uPush:
		if !m.onOpenStack(m.Regs[isa.SP]-u.j, u.j) {
			goto done
		}
		m.push(u.k, u.j)
	case uPop:
		if !m.onOpenStack(m.Regs[isa.SP], u.j) {
			goto done
		}
		m.pop(u.k)

	case uAddBranch:
		goto addBranch
	case uAddAdd:
		*m.d(u) = m.sum(u)
		goto thenAdd
	case uAddCall:
		*m.d(u) = m.sum(u)
		pc, left = pc+1, left-1
		u = &code[pc]
		goto call
	case uXorAdd:
		*m.d(u) = m.a(u) ^ m.y(u)
		goto thenAdd
	case uXorAddBranch:
		*m.d(u) = m.a(u) ^ m.y(u)
		goto thenAddBranch
	case uLdBranch:
		if m.tryLoad(u) {
			goto thenBranch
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
	pc, left = pc+1, left-1
	goto dispatch

thenAdd:
	pc, left = pc+1, left-1
	u = &code[pc]
add:
	*m.d(u) = m.sum(u)
	pc, left = pc+1, left-1
	goto dispatch

thenAddBranch:
	pc, left = pc+1, left-1
	u = &code[pc]
addBranch:
	*m.d(u) = m.sum(u)
thenBranch:
	pc, left = pc+1, left-1
	u = &code[pc]
branch:
	if uint32(m.a(u)^u.k)-uint32(m.b(u)^u.k)-u.low > u.span {
		pc, left = pc+1, left-1
		goto dispatch
	}
taken:
	pc, left = int(u.j), left-1
	goto dispatch

call:
	if target, depth := int(m.x(u)), m.Depth; inCode(code, target) && depth < isa.MaxCallDepth {
		m.Calls[depth], m.Depth = Call{isa.CodeAddr(pc), m.Regs[isa.SP]}, depth+1
		pc, left = target, left-1
		goto dispatch
	}
	goto done

ret:
	if depth := m.Depth - 1; depth < isa.MaxCallDepth {
		if call := &m.Calls[depth]; inCode(code, int(call.Site)) && call.SP == m.Regs[isa.SP] {
			m.Depth = depth
			pc, left = int(call.Site)+1, left-1
			goto dispatch
		}
	}

done:
	used := budget - left
	m.PC = isa.CodeAddr(pc)
	m.Cycles += uint64(used)
	m.Left -= int64(used)
	return used
}

func inCode(code []uop, addr int) bool { return uint(addr-1) < uint(len(code)-2) }

func signed(word uint16) int32 { return int32(int16(word)) }

func flag(set bool) uint16 {
	if set {
		return 1
	}
	return 0
}

// The operands of a uop. The masks spare a bounds check.

func (m *Machine) d(u *uop) *uint16  { return &m.Regs[u.d&15] }
func (m *Machine) a(u *uop) uint16   { return m.Regs[u.a&15] }
func (m *Machine) b(u *uop) uint16   { return m.Regs[u.b&15] }
func (m *Machine) x(u *uop) uint16   { return m.Regs[u.a&15] + u.j }
func (m *Machine) y(u *uop) uint16   { return m.Regs[u.b&15] + u.k }
func (m *Machine) sum(u *uop) uint16 { return m.Regs[u.a&15] + m.Regs[u.b&15] + u.k }

func (m *Machine) word(addr uint16) []byte { return m.Mem[addr : int(addr)+2] }

// The try methods do a load or a store if its address is open, and report whether it was.

func (m *Machine) tryLoad(u *uop) bool {
	addr := m.sum(u)
	if m.open[addr]&openLoadWord == 0 {
		return false
	}
	m.Regs[u.d&15] = uint16(m.Mem[addr]) | uint16(m.Mem[int(addr)+1])<<8
	return true
}

func (m *Machine) tryLoadByte(u *uop) bool {
	addr := m.sum(u)
	if m.open[addr]&openLoadByte == 0 {
		return false
	}
	m.Regs[u.d&15] = uint16(m.Mem[addr])
	return true
}

func (m *Machine) tryStore(u *uop) bool {
	addr := m.sum(u)
	if m.open[addr]&openStoreWord == 0 {
		return false
	}
	*(*[2]byte)(m.Mem[addr:]) = bytesOf(m.Regs[u.d&15] + u.j)
	return true
}

func (m *Machine) tryStoreByte(u *uop) bool {
	addr := m.sum(u)
	if m.open[addr]&openStoreByte == 0 {
		return false
	}
	m.Mem[addr] = byte(m.Regs[u.d&15] + u.j)
	return true
}

func bytesOf(word uint16) [2]byte { return [2]byte{byte(word), byte(word >> 8)} }

func (m *Machine) push(set, size uint16) {
	m.Regs[isa.SP] -= size
	for addr := m.Regs[isa.SP]; set != 0; addr, set = addr+2, set&(set-1) {
		*(*[2]byte)(m.Mem[addr:]) = bytesOf(m.Regs[bits.TrailingZeros16(set)&15])
	}
}

func (m *Machine) pop(set uint16) {
	addr := m.Regs[isa.SP]
	for ; set != 0; addr, set = addr+2, set&(set-1) {
		m.Regs[bits.TrailingZeros16(set)&15] = uint16(m.Mem[addr]) | uint16(m.Mem[int(addr)+1])<<8
	}
	m.Regs[isa.SP] = addr
}

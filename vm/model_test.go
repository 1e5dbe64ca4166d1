package vm

import (
	"bytes"
	"fmt"

	"kocka/cart"
	"kocka/vm/isa"
)

// model is the processor as the manual words it, with no thought for speed.
// It shares no code with the interpreter.
type model struct {
	cart   *cart.Cartridge
	mem    [isa.MemorySize]byte
	regs   [isa.NumRegs]uint16
	pc     int
	calls  []Call
	cycles uint64
	output bytes.Buffer

	waited, halted bool
	status         uint16
	cause          Cause
	// lost is set by a port that the model leaves to the ports' own tests.
	lost bool
}

func newModel(m *Machine) *model {
	return &model{cart: m.cart, mem: m.Mem, regs: m.Regs, pc: int(m.PC), calls: []Call{{SP: 0xF000}}}
}

func (m *model) get(v isa.Value) int {
	if v.IsConst {
		return int(v.Const)
	}
	return int(m.regs[v.Reg])
}

func (m *model) set(r isa.Reg, value int) {
	if r != 0 {
		m.regs[r] = uint16(value)
	}
}

func asSigned(word int) int { return word - word&0x8000*2 }

func asBit(b bool) int { return map[bool]int{true: 1}[b] }

func arithmetic(op isa.Op, x, y int) int {
	sx, sy, count := asSigned(x), asSigned(y), min(y, 16)
	results := map[isa.Op]int{
		isa.Mov: x, isa.Add: x + y, isa.Sub: x - y, isa.Mul: x * y, isa.And: x & y, isa.Or: x | y, isa.Xor: x ^ y,
		isa.Mulh: sx * sy >> 16, isa.Mulhu: x * y >> 16, isa.Shl: x << count, isa.Shr: x >> count, isa.Sar: sx >> count,
		isa.Min: min(sx, sy), isa.Max: max(sx, sy), isa.Slt: asBit(sx < sy), isa.Sltu: asBit(x < y),
	}
	if y != 0 {
		results[isa.Div], results[isa.Mod], results[isa.Divu], results[isa.Modu] = sx/sy, sx%sy, x/y, x%y
	}
	return results[op]
}

func isTaken(op isa.Op, a, x int) bool {
	sa, sx := asSigned(a), asSigned(x)
	return [isa.NumOps]bool{
		isa.Beq: a == x, isa.Bne: a != x, isa.Blt: sa < sx, isa.Ble: sa <= sx, isa.Bgt: sa > sx, isa.Bge: sa >= sx,
		isa.Bltu: a < x, isa.Bleu: a <= x, isa.Bgtu: a > x, isa.Bgeu: a >= x, isa.Bany: a&x != 0, isa.Bnone: a&x == 0,
	}[op]
}

// touch returns the fault of reaching size bytes of plain memory, looking at each in turn.
func (m *model) touch(addr, size int, write bool) Cause {
	if size > 0 && (addr < 0x100 || addr+size > 0x10000) {
		return BadAddress
	}
	for at := addr; at < addr+size; at++ {
		if write && (at < 0x100+len(m.cart.Const) || at >= 0xFFE0) {
			return WriteToConst
		} else if at >= 0xFF00 && at < 0xFFE0 {
			return BadPort
		}
	}
	return 0
}

func (m *model) step() {
	m.waited = false
	if m.pc > len(m.cart.Code) {
		m.cause = OutsideCode
		return
	}
	in := m.cart.Code[m.pc-1]
	next, cost := m.pc+1, 1
	x, y := m.get(in.X), m.get(in.Y)
	jump := func(target int) {
		next = target
		if target < 1 || target > len(m.cart.Code) {
			m.cause = OutsideCode
		}
	}
	switch in.Op.Info().Class {
	case isa.ClassMove, isa.ClassArithmetic:
		if in.Op >= isa.Div && in.Op <= isa.Modu && y == 0 {
			m.cause = DivisionByZero
		} else {
			m.set(in.Reg, arithmetic(in.Op, x, y))
		}
	case isa.ClassLoad, isa.ClassStore:
		m.loadOrStore(in)
	case isa.ClassBranch:
		if isTaken(in.Op, int(m.regs[in.Reg]), x) {
			jump(int(in.Target))
		}
	case isa.ClassStack:
		m.stack(in)
	case isa.ClassCheck:
		if a := int(m.regs[in.Reg]); in.Op == isa.Chk && a >= x {
			m.cause = BadIndex
		} else if in.Op == isa.Chknz && a == 0 {
			m.cause = [...]Cause{NullReference, NotLive, FailedCheck}[min(x, 2)]
		}
	case isa.ClassBlock:
		cost += m.block(in) / 8
	case isa.ClassJump:
		if in.Op == isa.Ret {
			next = m.ret()
			break
		}
		jump(x)
		if m.cause == 0 {
			m.enter(in.Op)
		}
	default:
		m.waited, m.halted, m.status = in.Op == isa.Wait, in.Op == isa.Halt, uint16(x)
	}
	if m.cause == 0 {
		m.cycles += uint64(cost)
		if !m.halted {
			m.pc = next
		}
	}
}

func (m *model) enter(op isa.Op) {
	switch {
	case op == isa.Restart:
		m.calls, m.regs[15] = nil, 0xF000
	case op == isa.Call && len(m.calls) == 256:
		m.cause = CallStackOverflow
	case op == isa.Call:
		m.calls = append(m.calls, Call{isa.CodeAddr(m.pc), m.regs[15]})
	}
}

func (m *model) ret() (next int) {
	if len(m.calls) == 0 {
		m.cause = CallStackUnderflow
		return 0
	}
	call := m.calls[len(m.calls)-1]
	if call.SP != m.regs[15] {
		m.cause = UnbalancedStack
	} else if call.Site == 0 {
		m.halted, m.status = true, 0
	} else {
		m.calls = m.calls[:len(m.calls)-1]
	}
	return int(call.Site) + 1
}

func (m *model) loadOrStore(in isa.Instr) {
	addr := (int(m.regs[in.Mem.Base]) + int(m.regs[in.Mem.Index]) + int(in.Mem.Offset)) % 0x10000
	size, write, x := 1+asBit(in.Op == isa.Ld || in.Op == isa.St), in.Op >= isa.St, m.get(in.X)
	if write && addr == int(isa.OutNum) {
		fmt.Fprint(&m.output, x%(1<<(8*size)))
		return
	}
	m.lost = isa.PortAt(isa.Addr(addr)) != nil
	m.cause = m.touch(addr, size, write)
	if m.cause != 0 {
		return
	}
	switch in.Op {
	case isa.Ld:
		m.set(in.Reg, int(m.mem[addr])+256*int(m.mem[addr+1]))
	case isa.Ldb:
		m.set(in.Reg, int(m.mem[addr]))
	case isa.Ldsb:
		m.set(in.Reg, int(m.mem[addr])-int(m.mem[addr]&0x80)*2)
	default:
		copy(m.mem[addr:addr+size], []byte{byte(x), byte(x / 256)})
	}
}

func (m *model) stack(in isa.Instr) {
	low, high := int(m.regs[15]), int(m.regs[15])+2*in.Regs.Len()
	if in.Op == isa.Push {
		low, high = low-2*in.Regs.Len(), low
	}
	if low < 0xE500 {
		m.cause = StackOverflow
		return
	} else if high > 0xF000 {
		m.cause = StackUnderflow
		return
	}
	addr := low
	for r := range isa.Reg(16) {
		if in.Regs.Has(r) && in.Op == isa.Push {
			m.mem[addr], m.mem[addr+1], m.regs[15] = byte(m.regs[r]), byte(m.regs[r]/256), uint16(low)
		} else if in.Regs.Has(r) {
			m.regs[r], m.regs[15] = uint16(m.mem[addr])+256*uint16(m.mem[addr+1]), uint16(high)
		}
		addr += 2 * asBit(in.Regs.Has(r))
	}
}

func (m *model) block(in isa.Instr) (size int) {
	x, y, n := m.get(in.X), m.get(in.Y), m.get(in.N)
	var data []byte
	switch {
	case in.Op != isa.Load && n == 0:
	case in.Op == isa.Copy:
		m.cause = m.touch(y, n, false)
		if m.cause == 0 {
			data = bytes.Clone(m.mem[y : y+n])
		}
	case in.Op == isa.Fill:
		data = bytes.Repeat([]byte{byte(y), byte(y / 256)}, n/2+1)[:n]
	case y >= len(m.cart.Assets) || int(m.regs[in.Reg])+n > len(m.cart.Assets[y]):
		m.cause = BadAsset
	case in.Op == isa.Load:
		data = m.cart.Assets[y]
	default:
		data = m.cart.Assets[y][m.regs[in.Reg]:][:n]
	}
	if m.cause == 0 {
		m.cause = m.touch(x, len(data), true)
		if m.cause == 0 {
			copy(m.mem[x:], data)
		}
	}
	return len(data)
}

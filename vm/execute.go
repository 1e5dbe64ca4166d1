package vm

import "kocka/vm/isa"

// execute runs the instruction at PC with every check, and reports whether it
// is a brk to stop at. It does what the interpreter leaves to it: faults,
// ports, blocks, watched memory, broken parts and the end of a frame.
func (m *Machine) execute() (brk bool) {
	broken := len(m.boot.Defects) > 0
	if broken && m.computeBroken() {
		return false
	}
	read, written := m.NextAccess()
	m.Cause = m.check(read, written)
	if m.Cause != 0 {
		m.Phase = HasFaulted
		return false
	}
	site, in := m.PC, m.next()
	if !m.interpretOne() {
		m.perform(in, read, written)
	} else if m.leftTheCode(site) {
		m.PC, m.Cycles, m.Left = site, m.Cycles-1, m.Left+1
		m.Cause, m.Phase = OutsideCode, HasFaulted
	}
	if broken {
		m.corruptResult(in)
		m.corruptState(written)
	}
	return in.Op == isa.Brk && m.StopAtBrk
}

// next returns the instruction at PC, which must exist.
func (m *Machine) next() *isa.Instr { return &m.cart.Code[m.PC-1] }

// leftTheCode reports whether the instruction at site was a branch that was taken to no instruction.
func (m *Machine) leftTheCode(site isa.CodeAddr) bool {
	return m.PC == 0 && m.uops[site].target == &m.uops[0]
}

func (m *Machine) value(v isa.Value) uint16 { return m.Regs[v.Reg] + v.Const }

// perform runs an instruction that has passed its checks, but that the interpreter does not handle.
func (m *Machine) perform(in *isa.Instr, read, written Span) {
	next, cost := m.PC+1, 1
	switch in.Op {
	case isa.Ld, isa.Ldb, isa.Ldsb:
		cost = m.load(in, read.Addr)
	case isa.St, isa.Stb:
		if isa.IsDrawPort(written.Addr) {
			cost = m.draw(written.Addr, read.Addr)
		} else {
			m.store(written, m.value(in.X))
		}
	case isa.Push:
		m.push(uint16(in.Regs), uint16(written.Len))
	case isa.Pop:
		m.pop(uint16(in.Regs))
	case isa.Copy, isa.Fill, isa.Load, isa.LoadPart:
		if written.Len > 0 {
			m.writeBlock(in, m.Mem[written.Addr:written.end()])
		}
		cost += written.Len / isa.BlockBytesPerCycle
	case isa.Wait:
		m.Pressed, m.CyclesAtWait, m.Left = Pads{}, m.Cycles+1, 1
		m.forgetPresses()
	case isa.Halt, isa.Ret: // the interpreter does every ret but main's
		next, m.Status, m.Phase = m.PC, m.value(in.X), HasHalted
	case isa.Restart:
		next = isa.CodeAddr(m.value(in.X))
		m.Depth, m.Regs[isa.SP] = 0, uint16(isa.StackTop)
	}
	m.PC = next
	m.spend(cost)
}

func (m *Machine) load(in *isa.Instr, addr isa.Addr) (cost int) {
	word, cost := m.Word(addr), 1
	if port := m.portAt(addr); port != nil {
		word, cost = m.Peek(addr), max(1, port.ReadCycles)
		if addr == isa.Random {
			m.Random += randomStep
		}
	}
	switch in.Op {
	case isa.Ldb:
		word = uint16(uint8(word))
	case isa.Ldsb:
		word = uint16(int8(word))
	}
	*m.uops[m.PC].d = word
	return cost
}

func (m *Machine) store(span Span, word uint16) {
	if span.Len == 1 {
		word = m.Word(span.Addr)&0xFF00 | word&0xFF
	}
	if span.Addr >= isa.PortsStart {
		m.writePort(span.Addr, word)
	} else {
		m.SetWord(span.Addr, word)
	}
}

func (m *Machine) writeBlock(in *isa.Instr, block []byte) {
	y := m.value(in.Y)
	switch in.Op {
	case isa.Copy:
		copy(block, m.Mem[y:])
	case isa.Fill:
		pattern := [2]byte{byte(y), byte(y >> 8)}
		for filled := copy(block, pattern[:]); filled < len(block); {
			filled += copy(block[filled:], block[:filled])
		}
	default: // the whole-asset form has r0 as its offset
		copy(block, m.cart.Assets[y][m.Regs[in.Reg]:])
	}
}

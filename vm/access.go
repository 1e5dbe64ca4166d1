package vm

import "kocka/vm/isa"

// Span is a run of bytes in memory. That of a faulty instruction may pass 0xFFFF.
type Span struct {
	Addr isa.Addr
	Len  int
}

func (s Span) end() int { return int(s.Addr) + s.Len }

// Overlaps reports whether the spans share a byte.
func (s Span) Overlaps(other Span) bool {
	return max(int(s.Addr), int(other.Addr)) < min(s.end(), other.end())
}

var stackSpan = Span{isa.StackBottom, int(isa.StackTop - isa.StackBottom)}

// NextAccess returns the memory that the instruction at PC would read and write.
func (m *Machine) NextAccess() (read, written Span) {
	if !m.cart.HasCode(m.PC) {
		return
	}
	in := m.next()
	addr := isa.Addr(m.Regs[in.Mem.Base] + m.Regs[in.Mem.Index] + in.Mem.Offset)
	switch in.Op {
	case isa.Ld:
		read = Span{addr, 2}
	case isa.Ldb, isa.Ldsb:
		read = Span{addr, 1}
	case isa.St:
		read, written = m.shapeAt(addr, m.value(in.X)), Span{addr, 2}
	case isa.Stb:
		read, written = m.shapeAt(addr, m.value(in.X)&0xFF), Span{addr, 1}
	case isa.Push:
		size := 2 * in.Regs.Len()
		written = Span{isa.Addr(int(m.Regs[isa.SP]) - size), size}
	case isa.Pop:
		read = Span{isa.Addr(m.Regs[isa.SP]), 2 * in.Regs.Len()}
	case isa.Copy:
		read = Span{isa.Addr(m.value(in.Y)), int(m.value(in.N))}
		fallthrough
	case isa.Fill, isa.LoadPart:
		written = Span{isa.Addr(m.value(in.X)), int(m.value(in.N))}
	case isa.Load:
		if asset := int(m.value(in.Y)); asset < len(m.cart.Assets) {
			written = Span{isa.Addr(m.value(in.X)), len(m.cart.Assets[asset])}
		}
	}
	return read, written
}

// check returns why the instruction at PC, with these accesses, must fault, or 0.
// A branch that leaves the code shows only once it is taken.
func (m *Machine) check(read, written Span) Cause {
	if !m.cart.HasCode(m.PC) {
		return OutsideCode
	}
	in := m.next()
	switch in.Op {
	case isa.Div, isa.Mod, isa.Divu, isa.Modu:
		if m.value(in.Y) == 0 {
			return DivisionByZero
		}
	case isa.Chk:
		if m.Regs[in.Reg] >= m.value(in.X) {
			return BadIndex
		}
	case isa.Chknz:
		if m.Regs[in.Reg] == 0 {
			return causeOfReason(m.value(in.X))
		}
	case isa.Ld, isa.Ldb, isa.Ldsb:
		return m.checkLoadOrStore(read, isa.Readable)
	case isa.St, isa.Stb:
		if read.Len > 0 {
			return m.checkShape(written.Addr, read)
		}
		return m.checkLoadOrStore(written, isa.Writable)
	case isa.Push, isa.Pop:
		return m.checkStack(read.Len, written.Len)
	case isa.Jmp, isa.Call, isa.Restart:
		if !m.cart.HasCode(isa.CodeAddr(m.value(in.X))) {
			return OutsideCode
		}
		if in.Op == isa.Call && m.Depth >= isa.MaxCallDepth {
			return CallStackOverflow
		}
	case isa.Ret:
		if m.Depth == 0 {
			return CallStackUnderflow
		}
		if m.Calls[m.Depth-1].SP != m.Regs[isa.SP] {
			return UnbalancedStack
		}
	case isa.Copy, isa.Fill, isa.Load, isa.LoadPart:
		if !m.hasAssetFor(in, written.Len) {
			return BadAsset
		}
		if cause := m.checkMemory(read, isa.Readable); cause != 0 {
			return cause
		}
		return m.checkMemory(written, isa.Writable)
	}
	return 0
}

func (m *Machine) checkLoadOrStore(span Span, way isa.Direction) Cause {
	if port := m.portAt(span.Addr); port != nil && port.Direction&way != 0 {
		return 0
	}
	return m.checkMemory(span, way)
}

// checkMemory checks an access that no port answers.
func (m *Machine) checkMemory(span Span, way isa.Direction) Cause {
	switch {
	case span.Len == 0:
	case span.Addr < isa.DataStart || span.end() > isa.MemorySize:
		return BadAddress
	case way == isa.Writable && (span.Addr < m.cart.ConstEnd() || span.Addr >= isa.BootArg):
		return WriteToConst
	case span.end() > int(isa.PortsStart) && span.Addr < isa.BootArg:
		return BadPort
	}
	return 0
}

func (m *Machine) checkStack(popped, pushed int) Cause {
	switch sp := int(m.Regs[isa.SP]); {
	case sp-pushed < int(isa.StackBottom):
		return StackOverflow
	case sp+popped > int(isa.StackTop):
		return StackUnderflow
	}
	return 0
}

func (m *Machine) hasAssetFor(in *isa.Instr, size int) bool {
	if in.Op != isa.Load && (in.Op != isa.LoadPart || size == 0) {
		return true
	}
	asset := int(m.value(in.Y))
	return asset < len(m.cart.Assets) && int(m.Regs[in.Reg])+size <= len(m.cart.Assets[asset])
}

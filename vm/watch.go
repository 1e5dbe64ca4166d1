package vm

import "kocka/vm/isa"

// Access is a set of ways to touch memory.
type Access uint8

// The ways to touch memory.
const (
	Read Access = 1 << iota
	Write
)

// guards tell the interpreter which accesses it may make unchecked. Watching
// an address closes it, so that accesses elsewhere cost no more than before.
type guards struct {
	open [isa.MemorySize]openness
	// openStack is the size of the stack in bytes, or 0 while any of it is closed.
	openStack int
	watched   []Access // by address; nil while nothing is watched
}

type openness uint8

const (
	openLoadByte openness = 1 << iota
	openLoadWord
	openStoreByte
	openStoreWord
)

func (g *guards) onOpenStack(addr, size uint16) bool {
	return int(addr-uint16(isa.StackBottom))+int(size) <= g.openStack
}

// close sends these accesses to a span through [Machine.execute].
func (g *guards) close(span Span, access Access) {
	var bytes, words openness
	if access&Read != 0 {
		bytes, words = openLoadByte, openLoadWord
	}
	if access&Write != 0 {
		bytes, words = bytes|openStoreByte, words|openStoreWord
	}
	for addr := int(span.Addr); addr < min(span.end(), isa.MemorySize); addr++ {
		g.open[addr] &^= bytes | words
		g.open[uint16(addr-1)] &^= words
	}
	if span.Overlaps(stackSpan) {
		g.openStack = 0
	}
}

// SetBreakpoint sets or clears a breakpoint. An address outside the code is ignored.
func (m *Machine) SetBreakpoint(addr isa.CodeAddr, on bool) {
	if !m.cart.HasCode(addr) {
		return
	}
	m.breakpoints[addr] = on
	for first := max(1, int(addr)-longestFusion+1); first <= int(addr); first++ {
		m.plant(first)
	}
}

// Watch makes a run stop before each instruction that accesses the span in one of these ways.
func (m *Machine) Watch(span Span, access Access) {
	if m.watched == nil {
		m.watched = make([]Access, isa.MemorySize)
	}
	for addr := int(span.Addr); addr < min(span.end(), isa.MemorySize); addr++ {
		m.watched[addr] |= access
	}
	m.close(span, access)
}

// ClearWatches undoes every [Machine.Watch].
func (m *Machine) ClearWatches() {
	m.watched, m.openStack = nil, stackSpan.Len
	for addr := range m.open {
		m.open[addr] = openLoadByte | openLoadWord | openStoreByte | openStoreWord
	}
	m.close(Span{0, int(isa.DataStart)}, Read|Write)
	m.close(Span{isa.DataStart, len(m.cart.Const)}, Write)
	m.close(Span{isa.PortsStart, isa.MemorySize - int(isa.PortsStart)}, Read|Write)
	for _, defect := range m.boot.Defects {
		m.close(defect.span(), Write)
	}
}

// trap returns the reason to stop before the instruction at PC, if there is one.
func (m *Machine) trap() (Stop, bool) {
	if m.cart.HasCode(m.PC) && m.breakpoints[m.PC] {
		return Breakpoint, true
	}
	if m.watched == nil {
		return 0, false
	}
	read, written := m.NextAccess()
	return Watchpoint, m.isWatched(read, Read) || m.isWatched(written, Write)
}

func (m *Machine) isWatched(span Span, access Access) bool {
	for _, watched := range m.watched[span.Addr:min(span.end(), isa.MemorySize)] {
		if watched&access != 0 {
			return true
		}
	}
	return false
}

// Poke writes to memory from outside the console, as a debugger does. It
// checks nothing and triggers no port; bytes past 0xFFFF are dropped.
func (m *Machine) Poke(addr isa.Addr, data []byte) {
	m.corruptState(Span{addr, copy(m.Mem[addr:], data)})
}

// SetReg writes to a register from outside the console.
func (m *Machine) SetReg(reg isa.Reg, word uint16) {
	if reg != isa.Zero && reg < isa.NumRegs {
		m.Regs[reg] = word
		m.corruptState(Span{})
	}
}

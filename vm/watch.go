package vm

import (
	"kocka/internal/translate"
	"kocka/vm/isa"
)

// Access is a set of ways to touch memory.
type Access uint8

// The ways to touch memory.
const (
	Read Access = 1 << iota
	Write
)

// watches are the addresses that a debugger waits at. Each is shut in the console's
// guards, so that accesses elsewhere cost no more than before.
type watches struct {
	watched []Access // by address; nil while nothing is watched
	// openStack is the size of the stack in bytes, or 0 while any of it is shut.
	openStack int
}

// shut sends these accesses to a span through [Machine.execute].
func (m *Machine) shut(span Span, access Access) {
	m.guards.Shut(translate.Span{Start: int32(span.Addr), End: int32(min(span.end(), isa.MemorySize))}, access&Read != 0, access&Write != 0)
	if span.Overlaps(stackSpan) {
		m.openStack = 0
	}
	m.stale = true
}

// SetBreakpoint sets or clears a breakpoint. An address outside the code is ignored.
func (m *Machine) SetBreakpoint(addr isa.CodeAddr, on bool) {
	if !m.cart.HasCode(addr) || m.breakpoints[addr] == on {
		return
	}
	m.breakpoints[addr] = on
	m.plant(int(addr))
	m.noteBreakpoint(addr)
}

// Watch makes a run stop before each instruction that accesses the span in one of these ways.
func (m *Machine) Watch(span Span, access Access) {
	if m.watched == nil {
		m.watched = make([]Access, isa.MemorySize)
	}
	for addr := int(span.Addr); addr < min(span.end(), isa.MemorySize); addr++ {
		m.watched[addr] |= access
	}
	m.shut(span, access)
}

// ClearWatches undoes every [Machine.Watch].
func (m *Machine) ClearWatches() {
	m.watched, m.openStack = nil, stackSpan.Len
	m.guards.Reset(m.cart.ConstEnd())
	m.stale = true
	for _, defect := range m.boot.Defects {
		m.shut(defect.span(), Write)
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

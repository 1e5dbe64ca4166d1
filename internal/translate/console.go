package translate

import (
	"math"
	"unsafe"

	"kocka/vm/isa"
)

// Layout says where the parts of a console lie, in bytes from the address that translated code is given.
type Layout struct {
	Mem, Regs, PC, Depth, Calls, Random, Guards int32
	// Fields holds the ports that only read a word of the state, and where that word is.
	Fields map[isa.Addr]int32
}

// The parts of [Guards], in bytes from the start of a console.

func (l *Layout) Open() int32      { return l.Guards + int32(unsafe.Offsetof(Guards{}.Open)) }
func (l *Layout) ShutStart() int32 { return l.Guards + int32(unsafe.Offsetof(Guards{}.shut)) }
func (l *Layout) ShutEnd() int32   { return l.ShutStart() + int32(unsafe.Offsetof(Span{}.End)) }
func (l *Layout) Budget() int32    { return l.Guards + int32(unsafe.Offsetof(Guards{}.Budget)) }
func (l *Layout) Scratch() int32   { return l.Guards + int32(unsafe.Offsetof(Guards{}.scratch)) }
func (l *Layout) Need(gate int32) int32 {
	return l.Guards + int32(unsafe.Offsetof(Guards{}.needs)) + 4*gate
}

// Reg returns where a register lies.
func (l *Layout) Reg(r isa.Reg) int32 { return l.Regs + 2*int32(r) }

// SplitMix64, which RANDOM gives the top 16 bits of.
const (
	RandomStep   = 0x9E3779B97F4A7C15
	RandomFirst  = 0xBF58476D1CE4E5B9
	RandomSecond = 0x94D049BB133111EB
)

// Span is the addresses from Start to just before End.
type Span struct{ Start, End int32 }

var stack = Span{int32(isa.StackBottom), int32(isa.StackTop)}

// Openness is a set of the accesses that may be made at an address with no further check.
type Openness uint8

// The accesses. The last two bits mark a byte that one console has shut.
const (
	LoadByte Openness = 1 << iota
	LoadWord
	StoreByte
	StoreWord
	shutToReads
	shutToWrites
)

// Reach is how far below 0 translated code may index [Guards.Open].
const Reach = 256

// closedGate is more cycles than any budget has.
const closedGate = math.MaxInt32

// Guards are what one console forbids. Consoles share their code, so whatever
// a debugger or a broken part changes is data in here.
type Guards struct {
	// Budget is the cycles that translated code may use, and then those that it has left.
	Budget int32
	// shut covers all that has been shut.
	shut    Span
	scratch [16]uint64

	// An address that has not been wrapped to 16 bits finds a closed entry on either side of Open.
	_    [Reach]Openness
	Open [isa.MemorySize]Openness
	_    [isa.MemorySize]Openness

	// needs holds the budget that it takes to pass each gate.
	needs [isa.MaxInstructions]int32
}

// isPlainPort reports whether a port only keeps what is written to it, as memory does.
func isPlainPort(addr isa.Addr) bool {
	port := isa.PortAt(addr)
	return port != nil && port.Addr >= isa.BackX && port.Addr < isa.VoiceTrigger && port.Revision == isa.Revision1
}

// Reset opens all that a healthy console allows, whose constant data ends at constEnd.
func (g *Guards) Reset(constEnd isa.Addr) {
	const loads, stores = LoadByte | LoadWord, StoreByte | StoreWord
	g.shut = Span{isa.MemorySize, 0}
	clear(g.Open[:])
	for addr := isa.DataStart; addr < constEnd; addr++ {
		g.Open[addr] = loads
	}
	for addr := constEnd; addr < isa.PortsStart; addr++ {
		g.Open[addr] = loads | stores
	}
	g.Open[isa.PortsStart-1] = LoadByte | StoreByte
	for addr := isa.PortsStart; addr < isa.BootArg; addr++ {
		if isPlainPort(addr) {
			g.Open[addr] = loads | stores
		}
	}
}

// Shut leaves the reads of a span, or its writes or both, to the console's checked path.
func (g *Guards) Shut(span Span, reads, writes bool) {
	var bytes, words, marks Openness
	if reads {
		bytes, words, marks = LoadByte, LoadWord, shutToReads
	}
	if writes {
		bytes, words, marks = bytes|StoreByte, words|StoreWord, marks|shutToWrites
	}
	for addr := span.Start; addr < min(span.End, isa.MemorySize); addr++ {
		g.Open[addr] = g.Open[addr]&^(bytes|words) | marks
		g.Open[uint16(addr-1)] &^= words
		g.shut = Span{min(g.shut.Start, addr), max(g.shut.End, addr+1)}
	}
}

func (g *Guards) marked(span Span, marks Openness) bool {
	for addr := max(span.Start, g.shut.Start); addr < min(span.End, g.shut.End); addr++ {
		if g.Open[addr]&marks != 0 {
			return true
		}
	}
	return false
}

// Admits reports whether translated code would run anything from this step, within a budget.
func (g *Guards) Admits(step *Step, budget int32) bool {
	return step.IsGate && g.needs[step.Gate] <= budget
}

// SetGates opens or closes the gates of a section. A gate is closed if a path from it to the next
// one has a trapped instruction, or an unchecked access to memory that has been shut.
func (g *Guards) SetGates(p *Plan, section Section, trapped func(addr int) bool) {
	var closed [maxSection]bool
	stackIsShut := g.marked(stack, shutToReads|shutToWrites)
	for addr := section.End - 1; addr >= section.Start; addr-- {
		step := &p.Steps[addr]
		isClosed := g.marked(step.read, shutToReads) || g.marked(step.written, shutToWrites) ||
			!step.Leaves && trapped(addr) || stackIsShut && step.Op.Info().Class == isa.ClassStack
		for _, next := range step.successors(addr) {
			isClosed = isClosed || next > addr && next < section.End && !p.Steps[next].IsGate && closed[next-section.Start]
		}
		closed[addr-section.Start] = isClosed
		if step.IsGate && (isClosed || step.Leaves) {
			g.needs[step.Gate] = closedGate
		} else if step.IsGate {
			g.needs[step.Gate] = step.need
		}
	}
}

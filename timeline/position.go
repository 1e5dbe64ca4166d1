package timeline

import (
	"cmp"
	"math"

	"kocka/vm"
)

// Position is a moment of a run. Within a frame it lies before an instruction.
type Position struct {
	Frame uint64
	// Cycles counts from power-on. Between frames it is 0.
	Cycles uint64
	Phase  vm.Phase
}

// Forever comes after every other position.
var Forever = Position{Frame: math.MaxUint64}

// FrameStart returns the position at which this many frames have ended.
func FrameStart(frame uint64) Position { return Position{Frame: frame} }

// PositionOf returns where a console is.
func PositionOf(core *vm.Core) Position {
	if core.Phase == vm.BetweenFrames {
		return FrameStart(core.Frame)
	}
	return Position{core.Frame, core.Cycles, core.Phase}
}

// FramesStarted counts the frames that have read their pads.
func (p Position) FramesStarted() uint64 {
	if p.Phase == vm.BetweenFrames {
		return p.Frame
	}
	return p.Frame + 1
}

// Compare orders positions in time.
func (p Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(p.Frame, other.Frame), cmp.Compare(p.Cycles, other.Cycles), cmp.Compare(p.Phase, other.Phase))
}

// Before reports whether p is earlier than other.
func (p Position) Before(other Position) bool {
	// Every frame asks several times, and unlike Compare this is inlined.
	switch {
	case p.Frame != other.Frame:
		return p.Frame < other.Frame
	case p.Cycles != other.Cycles:
		return p.Cycles < other.Cycles
	}
	return p.Phase < other.Phase
}

// cycleLimit returns the cycle count at which a run through this frame comes to p.
func (p Position) cycleLimit(frame uint64) uint64 {
	if p.Frame == frame && p.Phase == vm.InFrame {
		return p.Cycles
	}
	return math.MaxUint64
}

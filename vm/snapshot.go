package vm

import "kocka/vm/isa"

// CopyFrom does what *s = *from does, in half the time if neither has drawn on its canvas.
func (s *State) CopyFrom(from *State) {
	s.Mem = from.Mem
	s.Core, s.Runs = from.Core, from.Runs
	s.Canvas.CopyFrom(&from.Canvas)
}

// Snapshot holds a [State], in half the memory if that has not drawn on its canvas.
// Copies of a Snapshot share their canvas, so Take must not be called on one that has been copied.
type Snapshot struct {
	mem    [isa.MemorySize]byte
	core   Core
	runs   Runs
	canvas *Canvas
}

// Take makes the snapshot hold a state.
func (s *Snapshot) Take(from *State) {
	s.mem = from.Mem
	s.core, s.runs = from.Core, from.Runs
	if s.canvas != nil {
		s.canvas.CopyFrom(&from.Canvas)
	} else if from.Canvas.used {
		s.canvas = new(from.Canvas)
	}
}

// Restore sets a state to the one that was taken.
func (s *Snapshot) Restore(to *State) {
	to.Mem = s.mem
	to.Core, to.Runs = s.core, s.runs
	to.Canvas.CopyFrom(s.canvas)
}

// Frame returns how many frames had ended.
func (s *Snapshot) Frame() uint64 { return s.core.Frame }

// SaveData returns what SAVE held.
func (s *Snapshot) SaveData() []byte { return s.mem[isa.Save:isa.PortsStart] }

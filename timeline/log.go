package timeline

import (
	"slices"
	"sort"

	"kocka/vm"
	"kocka/vm/isa"
)

// Log is everything that reached a console from outside, in order of time.
type Log struct {
	Inputs []Input
	Writes []Write
}

// Input is a change of what the players hold. It lasts from its frame until the next Input.
type Input struct {
	Frame uint64
	Pads  vm.Pads
	// The rest is as in [vm.Input].
	Pointers [vm.NumPlayers]vm.Pointer
	Order    [vm.NumPlayers]vm.PressOrder
	Assisted bool
}

// NewInput returns the entry of a log for an input that begins in a frame.
func NewInput(frame uint64, in vm.Input) Input {
	return Input{frame, in.Pads, in.Pointers, in.Order, in.Assisted}
}

// Value returns the input without its frame.
func (in Input) Value() vm.Input {
	return vm.Input{Pads: in.Pads, Pointers: in.Pointers, Order: in.Order, Assisted: in.Assisted}
}

// Write is a write from outside the console. The state at its position includes it.
type Write struct {
	At Position
	// Reg, unless it is r0, takes Value. Otherwise Data goes to Addr.
	Reg   isa.Reg
	Value uint16
	Addr  isa.Addr
	Data  []byte
}

// Apply makes the write on a console that has no timeline. For one that has, use [Timeline.Write].
func (w *Write) Apply(m *vm.Machine) {
	m.SetReg(w.Reg, w.Value)
	m.Poke(w.Addr, w.Data)
	m.Assist()
}

func (w *Write) undo(m *vm.Machine) Write {
	replaced := m.Mem[w.Addr:min(int(w.Addr)+len(w.Data), isa.MemorySize)]
	return Write{w.At, w.Reg, m.Regs[w.Reg%isa.NumRegs], w.Addr, slices.Clone(replaced)}
}

// PadsAt returns the buttons held in a frame.
func (l *Log) PadsAt(frame uint64) vm.Pads { return l.InputAt(frame).Pads }

// InputAt returns the whole input of a frame.
func (l *Log) InputAt(frame uint64) vm.Input {
	if n := l.inputsBefore(frame + 1); n > 0 {
		return l.Inputs[n-1].Value()
	}
	return vm.Input{}
}

func (l *Log) inputsBefore(frame uint64) int {
	return sort.Search(len(l.Inputs), func(i int) bool { return l.Inputs[i].Frame >= frame })
}

// writesBefore returns how many of the writes come before p.
func (l *Log) writesBefore(p Position) int {
	return sort.Search(len(l.Writes), func(i int) bool { return !l.Writes[i].At.Before(p) })
}

// upTo returns the log of a run that has come to p, sharing memory with l.
func (l *Log) upTo(p Position) Log {
	writes := sort.Search(len(l.Writes), func(i int) bool { return p.Before(l.Writes[i].At) })
	return Log{l.Inputs[:l.inputsBefore(p.FramesStarted())], l.Writes[:writes]}
}

// since returns the log of a run that starts at p, sharing memory with l. The last input before p still holds there.
func (l Log) since(p Position) Log {
	return Log{l.Inputs[max(l.inputsBefore(p.FramesStarted()), 1)-1:], l.Writes[l.writesBefore(p):]}
}

func (l Log) clone() Log { return Log{slices.Clone(l.Inputs), slices.Clone(l.Writes)} }

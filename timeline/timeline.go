// Package timeline records a console's run, and goes back and forth in it.
//
// A [Timeline] logs the inputs and the writes from outside, and keeps snapshots,
// from which any moment can be run again. [New] starts one at power-on, and
// [Open] starts one from a [Recording], which is what a .krec file holds.
// Replay, rewind and the debugger are built on it. Package inspect reads the
// variables of the console by name.
//
// The structs will gain fields as the console gains kinds of input, so name the
// fields in their literals.
package timeline

import (
	"io"

	"kocka/cart"
	_ "kocka/native" // whatever runs a game runs it translated
	"kocka/vm"
)

// Timeline is a console with its history. Going forward through the history
// replays it; at its end, the live pads are used and logged. Like its console,
// it belongs to one goroutine at a time.
type Timeline struct {
	// Machine is for looking at, and for breakpoints and watchpoints. Run it and
	// change it only through the timeline.
	Machine *vm.Machine
	// Output takes what the cartridge prints, once, however often it is replayed. It may be nil.
	Output io.Writer
	// Keep says which snapshots to take.
	Keep Keep
	// Host, if set at power-on, plays in place of the pads. What it does is not recorded.
	Host Host

	log        Log
	start, end Position
	// origin is the state at start, where that is not power-on.
	origin *vm.State
	// applied counts the log's writes that the present state includes.
	applied int
	// undoLog holds, for each write that has ever been made, what it replaced.
	undoLog []Write
	// printed is the cycle count up to which Output has had the cartridge's text.
	printed   uint64
	snapshots snapshots
}

// Host changes a console as it runs, as the runner of a test does. It is asked
// again in each replay, which begins with StartFrame, and must then do the same.
type Host interface {
	// StartFrame takes the console from between two frames into one.
	StartFrame()
	// React follows each stop of the console, and returns the stop to report.
	React(vm.Stop) vm.Stop
}

func (t *Timeline) react(stop vm.Stop) vm.Stop {
	if t.Host != nil {
		return t.Host.React(stop)
	}
	return stop
}

// Keep is a choice of snapshots. Seeking works with any, but runs from the nearest.
type Keep uint8

// The choices of snapshots.
const (
	// KeepHistory takes a snapshot about twice a second, and thins them out as they fill their memory.
	KeepHistory Keep = iota
	// KeepRecent keeps each of the last frames, and nothing older, for short steps back.
	KeepRecent
	// KeepNone is for a run that only goes forward.
	KeepNone
)

// New powers on a console with no history.
func New(c *cart.Cartridge, boot vm.Boot) (*Timeline, error) {
	return Open(&Recording{Cartridge: c, Boot: boot})
}

// Open returns a console at the start of a recording, with the rest as its future.
func Open(r *Recording) (*Timeline, error) {
	m, err := vm.New(r.Cartridge, r.Boot)
	if err != nil {
		return nil, err
	}
	t := &Timeline{Machine: m, log: r.Log.clone(), end: r.End}
	if r.Start != nil {
		t.origin = new(*r.Start)
		m.State = *r.Start
	}
	m.Output = printOnce{t}
	t.start = t.Now()
	t.snapshots.init(&m.State)
	t.arrive(KeepNone)
	return t, nil
}

// Now returns where the console is.
func (t *Timeline) Now() Position { return PositionOf(&t.Machine.Core) }

// Start returns the first position of the history.
func (t *Timeline) Start() Position { return t.start }

// End returns the last position of the history.
func (t *Timeline) End() Position { return t.end }

// InPast reports whether there is history ahead.
func (t *Timeline) InPast() bool { return t.Now().Before(t.end) }

// Log returns the history's inputs and writes, for reading only.
func (t *Timeline) Log() *Log { return &t.log }

// UndoLog returns, for each write in the log up to the present position, the
// write that undoes it. It is for reading only.
func (t *Timeline) UndoLog() []Write { return t.undoLog[:t.applied] }

// RunFrame runs to the end of the frame, like [vm.Machine.RunFrame]. The live
// pads are used only if the history has none for this frame.
func (t *Timeline) RunFrame(live vm.Pads) vm.Stop { return t.RunUntil(live, Forever) }

// RunFrameWith is like RunFrame, with every kind of input.
func (t *Timeline) RunFrameWith(live vm.Input) vm.Stop {
	t.StartFrameWith(live)
	return t.RunFrame(live.Pads)
}

// RunUntil is like RunFrame, but stops with [vm.Stepped] once it has come to limit.
func (t *Timeline) RunUntil(live vm.Pads, limit Position) vm.Stop {
	return t.runUntil(live, limit, t.Keep)
}

func (t *Timeline) runUntil(live vm.Pads, limit Position, keep Keep) vm.Stop {
	m := t.Machine
	for m.Ended() || t.Now().Before(limit) {
		if m.Phase == vm.BetweenFrames {
			t.StartFrame(live)
			continue
		}
		cycles := limit.cycleLimit(m.Frame)
		if t.applied < len(t.log.Writes) {
			cycles = min(cycles, t.log.Writes[t.applied].At.cycleLimit(m.Frame))
		}
		stop := t.react(m.RunUntil(vm.Pads{}, cycles))
		t.arrive(keep)
		if stop != vm.Stepped {
			return stop
		}
	}
	return vm.Stepped
}

// Step runs one instruction, like [vm.Machine.Step].
func (t *Timeline) Step(live vm.Pads) vm.Stop { return t.step(live, t.Keep) }

func (t *Timeline) step(live vm.Pads, keep Keep) vm.Stop {
	t.StartFrame(live)
	stop := t.react(t.Machine.Step(vm.Pads{}))
	t.arrive(keep)
	return stop
}

// StepFunc is like Step, but calls look once the instruction has run, before
// the writes from outside that followed it.
func (t *Timeline) StepFunc(live vm.Pads, look func()) {
	t.StartFrame(live)
	stop := t.Machine.Step(vm.Pads{})
	look()
	t.react(stop)
	t.arrive(t.Keep)
}

// StartFrame reads the pads if the console is between frames, like [vm.Machine.StartFrame].
func (t *Timeline) StartFrame(live vm.Pads) { t.StartFrameWith(vm.Input{Pads: live}) }

// StartFrameWith is like StartFrame, with every kind of input. It logs only those that the console has.
func (t *Timeline) StartFrameWith(live vm.Input) {
	m := t.Machine
	if m.Phase != vm.BetweenFrames {
		return
	} else if t.Host != nil {
		t.Host.StartFrame()
		t.arrive(KeepNone)
		return
	}
	input, live := t.log.InputAt(m.Frame), live.For(m.Cartridge().Revision)
	if !t.InPast() && live != input {
		input = live
		t.log.Inputs = append(t.log.Inputs, NewInput(m.Frame, input))
	}
	m.StartFrameWith(input)
	t.arrive(KeepNone)
}

// arrive follows every move: it makes the writes that are due, and takes the snapshots.
func (t *Timeline) arrive(keep Keep) {
	now := t.Now()
	for ; t.applied < len(t.log.Writes) && !now.Before(t.log.Writes[t.applied].At); t.applied++ {
		w := &t.log.Writes[t.applied]
		if t.applied == len(t.undoLog) {
			t.undoLog = append(t.undoLog, w.undo(t.Machine))
		}
		w.Apply(t.Machine)
	}
	if t.end.Before(now) {
		t.end = now
	}
	if now.Phase != vm.BetweenFrames {
		return
	}
	if keep == KeepRecent {
		t.snapshots.keepRecent(&t.Machine.State)
	}
	if keep != KeepNone && t.Keep == KeepHistory {
		t.snapshots.keepIfDue(&t.Machine.State)
	}
}

// Seek goes to a position of the history, or to its nearer end. A position
// inside a long instruction gives the one after it. Breakpoints and watchpoints do not stop it.
func (t *Timeline) Seek(to Position) {
	if t.end.Before(to) {
		to = t.end
	}
	if from := t.snapshots.latest(to); to.Before(t.Now()) || t.Now().Before(from) {
		t.snapshots.restore(from, &t.Machine.State)
		t.applied = t.log.writesBefore(from) // those at from may be in it already, and do no harm twice
		t.arrive(KeepNone)
	}
	for t.Now().Before(to) && !t.Machine.Ended() {
		// Whoever goes back once will go back again, so keep the frames just before.
		keep := t.Keep
		if to.Frame-t.Machine.Frame <= recentFrames {
			keep = KeepRecent
		}
		if stop := t.runUntil(vm.Pads{}, to, keep); stop == vm.Breakpoint || stop == vm.Watchpoint {
			t.step(vm.Pads{}, keep)
		}
	}
}

// SnapshotBefore returns the latest position before p that Seek reaches without
// running, or Start if there is none. A search backwards goes from one to the next.
func (t *Timeline) SnapshotBefore(p Position) Position {
	if p.Phase == vm.BetweenFrames && p.Frame > 0 {
		p = Position{p.Frame - 1, 0, vm.InFrame}
	}
	return t.snapshots.latest(p)
}

// Branch forgets the history ahead, so that a new future starts here.
func (t *Timeline) Branch() {
	now := t.Now()
	t.log, t.end = t.log.upTo(now), now
	t.undoLog = t.undoLog[:len(t.log.Writes)]
	t.printed = min(t.printed, t.Machine.Cycles)
	t.snapshots.dropAfter(now)
}

// Write changes the console from outside at the present position, which starts a new future.
func (t *Timeline) Write(w Write) {
	t.Branch()
	w.At, w.Data = t.Now(), append([]byte(nil), w.Data...)
	t.log.Writes = append(t.log.Writes, w)
	t.arrive(KeepNone)
}

// Recording returns the run from its start up to the present position.
func (t *Timeline) Recording() *Recording {
	r := t.SavedState()
	r.Start, r.Log = t.origin, t.log.upTo(r.End).clone()
	return r
}

// SavedState returns a recording that starts and ends at the present position.
func (t *Timeline) SavedState() *Recording {
	m := t.Machine
	return &Recording{Cartridge: m.Cartridge(), Boot: m.Boot(), Start: new(m.State), End: t.Now(), Checksum: m.Checksum()}
}

type printOnce struct{ *Timeline }

func (p printOnce) Write(text []byte) (int, error) {
	if p.Machine.Cycles < p.printed || p.Output == nil {
		return len(text), nil
	}
	p.printed = p.Machine.Cycles + 1
	return p.Output.Write(text)
}

// Package debugger moves a console through its history at the level of its
// source, forwards and backwards. The terminal and the editors are thin layers over it.
//
// A session always stands at a moment: inside a frame, before an instruction,
// or at a halt or a fault. Its cycle count tells one moment from another.
package debugger

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"kocka/inspect"
	"kocka/internal/debug/testrun"
	"kocka/internal/files"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Window is where the game is seen and played while it is debugged.
type Window interface {
	// Show draws the console as it is now.
	Show(m *vm.Machine)
	// NextFrame shows and plays the frame that has ended, waits until the next is due, and returns its input.
	NextFrame(ctx context.Context, m *vm.Machine) vm.Input
}

// Session is a console under the debugger. Only Interrupt is safe for a second goroutine.
type Session struct {
	*Program
	Timeline *timeline.Timeline
	Machine  *vm.Machine
	// Guard, if set, is asked before a command writes a file. Its error forbids the write.
	Guard func(path string) error
	// Earlier holds the inputs from power-on to the start of the history, as far as they are known.
	Earlier []timeline.Input

	window  Window        // may be nil
	test    *testrun.Host // nil unless a test is debugged
	printed *bufio.Writer // may be nil
	points  []*Point
	lastID  int
	traps   traps
	// landmarks are the instructions that every move must see: brk stops it, restart ends calls
	// without returning, and a test's frames line changes the running program.
	landmarks []isa.CodeAddr
	written   *firstWrites // nil until reads of unwritten variables are first asked for

	stop     Stop
	selected int
	// held is held by command, and joined with the window's input. A pointer replaces the window's if pointed is set.
	held    vm.Input
	pointed [vm.NumPlayers]bool
	// rewound is set from a new future that starts in the past, until a frame has told the cartridge so.
	rewound bool
	// first is the history's first moment, and recordingEnd where a recording ran out.
	first, recordingEnd timeline.Position
	// begun holds the frames whose first moment was at its cycle count. All but the last had no cycles.
	begun struct{ from, to, cycles uint64 }
	// loopedAt is the cycle count after the last jump to a proc's first line.
	loopedAt uint64

	interruptLock sync.Mutex // guards interrupt
	interrupt     context.CancelFunc
}

// New takes over a timeline where it stands. History ahead of it is taken for a recording.
func New(t *timeline.Timeline) *Session { return open(t, nil) }

func open(t *timeline.Timeline, test *testrun.Host) *Session {
	t.Keep, t.Machine.StopAtBrk = timeline.KeepHistory, test != nil
	s := &Session{Program: newProgram(t.Machine), Timeline: t, Machine: t.Machine, test: test, recordingEnd: timeline.Forever}
	s.landmarks = s.Find(func(addr isa.CodeAddr, in *isa.Instr) bool {
		return s.isBrk(addr) || in.Op == isa.Restart || s.givesMainATurn(addr) || s.givesMainATurn(addr-1)
	})
	if t.InPast() {
		s.recordingEnd = t.End()
	}
	now := t.Now()
	s.seek(t.Start())
	s.first = t.Now()
	s.seek(now)
	if t.Now() == s.first {
		s.finish(Stop{Reason: AtStart})
	} else {
		s.finish(Stop{Reason: Interrupted})
	}
	return s
}

// SetWindow shows the game in a window from now on, which also paces it.
func (s *Session) SetWindow(w Window) {
	s.window = w
	s.show()
}

// SetOutput sends what the cartridge prints to w, at the end of each frame and of each move.
func (s *Session) SetOutput(w io.Writer) {
	s.printed = bufio.NewWriter(w)
	s.Timeline.Output = s.printed
}

func (s *Session) flush() {
	if s.printed != nil {
		_ = s.printed.Flush() // the front end meets the same error when it answers
	}
}

// Stop says how the session came to where it is.
func (s *Session) Stop() Stop { return s.stop }

// Backtrace returns the active calls, the innermost first.
func (s *Session) Backtrace() []inspect.Scope { return s.Globals.Backtrace() }

// Scope returns the selected call: after each move, the innermost that is not run-time support.
func (s *Session) Scope() inspect.Scope {
	calls := s.Backtrace()
	return calls[min(s.selected, len(calls)-1)]
}

// Select chooses the call in which names are looked up, and which next and finish go by.
func (s *Session) Select(level int) error {
	if calls := len(s.Backtrace()); level < 0 || level >= calls {
		return fmt.Errorf("there is no call %d in the backtrace, which has 0-%d", level, calls-1)
	}
	s.selected = level
	return nil
}

// Interruptible returns a context for one command, which Interrupt ends.
func (s *Session) Interruptible(parent context.Context) (context.Context, context.CancelFunc) {
	s.interruptLock.Lock()
	defer s.interruptLock.Unlock()
	ctx, cancel := context.WithCancel(parent)
	s.interrupt = cancel
	return ctx, cancel
}

// Interrupt stops the running command, if there is one.
func (s *Session) Interrupt() {
	s.interruptLock.Lock()
	defer s.interruptLock.Unlock()
	if s.interrupt != nil {
		s.interrupt()
	}
}

// Write changes the console, which starts a new future. After a fault, it makes the faulting instruction the next to run.
func (s *Session) Write(w timeline.Write) error {
	if err := s.Branch(); err != nil {
		return err
	}
	s.Timeline.Write(w)
	s.show()
	return nil
}

// Assign sets the place that an expression names, as Write does, and returns its
// new value. After a fault in a func, the whole faulting line is the next to run.
func (s *Session) Assign(scope inspect.Scope, place, value string) (inspect.Value, error) {
	v, err := scope.Evaluate(place)
	if err != nil {
		return v, err
	}
	writes, err := scope.Assignment(v, value)
	if err == nil && s.undoFaultingLine() {
		calls := s.Backtrace()
		return s.Assign(calls[max(0, calls[0].Depth-scope.Depth)], place, value)
	}
	for i := 0; i < len(writes) && err == nil; i++ {
		err = s.Write(writes[i])
	}
	if err != nil {
		return v, err
	}
	return s.Backtrace()[scope.Level].Reread(v), nil
}

// Branch forgets the history ahead, so that the live pads play on from here. In the past, that is a rewind, and sets ASSISTED.
func (s *Session) Branch() error {
	s.undoFault()
	if s.Machine.Ended() {
		return errors.New("the program has ended; go back first, as with reverse-step")
	}
	s.rewound = s.rewound || s.Timeline.InPast()
	s.Timeline.Branch()
	s.recordingEnd = timeline.Forever
	s.written.forgetFrom(s.Timeline.Now(), len(s.Timeline.UndoLog()))
	return nil
}

// Hold holds buttons in a new future: from this frame if nothing has happened in it yet, else from the next.
func (s *Session) Hold(pads vm.Pads) error {
	return s.changeInput(func() { s.held.Pads = pads })
}

// MovePointer puts the pointer of player 0 or 1 somewhere, as Hold holds buttons. Nil gives it back to the window.
func (s *Session) MovePointer(player int, to *vm.Pointer) error {
	if s.Revision < isa.Revision2 {
		return errors.New("this cartridge is for revision 1 of the console, which has no pointer")
	}
	return s.changeInput(func() { s.held.Pointers[player], s.pointed[player] = *cmp.Or(to, &vm.Pointer{}), to != nil })
}

func (s *Session) changeInput(change func()) error {
	if s.InTest() {
		return ErrInTest
	}
	if err := s.Branch(); err != nil {
		return err
	}
	change()
	start := timeline.FrameStart(s.Machine.Frame)
	writes := s.Timeline.UndoLog()
	if s.startsFrame(start.Frame) && !start.Before(s.Timeline.Start()) && (len(writes) == 0 || !start.Before(writes[len(writes)-1].At)) {
		s.rewound = s.rewound || s.Timeline.Log().InputAt(start.Frame).Assisted
		s.Timeline.Seek(start)
		s.Timeline.Branch()
		s.settle(s.heldInput)
	}
	return nil
}

// undoFault goes to just before the fault. Nothing else differs there, as the faulting instruction had no effect.
func (s *Session) undoFault() {
	if at := s.Timeline.Now(); at.Phase == vm.HasFaulted && at != s.first {
		at.Phase = vm.InFrame
		s.seek(at)
		s.stop = Stop{Reason: Stepped}
	}
}

// seek goes to the first moment that is not before p.
func (s *Session) seek(p timeline.Position) {
	if p.Phase == vm.InFrame && p.Frame != s.Machine.Frame {
		s.seek(timeline.FrameStart(p.Frame)) // which notes where that frame begins
	}
	s.traps.unfinished = nil
	s.Timeline.Seek(p)
	s.settle(s.heldInput)
}

func (s *Session) heldInput() vm.Input { return s.held }

// settle goes from between two frames to the next moment.
func (s *Session) settle(input func() vm.Input) {
	m := s.Machine
	if m.Phase != vm.BetweenFrames {
		return
	}
	s.flush()
	s.begun.from = m.Frame
	for m.Phase == vm.BetweenFrames {
		live := input()
		if s.rewound && !s.Timeline.InPast() {
			live.Assisted, s.rewound = true, false
		}
		s.Timeline.StartFrameWith(live)
		if m.Left <= 0 {
			s.Timeline.Step(vm.Pads{}) // ends a frame that an overdraft has left without cycles
		}
	}
	s.begun.to, s.begun.cycles = m.Frame, m.Cycles
}

// startsFrame reports whether this is a frame's first moment.
func (s *Session) startsFrame(frame uint64) bool {
	return s.begun.cycles == s.Machine.Cycles && s.begun.from <= frame && frame <= s.begun.to
}

// finish ends every move.
func (s *Session) finish(stop Stop) Stop {
	switch s.Machine.Phase {
	case vm.HasHalted:
		stop.Reason = Halted
		if s.test != nil && s.test.Failure() != "" {
			stop.Reason = TestFailed
		}
	case vm.HasFaulted:
		stop.Reason = Faulted
	}
	for _, hit := range stop.Hits {
		if hit.Point.Temporary {
			s.Delete(hit.Point)
		}
	}
	s.stop = stop
	_, s.selected = s.ownSite()
	s.flush()
	s.show()
	return stop
}

func (s *Session) show() {
	if s.window != nil {
		s.window.Show(s.Machine)
	}
}

// WriteFile writes what a command has made, unless Guard forbids it.
func (s *Session) WriteFile(path string, data []byte) error {
	if s.Guard != nil {
		if err := s.Guard(path); err != nil {
			return err
		}
	}
	return files.Write(path, data)
}

// Package reload rebuilds a project as it is edited, and moves the running
// game into each new build: variables by name, the call stack by procs and
// their locals, and addresses to where their targets now lie.
package reload

import (
	"errors"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/runner"
	"kocka/internal/toolchain/project"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// maxFramesBack is how far a reload goes back to find the console at a wait.
const maxFramesBack = 60

// Build is the outcome of assembling the project once.
type Build struct {
	// Result has a cartridge, unless there is an Err.
	*project.Result
	Err error
	// twin is nil if the cartridge has none.
	twin *cart.Cartridge
}

// BuildOf returns the build of a cartridge that was assembled elsewhere. Its twin comes by [Session.SetTwin].
func BuildOf(c *cart.Cartridge) Build {
	return Build{Result: &project.Result{Program: asm.Program{Cartridge: c}}}
}

// Session follows a running console, so that it can be moved into a new build.
type Session struct {
	// Build is the latest good one. After setting it, call Reload or Restarted.
	Build Build
	// twin is nil where the console has none, as in a state from an earlier run.
	twin *twin
	// startTwin, unless it is nil, starts the twin where the console took up the latest build.
	startTwin func(c *cart.Cartridge, yield func()) *twin
	// kept holds the twins of saved states, by their slot.
	kept [runner.NumSlots + 1]*keptTwin
}

// Restarted takes a console that has just been powered on with the latest build.
func (s *Session) Restarted(t *timeline.Timeline) {
	boot := t.Machine.Boot()
	s.twin, s.startTwin = nil, func(c *cart.Cartridge, _ func()) *twin {
		started, _ := startTwin(c, boot, nil, nil) // without one, more reloads are restarts
		return started
	}
	s.SetTwin(s.Build.twin)
}

// SetTwin takes the latest build's twin, which package asm makes. It may come after the console
// has taken up the build, so that the game need not wait for it, and then catches up.
func (s *Session) SetTwin(c *cart.Cartridge) { s.TakeTwin(s.PlanTwin(c)(func() {})) }

// StartedTwin is a twin that is ready to follow its console.
type StartedTwin struct {
	cartridge *cart.Cartridge
	twin      *twin
}

// PlanTwin returns the slow half of SetTwin, which may run on another goroutine, and calls yield now
// and then. TakeTwin is the other half, unless the session has restarted or reloaded meanwhile.
func (s *Session) PlanTwin(c *cart.Cartridge) func(yield func()) StartedTwin {
	start := s.startTwin
	return func(yield func()) StartedTwin {
		if c == nil || start == nil {
			return StartedTwin{c, nil}
		}
		return StartedTwin{c, start(c, yield)}
	}
}

// TakeTwin takes what PlanTwin has started.
func (s *Session) TakeTwin(started StartedTwin) {
	s.Build.twin = started.cartridge
	if started.cartridge != nil && s.startTwin != nil {
		s.twin, s.startTwin = started.twin, nil
	}
}

// SetEngine chooses how the present twin runs.
func (s *Session) SetEngine(e vm.Engine) error {
	if s.twin == nil {
		return nil
	}
	return s.twin.Machine.SetEngine(e)
}

// Follow must be called after each frame that the console runs.
func (s *Session) Follow(t *timeline.Timeline) {
	if s.twin != nil {
		s.twin.follow(t)
	}
}

// Reload returns a console with the latest build, and leaves t of no further use.
// If the game cannot go on, the console is freshly powered, and restart says why.
func (s *Session) Reload(t *timeline.Timeline) (next *timeline.Timeline, restart, err error) {
	boot := t.Machine.Boot()
	boot.Save = carrySave(t.Machine, s.Build.Cartridge)
	next, restart = s.Resume(t)
	if restart == nil {
		return next, nil, nil
	}
	next, err = timeline.New(s.Build.Cartridge, boot)
	if err == nil {
		s.Restarted(next)
	}
	return next, restart, err
}

// Resume is like Reload, but only says why if the game cannot go on. Then t stands at its last
// wait, and the session still follows it, so that a later build can be tried.
func (s *Session) Resume(t *timeline.Timeline) (*timeline.Timeline, error) {
	if err := backToWait(t); err != nil {
		return nil, err
	}
	from := source{Machine: t.Machine}
	s.Follow(t)
	if s.twin != nil {
		from.transfers = s.twin.history()
		if s.twin.inStep(t.Machine) {
			from.twin = s.twin.Machine
		}
	}
	moved, err := carry(from, s.Build.Cartridge, func() {})
	if err != nil {
		return nil, err
	}
	s.twin, s.startTwin = nil, nil
	if from.twin != nil {
		s.startTwin = func(c *cart.Cartridge, yield func()) (started *twin) {
			if twinned, err := carry(from, c, yield); err == nil {
				yield()
				started, _ = startTwin(c, from.Boot(), &twinned.State, moved.transfers) // as in Restarted
			}
			return started
		}
	}
	s.SetTwin(s.Build.twin)
	return openAt(s.Build.Cartridge, from.Boot(), &moved.State)
}

// openAt returns a console in a state between frames, or at power-on if that is nil.
func openAt(c *cart.Cartridge, boot vm.Boot, state *vm.State) (*timeline.Timeline, error) {
	r := &timeline.Recording{Cartridge: c, Boot: boot, Start: state}
	if state != nil {
		r.End = timeline.FrameStart(state.Frame)
	}
	return timeline.Open(r)
}

// backToWait goes to the last wait. After a fault, that is the moment to try the fixed code from.
func backToWait(t *timeline.Timeline) error {
	m := t.Machine
	switch {
	case m.Phase == vm.HasHalted:
		return errors.New("the cartridge had halted")
	case m.CyclesAtWait == 0:
		return errors.New("the cartridge had not come to a wait")
	}
	for back, frame := uint64(0), m.Frame; !AtWait(m); back++ {
		if back > min(maxFramesBack, frame-t.Start().Frame) {
			return errors.New("the cartridge had not come to a wait for over a second")
		}
		t.Seek(timeline.FrameStart(frame - back))
	}
	return nil
}

// AtWait reports whether a console has just ended a frame with a wait, which is where a game can be carried from.
func AtWait(m *vm.Machine) bool {
	c := m.Cartridge()
	return m.Phase == vm.BetweenFrames && m.Cycles == m.CyclesAtWait && c.HasCode(m.PC-1) && c.Code[m.PC-2].Op == isa.Wait
}

// Package reload rebuilds a project as it is edited, and moves the running
// game into each new build: variables by name, the call stack by procs and
// their locals, and addresses to where their targets now lie.
package reload

import (
	"errors"

	"kocka/cart"
	"kocka/internal/runner"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// maxFramesBack is how far a reload goes back to find the console at a wait.
const maxFramesBack = 60

// Session follows a running console, so that it can be moved into a new build.
type Session struct {
	// Build is the latest good one. After setting it, call Reload or Restarted.
	Build Build
	// twin is nil where the console has none, as in a state from an earlier run.
	twin *twin
	// kept holds the twins of saved states, by their slot.
	kept [runner.NumSlots + 1]*keptTwin
}

// Restarted takes a console that has just been powered on with the latest build.
func (s *Session) Restarted(t *timeline.Timeline) {
	s.twin = nil
	if s.Build.twin != nil {
		s.twin, _ = startTwin(s.Build.twin, t.Machine.Boot(), nil, nil) // without one, more reloads are restarts
	}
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
	next, restart = s.resume(t)
	if restart == nil {
		return next, nil, nil
	}
	next, err = timeline.New(s.Build.Cartridge, boot)
	if err == nil {
		s.Restarted(next)
	}
	return next, restart, err
}

func (s *Session) resume(t *timeline.Timeline) (*timeline.Timeline, error) {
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
	moved, err := carry(from, s.Build.Cartridge)
	if err != nil {
		return nil, err
	}
	s.twin = nil
	if from.twin != nil && s.Build.twin != nil {
		if twinned, err := carry(from, s.Build.twin); err == nil {
			s.twin, _ = startTwin(s.Build.twin, from.Boot(), &twinned.State, moved.transfers) // as in Restarted
		}
	}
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
	for back, frame := uint64(0), m.Frame; !atWait(m); back++ {
		if back > min(maxFramesBack, frame-t.Start().Frame) {
			return errors.New("the cartridge had not come to a wait for over a second")
		}
		t.Seek(timeline.FrameStart(frame - back))
	}
	return nil
}

func atWait(m *vm.Machine) bool {
	c := m.Cartridge()
	return m.Phase == vm.BetweenFrames && m.Cycles == m.CyclesAtWait && c.HasCode(m.PC-1) && c.Code[m.PC-2].Op == isa.Wait
}

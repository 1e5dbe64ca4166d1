package debugger

import (
	"context"
	"errors"
	"slices"

	"kocka/cart"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Pace is how far a move goes, unless a point stops it first.
type Pace uint8

// The paces.
const (
	Continue        Pace = iota
	Step                 // to the next line, into calls
	Next                 // to the next line, over calls
	Finish               // out of the selected call
	StepInstruction      // into a call
	NextInstruction      // over a call
)

// Direction is a way through time.
type Direction bool

// The directions.
const (
	Forward  Direction = false
	Backward Direction = true
)

// Motion is a move that has been planned. After an interruption, moving by it again takes it up where it was.
type Motion struct {
	direction Direction
	// depth is that of the deepest call that the move may end in. Deeper ones run at full speed.
	depth       int
	byStatement bool
	pace        Pace
	// from is the routine that it starts in, or nil.
	from *cart.Proc
	// bound is where it ends at the latest.
	bound timeline.Position
	// until is a breakpoint of its own, or nil.
	until *Point
	// passesLibrary keeps it from ending inside the library.
	passesLibrary bool
}

// PassLibrary makes the move end only in the cartridge's own code, unless a point stops it.
func (m *Motion) PassLibrary() { m.passesLibrary = true }

const (
	noDepth  = -1
	anyDepth = mainDepth + isa.MaxCallDepth
)

// Plan prepares a move from the selected call.
func (s *Session) Plan(pace Pace, direction Direction) (*Motion, error) {
	scope := s.Scope()
	motion := &Motion{direction: direction, pace: pace, from: scope.Proc, depth: s.baseDepth() + scope.Depth, byStatement: pace == Step || pace == Next}
	switch pace {
	case Continue:
		motion.depth = noDepth
	case Step, StepInstruction:
		motion.depth = anyDepth
	case Finish:
		motion.depth--
		if scope.Level == len(s.Backtrace())-1 && s.baseDepth() == 0 {
			return nil, errors.New("this is the outermost call, so there is no caller to go to")
		}
	}
	if direction == Forward {
		motion.bound = timeline.Forever
		if s.Timeline.Now().Before(s.recordingEnd) {
			motion.bound = s.recordingEnd
		}
	}
	return motion, nil
}

// PlanFrames prepares a move to the start of a frame that lies count away. Going
// back from inside a frame, its own start counts as one.
func (s *Session) PlanFrames(count uint64, direction Direction) *Motion {
	motion, _ := s.Plan(Continue, direction) // only Finish can fail
	frame := s.Machine.Frame
	if direction == Backward {
		if !s.startsFrame(frame) || s.Machine.Phase == vm.HasHalted {
			frame++
		}
		motion.bound = timeline.FrameStart(frame - min(frame, count))
	} else if end := timeline.FrameStart(frame + count); end.Before(motion.bound) {
		motion.bound = end
	}
	return motion
}

// PlanUntil prepares a move to a location.
func (s *Session) PlanUntil(location Location, direction Direction) *Motion {
	motion, _ := s.Plan(Continue, direction) // only Finish can fail
	motion.until = s.breaker(location)
	return motion
}

// Move makes a move. It ends with Interrupted soon after ctx does.
func (s *Session) Move(ctx context.Context, motion *Motion) Stop {
	points := slices.DeleteFunc(s.Points(), func(p *Point) bool { return p.Disabled })
	if motion.until != nil {
		points = append(points, motion.until)
	}
	checking := slices.ContainsFunc(points, isUnwrittenRead)
	if checking && !s.learnWrites(ctx) {
		return s.finish(Stop{Reason: Interrupted})
	}
	s.arm(points, checking)
	s.traps.brks, s.traps.direction = true, motion.direction
	s.plant(s.landmarks...)
	var stop Stop
	if motion.direction == Backward {
		stop = s.backward(ctx, motion, s.preview())
	} else {
		stop = s.forward(ctx, motion, s.liveInput(ctx))
	}
	s.disarm()
	stop.Hits = slices.DeleteFunc(stop.Hits, func(hit Hit) bool { return hit.Point == motion.until })
	if stop.Reason == AtPoint && len(stop.Hits) == 0 {
		stop = Stop{}
	}
	if motion.pace == Finish && motion.direction == Forward && stop.Reason == Stepped && !s.Machine.Ended() {
		stop.Returned = s.returned(motion.from)
	}
	stop = s.finish(stop)
	if motion.pace >= StepInstruction || slices.ContainsFunc(stop.Hits, func(hit Hit) bool { return hit.Point.Kind == Break }) {
		s.selected = 0 // also inside run-time support
	}
	return stop
}

// liveInput paces the frames by the window, if there is one.
func (s *Session) liveInput(ctx context.Context) func() vm.Input {
	if s.window == nil {
		return s.heldInput
	}
	return func() vm.Input {
		live := s.window.NextFrame(ctx, s.Machine)
		for player, pointed := range s.pointed {
			live.Pads[player] |= s.held.Pads[player]
			if pointed {
				live.Pointers[player] = s.held.Pointers[player]
			}
		}
		return live
	}
}

func (s *Session) isShallow(motion *Motion) bool { return s.depth() <= motion.depth }

// reached reports whether the move may end at the present moment.
func (s *Session) reached(motion *Motion) bool {
	pc := s.Machine.PC
	return s.isShallow(motion) && (!motion.byStatement || s.StartsStatement(pc)) && !(motion.passesLibrary && s.InLibrary(pc))
}

func (s *Session) forward(ctx context.Context, motion *Motion, input func() vm.Input) Stop {
	m := s.Machine
	if s.traps.checking {
		defer func() { s.written.knowUpTo(s.Timeline.Now()) }()
	}
	// The start is the one moment that no move has arrived at, so its breakpoints are still to be met.
	if s.stop.Reason == AtStart && motion.depth == noDepth {
		if stop, stops := s.arrival(); stops {
			return stop
		}
	}
	for !m.Ended() {
		hits := s.pass(input)
		if hits == nil && !s.isShallow(motion) {
			if site, found := s.callFrom(motion.depth); found {
				s.plant(site + 1)
			}
			s.rush(ctx, motion.bound, input)
		}
		stop, stops := s.arrival()
		switch {
		case hits != nil:
			return Stop{Reason: AtPoint, Hits: append(hits, stop.Hits...)}
		case stops:
			return stop
		case motion.bound == s.recordingEnd && !s.Timeline.Now().Before(motion.bound):
			return Stop{Reason: RecordingEnd}
		case s.reached(motion) || !s.Timeline.Now().Before(motion.bound):
			return Stop{}
		case ctx.Err() != nil:
			return Stop{Reason: Interrupted}
		case motion.depth != anyDepth:
			motion.depth = min(motion.depth, s.depth())
		}
	}
	return Stop{}
}

// rush runs at full speed until there is something to look at.
func (s *Session) rush(ctx context.Context, limit timeline.Position, input func() vm.Input) {
	for ctx.Err() == nil && !slices.ContainsFunc(s.traps.frames, s.startsFrame) {
		stop := s.Timeline.RunUntil(vm.Pads{}, limit)
		s.settle(input)
		if stop != vm.FrameEnded {
			return
		}
	}
}

// Goto goes to a position, ignoring all points. Past the end of the history it runs on, at full speed.
func (s *Session) Goto(ctx context.Context, to timeline.Position) Stop {
	t := s.Timeline
	if from := t.SnapshotBefore(to); to.Before(t.Now()) || t.Now().Before(from) {
		s.seek(from)
	}
	s.rush(ctx, to, s.heldInput)
	if !s.Machine.Ended() && t.Now().Before(to) {
		return s.finish(Stop{Reason: Interrupted})
	} else if t.Now() == s.first {
		return s.finish(Stop{Reason: AtStart})
	}
	return s.finish(Stop{})
}

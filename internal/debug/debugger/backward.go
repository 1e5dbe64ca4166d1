package debugger

import (
	"context"
	"time"

	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// The console only runs forward. Going back means running one stretch of the
// history after another, the latest first, and taking the last stop in it.

// firstWidth is the length in cycles of the first stretch that is gone through instruction by instruction.
const firstWidth = 64

// finding is a moment of a stretch at which a move must stop, or slow down.
type finding struct {
	at   timeline.Position
	stop Stop
	ends bool
}

// backward calls passing as it comes to each stretch.
func (s *Session) backward(ctx context.Context, motion *Motion, passing func()) Stop {
	s.undoFault()
	t := s.Timeline
	slow, width := false, uint64(firstWidth)
	for to, arrived := t.Now(), true; ; {
		switch {
		case !s.first.Before(to):
			s.seek(to)
			return Stop{Reason: AtStart}
		case !motion.bound.Before(to):
			s.seek(to)
			return Stop{}
		case ctx.Err() != nil:
			s.seek(to)
			return Stop{Reason: Interrupted}
		case arrived:
			// Inside a call that the move cannot end in, the next moment of interest is where that call began.
			slow = s.isShallow(motion)
			if !slow {
				if site, found := s.callFrom(motion.depth); found {
					s.plant(site)
				}
			}
		}
		from := t.SnapshotBefore(to)
		if slow {
			from, width = s.stretchBefore(to, width)
		}
		if from.Before(motion.bound) {
			from = motion.bound
		}
		s.seek(from)
		passing()
		last, found := s.search(ctx, motion, to, slow)
		arrived = found || slow
		if ctx.Err() != nil {
			continue // the stretch may not have been searched to its end
		}
		if found {
			from = last.at
		}
		to = from
		if arrived {
			s.seek(to)
		}
		if last.ends {
			return last.stop
		}
	}
}

// stretchBefore returns a moment that lies about width cycles before to, and a width for the stretch before that.
func (s *Session) stretchBefore(to timeline.Position, width uint64) (timeline.Position, uint64) {
	frame := to.Frame
	s.seek(timeline.FrameStart(frame))
	for !s.Timeline.Now().Before(to) {
		frame--
		s.seek(timeline.FrameStart(frame))
	}
	for start := s.Timeline.Now(); ; width *= 8 {
		if to.Cycles-start.Cycles <= width {
			return start, width
		}
		// A long instruction may take the console past the place that was asked for.
		s.seek(timeline.Position{Frame: start.Frame, Cycles: to.Cycles - width, Phase: vm.InFrame})
		if s.Timeline.Now().Before(to) {
			return s.Timeline.Now(), width * 8
		}
	}
}

// search runs up to a position, and returns the last finding on the way.
func (s *Session) search(ctx context.Context, motion *Motion, to timeline.Position, slow bool) (last finding, found bool) {
	if s.traps.checking {
		s.armMemory()
	}
	for at := s.Timeline.Now(); at.Before(to) && ctx.Err() == nil; at = s.Timeline.Now() {
		stop, ends := s.arrival()
		ends = ends || s.reached(motion) || slow && s.Instr(s.Machine.PC).Op == isa.Restart
		matters := ends || !slow && s.isShallow(motion)
		if hits := s.pass(s.heldInput); hits != nil {
			stop, ends, matters = Stop{Reason: AtPoint, Hits: append(hits, stop.Hits...)}, true, true
			at = hits[0].Access.At
		}
		if matters {
			last, found = finding{at, stop, ends}, true
		}
		if !slow {
			s.rush(ctx, to, s.heldInput)
		}
	}
	return last, found
}

// preview returns a function that lets the window follow a long search, without slowing it.
func (s *Session) preview() func() {
	shown := time.Now()
	return func() {
		if time.Since(shown) > time.Second/isa.FramesPerSecond {
			s.show()
			shown = time.Now()
		}
	}
}

// searchBack goes back with no traps except those of some points, and shows nothing on the way.
func (s *Session) searchBack(ctx context.Context, motion *Motion, points ...*Point) Stop {
	s.arm(points, false)
	defer s.disarm()
	return s.backward(ctx, motion, func() {})
}

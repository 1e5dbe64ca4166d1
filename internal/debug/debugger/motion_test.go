package debugger

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

func TestStepsOnAndBackGiveTheSameState(t *testing.T) {
	eachTrace(t, func(t *testing.T, tr *trace, random *rand.Rand) {
		s := tr.session(t)
		for round := range effort(20) {
			pace, n := []Pace{StepInstruction, Step}[round%2], 1+random.IntN(150)
			i := random.IntN(len(tr.moments) - 1)
			if round%4 < 2 { // start just before a frame ends
				i = max(0, sort.Search(i, func(j int) bool { return tr.moments[j].at.Frame == tr.moments[i].at.Frame })-n/2)
			}
			for pace == Step && !s.StartsStatement(tr.moments[i].pc) {
				i = (i + 1) % (len(tr.moments) - 1)
			}
			s.Goto(t.Context(), tr.moments[i].at)
			states := []vm.State{s.Machine.State}
			for len(states) <= n && move(t, s, pace, Forward).Reason != RecordingEnd && !s.Machine.Ended() {
				states = append(states, s.Machine.State)
			}
			if s.Machine.Phase == vm.HasFaulted { // a fault is at the same instruction as the state before it
				states = states[:len(states)-1]
			} else if len(states) > n {
				states = states[:n]
			}
			for steps, want := range slices.Backward(states) {
				move(t, s, pace, Backward)
				if s.Machine.State != want {
					t.Fatalf("pace %d from %v: step %d back comes to %v, not %v", pace, tr.moments[i].at, steps, s.Timeline.Now(), timeline.PositionOf(&want.Core))
				}
			}
		}
	})
}

// rules says plainly where each move should end.
type rules struct {
	*trace
	program    *Program
	breakpoint isa.CodeAddr
	// odd is set if the breakpoint has the condition r1 & 1.
	odd     bool
	frame   uint64
	watched vm.Span
	ways    vm.Access
}

func (r rules) breaksAt(i int) bool {
	m := r.moments[i]
	startsFrame := m.at.Frame >= r.frame && (i == 0 || r.moments[i-1].at.Frame < r.frame)
	return m.pc == r.breakpoint && (!r.odd || m.regs[1]&1 != 0) || r.program.Instr(m.pc).Op == isa.Brk || startsFrame
}

func (r rules) touches(i int) bool {
	m := r.moments[i]
	return r.ways&vm.Read != 0 && m.read.Overlaps(r.watched) || r.ways&vm.Write != 0 && m.written.Overlaps(r.watched)
}

func (r rules) destination(from int, pace Pace, direction Direction) int {
	depth := map[Pace]int{Continue: -1, Step: 999, StepInstruction: 999}[pace]
	if depth == 0 {
		depth = r.moments[from].depth
	}
	if pace == Finish {
		depth--
	}
	arrives := func(i int) bool {
		return r.moments[i].depth <= depth && (pace != Step && pace != Next || r.program.StartsStatement(r.moments[i].pc))
	}
	if direction == Backward {
		i := from - 1
		for i > 0 && !r.touches(i) && !r.breaksAt(i) && !arrives(i) && (pace == Continue || r.program.Instr(r.moments[i].pc).Op != isa.Restart) {
			i--
		}
		return max(0, i)
	}
	i := from + 1
	for ; i < len(r.moments)-1 && !r.touches(i-1) && !r.breaksAt(i) && !arrives(i); i++ {
		if depth != 999 {
			depth = min(depth, r.moments[i].depth)
		}
	}
	return i
}

func (r *rules) choosePoints(t *testing.T, s *Session, random *rand.Rand) {
	for _, p := range s.Points() {
		s.Delete(p)
	}
	*r = rules{trace: r.trace, program: s.Program, frame: timeline.Forever.Frame}
	some := r.moments[random.IntN(len(r.moments)-1)]
	var err error
	switch random.IntN(5) {
	case 0, 1:
		r.breakpoint, r.odd = some.pc, random.IntN(2) == 0
		_, err = s.BreakAt(Location{Addrs: []isa.CodeAddr{some.pc}}, map[bool]string{true: "r1 & 1"}[r.odd])
	case 2:
		r.frame = some.at.Frame - min(some.at.Frame, 1)
		_, err = s.BreakAtFrame(r.frame, "")
	case 3:
		for some.written.Len == 0 {
			some = r.moments[random.IntN(len(r.moments)-1)]
		}
		r.watched, r.ways = vm.Span{Addr: some.written.Addr, Len: 1}, vm.Access(1+random.IntN(3))
		place, placeErr := s.Globals.EvaluatePlace(fmt.Sprintf("byte(%d)", r.watched.Addr)) // in a func, byte(x) converts
		if placeErr != nil {
			t.Fatal(placeErr)
		}
		_, err = s.WatchPlace(s.Scope(), place, r.ways, "")
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryMoveAgreesWithATrace(t *testing.T) {
	eachTrace(t, func(t *testing.T, tr *trace, random *rand.Rand) {
		s, r := tr.session(t), rules{trace: tr}
		for range effort(300) {
			r.choosePoints(t, s, random)
			from := 1 + random.IntN(len(tr.moments)-2)
			pace, direction := Pace(random.IntN(6)), Direction(random.IntN(2) == 0)
			s.Goto(t.Context(), tr.moments[from].at)
			motion, err := s.Plan(pace, direction)
			if err != nil {
				continue // finish, in the outermost call
			}
			s.Move(t.Context(), motion)
			if want := tr.moments[r.destination(from, pace, direction)]; s.Timeline.Now() != want.at || s.Machine.Regs != want.regs {
				t.Fatalf("pace %d, backward %v, from %s at %v with %v: came to %s at %v, not %s at %v", pace, direction,
					s.Where(tr.moments[from].pc), tr.moments[from].at, s.Points(), s.Where(s.Machine.PC), s.Timeline.Now(), s.Where(want.pc), want.at)
			}
		}
	})
}

// countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left *int
}

func (c countdown) Err() error {
	*c.left--
	if *c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptedMoveCanBeTakenUp(t *testing.T) {
	eachTrace(t, func(t *testing.T, tr *trace, random *rand.Rand) {
		s, r := tr.session(t), rules{trace: tr}
		interruptions := 0
		for range effort(60) {
			r.choosePoints(t, s, random)
			from := 1 + random.IntN(len(tr.moments)-2)
			pace, direction := []Pace{Continue, Next, Finish}[random.IntN(3)], Direction(random.IntN(2) == 0)
			s.Goto(t.Context(), tr.moments[from].at)
			motion, err := s.Plan(pace, direction)
			if err != nil {
				continue
			}
			for patience := 1; s.Move(countdown{t.Context(), new(patience)}, motion).Reason == Interrupted; patience *= 2 {
				interruptions++
			}
			if want := tr.moments[r.destination(from, pace, direction)]; s.Timeline.Now() != want.at {
				t.Fatalf("pace %d, backward %v, from %v: came to %v, not %v", pace, direction, tr.moments[from].at, s.Timeline.Now(), want.at)
			}
		}
		if interruptions == 0 {
			t.Error("no move was interrupted")
		}
	})
}

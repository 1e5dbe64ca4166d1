package debugger

import (
	"math/rand/v2"
	"testing"

	"kocka/internal/debug/testrun"
	"kocka/internal/toolchain/project"
	"kocka/timeline"
	"kocka/vm"
)

func TestADebuggedTestRunsAsItDoesAloneInAnyOrderOfTime(t *testing.T) {
	built, err := project.Cartridge("puffer", project.Options{Tests: true})
	if err != nil || len(built.Tests) == 0 {
		t.Fatal("no tests to debug:", err)
	}
	runner, err := testrun.New(&built.Program, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, test := range built.Tests {
		line, err := timeline.New(built.Cartridge, vm.Boot{})
		if err != nil {
			t.Fatal(err)
		}
		s, want := NewTest(line, &built.Program, test), runner.Run(test)
		motion, _ := s.Plan(Continue, Forward)
		stop := s.Move(t.Context(), motion)
		end := s.Machine.State
		if stop.Reason != Halted || end.Cycles != want.Cycles || end.Frame != want.Frames {
			t.Fatalf("%q ends with %q after %d cycles, not after %d", test.Name, s.Explain(stop), end.Cycles, want.Cycles)
		}
		for range effort(3) {
			frame := random.Uint64N(end.Frame + 1)
			s.Goto(t.Context(), timeline.FrameStart(frame))
			s.Move(t.Context(), motion)
			if s.Machine.State != end {
				t.Fatalf("%q ends differently after going back to frame %d", test.Name, frame)
			}
		}
	}
}

package debugger

import (
	"path/filepath"
	"slices"
	"testing"

	"kocka/cart"
	"kocka/inspect"
	"kocka/timeline"
	"kocka/vm"
)

// TestWhoFindsEachChangeOfAFuncsLocals compares who with what stepping shows of the locals.
func TestWhoFindsEachChangeOfAFuncsLocals(t *testing.T) {
	type key struct {
		local *cart.Local
		depth int
	}
	for _, path := range []string{"../shell/testdata/funcs.kasm", "testdata/locals.kasm"} {
		line, err := timeline.New(loaded(t, filepath.FromSlash(path)), vm.Boot{})
		if err != nil {
			t.Fatal(err)
		}
		s, seen, checked := New(line), map[key]int64{}, 0
		for steps := 0; !s.Machine.Ended() && steps < effort(300); steps++ {
			call := s.Scope()
			for _, v := range call.Locals() {
				here := key{v.Local, call.Depth}
				named, _ := call.Evaluate(v.Name)
				old, known := seen[here]
				seen[here] = v.Raw()
				if call.Proc.Func == nil || named.Local != v.Local || v.Local.Param && call.PC == call.Proc.Body || known && old == v.Raw() {
					continue
				}
				checked++
				write, err := s.Who(t.Context(), call, v.Name, true)
				if err != nil || write == nil || write.New != v.Raw() || s.Debug.ProcAt(write.Site) != call.Proc {
					t.Fatalf("at %s, %s is %v, but who finds %+v, %v", s.Where(call.PC), v.Name, v, write, err)
				}
				if !write.First && write.Old != old && v.Type.Kind != cart.KindRef {
					t.Errorf("at %s, %s was %v, but who says %s", s.Where(call.PC), v.Name, v.With(old), write.Change())
				}
			}
			motion, _ := s.Plan(Step, Forward)
			s.Move(t.Context(), motion)
		}
		if checked == 0 {
			t.Errorf("%s changes no local", path)
		}
	}
}

func TestStepsThroughFuncsPassRunTimeSupportBothWays(t *testing.T) {
	for _, pace := range []Pace{Step, Next} {
		line, err := timeline.New(loaded(t, filepath.Join("testdata", "locals.kasm")), vm.Boot{})
		if err != nil {
			t.Fatal(err)
		}
		s := New(line)
		move := func(direction Direction) {
			motion, _ := s.Plan(pace, direction)
			s.Move(t.Context(), motion)
		}
		var stops []timeline.Position
		for move(Forward); !s.Machine.Ended(); move(Forward) {
			stops = append(stops, line.Now())
			if inspect.InSupport(s.Cartridge, s.Machine.PC) {
				t.Fatalf("a step stops at %s", s.Where(s.Machine.PC))
			}
		}
		for _, want := range slices.Backward(stops) {
			move(Backward)
			if line.Now() != want {
				t.Fatalf("a step back goes to %s at %v, not to %v", s.Where(s.Machine.PC), line.Now(), want)
			}
		}
	}
}

package runner_test

import (
	"testing"

	"kocka/asm"
	"kocka/internal/runner"
	"kocka/internal/runner/reload"
	"kocka/internal/toolchain/project"
	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// painter draws where the pointer is. A starts a run, and B ends it.
var painter = harness.Source(`
var dot: word[4]
proc main
    loop
        ld   r1, [POINTER_X]
        st   [dot[0]], r1
        ld   r1, [POINTER2_Y]
        st   [dot[1]], r1
        st   [dot[2]], 9
        ld   r1, [PAD1_ORDER]
        add  r1, 1
        st   [dot[3]], r1
        st   [DRAW_FILL_CIRCLE], dot
        ld   r1, [PAD1_PRESSED]
        if r1 & BTN_A
            st   [RUN_CATEGORY], "dots"
            st   [RUN_MARK], RUN_STARTS
        else if r1 & BTN_B
            st   [RUN_FIGURE_LO], 7
            st   [RUN_MARK], RUN_ENDS
        end
        wait
    end
end`)

func paint(g *runner.Game, frames int, held isa.Buttons) {
	for range frames {
		at := int16(g.Machine.Frame)
		g.AdvanceWith(func() vm.Input {
			return vm.Input{Pads: vm.Pads{held}, Pointers: [2]vm.Pointer{{X: 3 * at}, {Y: at}}, Order: [2]vm.PressOrder{vm.PressOrder(0).Then(isa.BtnX)}}
		}, nil)
	}
}

type oneSlot struct {
	runner.Slots
	state *timeline.Recording
}

func (s *oneSlot) Read(int) (*timeline.Recording, error) { return s.state, nil }

func replayed(t *testing.T, r *timeline.Recording) *timeline.Timeline {
	t.Helper()
	file, err := r.Encode()
	if err == nil {
		r, err = timeline.Decode(file)
	}
	if err != nil {
		t.Fatal(err)
	}
	line, err := timeline.Open(r)
	if err != nil {
		t.Fatal(err)
	}
	line.Seek(timeline.Forever)
	if err := r.Verify(line.Machine); err != nil {
		t.Fatal(err)
	}
	return line
}

func TestRunsAreAssistedByEachKindOfHelp(t *testing.T) {
	for name, help := range map[string]func(*runner.Game){
		"none":   func(*runner.Game) {},
		"speed":  (*runner.Game).Assist,
		"rewind": func(g *runner.Game) { g.Rewind(true, nil) },
		"write":  func(g *runner.Game) { g.Write(timeline.Write{Reg: 9, Value: 1}) },
		"step": func(g *runner.Game) {
			g.Step()
			g.Step()
			paint(g, 1, 0)
			g.Paused = false
		},
		"reload": func(g *runner.Game) {
			g.Reloader = &reload.Session{Build: reload.Build{Result: &project.Result{Program: asm.Program{Cartridge: g.Latest()}}}}
			if restart := g.Reload(g.Latest()); restart != nil {
				t.Fatal(restart)
			}
		},
		"load": func(g *runner.Game) {
			g.Slots = &oneSlot{state: g.SavedState()}
			if _, err := g.LoadState(1); err != nil {
				t.Fatal(err)
			}
		},
	} {
		var runs []vm.Run
		g := powerOn(t, &timeline.Recording{Cartridge: painter.Cartridge(t)}, runner.Options{RunEnded: func(run vm.Run, whole *timeline.Recording) {
			runs = append(runs, run)
			part, err := whole.From(run.FirstFrame)
			if err != nil {
				t.Fatal(err)
			}
			if line := replayed(t, part); line.Machine.Runs.Last != run || name != "load" && name != "reload" && line.Start().Frame != run.FirstFrame {
				t.Errorf("%s: the recording starts at %+v, and holds %+v", name, line.Start(), line.Machine.Runs.Last)
			}
		}})
		g.Assist() // before the run, this does not count
		paint(g, 40, 0)
		paint(g, 5, isa.BtnA)
		help(g)
		paint(g, 5, 0)
		paint(g, 5, isa.BtnB)
		if len(runs) != 1 || runs[0].Assisted != (name != "none") || runs[0].Figure != 7 || runs[0].Category.String() != "dots" {
			t.Errorf("%s: the runs are %+v", name, runs)
		}
	}
}

func TestGoingBackRestoresTheCanvas(t *testing.T) {
	g := powerOn(t, &timeline.Recording{Cartridge: painter.Cartridge(t)}, runner.Options{})
	var sums []uint64
	for frame := range 110 {
		sums = append(sums, g.Machine.Checksum())
		paint(g, 1, isa.Buttons(frame%7<<4))
	}
	for _, line := range []*timeline.Timeline{replayed(t, g.Recording()), g.Timeline} {
		for _, frame := range []uint64{70, 69, 0, 109, 32, 1, 64} {
			line.Seek(timeline.FrameStart(frame))
			if line.Machine.Checksum() != sums[frame] {
				t.Errorf("frame %d differs", frame)
			}
		}
	}
}

func TestRecordingsTakeVersion2OnlyWhenNeeded(t *testing.T) {
	for version, project := range map[byte]harness.Project{1: spinner, 2: painter} {
		g := powerOn(t, &timeline.Recording{Cartridge: project.Cartridge(t)}, runner.Options{})
		g.Assist()
		paint(g, 3, isa.BtnX)
		if file, err := g.Recording().Encode(); err != nil || file[4] != version {
			t.Errorf("%s gives version %d, %v", g.Machine.Cartridge().Revision, file[4], err)
		}
	}
}

func TestAStateFromTheMiddleOfDrawingGoesOnTheSame(t *testing.T) {
	g := powerOn(t, &timeline.Recording{Cartridge: painter.Cartridge(t)}, runner.Options{})
	paint(g, 20, isa.BtnA)
	g.StartFrameWith(vm.Input{Pads: vm.Pads{isa.BtnB}, Pointers: [2]vm.Pointer{{X: 200}, {Y: 99}}})
	var loaded []*timeline.Timeline
	for g.Timeline.Step(vm.Pads{}) == vm.Stepped {
		loaded = append(loaded, replayed(t, g.SavedState()))
	}
	if g.Machine.Canvas.At(200, 99) == 0 || len(loaded) == 0 {
		t.Fatal("the frame has drawn nothing")
	}
	for steps, line := range loaded {
		line.RunFrame(vm.Pads{})
		if line.Machine.State != g.Machine.State {
			t.Errorf("the state from after %d instructions ends differently", steps+1)
		}
	}
}

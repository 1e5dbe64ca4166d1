package runs_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"kocka/internal/runner"
	"kocka/internal/runner/runs"
	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var dash = harness.Source(string(must(os.ReadFile("testdata/dash.kasm"))))

// sitting is a game whose runs are cut as they end.
type sitting struct {
	*runner.Game
	runs []*runs.Run
}

func sit(t *testing.T, project harness.Project, boot vm.Boot) *sitting {
	s := &sitting{}
	s.Game = must(runner.PowerOn(&timeline.Recording{Cartridge: project.Cartridge(t), Boot: boot}, runner.Options{RunEnded: s.cut}))
	return s
}

func (s *sitting) cut(run vm.Run, clip *timeline.Recording) {
	s.runs = append(s.runs, must(runs.Cut(run, clip, int64(len(s.runs)), nil)))
}

func (s *sitting) hold(frames int, buttons isa.Buttons) {
	for range frames {
		s.Advance(func() vm.Pads { return vm.Pads{buttons} }, nil)
	}
}

// dash plays a run that has started, in three times gap frames.
func (s *sitting) dash(gap int) *runs.Run {
	for range 3 {
		s.hold(gap-1, 0)
		s.hold(1, isa.BtnA)
	}
	return s.runs[len(s.runs)-1]
}

func dashed(t *testing.T, gap int) *runs.Run {
	s := sit(t, dash, vm.Boot{Seed: 7, Arg: "dash"})
	s.hold(1, 0)
	return s.dash(gap)
}

func TestStandings(t *testing.T) {
	const longSitting = 11 * 60 * 60
	again := func(idle int) func(*sitting) {
		return func(s *sitting) {
			s.dash(5)
			s.hold(idle, 0)
			s.hold(1, isa.BtnSelect)
		}
	}
	poked := func(s *sitting) {
		s.Write(timeline.Write{Addr: s.Latest().ConstEnd(), Data: slices.Repeat([]byte{9}, s.Latest().VarSize)})
		again(100)(s)
	}
	for name, c := range map[string]struct {
		boot   vm.Boot
		before func(*sitting)
		want   runs.Standing
		frames uint64
	}{
		"plain":                      {want: runs.Unassisted, frames: 31},
		"after a long sitting":       {before: again(longSitting), want: runs.Unassisted, frames: 31},
		"needs a short sitting":      {boot: vm.Boot{Arg: "warm"}, before: again(100), want: runs.Unassisted, frames: 147},
		"needs a long sitting":       {boot: vm.Boot{Arg: "warm"}, before: again(longSitting), want: runs.Unproven},
		"changed speed":              {before: func(s *sitting) { s.Assist() }, want: runs.Assisted},
		"slow clock":                 {boot: vm.Boot{Clock: 600_000}, want: runs.Assisted},
		"injected fault":             {boot: vm.Boot{Defects: []vm.Defect{must(vm.ParseDefect("audio:1"))}}, want: runs.Assisted},
		"write":                      {before: func(s *sitting) { s.Write(timeline.Write{Addr: 0x7000, Data: []byte{1}}) }, want: runs.Assisted},
		"write in an earlier run":    {before: poked, want: runs.Unassisted},
		"earlier write that matters": {boot: vm.Boot{Arg: "warm"}, before: poked, want: runs.Unproven},
	} {
		s := sit(t, dash, c.boot)
		s.hold(1, 0)
		if c.before != nil {
			c.before(s)
		}
		run := must(runs.Decode(must(s.dash(10).Encode())))
		if err := run.Verify(nil); err != nil || run.Standing != c.want || c.frames != 0 && run.Recording.End.Frame != c.frames {
			t.Errorf("%s: %s in %d frames, %v", name, run.Standing, run.Recording.End.Frame, err)
		}
	}
}

func TestEachRunOfTetrisIsMovedToPowerOn(t *testing.T) {
	s := sit(t, harness.Builtin("tetris"), vm.Boot{Arg: "marathon"})
	random := rand.New(rand.NewPCG(1, 2))
	buttons := []isa.Buttons{0, isa.BtnLeft, isa.BtnRight, isa.BtnA, isa.BtnX, isa.BtnL, isa.BtnDown, isa.BtnLeft | isa.BtnB}
	for want := harness.Effort(5, 60); len(s.runs) < want; {
		if s.Machine.Frame > uint64(want)*10_000 {
			t.Fatalf("only %d runs have ended", len(s.runs))
		}
		choice := buttons[random.IntN(len(buttons))]
		if !s.Machine.Runs.UnderWay && choice != 0 {
			choice = isa.BtnStart
		}
		s.hold(1+random.IntN(12), choice)
	}
	for i, run := range s.runs {
		if err := run.Verify(nil); err != nil || run.Standing != runs.Unassisted || run.FirstFrame > 60 {
			t.Errorf("run %d is %s, and starts in frame %d: %v", i, run.Standing, run.FirstFrame, err)
		}
	}
	t.Logf("%d bytes", len(must(s.runs[0].Encode())))
}

func TestAChangedRunFails(t *testing.T) {
	for name, change := range map[string]func(*runs.Run){
		"figure":   func(r *runs.Run) { r.Figure-- },
		"input":    func(r *runs.Run) { r.Recording.Inputs[0].Pads[0] = 0 },
		"seed":     func(r *runs.Run) { r.Recording.Boot.Seed++ },
		"save":     func(r *runs.Run) { r.Recording.Boot.Save = []byte{0, 1} },
		"standing": func(r *runs.Run) { r.Standing = runs.Unproven },
	} {
		run := dashed(t, 10)
		change(run)
		if run.Verify(nil) == nil {
			t.Errorf("a changed %s passes", name)
		}
	}
	file := must(dashed(t, 10).Encode())
	for i := range file {
		changed := slices.Clone(file)
		changed[i] ^= 1
		_, errChanged := runs.Decode(changed)
		if _, errCut := runs.Decode(file[:i]); errChanged == nil || errCut == nil {
			t.Fatalf("a file that is changed or cut at byte %d opens", i)
		}
	}
}

func TestNeedsSave(t *testing.T) {
	for save, want := range map[string]bool{"": false, "\x00\x05": false, "\x05": true} {
		s := sit(t, dash, vm.Boot{Save: []byte(save)})
		s.hold(1, 0)
		if got := s.dash(4).NeedsSave(nil); got != want {
			t.Errorf("save %q: %v", save, got)
		}
	}
}

func TestTheLastRunOfARecordingOpens(t *testing.T) {
	s := sit(t, dash, vm.Boot{})
	s.hold(1, 0)
	if _, err := runs.Open(must(s.Recording().Encode()), nil); err == nil {
		t.Error("a recording without a run opens")
	}
	s.dash(4)
	s.hold(9, isa.BtnB)
	run := must(runs.Decode(must(must(runs.Open(must(s.Recording().Encode()), nil)).Encode())))
	if err := run.Verify(nil); err != nil || run.Result() != "0:00.20" {
		t.Errorf("%s, %v", run.Result(), err)
	}
}

func TestVersion1StillVerifies(t *testing.T) {
	run := must(runs.Decode(must(os.ReadFile("testdata/version1.krun"))))
	if err := run.Verify(nil); err != nil || run.Category.String() != "dash" || run.Result() != "0:00.50" || run.Standing != runs.Unassisted {
		t.Errorf("%+v, %v", run.Summary, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/version1.krun")))
	f.Fuzz(func(t *testing.T, file []byte) {
		if run, err := runs.Decode(file); err == nil && run.FirstFrame > run.LastFrame {
			t.Error("a run ends before it starts")
		}
	})
}

type memory map[string][]byte

func (m memory) Names() ([]string, error) { return slices.Collect(maps.Keys(m)), nil }

func (m memory) Read(name string) ([]byte, error) {
	if file, exists := m[name]; exists {
		return file, nil
	}
	return nil, fs.ErrNotExist
}

func (m memory) Write(name string, file []byte) error {
	m[name] = file
	return nil
}

func (m memory) Remove(name string) error {
	delete(m, name)
	return nil
}

func figures(shelf *runs.Shelf) string {
	var list []string
	for _, entry := range must(shelf.List()) {
		list = append(list, fmt.Sprint(entry.Figure))
	}
	return strings.Join(list, " ")
}

func TestTwoShelvesKeepTheBestAndTheLatest(t *testing.T) {
	store := memory{"newer.krun": []byte("\x89KRN\x09\x00")}
	shelves := []*runs.Shelf{{Store: store, Room: 1 << 20}, {Store: store, Room: 1 << 20}}
	run := dashed(t, 2)
	for i := range 20 {
		run.Figure, run.When = int32(10+i), int64(i)
		if entry := must(shelves[i%2].Keep(run)); entry.Place != min(i+1, runs.BestKept+runs.LatestKept+1) {
			t.Errorf("run %d is in place %d", i, entry.Place)
		}
	}
	if got := figures(shelves[0]); got != "29 28 27 26 25 24 23 22 21 20 12 11 10" || store["newer.krun"] == nil {
		t.Errorf("kept %s", got)
	}
}

func TestAnAssistedRunPushesOutNoUnassistedOne(t *testing.T) {
	run := dashed(t, 2)
	shelf := &runs.Shelf{Store: memory{}, Room: 5 * len(must(run.Encode()))}
	for i := range 30 {
		run.Figure, run.When = int32(100-i), int64(i)
		if i >= 4 {
			run.Standing = runs.Assisted
		}
		must(shelf.Keep(run))
	}
	if got := figures(shelf); got != "71 97 98 99 100" {
		t.Errorf("kept %s", got)
	}
}

func TestTheViewerShowsTheSameFrameHoweverItComesThere(t *testing.T) {
	run := dashed(t, 100)
	v := must(runs.NewViewer(run))
	var sums []uint64
	for v.Paused = true; len(sums) <= v.Length(); v.Step(1) {
		v.Tick(nil)
		sums = append(sums, v.Machine().Checksum())
	}
	if sums[300] != run.Recording.Checksum || v.Input().Pads[0] != isa.BtnA {
		t.Fatal("the last frame is not the run's")
	}
	v = must(runs.NewViewer(run))
	v.Paused = true
	for _, frame := range []int{200, 3, 299, 64, 63, 0, 300, 31} {
		v.Seek(frame)
		for !v.Tick(func() bool { return true }) {
		}
		if v.Machine().Checksum() != sums[frame] {
			t.Errorf("frame %d differs", frame)
		}
	}
	for speed, want := range map[runs.Speed]int{runs.Slowest: 3, runs.RealTime: 12, runs.Fastest: 96} {
		v.Seek(0)
		v.Tick(nil)
		v.Speed, v.Paused = speed, false
		for range 12 {
			v.Tick(nil)
		}
		if v.Frame() != want {
			t.Errorf("at %s, 12 ticks play %d frames", speed, v.Frame())
		}
	}
}

func TestPlayFromHereIsAssistedAndOpensNoSave(t *testing.T) {
	v := must(runs.NewViewer(dashed(t, 10)))
	v.Paused = true
	v.Tick(nil)
	s := &sitting{}
	s.Game = must(v.PlayFromHere(runner.Options{RunEnded: s.cut, Store: runner.Store{SaveByID: true}}))
	run := s.dash(2)
	if err := run.Verify(nil); err != nil || run.Standing != runs.Assisted || run.Figure != 6 || s.SaveByID {
		t.Errorf("%+v, %v", run.Summary, err)
	}
}

func TestARaceFollowsEachRetry(t *testing.T) {
	run := dashed(t, 10)
	s := sit(t, dash, vm.Boot{Seed: 99})
	race := must(runs.NewRace(run, s.Latest()))
	s.SetCourse(run.Course())
	s.Restart()
	for range 3 {
		s.hold(8, 0)
		race.Follow(s.Machine, nil)
		if s.Machine.Runs.Current.Seed != 7 || race.Rival.Frame() != int(s.Machine.Frame)-1 || s.Machine.Frame < 8 {
			t.Fatalf("in frame %d, the seed is %d and the rival at %d", s.Machine.Frame, s.Machine.Runs.Current.Seed, race.Rival.Frame())
		}
		s.hold(5, isa.BtnSelect)
		if s.Machine.Frame != 4 {
			t.Fatalf("a held retry leaves the console in frame %d", s.Machine.Frame)
		}
	}
	ours := s.dash(5)
	race.Follow(s.Machine, nil)
	if got := race.Outcome(); got != "You win by 0:00.20" || ours.Standing != runs.Unassisted {
		t.Errorf("%q, %s", got, ours.Standing)
	}
	if _, err := runs.NewRace(run, harness.Source("proc main\nend").Cartridge(t)); err == nil {
		t.Error("another game can be raced")
	}
}

func TestARaceLeavesOutThePausesOfBoth(t *testing.T) {
	theirs := sit(t, dash, vm.Boot{Arg: "dash"})
	theirs.hold(6, 0)
	theirs.hold(50, isa.BtnStart)
	race := must(runs.NewRace(theirs.dash(20), theirs.Latest()))
	ours := sit(t, dash, vm.Boot{Arg: "dash"})
	for _, step := range []struct {
		frames  int
		buttons isa.Buttons
		want    int
	}{{4, 0, 3}, {20, isa.BtnStart, 3}, {2, 0, 5}, {1, 0, 56}, {10, isa.BtnStart, 56}, {4, 0, 60}, {1, isa.BtnSelect, 0}, {8, 0, 58}} {
		for range step.frames {
			ours.hold(1, step.buttons)
			race.Follow(ours.Machine, nil)
		}
		if got := race.Rival.Frame(); got != step.want {
			t.Errorf("in frame %d, the rival is at %d, not %d", ours.Machine.Frame, got, step.want)
		}
	}
}

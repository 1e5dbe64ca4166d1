package runner_test

import (
	"errors"
	"strings"
	"testing"

	"kocka/internal/runner"
	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

var spinner = harness.Source("proc main\nloop\nend\nend")

func noPads() vm.Pads { return vm.Pads{} }

func powerOn(t *testing.T, from *timeline.Recording, options runner.Options) *runner.Game {
	t.Helper()
	g, err := runner.PowerOn(from, options)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// output counts its frames, and fails at the frame failAt unless that is 0.
type output struct {
	failAt, frames    int
	closed, discarded bool
}

var errFull = errors.New("the disk is full")

func (o *output) Add(*vm.Machine) error {
	o.frames++
	if o.frames == o.failAt {
		return errFull
	}
	return nil
}

func (o *output) Close() error {
	o.closed = true
	return nil
}

func (o *output) Discard() { o.discarded = true }

func TestAFailedOutputEndsOnlyAGameThatNothingElseWould(t *testing.T) {
	for name, c := range map[string]struct {
		options runner.Options
		want    int
	}{
		"endless":     {runner.Options{}, 3},
		"with frames": {runner.Options{Frames: new(uint64(7))}, 7},
		"live":        {runner.Options{Live: true}, 10},
	} {
		bad, good := &output{failAt: 3}, &output{}
		c.options.Outputs = []runner.Output{bad, good}
		g := powerOn(t, &timeline.Recording{Cartridge: spinner.Cartridge(t)}, c.options)
		for range 10 {
			g.Advance(noPads, nil)
		}
		err := g.Close()
		if !errors.Is(err, errFull) || *bad != (output{3, 3, false, true}) || *good != (output{frames: c.want, closed: true}) {
			t.Errorf("%s: the error is %v, the bad output %+v, and the good one %+v", name, err, *bad, *good)
		}
	}
}

func TestABudgetChangesNothingButTheNumberOfCalls(t *testing.T) {
	from := &timeline.Recording{Cartridge: spinner.Cartridge(t), Boot: vm.Boot{Clock: 10 * runner.SliceCycles * isa.FramesPerSecond}}
	whole, sliced := powerOn(t, from, runner.Options{}), powerOn(t, from, runner.Options{})
	whole.Advance(noPads, nil)
	calls := 1
	for !sliced.Advance(noPads, func() bool { return true }) {
		calls++
	}
	if calls < 10 || sliced.Machine.Checksum() != whole.Machine.Checksum() {
		t.Errorf("%d calls lead to %+v, and one to %+v", calls, sliced.Now(), whole.Now())
	}
}

func TestAReplayIsCheckedWhereverItEnds(t *testing.T) {
	for _, end := range []timeline.Position{timeline.FrameStart(2), {Frame: 1, Cycles: 300_000, Phase: vm.InFrame}} {
		for _, damage := range []uint64{0, 1} {
			first := powerOn(t, &timeline.Recording{Cartridge: spinner.Cartridge(t)}, runner.Options{})
			first.RunFrame(vm.Pads{isa.BtnA})
			first.RunUntil(vm.Pads{}, end)
			recording := first.Recording()
			recording.Checksum += damage

			g := powerOn(t, recording, runner.Options{Replay: true})
			for range 5 {
				g.Advance(noPads, nil)
			}
			err := g.Close()
			differs := err != nil && strings.Contains(err.Error(), "the replay ends in state")
			if g.Now() != recording.End || !g.Paused || differs != (damage != 0) {
				t.Errorf("with damage %d, the replay to %+v stops at %+v: %v", damage, end, g.Now(), err)
			}
		}
	}
}

func TestADrivenRecordingStopsAtItsLimit(t *testing.T) {
	g := powerOn(t, &timeline.Recording{Cartridge: spinner.Cartridge(t)}, runner.Options{Recorded: true})
	d, writes := g.Drive(), []timeline.Write{{Addr: isa.Save, Data: make([]byte, isa.SaveSize)}}
	start, count := d.Mark(), 0
	for ; d.CheckRoom(nil, writes) == nil && count < timeline.MaxRecordingSize/isa.SaveSize; count++ {
		d.Write(writes[0])
	}
	if d.CheckRoom(nil, writes) == nil || d.CheckRoom(&start, writes) != nil || count*isa.SaveSize < timeline.MaxRecordingSize/100*98 {
		t.Fatalf("the limit is wrong after %d writes", count)
	}
	if harness.Proving() {
		if _, err := g.Recording().Encode(); err != nil {
			t.Error(err)
		}
	}
}

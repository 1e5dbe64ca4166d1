package runs

import (
	"slices"

	"kocka/cart"
	"kocka/internal/runner"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// bootFrames is how soon after power-on a cartridge must start the run that its argument names.
const bootFrames = 10 * isa.FramesPerSecond

// Yield is called between the frames of long work, so that a host with one thread can do other things. It may be nil.
type Yield func()

// Cut makes a run of what [runner.Options.RunEnded] was given. It replays the run, so call it off the game's goroutine.
//
// Only a recording from power-on proves a run, but the whole sitting would make each run larger than the last.
// So the run's inputs are tried on a console that is powered on with its seed and argument. If that has another
// result, a short sitting is kept whole, and otherwise the run starts from a stored state.
func Cut(run vm.Run, clip *timeline.Recording, when int64, yield Yield) (*Run, error) {
	part, err := clip.From(run.FirstFrame)
	if err != nil {
		return nil, err
	}
	part.Cartridge = part.Cartridge.Stripped()
	cut := moveToPowerOn(run, part, yield)
	if cut == nil {
		cut = &Run{Summary{Run: run}, part}
		whole := *clip
		whole.Cartridge, whole.Start = part.Cartridge, nil
		if run.FirstFrame <= runner.MaxLeadIn && len(whole.Writes) == 0 && replay(&whole, yield, nil) == nil {
			cut.Recording = &whole
		}
	}
	cut.Standing, _ = Judge(&cut.Run, cut.Recording)
	cut.When = when
	return cut, checkLength(cut.Recording)
}

// moveToPowerOn returns the same run as the first thing that a console does, or nil.
func moveToPowerOn(run vm.Run, part *timeline.Recording, yield Yield) *Run {
	if len(part.Writes) > 0 || part.Start.Frame != run.FirstFrame {
		return nil
	}
	boot := part.Boot
	boot.Seed, boot.Arg, boot.Save = run.Seed, run.Arg.String(), slices.Clone(part.Start.SaveData())
	// The button that started the run is still down, and would now count as a new press. So may others.
	held, before := part.PadsAt(run.FirstFrame), part.Start.Held
	pressed := vm.Pads{held[0] &^ before[0], held[1] &^ before[1]}
	// The run may also start at another point of its frame, and so first read the pads a frame earlier or later.
	for _, lag := range []int64{0, 1, -1} {
		for _, ignored := range slices.Compact([]vm.Pads{pressed, held}) {
			t := powerOnUntilRun(part.Cartridge, boot, yield)
			if t == nil || t.Machine.Runs.Current.Category != run.Category {
				return nil
			}
			if moved, same := playAgain(t, run, part, lag, runner.Ignored(ignored), yield); same {
				return &Run{Summary{Run: moved}, t.Recording()}
			}
		}
	}
	return nil
}

// powerOnUntilRun returns a console that has started a run by itself, or nil.
func powerOnUntilRun(c *cart.Cartridge, boot vm.Boot, yield Yield) *timeline.Timeline {
	t, err := timeline.New(c, boot)
	if err != nil {
		return nil
	}
	t.Keep = timeline.KeepNone
	for m := t.Machine; m.Frame < bootFrames && !m.Ended(); yield.call() {
		t.RunFrame(vm.Pads{})
		if m.Runs.UnderWay {
			return t
		}
	}
	return nil
}

// playAgain gives a run's inputs to a console, and reports whether the last of them ends its run with the same result.
func playAgain(t *timeline.Timeline, run vm.Run, part *timeline.Recording, lag int64, ignored runner.Ignored, yield Yield) (moved vm.Run, same bool) {
	m, frame := t.Machine, uint64(int64(run.FirstFrame)+1-lag)
	for ; frame <= run.LastFrame && m.Runs.UnderWay && !m.Ended(); frame++ {
		in := part.InputAt(frame)
		in.Assisted = in.Assisted && frame > run.FirstFrame
		in.Pads = ignored.Filter(in.Pads)
		t.RunFrameWith(in)
		yield.call()
	}
	moved, ended := m.EndedRun()
	same = ended && frame > run.LastFrame
	run.FirstFrame, run.LastFrame = moved.FirstFrame, moved.LastFrame
	return moved, same && moved == run
}

func (y Yield) call() {
	if y != nil {
		y()
	}
}

// replay plays a recording and checks its last state. It calls ended, unless that is nil, after each run.
func replay(r *timeline.Recording, yield Yield, ended func(run vm.Run, t *timeline.Timeline)) error {
	t, err := timeline.Open(r)
	if err != nil {
		return err
	}
	t.Keep = timeline.KeepNone
	for t.Now().Before(r.End) && !t.Machine.Ended() {
		stop := t.RunUntil(vm.Pads{}, r.End)
		if run, isOver := t.Machine.EndedRun(); isOver && stop != vm.Stepped && ended != nil {
			ended(run, t)
		}
		yield.call()
	}
	return r.Verify(t.Machine)
}

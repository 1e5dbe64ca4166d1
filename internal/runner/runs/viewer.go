package runs

import (
	"kocka/internal/runner"
	"kocka/timeline"
	"kocka/vm"
)

// Speed is how fast a viewer plays, in quarters of real time.
type Speed int

// The speeds double from the slowest to the fastest.
const (
	Slowest  Speed = 1
	RealTime Speed = 4
	Fastest  Speed = 32
)

func (s Speed) String() string {
	return map[Speed]string{1: "1/4", 2: "1/2", 4: "1", 8: "2", 16: "4", 32: "8"}[s] + "x"
}

// Viewer plays a run on a console of its own. Its frames count from the end of the one in which the run started.
type Viewer struct {
	Run    *Run
	Paused bool
	Speed  Speed

	timeline *timeline.Timeline
	// first, last and target count frames since power-on. The console is on its way to target.
	first, last, target uint64
	// quarters is the part of a frame that is due.
	quarters Speed
	// shown is the target that Tick has last reported, plus 1.
	shown uint64
}

// NewViewer returns a viewer that is about to play a run from its start.
func NewViewer(run *Run) (*Viewer, error) {
	t, err := timeline.Open(run.Recording)
	if err != nil {
		return nil, err
	}
	last := run.LastFrame + 1
	first := min(max(run.FirstFrame+1, t.Now().FramesStarted()), last)
	return &Viewer{Run: run, Speed: RealTime, timeline: t, first: first, last: last, target: first}, nil
}

// Machine returns the console, to draw and to listen to.
func (v *Viewer) Machine() *vm.Machine { return v.timeline.Machine }

// Frame returns where the viewer is or is going, from 0 to Length.
func (v *Viewer) Frame() int { return int(v.target - v.first) }

// Length returns the number of the last frame.
func (v *Viewer) Length() int { return int(v.last - v.first) }

// Input returns what the players held in the present frame.
func (v *Viewer) Input() vm.Input { return v.Run.Recording.InputAt(v.target - 1) }

// Seek goes to a frame, or to the nearer end, in the next ticks.
func (v *Viewer) Seek(frame int) { v.target = v.first + uint64(max(0, min(frame, v.Length()))) }

// Step pauses, and moves by a number of frames.
func (v *Viewer) Step(frames int) {
	v.Paused = true
	v.Seek(v.Frame() + frames)
}

// Toggle pauses or plays. From the end it plays again.
func (v *Viewer) Toggle() {
	v.Paused = !v.Paused
	if !v.Paused && v.target == v.last {
		v.Seek(0)
	}
}

// Faster doubles the speed.
func (v *Viewer) Faster() { v.Speed = min(v.Speed*2, Fastest) }

// Slower halves the speed.
func (v *Viewer) Slower() { v.Speed = max(v.Speed/2, Slowest) }

// Seeking reports whether the console has yet to come to Frame.
func (v *Viewer) Seeking() bool { return v.shown != v.target+1 }

// Audible reports whether the frames that Tick reports should be heard.
func (v *Viewer) Audible() bool { return !v.Paused && v.Speed >= RealTime }

// Tick is called 60 times a second, and reports whether there is a new frame to show. At the end it pauses.
func (v *Viewer) Tick(budget runner.Budget) bool {
	if !v.Paused && !v.Seeking() {
		v.quarters += v.Speed
		v.Seek(v.Frame() + int(v.quarters/RealTime))
		v.quarters %= RealTime
		v.Paused = v.target == v.last
	}
	if !v.Seeking() {
		return false
	}
	t, to := v.timeline, timeline.FrameStart(v.target)
	if from := t.SnapshotBefore(timeline.FrameStart(v.target + 1)); to.Before(t.Now()) || t.Now().Before(from) {
		t.Seek(from)
	}
	v.shown = 0
	for t.Now().Before(to) && !t.Machine.Ended() {
		m := t.Machine
		t.RunUntil(vm.Pads{}, timeline.Position{Frame: m.Frame, Cycles: m.Cycles + runner.SliceCycles, Phase: vm.InFrame})
		if budget != nil && t.Now().Before(to) && budget() {
			return false
		}
	}
	v.shown = v.target + 1
	return true
}

// PlayFromHere returns an assisted game that starts, and restarts, at the present frame. It has the
// run's save, and writes none. The viewer stays as it is. Call it only while the viewer is not seeking.
func (v *Viewer) PlayFromHere(options runner.Options) (*runner.Game, error) {
	options.Store, options.Replay, options.NewSeed, options.FirstCourse = runner.Store{}, false, nil, nil
	return runner.PowerOn(v.timeline.SavedState(), options)
}

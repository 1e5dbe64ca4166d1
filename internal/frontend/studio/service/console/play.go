package console

import (
	"context"
	"time"

	"kocka/internal/debug/debugger"
	"kocka/internal/debug/testrun"
	"kocka/internal/frontend/studio/service"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

const (
	frameBudget = isa.DefaultClock / isa.FramesPerSecond
	// A move that is over within this time is never announced as running, so that steps do not flicker.
	briefMove = 100 * time.Millisecond
	// previewTime is how often a move at full speed shows where it is.
	previewTime = 100 * time.Millisecond
	// After this many frames in a row that use over a quarter of their cycles, a game is worth translating.
	heavyFrames = 30
)

// turn is the page's request for frames.
type turn struct {
	frames int
	// done is closed when they have been played, or the console has stopped.
	done chan struct{}
}

// player is the state of a move.
type player struct {
	// motion is nil while the console stands still.
	motion *debugger.Motion
	// playing is set from the order to run until the user or a breakpoint stops the game. A fault does not clear it.
	playing bool
	// byEdit is set while the last thing to happen was a recent edit.
	byEdit bool

	turn turn
	// slice lets the worker take its messages when the move has not waited for a while.
	slice context.Context
	// owesTurn is set if an interruption has let a frame start before the page asked for it.
	owesTurn bool
	// brief is set until the move has taken long enough to be announced, which its first frame does not.
	brief bool
	began time.Time
	// freeFrames may end without a turn, so that a step over a wait is as brief as any.
	freeFrames int
	// frameStart is the cycle count at which the frame under way began, and cycles what the last one took.
	frameStart, cycles uint64
	heavy              int
	screen
}

// begin starts a move.
func (c *Console) begin(motion *debugger.Motion) {
	m := c.session().Machine
	c.motion, c.playing, c.owesTurn = motion, false, false
	c.brief, c.began, c.freeFrames = true, time.Now(), 1
	c.frameStart = m.Cycles - min(m.Cycles, uint64(max(0, frameBudget-m.Left)))
}

// run plays on, through the history if there is any ahead.
func (c *Console) run() {
	c.input.drop()
	c.runOn()
}

// runOn is like run, but keeps the taps that came during a reload.
func (c *Console) runOn() {
	motion, _ := c.session().Plan(debugger.Continue, debugger.Forward) // only Finish can fail
	c.begin(motion)
	c.playing, c.freeFrames = true, 0
	c.announceRunning()
}

func (c *Console) pause() {
	c.playing = false
	if c.motion != nil {
		c.motion = nil
		c.stopped(debugger.Stop{Reason: debugger.Interrupted})
	}
}

// stepFrame plays to the start of the next frame, with the buttons that are down now.
func (c *Console) stepFrame() {
	s := c.session()
	t, m := s.Timeline, s.Machine
	c.input.drop()
	live, writes := c.input.take().For(s.Revision), t.Log().Writes
	untouched := m.Cycles == m.CyclesAtWait && !m.Ended() && (len(writes) == 0 || writes[len(writes)-1].At.Frame < m.Frame)
	if !s.InTest() && !t.InPast() && untouched && live.Pads != m.Held {
		// The frame read its pads when the one before ended, which may be long ago.
		t.Seek(timeline.FrameStart(m.Frame))
		t.Branch()
		live.Assisted = true
		t.StartFrameWith(live)
	}
	c.begin(s.PlanFrames(1, debugger.Forward))
}

// proceed takes the move as far as it goes, or until a job interrupts it.
func (c *Console) proceed() {
	s := c.session()
	c.slice = service.Yielding(context.Background())
	stop := s.Move(untilErr{context.Background(), c.makesWay}, c.motion)
	switch {
	case c.motion == nil:
		c.show(s.Machine, nil)
		c.announce("stopped", "paused", "The test has come to its limit of frames or cycles without ending.", c.PlaceOf(s, s.Scope().PC))
	case stop.Reason == debugger.RecordingEnd && c.playing:
		c.runOn() // a session takes the history that was ahead of it for a recording
	case stop.Reason != debugger.Interrupted:
		c.motion = nil
		c.playing = c.playing && s.Machine.Ended()
		c.stopped(stop)
	}
}

// makesWay is asked all through a move.
func (c *Console) makesWay() bool {
	if c.brief && time.Since(c.began) > briefMove {
		c.announceRunning()
		c.translate()
	}
	return c.slice.Err() != nil || c.interrupted() || c.motion == nil
}

// window is what the session sees of the console.
type window struct{ *Console }

// Show follows a long search backward. The end of a move is shown with its status.
func (w window) Show(m *vm.Machine) {
	if w.motion != nil && !w.brief && w.pending == nil && time.Since(w.shownAt) > previewTime {
		w.show(m, nil)
	}
}

// NextFrame comes between each two frames of a move forward.
func (w window) NextFrame(_ context.Context, m *vm.Machine) vm.Input {
	s := w.session()
	w.cycles, w.frameStart = m.Cycles-min(m.Cycles, w.frameStart), m.Cycles
	// A test runs at full speed the first time, as it does in the list of tests.
	paced := !s.InTest() || s.Timeline.InPast()
	w.frameEnded(m, paced && w.freeFrames == 0)
	switch {
	case w.freeFrames > 0:
		w.freeFrames--
	case paced:
		w.announceRunning()
		w.awaitTurn()
	default:
		w.serveLook()
		if m.Frame == testrun.MaxFrames || m.Cycles >= testrun.MaxCycles && m.Cycles-w.cycles < testrun.MaxCycles {
			w.motion, w.playing = nil, false
		}
	}
	live := w.input.take()
	if !s.InTest() && s.Timeline.InPast() && w.input.wasPressed() {
		_ = s.Branch() // it fails only after the end, and a frame has just been played
	}
	return live
}

// frameEnded passes a frame on to the page, the game and the listeners.
func (c *Console) frameEnded(m *vm.Machine, heard bool) {
	var picture *vm.Picture
	if heard {
		c.sounds = appendSound(c.sounds, m)
	}
	if heard && c.turn.frames == 0 || !heard && !c.brief && time.Since(c.shownAt) > previewTime {
		picture = &c.picture
		c.show(m, c.sounds)
	}
	if c.test == nil {
		c.gameFrameEnded()
	}
	c.heavy++
	if c.cycles <= frameBudget/4 {
		c.heavy = 0
	} else if c.heavy == heavyFrames {
		c.translate()
	}
	for _, listener := range c.onFrame {
		listener(m, c.cycles, picture)
	}
}

// awaitTurn waits until the page asks for a frame, and reports false if a job comes first.
func (c *Console) awaitTurn() bool {
	c.owesTurn = true
	for c.turn.frames == 0 {
		c.endTurn()
		if c.pending != nil {
			return false
		}
		select {
		case c.turn = <-c.turns:
		case look := <-c.looks:
			look()
		case c.pending = <-c.jobs:
		case <-c.closed:
			return false
		}
	}
	c.turn.frames--
	c.owesTurn, c.slice = false, service.Yielding(context.Background())
	return true
}

func (c *Console) endTurn() {
	if c.turn.done != nil {
		close(c.turn.done)
	}
	c.turn = turn{}
}

func (c *Console) serveLook() {
	select {
	case look := <-c.looks:
		look()
	default:
	}
}

// play lets a move go on for some frames, and waits until it has.
func (c *Console) play(frames int) {
	c.serving.Do(func() { go c.serve() })
	t := turn{frames, make(chan struct{})}
	select {
	case c.turns <- t:
	case <-c.closed:
	}
	select {
	case <-t.done:
	case <-c.closed:
	}
}

// translate has the session's code translated soon. That holds the worker's one thread up for several
// frames, so it is left until there is much to run: the interpreter plays a usual game with ease.
func (c *Console) translate() {
	switch {
	case c.test != nil && !c.test.translated:
		c.test.translated = true
		_ = c.test.Machine.SetEngine(vm.Automatic) // only Native can fail
	case c.test == nil && !c.game.translated:
		c.game.translated = true
		_ = c.game.Machine.SetEngine(vm.Automatic)
		_ = c.game.reloader.SetEngine(vm.Automatic)
	}
}

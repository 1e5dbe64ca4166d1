package console

import (
	"math/rand/v2"

	"kocka/cart"
	"kocka/internal/debug/debugger"
	"kocka/internal/runner/reload"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// probation is how many waits a build must come to before it counts as more than half-typed code.
const probation = isa.FramesPerSecond

// build is a good build, with the number that the page gave it.
type build struct {
	number int
	// twin is nil until it has come.
	cartridge, twin *cart.Cartridge
}

// game is one build's run.
type game struct {
	*debugger.Session
	reloader reload.Session
	// waits counts those that it has played to. The last ended lastWait frames, after waitCycles cycles.
	waits                int
	lastWait, waitCycles uint64
	// followed is the end of the history that the twin has seen.
	followed   timeline.Position
	translated bool
}

// Loaded is the answer to a new build.
type Loaded struct {
	// Restart says why the game could not go on, if it could not.
	Restart string `json:"restart"`
}

// load takes a good build.
func (c *Console) load(next build) (Loaded, error) {
	// See translate.
	vm.SetDefaultEngine(vm.Interpreter)
	c.latest = next
	switch {
	case c.test != nil:
		c.byEdit = true
		return Loaded{}, c.debugTest(c.test.TestName)
	case c.game == nil:
		return Loaded{}, c.restart(false)
	}
	c.byEdit = true
	return c.reload(c.playing || c.motion != nil || c.game.Machine.Phase == vm.HasHalted)
}

func (c *Console) loadTwin(number int, twin *cart.Cartridge) {
	if number != c.latest.number {
		return
	}
	c.latest.twin = twin
	if c.game != nil && c.game.Cartridge == c.latest.cartridge {
		c.game.reloader.SetTwin(twin)
	}
}

// restart switches the console off and on, with the latest build.
func (c *Console) restart(clearSave bool) error {
	switch {
	case c.latest.cartridge == nil:
		return ErrNoGame
	case clearSave:
		c.save = keptSave{}
		c.sendSave()
	case c.game != nil:
		c.keepSave()
	}
	c.test, c.earlier = nil, nil
	if err := c.powerOn(0); err != nil {
		return err
	}
	c.run()
	return nil
}

// powerOn starts the latest build, and plays it to its first wait, for at most some frames.
func (c *Console) powerOn(frames uint64) error {
	t, err := timeline.New(c.latest.cartridge, vm.Boot{Seed: uint64(rand.Uint32()), Save: c.save.layOut(c.latest.cartridge)})
	if err != nil {
		return err
	}
	g := &game{reloader: reload.Session{Build: reload.BuildOf(c.latest.cartridge)}}
	g.reloader.Restarted(t)
	t.Output = &c.output
	for m := t.Machine; m.Frame < frames && m.CyclesAtWait == 0 && !m.Ended(); {
		t.RunFrame(vm.Pads{})
	}
	c.adopt(g, t)
	return nil
}

func (c *Console) adopt(g *game, t *timeline.Timeline) {
	g.reloader.SetTwin(c.latest.twin)
	g.Session, c.game = debugger.New(t), g
	c.takeOver()
}

// reload moves the game into the latest build. One that stands still plays its last frame again, to show the change.
func (c *Console) reload(run bool) (Loaded, error) {
	old := c.game
	m, stop := old.Machine, old.Timeline.Now()
	// A game that has stopped inside a frame plays that one again, up to its breakpoint.
	inFrame := m.Cycles != m.CyclesAtWait || m.Ended() || old.Stop().Reason == debugger.AtPoint
	c.keepSave()
	g, t, why := c.resume(!run && !inFrame)
	if why != nil {
		return Loaded{why.Error()}, c.restartForEdit(run)
	}
	c.save.layOut(c.latest.cartridge)
	log := old.Timeline.Log()
	t.Output = &c.output
	if !run && !inFrame && t.Machine.Frame+1 == stop.Frame {
		t.RunFrameWith(log.InputAt(t.Machine.Frame))
	}
	t.StartFrameWith(log.InputAt(t.Machine.Frame))
	c.adopt(g, t)
	switch {
	case run:
		c.runAfterEdit()
	case inFrame:
		c.begin(g.PlanFrames(1, debugger.Forward))
	default:
		c.stopped(g.Stop())
	}
	return Loaded{}, nil
}

// runAfterEdit is like run, but keeps the taps that came during the reload.
func (c *Console) runAfterEdit() {
	c.motion, _ = c.game.Plan(debugger.Continue, debugger.Forward) // only Finish can fail
	c.playing, c.owesTurn, c.framesLeft, c.frameStart = true, false, 0, c.game.Machine.Cycles
	c.announceRunning()
}

func (c *Console) restartForEdit(run bool) error {
	if c.earlier == nil && c.game.Machine.CyclesAtWait != 0 && !c.game.Machine.Ended() {
		c.earlier = c.game
	}
	if run {
		err := c.powerOn(0)
		if err == nil {
			c.run()
		}
		return err
	}
	err := c.powerOn(isa.FramesPerSecond)
	if err == nil {
		c.stopped(c.game.Stop())
	}
	return err
}

// resume carries a game into the latest build: the one that an edit has just ended if it can, or else the present one.
func (c *Console) resume(frameBefore bool) (*game, *timeline.Timeline, error) {
	if c.earlier != nil {
		if g, t, err := c.earlier.resume(c.latest.cartridge); err == nil {
			c.earlier = nil
			return g, t, nil
		}
	}
	old := c.game
	t, m := old.Timeline, old.Machine
	switch {
	case frameBefore && m.Frame > t.Start().Frame:
		frame := m.Frame
		t.Seek(timeline.FrameStart(frame - 1))
		if !reload.AtWait(m) {
			t.Seek(timeline.FrameStart(frame))
		}
	case m.Phase == vm.HasHalted && old.waits >= probation:
		// It has come to its own end, and would only do so again.
	case m.CyclesAtWait != 0 && m.CyclesAtWait == old.waitCycles:
		t.Seek(timeline.FrameStart(old.lastWait))
	}
	return old.resume(c.latest.cartridge)
}

func (g *game) resume(to *cart.Cartridge) (*game, *timeline.Timeline, error) {
	next := &game{reloader: g.reloader}
	next.reloader.Build = reload.BuildOf(to)
	t, err := next.reloader.Resume(g.Timeline)
	if err == nil {
		next.lastWait, next.waitCycles = t.Machine.Frame, t.Machine.CyclesAtWait
	}
	return next, t, err
}

func (c *Console) gameFrameEnded() {
	g := c.game
	if m := g.Machine; reload.AtWait(m) {
		g.waits++
		g.lastWait, g.waitCycles = m.Frame, m.CyclesAtWait
	}
	if g.waits >= probation {
		c.earlier, c.byEdit = nil, false
	}
	c.catchUp()
	if g.Machine.Frame%saveInterval == 0 {
		c.keepSave()
	}
}

// catchUp keeps the twin at the end of the history, so that moving about in the past costs it nothing.
func (c *Console) catchUp() {
	g := c.game
	if end := g.Timeline.End(); end != g.followed && !g.Timeline.InPast() {
		g.followed = end
		g.reloader.Follow(g.Timeline)
	}
}

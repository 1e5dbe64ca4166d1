package console

import (
	"context"
	"math/rand/v2"
	"time"

	"kocka/cart"
	"kocka/internal/debug/debugger"
	"kocka/internal/runner/reload"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// probation is how many waits a build must come to before it counts as more than half-typed code.
const probation = isa.FramesPerSecond

// twinSlice is how long the start of a twin may keep the game from the worker's one thread.
const twinSlice = 5 * time.Millisecond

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
	setUp      setUp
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
	return c.reload(c.playing || c.motion != nil)
}

// loadTwin starts the twin of a build. It runs beside the console's goroutine, as a large game's takes many frames.
func (c *Console) loadTwin(ctx context.Context, number int, twin *cart.Cartridge) error {
	var g *game
	var start func(yield func()) reload.StartedTwin
	err := c.hand(ctx, c.jobs, func() error {
		if number == c.latest.number {
			c.latest.twin = twin
		}
		if c.latest.twin == twin && c.game != nil && c.game.Cartridge == c.latest.cartridge {
			g, start = c.game, c.game.reloader.PlanTwin(twin)
		}
		return nil
	})
	if err != nil || start == nil {
		return err
	}
	since := time.Now()
	started := start(func() {
		if time.Since(since) > twinSlice {
			time.Sleep(time.Millisecond)
			since = time.Now()
		}
	})
	return c.hand(ctx, c.jobs, func() error {
		g.reloader.TakeTwin(started)
		return nil
	})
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

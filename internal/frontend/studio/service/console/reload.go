package console

import (
	"bytes"
	"slices"

	"kocka/cart"
	"kocka/internal/debug/debugger"
	"kocka/internal/runner/reload"
	"kocka/internal/runner/savefile"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Loaded is the answer to a new build.
type Loaded struct {
	// Restart says why the game could not go on, if it could not.
	Restart string `json:"restart"`
}

// reload moves the game into the latest build. One that stands still plays its last frame again, to show the change.
func (c *Console) reload(run bool) (Loaded, error) {
	old, m := c.game, c.game.Machine
	if sameProgram(old.Cartridge, c.latest.cartridge) {
		c.relabel(run)
		return Loaded{}, nil
	}
	// A game that has stopped inside a frame plays that one again, up to its breakpoint.
	frame, inFrame := m.Frame, m.Cycles != m.CyclesAtWait || m.Ended() || old.Stop().Reason == debugger.AtPoint
	c.keepSave()
	setUp := old.setUp.after(old.Timeline, c.latest.cartridge)
	if setUp.outdated != nil && !setUp.played && run && c.earlier == nil {
		return Loaded{"the edit changes the game's set-up"}, c.restartRunning()
	}
	from, next, t, why := c.resume(!run && !inFrame)
	if why != nil {
		return Loaded{why.Error()}, c.restartForEdit(run)
	}
	if from != old {
		setUp = from.setUp.after(from.Timeline, c.latest.cartridge)
	}
	next.setUp = setUp
	c.save.follow(old.Cartridge, t)
	log := from.Timeline.Log()
	t.Output = &c.output
	if !run && !inFrame && (from != old || t.Machine.Frame < frame) {
		t.RunFrameWith(log.InputAt(t.Machine.Frame))
	}
	t.StartFrameWith(log.InputAt(t.Machine.Frame))
	c.adopt(next, t)
	switch {
	case run:
		c.runOn()
	case inFrame:
		c.begin(next.PlanFrames(1, debugger.Forward))
	default:
		c.stopped(next.Stop())
	}
	return Loaded{}, nil
}

// sameProgram reports whether no console can tell two builds apart.
func sameProgram(a, b *cart.Cartridge) bool {
	return a.Revision == b.Revision && a.Entry == b.Entry && a.VarSize == b.VarSize && a.SaveSize == b.SaveSize &&
		slices.Equal(a.Code, b.Code) && bytes.Equal(a.Const, b.Const) && slices.EqualFunc(a.Assets, b.Assets, bytes.Equal)
}

// relabel gives the game the names and lines of the latest build, which is the same
// program. So a comment or a new name costs neither the history nor the place in it.
func (c *Console) relabel(run bool) {
	g, stop := c.game, c.game.Stop()
	kept := g.Cartridge
	kept.Debug, kept.Buttons, kept.ID = c.latest.cartridge.Debug, c.latest.cartridge.Buttons, c.latest.cartridge.ID
	c.latest.cartridge = kept
	if kept.SaveSize > 0 {
		// The values stay where they are, whatever they are called now.
		c.save.Save = savefile.Of(c.save.Data[:]).For(kept)
		c.sendSave()
	}
	g.setUp = g.setUp.after(g.Timeline, kept)
	c.adopt(g, g.Timeline)
	if run && !g.Machine.Ended() {
		c.runOn()
	} else {
		c.stopped(stop)
	}
}

func (c *Console) restartForEdit(run bool) error {
	if m := c.game.Machine; c.earlier == nil && reload.AtWait(m) {
		c.earlier = c.game
	}
	if run {
		return c.restartRunning()
	}
	err := c.powerOn(isa.FramesPerSecond)
	if err == nil {
		c.stopped(c.game.Stop())
	}
	return err
}

func (c *Console) restartRunning() error {
	err := c.powerOn(0)
	if err == nil {
		c.runOn()
	}
	return err
}

// resume carries a game into the latest build: the one that an edit has just ended if it can, or else the present one.
func (c *Console) resume(frameBefore bool) (from, next *game, t *timeline.Timeline, why error) {
	if earlier := c.earlier; earlier != nil {
		if next, t, err := earlier.resume(c.latest.cartridge); err == nil {
			c.earlier = nil
			return earlier, next, t, nil
		}
	}
	c.game.backToGoodWait(frameBefore)
	next, t, why = c.game.resume(c.latest.cartridge)
	return c.game, next, t, why
}

// backToGoodWait goes further back than a reload does by itself: past a halt, and past any number of frames without a wait.
func (g *game) backToGoodWait(frameBefore bool) {
	t, m := g.Timeline, g.Machine
	switch frame := m.Frame; {
	case frameBefore && frame > t.Start().Frame:
		t.Seek(timeline.FrameStart(frame - 1))
		if !reload.AtWait(m) {
			t.Seek(timeline.FrameStart(frame))
		}
	case m.Phase == vm.HasHalted && g.waits >= probation:
		// It has come to its own end, and would only do so again.
	case m.CyclesAtWait != 0 && m.CyclesAtWait == g.waitCycles:
		t.Seek(timeline.FrameStart(g.lastWait))
	}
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

package runner

import (
	"errors"

	"kocka/cart"
	"kocka/internal/runner/savefile"
	"kocka/timeline"
	"kocka/vm/isa"
)

// Step pauses the game or, if it is paused, lets it play one frame.
func (g *Game) Step() { g.Paused, g.stepping = true, g.Paused }

// Stepping reports whether the frame that Step asked for has yet to end.
func (g *Game) Stepping() bool { return g.stepping }

// Restart switches the console off and on. A replay starts again.
func (g *Game) Restart() {
	save := g.saves.stored
	if g.saves.keeper == nil {
		save = savefile.Of(g.Machine.SaveData()).For(g.Machine.Cartridge())
	}
	save = save.For(g.Latest())
	if g.powerOnAgain(save.Data[:]) {
		g.Paused, g.replaying = false, g.Replay
	}
}

func (g *Game) powerOnAgain(save []byte) bool {
	t, err := g.open(save)
	if err != nil {
		g.err = err
		return false
	}
	g.switchTo(t)
	g.assisted = g.origin.Start != nil
	if g.Reloader != nil {
		g.Reloader.Restarted(t)
	}
	return true
}

// switchTo goes on with another console.
func (g *Game) switchTo(t *timeline.Timeline) {
	t.Output = g.Output
	g.Timeline, g.rewinder, g.replaying, g.frameStart = t, rewinder{}, false, t.Machine.Cycles
	g.jumped()
	g.Assist()
	if g.Recorded {
		g.Tell("the recording starts again from here")
	}
}

// SaveState takes the present state for a slot. Its result writes it, and may be called on any goroutine.
func (g *Game) SaveState(slot int) (write func() error) {
	state := g.SavedState()
	if g.Reloader != nil {
		g.Reloader.Saved(slot, g.Timeline)
	}
	return func() error { return g.Slots.Write(slot, state) }
}

// LoadState goes on from a slot's state. If that cannot be moved into the latest build, stale says why.
func (g *Game) LoadState(slot int) (stale, err error) {
	state, err := g.Slots.Read(slot)
	if err != nil {
		return nil, err
	}
	t, err := timeline.Open(state)
	if err != nil {
		return nil, err
	}
	if g.Reloader != nil {
		t, stale = g.Reloader.Loaded(slot, t)
	}
	g.switchTo(t)
	return stale, nil
}

// Latest returns the cartridge that a restart powers on. A loaded state may hold another.
func (g *Game) Latest() *cart.Cartridge { return g.origin.Cartridge }

// Reloader moves a console into the latest build. The methods are those of reload.Session.
type Reloader interface {
	Restarted(t *timeline.Timeline)
	Follow(t *timeline.Timeline)
	Saved(slot int, t *timeline.Timeline)
	Loaded(slot int, t *timeline.Timeline) (*timeline.Timeline, error)
	Reload(t *timeline.Timeline) (next *timeline.Timeline, restart, err error)
}

// Reload goes on with the reloader's latest build, which is c. If the game has to restart, it returns the reason.
func (g *Game) Reload(c *cart.Cartridge) (restart error) {
	g.origin.Cartridge = c
	if g.SaveByID && c.ID != g.saves.id {
		// Going on would carry one game's records into another's save.
		g.closeSave()
		g.err = g.openSave()
		if g.err == nil {
			g.powerOnAgain(g.origin.Boot.Save)
		}
		return errors.New("a new id means another save")
	}
	g.saves.id = c.ID
	inStep := !g.saves.behind && !g.InPast() && !g.Machine.Ended()
	save, from := g.saves.stored, g.Machine.Cartridge()
	t, restart, err := g.Reloader.Reload(g.Timeline)
	if err != nil {
		g.err = err
		return nil
	}
	g.switchTo(t)
	if inStep {
		g.followReload(save, from)
	}
	return restart
}

// Rewinding gains a frame a call with each second that it is held, up to this.
const topRewindSpeed = 8

// rewinder is the state of going back.
type rewinder struct {
	heldTicks uint64
	// seeking is set while the console is on its way from a snapshot to target.
	seeking bool
	target  timeline.Position
}

// Seeking reports whether a rewind has yet to arrive. Until then the console is at no moment that the user chose.
func (g *Game) Seeking() bool { return g.seeking }

// Rewind is called 60 times a second. It goes back while held is set, and reports whether it has used this turn.
func (g *Game) Rewind(held bool, budget Budget) bool {
	g.heldTicks++
	if !held {
		g.heldTicks = 0
	}
	if held && !g.seeking {
		frame, speed := g.Now().Frame, min(1+g.heldTicks/isa.FramesPerSecond, topRewindSpeed)
		g.target = timeline.FrameStart(frame - min(speed, frame))
		if g.target.Before(g.Start()) {
			g.target = g.Start()
		}
		g.Seek(g.SnapshotBefore(timeline.FrameStart(g.target.Frame + 1)))
		g.seeking, g.stepping = true, false
	}
	if !g.seeking {
		return false
	}
	for g.Now().Before(g.target) && !budget.isSpent() {
		g.Seek(timeline.FrameStart(g.Now().Frame + 1))
	}
	g.seeking, g.frameStart = g.Now().Before(g.target), g.Machine.Cycles
	return true
}

//go:build js

package main

import (
	"errors"
	"syscall/js"
	"time"

	"kocka/cart"
	"kocka/internal/files/header"
	"kocka/internal/runner"
	"kocka/internal/runner/runs"
	"kocka/internal/runner/savefile"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// workTime is the longest that a step keeps the browser waiting. A frame that needs more goes on in the next.
const workTime = 100 * time.Millisecond

// local is the game of an exported page.
type local struct {
	*engine
	console *runner.Game
	// rival is nil unless a run is raced.
	rival *runs.Race
}

// open(recording, seed, save) powers on. A seed or a save file that is not null replaces the recording's.
func (e *engine) open(args []js.Value) any {
	if err := e.powerOn(args[0], args[1], args[2]); err != nil {
		e.page.end("The game cannot start", err.Error(), true)
	}
	return nil
}

func (e *engine) powerOn(recording, seed, file js.Value) error {
	r, err := timeline.Decode(bytesFrom(recording))
	if err != nil {
		return err
	}
	var start timeline.Position
	if r.Start != nil {
		start = timeline.PositionOf(&r.Start.Core)
	}
	options := runner.Options{Replay: start.Before(r.End), Live: true}
	if !seed.IsNull() {
		options.NewSeed = func() uint64 { return uint64(seed.Float()) }
	}
	options.OpenSave = func(c *cart.Cartridge, _ bool) (savefile.Save, runner.Keeper, error) {
		save, err := savefile.Of(r.Boot.Save), error(nil)
		if !file.IsNull() {
			save, err = savefile.Decode(bytesFrom(file))
		}
		save = save.For(c)
		return save, newKeeper(e.page, save), err
	}
	console, err := runner.PowerOn(r, options)
	if err != nil {
		return err
	}
	console.Keep, console.Output = snapshotsFor(console), &e.output
	e.game = &local{engine: e, console: console}
	return nil
}

// snapshotsFor keeps a history only where runs are cut from it.
func snapshotsFor(g *runner.Game) timeline.Keep {
	if g.RunEnded != nil {
		return timeline.KeepHistory
	}
	return timeline.KeepNone
}

// checkSave(file) returns null for a good save, or else {problem, newer}.
func checkSave(args []js.Value) any {
	if _, err := savefile.Decode(bytesFrom(args[0])); err != nil {
		return map[string]any{"problem": err.Error(), "newer": errors.Is(err, header.ErrNewer)}
	}
	return nil
}

// restart() switches the console off and on. Like setPaused, it does nothing to an online game.
func (e *engine) restart([]js.Value) any {
	if l, ok := e.game.(*local); ok {
		e.output = output{}
		e.inputs.Drop()
		l.console.Restart()
		l.console.Keep = snapshotsFor(l.console)
	}
	return nil
}

// setPaused(paused) pauses the game, or lets it go on.
func (e *engine) setPaused(args []js.Value) any {
	if l, ok := e.game.(*local); ok {
		l.console.Paused = args[0].Bool()
	}
	return nil
}

// askOwnPause(mayContinue) pauses a cartridge by its own START, and reports whether it has such a pause now.
func (e *engine) askOwnPause(args []js.Value) any {
	l, ok := e.game.(*local)
	if !ok || l.console.Paused || l.console.Replaying() {
		return false
	}
	state := l.console.Machine.OwnPause()
	if state == isa.PauseReady || state == isa.PauseShown && args[0].Bool() {
		e.inputs.Pads[0].TapStart()
	}
	return state != 0
}

func (e *engine) isPaused() bool {
	l, ok := e.game.(*local)
	return ok && l.console.Paused
}

func (l *local) shown() *vm.Machine { return l.console.Machine }

func (l *local) step(whole bool) bool {
	g, began := l.console, time.Now()
	replaying := g.Replaying()
	played := g.AdvanceWith(l.inputs.Take, func() bool { return !whole && time.Since(began) > workTime })
	if l.rival != nil {
		l.rival.Follow(g.Machine, within(sliceTime))
	}
	switch {
	case g.Over():
		l.page.end("The replay differs from the recording", g.Close().Error(), true)
	case g.Machine.Ended():
		l.endOf(g.Machine)
	case replaying && !g.Replaying():
		l.page.Call("replayEnded")
	}
	return played && !g.Machine.Ended()
}

//go:build js

package main

import (
	"syscall/js"

	"kocka/internal/runner"
	"kocka/internal/runner/runs"
	"kocka/internal/text/plain"
	"kocka/vm"
)

// watching is the game of a run that is watched.
type watching struct{ *runs.Viewer }

func (w watching) shown() *vm.Machine { return w.Machine() }

func (w watching) step(bool) bool { return w.Tick(within(4*sliceTime)) && w.Audible() }

// watch() shows the selected run, from where its viewer was left.
func (e *engine) watch([]js.Value) any {
	e.game = watching{e.library.viewer}
	return nil
}

// steer(how, frames) works the viewer's controls.
func (e *engine) steer(args []js.Value) any {
	v, frames := e.library.viewer, args[1].Int()
	switch args[0].String() {
	case "toggle":
		v.Toggle()
	case "step":
		v.Step(frames)
	case "skip":
		v.Seek(v.Frame() + frames)
	case "seek":
		v.Seek(frames)
	case "slower":
		v.Slower()
	case "faster":
		v.Faster()
	}
	return nil
}

// viewing() tells where the viewer is.
func (e *engine) viewing([]js.Value) any {
	v := e.library.viewer
	pads := v.Input().Pads
	return map[string]any{
		"frame": v.Frame(), "length": v.Length(), "clock": runs.Clock(v.Frame()) + " / " + runs.Clock(v.Length()),
		"speed": v.Speed.String(), "paused": v.Paused, "pads": []any{int(pads[0]), int(pads[1])},
	}
}

// playFromHere() starts a paused game at the viewer's frame, on a console of its own. It returns null, or what is wrong.
func (e *engine) playFromHere([]js.Value) any {
	v := e.library.viewer
	v.Paused = true
	v.Tick(nil) // it may still be seeking
	console, err := v.PlayFromHere(runner.Options{Live: true, RunEnded: e.library.own.console.RunEnded})
	if err != nil {
		return plain.Line(err.Error())
	}
	console.Paused, console.Keep = true, snapshotsFor(console)
	e.inputs.Drop()
	e.game = &local{engine: e, console: console}
	return nil
}

// backToGame() shows the player's own game again, and reports whether a run is under way in it.
func (e *engine) backToGame([]js.Value) any {
	e.game = e.library.own
	e.inputs.Drop()
	m := e.machine()
	return m.Runs.UnderWay && !m.Ended()
}

// race() sets the selected run's course, from the next restart on. It returns null, or what is wrong.
func (e *engine) race([]js.Value) any {
	own, run := e.library.own, e.library.selected
	race, err := runs.NewRace(run, own.console.Latest())
	if err != nil {
		return plain.Line(err.Error())
	}
	own.rival = race
	own.console.Replay = false // or a page that plays a recording would start that again
	own.console.SetCourse(run.Course())
	return nil
}

// endRace() lets the game go on alone.
func (e *engine) endRace([]js.Value) any {
	e.library.own.rival = nil
	e.library.own.console.SetCourse(nil)
	return nil
}

// drawRival(pixels) is draw for the run that is raced.
func (e *engine) drawRival(args []js.Value) any {
	rival := e.library.own.rival.Rival
	return !rival.Seeking() && e.drawOn(args[0], rival.Machine())
}

// verdict() says how the race has ended, or is "".
func (e *engine) verdict([]js.Value) any { return e.library.own.rival.Outcome() }

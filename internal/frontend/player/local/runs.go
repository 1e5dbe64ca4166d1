package local

import (
	"fmt"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/frontend/player/replays"
	"kocka/internal/runner"
	"kocka/internal/runner/launch"
	"kocka/internal/runner/runs"
)

// browse shows the kept runs, and does what the player chooses there.
func (g *game) browse() {
	g.window.SetRival(nil)
	choice := g.library.Browse(g.race != nil)
	for ; choice.PlayFrom != nil; choice = g.library.Browse(g.race != nil) {
		g.playFrom(choice.PlayFrom)
	}
	switch {
	case choice.Race != nil:
		race, err := runs.NewRace(choice.Race, g.Latest())
		if err != nil {
			g.Tell(fmt.Sprintf("there is no race: %v", err))
			break
		}
		g.startRace(race)
		g.SetCourse(choice.Race.Course())
		g.Restart()
	case choice.EndRace:
		g.race = nil
		g.SetCourse(g.Config.Course)
	case g.Machine.Runs.UnderWay && !g.Machine.Ended():
		g.Paused = true // the player's hands are not ready
	}
	if g.race != nil && !g.race.Rival.Seeking() {
		g.window.SetRival(g.race.Rival.Machine())
	}
	g.arrive()
}

// playFrom lets the player go on from a frame of a run, on a console of its own.
func (g *game) playFrom(viewer *runs.Viewer) {
	console, err := viewer.PlayFromHere(runner.Options{Live: true, RunEnded: g.RunEnded})
	if err != nil {
		g.Tell(err.Error())
		return
	}
	run := &launch.Run{Game: console}
	run.Process.Context = g.Process.Context
	trial := newGame(run, g.window, Options{Terminal: g.Terminal})
	trial.fromRun, trial.Paused = true, true
	g.window.Say("Your turn: " + trial.hints(hint{controls.Pause, "starts"}, hint{controls.Restart, "comes back here"}, hint{controls.Runs, "leaves"}))
	trial.show()
}

func (g *game) startRace(race *runs.Race) {
	rival := race.Rival.Run
	if !launch.SameProgram(rival.Recording.Cartridge, g.Latest()) {
		g.Tell("the run is from another build of this game, so yours may go differently")
	}
	g.race, g.caption = race, overlay.Caption{Above: "THE RUN TO BEAT", Below: replays.Describe(&rival.Summary)}
}

// followRace gives the rival what is left of the tick.
func (g *game) followRace() {
	if g.race == nil || g.Seeking() {
		return
	}
	if g.race.Follow(g.Machine, g.timeIsUp) {
		g.window.SetRival(g.race.Rival.Machine())
	}
	g.caption.Verdict = g.race.Outcome()
	g.window.SetCaption(g.caption)
}

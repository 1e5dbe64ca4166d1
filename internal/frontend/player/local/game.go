// Package local is the scene in which people play on their own computer. It
// turns hotkeys into the runner's moves, and shows what comes of them.
package local

import (
	"fmt"
	"io"
	"sync"
	"time"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/frontend/player/replays"
	"kocka/internal/runner/launch"
	"kocka/internal/runner/runs"
	"kocka/vm/isa"
)

const fastForwardSpeed = 4

// Options are what the scene needs besides the game.
type Options struct {
	// CanDebug lets the debugger's key end the scene.
	CanDebug bool
	// HasMenu lets the menu's key end the scene.
	HasMenu bool
	// Faults is the folder for the recordings of faults, or "" for none.
	Faults string
	// Terminal takes faults and build errors, as they happen.
	Terminal io.Writer
}

type game struct {
	*launch.Run
	Options
	window *player.Window

	// deadline is when the present tick's work must end.
	deadline time.Duration
	// asked is the action that waits for a second press, until answerBy.
	asked    controls.Action
	answerBy time.Duration

	meter     overlay.Meter
	showMeter bool
	slot      int
	// writing is the goroutine that writes a state.
	writing sync.WaitGroup
	// buildError stands over the game until a build succeeds.
	buildError overlay.Panel

	// library is nil if no runs are kept, and race is nil unless a run is raced.
	library *replays.Library
	race    *runs.Race
	caption overlay.Caption
	// fromRun is set in a game that goes on from a frame of a run.
	fromRun bool

	closing bool
	next    Next
}

// Next is where the user has asked to go from the game.
type Next uint8

// The places to go.
const (
	Nowhere Next = iota
	Debugger
	Menu
	keptRuns
)

// Play plays until the user closes the window or the game is over, or they ask to go elsewhere.
func Play(run *launch.Run, w *player.Window, options Options) Next {
	g := newGame(run, w, options)
	defer w.SetRival(nil)
	if run.Race != nil {
		g.startRace(run.Race)
	}
	if run.Shelf != nil {
		g.library = replays.Open(run.Process.Context, run.Shelf, w)
		defer g.library.Close()
		g.RunEnded = g.library.Keep
		defer func() { g.RunEnded = nil }()
	}
	for g.show(); g.next == keptRuns; g.show() {
		g.next = Nowhere
		g.browse()
	}
	return g.next
}

// show runs the scene, and clears what it has put over the picture.
func (g *game) show() {
	w := g.window
	w.Run(g)
	g.writing.Wait()
	w.SetStatus("")
	w.SetPanel(overlay.Panel{})
	w.SetMeter(&overlay.Meter{})
}

func newGame(run *launch.Run, w *player.Window, options Options) *game {
	g := &game{Run: run, Options: options, window: w, slot: 1}
	g.Tell = w.Tell
	g.arrive()
	if g.Machine.Ended() {
		g.ended()
	}
	return g
}

// Actions implements [player.Scene].
func (g *game) Actions() controls.Actions {
	actions := controls.Of(controls.Pause, controls.Step, controls.Rewind, controls.FastForward, controls.Restart, controls.Meter, controls.GIF)
	if g.Slots != nil {
		actions |= controls.Of(controls.SaveState, controls.NextSlot, controls.LoadState)
	}
	if g.CanDebug {
		actions |= controls.Of(controls.Break)
	}
	if g.fromRun || g.library != nil && g.Latest().Revision >= isa.Revision2 {
		actions |= controls.Of(controls.Runs)
	}
	if g.HasMenu {
		actions |= controls.Of(controls.Menu)
	}
	return actions
}

// Tick implements [player.Scene].
func (g *game) Tick(in player.Input) bool {
	g.takeBuild()
	if in.Leave {
		g.next = Menu
	}
	if in.Relabelled && !g.Seeking() {
		g.window.Show(g.Machine)
	}
	for action := range controls.NumActions {
		if (in.Pressed & g.Actions()).Has(action) {
			g.press(action)
		}
	}
	g.deadline = g.window.Now() + player.WorkTime
	wanted := in.Held | in.Pressed

	// Someone who is editing or watching has good reason to look at another window.
	away := in.Away && g.Builds == nil && !g.Replaying()

	status := ""
	switch {
	case g.finished():
	case g.Rewind(wanted.Has(controls.Rewind), g.timeIsUp):
		status = "<< REWIND"
		g.arrive()
	case g.Machine.Ended():
		status = g.endStatus()
	case g.Stepping():
		status = "PAUSED"
		g.advance(1)
	case away && g.ownPause() != 0:
		if g.ownPause() == isa.PauseReady {
			g.window.TapStart()
		}
		g.advance(1)
	case g.Paused || away:
		status = "PAUSED"
		g.window.DropPresses()
	case wanted.Has(controls.FastForward):
		status = ">> FAST"
		g.Assist()
		g.advance(fastForwardSpeed)
	default:
		g.advance(1)
		if g.Replaying() {
			status = "REPLAY"
		} else if g.fromRun {
			status = "PRACTICE"
		}
	}
	g.followRace()
	g.window.SetStatus(status)
	return !g.finished()
}

func (g *game) finished() bool {
	return g.closing || g.next != Nowhere || g.Over() || g.Process.Context.Err() != nil
}

// ownPause returns what a cartridge that is being played says of its own pause, or 0.
func (g *game) ownPause() uint16 {
	if g.Paused || g.Replaying() {
		return 0
	}
	return g.Machine.OwnPause()
}

func (g *game) timeIsUp() bool { return g.window.Now() >= g.deadline }

func (g *game) press(action controls.Action) {
	switch action {
	case controls.Pause:
		if g.ownPause() != 0 {
			g.window.TapStart()
			return
		}
		g.closing = g.Machine.Ended() && g.Builds == nil
		g.Paused = !g.Paused && !g.Machine.Ended()
	case controls.Step:
		g.Step()
	case controls.Restart:
		if g.confirmed(action, "Restart the game?") {
			g.window.Say("Restart done")
			g.Restart()
			g.arrive()
		}
	case controls.Menu:
		if g.confirmed(action, "Leave this game?") {
			g.next = Menu
		}
	case controls.SaveState:
		g.saveState()
	case controls.NextSlot:
		g.nextSlot()
	case controls.LoadState:
		g.loadState()
	case controls.Meter:
		g.showMeter = !g.showMeter
		g.drawMeter()
	case controls.GIF:
		g.saveGIF()
	case controls.Runs:
		g.next = keptRuns
	case controls.Break:
		g.next = Debugger
	}
}

// advance plays frames while the tick's time lasts.
func (g *game) advance(frames int) {
	wasReplaying, played := g.Replaying(), 0
	for played < frames && (played == 0 || !g.timeIsUp()) && g.AdvanceWith(g.window.Input, g.timeIsUp) {
		g.meter.Add(int64(g.FrameCycles))
		played++
	}
	if wasReplaying && !g.Replaying() && g.Paused {
		g.window.Say(fmt.Sprintf("The recording ends here. %s plays on", g.window.KeyName(controls.Pause)))
	}
	if played == 0 {
		return
	}
	g.window.Show(g.Machine)
	g.drawMeter()
	if g.Machine.Ended() {
		g.ended()
	} else {
		g.window.Play(g.Machine)
	}
}

func (g *game) drawMeter() {
	if !g.showMeter {
		g.window.SetMeter(&overlay.Meter{})
		return
	}
	g.meter.Budget = int64(g.Machine.Boot().Clock / isa.FramesPerSecond)
	g.window.SetMeter(&g.meter)
}

// confirmed wants a second press while there is a game to lose.
func (g *game) confirmed(action controls.Action, question string) bool {
	const timeToAnswer = 3 * time.Second
	if now := g.window.Now(); (now >= g.answerBy || g.asked != action) && !g.Machine.Ended() {
		g.asked, g.answerBy = action, now+timeToAnswer
		g.window.Say(question + " Press " + g.window.KeyName(action) + " again")
		return false
	}
	g.answerBy = 0
	return true
}

// arrive shows a moment that the console has come to other than by playing.
func (g *game) arrive() {
	g.window.DropPresses()
	if !g.Seeking() {
		g.window.SetTitle(g.Machine.Cartridge().Title)
		g.window.Show(g.Machine)
		g.drawPanel()
	}
}

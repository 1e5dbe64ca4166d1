// Package local is the scene in which people play on their own computer, where
// time is theirs: they may pause, rewind, speed up, and save and load states.
package local

import (
	"context"
	"io"
	"math/rand/v2"
	"sync"
	"time"

	"kocka/cart"
	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/runner/reload"
	"kocka/internal/runner/savefile"
	"kocka/timeline"
	"kocka/vm"
)

// workTime is how much of a tick the console may take. A frame that needs
// more goes on in the next tick, so that the window stays alive.
const workTime = player.FrameTime * 3 / 4

// Options describe a game.
type Options struct {
	Timeline *timeline.Timeline
	// Replay is the recording that the timeline was opened from, or nil.
	Replay *timeline.Recording
	// Keeper is nil if no save is kept.
	Keeper *savefile.Keeper
	// Frames, unless it is nil, ends the game after that many frames, or at a halt or a fault.
	Frames *uint64
	// FrameEnded is given each frame that is played. An error ends the game.
	FrameEnded func(*vm.Machine) error
	// NewSeeds gives each restart a seed of its own.
	NewSeeds bool
	// Recorded is set if the timeline will be written as a recording.
	Recorded bool
	// CanDebug lets the debugger's key end the game.
	CanDebug bool

	// States is the path of the saved states, less the slot and the extension.
	// Faults is the folder for the recordings of faults. Either may be "", for none.
	States, Faults string
	// Terminal takes faults and build errors, as they happen.
	Terminal io.Writer

	// Builds, unless it is nil, brings new builds, and Session moves the game into them.
	Builds  <-chan reload.Build
	Session *reload.Session
	// SwitchSave closes the keeper, and opens the save of a build with another id.
	// It is nil if the save does not go by the id.
	SwitchSave func(id string) (savefile.Data, *savefile.Keeper, error)
}

// Result says how a game ended.
type Result struct {
	// Timeline may be another than the game started with.
	Timeline *timeline.Timeline
	// Debug is set if the user asked for the debugger.
	Debug bool
}

type game struct {
	Options
	window *player.Window
	ctx    context.Context
	// cartridge and boot are what a restart powers on.
	cartridge *cart.Cartridge
	boot      vm.Boot
	saves     saves

	played uint64
	// deadline is when the present tick's work must end.
	deadline time.Duration
	// frameStart is the cycle count at which the frame under way started.
	frameStart uint64
	paused     bool
	stepping   bool
	rewinder
	// replaying is set until the user takes over at the recording's end.
	replaying bool
	// restartBy is when the question whether to restart lapses.
	restartBy time.Duration

	meter     overlay.Meter
	showMeter bool
	slot      int
	// writing is the goroutine that writes a state.
	writing sync.WaitGroup
	// buildError stands over the game until a build succeeds.
	buildError overlay.Panel

	over, debug bool
	err         error
}

// Play plays until the user closes the window or ctx ends, or until the options end the game.
func Play(ctx context.Context, w *player.Window, options Options) (Result, error) {
	g := newGame(ctx, w, options)
	w.Run(g)
	g.writing.Wait()
	w.SetStatus("")
	w.SetPanel(overlay.Panel{})
	w.SetMeter(&overlay.Meter{})
	return Result{g.Timeline, g.debug}, g.err
}

func newGame(ctx context.Context, w *player.Window, options Options) *game {
	m := options.Timeline.Machine
	g := &game{Options: options, window: w, ctx: ctx, cartridge: m.Cartridge(), boot: m.Boot(), slot: 1, replaying: options.Replay != nil}
	g.saves = saves{keeper: options.Keeper, id: g.cartridge.ID, tell: w.Tell}
	copy(g.saves.onDisk[:], m.SaveData())
	g.arrive()
	if m.Ended() {
		g.ended()
	}
	return g
}

// Actions implements [player.Scene].
func (g *game) Actions() controls.Actions {
	actions := controls.Of(controls.Pause, controls.Step, controls.Rewind, controls.FastForward, controls.Restart, controls.Meter, controls.GIF)
	if g.States != "" {
		actions |= controls.Of(controls.SaveState, controls.NextSlot, controls.LoadState)
	}
	if g.CanDebug {
		actions |= controls.Of(controls.Break)
	}
	return actions
}

// Tick implements [player.Scene].
func (g *game) Tick(in player.Input) bool {
	g.takeBuild()
	g.press(in.Pressed & g.Actions())
	g.deadline = g.window.Now() + workTime
	wanted := in.Held | in.Pressed
	// Someone who is editing or watching has good reason to look at another window.
	away := in.Away && g.Builds == nil && !g.replaying

	status := ""
	switch {
	case g.finished():
	case g.rewind(wanted.Has(controls.Rewind)):
		status = "<< REWIND"
		g.window.DropPresses()
	case g.Timeline.Machine.Ended():
		status = g.endStatus()
	case g.stepping:
		status, g.stepping = "PAUSED", !g.advance(1)
	case g.paused || away:
		status = "PAUSED"
		g.window.DropPresses()
	case wanted.Has(controls.FastForward):
		status = ">> FAST"
		g.advance(fastForwardSpeed)
	default:
		if g.advance(1); g.replaying {
			status = "REPLAY"
		}
	}
	g.window.SetStatus(status)
	return !g.finished()
}

func (g *game) finished() bool {
	return g.over || g.debug || g.err != nil || g.ctx.Err() != nil || g.Frames != nil && g.played >= *g.Frames
}

func (g *game) press(pressed controls.Actions) {
	for action := range controls.NumActions {
		if !pressed.Has(action) {
			continue
		}
		switch action {
		case controls.Pause:
			g.over = g.Timeline.Machine.Ended() && g.Builds == nil
			g.paused = !g.paused && !g.Timeline.Machine.Ended()
		case controls.Step:
			g.paused, g.stepping = true, g.paused
		case controls.Restart:
			g.askToRestart()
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
		case controls.Break:
			g.debug = true
		}
	}
}

// askToRestart wants a second press while there is a game to lose.
func (g *game) askToRestart() {
	const timeToAnswer = 3 * time.Second
	if now := g.window.Now(); now >= g.restartBy && !g.Timeline.Machine.Ended() {
		g.restartBy = now + timeToAnswer
		g.window.Say("Restart the game? Press " + g.window.KeyName(controls.Restart) + " again")
		return
	}
	from := g.Replay
	if from == nil {
		from = &timeline.Recording{Cartridge: g.cartridge, Boot: g.boot}
		if from.Boot.Save = g.saves.forRestart(g.Timeline.Machine); g.NewSeeds {
			from.Boot.Seed = uint64(rand.Uint32())
		}
	}
	t, err := timeline.Open(from)
	if g.err = err; err != nil {
		return
	}
	g.window.Say("Restart done")
	g.switchTo(t)
	g.restartBy, g.paused, g.replaying = 0, false, g.Replay != nil
	if g.Session != nil {
		g.Session.Restarted(t)
	}
}

// switchTo goes on with another console.
func (g *game) switchTo(t *timeline.Timeline) {
	t.Output = g.Timeline.Output
	g.Timeline, g.rewinder, g.replaying = t, rewinder{}, false
	g.saves.jump(t.Machine)
	g.window.SetTitle(t.Machine.Cartridge().Title)
	g.window.DropPresses()
	if g.Recorded {
		g.window.Tell("the recording starts again from here")
	}
	g.arrive()
}

// arrive shows a moment that the console has come to other than by playing.
func (g *game) arrive() {
	g.frameStart = g.Timeline.Machine.Cycles
	g.window.Show(g.Timeline.Machine)
	g.drawPanel()
}

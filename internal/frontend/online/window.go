package online

import (
	"strings"
	"time"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/netplay"
	"kocka/internal/runner/launch"
)

// Actions implements [player.Scene]. An online game never pauses.
func (o *online) Actions() controls.Actions { return 0 }

// Tick implements [player.Scene].
func (o *online) Tick(player.Input) bool {
	o.game.Poll(time.Now())
	if o.game.Step(o.pad) {
		o.window.Play(o.game.Shown())
	}
	o.window.Show(o.game.Shown())
	o.window.SetStatus(o.game.Status())
	o.run.Publish()

	var panel overlay.Panel
	if host, ok := o.game.(*netplay.Host); ok && host.Waiting() {
		panel = overlay.Panel{Title: "Waiting for a guest", Text: o.invitation, Footer: "The terminal has this too, to copy."}
		o.window.SetStatus("")
		o.window.DropPresses()
	}
	o.window.SetPanel(panel)
	return !o.game.Over() && !o.interrupted()
}

// showEnding keeps the last picture up until the user closes the window.
func (o *online) showEnding(ending launch.Exit) {
	panel := overlay.Panel{Title: "The game is over", Text: netplay.Sentence(o.whoEnded()) + ".", Footer: "Close the window to quit."}
	if o.run.Machine.Ended() {
		panel.Text = "The cartridge has halted."
	}
	if ending.Message != "" {
		panel.Title, panel.Text, panel.Alarm = "The game has stopped", strings.TrimPrefix(ending.Message, "kocka: "), true
	}
	o.window.SetStatus("")
	o.window.SetPanel(panel)
	o.window.Run(stillScene{o})
}

type stillScene struct{ *online }

func (s stillScene) Tick(player.Input) bool { return !s.interrupted() }

func (o *online) closeWindow() {
	if o.window != nil {
		o.window.Close()
		o.window = nil
	}
}

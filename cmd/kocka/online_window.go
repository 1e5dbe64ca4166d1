package main

import (
	"context"
	"strings"
	"time"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/netplay"
)

// onlineScene is an online game in a window. It never pauses.
type onlineScene struct {
	*online
	interrupted context.Context
}

func (s *onlineScene) Actions() controls.Actions { return 0 }

func (s *onlineScene) Tick(player.Input) bool {
	s.game.Poll(time.Now())
	if s.game.Step(s.pad) {
		s.window.Play(s.game.Shown())
	}
	s.window.Show(s.game.Shown())
	s.window.SetStatus(s.game.Status())
	s.passOn()

	var panel overlay.Panel
	if host, ok := s.game.(*netplay.Host); ok && host.Waiting() {
		panel = overlay.Panel{Title: "Waiting for a guest", Text: s.invitation, Footer: "The terminal has this too, to copy."}
		s.window.SetStatus("")
		s.window.DropPresses()
	}
	s.window.SetPanel(panel)
	return !s.game.Over() && s.interrupted.Err() == nil
}

// showEnding keeps the last picture up until the user closes the window.
func (o *online) showEnding(interrupted context.Context, ending exitError) {
	panel := overlay.Panel{Title: "The game is over", Text: "The other side has ended it.", Footer: "Close the window to quit."}
	if o.game.Confirmed().Machine.Ended() {
		panel.Text = "The cartridge has halted."
	}
	if ending.message != "" {
		panel.Title, panel.Text, panel.Alarm = "The game has stopped", strings.TrimPrefix(ending.message, "kocka: "), true
	}
	o.window.SetStatus("")
	o.window.SetPanel(panel)
	o.window.Run(stillScene{interrupted})
}

type stillScene struct{ interrupted context.Context }

func (stillScene) Actions() controls.Actions { return 0 }
func (s stillScene) Tick(player.Input) bool  { return s.interrupted.Err() == nil }

func (o *online) closeWindow() {
	if o.window != nil {
		o.window.Close()
		o.window = nil
	}
}

package main

import (
	"context"
	"fmt"

	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/player"
	"kocka/vm"
)

// besideWindow runs work on a goroutine of its own, as a window needs the main
// one. If the user closes the window, the session goes on without it.
func besideWindow(window *player.Window, session *debugger.Session, work func() error) error {
	if window == nil {
		return work()
	}
	remote := player.NewRemote()
	session.SetWindow(&debugWindow{window: window, remote: remote})
	result := make(chan error, 1)
	ended := make(chan struct{})
	go func() {
		result <- work()
		remote.Stop()
	}()
	go func() {
		for {
			select {
			case <-remote.Breaks:
				session.Interrupt()
			case <-ended:
				return
			}
		}
	}()
	window.Run(remote)
	close(ended)
	if window.Closed() {
		window.Close()
		session.Interrupt()
	}
	return <-result
}

// debugWindow implements [debugger.Window].
type debugWindow struct {
	window *player.Window
	remote *player.Remote
	// playing is set from one frame to the next of a run.
	playing bool
}

func (d *debugWindow) Show(m *vm.Machine) {
	d.playing = false
	d.window.Show(m)
	d.window.SetStatus(fmt.Sprintf("debugger: frame %d", m.Frame))
}

func (d *debugWindow) NextFrame(ctx context.Context, m *vm.Machine) vm.Pads {
	if d.window.Closed() {
		return vm.Pads{}
	}
	if !d.playing {
		d.playing = true
		d.window.DropPresses()
		d.window.SetStatus("")
	}
	d.window.Show(m)
	d.window.Play(m)
	select {
	case <-d.remote.Ticks:
	case <-d.window.Done():
	case <-ctx.Done():
	}
	return d.window.Pads()
}

package play

import (
	"context"
	"fmt"
	"sync/atomic"

	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/vm"
)

// besideWindow runs work on a goroutine of its own, as a window needs the main
// one. If the user closes the window, the session goes on without it.
func besideWindow(window *player.Window, session *debugger.Session, work func() error) error {
	if window == nil {
		return work()
	}
	scene := &debugWindow{window: window, session: session, ticks: make(chan struct{}, 2)}
	session.SetWindow(scene)
	result := make(chan error, 1)
	go func() {
		result <- work()
		scene.done.Store(true)
	}()
	window.Run(scene)
	if window.Closed() {
		window.Close()
		session.Interrupt()
	}
	return <-result
}

// debugWindow is a [player.Scene] on the main goroutine, and a [debugger.Window] on the debugger's.
type debugWindow struct {
	window  *player.Window
	session *debugger.Session
	// ticks sets the debugger's pace. It holds two, for ticks that come back to back.
	ticks chan struct{}
	done  atomic.Bool
	// playing is set from one frame to the next of a run.
	playing bool
}

func (d *debugWindow) Actions() controls.Actions { return controls.Of(controls.Break) }

func (d *debugWindow) Tick(in player.Input) bool {
	select {
	case d.ticks <- struct{}{}:
	default:
	}
	if in.Pressed.Has(controls.Break) {
		d.session.Interrupt()
	}
	return !d.done.Load()
}

func (d *debugWindow) Show(m *vm.Machine) {
	d.playing = false
	d.window.Show(m)
	d.window.SetStatus(fmt.Sprintf("debugger: frame %d", m.Frame))
}

func (d *debugWindow) NextFrame(ctx context.Context, m *vm.Machine) vm.Input {
	if d.window.Closed() {
		return vm.Input{}
	}
	if !d.playing {
		d.playing = true
		d.window.DropPresses()
		d.window.SetStatus("")
	}
	d.window.Show(m)
	d.window.Play(m)
	select {
	case <-d.ticks:
	case <-d.window.Done():
	case <-ctx.Done():
	}
	return d.window.Input()
}

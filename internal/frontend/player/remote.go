package player

import (
	"sync/atomic"

	"kocka/internal/frontend/player/controls"
)

// Remote is the scene for a console that runs on another goroutine. That
// goroutine takes its pace from here, and calls the window's methods itself.
type Remote struct {
	// Ticks delivers 60 ticks a second. It keeps two, for those that come back to back.
	Ticks <-chan struct{}
	// Breaks delivers the presses of the debugger's key.
	Breaks <-chan struct{}

	ticks, breaks chan struct{}
	stopped       atomic.Bool
}

// NewRemote returns a scene that goes on until Stop.
func NewRemote() *Remote {
	ticks, breaks := make(chan struct{}, 2), make(chan struct{}, 1)
	return &Remote{Ticks: ticks, Breaks: breaks, ticks: ticks, breaks: breaks}
}

// Stop ends the scene at its next tick. It may be called from any goroutine.
func (r *Remote) Stop() { r.stopped.Store(true) }

// Actions implements [Scene].
func (r *Remote) Actions() controls.Actions { return controls.Of(controls.Break) }

// Tick implements [Scene].
func (r *Remote) Tick(in Input) bool {
	offer(r.ticks)
	if in.Pressed.Has(controls.Break) {
		offer(r.breaks)
	}
	return !r.stopped.Load()
}

func offer(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

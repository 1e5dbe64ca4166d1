package console

import (
	"sync"

	"kocka/internal/frontend/player/controls"
	"kocka/vm"
	"kocka/vm/isa"
)

// Input is what the players hold now.
type Input struct {
	Pads    vm.Pads `json:"pads"`
	Pointer struct {
		X       float64            `json:"x"`
		Y       float64            `json:"y"`
		Buttons isa.PointerButtons `json:"buttons"`
	} `json:"pointer"`
}

// liveInput passes the players' input to the console's goroutine, without interrupting it.
type liveInput struct {
	sync.Mutex
	latches controls.Inputs
	last    Input
	// pressed is set when a button goes down, and pressedInFrame once take has passed that on.
	pressed, pressedInFrame bool
}

func (l *liveInput) set(in Input) {
	l.Lock()
	defer l.Unlock()
	for player, buttons := range in.Pads {
		l.latches.Pads[player].Set(buttons)
		l.pressed = l.pressed || buttons&^l.last.Pads[player] != 0
	}
	l.latches.Pointer.Set(in.Pointer.X, in.Pointer.Y, in.Pointer.Buttons)
	l.pressed = l.pressed || in.Pointer.Buttons&^l.last.Pointer.Buttons != 0
	l.last = in
}

func (l *liveInput) take() vm.Input {
	l.Lock()
	defer l.Unlock()
	l.pressedInFrame, l.pressed = l.pressed, false
	return l.latches.Take()
}

// wasPressed reports whether a button went down for the frame that was taken last.
func (l *liveInput) wasPressed() bool {
	l.Lock()
	defer l.Unlock()
	return l.pressedInFrame
}

// drop forgets the taps that came while the console stood still.
func (l *liveInput) drop() {
	l.Lock()
	defer l.Unlock()
	l.latches.Drop()
	l.pressed = false
}

package controls

import (
	"math/bits"

	"kocka/vm"
	"kocka/vm/isa"
)

// maxOwed bounds how many frames a button can lag behind a burst of taps.
const maxOwed = 4

// Latch stands between a pad, which changes at any time, and the console, which
// looks once a frame. The console gets to see each press and each release, however short.
type Latch struct {
	held, shown isa.Buttons
	// owed counts, for each button, the changes that Take has yet to show.
	owed [NumButtons]uint8
	// order is that of the presses since the last frame.
	order vm.PressOrder
}

// Set takes the buttons that are down now.
func (l *Latch) Set(held isa.Buttons) {
	for button := range l.owed {
		if (held^l.held)>>button&1 == 0 {
			continue
		}
		l.owed[button]++
		if l.owed[button] > maxOwed {
			l.owed[button] -= 2
		}
	}
	l.held, l.order = held, l.order.Then(held&^l.held)
}

// TapStart presses and releases START, unless it is down or about to be.
func (l *Latch) TapStart() {
	if (l.held|l.shown)&isa.BtnStart == 0 && l.owed[bits.TrailingZeros16(uint16(isa.BtnStart))] == 0 {
		held := l.held
		l.Set(held | isa.BtnStart)
		l.Set(held)
	}
}

// Take returns the buttons for the next frame.
func (l *Latch) Take() isa.Buttons {
	for button, owed := range l.owed {
		if owed > 0 {
			l.shown ^= 1 << button
			l.owed[button]--
		}
	}
	l.order = 0
	return l.shown
}

// TakeInOrder is like Take, and also says in which order the frame's new buttons went
// down. That is 0 unless there are several, which keeps recordings short.
func (l *Latch) TakeInOrder() (isa.Buttons, vm.PressOrder) {
	before, order := l.shown, l.order
	if fresh := l.Take() &^ before; bits.OnesCount16(uint16(fresh)) < 2 {
		order = 0
	}
	return l.shown, order
}

// Drop forgets the taps that have not been shown.
func (l *Latch) Drop() { *l = Latch{held: l.held, shown: l.held} }

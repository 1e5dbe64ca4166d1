package controls

import (
	"cmp"
	"math"

	"kocka/vm"
	"kocka/vm/isa"
)

// Inputs latches all that the players at one computer give the console. The pointer is player 1's.
type Inputs struct {
	Pads    [NumPlayers]Latch
	Pointer PointerLatch
}

// Take returns the input for the next frame.
func (in *Inputs) Take() (input vm.Input) {
	input.Pointers[0] = in.Pointer.Take()
	for player := range in.Pads {
		input.Pads[player], input.Order[player] = in.Pads[player].TakeInOrder()
	}
	return input
}

// TakeAsOne is like Take for an online game, where every device works the same pad.
func (in *Inputs) TakeAsOne() vm.PlayerInput {
	input := in.Take()
	return vm.PlayerInput{Buttons: input.Pads[0] | input.Pads[1], Pointer: input.Pointers[0], Order: cmp.Or(input.Order[:]...)}
}

// Drop forgets the taps and clicks that have not been shown.
func (in *Inputs) Drop() {
	for player := range in.Pads {
		in.Pads[player].Drop()
	}
	in.Pointer.Drop()
}

// PointerLatch is a [Latch] for a pointer. The console sees each press and each release at the place where it happened.
type PointerLatch struct {
	now vm.Pointer
	// owed holds the changes of the buttons that Take has yet to show.
	owed []vm.Pointer
}

// Set takes the pointer's buttons and its place, in pixels of the console's screen.
func (l *PointerLatch) Set(x, y float64, buttons isa.PointerButtons) {
	pixel := func(v float64) int16 { return int16(max(math.MinInt16, min(math.Floor(v), math.MaxInt16))) }
	next := vm.Pointer{X: pixel(x), Y: pixel(y), Buttons: buttons & isa.AllPointerButtons}
	if next.Buttons != l.now.Buttons && len(l.owed) < maxOwed {
		l.owed = append(l.owed, next)
	}
	l.now = next
}

// Take returns the pointer for the next frame.
func (l *PointerLatch) Take() vm.Pointer {
	if len(l.owed) == 0 {
		return l.now
	}
	next := l.owed[0]
	l.owed = l.owed[1:]
	return next
}

// Drop forgets the clicks that have not been shown.
func (l *PointerLatch) Drop() { l.owed = nil }

package player

import (
	"slices"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/vm"
)

// A stick must come back some way before it lets go, or it would flutter at the edge.
const (
	pressTravel   = device.FullTravel / 2
	releaseTravel = device.FullTravel * 3 / 8
)

// noSeat is the seat of a gamepad that waits for another to be pulled out.
const noSeat = -1

// inputs knows which keys and gamepad buttons are down, and what they mean.
type inputs struct {
	bindings  *controls.Bindings
	firstSeat int
	keys      [controls.NumKeys]bool
	gamepads  []*gamepad
	mouse     mouse
	// used is what each player pressed last.
	used [controls.NumPlayers]source
	// asOne is set online.
	asOne bool
}

type gamepad struct {
	id    device.GamepadID
	name  string
	style controls.PadStyle
	// seat is the index of the console's pad that it works.
	seat int
	down [controls.NumPadInputs]bool
	// ignored inputs do not reach the game until they are pressed again.
	ignored [controls.NumPadInputs]bool
}

func (in *inputs) anyDown(keys []controls.Key) bool {
	return slices.ContainsFunc(keys, func(key controls.Key) bool { return in.keys[key] })
}

func (in *inputs) pads() (pads vm.Pads) {
	for button := range controls.NumButtons {
		for player := range pads {
			if in.anyDown(in.bindings.Keyboard[player][button]) {
				pads[player] |= 1 << button
			}
		}
		for _, g := range in.gamepads {
			if g.seat != noSeat && slices.ContainsFunc(in.bindings.Gamepad[button], func(input controls.PadInput) bool { return g.down[input] && !g.ignored[input] }) {
				pads[g.seat] |= 1 << button
			}
		}
	}
	return pads
}

// actions returns the actions whose keys meet a test.
func (in *inputs) actions(test func(keys []controls.Key) bool) (set controls.Actions) {
	for action := range controls.NumActions {
		if test(in.bindings.Hotkeys[action]) {
			set |= controls.Of(action)
		}
	}
	return set
}

func (in *inputs) gamepad(id device.GamepadID) *gamepad {
	if i := slices.IndexFunc(in.gamepads, func(g *gamepad) bool { return g.id == id }); i >= 0 {
		return in.gamepads[i]
	}
	return nil
}

// move reports whether the event is a new press.
func (g *gamepad) move(event device.Event) (pressed bool) {
	wasDown := g.down[event.Input]
	g.down[event.Input] = event.Travel > pressTravel || wasDown && event.Travel > releaseTravel
	g.ignored[event.Input] = g.ignored[event.Input] && wasDown
	return g.down[event.Input] && !wasDown
}

// ignoreHeld treats all that is down as released.
func (in *inputs) ignoreHeld() {
	clear(in.keys[:])
	in.mouse.ignored = in.mouse.buttons
	for _, g := range in.gamepads {
		g.ignored = g.down
	}
}

// pullOut returns the seat that has become free.
func (in *inputs) pullOut(id device.GamepadID) (seat int) {
	seat = noSeat
	if g := in.gamepad(id); g != nil {
		seat = g.seat
	}
	in.gamepads = slices.DeleteFunc(in.gamepads, func(g *gamepad) bool { return g.id == id })
	return seat
}

// seatOne gives a free seat to the gamepad that has waited longest, and returns it, or nil.
func (in *inputs) seatOne() *gamepad {
	inSeat := func(seat int) int {
		return slices.IndexFunc(in.gamepads, func(g *gamepad) bool { return g.seat == seat })
	}
	for i := range controls.NumPlayers {
		if seat, waiting := (in.firstSeat+i)%controls.NumPlayers, inSeat(noSeat); waiting >= 0 && inSeat(seat) < 0 {
			in.gamepads[waiting].seat = seat
			return in.gamepads[waiting]
		}
	}
	return nil
}

package controls

import (
	"strings"

	"kocka/vm"
	"kocka/vm/isa"
)

// The sizes of the console's input.
const (
	NumPlayers = len(vm.Pads{})
	NumButtons = len(isa.ButtonNames)
)

// Bindings says what works each button and each action. Buttons are indexed by their bit.
type Bindings struct {
	Keyboard [NumPlayers][NumButtons][]Key
	Gamepad  [NumButtons][]PadInput
	Hotkeys  [NumActions][]Key
}

// Default returns the bindings that hold until a user changes them.
func Default() Bindings {
	keyboard := [NumPlayers][NumButtons]string{
		{"Up", "Down", "Left", "Right", "X", "Z", "Space", "A", "C", "ShiftLeft ShiftRight", "Enter", "Backspace"},
		{"I", "K", "J", "L", "O", "U", "N", "Y", "H", "M", "P", "Semicolon"},
	}
	b := Bindings{Gamepad: [NumButtons][]PadInput{
		{DpadUp, LeftStickUp}, {DpadDown, LeftStickDown}, {DpadLeft, LeftStickLeft}, {DpadRight, LeftStickRight},
		{South}, {East}, {West}, {North},
		{LeftShoulder, LeftTrigger}, {RightShoulder, RightTrigger}, {Start}, {Back},
	}}
	for player := range keyboard {
		for button, names := range keyboard[player] {
			b.Keyboard[player][button] = keysNamed(names)
		}
	}
	for action, info := range actions {
		b.Hotkeys[action] = keysNamed(info.keys)
	}
	return b
}

func keysNamed(names string) (keys []Key) {
	for name := range strings.FieldsSeq(names) {
		keys = append(keys, KeyNamed(name))
	}
	return keys
}

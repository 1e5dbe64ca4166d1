package web

import (
	"kocka/internal/frontend/player/controls"
	"kocka/vm/isa"
)

// bindings are the window's default controls, in a browser's terms. Buttons are indexed by their bit.
type bindings struct {
	Buttons  [controls.NumButtons]string                        `json:"buttons"`
	Keyboard [controls.NumPlayers][controls.NumButtons][]string `json:"keyboard"`
	Gamepad  [controls.NumButtons][]int                         `json:"gamepad"`
	// Hotkeys maps a key to the name of its action.
	Hotkeys map[string]string `json:"hotkeys"`
	// RunsKey lists the runs, unless the player has given it to a button.
	RunsKey string `json:"runsKey"`
}

func defaultBindings() bindings {
	defaults := controls.Default()
	b := bindings{Buttons: isa.ButtonNames, Hotkeys: map[string]string{}}
	for button := range controls.NumButtons {
		for player := range controls.NumPlayers {
			b.Keyboard[player][button] = []string{}
			for _, key := range defaults.Keyboard[player][button] {
				b.Keyboard[player][button] = append(b.Keyboard[player][button], key.Code())
			}
		}
		for _, input := range defaults.Gamepad[button] {
			b.Gamepad[button] = append(b.Gamepad[button], int(input))
		}
	}
	for _, action := range []controls.Action{controls.Help, controls.Pause, controls.Mute} {
		for _, key := range defaults.Hotkeys[action] {
			b.Hotkeys[key.Code()] = action.String()
		}
	}
	b.RunsKey = defaults.Hotkeys[controls.Runs][0].Code()
	return b
}

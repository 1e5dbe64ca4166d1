package controls

import "kocka/vm/isa"

// BrowserBindings are the window's default controls, in a browser's terms. Buttons are indexed by their bit.
type BrowserBindings struct {
	Buttons  [NumButtons]string               `json:"buttons"`
	Keyboard [NumPlayers][NumButtons][]string `json:"keyboard"`
	Gamepad  [NumButtons][]int                `json:"gamepad"`
	// Hotkeys maps a key to the name of its action.
	Hotkeys map[string]string `json:"hotkeys"`
	// RunsKey lists the runs, unless the player has given it to a button.
	RunsKey string `json:"runsKey"`
}

// ForBrowser returns the default bindings for a page's scripts.
func ForBrowser() BrowserBindings {
	defaults := Default()
	b := BrowserBindings{Buttons: isa.ButtonNames, Hotkeys: map[string]string{}}
	for button := range NumButtons {
		for player := range NumPlayers {
			b.Keyboard[player][button] = []string{}
			for _, key := range defaults.Keyboard[player][button] {
				b.Keyboard[player][button] = append(b.Keyboard[player][button], key.Code())
			}
		}
		for _, input := range defaults.Gamepad[button] {
			b.Gamepad[button] = append(b.Gamepad[button], int(input))
		}
	}
	for _, action := range []Action{Help, Pause, Mute} {
		for _, key := range defaults.Hotkeys[action] {
			b.Hotkeys[key.Code()] = action.String()
		}
	}
	b.RunsKey = defaults.Hotkeys[Runs][0].Code()
	return b
}

package controls

// Action is what a hotkey does.
type Action uint8

// The actions, in the order in which the help lists them.
const (
	Pause Action = iota
	Step
	Rewind
	FastForward
	Restart
	SaveState
	NextSlot
	LoadState
	Meter
	Break
	GIF
	Screenshot
	FullScreen
	Mute
	Quieter
	Louder
	Runs
	Menu
	Help

	NumActions
)

var actions = [NumActions]struct{ name, meaning, keys string }{
	Pause:       {"pause", "pause", "Escape Pause"},
	Step:        {"step", "step a frame", "Period"},
	Rewind:      {"rewind", "rewind (hold)", "R"},
	FastForward: {"fast_forward", "speed up (hold)", "Tab"},
	Restart:     {"restart", "restart", "F2"},
	SaveState:   {"save_state", "save state", "F5"},
	NextSlot:    {"next_slot", "next slot", "F6"},
	LoadState:   {"load_state", "load state", "F7"},
	Meter:       {"meter", "cycle meter", "F3"},
	Break:       {"debugger", "debugger", "F8"},
	GIF:         {"gif", "save a GIF", "F9"},
	Screenshot:  {"screenshot", "screenshot", "F12"},
	FullScreen:  {"full_screen", "full screen", "F11"},
	Mute:        {"mute", "mute", "F4"},
	Quieter:     {"quieter", "quieter", "Minus"},
	Louder:      {"louder", "louder", "Equal"},
	Runs:        {"runs", "your runs", "T"},
	Menu:        {"menu", "more games", "F10"},
	Help:        {"help", "this help", "F1"},
}

// String returns the action's name in the settings file.
func (a Action) String() string { return actions[a].name }

// Meaning describes the action in a few words.
func (a Action) Meaning() string { return actions[a].meaning }

// Actions is a set of actions.
type Actions uint32

// Of returns the set of these actions.
func Of(list ...Action) (set Actions) {
	for _, action := range list {
		set |= 1 << action
	}
	return set
}

// Has reports whether the action is in the set.
func (s Actions) Has(action Action) bool { return s>>action&1 != 0 }

// Package help is the screen that lists a game's buttons and the console's hotkeys, and changes them by a press.
package help

import (
	"fmt"
	"slices"

	"kocka/cart"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/vm/isa"
)

// waitTicks is how long a binding waits for its press. A gamepad has no button to spare for cancelling.
const waitTicks = 6 * isa.FramesPerSecond

// Options say what the screen is about.
type Options struct {
	Names cart.ButtonNames
	// Actions are the hotkeys that work here.
	Actions controls.Actions
	// Online leaves out the keys of player 2.
	Online bool
	// Bindings change through Rebind, whose error says why a change was not stored.
	Bindings *controls.Bindings
	Rebind   func(change func(*controls.Bindings)) error
	// Label returns what the user's keyboard has on a key.
	Label func(controls.Key) string
	// Style is that of the gamepad, and OnGamepad is set if it was used last.
	Style     controls.PadStyle
	OnGamepad bool
}

// Screen is the open help.
type Screen struct {
	Options
	// Closed is set once the user has left, and WantsMenu if that was for the menu of cartridges.
	Closed, WantsMenu bool

	page page
	// items are the page's cells, and selected is an index into them.
	items    []item
	selected int
	// waiting counts down the ticks that are left for the selected binding's press.
	waiting int
	// restoring is set after the first of the two presses that restore the defaults.
	restoring bool
	note      string
	warning   bool
	sheet     *overlay.Sheet
}

// Open opens the help at the game's buttons.
func Open(options Options) *Screen {
	s := &Screen{Options: options}
	s.layOut()
	s.selected = slices.IndexFunc(s.items, func(it item) bool { return it.isBinding })
	if s.OnGamepad {
		s.step(0, -1)
	}
	s.layOut()
	return s
}

// Sheet returns what to show. It is the same pointer until something changes.
func (s *Screen) Sheet() *overlay.Sheet { return s.sheet }

// WaitsForKey reports whether the next key will be bound, whatever it usually does.
func (s *Screen) WaitsForKey() bool {
	return s.waiting > 0 && s.items[s.selected].job.Table != controls.GamepadInputs
}

// Tick is called 60 times a second.
func (s *Screen) Tick() {
	if s.waiting > 0 {
		s.waiting--
		if s.waiting%isa.FramesPerSecond == 0 {
			s.layOut()
		}
	}
}

var (
	keyEscape = controls.KeyNamed("Escape")
	// asGamepad gives the keys that work the screen. They are fixed, so that no binding can lock a user out.
	asGamepad = map[string]controls.PadInput{
		"Up": controls.DpadUp, "Down": controls.DpadDown, "Left": controls.DpadLeft, "Right": controls.DpadRight,
		"Enter": controls.South, "NumpadEnter": controls.South, "Space": controls.South,
		"Escape": controls.East, "Tab": controls.RightShoulder,
	}
)

// Key takes a key that has gone down, and reports whether it was for the screen.
func (s *Screen) Key(key controls.Key) bool {
	defer s.layOut()
	s.OnGamepad = false
	job := s.items[s.selected].job
	input, works := asGamepad[key.String()]
	switch {
	case s.WaitsForKey() && (key != keyEscape || job == hotkey(controls.Pause)):
		s.bindKey(job, key)
	case s.waiting > 0:
		s.waiting = 0
	case works:
		s.navigate(input)
	default:
		return false
	}
	return true
}

// Repeat takes a key that is held down.
func (s *Screen) Repeat(key controls.Key) {
	if input := asGamepad[key.String()]; s.waiting == 0 && input >= controls.DpadUp {
		s.Key(key)
	}
}

// Press takes an input that has gone down on a gamepad of this style.
func (s *Screen) Press(input controls.PadInput, style controls.PadStyle) {
	defer s.layOut()
	s.OnGamepad, s.Style = true, style
	switch {
	case s.WaitsForKey():
		s.waiting = 0
	case s.waiting > 0:
		s.bindInput(s.items[s.selected].job, input)
	default:
		s.navigate(input)
	}
}

// Point takes the index of the sheet's cell under the mouse, or -1.
func (s *Screen) Point(cell int, clicked bool) {
	switch {
	case s.waiting > 0 && clicked:
		s.waiting = 0
	case s.waiting > 0 || cell < 0 || s.items[cell].choose == nil:
		return
	default:
		s.restoring = s.restoring && cell == s.selected
		s.selected = cell
		if clicked {
			s.navigate(controls.South)
		}
	}
	s.layOut()
}

func (s *Screen) navigate(input controls.PadInput) {
	s.note, s.warning = "", false
	s.restoring = s.restoring && input == controls.South
	switch input {
	case controls.DpadUp, controls.LeftStickUp:
		s.step(-1, 0)
	case controls.DpadDown, controls.LeftStickDown:
		s.step(1, 0)
	case controls.DpadLeft, controls.LeftStickLeft:
		s.step(0, -1)
	case controls.DpadRight, controls.LeftStickRight:
		s.step(0, 1)
	case controls.LeftShoulder, controls.RightShoulder:
		s.turnTo(1 - s.page)
	case controls.South:
		s.items[s.selected].choose()
	case controls.East, controls.Guide, controls.Start:
		s.Closed = true
	}
}

// step selects the nearest item in a direction, and comes round at the edges.
func (s *Screen) step(down, right int) {
	const rows, columns = overlay.SheetRows, overlay.SheetColumns
	from, least := s.items[s.selected], rows*columns
	for i, it := range s.items {
		distance := ((it.Column-from.Column)*right + columns) % columns
		if down != 0 {
			distance = ((it.Row-from.Row)*down+rows)%rows*columns + max(it.Column-from.Column, from.Column-it.Column)
		}
		if it.choose != nil && (it.Row == from.Row) == (down == 0) && distance > 0 && distance < least {
			s.selected, least = i, distance
		}
	}
}

// turnTo selects a page's tab. The tabs are the first items.
func (s *Screen) turnTo(p page) { s.page, s.selected = p, int(p) }

func (s *Screen) bindKey(job controls.Job, key controls.Key) {
	s.waiting = 0
	old, taken := s.Bindings.JobOfKey(key)
	switch {
	case key.String() == "":
		s.note, s.warning = "That key cannot be used.", true
	case taken && old != job && old == hotkey(controls.Help):
		s.note, s.warning = s.Label(key)+" opens this help. Give the help another key first.", true
	default:
		s.bind(job, s.Label(key), old, taken, func(b *controls.Bindings) { b.BindKey(job, key) })
	}
}

func (s *Screen) bindInput(job controls.Job, input controls.PadInput) {
	s.waiting = 0
	old, taken := s.Bindings.JobOfInput(input)
	s.bind(job, input.Label(s.Style), old, taken, func(b *controls.Bindings) { b.BindInput(job, input) })
}

func (s *Screen) bind(job controls.Job, label string, old controls.Job, taken bool, change func(*controls.Bindings)) {
	err := s.Rebind(change)
	s.note, s.warning = fmt.Sprintf("%s is now on %s.", s.describe(job), label), taken && old != job
	if s.warning {
		s.note = fmt.Sprintf("%s was taken from %s, which now has %s.", label, s.describe(old), s.bound(old))
	}
	s.report(err)
}

func (s *Screen) restore() {
	s.restoring = !s.restoring
	if s.restoring {
		s.note, s.warning = "Choose it again to undo all your changes to keys and gamepads.", true
		return
	}
	s.note = "The keys and gamepads have their defaults again."
	s.report(s.Rebind(func(b *controls.Bindings) { *b = controls.Default() }))
}

func (s *Screen) report(err error) {
	if err != nil {
		s.note, s.warning = "The change lasts only until you quit. The terminal says why it was not stored.", true
	}
}

package player

import (
	"os"
	"slices"
	"strings"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/vm/isa"
)

// greeting names the keys of the buttons that a cartridge is most likely to ask for, as "press A" does not mean the A key.
func (w *Window) greeting() string {
	var parts []string
	for button, name := range isa.ButtonNames {
		if keys := w.settings.Keyboard[0][button]; len(keys) > 0 && (isa.BtnA|isa.BtnB|isa.BtnStart)>>button&1 != 0 {
			parts = append(parts, w.label(keys[0])+" is button "+name)
		}
	}
	if key := w.KeyName(controls.Help); key != "" {
		parts = append(parts, key+" lists the keys")
	}
	return strings.Join(parts, ", ")
}

// listKeys asks the layout anew each time, as the user may have switched it.
func (w *Window) listKeys() *overlay.Help {
	help := &overlay.Help{
		Buttons: [][]string{{"", "PAD 1", "PAD 2"}},
		Hotkeys: [][]string{{"CONSOLE", ""}},
	}
	if path := w.settings.Path; path != "" {
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, home+"/") {
			path = "~" + path[len(home):]
		}
		help.Footer = "Edit " + path
	}
	for button, name := range isa.ButtonNames {
		row := []string{name}
		for _, buttons := range &w.settings.Keyboard {
			row = append(row, w.labels(buttons[button]))
		}
		help.Buttons = append(help.Buttons, row)
	}
	for action := range controls.NumActions {
		if key := w.KeyName(action); key != "" && (ownActions | w.scene.Actions()).Has(action) {
			help.Hotkeys = append(help.Hotkeys, []string{action.Meaning(), key})
		}
	}
	help.Hotkeys = append(help.Hotkeys, []string{"quit", "Ctrl+Q"})
	return help
}

// KeyName returns what is printed on the action's key, or "" if it has none.
func (w *Window) KeyName(action controls.Action) string {
	if keys := w.settings.Hotkeys[action]; len(keys) > 0 {
		return w.label(keys[0])
	}
	return ""
}

// labels names a left and a right key together, as in "Shift".
func (w *Window) labels(keys []controls.Key) string {
	var labels []string
	for _, key := range keys {
		labels = append(labels, w.label(key))
	}
	if len(labels) == 2 {
		if base, ok := strings.CutSuffix(labels[0], "Left"); ok && base != "" && slices.Contains(labels, base+"Right") {
			return base
		}
	}
	return strings.Join(labels, " ")
}

// label gives the character that the user's layout has on a key. Keys without
// one that the font can show go by their place.
func (w *Window) label(key controls.Key) string {
	if label := w.device.KeyLabel(key); len(label) == 1 && isASCII(label) {
		return label
	}
	return strings.NewReplacer("Escape", "Esc", "Numpad", "Num", "Control", "Ctrl").Replace(key.String())
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool { return char < ' ' || char > '~' })
}

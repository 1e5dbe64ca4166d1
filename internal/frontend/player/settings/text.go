package settings

import (
	"fmt"
	"strconv"
	"strings"

	"kocka/internal/frontend/player/controls"
	"kocka/vm/isa"
)

const generalText = `# The settings of the Kocka-16 player. It reads them when a window opens.
# Whatever you leave out has its default; delete the file to get them all back.
version = %d

scale = %d            # the window's first size, in multiples of 320x180: 2 to 16
full_screen = %t
vsync = %t         # false lowers the delay a little, but the picture may tear
volume = %d          # 0 to 100
captures = %q        # the folder for screenshots and GIFs, as in 'C:\Pictures'; "" is the current one
gif_seconds = %d     # how much the GIF key saves: 1 to 120
first_gamepad = %d    # the pad that the first gamepad works: 1 or 2

# A key is named by its place on a US keyboard, whatever your own prints there:
#   A to Z, 0 to 9, F1 to F12, Up, Down, Left, Right, Space, Enter, Backspace, Tab,
#   Escape, ShiftLeft, ControlRight, AltLeft, Minus, Equal, BracketLeft, Backslash,
#   Semicolon, Quote, Backquote, Comma, Period, Slash, Home, PageUp, Numpad0 and so on.
# Give one key, a list of them, or [] for none.
`

const gamepadText = `
# South, East, West and North are the four face buttons. The others: LeftShoulder,
# RightTrigger, Back, Start, Guide, DpadUp, LeftStickUp, RightStickPress and so on.
[gamepad]
`

// Text returns the settings as a file, with comments.
func (s Settings) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, generalText, version, s.Scale, s.FullScreen, s.VSync, s.Volume, s.Captures, s.GIFSeconds, s.FirstGamepad)
	for player, buttons := range s.Keyboard {
		fmt.Fprintf(&text, "\n[pad%d]\n", player+1)
		for button, keys := range buttons {
			text.WriteString(binding(buttonName(button), keys))
		}
	}
	text.WriteString("\n[hotkeys]\n")
	for action, keys := range s.Hotkeys {
		text.WriteString(binding(controls.Action(action).String(), keys))
	}
	text.WriteString(gamepadText)
	for button, inputs := range s.Gamepad {
		text.WriteString(binding(buttonName(button), inputs))
	}
	return text.String()
}

func buttonName(button int) string { return strings.ToLower(isa.ButtonNames[button]) }

func binding[T fmt.Stringer](name string, inputs []T) string {
	var quoted []string
	for _, input := range inputs {
		quoted = append(quoted, strconv.Quote(input.String()))
	}
	if len(quoted) == 1 {
		return fmt.Sprintf("%s = %s\n", name, quoted[0])
	}
	return fmt.Sprintf("%s = [%s]\n", name, strings.Join(quoted, ", "))
}

package settings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kocka/internal/frontend/player/controls"
	"kocka/vm/isa"
)

const generalText = `# The settings of the Kocka-16 player. It reads them when a window opens.
# Whatever you leave out has its default; delete the file to get them all back.
version = %d

scale = %d            # the window's first size, in multiples of 320x180: 2 to 16
%sfit = true         # fills the window at any size; otherwise all pixels have the same whole size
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
	beforeFit := "# " // the first release refuses a file that has this setting
	if s.Fit {
		beforeFit = ""
	}
	fmt.Fprintf(&text, generalText, version, s.Scale, beforeFit, s.FullScreen, s.VSync, s.Volume, s.Captures, s.GIFSeconds, s.FirstGamepad)
	for _, job := range controls.Jobs {
		if job.Index == 0 && job.Table == controls.GamepadInputs {
			text.WriteString(gamepadText)
		} else if job.Index == 0 {
			fmt.Fprintf(&text, "\n[%s]\n", sections[job.Table])
		}
		line := nameOf(job) + " = " + valueOf(&s.Bindings, job) + "\n"
		if slices.Contains(laterDefaults, line) {
			line = "# " + line
		}
		text.WriteString(line)
	}
	return text.String()
}

// laterDefaults are written as comments, because the first release refuses a file that has these settings.
var laterDefaults = []string{"menu = \"F10\"\n", "runs = \"T\"\n"}

var sections = [...]string{controls.Pad1Keys: "pad1", controls.Pad2Keys: "pad2", controls.HotKeys: "hotkeys", controls.GamepadInputs: "gamepad"}

func buttonName(button int) string { return strings.ToLower(isa.ButtonNames[button]) }

// nameOf returns a job's name within its section.
func nameOf(job controls.Job) string {
	if job.Table == controls.HotKeys {
		return controls.Action(job.Index).String()
	}
	return buttonName(job.Index)
}

// valueOf returns what works a job, as TOML.
func valueOf(b *controls.Bindings, job controls.Job) string {
	if job.Table == controls.GamepadInputs {
		return quote(b.Gamepad[job.Index])
	}
	return quote(*b.Keys(job))
}

func quote[T fmt.Stringer](inputs []T) string {
	var quoted []string
	for _, input := range inputs {
		quoted = append(quoted, strconv.Quote(input.String()))
	}
	if len(quoted) == 1 {
		return quoted[0]
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

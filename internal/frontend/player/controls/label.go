package controls

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kocka/vm"
)

// KeyWithCode returns the key that a browser calls so in KeyboardEvent.code, or 0.
func KeyWithCode(code string) Key {
	for key := range NumKeys {
		if Key(key).Code() == code {
			return Key(key)
		}
	}
	return 0
}

// punctuation is what a US keyboard has on the keys that are named in words.
var punctuation = map[string]string{
	"Minus": "-", "Equal": "=", "BracketLeft": "[", "BracketRight": "]", "Backslash": `\`, "IntlBackslash": `\`,
	"Semicolon": ";", "Quote": "'", "Backquote": "`", "Comma": ",", "Period": ".", "Slash": "/",
}

var keyWords = strings.NewReplacer(
	"Escape", "Esc", "Control", "Ctrl", "ContextMenu", "Menu", "NumpadDivide", "Num /", "NumpadMultiply", "Num *",
	"NumpadSubtract", "Num -", "NumpadAdd", "Num +", "NumpadDecimal", "Num .", "Numpad", "Num ")

var arrows = map[string]string{"Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}

// Label returns what the user sees on the key. Typed is what it types in the user's layout, or "" if that is not known.
func (k Key) Label(typed string) string {
	name := k.String()
	usual, isPunctuation := punctuation[name]
	char, size := utf8.DecodeRuneInString(typed)
	switch {
	case (isPunctuation || len(name) == 1) && size > 0 && size == len(typed) && unicode.IsGraphic(char) && !unicode.IsSpace(char):
		return string(unicode.ToUpper(char))
	case isPunctuation:
		return usual
	case arrows[name] != "":
		return arrows[name]
	}
	for _, side := range []string{"Left", "Right"} {
		if modifier, ok := strings.CutSuffix(name, side); ok {
			return side + " " + keyWords.Replace(modifier)
		}
	}
	return keyWords.Replace(name)
}

// Unbound is the prompt for a button that nothing works.
const Unbound = "none"

// Prompt is like Label, for [vm.Labels]. A letter that the console cannot draw gives way to the US one, which such keyboards also have.
func (k Key) Prompt(typed string) string {
	if label := k.Label(typed); vm.CanLabel(label) {
		return label
	}
	return k.Label("")
}

// JoinSides turns the labels of a left and a right key into one, as in "Shift".
func JoinSides(labels []string) (joined []string) {
	for _, label := range labels {
		_, modifier, _ := strings.Cut(label, " ")
		if slices.Contains(labels, "Left "+modifier) && slices.Contains(labels, "Right "+modifier) {
			label = modifier
		}
		if !slices.Contains(joined, label) {
			joined = append(joined, label)
		}
	}
	return joined
}

// PadStyle is a family of gamepads that have the same things printed on their buttons.
type PadStyle uint8

// The styles. A gamepad of no known family is taken for an Xbox one, as most copy it.
const (
	Xbox PadStyle = iota
	PlayStation
	Nintendo
)

// PadStyleOf guesses the style from a gamepad's name, which in a browser holds its maker's USB number.
func PadStyleOf(name string) PadStyle {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(name), word) })
	}
	switch {
	case has("vendor: 054c", "054c-", "playstation", "dualshock", "dualsense", "ps3", "ps4", "ps5"):
		return PlayStation
	case has("vendor: 057e", "057e-", "nintendo", "joy-con", "switch"):
		return Nintendo
	}
	return Xbox
}

var padLabels = [...][RightStickPress + 1]string{
	Xbox:        {"A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS"},
	PlayStation: {"✕", "○", "□", "△", "L1", "R1", "L2", "R2", "Share", "Options", "L3", "R3"},
	Nintendo:    {"B", "A", "Y", "X", "L", "R", "ZL", "ZR", "-", "+", "LS", "RS"},
}

var otherPadLabels = map[PadInput]string{
	DpadUp: "↑", DpadDown: "↓", DpadLeft: "←", DpadRight: "→", Guide: "Home",
	LeftStickUp: "LS↑", LeftStickDown: "LS↓", LeftStickLeft: "LS←", LeftStickRight: "LS→",
	RightStickUp: "RS↑", RightStickDown: "RS↓", RightStickLeft: "RS←", RightStickRight: "RS→",
}

// Label returns what the user sees on the input of a gamepad in this style.
func (p PadInput) Label(style PadStyle) string {
	if p <= RightStickPress {
		return padLabels[style][p]
	}
	return otherPadLabels[p]
}

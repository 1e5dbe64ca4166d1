// Package controls names keys, gamepad inputs and hotkeys, and holds the
// default bindings. It is small and pure, so that the web player shares it.
package controls

import (
	"strconv"
	"strings"
)

// Key is a position on a keyboard, whatever is printed there: its USB usage
// number, which is also SDL's scancode. It is named after the US layout.
type Key uint8

// NumKeys is the size of a table by [Key].
const NumKeys = 256

var keyNames = func() (names [NumKeys]string) {
	name := func(first int, list string) { copy(names[first:], strings.Fields(list)) }
	name(4, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 3 4 5 6 7 8 9 0")
	name(40, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash")
	name(51, "Semicolon Quote Backquote Comma Period Slash CapsLock")
	for n := 1; n <= 12; n++ {
		names[57+n] = "F" + strconv.Itoa(n)
	}
	name(70, "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown Right Left Down Up NumLock")
	name(84, "NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter Numpad1 Numpad2 Numpad3 Numpad4")
	name(93, "Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 NumpadDecimal IntlBackslash ContextMenu")
	name(224, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight")
	return names
}()

// KeyNames lists the names of the keys, with "" at the numbers that have none.
func KeyNames() []string { return keyNames[:] }

// KeyNamed returns the key with this name, in any letter case, or 0.
func KeyNamed(name string) Key {
	for key, known := range &keyNames {
		if strings.EqualFold(name, known) {
			return Key(key)
		}
	}
	return 0
}

func (k Key) String() string { return keyNames[k] }

// Code returns what a browser calls the key in KeyboardEvent.code.
func (k Key) Code() string {
	switch name := k.String(); {
	case len(name) == 1 && name[0] <= '9':
		return "Digit" + name
	case len(name) == 1:
		return "Key" + name
	case name == "Up" || name == "Down" || name == "Left" || name == "Right":
		return "Arrow" + name
	default:
		return name
	}
}

//go:build !js

package browser

import (
	"fmt"
	"slices"
	"strings"
)

// key is one of a US keyboard's keys.
type key struct {
	// code and name are KeyboardEvent.code and KeyboardEvent.key, and shifted is the name with Shift.
	code, name, shifted string
	// number is the key's number on Windows, and webDriver the character that stands for it there.
	number    int64
	webDriver rune
}

// stroke is a key going down or up.
type stroke struct {
	key
	down bool
}

var keyboard = func() []key {
	var keys []key
	named := func(code, name string, number int64, webDriver rune) {
		keys = append(keys, key{code, name, name, number, webDriver})
	}
	for _, k := range []struct {
		name      string
		number    int64
		webDriver rune
	}{
		{"Backspace", 8, '\ue003'}, {"Tab", 9, '\ue004'}, {"Enter", 13, '\ue006'}, {"Escape", 27, '\ue00c'},
		{"PageUp", 33, '\ue00e'}, {"PageDown", 34, '\ue00f'}, {"End", 35, '\ue010'}, {"Home", 36, '\ue011'},
		{"ArrowLeft", 37, '\ue012'}, {"ArrowUp", 38, '\ue013'}, {"ArrowRight", 39, '\ue014'}, {"ArrowDown", 40, '\ue015'},
		{"Insert", 45, '\ue016'}, {"Delete", 46, '\ue017'},
	} {
		named(k.name, k.name, k.number, k.webDriver)
	}
	named("ShiftLeft", "Shift", 16, '\ue008')
	named("ControlLeft", "Control", 17, '\ue009')
	named("AltLeft", "Alt", 18, '\ue00a')
	named("Space", " ", 32, ' ')
	for i := range 12 {
		named(fmt.Sprint("F", i+1), fmt.Sprint("F", i+1), int64(112+i), '\ue031'+rune(i))
	}
	typing := func(code string, plain, shifted byte, number int64) {
		keys = append(keys, key{code, string(plain), string(shifted), number, rune(plain)})
	}
	for i := range byte(26) {
		typing("Key"+string('A'+i), 'a'+i, 'A'+i, int64('A'+i))
	}
	for i := range byte(10) {
		typing("Digit"+string('0'+i), '0'+i, ")!@#$%^&*("[i], int64('0'+i))
	}
	for i, code := range strings.Fields("Semicolon Equal Comma Minus Period Slash Backquote BracketLeft Backslash BracketRight Quote") {
		typing(code, ";=,-./`[\\]'"[i], `:+<_>?~{|}"`[i], []int64{186, 187, 188, 189, 190, 191, 192, 219, 220, 221, 222}[i])
	}
	return keys
}()

var otherNames = map[string]string{"Ctrl": "Control", "Mod": "Control", "\n": "Enter", "\t": "Tab"}

// keyCalled finds a key by its code, such as "KeyZ", or its name, such as "z", "Z" or "Ctrl".
func keyCalled(name string) (key, bool) {
	i := slices.IndexFunc(keyboard, func(k key) bool {
		return name == k.code || name == k.name || name == k.shifted || otherNames[name] == k.name
	})
	return keyboard[max(i, 0)], i >= 0
}

func (b *Tab) key(name string) key {
	b.Helper()
	k, found := keyCalled(name)
	if !found {
		b.Fatalf("there is no key %q", name)
	}
	return k
}

// together presses keys in order, and lets them go in reverse.
func together(keys ...key) (strokes []stroke) {
	for _, k := range keys {
		strokes = append(strokes, stroke{k, true})
	}
	for _, k := range slices.Backward(keys) {
		strokes = append(strokes, stroke{k, false})
	}
	return strokes
}

// Down holds a key, such as "ArrowLeft", "KeyX" or "Shift". A modifier counts for the mouse too.
func (b *Tab) Down(name string) { b.Check(b.driver.keys(stroke{b.key(name), true})) }

// Up lets a key go.
func (b *Tab) Up(name string) { b.Check(b.driver.keys(stroke{b.key(name), false})) }

// Press presses keys or shortcuts in turn, such as "Enter", "B" and "Ctrl+Shift+Z". Only "Shift+" holds Shift.
func (b *Tab) Press(shortcuts ...string) {
	b.Helper()
	for _, shortcut := range shortcuts {
		var keys []key
		for name := range strings.SplitSeq(shortcut, "+") {
			keys = append(keys, b.key(name))
		}
		b.Check(b.driver.keys(together(keys...)...))
	}
}

// Type types a text, key by key.
func (b *Tab) Type(text string) {
	b.Helper()
	var strokes []stroke
	for _, character := range text {
		name := string(character)
		switch k, found := keyCalled(name); {
		case !found:
			strokes = append(strokes, together(key{name: name, shifted: name, webDriver: character})...)
		case name == k.shifted && name != k.name:
			strokes = append(strokes, together(b.key("Shift"), k)...)
		default:
			strokes = append(strokes, together(k)...)
		}
	}
	b.Check(b.driver.keys(strokes...))
}

// Insert puts a text in at once, as pasting does, so that an editor neither completes nor indents it.
func (b *Tab) Insert(text string) {
	b.Helper()
	b.Do(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %[1]q);
		const paste = Object.defineProperty(new Event("paste", {bubbles: true, cancelable: true}), "clipboardData", {value: clipboardData});
		document.activeElement.dispatchEvent(paste) && document.execCommand("insertText", false, %[1]q);
	}`, text)
}

// Fill clicks a field, and types over what it holds.
func (b *Tab) Fill(selector, text string) {
	b.Helper()
	b.Click(selector)
	b.Press("Ctrl+A")
	if text == "" {
		b.Press("Backspace")
	}
	b.Type(text)
}

// Choose picks the option of a <select> that has this text or value. The open list is no part of the page, so no key can.
func (b *Tab) Choose(selector, option string) {
	b.Helper()
	b.Await("[...find(%q).options].some((o) => (o.text === %[2]q || o.value === %[2]q) && (o.selected = true) && "+
		`["input", "change"].every((kind) => o.closest("select").dispatchEvent(new Event(kind, {bubbles: true}))))`, selector, option)
}

package controls

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"kocka/vm/isa"
)

func TestKeysHaveTheirUSBNumbersAndBrowserCodes(t *testing.T) {
	for key, code := range map[Key]string{
		4: "KeyA", 29: "KeyZ", 30: "Digit1", 39: "Digit0", 44: "Space", 49: "Backslash", 57: "CapsLock", 58: "F1", 69: "F12",
		79: "ArrowRight", 82: "ArrowUp", 88: "NumpadEnter", 98: "Numpad0", 100: "IntlBackslash", 225: "ShiftLeft", 231: "MetaRight",
	} {
		if key.Code() != code || KeyNamed(key.String()) != key {
			t.Errorf("key %d is %q, with the code %q; want %q", key, key, key.Code(), code)
		}
	}
}

func TestEveryDefaultKeyHasOneJob(t *testing.T) {
	b := Default()
	seen := map[Key]bool{0: true}
	for _, keys := range slices.Concat(b.Keyboard[0][:], b.Keyboard[1][:], b.Hotkeys[:]) {
		if len(keys) == 0 {
			t.Error("a button or an action has no key")
		}
		for _, key := range keys {
			if seen[key] {
				t.Errorf("the key %q is unknown or used twice", key)
			}
			seen[key] = true
		}
	}
}

func TestLatchLosesNoPressAndCatchesUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var l Latch
		var held, pressed, shown isa.Buttons
		for _, next := range rapid.SliceOf(rapid.Uint16Max(uint16(isa.AllButtons))).Draw(t, "pads") {
			held = isa.Buttons(next)
			pressed |= held
			l.Set(held)
		}
		for range maxOwed {
			shown |= l.Take()
		}
		if last := l.Take(); shown != pressed || last != held {
			t.Errorf("shown %012b of %012b, and then %012b for %012b", shown, pressed, last, held)
		}
	})
}

package player

import (
	"image"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/frontend/player/settings"
	"kocka/test/devicetest"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

const namedGame = `
button A "Jump"
button B "Run"
proc main
    ld   r1, [POINTER_X]
end`

func (r *rig) show(t *testing.T, source string) {
	r.Show(harness.Source(source).PowerOn(t, vm.Boot{}).Machine)
}

func (r *rig) tap(keys ...string) {
	r.fake.Tap(keys...)
	r.run(1)
}

func (r *rig) move(id device.GamepadID, input controls.PadInput, travel int) {
	r.fake.Send(device.Event{Kind: device.GamepadMoved, Gamepad: id, Input: input, Travel: travel})
}

func (r *rig) tapGamepad(id device.GamepadID, inputs ...controls.PadInput) {
	for _, input := range inputs {
		r.move(id, input, device.FullTravel)
		r.move(id, input, 0)
	}
	r.run(1)
}

// helpText returns the help's rows, with bars between their cells, and then its note.
func (r *rig) helpText() string {
	var rows [overlay.SheetRows]string
	for _, cell := range r.help.Sheet().Cells {
		rows[cell.Row] += "|" + cell.Text
	}
	return strings.Join(rows[:], "|\n") + "|\n" + r.help.Sheet().Note
}

func (r *rig) expectHelp(t *testing.T, parts ...string) {
	t.Helper()
	for _, part := range parts {
		part, unwanted := strings.CutPrefix(part, "!")
		if text := r.helpText(); strings.Contains(text, part) == unwanted {
			t.Errorf("whether the help has %q should be %t:\n%s", part, !unwanted, text)
		}
	}
}

// storedRig has a settings file, and shows namedGame.
func storedRig(t *testing.T) (r *rig, stored func() controls.Bindings) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	load := func() settings.Settings {
		s, err := settings.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	r = newRig(t, func(_ *devicetest.Device, s *settings.Settings) { *s = load() })
	r.show(t, namedGame)
	return r, func() controls.Bindings { return load().Bindings }
}

func TestKeysGoByPositionAndTheHelpShowsTheirLabels(t *testing.T) {
	r := newRig(t, func(d *devicetest.Device, _ *settings.Settings) {
		d.Layout = map[controls.Key]string{controls.KeyNamed("Z"): "W", controls.KeyNamed("Semicolon"): "ô", controls.KeyNamed("U"): "Г"}
	})
	r.fake.Tap("Z", "F1")
	r.expectPads(t, vm.Pads{isa.BtnB})
	r.expectHelp(t, "|B|W|U|B|", "|R|Shift|M|RB RT|", "|SELECT|Backspace|Ô|Back|")
	r.tap("Tab")
	r.expectHelp(t, "|Pause|Esc Pause|", "|Screenshot|F12|", "!Rewind", "!another game")
	if !r.last.Away {
		t.Errorf("the scene gets %+v", r.last)
	}
}

func TestRebindingByKeyboardAlone(t *testing.T) {
	r, stored := storedRig(t)
	r.tap("F1")
	r.expectHelp(t, "|Jump|X|O|A|", "|Run|Z|U|B|", "!START")
	r.tap("Enter", "Escape", "Enter", "F1")
	r.expectHelp(t, "|Jump|X|", "F1 opens this help")
	r.tap("Enter", "Z")
	r.expectHelp(t, "|Jump|Z|", "|Run|none|", `Z was taken from "Run", which now has none.`)
	r.tap("Down", "Right", "Enter", "ShiftLeft")
	r.expectHelp(t, `Left Shift was taken from "Button R", which now has Right Shift.`)
	r.tap("Escape")
	r.expectPads(t, vm.Pads{})
	r.fake.Tap("Z", "X", "ShiftLeft")
	r.expectPads(t, vm.Pads{isa.BtnA, isa.BtnB})
	if labels := r.Labels(); labels[0][4] != "Z" || labels[0][5] != "none" || !reflect.DeepEqual(stored().Keyboard[1], r.settings.Keyboard[1]) {
		t.Errorf("the prompts are %q, and the file has %v", labels, stored())
	}

	r.tap("F1", "Up", "Up", "Enter")
	r.expectHelp(t, "|Jump|Z|", "Choose it again")
	r.tap("Enter")
	r.expectHelp(t, "|Jump|X|")
	if !reflect.DeepEqual(stored(), controls.Default()) {
		t.Errorf("after restoring the defaults, the file has %v", stored())
	}
}

func TestRebindingByGamepadAlone(t *testing.T) {
	r, stored := storedRig(t)
	r.fake.Send(device.Event{Kind: device.GamepadAdded, Style: controls.PlayStation})
	r.move(0, controls.Back, device.FullTravel)
	r.tapGamepad(0, controls.Start, controls.Back, controls.South, controls.East)
	r.expectHelp(t, "|Jump|X|O|○|", `○ was taken from "Run"`)
	r.tapGamepad(0, controls.DpadDown, controls.South)
	r.run(7 * 60)
	r.expectHelp(t, "|Run|Z|U|none|", "!Press")
	r.DropPresses()

	r.move(0, controls.East, device.FullTravel)
	r.expectPads(t, vm.Pads{}, vm.Pads{})
	r.move(0, controls.East, 0)
	r.move(0, controls.East, device.FullTravel)
	r.expectPads(t, vm.Pads{isa.BtnA})
	if got := stored().Gamepad[4]; !slices.Equal(got, []controls.PadInput{controls.East}) {
		t.Errorf("the file has %v", got)
	}
}

func TestAChangeThatCannotBeStoredStillWorks(t *testing.T) {
	r, _ := storedRig(t)
	if err := os.WriteFile(r.settings.Path, []byte("half an edit"), 0o666); err != nil {
		t.Fatal(err)
	}
	r.tap("F1", "Enter", "Q")
	r.expectHelp(t, "|Jump|Q|", "only until you quit")
	if text, _ := os.ReadFile(r.settings.Path); string(text) != "half an edit" || len(r.notices) != 1 {
		t.Errorf("the file holds %q, and the terminal %q", text, r.notices)
	}
}

func TestPromptsFollowWhatEachPlayerUsedLast(t *testing.T) {
	r := newRig(t, nil)
	expect := func(first, second string) {
		t.Helper()
		r.run(1)
		if labels := r.Labels(); labels[0][4] != first || labels[1][4] != second {
			t.Errorf("button A is %q and %q, want %q and %q", labels[0][4], labels[1][4], first, second)
		}
	}
	r.fake.Send(device.Event{Kind: device.GamepadAdded, Style: controls.PlayStation}, device.Event{Kind: device.GamepadAdded, Gamepad: 1, Style: controls.Nintendo})
	r.move(0, controls.LeftStickUp, 3000) // a stick that drifts
	expect("X", "O")
	r.tapGamepad(1, controls.DpadUp)
	expect("X", "B")
	r.tapGamepad(0, controls.DpadUp)
	r.tap("F4")
	expect("✕", "B")
	r.tap("I")
	expect("✕", "O")
	r.fake.Layout = map[controls.Key]string{controls.KeyNamed("O"): "r"}
	r.fake.Send(device.Event{Kind: device.GamepadRemoved}, device.Event{Kind: device.LayoutChanged})
	expect("X", "R")

	r.PlayAsOne()
	expect("X", "X")
	r.tapGamepad(1, controls.DpadUp)
	expect("B", "B")
}

func TestTheOrderOfPressesReachesTheConsole(t *testing.T) {
	r := newRig(t, nil)
	r.tap("Space", "Left", "X")
	want := vm.PressOrder(0).Then(isa.BtnX).Then(isa.BtnLeft).Then(isa.BtnA)
	if got := r.Input().Order[0]; got != want {
		t.Errorf("the order is %#x, want %#x", got, want)
	}
}

func (r *rig) click(at image.Point) {
	r.fake.Send(device.Event{Kind: device.MouseChanged, At: at, Buttons: isa.PointerLeft}, device.Event{Kind: device.MouseChanged, At: at})
	r.run(1)
}

func TestTheShortestClickCountsAtItsPixel(t *testing.T) {
	for _, test := range []struct{ window, at, want image.Point }{
		{image.Pt(640, 360), image.Pt(639, 359), image.Pt(319, 179)},
		{image.Pt(1366, 768), image.Pt(43, 24), image.Pt(0, 0)},
		{image.Pt(1366, 768), image.Pt(42, 23), image.Pt(-1, -1)},
		{image.Pt(1366, 768), image.Pt(1322, 744), image.Pt(319, 180)},
		{image.Pt(3840, 2160), image.Pt(-13, 1211), image.Pt(-2, 100)},
	} {
		r := newRig(t, func(d *devicetest.Device, _ *settings.Settings) { d.WindowSize = test.window })
		r.show(t, namedGame)
		r.click(test.at)
		for _, buttons := range []isa.PointerButtons{isa.PointerLeft, 0} {
			if got, want := r.Input().Pointers[0], (vm.Pointer{X: int16(test.want.X), Y: int16(test.want.Y), Buttons: buttons}); got != want {
				t.Errorf("%v in a window of %v gives %+v, want %+v", test.at, test.window, got, want)
			}
		}
	}
}

func TestOnlyACartridgeThatReadsThePointerGetsItAndItsCursor(t *testing.T) {
	r := newRig(t, func(_ *devicetest.Device, s *settings.Settings) { s.FullScreen = true })
	for source, reads := range map[string]bool{namedGame: true, "proc main\nend": false} {
		r.show(t, source)
		r.click(image.Pt(50, 50))
		r.DropPresses()
		if got := r.Input().Pointers[0]; r.fake.CursorHidden == reads || (got != vm.Pointer{}) != reads {
			t.Errorf("%q gets %+v, and whether the cursor is hidden is %t", source, got, r.fake.CursorHidden)
		}
	}
}

func TestAClickOnTheHelpDoesNotReachTheGame(t *testing.T) {
	r, _ := storedRig(t)
	r.tap("F1")
	r.click(image.Pt(220, 512))
	if got := r.Input().Pointers[0]; r.help != nil || got.Buttons != 0 {
		t.Errorf("after a click on Close the game gets %+v, and whether the help is open is %t", got, r.help != nil)
	}
}

package player

import (
	"slices"
	"testing"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/settings"
	"kocka/test/devicetest"
	"kocka/vm"
	"kocka/vm/isa"
)

// expectPads runs a tick for each of the pads wanted.
func (r *rig) expectPads(t *testing.T, want ...vm.Pads) {
	t.Helper()
	var got []vm.Pads
	r.each = func() { got = append(got, r.Input().Pads) }
	r.run(len(want))
	if !slices.Equal(got, want) {
		t.Errorf("the frames have pads %v, want %v", got, want)
	}
}

func TestTwoPlayersShareAKeyboard(t *testing.T) {
	r := newRig(t, nil)
	for _, key := range []string{"Left", "Space", "ShiftLeft", "ShiftRight", "L", "O"} {
		r.fake.Down(key)
	}
	r.fake.Up("ShiftLeft")
	held := vm.Pads{isa.BtnLeft | isa.BtnX | isa.BtnR, isa.BtnRight | isa.BtnA}
	r.expectPads(t, held, held)
}

func TestPressesWithinOneFrameCount(t *testing.T) {
	r, a := newRig(t, nil), vm.Pads{isa.BtnA}
	r.fake.Tap("X")
	r.expectPads(t, a, vm.Pads{})
	r.fake.Tap("X", "X")
	r.expectPads(t, a, vm.Pads{}, a, vm.Pads{}, vm.Pads{})
	r.fake.Down("X")
	r.expectPads(t, a)
	r.fake.Up("X")
	r.fake.Down("X")
	r.expectPads(t, vm.Pads{}, a, a)
}

func TestLosingTheFocusReleasesKeys(t *testing.T) {
	r := newRig(t, nil)
	r.fake.Down("Left")
	r.fake.Down("Tab")
	r.expectPads(t, vm.Pads{isa.BtnLeft})
	r.fake.Send(device.Event{Kind: device.FocusLost})
	r.expectPads(t, vm.Pads{})
	if r.last != (Input{Away: true}) {
		t.Errorf("without the focus, the scene gets %+v", r.last)
	}
	r.fake.Send(device.Event{Kind: device.FocusGained})
	r.expectPads(t, vm.Pads{})
	if r.last != (Input{}) {
		t.Errorf("with the focus back, the scene gets %+v", r.last)
	}
}

func TestDesktopShortcutsDoNotReachTheGame(t *testing.T) {
	r := newRig(t, nil)
	r.fake.Down("AltLeft")
	r.fake.Tap("Tab", "Enter")
	r.fake.Up("AltLeft")
	r.expectPads(t, vm.Pads{})
	if r.last != (Input{}) || !r.fake.FullScreen {
		t.Errorf("after Alt+Tab and Alt+Enter the scene gets %+v, and full screen is %t", r.last, r.fake.FullScreen)
	}
	r.fake.Down("ControlLeft")
	r.fake.Tap("Q")
	r.run(1)
	if !r.Closed() {
		t.Error("Ctrl+Q does not close the window")
	}
}

func TestAModifierCanBeAButton(t *testing.T) {
	r := newRig(t, func(_ *devicetest.Device, s *settings.Settings) {
		s.Keyboard[0][0] = []controls.Key{controls.KeyNamed("AltLeft")}
	})
	r.fake.Down("AltLeft")
	r.fake.Down("Left")
	r.expectPads(t, vm.Pads{isa.BtnUp | isa.BtnLeft})
}

func TestGamepadsComeAndGo(t *testing.T) {
	r := newRig(t, nil)
	for id, input := range []controls.PadInput{controls.South, controls.East, controls.DpadUp} {
		r.fake.Send(device.Event{Kind: device.GamepadAdded, Gamepad: device.GamepadID(id)},
			device.Event{Kind: device.GamepadMoved, Gamepad: device.GamepadID(id), Input: input, Travel: device.FullTravel})
	}
	r.expectPads(t, vm.Pads{isa.BtnA, isa.BtnB})
	// The second player keeps their pad, and the one that waited takes the free seat.
	r.fake.Send(device.Event{Kind: device.GamepadRemoved, Gamepad: 0})
	r.expectPads(t, vm.Pads{isa.BtnUp, isa.BtnB})
	r.fake.Send(device.Event{Kind: device.GamepadRemoved, Gamepad: 1}, device.Event{Kind: device.GamepadRemoved, Gamepad: 2})
	r.expectPads(t, vm.Pads{})
}

func TestAStickDoesNotFlutter(t *testing.T) {
	r := newRig(t, func(_ *devicetest.Device, s *settings.Settings) { s.FirstGamepad = 2 })
	r.fake.Send(device.Event{Kind: device.GamepadAdded})
	for _, step := range []struct {
		travel int
		want   isa.Buttons
	}{{15000, 0}, {17000, isa.BtnLeft}, {15000, isa.BtnLeft}, {9000, 0}} {
		r.fake.Send(device.Event{Kind: device.GamepadMoved, Input: controls.LeftStickLeft, Travel: step.travel})
		r.expectPads(t, vm.Pads{0, step.want})
	}
}

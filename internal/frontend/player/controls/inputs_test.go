package controls

import (
	"slices"
	"testing"

	"kocka/vm"
	"kocka/vm/isa"
)

func TestAFramesPressesKeepTheirOrder(t *testing.T) {
	var in Inputs
	in.Pads[1].Set(isa.BtnA)
	in.Pads[1].Set(isa.BtnA | isa.BtnLeft)
	want := vm.PlayerInput{Buttons: isa.BtnA | isa.BtnLeft, Order: vm.PressOrder(0).Then(isa.BtnA).Then(isa.BtnLeft)}
	if got := in.TakeAsOne(); got != want {
		t.Errorf("two presses give %+v, not %+v", got, want)
	}
	in.Pads[1].Set(isa.BtnA | isa.BtnB)
	if got := in.Take(); got != (vm.Input{Pads: vm.Pads{0, isa.BtnA | isa.BtnB}}) {
		t.Errorf("one more press gives %+v", got)
	}
}

func TestAClickWithinAFrameIsSeenWhereItWas(t *testing.T) {
	var l PointerLatch
	l.Set(-0.5, 2.9, isa.PointerLeft)
	l.Set(3, 4, isa.PointerLeft)
	l.Set(5, 6, 0)
	l.Set(1e9, -1e9, 0)
	for frame, want := range []vm.Pointer{{X: -1, Y: 2, Buttons: isa.PointerLeft}, {X: 5, Y: 6}, {X: 32767, Y: -32768}} {
		if got := l.Take(); got != want {
			t.Errorf("frame %d sees %+v, not %+v", frame, got, want)
		}
	}
}

func TestLabels(t *testing.T) {
	for _, test := range []struct{ code, typed, label, prompt string }{
		{"KeyZ", "", "Z", "Z"}, {"KeyZ", "y", "Y", "Y"}, {"KeyQ", "й", "Й", "Q"}, {"Semicolon", "é", "É", "É"},
		{"BracketLeft", "Dead", "[", "["}, {"Space", " ", "Space", "Space"}, {"ArrowLeft", "", "←", "←"},
		{"Numpad4", "4", "Num 4", "Num 4"}, {"ControlRight", "", "Right Ctrl", "Right Ctrl"},
	} {
		if key := KeyWithCode(test.code); key.Label(test.typed) != test.label || key.Prompt(test.typed) != test.prompt {
			t.Errorf("%+v: the label is %q, and the prompt %q", test, key.Label(test.typed), key.Prompt(test.typed))
		}
	}
	if got := JoinSides([]string{"Left Shift", "Left Alt", "Right Shift"}); !slices.Equal(got, []string{"Shift", "Left Alt"}) {
		t.Errorf("the joined labels are %q", got)
	}
	for _, name := range []string{"Xbox Wireless Controller", "PS5 Controller", "Nintendo Switch Pro Controller"} {
		seen := map[string]bool{"": true}
		for input := range NumPadInputs {
			label := input.Label(PadStyleOf(name))
			if seen[label] || !vm.CanLabel(label) {
				t.Errorf("on %s, %v has the label %q, which is empty, taken or cannot be drawn", name, input, label)
			}
			seen[label] = true
		}
	}
}

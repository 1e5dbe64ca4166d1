package menu

import (
	"image"
	"testing"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/settings"
	"kocka/internal/toolchain/project"
	"kocka/test/devicetest"
	"kocka/test/harness"
	"kocka/vm/isa"
)

// slowHands gives one event every few ticks.
type slowHands struct {
	*devicetest.Device
	polls int
}

func (h *slowHands) Poll() (device.Event, bool) {
	h.polls++
	if h.polls%4 != 0 {
		return device.Event{}, false
	}
	return h.Device.Poll()
}

func TestChoosing(t *testing.T) {
	c := harness.Source("proc main\nend").Cartridge(t)
	games := []project.Builtin{{Name: "first", Cartridge: c}, {Name: "second", Cartridge: c}, {Name: "third", Cartridge: c}}
	for want, act := range map[string]func(*devicetest.Device){
		"second": func(d *devicetest.Device) { d.Tap("Enter") },
		"first":  func(d *devicetest.Device) { d.Tap("Down", "Down", "X") },
		"":       func(d *devicetest.Device) { d.Tap("Up", "Escape", "Enter") },
		"third": func(d *devicetest.Device) {
			d.Send(device.Event{Kind: device.MouseChanged, At: image.Pt(220, 245), Buttons: isa.PointerLeft})
		},
	} {
		hands := &slowHands{Device: devicetest.New()}
		window, err := player.Open(func(device.Config) (device.Device, error) { return hands, nil }, player.Options{Settings: settings.Default()})
		if err != nil {
			t.Fatal(err)
		}
		act(hands.Device)
		hands.Send(device.Event{Kind: device.Closed})
		if got := Choose(window, games, "second"); got != want {
			t.Errorf("the choice is %q, want %q", got, want)
		}
	}
}

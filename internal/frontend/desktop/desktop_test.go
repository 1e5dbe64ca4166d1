//go:build cgo && linux

package desktop

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/settings"
	"kocka/test/harness"
	"kocka/test/virtualpad"
	"kocka/vm"
	"kocka/vm/isa"
)

// until is a scene that ends when its function says so.
type until func() bool

func (until) Actions() controls.Actions { return 0 }
func (u until) Tick(player.Input) bool  { return !u() }

// rig is a window on real SDL, with drivers that need no hardware.
type rig struct {
	*player.Window
	t       *testing.T
	device  device.Device
	notices []string
}

func newRig(t *testing.T, audioDriver, audioFile string) *rig {
	runtime.LockOSThread()
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	t.Setenv("SDL_AUDIODRIVER", audioDriver)
	t.Setenv("SDL_DISKAUDIOFILE", audioFile)
	r := &rig{t: t}
	open := func(config device.Config) (d device.Device, err error) {
		r.device, err = Open(config)
		return r.device, err
	}
	var err error
	r.Window, err = player.Open(open, player.Options{Settings: settings.Default(), Notify: func(m string) { r.notices = append(r.notices, m) }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func (r *rig) await(what string, done func() bool) {
	r.t.Helper()
	deadline := time.Now().Add(30 * time.Second)
	r.Run(until(func() bool { return done() || time.Now().After(deadline) }))
	if time.Now().After(deadline) {
		r.t.Fatalf("waited in vain for %s", what)
	}
}

func (r *rig) awaitPads(want vm.Pads) {
	r.t.Helper()
	r.await("the pads", func() bool { return r.Input().Pads == want })
}

func TestGamepadsArePluggedInDuringPlay(t *testing.T) {
	r := newRig(t, "dummy", "")
	if sdl.NumJoysticks() > 0 {
		t.Skip("a real gamepad is plugged in")
	}
	first := virtualpad.Plug()
	r.awaitPads(vm.Pads{})
	first.Press(sdl.CONTROLLER_BUTTON_X)
	first.Tilt(sdl.CONTROLLER_AXIS_LEFTX, -30000)
	r.awaitPads(vm.Pads{isa.BtnX | isa.BtnLeft})
	first.Tilt(sdl.CONTROLLER_AXIS_LEFTX, 30000)
	one := isa.BtnX | isa.BtnRight
	for range 2 {
		second := virtualpad.Plug()
		r.awaitPads(vm.Pads{one})
		second.Press(sdl.CONTROLLER_BUTTON_START)
		second.Press(sdl.CONTROLLER_BUTTON_DPAD_DOWN)
		r.awaitPads(vm.Pads{one, isa.BtnStart | isa.BtnDown})
		second.Unplug()
		r.awaitPads(vm.Pads{one})
	}
	first.Unplug()
	r.awaitPads(vm.Pads{})
}

func TestAGamepadThatIsUsedLabelsThePrompts(t *testing.T) {
	r := newRig(t, "dummy", "")
	if sdl.NumJoysticks() > 0 {
		t.Skip("a real gamepad is plugged in")
	}
	const buttonL = 8
	pad := virtualpad.Plug()
	r.awaitPads(vm.Pads{})
	pad.Press(sdl.CONTROLLER_BUTTON_A)
	r.await("the gamepad's label", func() bool { return r.Labels()[0][buttonL] == "LB" })
	pad.Unplug()
	r.await("the key's label", func() bool { return r.Labels()[0][buttonL] == "C" })
}

func TestSoundReachesTheDriver(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sound.raw")
	r := newRig(t, "disk", path)
	if err := r.device.QueueSound([]int16{0x0201, 0x0403, 0x0605, 0x0807}); err != nil {
		t.Fatal(err)
	}
	r.await("the samples", func() bool {
		played, _ := os.ReadFile(path)
		return bytes.Contains(played, []byte{1, 2, 3, 4, 5, 6, 7, 8})
	})
}

func TestASoundDeviceThatFailsGetsOneMessage(t *testing.T) {
	for driver, file := range map[string]string{"no-such-driver": "", "disk": "/dev/full"} {
		t.Run(driver, func(t *testing.T) {
			r := newRig(t, driver, file)
			r.await("a message", func() bool { return len(r.notices) > 0 })
			ticks := 0
			r.await("more frames", func() bool { ticks++; return ticks > 10 })
			if len(r.notices) != 1 || !strings.Contains(r.notices[0], "no sound") {
				t.Errorf("the messages are %q", r.notices)
			}
		})
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	d := newRig(t, "dummy", "").device
	layer := &device.Layer{Image: player.Icon(16), Changed: true}
	layer.Place = layer.Image.Rect
	samples := make([]int16, 2)
	if n := testing.AllocsPerRun(10, func() {
		d.Poll()
		d.QueuedSound()
		if d.QueueSound(samples) != nil || d.Present(layer, layer, layer) != nil {
			t.Error(sdl.GetError())
		}
	}); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestTexturesAreMadeAgainAfterADeviceReset(t *testing.T) {
	r := newRig(t, "dummy", "")
	d := r.device.(*desktop)
	before := d.textures
	if _, err := sdl.PushEvent(&sdl.RenderEvent{Type: sdl.RENDER_DEVICE_RESET}); err != nil {
		t.Fatal(err)
	}
	r.await("new textures", func() bool { return d.textures[0] != before[0] && d.textures[1] != before[1] })
	if len(r.notices) > 0 {
		t.Error(r.notices)
	}
}

func TestOnlyARunningGameKeepsTheScreenSaverOff(t *testing.T) {
	r := newRig(t, "dummy", "")
	m := harness.Source("proc main\nend").PowerOn(t, vm.Boot{}).Machine
	r.await("the screen saver to be off", func() bool {
		r.Play(m)
		return !sdl.IsScreenSaverEnabled()
	})
	r.await("the screen saver to be on", sdl.IsScreenSaverEnabled)
}

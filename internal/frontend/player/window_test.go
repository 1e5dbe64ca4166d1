package player

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/settings"
	"kocka/test/devicetest"
	"kocka/vm"
)

// rig is a window on a fake computer, and the scene in it.
type rig struct {
	*Window
	fake *devicetest.Device
	// each is called in every tick.
	each      func()
	ticksLeft int
	last      Input

	noticesMu sync.Mutex
	notices   []string
}

func newRig(t *testing.T, prepare func(*devicetest.Device, *settings.Settings)) *rig {
	r := &rig{fake: devicetest.New(), each: func() {}}
	options := Options{Title: "Test", Settings: settings.Default(), Notify: func(message string) {
		r.noticesMu.Lock()
		defer r.noticesMu.Unlock()
		r.notices = append(r.notices, message)
	}}
	if prepare != nil {
		prepare(r.fake, &options.Settings)
	}
	var err error
	if r.Window, err = Open(r.fake.Open, options); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) Actions() controls.Actions { return controls.Of(controls.Pause) }

func (r *rig) Tick(in Input) bool {
	r.each()
	r.last = in
	r.ticksLeft--
	return r.ticksLeft > 0
}

func (r *rig) run(ticks int) {
	r.ticksLeft = ticks
	r.Run(r)
}

// animate changes the picture in every tick, so that each must be presented.
func (r *rig) animate() {
	var picture vm.Picture
	before := r.each
	r.each = func() {
		before()
		picture[0][0] ^= 1
		r.shared.picture = picture
	}
}

func TestSixtyFramesASecondOnAnyDisplay(t *testing.T) {
	for _, refresh := range []float64{0, 30, 50, 59.94, 60, 75, 144} {
		t.Run(fmt.Sprint(refresh), func(t *testing.T) {
			const seconds = 10
			r := newRig(t, func(d *devicetest.Device, _ *settings.Settings) {
				d.Refresh, d.Oversleep = refresh, 700*time.Microsecond
			})
			r.animate()
			r.run(60*seconds + 1)
			if late := r.fake.Clock - seconds*time.Second; late < 0 || late > 40*time.Millisecond {
				t.Errorf("%d seconds of frames took %v", seconds, r.fake.Clock)
			}
			if r.fake.Sleeps > 60*seconds+1 {
				t.Errorf("the loop spins: it woke %d times", r.fake.Sleeps)
			}
		})
	}
}

func TestPacerDoesNotDriftInADay(t *testing.T) {
	var p pacer
	now := time.Duration(0)
	for range 24*60*60*60 + 1 {
		now += p.wait(now)
		if !p.take(now) {
			t.Fatalf("no tick is due at %v, after waiting for it", now)
		}
	}
	if now != 24*time.Hour {
		t.Errorf("a day of frames took %v", now)
	}
}

func TestALongStallIsNotMadeUpFor(t *testing.T) {
	var p pacer
	for _, stall := range []struct {
		now   time.Duration
		ticks int
	}{{100 * time.Millisecond, 7}, {time.Hour, 1}} {
		ticks := 0
		for p.take(stall.now) {
			ticks++
		}
		if ticks != stall.ticks {
			t.Errorf("a stall until %v brings %d ticks, want %d", stall.now, ticks, stall.ticks)
		}
	}
}

func TestAStillPictureIsNotPresentedAgain(t *testing.T) {
	r := newRig(t, nil)
	r.Say("Hello")
	r.run(600)
	if r.fake.Presents != 2 {
		t.Errorf("%d presents; want one with the first message, and one without", r.fake.Presents)
	}
}

func TestPictureScalesByAWholeNumber(t *testing.T) {
	r := newRig(t, nil)
	for size, want := range map[image.Point]image.Rectangle{
		{640, 360}:   image.Rect(0, 0, 640, 360),
		{1000, 1000}: image.Rect(20, 230, 980, 770),
		{1366, 768}:  image.Rect(43, 24, 1323, 744),
		{1600, 900}:  image.Rect(0, 0, 1600, 900),
		{3840, 2160}: image.Rect(0, 0, 3840, 2160),
		{100, 100}:   image.Rect(-110, -40, 210, 140),
	} {
		r.Say("Hello")
		r.fake.WindowSize = size
		r.fake.Send(device.Event{Kind: device.Exposed})
		r.run(2)
		if got := r.fake.Picture.Place; got != want {
			t.Errorf("in a window of %v the picture lies at %v, want %v", size, got, want)
		}
		text, place := r.fake.Overlay.Image.Rect.Size(), r.fake.Overlay.Place
		if place.Size() != text.Mul(place.Dx()/text.X) || !place.In(want) {
			t.Errorf("in a window of %v an overlay of %v lies at %v", size, text, place)
		}
	}
}

func TestAFittedPictureTakesAnySize(t *testing.T) {
	r := newRig(t, nil)
	r.screen.fills = true
	for size, want := range map[image.Point]image.Rectangle{
		{1000, 1000}: image.Rect(0, 218, 1000, 781),
		{1366, 768}:  image.Rect(0, 0, 1365, 768),
		{2000, 900}:  image.Rect(200, 0, 1800, 900),
	} {
		r.fake.WindowSize = size
		r.fake.Send(device.Event{Kind: device.Exposed})
		r.run(2)
		if x, y := r.screen.onPicture(want.Max); r.fake.Picture.Place != want || x != 320 || y != 180 {
			t.Errorf("in a window of %v the picture lies at %v, and ends at pixel %v, %v", size, r.fake.Picture.Place, x, y)
		}
	}
}

func TestScreenshotsOverwriteNothing(t *testing.T) {
	folder := t.TempDir()
	mine := filepath.Join(folder, "test-001.png")
	if err := os.WriteFile(mine, []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	r := newRig(t, func(_ *devicetest.Device, s *settings.Settings) { s.Captures = folder })
	picture := vm.Picture{179: {319: 31 << 10}}
	r.shared.picture = picture
	r.fake.Tap("F12", "F12")
	r.run(1)
	r.Close()
	if kept, _ := os.ReadFile(mine); string(kept) != "mine" {
		t.Errorf("the first file now holds %.20q", kept)
	}
	for _, name := range []string{"test-002.png", "test-003.png"} {
		file, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		img, err := png.Decode(strings.NewReader(string(file)))
		if err != nil || !slices.Equal(img.(*image.RGBA).Pix, picture.Image().Pix) {
			t.Errorf("%s is not the picture alone (%v)", name, err)
		}
	}
}

func TestVolumeAndFullScreenAreRemembered(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	r := newRig(t, func(_ *devicetest.Device, s *settings.Settings) { *s, _ = settings.Load(path) })
	r.fake.Tap("Minus", "Minus", "Equal", "F11", "F4")
	r.run(1)
	r.Close()
	if !r.fake.FullScreen || r.speaker.volume != 0 {
		t.Errorf("full screen is %t, and the muted volume %d", r.fake.FullScreen, r.speaker.volume)
	}
	if s, err := settings.Load(path); err != nil || s.Volume != 70 || !s.FullScreen {
		t.Errorf("the next run has volume %d and full screen %t (%v)", s.Volume, s.FullScreen, err)
	}
}

func TestTheWindowStartsByNamingTheKeys(t *testing.T) {
	for want, prepare := range map[string]func(*devicetest.Device, *settings.Settings){
		"X is button A, Z is button B, Enter is button START, F1 lists the keys": nil,
		"I is button A, Enter is button START": func(_ *devicetest.Device, s *settings.Settings) {
			const up, a, b = 0, 4, 5
			s.Keyboard[0][a], s.Keyboard[0][b], s.Hotkeys[controls.Help] = s.Keyboard[1][up], nil, nil
		},
	} {
		r := newRig(t, prepare)
		r.run(2)
		if got := r.fake.Title; got != "Test - Kocka-16 - "+want || !r.fake.Overlay.Place.Empty() {
			t.Errorf("the title is %q, want %q; an overlay covers %v", got, want, r.fake.Overlay.Place)
		}
	}
}

func TestTitleStaysOneLineOfText(t *testing.T) {
	r := newRig(t, nil)
	r.SetTitle("Café\n\x1b[2J")
	r.run(21 * 60)
	if want := `Café\n\x1b[2J - Kocka-16`; r.fake.Title != want {
		t.Errorf("the title is %q, want %q", r.fake.Title, want)
	}
}

// Package devicetest is a computer for tests, whose time passes only when it is waited for.
package devicetest

import (
	"image"
	"time"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/vm/isa"
)

// Device implements [device.Device].
type Device struct {
	// Refresh is the display's rate in Hz, for which Present waits. At 0 it does not wait.
	Refresh float64
	// Oversleep is added to each Sleep, and LookCost to the clock at each look at it.
	Oversleep, LookCost time.Duration
	WindowSize          image.Point
	Layout              map[controls.Key]string
	// SoundRate is the samples that the loudspeaker really plays in a second.
	SoundRate float64
	// SoundError makes OpenSound fail.
	SoundError error
	// Heard is given each sample of the left side that is played. It may be nil.
	Heard func(sample int16)

	Clock            time.Duration
	Sleeps, Presents int
	Title            string
	FullScreen       bool
	CursorHidden     bool

	Picture, Rival, Overlay device.Layer

	events  []device.Event
	queue   []int16
	buffers int
}

// New returns a healthy computer.
func New() *Device { return &Device{WindowSize: image.Pt(1280, 720), SoundRate: isa.SampleRate} }

// Open is what [player.Open] takes.
func (d *Device) Open(config device.Config) (device.Device, error) {
	d.Title, d.FullScreen = config.Title, config.FullScreen
	return d, nil
}

// KeepAwake does nothing, as there is no screen saver.
func (*Device) KeepAwake(bool) {}

// Send queues events.
func (d *Device) Send(events ...device.Event) { d.events = append(d.events, events...) }

// Down presses a key, by its name.
func (d *Device) Down(key string) {
	d.Send(device.Event{Kind: device.KeyDown, Key: controls.KeyNamed(key)})
}

// Up releases a key.
func (d *Device) Up(key string) {
	d.Send(device.Event{Kind: device.KeyUp, Key: controls.KeyNamed(key)})
}

// Tap presses and releases each key in turn.
func (d *Device) Tap(keys ...string) {
	for _, key := range keys {
		d.Down(key)
		d.Up(key)
	}
}

// Pass lets time pass, in which the loudspeaker plays.
func (d *Device) Pass(span time.Duration) {
	d.Clock += span
	for ; float64(d.buffers*device.SoundBuffer) < d.Clock.Seconds()*d.SoundRate; d.buffers++ {
		taken := min(len(d.queue), 2*device.SoundBuffer)
		for i := 0; d.Heard != nil && i < 2*device.SoundBuffer; i += 2 {
			if i < taken {
				d.Heard(d.queue[i])
			} else {
				d.Heard(0)
			}
		}
		d.queue = d.queue[:copy(d.queue, d.queue[taken:])]
	}
}

func (d *Device) Now() time.Duration {
	d.Clock += d.LookCost
	return d.Clock
}

func (d *Device) Sleep(wait time.Duration) {
	d.Sleeps++
	d.Pass(wait + d.Oversleep)
}

func (d *Device) Poll() (event device.Event, ok bool) {
	if len(d.events) == 0 {
		return event, false
	}
	event, d.events = d.events[0], d.events[1:]
	return event, true
}

func (d *Device) Present(picture, rival, overlay *device.Layer) error {
	d.Presents++
	d.Picture, d.Rival, d.Overlay = *picture, *rival, *overlay
	if d.Refresh > 0 {
		period := time.Duration(float64(time.Second) / d.Refresh)
		d.Pass(period - d.Clock%period)
	}
	return nil
}

func (d *Device) QueueSound(samples []int16) error {
	d.queue = append(d.queue, samples...)
	return nil
}

func (d *Device) SetFullScreen(on bool) error {
	d.FullScreen = on
	return nil
}

func (d *Device) KeyLabel(key controls.Key) string {
	if label, ok := d.Layout[key]; ok {
		return label
	}
	return key.String()
}

func (d *Device) Size() image.Point     { return d.WindowSize }
func (d *Device) SetTitle(title string) { d.Title = title }
func (d *Device) OpenSound() error      { return d.SoundError }
func (d *Device) QueuedSound() int      { return len(d.queue) / 2 }
func (d *Device) ShowCursor(on bool)    { d.CursorHidden = !on }
func (d *Device) Close()                {}

package device

import (
	"image"
	"time"

	"kocka/internal/frontend/player/controls"
)

// None is a device with nothing but a clock, for a headless run in real time.
type None struct{ opened time.Time }

// OpenNone returns a [None].
func OpenNone(Config) (Device, error) { return None{time.Now()}, nil }

func (n None) Now() time.Duration         { return time.Since(n.opened) }
func (None) Sleep(wait time.Duration)     { time.Sleep(wait) }
func (None) Poll() (Event, bool)          { return Event{}, false }
func (None) KeyLabel(controls.Key) string { return "" }
func (None) Size() image.Point            { return MaxLayerSize }
func (None) Present(_, _, _ *Layer) error { return nil }
func (None) SetTitle(string)              {}
func (None) SetFullScreen(bool) error     { return nil }
func (None) ShowCursor(bool)              {}
func (None) KeepAwake(bool)               {}
func (None) OpenSound() error             { return nil }
func (None) QueuedSound() int             { return 0 }
func (None) QueueSound([]int16) error     { return nil }
func (None) Close()                       {}

// Package device is what the player needs of a computer: a window, keys,
// gamepads, a loudspeaker and a clock. SDL provides them, and tests fake them.
package device

import (
	"image"
	"time"

	"kocka/internal/frontend/player/controls"
	"kocka/vm/isa"
)

// MinScale keeps a window large enough for the overlay's text.
const MinScale = 2

// SoundBuffer is how many stereo samples a loudspeaker takes from its queue at once: 10 ms.
const SoundBuffer = 480

// Config describes the window to open.
type Config struct {
	// Scale is the size of a console's pixel. It shrinks to fit the display.
	Scale      int
	FullScreen bool
	VSync      bool
	Icon       *image.NRGBA
	Title      string
}

// Device is an open window with all that belongs to it.
type Device interface {
	// Now returns the time since some fixed moment.
	Now() time.Duration
	Sleep(time.Duration)

	// Poll returns the next event, if there is one.
	Poll() (Event, bool)
	// KeyLabel returns what the user's layout prints on a key, or "".
	KeyLabel(controls.Key) string

	// Size returns the window's size in the display's pixels.
	Size() image.Point
	// Present shows the layers on black, and may wait for the display.
	Present(picture, rival, overlay *Layer) error
	SetTitle(string)
	SetFullScreen(bool) error
	ShowCursor(bool)
	// KeepAwake holds off the screen saver, which is allowed at first.
	KeepAwake(bool)

	// OpenSound opens the default loudspeaker, in place of any before it.
	OpenSound() error
	// QueuedSound returns how many stereo samples wait to be played.
	QueuedSound() int
	QueueSound(samples []int16) error

	Close()
}

// Layer is an image, and the part of the window that it is scaled to.
type Layer struct {
	// Image is at most [MaxLayerSize]. It is not shown if Place is empty.
	Image *image.NRGBA
	Place image.Rectangle
	// Changed is set if the pixels are not those of the last Present.
	Changed bool
}

// MaxLayerSize is the size of the largest image.
var MaxLayerSize = image.Pt(2*isa.ScreenWidth, 2*isa.ScreenHeight)

// EventKind says what has happened.
type EventKind uint8

// The kinds of event.
const (
	Closed EventKind = iota
	// Exposed means that the window must be presented again, maybe at a new size.
	Exposed
	FocusLost
	FocusGained
	KeyDown
	KeyRepeated
	KeyUp
	// LayoutChanged means that keys may have other labels now.
	LayoutChanged
	// MouseChanged gives the place of the mouse, and all its buttons that are down.
	MouseChanged
	GamepadAdded
	GamepadRemoved
	// GamepadMoved gives an input's new Travel.
	GamepadMoved
	SoundAdded
	SoundLost
)

// GamepadID tells apart the gamepads that are plugged in.
type GamepadID int32

// FullTravel is the travel of a button that is down, or of a stick at its end.
const FullTravel = 32767

// Event is something that has happened. Its kind says which fields count.
type Event struct {
	Kind    EventKind
	Key     controls.Key
	Gamepad GamepadID
	Name    string
	Input   controls.PadInput
	Travel  int
	Style   controls.PadStyle
	// At is in the display's pixels, from the window's corner. In a drag it may be outside.
	At      image.Point
	Buttons isa.PointerButtons
}

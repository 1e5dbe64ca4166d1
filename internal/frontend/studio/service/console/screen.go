package console

import (
	"encoding/binary"
	"slices"
	"time"

	"kocka/internal/frontend/studio/service"
	"kocka/vm"
	"kocka/vm/isa"
)

const pictureSize = 4 * isa.ScreenWidth * isa.ScreenHeight

// Progress says where the console is in its history, in frames.
type Progress struct {
	Frame uint64 `json:"frame"`
	First uint64 `json:"first"`
	Last  uint64 `json:"last"`
}

// Frame is the event console.frame. Its bytes are the sound of each frame since the last event, and then the picture in RGBA.
type Frame struct {
	service.Payload
	Progress
	// Cycles is what the last frame took, of Budget.
	Cycles uint64 `json:"cycles"`
	Budget uint64 `json:"budget"`
	// Stuck is set if the game has not come to a wait for a second.
	Stuck bool `json:"stuck"`
	// Build is the number of the build that drew it.
	Build int `json:"build"`
	// Same is set if the picture is left out, as it has not changed.
	Same bool `json:"same"`
}

// screen holds what drawing needs, so that a frame allocates next to nothing.
type screen struct {
	// sent is the picture that the page has.
	picture, sent vm.Picture
	prompts       *vm.Prompts
	sounds        []byte
	bytes         []byte
	shownAt       time.Time
}

// Prompts returns what the picture is drawn with, or nil. It is for the funcs that the console is handed.
func (c *Console) Prompts() *vm.Prompts { return c.prompts }

func (c *Console) progress() Progress {
	t := c.session().Timeline
	return Progress{t.Machine.Frame, t.Start().Frame, t.End().Frame}
}

// show sends the page the picture, and what has been printed.
func (c *Console) show(m *vm.Machine, sounds []byte) {
	m.DrawWith(&c.picture, c.prompts)
	c.bytes = append(c.bytes[:0], sounds...)
	same := !c.shownAt.IsZero() && c.sent == c.picture
	if !same {
		c.sent = c.picture
		c.bytes = slices.Grow(c.bytes, pictureSize)[:len(sounds)+pictureSize]
		c.picture.PutRGBA(c.bytes[len(sounds):])
	}
	c.sounds, c.shownAt = c.sounds[:0], time.Now()
	stuck := c.test == nil && m.Cycles-m.CyclesAtWait > isa.DefaultClock
	c.engine.Emit("console.frame", Frame{service.Payload{Bytes: c.bytes}, c.progress(), c.cycles, frameBudget, stuck, c.latest.number, same})
	c.sendOutput()
}

func appendSound(sounds []byte, m *vm.Machine) []byte {
	var samples vm.Samples
	m.Sound(&samples)
	sounds, _ = binary.Append(sounds, binary.LittleEndian, samples[:]) // it fails only for other types
	return sounds
}

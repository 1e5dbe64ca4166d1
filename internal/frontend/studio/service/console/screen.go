package console

import (
	"encoding/binary"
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

// Frame is the event console.frame. Its bytes are the picture in RGBA, then the sound of each frame since the last event.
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
}

// screen holds what drawing needs, so that a frame allocates next to nothing.
type screen struct {
	picture vm.Picture
	prompts *vm.Prompts
	sounds  []byte
	bytes   []byte
	shownAt time.Time
}

// Prompts returns what the picture is drawn with, or nil. It is for the funcs that the console is handed.
func (c *Console) Prompts() *vm.Prompts { return c.prompts }

func (c *Console) progress() Progress {
	t := c.session().Timeline
	return Progress{t.Machine.Frame, t.Start().Frame, t.End().Frame}
}

// show sends the page the picture, and what has been printed.
func (c *Console) show(m *vm.Machine, sounds []byte) {
	if c.bytes == nil {
		c.bytes = make([]byte, pictureSize)
	}
	m.DrawWith(&c.picture, c.prompts)
	c.picture.PutRGBA(c.bytes)
	c.bytes = append(c.bytes[:pictureSize], sounds...)
	c.sounds, c.shownAt = c.sounds[:0], time.Now()
	stuck := c.test == nil && m.Cycles-m.CyclesAtWait > isa.DefaultClock
	c.engine.Emit("console.frame", Frame{service.Payload{Bytes: c.bytes}, c.progress(), c.cycles, frameBudget, stuck, c.latest.number})
	c.sendOutput()
}

func appendSound(sounds []byte, m *vm.Machine) []byte {
	var samples vm.Samples
	m.Sound(&samples)
	sounds, _ = binary.Append(sounds, binary.LittleEndian, samples[:]) // it fails only for other types
	return sounds
}

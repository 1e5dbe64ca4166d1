package sound

import (
	"context"
	"encoding/binary"
	"slices"
	"sync"

	"kocka/internal/frontend/studio/service"
	"kocka/internal/toolchain/assets/sound"
	"kocka/vm"
)

// channels has a console for the song, and one for the note or the effect that is being tried.
// They run only as the page asks for frames, so that is how it stops them.
type channels struct {
	lock sync.Mutex // guards the rest
	// The players are nil until they are first needed.
	song, trial *player
	// patterns holds those that have come since the song started, by name.
	patterns map[string]sound.Pattern
}

// SongParams is a song, with what it plays.
type SongParams struct {
	Instruments []sound.Instrument `json:"instruments"`
	// Patterns may leave out those that have come since the song started, and have not changed.
	Patterns []sound.Pattern    `json:"patterns"`
	Song     sound.Song         `json:"song"`
	Muted    [sound.Voices]bool `json:"muted"`
	// From starts the song. Without it, the song replaces the one that is playing, which keeps its place.
	From *Place `json:"from"`
}

// NoteParams is a note to try.
type NoteParams struct {
	Instrument sound.Instrument `json:"instrument"`
	Note       sound.Note       `json:"note"`
}

// RenderParams says how many frames are due.
type RenderParams struct {
	// Channel is "song" or "trial".
	Channel string `json:"channel"`
	Frames  int    `json:"frames"`
}

// Rendering has the samples of some frames as little-endian words, left and right by turns.
type Rendering struct {
	service.Payload
	// Place is left out once the sound has ended.
	Place *Place `json:"place,omitzero"`
}

func handleLocked[P any](e *service.Engine, c *channels, name string, method func(P) error) {
	service.Handle(e, name, func(_ context.Context, p P) (service.None, error) {
		c.lock.Lock()
		defer c.lock.Unlock()
		return service.None{}, method(p)
	})
}

func (c *channels) register(e *service.Engine) {
	handleLocked(e, c, "sound.prepare", func(service.None) error {
		_, err := playerCartridge()
		return err
	})
	handleLocked(e, c, "sound.song", c.playSong)
	handleLocked(e, c, "sound.note", c.playNote)
	handleLocked(e, c, "sound.effect", func(effect sound.Effect) (err error) {
		c.trial, err = playEffect(effect.Data())
		return err
	})
	service.Handle(e, "sound.render", c.render)
}

func (c *channels) playSong(p SongParams) error {
	if p.From != nil {
		c.patterns = map[string]sound.Pattern{}
	} else if c.song == nil {
		return nil
	}
	for _, pattern := range p.Patterns {
		c.patterns[pattern.Name] = pattern
	}
	file := sound.File{Instruments: p.Instruments}
	for _, pattern := range c.patterns {
		file.Patterns = append(file.Patterns, withMutes(pattern, p.Muted))
	}
	data, err := file.SongData(&p.Song)
	switch {
	case err != nil:
		c.song = nil
	case p.From != nil:
		c.song, err = playSong(data, *p.From)
	default:
		c.song.load(data)
	}
	return err
}

// withMutes ends the notes of muted voices in every row.
func withMutes(pattern sound.Pattern, muted [sound.Voices]bool) sound.Pattern {
	pattern.Rows = slices.Clone(pattern.Rows)
	for i := range pattern.Rows {
		for voice := range sound.Voices {
			if muted[voice] {
				pattern.Rows[i].Cells[voice] = sound.Cell{Note: sound.NoteOff}
			}
		}
	}
	return pattern
}

// playNote plays a song of one row, which lasts for three seconds unless it is stopped.
func (c *channels) playNote(p NoteParams) error {
	row := sound.Row{Cells: [sound.Voices]sound.Cell{{Note: p.Note, Instrument: p.Instrument.Name}}}
	file := sound.File{Instruments: []sound.Instrument{p.Instrument}, Patterns: []sound.Pattern{{Rows: []sound.Row{row}}}}
	data, err := file.SongData(&sound.Song{Tempo: 20, Beat: 1, Order: []sound.Play{{}}, Loop: sound.NoLoop})
	if err == nil {
		c.trial, err = playSong(data, Place{})
	}
	return err
}

func (c *channels) render(_ context.Context, params RenderParams) (r Rendering, err error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	p := c.song
	if params.Channel == "trial" {
		p = c.trial
	}
	var samples vm.Samples
	playing := p != nil
	for range params.Frames {
		playing = playing && p.advance()
		if playing {
			p.Sound(&samples)
		} else {
			clear(samples[:])
		}
		r.Bytes, _ = binary.Append(r.Bytes, binary.LittleEndian, samples[:]) // words always encode
	}
	if playing {
		r.Place = new(p.place())
	}
	return r, nil
}

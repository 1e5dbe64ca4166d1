package sound

import (
	"context"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"kocka/internal/frontend/studio/service"
	"kocka/internal/toolchain/assets/sound"
	"kocka/vm"
)

// mixer plays a song, and over it a note or an effect that is being tried.
type mixer struct {
	lock sync.Mutex // guards the rest
	// The players are nil while they are silent.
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

// StopParams says what to stop.
type StopParams struct {
	Song  bool `json:"song"`
	Trial bool `json:"trial"`
}

// RenderParams says how many frames are due.
type RenderParams struct {
	Frames int `json:"frames"`
}

// Rendering has the samples of some frames as little-endian words, left and right by turns.
type Rendering struct {
	service.Payload
	// Place is set while a song is playing, and Busy while anything is.
	Place *Place `json:"place,omitzero"`
	Busy  bool   `json:"busy"`
}

func handleLocked[P any](e *service.Engine, m *mixer, name string, method func(P) error) {
	service.Handle(e, name, func(_ context.Context, p P) (service.None, error) {
		m.lock.Lock()
		defer m.lock.Unlock()
		return service.None{}, method(p)
	})
}

func (m *mixer) register(e *service.Engine) {
	handleLocked(e, m, "sound.prepare", func(service.None) error {
		_, err := playerCartridge()
		return err
	})
	handleLocked(e, m, "sound.song", m.playSong)
	handleLocked(e, m, "sound.note", m.playNote)
	handleLocked(e, m, "sound.effect", func(effect sound.Effect) (err error) {
		m.trial, err = playEffect(effect.Data())
		return err
	})
	handleLocked(e, m, "sound.stop", func(p StopParams) error {
		if p.Song {
			m.song = nil
		}
		if p.Trial {
			m.trial = nil
		}
		return nil
	})
	service.Handle(e, "sound.render", m.render)
}

func (m *mixer) playSong(p SongParams) error {
	if p.From != nil {
		m.patterns = map[string]sound.Pattern{}
	} else if m.song == nil {
		return nil
	}
	for _, pattern := range p.Patterns {
		m.patterns[pattern.Name] = pattern
	}
	file := sound.File{Instruments: p.Instruments}
	for _, pattern := range m.patterns {
		file.Patterns = append(file.Patterns, withMutes(pattern, p.Muted))
	}
	data, err := file.SongData(&p.Song)
	switch {
	case err != nil:
		m.song = nil
	case p.From != nil:
		m.song, err = playSong(data, *p.From)
	default:
		m.song.load(data)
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
func (m *mixer) playNote(p NoteParams) error {
	row := sound.Row{Cells: [sound.Voices]sound.Cell{{Note: p.Note, Instrument: p.Instrument.Name}}}
	file := sound.File{Instruments: []sound.Instrument{p.Instrument}, Patterns: []sound.Pattern{{Rows: []sound.Row{row}}}}
	data, err := file.SongData(&sound.Song{Tempo: 20, Beat: 1, Order: []sound.Play{{}}, Loop: sound.NoLoop})
	if err == nil {
		m.trial, err = playSong(data, Place{})
	}
	return err
}

func (m *mixer) render(_ context.Context, p RenderParams) (r Rendering, err error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	for range p.Frames {
		var song, trial vm.Samples
		m.song, m.trial = nextFrame(m.song, &song), nextFrame(m.trial, &trial)
		r.Bytes = slices.Grow(r.Bytes, 2*len(song))
		for i := range song {
			sum := min(max(int(song[i])+int(trial[i]), math.MinInt16), math.MaxInt16)
			r.Bytes = binary.LittleEndian.AppendUint16(r.Bytes, uint16(sum))
		}
	}
	if m.song != nil {
		r.Place = new(m.song.place())
	}
	r.Busy = m.song != nil || m.trial != nil
	return r, nil
}

// nextFrame returns the player, or nil once it has ended.
func nextFrame(p *player, samples *vm.Samples) *player {
	if p == nil || !p.advance() {
		return nil
	}
	p.Sound(samples)
	return p
}

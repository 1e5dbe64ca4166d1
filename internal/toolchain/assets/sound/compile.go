package sound

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// The most bytes that a song or an effect takes.
const (
	MaxSongSize   = 24 << 10
	MaxEffectSize = 3 + 8*maxSteps
)

// The layout of a song, which the library's song.kasm explains.
const (
	songMark       = 1
	songHeaderSize = 12
	orderEntrySize = 2 + 2*Voices
	// beatTime is a quarter note in the units of notes.kasm.
	beatTime = 60 * 60
)

// sameWave marks a step of an effect that does not start its wave again, as in sfx.kasm.
const sameWave = 0x80

func appendWords(data []byte, words ...int) []byte {
	for _, w := range words {
		data = binary.LittleEndian.AppendUint16(data, uint16(w))
	}
	return data
}

// SongData returns a song of a valid file as music_play takes it. It holds no addresses, so it can lie anywhere.
func (f *File) SongData(song *Song) ([]byte, error) {
	var (
		order, columns []byte
		// used holds the song's instruments, which it numbers by their place here.
		used    []*Instrument
		offsets = map[string]int{}
		start   = songHeaderSize + orderEntrySize*len(song.Order)
	)
	for _, play := range song.Order {
		rows := f.Patterns[slices.IndexFunc(f.Patterns, func(p Pattern) bool { return p.Name == play.Pattern })].Rows
		order = appendWords(order, len(rows))
		for voice := range Voices {
			column := f.column(rows, voice, &used)
			if _, stored := offsets[string(column)]; !stored && column != nil {
				offsets[string(column)] = start + len(columns)
				columns = append(columns, column...)
			}
			order = appendWords(order, offsets[string(column)])
		}
	}
	data := appendWords(nil, song.Tempo, songMark, beatTime/song.Beat, len(song.Order), song.Loop, start+len(columns))
	data = slices.Concat(data, order, columns)
	for _, in := range used {
		data = append(data, byte(in.Wave.number()), byte(in.Volume), byte(in.Fade), byte(in.Sustain), byte(in.Vibrato))
		data = appendWords(data, in.Pan, in.Slide, 0)
	}
	if len(data) > MaxSongSize {
		return nil, fmt.Errorf("song %s takes %d bytes, and the limit for one song is %d; use fewer or shorter patterns", song.Name, len(data), MaxSongSize)
	}
	return data, nil
}

// column returns a word for each of a voice's cells, or nil if all are empty.
func (f *File) column(rows []Row, voice int, used *[]*Instrument) (column []byte) {
	if !slices.ContainsFunc(rows, func(row Row) bool { return row.Cells[voice] != Cell{} }) {
		return nil
	}
	for _, row := range rows {
		cell, number := row.Cells[voice], 0
		if cell.Note > NoteOff {
			in := &f.Instruments[slices.IndexFunc(f.Instruments, func(in Instrument) bool { return in.Name == cell.Instrument })]
			if !slices.Contains(*used, in) {
				*used = append(*used, in)
			}
			number = slices.Index(*used, in)
			cell.Note = min(max(cell.Note+Note(in.Transpose), NoteOff+1), 127)
		}
		column = appendWords(column, int(cell.Note)|number<<7|cell.Volume<<12)
	}
	return column
}

// Data returns an effect as sfx_play takes it.
func (e *Effect) Data() []byte {
	data := []byte{byte(e.Voice), byte(e.Priority)}
	for i, s := range e.Steps {
		wave, slide, decay := s.Wave.number(), 0, 0
		if i > 0 && !e.Steps[i-1].Fade {
			wave |= sameWave
		}
		if s.Glide && i+1 < len(e.Steps) {
			slide = int(e.Steps[i+1].Note-s.Note) * 256 / s.Frames
		}
		if s.Fade {
			decay = 65535 / s.Frames
		}
		data = append(data, byte(s.Frames), byte(wave), byte(s.Note-lowestNote), byte(s.Volume))
		data = appendWords(data, slide, decay)
	}
	return append(data, 0)
}

// Package sound reads and writes sound files (NAME.ksound), and turns their songs
// and effects into the data that the library's players take. docs/sound.md has the format.
//
// The studio's page edits a [File] as JSON, so its fields have JSON names.
package sound

import (
	"fmt"
	"slices"

	"kocka/vm/isa"
)

// Version is the newest version of the format.
const Version = 1

// The limits on a file.
const (
	MaxFileSize    = 2 << 20
	maxInstruments = 32
	maxBlocks      = 256 // of each other kind
	maxRows        = 128
	maxPlays       = 128
	maxSteps       = 128
	maxNameSize    = 40
)

// Voices is how many columns a pattern has.
const Voices = 4

// FullVolume is the loudest that a cell can be. A note without a volume has it.
const FullVolume = 9

// File is a sound file.
type File struct {
	// Comments has those of the first line under "", and those that end the file under "end".
	Comments    Comments     `json:"comments,omitzero"`
	CRLF        bool         `json:"crlf,omitzero"`
	Instruments []Instrument `json:"instruments"`
	Patterns    []Pattern    `json:"patterns"`
	Songs       []Song       `json:"songs"`
	Effects     []Effect     `json:"effects"`
}

// Comment is what is written around one line.
type Comment struct {
	// Above holds the comment lines before it, with "" for blank lines.
	Above  []string `json:"above,omitzero"`
	Beside string   `json:"beside,omitzero"`
}

// Comments holds the comments of lines by their first word, and those of a block's own first line under "".
type Comments map[string]Comment

// Span is a stretch of the file, in bytes, after [syntax.Normalize].
type Span struct{ Start, End int32 }

// Block is what instruments, patterns, songs and effects have in common.
type Block struct {
	Name string `json:"name"`
	// At is where the name is written.
	At Span `json:"-"`
	// Rank is the block's place in the file, from 1. One without a rank is written after the one before it in its list.
	Rank     int      `json:"rank,omitzero"`
	Comments Comments `json:"comments,omitzero"`
}

// Wave is the name of a waveform.
type Wave string

// waves is in the order of [isa.Wave].
var waves = []string{"square", "pulse25", "pulse12", "pulse6", "triangle", "saw", "noise"}

func (w Wave) number() isa.Wave { return isa.Wave(max(0, slices.Index(waves, string(w)))) }

// Note is numbered as in MIDI, so 60 is C4.
type Note int

// The notes that are not pitches, and the range of those that are.
const (
	NoNote      Note = 0
	NoteOff     Note = 1
	lowestNote  Note = 12
	highestNote Note = 119
)

func (n Note) String() string {
	switch {
	case n <= NoNote:
		return "."
	case n == NoteOff:
		return "off"
	}
	return fmt.Sprint([...]string{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"}[n%12], int(n/12-1))
}

// Instrument is the library's struct of that name, and some semitones that are added to its notes.
type Instrument struct {
	Block
	Wave      Wave `json:"wave"`
	Volume    int  `json:"volume"`
	Fade      int  `json:"fade"`
	Sustain   int  `json:"sustain"`
	Vibrato   int  `json:"vibrato"`
	Slide     int  `json:"slide"`
	Pan       int  `json:"pan"`
	Transpose int  `json:"transpose"`
}

// Cell is what one voice does in one row. It has an instrument only if it has a pitch.
type Cell struct {
	Note       Note   `json:"note,omitzero"`
	Instrument string `json:"instrument,omitzero"`
	// Volume is 1 to [FullVolume], or 0 for none.
	Volume int `json:"volume,omitzero"`
}

// Row is one line of a pattern.
type Row struct {
	Cells   [Voices]Cell `json:"cells"`
	Comment Comment      `json:"comment,omitzero"`
}

// Pattern is some rows that songs can play.
type Pattern struct {
	Block
	Rows []Row `json:"rows"`
}

// Play is one place in a song's order.
type Play struct {
	Pattern string  `json:"pattern"`
	Comment Comment `json:"comment,omitzero"`
}

// NoLoop is the Loop of a song that plays once.
const NoLoop = -1

// Song is patterns in some order.
type Song struct {
	Block
	// Tempo is in beats a minute, and Beat is how many rows a beat has.
	Tempo int    `json:"tempo"`
	Beat  int    `json:"beat"`
	Order []Play `json:"order"`
	// Loop is the index in Order that follows the last one.
	Loop int `json:"loop"`
}

// Step is one line of an effect.
type Step struct {
	Wave   Wave `json:"wave"`
	Note   Note `json:"note"`
	Frames int  `json:"frames"`
	Volume int  `json:"volume"`
	// Glide slides the pitch to the next step's note, and Fade lowers the volume to nothing.
	Glide   bool    `json:"glide,omitzero"`
	Fade    bool    `json:"fade,omitzero"`
	Comment Comment `json:"comment,omitzero"`
}

// Effect is a sound effect.
type Effect struct {
	Block
	Voice    int    `json:"voice"`
	Priority int    `json:"priority"`
	Steps    []Step `json:"steps"`
}

// setting is a line of a block that gives one number.
type setting struct {
	word        string
	value       *int
	least, most int
	// usual is its value when the line is left out. A line that is optional is not written for that value.
	usual    int
	optional bool
}

func (in *Instrument) settings() []setting {
	return []setting{
		{"volume", &in.Volume, 0, 255, 160, false},
		{"fade", &in.Fade, 0, 255, 0, true},
		{"sustain", &in.Sustain, 0, 255, 0, true},
		{"vibrato", &in.Vibrato, 0, 255, 0, true},
		{"slide", &in.Slide, -4096, 4096, 0, true},
		{"pan", &in.Pan, -128, 128, 0, true},
		{"transpose", &in.Transpose, -60, 60, 0, true},
	}
}

func (s *Song) settings() []setting {
	return []setting{{"tempo", &s.Tempo, 20, 400, 120, false}, {"beat", &s.Beat, 1, 8, 4, true}}
}

func (e *Effect) settings() []setting {
	return []setting{{"voice", &e.Voice, 0, Voices - 1, Voices - 1, false}, {"priority", &e.Priority, 0, 255, 1, false}}
}

// Package font draws the console's built-in glyphs: a large font of 8×8 pixels
// and a small one, both for Latin-1 and Latin Extended-A, and the key caps of prompts.
//
// VIDEO_SUM and the canvas show these pixels to a cartridge, so a glyph that
// has been released must never change.
package font

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Glyph is a character of the large font, row by row, with the leftmost pixel in the highest bit.
type Glyph [8]uint8

// SmallAscent is how many rows of a small glyph lie above its capitals, for accents.
const SmallAscent = 3

// SmallGlyph is a character of the small font. Capitals have five rows, and one more lies below them.
type SmallGlyph struct {
	Rows [SmallAscent + 6]uint8
	// Advance is its width, with the gap after it.
	Advance int
}

// NumGlyphs is the size of each font. A glyph's number is its character's, except for [Extras].
const NumGlyphs = 0x180

// FirstExtra is the number of the first of Extras, which take the places of control characters.
const FirstExtra = 0x80

// Extras are the characters from outside Latin-1 and Latin Extended-A that have glyphs.
const Extras = "←↑→↓✕○□△€…–—‘’“”„•"

var extras = []rune(Extras)

// Number returns the number of a character's glyph, if it has one.
func Number(character rune) (number int, exists bool) {
	if character >= ' ' && character <= '~' || character >= '\u00A0' && character < NumGlyphs {
		return int(character), true
	}
	index := slices.Index(extras, character)
	return FirstExtra + index, index >= 0
}

// Large returns a glyph of the large font, which is blank if there is none with this number.
func Large(number int) *Glyph { return &largeFont()[orBlank(number)] }

// Small returns a glyph of the small font, which is blank and has no width if there is none with this number.
func Small(number int) *SmallGlyph { return &smallFont()[orBlank(number)] }

func orBlank(number int) int {
	if number >= NumGlyphs {
		return 0
	}
	return number
}

var (
	// asciiArt draws the characters from ' ' to '~' in bands, separated by blank lines.
	//
	//go:embed ascii.txt
	asciiArt string
	// largeArt and smallArt have a line for each character that is not a letter with an accent: the character, then its rows.
	//
	//go:embed large.txt
	largeArt string
	//go:embed small.txt
	smallArt string
)

// ASCII holds the large glyphs from ' ' to '~'.
var ASCII = func() (glyphs []Glyph) {
	for band := range strings.SplitSeq(strings.TrimSpace(asciiArt), "\n\n") {
		rows := strings.Fields(band)
		count := len(rows) / len(Glyph{})
		for i := range count {
			var glyph Glyph
			for y := range glyph {
				glyph[y] = parseRow(rows[y*count+i])
			}
			glyphs = append(glyphs, glyph)
		}
	}
	return glyphs
}()

func parseRow(art string) (row uint8) {
	for x := range len(art) {
		if art[x] == '#' {
			row |= 0x80 >> x
		}
	}
	return row
}

func parseRows(rows []uint8, art []string) {
	for y, row := range art {
		rows[y] = parseRow(row)
	}
}

func eachDrawing(art string, visit func(number int, rows []string)) {
	for line := range strings.Lines(art) {
		character, size := utf8.DecodeRuneInString(line)
		number, _ := Number(character)
		visit(number, strings.Fields(line[size:]))
	}
}

var largeFont = sync.OnceValue(func() *[NumGlyphs]Glyph {
	glyphs := new([NumGlyphs]Glyph)
	copy(glyphs[' ':], ASCII)
	eachDrawing(largeArt, func(number int, rows []string) { parseRows(glyphs[number][:], rows) })
	glyphs[softHyphen] = glyphs['-']
	eachAccented(func(letter, base rune, a *accent) {
		if glyphs[letter] == (Glyph{}) {
			glyphs[letter] = a.onLarge(glyphs[base], base)
		}
	})
	return glyphs
})

const (
	noBreakSpace = 0xA0
	softHyphen   = 0xAD
)

var smallFont = sync.OnceValue(func() *[NumGlyphs]SmallGlyph {
	glyphs := new([NumGlyphs]SmallGlyph)
	eachDrawing(smallArt, func(number int, rows []string) {
		parseRows(glyphs[number].Rows[SmallAscent:], rows)
		glyphs[number].Advance = len(rows[0]) + 1
	})
	glyphs[' '].Advance, glyphs[noBreakSpace].Advance, glyphs[softHyphen] = 3, 3, glyphs['-']
	eachAccented(func(letter, base rune, a *accent) {
		if glyphs[letter].Advance == 0 {
			glyphs[letter] = a.onSmall(glyphs[base], base)
		}
	})
	return glyphs
})

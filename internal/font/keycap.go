package font

import (
	"slices"
	"strings"
	"unicode"
)

// A key cap is a plate as high as the large capitals, with its label cut out of it.
const (
	capGlyphs = 3
	capWidth  = 8*capGlyphs - 1
	capHeight = 7
	labelRoom = capWidth - 2
)

// shortLabels holds what a cap shows for the usual names of keys and buttons, in capitals and without spaces.
var shortLabels = map[string]string{
	"UP": "↑", "DOWN": "↓", "LEFT": "←", "RIGHT": "→",
	"ARROWUP": "↑", "ARROWDOWN": "↓", "ARROWLEFT": "←", "ARROWRIGHT": "→",
	"SELECT": "SEL", "RETURN": "ENTER", "ESCAPE": "ESC", "BACKSPACE": "BKSP", "DELETE": "DEL", "INSERT": "INS",
	"CONTROL": "CTRL", "CAPSLOCK": "CAPS", "PAGEUP": "PGUP", "PAGEDOWN": "PGDN", "OPTIONS": "OPT",
	"LEFTSHIFT": "SHIFT", "SHIFTLEFT": "SHIFT", "RIGHTSHIFT": "RSHFT", "SHIFTRIGHT": "RSHFT",
	"LEFTCTRL": "CTRL", "CONTROLLEFT": "CTRL", "RIGHTCTRL": "RCTRL", "CONTROLRIGHT": "RCTRL",
	"LEFTALT": "ALT", "ALTLEFT": "ALT", "RIGHTALT": "RALT", "ALTRIGHT": "RALT",
}

var numberPad = strings.NewReplacer("NUMPAD", "NUM", "KEYPAD", "NUM")

func shorten(label string) []rune {
	label = strings.Map(func(character rune) rune {
		if _, exists := Number(unicode.ToUpper(character)); exists {
			return unicode.ToUpper(character)
		}
		return character
	}, label)
	joined := strings.ReplaceAll(label, " ", "")
	if short, known := shortLabels[joined]; known {
		return []rune(short)
	} else if short := numberPad.Replace(joined); short != joined {
		return []rune(short)
	}
	return []rune(label)
}

// CanLabel reports whether each character of a label has a glyph.
func CanLabel(label string) bool {
	return !strings.ContainsFunc(label, func(character rune) bool {
		_, exists := Number(character)
		return !exists
	})
}

func numberOrQuestionMark(character rune) int {
	if number, exists := Number(character); exists {
		return number
	}
	return '?'
}

// plate holds the rows of a cap, with the leftmost pixel in the highest bit.
type plate [len(Glyph{})]uint32

// KeyCap draws a label on a key, in three glyphs.
func KeyCap(label string) (glyphs [capGlyphs]Glyph) {
	const wholeRow = (1<<capWidth - 1) << (32 - capWidth)
	var p plate
	for y := range capHeight {
		p[y] = wholeRow
	}
	p[0] &= p[0] << 1 & (p[0] >> 1) // round corners
	p[capHeight-1] = p[0]
	if characters := shorten(label); len(characters) == 1 && needsLarge(characters[0]) {
		p.inset(Large(numberOrQuestionMark(characters[0])))
	} else {
		p.cutOut(characters)
	}
	for i := range glyphs {
		for y, row := range p {
			glyphs[i][y] = uint8(row >> (24 - 8*i))
		}
	}
	return glyphs
}

func isPlainLetterOrDigit(character rune) bool {
	return character >= 'A' && character <= 'Z' || character >= '0' && character <= '9'
}

// needsLarge reports whether a character would be hard to read alone in the five rows of a label.
func needsLarge(character rune) bool {
	return !isPlainLetterOrDigit(character) && !strings.ContainsRune(Extras, character)
}

// inset shows a large glyph in a gap in the middle of the cap.
func (p *plate) inset(g *Glyph) {
	const gap = 0x7FF << 15
	for y := range p {
		p[y] = p[y]&^gap | uint32(g[y])<<16
	}
}

// cutOut centres as many characters as fit. One or two letters or digits are as wide as in the large font.
func (p *plate) cutOut(characters []rune) {
	const labelHeight = capHeight - 2
	wide := len(characters) <= 2 && !slices.ContainsFunc(characters, needsLarge)
	var label plate
	width := 0
	for _, character := range characters {
		small := Small(numberOrQuestionMark(character))
		rows, advance := small.Rows[SmallAscent:], small.Advance
		if wide && isPlainLetterOrDigit(character) {
			large := Large(int(character)).squashed()
			if character == 'Q' {
				large[5] = Large('Q')[5] // which closes the ring
			}
			rows, advance = large[2:], 8
		}
		if width+advance-1 > labelRoom {
			break
		}
		for y, row := range rows[:labelHeight] {
			label[y+1] |= uint32(row) << 24 >> width
		}
		width += advance
	}
	for y := range p {
		p[y] &^= label[y] >> ((capWidth - width + 1) / 2)
	}
}

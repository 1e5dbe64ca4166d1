package font

import (
	"encoding/binary"
	"hash/crc32"
	"testing"
	"unicode"
)

func TestEveryCharacterIsDrawn(t *testing.T) {
	characters := []rune(Extras)
	for character := rune('!'); character < NumGlyphs; character++ {
		if unicode.IsPrint(character) {
			characters = append(characters, character)
		}
	}
	lookalikes := map[rune]rune{'Đ': 'Ð', '"': '”', '\'': '’'}
	seen := map[Glyph]rune{}
	for _, character := range characters {
		number, exists := Number(character)
		large, small := *Large(number), Small(number)
		if !exists || large == (Glyph{}) || small.Rows == (SmallGlyph{}).Rows {
			t.Errorf("%c is missing from a font", character)
		}
		for _, row := range small.Rows {
			if row<<(small.Advance-1) != 0 {
				t.Errorf("the small %c is wider than it says", character)
			}
		}
		if other, taken := seen[large]; taken && lookalikes[character] != other {
			t.Errorf("%c looks like %c", character, other)
		}
		seen[large] = character
	}
}

func TestSmallLettersAllDiffer(t *testing.T) {
	seen := map[SmallGlyph]rune{}
	for letter := range rune(NumGlyphs) {
		if !unicode.IsLetter(letter) || letter == 'Đ' { // which is Ð in any font
			continue
		}
		glyph := *Small(int(letter))
		if other, taken := seen[glyph]; taken {
			t.Errorf("%c looks like %c", letter, other)
		}
		seen[glyph] = letter
	}
}

func TestAccentedCapitalsAreTallerThanTheirSmallLetters(t *testing.T) {
	for _, capital := range "ĆČÓÔÖŐŚŠÚÜŮŴŹŻŽ" {
		below := len(Glyph{}) - 1
		if Large(int(capital))[below] == 0 || Large(int(unicode.ToLower(capital)))[below] != 0 {
			t.Errorf("%c is as tall as its small letter", capital)
		}
	}
}

func TestLabels(t *testing.T) {
	for label, same := range map[string]string{
		"Space": "SPACE", "Left Shift": "Shift", "ArrowUp": "↑", "Keypad 4": "NUM4", "é": "É", "Ж": "?", "Semicolon": "SEMIC",
	} {
		if KeyCap(label) != KeyCap(same) {
			t.Errorf("%q does not look like %q", label, same)
		}
	}
	for _, label := range []string{"SPACE", "ENTER", "SHIFT", "START", "RSHFT", "RCTRL", "NUM0"} {
		if KeyCap(label) == KeyCap(label[:len(label)-1]) {
			t.Errorf("%q does not fit", label)
		}
	}
	if CanLabel("Ж") || !CanLabel("Ö △") {
		t.Error("CanLabel is wrong")
	}
}

// Recordings hold checksums of these pixels.
func TestReleasedGlyphsNeverChange(t *testing.T) {
	var data []byte
	for number := range NumGlyphs {
		data = append(append(data, Large(number)[:]...), Small(number).Rows[:]...)
		data = append(data, byte(Small(number).Advance))
	}
	for _, name := range []string{"UP", "DOWN", "LEFT", "RIGHT", "A", "B", "X", "Y", "L", "R", "START", "SELECT"} {
		data, _ = binary.Append(data, binary.LittleEndian, KeyCap(name))
	}
	if sum := crc32.ChecksumIEEE(data); sum != 0xff8587c8 {
		t.Errorf("the glyphs' checksum is %#x", sum)
	}
}

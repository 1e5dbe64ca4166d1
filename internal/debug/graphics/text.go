package graphics

import (
	"fmt"
	"slices"
	"strings"

	"kocka/vm"
	"kocka/vm/isa"
)

// Text returns the view as lines. For the screen, they are its scrolling.
func (v View) Text(m *vm.Machine) []string {
	switch v.Kind {
	case Tiles:
		return []string{"tiles that are not blank: " + drawnTiles(m)}
	case Back, Front:
		return mapText(m, v.mapAddr())
	case Sprites:
		return spriteText(m)
	case Palettes:
		return paletteText(m)
	}
	return []string{fmt.Sprintf("MAP_BACK is scrolled to %d, %d and MAP_FRONT to %d, %d; visible sprites: %d",
		m.Word(isa.BackX), m.Word(isa.BackY), m.Word(isa.FrontX), m.Word(isa.FrontY), len(visibleSprites(m)))}
}

func isBlank(m *vm.Machine, tile int) bool { return slices.Max(tileBytes(m, tile)) == 0 }

func drawnTiles(m *vm.Machine) string {
	var runs []string
	for first, end := 0, 0; first < isa.NumTiles; first = end + 1 {
		for end = first; end < isa.NumTiles && !isBlank(m, end); {
			end++
		}
		if end == first+1 {
			runs = append(runs, fmt.Sprint(first))
		} else if end > first {
			runs = append(runs, fmt.Sprintf("%d-%d", first, end-1))
		}
	}
	if runs == nil {
		return "none"
	}
	return strings.Join(runs, ", ")
}

// mapText shows the font's tiles as their characters, a blank tile as a dot and any other as #. It leaves out blank rows.
func mapText(m *vm.Machine, start isa.Addr) (lines []string) {
	for y := range isa.MapHeight {
		var row [isa.MapWidth]byte
		for x := range row {
			switch tile := int(m.Word(start+isa.Addr(2*(y*isa.MapWidth+x))) & isa.TileMask); {
			case isBlank(m, tile):
				row[x] = '.'
			case tile >= ' ' && tile <= '~':
				row[x] = byte(tile)
			default:
				row[x] = '#'
			}
		}
		if text := string(row[:]); strings.Trim(text, ".") != "" {
			lines = append(lines, fmt.Sprintf("%2d %s", y, text))
		}
	}
	if lines == nil {
		return []string{"the map is blank"}
	}
	return lines
}

// wordText returns what a map word says.
func wordText(word uint16) string {
	text := fmt.Sprintf("tile %d, palette %d", word&isa.TileMask, paletteOf(word))
	if word&isa.FlipX != 0 {
		text += ", FLIP_X"
	}
	if word&isa.FlipY != 0 {
		text += ", FLIP_Y"
	}
	return text
}

func (s sprite) name() string { return fmt.Sprint("sprite ", s.number) }

func (s sprite) details() string {
	text := fmt.Sprintf("at %d, %d: %dx%d, %s", s.x, s.y, s.width, s.height, wordText(s.word))
	if s.flags&isa.SpriteFront != 0 {
		text += ", SPRITE_FRONT"
	}
	return text
}

func spriteText(m *vm.Machine) (lines []string) {
	for _, s := range visibleSprites(m) {
		lines = append(lines, s.name()+" "+s.details())
	}
	if lines == nil {
		return []string{"no sprite is visible"}
	}
	return lines
}

func paletteText(m *vm.Machine) (lines []string) {
	for palette := range isa.NumPalettes {
		line := fmt.Sprintf("%d:", palette)
		for i := range 16 {
			line += fmt.Sprintf(" %04X", m.Word(isa.Palette+isa.Addr(palette*isa.PaletteSize+2*i)))
		}
		lines = append(lines, line)
	}
	return lines
}

package vm

import (
	"encoding/binary"
	"hash/crc32"
	"testing"

	"kocka/vm/isa"
)

// modelPixel works out one pixel as the manual words it, looking from the front.
func modelPixel(s *State, x, y int) Color {
	word := func(addr int) int { return int(s.Word(isa.Addr(addr))) }
	// ink returns the palette index at (x, y) of a block of tiles, or 0.
	ink := func(mapWord, width, height, x, y int) int {
		if x < 0 || y < 0 || x >= 8*width || y >= 8*height {
			return 0
		}
		if mapWord>>12&1 == 1 {
			x = 8*width - 1 - x
		}
		if mapWord>>13&1 == 1 {
			y = 8*height - 1 - y
		}
		tile := (mapWord + y/8*width + x/8) % 512
		color := int(s.Mem[0x8000+tile*32+y%8*4+x%8/2]) >> (4 - x%2*4) & 15
		return (mapWord>>9&7*16 + color) * min(color, 1)
	}
	ofMap := func(base, scroll, lines isa.Addr) int {
		mapX, mapY := x+word(int(scroll)), y+word(int(scroll)+2)
		if table := word(int(lines)); table != 0 {
			mapX += word(table + 2*y)
		}
		return ink(word(int(base)+mapY/8%32*128+mapX/8%64*2), 1, 1, mapX%8, mapY%8)
	}
	ofSprites := func(front int) (index int) {
		for at := 0xE000; at < 0xE400 && index == 0; at += 8 {
			if flags := word(at + 6); flags&1 == 1 && flags>>5&1 == front {
				index = ink(word(at+4), flags>>1&3+1, flags>>3&3+1, x-asSigned(word(at)), y-asSigned(word(at+2)))
			}
		}
		return index
	}
	for _, index := range []int{ofSprites(1), ofMap(isa.MapFront, isa.FrontX, isa.FrontLines), ofSprites(0), ofMap(isa.MapBack, isa.BackX, isa.BackLines)} {
		if index != 0 {
			return Color(word(0xE400+2*index) & 0x7FFF)
		}
	}
	return Color(word(0xE400) & 0x7FFF)
}

func sumOf[T *Picture | *Samples](data T) uint16 {
	raw, _ := binary.Append(nil, binary.LittleEndian, data)
	crc := crc32.ChecksumIEEE(raw)
	return uint16(crc>>16) ^ uint16(crc)
}

func scrambleVideo(m *Machine, seed int) {
	random := seeded(seed)
	for addr := isa.DataStart; addr < isa.StackBottom; addr++ {
		m.Mem[addr] = byte(random.Uint32())
		if addr >= isa.Tiles && addr < isa.MapBack {
			m.Mem[addr] &= byte(random.Uint32() & random.Uint32())
		}
	}
	for sprite := isa.Sprites; sprite < isa.Palette-isa.SpriteSize; sprite += isa.SpriteSize {
		m.SetWord(sprite, uint16(random.IntN(400)-40))
		m.SetWord(sprite+2, uint16(random.IntN(260)-40))
	}
	for port := isa.BackX; port <= isa.FrontY; port += 2 {
		m.SetWord(port, uint16(random.Uint32()))
	}
	m.SetWord(isa.BackLines, uint16(seed&1*0x1001))
	m.SetWord(isa.FrontLines, uint16(seed&2*0x1000))
}

func TestPictureAgainstTheModel(t *testing.T) {
	for seed := range 4 {
		m := running(t, Boot{}, wait)
		scrambleVideo(m, seed)
		var picture Picture
		m.Draw(&picture)
		for y, row := range &picture {
			for x, got := range row {
				if want := modelPixel(&m.State, x, y); got != want {
					t.Fatalf("seed %d: pixel %d,%d is %#x, want %#x", seed, x, y, got, want)
				}
			}
		}
		if got := m.Peek(isa.VideoSum); got != sumOf(&picture) {
			t.Errorf("seed %d: VIDEO_SUM is %#x, want %#x", seed, got, sumOf(&picture))
		}
	}
}

func TestEveryCharacterHasItsOwnGlyphAtPowerOn(t *testing.T) {
	m, seen := running(t, Boot{}, wait), map[Picture]rune{}
	for char := ' '; char <= '~'; char++ {
		var picture Picture
		m.SetWord(isa.MapFront, uint16(char))
		m.Draw(&picture)
		if other, ok := seen[picture]; ok {
			t.Errorf("%q looks like %q", char, other)
		}
		seen[picture] = char
	}
}

func TestColorsReachBlackAndWhite(t *testing.T) {
	if r, g, b := rgb(31, 16, 0).RGB(); r != 255 || g != 132 || b != 0 {
		t.Errorf("got %d, %d, %d", r, g, b)
	}
}

func TestPutRGBAAgreesWithRGB(t *testing.T) {
	var p Picture
	for color := range 1 << 15 {
		p[color/len(p[0])][color%len(p[0])] = Color(color)
	}
	pix := p.Image().Pix
	for color := range 1 << 15 {
		r, g, b := Color(color).RGB()
		if got := [4]byte(pix[4*color:]); got != [4]byte{r, g, b, 255} {
			t.Fatalf("%#x gives %v", color, got)
		}
	}
}

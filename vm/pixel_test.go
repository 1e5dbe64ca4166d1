package vm

import (
	"image"
	"testing"

	"kocka/cart"
	"kocka/vm/isa"
)

// TestPixelAtNamesWhatDrawShows changes each part that PixelAt names, and looks at the real picture.
func TestPixelAtNamesWhatDrawShows(t *testing.T) {
	layers := map[PixelLayer]int{}
	for seed := range 10 {
		m, err := New(&cart.Cartridge{Revision: isa.Revision2, Code: []isa.Instr{wait}, Entry: 1}, Boot{})
		if err != nil {
			t.Fatal(err)
		}
		scrambleVideo(m, seed)
		random := seeded(seed + 100)
		m.Canvas.used = true
		for i := range m.Canvas.pixels {
			m.Canvas.pixels[i] = uint8(random.IntN(isa.NumColors) * (random.IntN(3) / 2))
		}
		m.SetWord(isa.CanvasLayer, uint16(seed%5))
		m.SetWord(isa.ShowGlyphs, uint16(seed&1))
		m.SetWord(isa.BackYLines, uint16(seed&2*0x1100))
		m.SetWord(isa.ColorLines, uint16(seed&4*0x1000))
		for range 300 {
			x, y := random.IntN(isa.ScreenWidth), random.IntN(isa.ScreenHeight)
			pixel := m.PixelAt(x, y, nil)
			layers[pixel.Layer]++
			// shown returns the palette index and the colour that are painted after a change.
			shown := func(change func()) (int, Color) {
				saved := m.Mem
				defer func() { m.Mem = saved }()
				change()
				var p painter
				var row [isa.ScreenWidth]Color
				p.prepare(m, nil)
				p.paint(y, &row)
				return int(p.line[margin+x]), row[x]
			}
			fail := func(what string) { t.Fatalf("seed %d: pixel %d, %d is %+v, but %s", seed, x, y, pixel, what) }
			if index, color := shown(func() {}); index != pixel.Index || color != pixel.Color || !image.Pt(x, y).In(pixel.Bounds) {
				fail("the picture differs")
			}
			if _, color := shown(func() { m.Mem[pixel.ColorWord.Addr] ^= 1 }); color != pixel.Color^1 {
				fail("its colour lies elsewhere")
			}
			if pixel.Layer == InCanvas && int(m.Canvas.At(x, y)) != pixel.Index || (pixel.Layer == InBackdrop) != (pixel.Index == 0) {
				fail("its layer has another colour")
			}
			if pixel.Entry.Len > 0 {
				word := pixel.Entry.Addr + isa.Addr(pixel.Entry.Len/isa.SpriteSize*4)
				if index, _ := shown(func() { m.SetWord(word, m.Word(word)^1<<isa.PaletteShift) }); index != pixel.Index^16 {
					fail("its map word lies elsewhere")
				}
			}
			if pixel.Ink.Len > 0 {
				// Only what is opaque changes, so that no other layer comes to the front.
				ink, other := &m.Mem[pixel.Ink.Addr], func(nibble byte) byte { return min(nibble, 1) * (nibble%15 + 1) }
				if index, _ := shown(func() { *ink = other(*ink>>4)<<4 | other(*ink&15) }); index == pixel.Index || int(pixel.Ink.Addr-isa.Tiles)/isa.TileSize != pixel.Tile {
					fail("its tile lies elsewhere")
				}
			}
		}
	}
	if len(layers) != int(InCanvas)+1 {
		t.Errorf("not every layer was met: %v", layers)
	}
}

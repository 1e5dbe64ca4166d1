package vm

import (
	"encoding/binary"

	"kocka/internal/font"
	"kocka/vm/isa"
)

var defaultColors = [16]Color{
	0:  rgb(2, 2, 5),    // night
	1:  rgb(31, 31, 30), // white
	2:  rgb(21, 22, 25), // silver
	3:  rgb(10, 11, 16), // slate
	4:  rgb(0, 0, 1),    // black
	5:  rgb(29, 7, 9),   // red
	6:  rgb(31, 18, 5),  // orange
	7:  rgb(31, 28, 8),  // yellow
	8:  rgb(11, 26, 9),  // green
	9:  rgb(3, 14, 11),  // pine
	10: rgb(8, 26, 30),  // cyan
	11: rgb(7, 12, 28),  // blue
	12: rgb(21, 11, 29), // purple
	13: rgb(31, 18, 23), // pink
	14: rgb(16, 10, 7),  // brown
	15: rgb(29, 24, 17), // sand
}

// inks says which of the default colours is colour 1, the font's, in each palette.
var inks = [isa.NumPalettes]int{1, 5, 6, 7, 8, 10, 12, 2}

// fontTiles holds the tiles from ' ' on.
var fontTiles = func() (tiles []byte) {
	for _, glyph := range font.ASCII {
		for _, row := range glyph {
			tiles = binary.BigEndian.AppendUint32(tiles, tileRowOf(row))
		}
	}
	return tiles
}()

// tileRowOf returns a row of a glyph as a row of a tile, in colour 1.
func tileRowOf(row uint8) uint32 {
	pixels := uint32(row)
	pixels = (pixels | pixels<<12) & 0x000F000F
	pixels = (pixels | pixels<<6) & 0x03030303
	return (pixels | pixels<<3) & 0x11111111
}

func (m *Machine) powerOn() {
	copy(m.Mem[isa.DataStart:], m.cart.Const)
	copy(m.Mem[isa.Tiles+' '*isa.TileSize:], fontTiles)
	for palette, ink := range inks {
		colors := defaultColors
		colors[1] = defaultColors[ink]
		for i, color := range colors {
			m.SetWord(isa.Palette+isa.Addr(palette*isa.PaletteSize+2*i), uint16(color))
		}
	}
	copy(m.SaveData(), m.boot.Save)
	copy(m.Mem[isa.BootArg:], m.boot.Arg)
	m.Random = m.boot.Seed
	m.Regs[isa.SP] = uint16(isa.StackTop)
	m.PC, m.Depth, m.Calls[0] = m.cart.Entry, 1, Call{SP: uint16(isa.StackTop)}
	m.startDefects()
}

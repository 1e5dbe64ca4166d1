// Package graphics shows what a console's video memory holds, as pictures and as text.
package graphics

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/bits"
	"slices"

	"kocka/vm"
	"kocka/vm/isa"
)

// Kind is a part of video memory, or the picture that they all make.
type Kind string

// The kinds of view.
const (
	Screen   Kind = "screen"
	Tiles    Kind = "tiles"
	Back     Kind = "back"
	Front    Kind = "front"
	Sprites  Kind = "sprites"
	Palettes Kind = "palettes"
)

// Kinds lists the views.
var Kinds = []Kind{Screen, Tiles, Back, Front, Sprites, Palettes}

// View is a choice of what to show.
type View struct {
	Kind Kind
	// Palette colours the tiles.
	Palette int
	// AsUsed gives a tile the palette of a sprite or a cell that shows it, or else that of its neighbours.
	AsUsed bool
}

const (
	tileSide   = 8
	swatchSide = 4
	// FileWidth is a good width for a picture that goes to a file.
	FileWidth = 32 * tileSide
)

// TilesAcross returns how many tiles a row has in a picture of at most this width: a power of two.
func TilesAcross(width int) int { return 1 << (bits.Len(uint(min(max(1, width/tileSide), 32))) - 1) }

// Legend says how the picture is laid out.
func (v View) Legend() string {
	switch v.Kind {
	case Tiles:
		return fmt.Sprint("tiles 0-511, in palette ", v.Palette)
	case Back:
		return "MAP_BACK"
	case Front:
		return "MAP_FRONT"
	case Sprites:
		return "the visible sprites, in order"
	case Palettes:
		return "palettes 0-7, one a row"
	}
	return "screen"
}

// Image draws the view, with tiles and sprites in rows of at most this width. What is transparent is checkered by the tile.
func (v View) Image(m *vm.Machine, width int) *image.RGBA {
	switch v.Kind {
	case Tiles:
		palettes := v.tilePalettes(m)
		return sheet(m, TilesAcross(width), isa.NumTiles/TilesAcross(width), func(i int) uint16 { return uint16(i | palettes[i]<<isa.PaletteShift) })
	case Back, Front:
		return sheet(m, isa.MapWidth, isa.MapHeight, func(i int) uint16 { return m.Word(v.mapAddr() + isa.Addr(2*i)) })
	case Sprites:
		return spriteSheet(m, width)
	case Palettes:
		img := image.NewRGBA(image.Rect(0, 0, 16*swatchSide, isa.NumPalettes*swatchSide))
		for i := range isa.NumPalettes * 16 {
			fill(img, image.Pt(i%16, i/16).Mul(swatchSide), swatchSide, swatchSide, colorOf(m, i))
		}
		return img
	}
	var picture vm.Picture
	m.Draw(&picture)
	return picture.Image()
}

func (v View) tilePalettes(m *vm.Machine) (palettes [isa.NumTiles]int) {
	var used [isa.NumTiles]bool
	note := func(word uint16, tiles int) {
		for i := 0; i < tiles && v.AsUsed && word != 0; i++ {
			tile := (int(word) + i) & isa.TileMask
			palettes[tile], used[tile] = paletteOf(word), true
		}
	}
	for addr := isa.MapBack; addr < isa.Sprites; addr += 2 {
		note(m.Word(addr), 1)
	}
	for _, s := range visibleSprites(m) {
		note(s.word, s.width*s.height/(tileSide*tileSide))
	}
	// A sheet is loaded from one tile on, so those just after the font go with the first that is used.
	const afterFont = 128
	palette := v.Palette
	for tile := range palettes {
		if next := slices.Index(used[tile:], true); next == 0 || tile == afterFont && next > 0 {
			palette = palettes[tile+next]
		}
		palettes[tile] = palette
	}
	return palettes
}

func (v View) mapAddr() isa.Addr {
	if v.Kind == Front {
		return isa.MapFront
	}
	return isa.MapBack
}

var checkers = [2]color.RGBA{{24, 24, 30, 255}, {38, 38, 46, 255}}

func fill(img *image.RGBA, at image.Point, width, height int, c color.RGBA) {
	draw.Draw(img, image.Rect(0, 0, width, height).Add(at), image.NewUniform(c), image.Point{}, draw.Src)
}

func colorOf(m *vm.Machine, index int) color.RGBA {
	r, g, b := vm.Color(m.Word(isa.Palette + isa.Addr(2*index))).RGB()
	return color.RGBA{r, g, b, 255}
}

func sheet(m *vm.Machine, across, down int, wordAt func(index int) uint16) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, across*tileSide, down*tileSide))
	for i := range across * down {
		cell := image.Pt(i%across, i/across)
		fill(img, cell.Mul(tileSide), tileSide, tileSide, checkers[(cell.X+cell.Y)%2])
		paint(img, m, cell.Mul(tileSide), wordAt(i), tileSide, tileSide)
	}
	return img
}

// layOut places the sprites like words on a page.
func layOut(sprites []sprite, width int) (places []image.Point, page image.Rectangle) {
	const gap = 2
	places, page = make([]image.Point, len(sprites)), image.Rect(0, 0, gap, gap)
	var at image.Point
	for i, s := range sprites {
		if at.X > 0 && at.X+s.width > width {
			at = image.Pt(0, page.Dy())
		}
		places[i], page = at, page.Union(image.Rect(0, 0, s.width+gap, s.height+gap).Add(at))
		at.X += s.width + gap
	}
	return places, page
}

func spriteSheet(m *vm.Machine, width int) *image.RGBA {
	sprites := visibleSprites(m)
	places, page := layOut(sprites, width)
	img := image.NewRGBA(page)
	fill(img, image.Point{}, page.Dx(), page.Dy(), checkers[0])
	for i, s := range sprites {
		fill(img, places[i], s.width, s.height, checkers[1])
		paint(img, m, places[i], s.word, s.width, s.height)
	}
	return img
}

// paint draws the run of tiles that a map word starts, in its palette and with its flips.
func paint(img *image.RGBA, m *vm.Machine, at image.Point, word uint16, width, height int) {
	for y := range height {
		for x := range width {
			fromX, fromY := x, y
			if word&isa.FlipX != 0 {
				fromX = width - 1 - x
			}
			if word&isa.FlipY != 0 {
				fromY = height - 1 - y
			}
			tile := int(word) + fromY/tileSide*(width/tileSide) + fromX/tileSide
			pair := tileBytes(m, tile)[fromY%tileSide*4+fromX%tileSide/2]
			if ink := int(pair>>(4-fromX%2*4)) & 15; ink != 0 {
				img.SetRGBA(at.X+x, at.Y+y, colorOf(m, paletteOf(word)*16+ink))
			}
		}
	}
}

func paletteOf(word uint16) int { return int(word >> isa.PaletteShift % isa.NumPalettes) }

func tileBytes(m *vm.Machine, tile int) []byte {
	return m.Mem[int(isa.Tiles)+tile&isa.TileMask*isa.TileSize:][:isa.TileSize]
}

type sprite struct {
	number, width, height int
	x, y                  int16
	word, flags           uint16
}

func visibleSprites(m *vm.Machine) (sprites []sprite) {
	for n := range isa.NumSprites {
		addr := isa.Sprites + isa.Addr(n*isa.SpriteSize)
		s := sprite{number: n, x: int16(m.Word(addr)), y: int16(m.Word(addr + 2)), word: m.Word(addr + 4), flags: m.Word(addr + 6)}
		s.width = tileSide * (int(s.flags>>isa.SpriteWidthShift&3) + 1)
		s.height = tileSide * (int(s.flags>>isa.SpriteHeightShift&3) + 1)
		if s.flags&isa.SpriteVisible != 0 {
			sprites = append(sprites, s)
		}
	}
	return sprites
}

package vm

import (
	"image"
	"slices"

	"kocka/vm/isa"
)

// PixelLayer is a part of the picture.
type PixelLayer uint8

// The parts of the picture.
const (
	InBackdrop PixelLayer = iota
	InBackMap
	InFrontMap
	InSprite
	InCanvas
)

// Pixel says where one pixel of the picture comes from.
type Pixel struct {
	Layer PixelLayer
	// Entry is the sprite's entry or the map's word. It is empty in the other layers.
	Entry Span
	// Bounds is the sprite or the cell on the screen, as this line places it, or else the pixel itself.
	Bounds image.Rectangle
	// Tile is the tile of a sprite or a cell, or the number of a glyph.
	Tile int
	// Ink is the byte of TILES that holds the pixel. It is empty unless the pixel comes from a tile.
	Ink Span
	// Index is the colour's number in PALETTE. ColorWord is that entry, or the word of COLOUR_LINES that replaces it.
	Index     int
	ColorWord Span
	Color     Color
}

// PixelAt explains a pixel of what [Machine.DrawWith] paints. It must lie on the screen.
func (m *Machine) PixelAt(x, y int, prompts *Prompts) Pixel {
	var p painter
	p.prepare(m, prompts)
	pixel := p.topmost(image.Pt(x, y))
	pixel.Index = int(p.line[margin+x])
	pixel.ColorWord = Span{isa.Palette + isa.Addr(2*pixel.Index), 2}
	if table := p.Word(isa.ColorLines); p.second && table != 0 && pixel.Index == int(p.Word(isa.LinesColor)%isa.NumColors) {
		pixel.ColorWord.Addr = isa.Addr(table) + isa.Addr(2*y)
	}
	var row [isa.ScreenWidth]Color
	p.paint(y, &row)
	pixel.Color = row[x]
	return pixel
}

// topmost paints the layers from the front, one at a time, until one covers the pixel.
func (p *painter) topmost(at image.Point) Pixel {
	pixel := Pixel{Bounds: image.Rectangle{at, at.Add(image.Pt(1, 1))}}
	covered := func() bool { return p.line[margin+at.X] != 0 }
	canvas := func(layer isa.Layer) bool {
		p.paintCanvas(at.Y, layer)
		if covered() {
			pixel.Layer = InCanvas
		}
		return covered()
	}
	sprites := func(layer int) bool {
		for _, s := range slices.Backward(p.sprites[layer].list[:p.sprites[layer].count]) {
			p.paintSprites(at.Y, []sprite{s})
			if covered() {
				pixel = p.pixelOf(s, at)
				pixel.Layer, pixel.Entry = InSprite, Span{isa.Sprites + isa.Addr(s.number)*isa.SpriteSize, isa.SpriteSize}
				break
			}
		}
		return covered()
	}
	cells := func(layer PixelLayer, ports *mapPorts) bool {
		p.paintMap(at.Y, ports)
		if covered() {
			x, y := p.lineStart(at.Y, ports)
			x += at.X
			cell := ports.words + isa.Addr(2*(y/8%isa.MapHeight*isa.MapWidth+x/8%isa.MapWidth))
			pixel = p.pixelOf(sprite{x: at.X - x%8, y: at.Y - y%8, tilesWide: 1, height: 8, word: p.Word(cell)}, at)
			pixel.Layer, pixel.Entry = layer, Span{cell, 2}
		}
		return covered()
	}
	_ = canvas(isa.CanvasOverAll) || sprites(1) || cells(InFrontMap, &frontMap) || canvas(isa.CanvasOverSprites) ||
		sprites(0) || canvas(isa.CanvasOverBack) || cells(InBackMap, &backMap) || canvas(isa.CanvasUnderBack)
	return pixel
}

// pixelOf finds the tile of a sprite that lies at a point of the screen.
func (p *painter) pixelOf(s sprite, at image.Point) Pixel {
	pixel := Pixel{Bounds: image.Rect(s.x, s.y, s.x+8*s.tilesWide, s.y+s.height)}
	x, y := at.X-s.x, at.Y-s.y
	if s.word&isa.FlipX != 0 {
		x = 8*s.tilesWide - 1 - x
	}
	if s.word&isa.FlipY != 0 {
		y = s.height - 1 - y
	}
	pixel.Tile = (int(s.word) + y/8*s.tilesWide + x/8) & isa.TileMask
	if s.word&p.glyphBit == 0 {
		pixel.Ink = Span{isa.Tiles + isa.Addr(pixel.Tile*isa.TileSize+y%8*4+x%8/2), 1}
	}
	return pixel
}

// NextShape returns the bounds of what the instruction at PC would draw on the canvas. It changes nothing.
func (m *Machine) NextShape() (bounds image.Rectangle) {
	read, written := m.NextAccess()
	if read.Len == 0 || !isa.IsDrawPort(written.Addr) || m.check(read, written) != 0 {
		return bounds
	}
	const untouched = 0xFF // which is no colour
	p := m.newPen(read.Addr)
	p.Canvas = new(Canvas)
	for i := range p.pixels {
		p.pixels[i] = untouched
	}
	m.drawShape(&p, written.Addr)
	for i, pixel := range &p.pixels {
		if x, y := i%isa.ScreenWidth, i/isa.ScreenWidth; pixel != untouched {
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if prompt := p.prompts[0]; prompt.Glyph != 0 {
		return prompt.bounds()
	}
	return bounds
}

package vm

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"math/bits"

	"kocka/vm/isa"
)

// Color is 0RRRRRGGGGGBBBBB.
type Color uint16

func rgb(r, g, b Color) Color { return r<<10 | g<<5 | b }

// RGB returns the colour's parts, from 0 to 255.
func (c Color) RGB() (r, g, b uint8) {
	widen := func(part Color) uint8 { return uint8(part&31<<3 | part&31>>2) }
	return widen(c >> 10), widen(c >> 5), widen(c)
}

// Picture is what the screen shows, row by row.
type Picture [isa.ScreenHeight][isa.ScreenWidth]Color

// PutRGBA writes the picture to pix, four bytes a pixel.
func (p *Picture) PutRGBA(pix []byte) {
	for y := range p {
		row := (*[4 * isa.ScreenWidth]byte)(pix[y*4*isa.ScreenWidth:])
		for x, color := range &p[y] {
			// This is RGB for the three parts at once.
			c := uint32(color)
			parts := c>>10&31 | c&(31<<5)<<3 | c&31<<16
			binary.LittleEndian.PutUint32(row[4*x:], parts<<3|parts>>2&0x070707|0xFF000000)
		}
	}
}

// Image returns a copy of the picture.
func (p *Picture) Image() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, isa.ScreenWidth, isa.ScreenHeight))
	p.PutRGBA(img.Pix)
	return img
}

// Draw paints the picture that the present state gives. Its prompts show the pads' own names.
func (m *Machine) Draw(p *Picture) { m.DrawWith(p, nil) }

// DrawWith is like [Machine.Draw], but paints these prompts, unless they are nil.
func (m *Machine) DrawWith(p *Picture, prompts *Prompts) {
	var painter painter
	painter.prepare(m, prompts)
	for y := range p {
		painter.paint(y, &p[y])
	}
}

func (m *Machine) videoSum() uint16 {
	var (
		painter painter
		row     [isa.ScreenWidth]Color
		crc     uint32
	)
	painter.prepare(m, nil)
	for y := range isa.ScreenHeight {
		painter.paint(y, &row)
		for x, color := range &row {
			binary.LittleEndian.PutUint16(m.scratch[2*x:], uint16(color))
		}
		crc = crc32.Update(crc, crc32.IEEETable, m.scratch[:2*len(row)])
	}
	return foldSum(crc)
}

// margin is the width of the widest sprite. With that much room on either side
// of a line, nothing needs clipping.
const margin = 32

const eachByte = 0x0101010101010101

// painter builds each line as palette indexes, eight pixels at a time.
type painter struct {
	*State
	colors [256]Color
	// sprites holds those behind MAP_FRONT and those before it, back to front.
	sprites [2]struct {
		list  [isa.NumSprites]sprite
		count int
	}
	line [margin + isa.ScreenWidth + margin]uint8

	// second is set for revision 2, which has the rest.
	second bool
	stuck  stuck
	// glyphBit is the bit of a map word that picks a glyph, or 0.
	glyphBit    uint16
	prompts     *Prompts
	canvasLayer isa.Layer
}

type sprite struct {
	x, y, tilesWide, height int
	word                    uint16
	number                  uint8
}

func (p *painter) prepare(m *Machine, prompts *Prompts) {
	p.State, p.stuck, p.canvasLayer = &m.State, m.damage().colors, isa.CanvasHidden
	for i := range isa.NumColors {
		p.setColor(i, m.Word(isa.Palette+isa.Addr(2*i)))
	}
	if m.cart.Revision >= isa.Revision2 {
		p.second, p.prompts = true, cmp.Or(prompts, padPrompts())
		p.glyphBit = flag(m.Word(isa.ShowGlyphs) != 0) * isa.Glyph
		if m.Canvas.used {
			p.canvasLayer = isa.Layer(m.Word(isa.CanvasLayer))
		}
	}
	for n := isa.NumSprites - 1; n >= 0; n-- {
		addr := isa.Sprites + isa.Addr(n*isa.SpriteSize)
		flags := m.Word(addr + 6)
		s := sprite{
			x: int(int16(m.Word(addr))), y: int(int16(m.Word(addr + 2))), word: m.Word(addr + 4),
			tilesWide: int(flags>>isa.SpriteWidthShift&3) + 1,
			height:    8 * (int(flags>>isa.SpriteHeightShift&3) + 1),
			number:    uint8(n),
		}
		if flags&isa.SpriteVisible != 0 && s.x > -margin && s.x < isa.ScreenWidth {
			layer := &p.sprites[flag(flags&isa.SpriteFront != 0)]
			layer.list[layer.count] = s
			layer.count++
		}
	}
}

func (p *painter) setColor(index int, word uint16) {
	p.colors[index] = Color(p.stuck.force(word & 0x7FFF))
}

// mapPorts says where a map and the ports that move it are.
type mapPorts struct{ words, x, y, xLines, yLines isa.Addr }

var (
	backMap  = mapPorts{isa.MapBack, isa.BackX, isa.BackY, isa.BackLines, isa.BackYLines}
	frontMap = mapPorts{isa.MapFront, isa.FrontX, isa.FrontY, isa.FrontLines, isa.FrontYLines}
)

func (p *painter) paint(y int, row *[isa.ScreenWidth]Color) {
	clear(p.line[:])
	p.paintCanvas(y, isa.CanvasUnderBack)
	p.paintMap(y, &backMap)
	p.paintCanvas(y, isa.CanvasOverBack)
	p.paintSprites(y, p.sprites[0].list[:p.sprites[0].count])
	p.paintCanvas(y, isa.CanvasOverSprites)
	p.paintMap(y, &frontMap)
	p.paintSprites(y, p.sprites[1].list[:p.sprites[1].count])
	p.paintCanvas(y, isa.CanvasOverAll)
	if p.second && p.Word(isa.ColorLines) != 0 {
		p.setColor(int(p.Word(isa.LinesColor)%isa.NumColors), p.lineWord(isa.ColorLines, y))
	}
	for x := range row {
		row[x] = p.colors[p.line[margin+x]]
	}
}

// lineWord returns word y of the table whose address is in a port, or 0 if there is no table.
func (p *painter) lineWord(port isa.Addr, y int) uint16 {
	table := isa.Addr(p.Word(port))
	if table == 0 {
		return 0
	}
	entry := table + isa.Addr(2*y)
	return uint16(p.deviceByte(entry)) | uint16(p.deviceByte(entry+1))<<8
}

// lineStart returns the pixel of a map that lies at the left end of line y, before it wraps.
func (p *painter) lineStart(y int, ports *mapPorts) (mapX, mapY int) {
	mapX, mapY = int(p.Word(ports.x)+p.lineWord(ports.xLines, y)), y+int(p.Word(ports.y))
	if p.second {
		mapY += int(p.lineWord(ports.yLines, y))
	}
	return mapX, mapY
}

func (p *painter) paintMap(y int, ports *mapPorts) {
	mapX, mapY := p.lineStart(y, ports)
	row := ports.words + isa.Addr(mapY/8%isa.MapHeight*isa.MapWidth*2)
	for x, column := -(mapX % 8), mapX/8; x < isa.ScreenWidth; x, column = x+8, column+1 {
		word, tileY := p.Word(row+isa.Addr(column%isa.MapWidth*2)), mapY%8
		if word&isa.FlipY != 0 {
			tileY = 7 - tileY
		}
		p.paintTileRow(x, int(word), tileY, word)
	}
}

func (p *painter) paintSprites(y int, sprites []sprite) {
	for i := range sprites {
		s := &sprites[i]
		spriteY := y - s.y
		if uint(spriteY) >= uint(s.height) {
			continue
		}
		if s.word&isa.FlipY != 0 {
			spriteY = s.height - 1 - spriteY
		}
		x, step := s.x, 8
		if s.word&isa.FlipX != 0 {
			x, step = s.x+8*(s.tilesWide-1), -8
		}
		for column := range s.tilesWide {
			p.paintTileRow(x+column*step, int(s.word)+spriteY/8*s.tilesWide+column, spriteY%8, s.word)
		}
	}
}

// paintTileRow lays row y of a tile on the line at x, with the palette and the x flip of a map word.
func (p *painter) paintTileRow(x, tile, y int, word uint16) {
	pixels := uint64(binary.BigEndian.Uint32(p.Mem[int(isa.Tiles)+tile&isa.TileMask*isa.TileSize+4*y:]))
	if word&p.glyphBit != 0 {
		pixels = uint64(tileRowOf(p.prompts.glyph(tile & isa.TileMask)[y]))
	}
	if pixels == 0 {
		return
	}
	// Spread the eight nibbles over eight bytes, the leftmost pixel highest.
	pixels = (pixels | pixels<<16) & 0x0000FFFF0000FFFF
	pixels = (pixels | pixels<<8) & 0x00FF00FF00FF00FF
	pixels = (pixels | pixels<<4) & (15 * eachByte)
	if word&isa.FlipX == 0 {
		pixels = bits.ReverseBytes64(pixels)
	}
	opaque := (pixels + 15*eachByte) >> 4 & eachByte * 0xFF
	pixels |= uint64(word>>isa.PaletteShift&7) << 4 * eachByte
	under := p.line[margin+x:]
	binary.LittleEndian.PutUint64(under, binary.LittleEndian.Uint64(under)&^opaque|pixels&opaque)
}

// paintCanvas lays row y of the canvas on the line, if the canvas lies in this layer.
func (p *painter) paintCanvas(y int, layer isa.Layer) {
	if layer == p.canvasLayer {
		p.paintCanvasRow(y)
	}
}

func (p *painter) paintCanvasRow(y int) {
	row := p.Canvas.shownRow(y, p.prompts)
	for x := 0; x < isa.ScreenWidth; x += 8 {
		pixels := binary.LittleEndian.Uint64(row[x:]) & (colorMask * eachByte)
		opaque := (pixels + colorMask*eachByte) >> 7 & eachByte * 0xFF
		under := p.line[margin+x:]
		binary.LittleEndian.PutUint64(under, binary.LittleEndian.Uint64(under)&^opaque|pixels)
	}
}

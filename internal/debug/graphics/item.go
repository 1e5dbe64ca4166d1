package graphics

import (
	"fmt"
	"image"

	"kocka/vm"
	"kocka/vm/isa"
)

// Item is one tile, cell, sprite or colour of a view.
type Item struct {
	Name, Details string
	// Bounds is where the view's picture has it.
	Bounds image.Rectangle
	Span   vm.Span
}

// ItemAt returns what lies at a point of the picture that [View.Image] gives for this width.
func (v View) ItemAt(m *vm.Machine, width int, at image.Point) (item Item, found bool) {
	// inGrid finds the square at the point, in memory that holds size bytes for each.
	inGrid := func(side, across, count int, start isa.Addr, size int) (index int) {
		cell := at.Div(side)
		index = cell.Y*across + cell.X
		found = at.In(image.Rect(0, 0, across*side, count/across*side))
		item.Bounds = image.Rect(0, 0, side, side).Add(cell.Mul(side))
		item.Span = vm.Span{Addr: start + isa.Addr(index*size), Len: size}
		return index
	}
	switch v.Kind {
	case Tiles:
		item.Name = fmt.Sprint("tile ", inGrid(tileSide, TilesAcross(width), isa.NumTiles, isa.Tiles, isa.TileSize))
		item.Details = fmt.Sprintf("at 0x%04X", item.Span.Addr)
	case Back, Front:
		inGrid(tileSide, isa.MapWidth, isa.MapWidth*isa.MapHeight, v.mapAddr(), 2)
		item.Name, item.Details = cellName(item.Span.Addr), wordText(m.Word(item.Span.Addr))
	case Palettes:
		index := inGrid(swatchSide, 16, isa.NumColors, isa.Palette, 2)
		c := colorOf(m, index)
		item.Name, item.Details = ColorName(index), fmt.Sprintf("rgb(%d, %d, %d)", c.R, c.G, c.B)
	case Sprites:
		sprites := visibleSprites(m)
		places, _ := layOut(sprites, width)
		for i, s := range sprites {
			if bounds := image.Rect(0, 0, s.width, s.height).Add(places[i]); at.In(bounds) {
				return Item{s.name(), s.details(), bounds, vm.Span{Addr: isa.Sprites + isa.Addr(s.number*isa.SpriteSize), Len: isa.SpriteSize}}, true
			}
		}
	}
	return item, found
}

// Scroll returns the point of a map at the screen's top left corner, or false for another view.
func (v View) Scroll(m *vm.Machine) (image.Point, bool) {
	port := map[Kind]isa.Addr{Back: isa.BackX, Front: isa.FrontX}[v.Kind]
	return image.Pt(int(m.Word(port))%(isa.MapWidth*tileSide), int(m.Word(port+2))%(isa.MapHeight*tileSide)), port != 0
}

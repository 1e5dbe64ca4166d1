package tiled

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"kocka/cart"
	"kocka/vm/isa"
)

const maxCells = cart.MaxAssetSize / 2

// Query says which layer to import, and how its tiles reach the console.
type Query struct {
	// Layer may be empty if the map has only one of the kind.
	Layer string
	// Base is the map word of the first tileset's first tile.
	Base uint16
	// Imported reports whether the source takes its tiles from this map or tileset, with [Sheet].
	Imported func(file string) bool
}

// Grid is a tile layer as the console's map words, row by row.
type Grid struct {
	Width, Height int
	Words         []uint16
	Warnings
}

// painter puts the tiles of a layer on a grid.
type painter struct {
	*Grid
	Query
	m *Map
}

// Grid returns a tile layer. A Tiled tile of several console tiles takes them in a run, as a sprite does.
func (m *Map) Grid(q Query) (*Grid, error) {
	l, err := m.find(q.Layer, tileLayer)
	if err != nil {
		return nil, err
	}
	across, down := m.TileWidth/tileSide, m.TileHeight/tileSide
	switch {
	case m.Infinite:
		return nil, errors.New("it is an infinite map; turn that off in Tiled's map properties")
	case min(across, down) < 1 || m.TileWidth%tileSide != 0 || m.TileHeight%tileSide != 0:
		return nil, fmt.Errorf("its tiles are %dx%d pixels; width and height must be multiples of %d", m.TileWidth, m.TileHeight, tileSide)
	case min(l.Width, l.Height) < 1 || max(l.Width, l.Height, across, down) > maxCells ||
		int64(l.Width*across)*int64(l.Height*down) > maxCells:
		return nil, fmt.Errorf("it is %dx%d tiles of %dx%d pixels; the limit for one asset is %d tiles of 8x8", l.Width, l.Height, m.TileWidth, m.TileHeight, maxCells)
	}
	gids, err := l.gids()
	if err != nil {
		return nil, fmt.Errorf("layer %.40q: %w", l.Name, err)
	} else if len(gids) != l.Width*l.Height {
		return nil, fmt.Errorf("layer %.40q has %d tiles, not %dx%d", l.Name, len(gids), l.Width, l.Height)
	}
	grid := &Grid{Width: l.Width * across, Height: l.Height * down, Words: make([]uint16, len(gids)*across*down)}
	if err := (painter{grid, q, m}).paintLayer(l, gids); err != nil {
		return nil, err
	}
	return grid, nil
}

func (p painter) paintLayer(l *layer, gids []uint32) error {
	l.warnOfEffects(&p.Warnings, true)
	offset := l.offset()
	shift, whole := point{offset.X + l.X*float64(p.m.TileWidth), offset.Y + l.Y*float64(p.m.TileHeight)}.inCells()
	if !whole {
		p.add("layer %.40q has an offset (offsetx, offsety) that is not a multiple of 8 pixels, and is ignored", l.Name)
	}
	var last uint32
	for i := range gids {
		column, row := i%l.Width, i/l.Width
		if strings.HasPrefix(p.m.RenderOrder, "left") {
			column = l.Width - 1 - column
		}
		if strings.HasSuffix(p.m.RenderOrder, "up") {
			row = l.Height - 1 - row
		}
		gid := gids[row*l.Width+column]
		last = max(last, gid&idMask)
		if gid&idMask == 0 {
			continue
		}
		foot := image.Pt(column*p.m.TileWidth, (row+1)*p.m.TileHeight).Div(tileSide).Add(shift)
		if err := p.paintTile(gid, foot, image.Pt(column, row)); err != nil {
			return fmt.Errorf("layer %.40q, column %d, row %d: %w", l.Name, column, row, err)
		}
	}
	p.m.warnOfUnread(&p.Warnings, last)
	return nil
}

// paintTile stands a tile on its bottom left corner, as Tiled does. Messages name it by its place in the layer.
func (p painter) paintTile(gid uint32, foot, place image.Point) error {
	t, err := p.m.lookUp(gid)
	if gid&turned != 0 {
		return errors.New("the tile is rotated, but the console can only flip tiles")
	} else if err != nil {
		return err
	}
	size, base := cells(t.size), int64(p.Base&isa.TileMask)
	first := base + t.set.number(t.ID)
	if last := first + int64(size.X*size.Y) - 1; last >= isa.NumTiles {
		if base+p.m.gridNumber(gid+1) > isa.NumTiles {
			return fmt.Errorf("it needs tile %d, but the console's last is %d", last, isa.NumTiles-1)
		}
		p.add("column %d, row %d is left empty: its tileset's tilewidth and tileheight make it need tile %d, but the console's last is %d", place.X, place.Y, last, isa.NumTiles-1)
		return nil
	}
	t.warnOfLooks(&p.Warnings, p.m.importedBy(p.Query))
	if t.set.RenderSize == "grid" && t.size != image.Pt(p.m.TileWidth, p.m.TileHeight) {
		p.add("tileset %.40q is scaled to the grid (tilerendersize), but the console cannot scale tiles", t.set.Name)
	}
	shift, whole := t.set.Offset.inCells()
	if !whole {
		p.add("tileset %.40q has a tileoffset that is not a multiple of 8 pixels, and is ignored", t.set.Name)
	}
	corner := foot.Add(shift).Sub(image.Pt(0, size.Y))
	for i := range size.X * size.Y {
		part := image.Pt(i%size.X, i/size.X)
		if t.flips&isa.FlipX != 0 {
			part.X = size.X - 1 - part.X
		}
		if t.flips&isa.FlipY != 0 {
			part.Y = size.Y - 1 - part.Y
		}
		p.put(corner.Add(part), p.Base&^isa.TileMask^t.flips|uint16(int(first)+i), place)
	}
	return nil
}

func (p painter) put(cell image.Point, word uint16, place image.Point) {
	if !cell.In(image.Rect(0, 0, p.Width, p.Height)) {
		p.add("the tile at column %d, row %d is cut off: its size or an offset takes it past the edge of the map", place.X, place.Y)
		return
	}
	target := &p.Words[cell.Y*p.Width+cell.X]
	if *target != 0 {
		p.add("the tile at column %d, row %d overlaps another, by its size or its tileoffset; a cell holds only the one on top", place.X, place.Y)
	}
	*target = word
}

// importedBy reports whether a tileset's file is imported, by itself or with the whole map.
func (m *Map) importedBy(q Query) func(string) bool {
	return func(file string) bool { return q.Imported(file) || q.Imported(m.name) }
}

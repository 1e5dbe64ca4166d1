package asm

import (
	"image"

	"kocka/internal/toolchain/assets/picture"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// readPicture decodes each file once, as its tiles and its palette are two assets.
func (a *assembler) readPicture(n *node, arg int) *picture.Picture {
	key, _ := a.assetFile(n, arg)
	if p, tried := a.pictures[key]; tried {
		return p
	}
	data, read := a.readAsset(n, arg, maxImageSize)
	if !read {
		return nil
	}
	p, err := picture.DecodePNG(data)
	a.checkImport(n, arg, err)
	a.pictures[key] = p
	return p
}

// importImage numbers the colours as another picture does, if one is named last.
func (a *assembler) importImage(n *node) *asset {
	p, cellSides := a.readPicture(n, 0), n.Args[1:]
	if last := len(n.Args) - 1; last%2 == 1 {
		key := a.readPicture(n, last)
		if p == nil || key == nil {
			return nil
		}
		var err error
		p, err = p.WithPalette(key.Palette)
		a.checkImport(n, 0, err)
		cellSides = n.Args[1:last]
	}
	return a.cutTiles(n, p, cellSides)
}

func (a *assembler) cutTiles(n *node, p *picture.Picture, cellSides []*syntax.Expr) *asset {
	cell := [2]int{picture.TileSide, picture.TileSide}
	for i, e := range cellSides {
		side, known := a.fixedNumber(e, n.scope, "the size of a cell")
		if known && (side < 1 || side > picture.MaxPixels || side%picture.TileSide != 0) {
			a.errorf(n.place(e.Span), "a cell's width and height must be multiples of %d, not %d", picture.TileSide, side)
			known = false
		}
		if cell[i] = int(side); !known {
			return nil
		}
	}
	if p == nil {
		return nil
	}
	tiles, err := p.Tiles(image.Pt(cell[0], cell[1]))
	if err != nil {
		if fromFile := len(n.Args) > len(cellSides); fromFile {
			a.checkImport(n, 0, err)
		} else {
			a.errorf(n.place(n.Type.Span), "cannot use this picture: %v", err)
		}
		return nil
	}
	return &asset{tiles, isa.TileSize, image.Pt(p.Width, p.Height)}
}

// importTilemap returns a picture's different tiles, and the map that shows it with them.
func (a *assembler) importTilemap(n *node) (tileset, tilemap *asset) {
	p := a.readPicture(n, 0)
	base, known := a.firstTile(n, 1)
	if p == nil || !known {
		return nil, nil
	}
	tiles, words, err := p.Tilemap(base)
	if !a.checkImport(n, 0, err) {
		return nil, nil
	}
	size := image.Pt(p.Width, p.Height).Div(picture.TileSide)
	return &asset{bytes: tiles, elemSize: isa.TileSize}, &asset{littleEndian(words), 2, size}
}

package asm

import (
	"image"

	"kocka/internal/toolchain/assets/tiled"
)

// objectWords is the length of an object's record: kind, x, y, width, height.
const objectWords = 5

// readMap parses each file once, as each of its layers is an asset.
func (a *assembler) readMap(n *node) (m *tiled.Map, layer string) {
	key, _ := a.assetFile(n, 0)
	m, tried := a.maps[key]
	if !tried {
		if data, read := a.readAsset(n, 0, maxMapSize); read {
			var err error
			m, err = tiled.Parse(data)
			a.checkImport(n, 0, err)
		}
		a.maps[key] = m
	}
	if len(n.Args) > 1 {
		var named bool
		if layer, named = a.stringOf(n.Args[1], n.scope); !named {
			return nil, ""
		}
	}
	return m, layer
}

func (a *assembler) importMap(n *node) *asset {
	m, layer := a.readMap(n)
	base, known := a.firstTile(n, 2)
	if m == nil || !known {
		return nil
	}
	grid, err := m.Grid(layer, base)
	if !a.checkImport(n, 0, err) {
		return nil
	}
	return &asset{littleEndian(grid.Words), 2, image.Pt(grid.Width, grid.Height)}
}

func (a *assembler) importObjects(n *node) *asset {
	m, layer := a.readMap(n)
	if m == nil {
		return nil
	}
	objects, err := m.Objects(layer)
	if !a.checkImport(n, 0, err) {
		return nil
	}
	var words []uint16
	for _, o := range objects {
		kind := number(int64(o.Tile))
		if o.Class != "" {
			kind = a.objectKind(n, o)
		}
		if a.fit(&kind, wordBounds, n.place(n.Args[0].Span)); kind.kind == invalid {
			return nil
		}
		words = append(words, uint16(kind.n), uint16(o.X), uint16(o.Y), uint16(o.Width), uint16(o.Height))
	}
	return &asset{bytes: littleEndian(words), elemSize: 2 * objectWords}
}

// objectKind returns the constant that an object's class names.
func (a *assembler) objectKind(n *node, o tiled.Object) value {
	at := n.place(n.Args[0].Span)
	s := a.findAnywhere(o.Class, n.scope)
	if s != nil && s.kind == symbolConst {
		if v := a.valueOf(s, at); v.kind == invalid || v.isNumber() && !v.placed {
			return v
		}
	}
	a.errorf(at, "object %d is a %.40q, which must be the name of a constant number%s",
		o.ID, o.Class, didYouMean(o.Class, a.namesOf(n.scope, symbolConst)))
	return value{}
}

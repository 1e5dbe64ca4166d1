package graphics

import (
	"fmt"

	"kocka/vm"
	"kocka/vm/isa"
)

// Thing names what a pixel belongs to, such as "sprite 3" or "cell 12, 4 of MAP_BACK".
func Thing(pixel vm.Pixel) string {
	switch pixel.Layer {
	case vm.InSprite:
		return fmt.Sprint("sprite ", (pixel.Entry.Addr-isa.Sprites)/isa.SpriteSize)
	case vm.InBackMap, vm.InFrontMap:
		return cellName(pixel.Entry.Addr)
	case vm.InCanvas:
		return "the canvas"
	}
	return "the backdrop"
}

func cellName(addr isa.Addr) string {
	view := View{Kind: Back}
	if addr >= isa.MapFront {
		view.Kind = Front
	}
	cell := int(addr-view.mapAddr()) / 2
	return fmt.Sprintf("cell %d, %d of %s", cell%isa.MapWidth, cell/isa.MapWidth, view.Legend())
}

// TileName names the tile or the glyph that a pixel comes from, or returns "" if there is none.
func TileName(pixel vm.Pixel) string {
	switch {
	case pixel.Ink.Len > 0:
		return fmt.Sprint("tile ", pixel.Tile)
	case pixel.Entry.Len > 0:
		return fmt.Sprint("built-in glyph ", pixel.Tile)
	}
	return ""
}

// ColorName names an entry of PALETTE.
func ColorName(index int) string { return fmt.Sprintf("colour %d of palette %d", index%16, index/16) }

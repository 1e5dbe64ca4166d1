package reload

import (
	"slices"

	"kocka/cart"
	"kocka/vm/isa"
)

// fromConst stands in a transfer for the constant data.
const fromConst = -1

// transfer is a load of an asset, or a copy of constant data to the picture's memory.
type transfer struct {
	asset int
	// from is an offset into the asset, or an address.
	from, size int
	// whole is set if the size is the asset's, whatever that is.
	whole bool
	to    isa.Addr
	order int
}

// content returns the bytes that a build has for the transfer, as far as they exist.
func (t transfer) content(c *cart.Cartridge) []byte {
	source, from := c.Const, t.from-int(isa.DataStart)
	if t.asset != fromConst && t.asset < len(c.Assets) {
		source, from = c.Assets[t.asset], t.from
	}
	if from < 0 || from > len(source) {
		return nil
	}
	return source[from:min(from+t.size, len(source))]
}

// carryArt shows what has changed of the art that the cartridge put in place earlier.
func (c *carrier) carryArt() error {
	var painted [isa.MemorySize]bool
	for _, old := range slices.Backward(c.from.transfers) {
		if next, ok := c.moveTransfer(old); ok {
			c.repaint(old.to, old.content(c.old), next.to, next.content(c.new), &painted)
			c.transfers = append(c.transfers, next)
		}
	}
	slices.Reverse(c.transfers)
	return c.repaintSetUp()
}

func (c *carrier) moveTransfer(t transfer) (_ transfer, ok bool) {
	var err error
	if t.asset == fromConst {
		var from isa.Addr
		from, err = c.address(isa.Addr(t.from))
		t.from = int(from)
	} else {
		t.asset, err = c.asset(t.asset)
	}
	switch {
	case err != nil:
		return t, false
	case t.to >= isa.Tiles && t.whole:
		t.size = min(len(c.new.Assets[t.asset]), int(isa.StackBottom)-int(t.to))
	case t.to < variablesEnd(c.old):
		t.to, err = c.address(t.to)
	}
	return t, err == nil && t.size > 0 && t.to >= c.new.ConstEnd() && int(t.to)+t.size <= int(isa.StackBottom)
}

// repaint replaces what was put at from by what would now be put at to, if most of
// it is still there. What the cartridge has changed since, such as a coin that is taken, stays.
func (c *carrier) repaint(from isa.Addr, was []byte, to isa.Addr, now []byte, painted *[isa.MemorySize]bool) {
	there := c.from.Mem[from:]
	if !mostlyThere(was, there) {
		return
	}
	// Levels in variables are of bytes, but the picture's memory is of words.
	unit := 1
	if to >= isa.Tiles {
		unit = 2
	}
	was = append(slices.Clone(was), make([]byte, max(0, len(now)-len(was)))...)
	for i := 0; i < len(now); i += unit {
		end, at := min(i+unit, len(now)), int(to)+i
		if painted[at] || string(there[i:end]) != string(was[i:end]) {
			continue
		}
		painted[at] = true
		if string(now[i:end]) != string(was[i:end]) {
			copy(c.Mem[at:], now[i:end])
		}
	}
}

// mostlyThere goes by the bytes that are not zero, as cleared memory matches the rest.
func mostlyThere(was, there []byte) bool {
	kept, lost := 0, 0
	for i, b := range was[:min(len(was), len(there))] {
		if b != 0 && there[i] == b {
			kept++
		} else if b != 0 {
			lost++
		}
	}
	return kept >= lost
}

// repaintSetUp covers art that is stored or computed rather than loaded: it
// compares what the two builds have drawn by their first wait.
func (c *carrier) repaintSetUp() error {
	boot := c.from.Boot()
	boot.Save = c.from.SaveData()
	old, err := runToFirstWait(c.old, boot)
	if err != nil || !AtWait(old) || !AtWait(c.fresh) {
		return err
	}
	if c.Canvas == old.Canvas {
		c.Canvas = c.fresh.Canvas
	}
	var painted [isa.MemorySize]bool
	const mapSize = isa.MapFront - isa.MapBack
	for _, area := range []struct{ first, end, cell isa.Addr }{
		{isa.Tiles, isa.MapBack, isa.TileSize},
		{isa.MapBack, isa.Sprites, mapSize},
		{isa.Sprites, isa.Palette, isa.SpriteSize},
		{isa.Palette, isa.StackBottom, 2},
	} {
		for addr := area.first; addr < area.end; addr += area.cell {
			was := old.Mem[addr:][:area.cell]
			if area.cell == mapSize || string(was) == string(c.from.Mem[addr:][:area.cell]) {
				c.repaint(addr, was, addr, c.fresh.Mem[addr:][:area.cell], &painted)
			}
		}
	}
	return nil
}

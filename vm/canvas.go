package vm

import (
	"encoding/binary"
	"image"
	"slices"

	"kocka/vm/isa"
)

// Canvas is the bitmap of revision 2. It is plain data, and its zero value is transparent.
type Canvas struct {
	// used is set by the first drawing. Until then the rest is zero, and need not be copied or stored.
	used bool
	// pixels holds a colour for each pixel, row by row, and the bit underPrompt.
	pixels [isa.ScreenHeight * isa.ScreenWidth]uint8
	// prompts holds the latest glyphs of prompts that were drawn, the newest first.
	prompts [maxCanvasPrompts]placedGlyph
}

// What a prompt looks like is no part of the state. So drawing one only notes
// its place, and marks the pixels that it covers. Whatever is drawn over them
// clears the mark, and so hides that part of the prompt.
const (
	colorMask   = isa.NumColors - 1
	underPrompt = 0x80

	maxCanvasPrompts = numPromptGlyphs
)

// placedGlyph is a glyph of a prompt on the canvas. The order of its fields is a stored format.
type placedGlyph struct {
	X, Y int16
	// Glyph is 0 in an empty entry.
	Glyph uint16
	Color uint8
}

var (
	screen     = image.Rect(0, 0, isa.ScreenWidth, isa.ScreenHeight)
	canvasSize = len(Canvas{}.pixels) + binary.Size([maxCanvasPrompts]placedGlyph{})
)

// Used reports whether anything has been drawn since power-on.
func (c *Canvas) Used() bool { return c.used }

// At returns the colour of a pixel: a number in PALETTE, or 0 if it is transparent or off the canvas.
func (c *Canvas) At(x, y int) uint8 {
	if !image.Pt(x, y).In(screen) {
		return 0
	}
	return c.row(y)[x] & colorMask
}

// CopyFrom does what *c = *from does, at no cost if neither has been drawn on. Nil stands for such a canvas.
func (c *Canvas) CopyFrom(from *Canvas) {
	if from != nil && from.used {
		*c = *from
	} else if c.used {
		*c = Canvas{}
	}
}

func (c *Canvas) row(y int) *[isa.ScreenWidth]uint8 {
	return (*[isa.ScreenWidth]uint8)(c.pixels[y*isa.ScreenWidth:])
}

func (g *placedGlyph) bounds() image.Rectangle {
	corner := image.Pt(int(g.X), int(g.Y))
	return image.Rectangle{corner, corner.Add(image.Pt(glyphSide, glyphSide))}.Intersect(screen)
}

// place notes a glyph of a prompt, before its pixels are marked. It takes the entry of
// a glyph in the same place, or else of one that nothing is left of, or else the oldest.
func (c *Canvas) place(g placedGlyph) {
	dropped := slices.IndexFunc(c.prompts[:], func(old placedGlyph) bool {
		return old.Glyph == 0 || old.X == g.X && old.Y == g.Y
	})
	if dropped < 0 {
		dropped = slices.IndexFunc(c.prompts[:], c.isErased)
	}
	if dropped < 0 {
		dropped = len(c.prompts) - 1
	}
	copy(c.prompts[1:], c.prompts[:dropped])
	c.prompts[0] = g
}

func (c *Canvas) isErased(g placedGlyph) bool {
	box := g.bounds()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if slices.Max(c.row(y)[box.Min.X:box.Max.X])&underPrompt != 0 {
			return false
		}
	}
	return true
}

// shownRow returns a row with its prompts painted. Pixels may still have the bit underPrompt.
func (c *Canvas) shownRow(y int, prompts *Prompts) [isa.ScreenWidth]uint8 {
	row := *c.row(y)
	for i := 0; i < len(c.prompts) && c.prompts[i].Glyph != 0; i++ {
		g := &c.prompts[i]
		if uint(y-int(g.Y)) >= glyphSide {
			continue
		}
		box, ink := g.bounds(), prompts.glyph(int(g.Glyph))[y-int(g.Y)]
		for x := box.Min.X; x < box.Max.X; x++ {
			if row[x]&underPrompt != 0 && ink<<(x-int(g.X))&0x80 != 0 {
				row[x] = g.Color
			}
			row[x] &= colorMask
		}
	}
	return row
}

func (c *Canvas) appendBinary(data []byte) ([]byte, error) {
	return binary.Append(append(data, c.pixels[:]...), binary.LittleEndian, &c.prompts)
}

func (c *Canvas) unmarshalBinary(data []byte) error {
	c.used = true
	_, err := binary.Decode(data[copy(c.pixels[:], data):], binary.LittleEndian, &c.prompts)
	return err
}

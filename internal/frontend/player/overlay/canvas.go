package overlay

import (
	"image"
	"image/color"

	"kocka/internal/font"
)

// A character is a tile wide, and a line of them a little taller.
const (
	charSize   = 8
	lineHeight = 11
)

var (
	white  = color.NRGBA{245, 245, 240, 255}
	grey   = color.NRGBA{150, 156, 180, 255}
	slate  = color.NRGBA{72, 78, 112, 255}
	yellow = color.NRGBA{255, 222, 80, 255}
	cyan   = color.NRGBA{80, 210, 245, 255}
	green  = color.NRGBA{96, 214, 84, 255}
	red    = color.NRGBA{255, 96, 96, 255}
	night  = color.NRGBA{14, 14, 34, 255}
	shade  = color.NRGBA{0, 0, 0, 140}
)

// canvas draws without blending or allocating, and clips what lies outside it.
type canvas struct{ *image.NRGBA }

func (c *canvas) fill(r image.Rectangle, ink color.NRGBA) {
	r = r.Intersect(c.Rect)
	if r.Empty() {
		return
	}
	for x := r.Min.X; x < r.Max.X; x++ {
		c.SetNRGBA(x, r.Min.Y, ink)
	}
	first := c.Pix[c.PixOffset(r.Min.X, r.Min.Y):c.PixOffset(r.Max.X, r.Min.Y)]
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(c.Pix[c.PixOffset(r.Min.X, y):], first)
	}
}

// box draws a dark box whose border has its corners cut.
func (c *canvas) box(r image.Rectangle, border color.NRGBA) {
	c.fill(image.Rect(r.Min.X+1, r.Min.Y, r.Max.X-1, r.Max.Y), border)
	c.fill(image.Rect(r.Min.X, r.Min.Y+1, r.Max.X, r.Max.Y-1), border)
	c.fill(r.Inset(1), night)
}

func (c *canvas) char(x, y int, char rune, ink color.NRGBA) {
	number, exists := font.Number(char)
	if !exists || char < ' ' {
		number = '?'
	}
	for dy, row := range font.Large(number) {
		for dx := range charSize {
			if row<<dx&0x80 != 0 {
				c.SetNRGBA(x+dx, y+dy, ink)
			}
		}
	}
}

// text draws one line, and returns the x after it.
func (c *canvas) text(x, y int, text string, ink color.NRGBA) int {
	for _, char := range text {
		c.char(x, y, char, ink)
		x += charSize
	}
	return x
}

// line draws text in at most this many columns, leaving out its middle if need be.
func (c *canvas) line(x, y int, text string, columns int, ink color.NRGBA) {
	const gap = "..."
	excess, head, column := columnsOf(text)-columns, columns/3, 0
	for _, char := range text {
		if excess <= 0 || column < head || column >= head+excess+len(gap) {
			c.char(x, y, char, ink)
			x += charSize
		} else if column == head {
			x = c.text(x, y, gap, ink)
		}
		column++
	}
}

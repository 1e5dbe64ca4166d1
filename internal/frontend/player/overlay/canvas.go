package overlay

import (
	"image"
	"image/color"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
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
	night  = color.NRGBA{14, 14, 34, 244}
	shade  = color.NRGBA{0, 0, 0, 140}
)

// font holds a row of each character in a byte, its left pixel in the top bit.
type font ['~' + 1][charSize]uint8

// consoleFont reads the font that a console has at power-on.
func consoleFont() (f font) {
	m, err := vm.New(&cart.Cartridge{Entry: 1, Code: []isa.Instr{{Op: isa.Halt}}}, vm.Boot{})
	if err != nil {
		panic(err) // the cartridge is a constant
	}
	for char := range f {
		for i, pair := range m.Mem[int(isa.Tiles)+char*isa.TileSize:][:isa.TileSize] {
			row := &f[char][i/(charSize/2)]
			*row = *row<<2 | min(pair>>4, 1)<<1 | min(pair&15, 1)
		}
	}
	return f
}

// canvas draws without blending or allocating, and clips what lies outside it.
type canvas struct {
	*image.NRGBA
	font font
}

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

// centred returns a rectangle of this size in the middle of the canvas.
func (c *canvas) centred(width, height int) image.Rectangle {
	return image.Rect(0, 0, width, height).Add(c.Rect.Size().Sub(image.Pt(width, height)).Div(2))
}

func (c *canvas) char(x, y int, char rune, ink color.NRGBA) {
	if char < ' ' || char > '~' {
		char = '?'
	}
	for dy, row := range c.font[char] {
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
	if excess := len(text) - columns; columnsOf(text) > columns {
		head := columns / 3
		x = c.text(c.text(x, y, text[:head], ink), y, gap, ink)
		text = text[head+excess+len(gap):]
	}
	c.text(x, y, text, ink)
}

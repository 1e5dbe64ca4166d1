package vm

import (
	"encoding/binary"
	"image"

	"kocka/internal/font"
	"kocka/vm/isa"
)

// The drawing device. Every shape is clipped before its pixels are visited, and
// is charged for those that are, so the host's time follows the cycles.

// What drawing costs, in cycles.
const (
	shapeCycles = 8
	// slopedRowCycles is for each row of a circle or of a filled triangle, and each row or column of a blit.
	slopedRowCycles = 4
	glyphCycles     = 16
	promptCycles    = 200

	filledPixelsPerCycle = 16
	blitPixelsPerCycle   = 4
	linePixelsPerCycle   = 2
	spritePixelsPerCycle = 2
)

// shapeWords holds the size of the arguments of each port from DRAW_CLEAR on.
var shapeWords = [...]int{1, 3, 2, 5, 5, 5, 4, 4, 7, 7, 7, 16, 4, 4}

// shapeAt returns where the arguments lie if a store of this word to addr draws, and otherwise nothing.
func (m *Machine) shapeAt(addr isa.Addr, word uint16) Span {
	if !isa.IsDrawPort(addr) || m.cart.Revision < isa.Revision2 {
		return Span{}
	}
	return Span{isa.Addr(word), 2 * shapeWords[(addr-isa.DrawClear)/2]}
}

func (m *Machine) checkShape(port isa.Addr, args Span) Cause {
	if cause := m.checkMemory(args, isa.Readable); cause != 0 || port != isa.DrawBlit {
		return cause
	}
	if _, exists := m.texture(); !exists {
		return BadTexture
	}
	return 0
}

// pen draws one shape.
type pen struct {
	*Canvas
	clip   image.Rectangle
	camera image.Point
	args   []byte
	color  uint8
	cycles int
}

func (m *Machine) newPen(args isa.Addr) pen {
	word := func(port isa.Addr) int { return int(m.Word(port)) }
	return pen{
		Canvas: &m.Canvas, args: m.Mem[args:], cycles: shapeCycles,
		camera: image.Pt(int(int16(word(isa.CanvasX))), int(int16(word(isa.CanvasY)))),
		clip: image.Rectangle{
			image.Pt(word(isa.CanvasLeft), word(isa.CanvasTop)),
			image.Pt(isa.ScreenWidth-word(isa.CanvasRight), isa.ScreenHeight-word(isa.CanvasBottom)),
		}.Intersect(screen),
	}
}

// These methods take the next argument.

func (p *pen) word() uint16 {
	word := binary.LittleEndian.Uint16(p.args)
	p.args = p.args[2:]
	return word
}

func (p *pen) number() int { return int(int16(p.word())) }

func (p *pen) real() int64 { return int64(p.word()) | int64(p.number())<<16 }

func (p *pen) point() image.Point { return image.Pt(p.number(), p.number()).Sub(p.camera) }

// box returns a rectangle that is empty unless its width and its height are above 0.
func (p *pen) box() image.Rectangle {
	corner := p.point()
	return image.Rectangle{corner, corner.Add(image.Pt(p.number(), p.number()))}
}

func (p *pen) takeColor() { p.color = uint8(p.word()) & colorMask }

// draw carries out a store to a port of the drawing device, and returns its cycles.
func (m *Machine) draw(port, args isa.Addr) int {
	p := m.newPen(args)
	if port == isa.DrawRead {
		at := p.point()
		m.SetWord(isa.CanvasResult, uint16(p.At(at.X, at.Y)))
		return p.cycles
	}
	p.used = true
	if width := m.drawShape(&p, port); port >= isa.DrawGlyph {
		m.SetWord(isa.CanvasResult, uint16(width))
	}
	return p.cycles
}

// NextDraws reports whether the instruction at PC would draw on a pixel of the
// canvas, even in the colour that it has, and what colour that would leave. It changes nothing.
func (m *Machine) NextDraws(x, y int) (color uint8, drawn bool) {
	read, written := m.NextAccess()
	at := image.Pt(x, y)
	if read.Len == 0 || !isa.IsDrawPort(written.Addr) || !at.In(screen) || m.check(read, written) != 0 {
		return m.Canvas.At(x, y), false
	}
	p := m.newPen(read.Addr)
	p.clip = p.clip.Intersect(image.Rect(x, y, x+1, y+1))
	pixel := &p.row(y)[x]
	before, prompts := *pixel, p.prompts
	// No shape leaves both of two colours as they are.
	for _, trial := range [...]uint8{before&colorMask ^ 1, before & colorMask} {
		attempt := p
		*pixel = trial
		m.drawShape(&attempt, written.Addr)
		color, drawn = *pixel&colorMask, drawn || *pixel != trial
	}
	*pixel, p.prompts = before, prompts
	return color, drawn
}

// drawShape returns the width of a glyph, and 0 for other shapes.
func (m *Machine) drawShape(p *pen, port isa.Addr) (width int) {
	switch port {
	case isa.DrawClear:
		p.takeColor()
		p.fill(screen)
	case isa.DrawPixel:
		at := p.point()
		p.takeColor()
		if at.In(p.clip) {
			p.row(at.Y)[at.X] = p.color
		}
	case isa.DrawLine:
		from, to := p.point(), p.point()
		p.takeColor()
		p.line(from, to)
	case isa.DrawRect, isa.DrawFillRect:
		box := p.box()
		p.takeColor()
		p.rect(box, port == isa.DrawFillRect)
	case isa.DrawCircle, isa.DrawFillCircle:
		centre, radius := p.point(), p.number()
		p.takeColor()
		p.circle(centre, radius, port == isa.DrawFillCircle)
	case isa.DrawTriangle, isa.DrawFillTriangle:
		a, b, c := p.point(), p.point(), p.point()
		p.takeColor()
		p.triangle(a, b, c, port == isa.DrawFillTriangle)
	case isa.DrawSprite:
		p.sprite((*tileData)(m.Mem[isa.Tiles:]))
	case isa.DrawBlit:
		texture, _ := m.texture() // checkShape has found it
		p.blit(&texture)
	case isa.DrawGlyph, isa.DrawSmallGlyph:
		at, number := p.point(), int(p.word()&isa.TileMask)
		p.takeColor()
		return p.glyph(at, number, port == isa.DrawSmallGlyph)
	}
	return 0
}

func (p *pen) glyph(at image.Point, number int, small bool) (width int) {
	switch {
	case isPrompt(number):
		if small {
			at.Y-- // a label is then in line with the capitals
		}
		p.prompt(at, number)
	case small:
		glyph := font.Small(number)
		p.stamp(at.Sub(image.Pt(0, font.SmallAscent)), glyph.Rows[:])
		return glyph.Advance
	default:
		p.stamp(at, font.Large(number)[:])
	}
	return glyphSide
}

// stamp draws rows of eight bits, the highest at the left.
func (p *pen) stamp(at image.Point, rows []uint8) {
	p.cycles += glyphCycles
	box := image.Rect(0, 0, glyphSide, len(rows)).Add(at).Intersect(p.clip)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row, ink := p.row(y), rows[y-at.Y]<<(box.Min.X-at.X)
		for x := box.Min.X; x < box.Max.X && ink != 0; x, ink = x+1, ink<<1 {
			if ink&0x80 != 0 {
				row[x] = p.color
			}
		}
	}
}

func (p *pen) prompt(at image.Point, number int) {
	p.cycles += promptCycles
	box := image.Rect(0, 0, glyphSide, glyphSide).Add(at).Intersect(p.clip)
	if box.Empty() {
		return
	}
	p.place(placedGlyph{int16(at.X), int16(at.Y), uint16(number), p.color})
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p.row(y)[x] |= underPrompt
		}
	}
}

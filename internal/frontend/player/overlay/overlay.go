// Package overlay draws the player's own text over the console's picture:
// status, messages, panels, sheets to choose from, the seek bar and the cycle meter.
package overlay

import (
	"image"
	"image/color"

	"kocka/internal/frontend/player/device"
)

const (
	margin  = 6
	padding = 10
	// MaxMessages is how many messages show at once.
	MaxMessages = 3
	// maxMessageRows keeps a long message from covering the game.
	maxMessageRows = 3
)

// Content is all that the overlay shows. The zero value shows nothing, and
// equal values look the same.
type Content struct {
	Status   string
	Messages [MaxMessages]string
	Panel    Panel
	Sheet    *Sheet
	Meter    Meter
	Bar      *Bar
	Caption  Caption
}

// Panel is a box of text over a dimmed picture.
type Panel struct {
	Title string
	// Text is wrapped, and cut where the window ends. Lines that are not indented stand out.
	Text   string
	Footer string
	// Alarm makes it red.
	Alarm bool
}

// Painter draws overlays, without allocating.
type Painter struct{ canvas }

// NewPainter returns a painter with room for the largest overlay.
func NewPainter() *Painter {
	return &Painter{canvas{image.NewNRGBA(image.Rectangle{Max: device.MaxLayerSize})}}
}

// Paint returns the content as an image of this size, which lasts until the next call.
func (p *Painter) Paint(content *Content, size image.Point) *image.NRGBA {
	p.Rect.Max = size
	clear(p.Pix)
	if content.Sheet != nil {
		p.sheet(content.Sheet)
		return p.NRGBA
	}
	bottom := p.Rect.Max.Y - margin
	if content.Bar != nil {
		p.bar(content.Bar)
		bottom -= BarHeight
	}
	if !content.Caption.Place.Empty() {
		p.caption(&content.Caption)
	}
	if content.Panel != (Panel{}) {
		p.panel(content.Panel)
	} else if content.Meter.Budget > 0 {
		p.meter(&content.Meter)
	}
	if content.Status != "" {
		size := p.noteSize(content.Status)
		p.note(image.Pt(p.Rect.Max.X-margin-size.X, margin), content.Status, yellow)
	}
	for _, message := range content.Messages {
		if message != "" {
			bottom -= p.noteSize(message).Y
			p.note(image.Pt(margin, bottom), message, white)
			bottom -= 2
		}
	}
	return p.NRGBA
}

// columns returns how many characters fit across a box.
func (c *canvas) columns() int { return (c.Rect.Dx() - 2*margin - 2*padding) / charSize }

func (c *canvas) noteSize(text string) image.Point {
	width, rows := measure(text, c.columns())
	return image.Pt(width*charSize+2*margin-1, min(rows, maxMessageRows)*lineHeight+margin)
}

// note draws text in a small box.
func (c *canvas) note(at image.Point, text string, ink color.NRGBA) {
	c.box(image.Rectangle{at, at.Add(c.noteSize(text))}, slate)
	for i, row := 0, ""; i < maxMessageRows; i++ {
		row, text = cutRow(text, c.columns())
		c.text(at.X+margin, at.Y+margin-1+i*lineHeight, row, ink)
	}
}

// dialog dims the picture, draws a box with a title and a footer round a body
// of this size, and returns the body's corner.
func (c *canvas) dialog(body image.Point, title, footer string, accent color.NRGBA) image.Point {
	width := max(body.X, charSize*min(max(columnsOf(title), columnsOf(footer)), c.columns()))
	box := dialogBox(image.Pt(width, body.Y), c.Rect.Size())
	c.fill(c.Rect, shade)
	c.box(box, accent)
	left := box.Min.X + padding
	c.line(left, box.Min.Y+8, title, c.columns(), accent)
	c.fill(image.Rect(left, box.Min.Y+20, left+width, box.Min.Y+21), slate)
	c.line(left, box.Max.Y-15, footer, c.columns(), grey)
	return bodyCorner(box)
}

// dialogBox centres the box for a body in an overlay of this size.
func dialogBox(body, size image.Point) image.Rectangle {
	box := body.Add(image.Pt(2*padding, dialogTrim))
	return image.Rectangle{Max: box}.Add(size.Sub(box).Div(2))
}

func bodyCorner(box image.Rectangle) image.Point { return box.Min.Add(image.Pt(padding, 27)) }

// dialogTrim is the height of a dialog without its body.
const dialogTrim = 46

func (c *canvas) panel(panel Panel) {
	accent := cyan
	if panel.Alarm {
		accent = red
	}
	width, rows := measure(panel.Text, c.columns())
	shown := min(rows, (c.Rect.Dy()-dialogTrim-2*margin)/lineHeight)
	at := c.dialog(image.Pt(width*charSize, shown*lineHeight), panel.Title, panel.Footer, accent)
	text, ink, startsLine := panel.Text, white, true
	for i := range shown {
		row, rest := cutRow(text, c.columns())
		if startsLine {
			ink = white
			if text[0] != ' ' && panel.Alarm {
				ink = yellow
			}
		}
		startsLine, text = len(row) < len(text) && text[len(row)] == '\n', rest
		if i == shown-1 && shown < rows {
			row, ink = "...", grey
		}
		c.text(at.X, at.Y+i*lineHeight, row, ink)
	}
}

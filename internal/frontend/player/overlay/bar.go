package overlay

import "image"

// BarHeight is the height of a bar, which lies at the overlay's lower edge.
const BarHeight = 60

// Bar is a seek bar with four rows of cells below it. It must not change once it is shown.
type Bar struct {
	// Done is the part of Length that has been played.
	Done, Length int
	Cells        []Cell
}

// track returns the place of the seek bar in an overlay of this size.
func track(size image.Point) image.Rectangle {
	const width = SheetColumns * charSize
	return image.Rect(0, 0, width, 4).Add(image.Pt((size.X-width)/2, size.Y-BarHeight+5))
}

func barCorner(size image.Point) image.Point { return track(size).Min.Add(image.Pt(0, 10)) }

// CellAt returns the index of the cell at a point of an overlay of this size, or -1.
func (b *Bar) CellAt(point, size image.Point) int {
	return cellAt(b.Cells, point.Sub(barCorner(size)))
}

// SeekAt returns the value of Done that a point stands for, and whether the point is on the seek bar.
func (b *Bar) SeekAt(point, size image.Point) (done int, isOn bool) {
	t := track(size)
	return max(0, min(point.X-t.Min.X, t.Dx())) * b.Length / t.Dx(), point.In(t.Inset(-5))
}

func (c *canvas) bar(b *Bar) {
	size := c.Rect.Size()
	c.fill(image.Rect(0, size.Y-BarHeight, size.X, size.Y), night)
	t := track(size)
	c.fill(t, slate)
	t.Max.X = t.Min.X + t.Dx()*b.Done/max(b.Length, 1)
	c.fill(t, cyan)
	c.fill(image.Rect(t.Max.X-2, t.Min.Y-3, t.Max.X+2, t.Max.Y+3), white)
	c.cells(barCorner(size), b.Cells)
}

// Caption is the text around a second picture.
type Caption struct {
	// Above is one row. Below is wrapped, and Verdict follows it and stands out.
	Above, Below, Verdict string
	// Place is that of the picture.
	Place image.Rectangle
}

func (c *canvas) caption(caption *Caption) {
	c.fill(image.Rect(caption.Place.Min.X, 0, caption.Place.Min.X+1, c.Rect.Max.Y), slate)
	left, columns := caption.Place.Min.X+4, caption.Place.Dx()/charSize-1
	c.line(left, caption.Place.Min.Y-lineHeight, caption.Above, columns, cyan)
	y, ink := caption.Place.Max.Y+5, white
	for _, text := range [...]string{caption.Below, caption.Verdict} {
		for row := ""; text != ""; y += lineHeight {
			row, text = cutRow(text, columns)
			c.text(left, y, row, ink)
		}
		y, ink = y+lineHeight/2, yellow
	}
}

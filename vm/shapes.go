package vm

import (
	"encoding/binary"
	"image"

	"kocka/vm/isa"
)

// span fills a row, which must be inside the clip, from left up to right.
func (p *pen) span(y, left, right int) {
	left, right = max(left, p.clip.Min.X), min(right, p.clip.Max.X)
	if left >= right {
		return
	}
	pixels, color := p.row(y)[left:right], p.color
	p.cycles += len(pixels) / filledPixelsPerCycle
	for eight := uint64(color) * eachByte; len(pixels) >= 8; pixels = pixels[8:] {
		binary.LittleEndian.PutUint64(pixels, eight)
	}
	for i := range pixels {
		pixels[i] = color
	}
}

func (p *pen) fill(box image.Rectangle) {
	box = box.Intersect(p.clip)
	p.cycles += box.Dy()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		p.span(y, box.Min.X, box.Max.X)
	}
}

func (p *pen) rect(box image.Rectangle, filled bool) {
	if filled || box.Dx() <= 2 || box.Dy() <= 2 {
		p.fill(box)
		return
	}
	hole := box.Inset(1)
	p.fill(image.Rect(box.Min.X, box.Min.Y, box.Max.X, hole.Min.Y))
	p.fill(image.Rect(box.Min.X, hole.Min.Y, hole.Min.X, hole.Max.Y))
	p.fill(image.Rect(hole.Max.X, hole.Min.Y, box.Max.X, hole.Max.Y))
	p.fill(image.Rect(box.Min.X, hole.Max.Y, box.Max.X, box.Max.Y))
}

func abs[T int | int64](n T) T { return max(n, -n) }

// floorDiv returns the quotient rounded down, and a remainder from 0 up to d, which must be above 0.
func floorDiv(n, d int64) (quotient, remainder int64) {
	quotient, remainder = n/d, n%d
	if remainder < 0 {
		return quotient - 1, remainder + d
	}
	return quotient, remainder
}

func transposed(p image.Point) image.Point { return image.Pt(p.Y, p.X) }

// line steps along x. For a steep line it swaps the axes first.
func (p *pen) line(from, to image.Point) {
	clip, xStride, yStride := p.clip, 1, isa.ScreenWidth
	if abs(to.Y-from.Y) > abs(to.X-from.X) {
		from, to, clip = transposed(from), transposed(to), image.Rectangle{transposed(clip.Min), transposed(clip.Max)}
		xStride, yStride = yStride, xStride
	}
	if from.X > to.X {
		from, to = to, from
	}
	first, end := max(from.X, clip.Min.X), min(to.X+1, clip.Max.X)
	if first >= end {
		return
	}
	p.cycles += (end - first) / linePixelsPerCycle
	run, rise := 2*int64(max(to.X-from.X, 1)), 2*int64(to.Y-from.Y)
	climbed, excess := floorDiv(int64(first-from.X)*rise+run/2, run)
	for x, y := first, from.Y+int(climbed); x < end; x++ {
		if y >= clip.Min.Y && y < clip.Max.Y {
			p.pixels[x*xStride+y*yStride] = p.color
		}
		excess += rise
		if excess >= run {
			y, excess = y+1, excess-run
		} else if excess < 0 {
			y, excess = y-1, excess+run
		}
	}
}

// reach returns how far a circle's row goes to each side of its centre, or -1 for a row outside it.
func reach(radius, dy int) int {
	if abs(dy) > radius {
		return -1
	}
	square, root := radius*radius+radius-dy*dy, 0
	for bit := 1 << 14; bit > 0; bit >>= 1 {
		if trial := root | bit; trial*trial <= square {
			root = trial
		}
	}
	return root
}

func (p *pen) circle(centre image.Point, radius int, filled bool) {
	top, end := max(centre.Y-radius, p.clip.Min.Y), min(centre.Y+radius+1, p.clip.Max.Y)
	above, here := reach(radius, top-1-centre.Y), reach(radius, top-centre.Y)
	for y := top; y < end; y++ {
		p.cycles += slopedRowCycles
		below := reach(radius, y+1-centre.Y)
		if hole := min(above, below, here-1); filled || hole < 0 {
			p.span(y, centre.X-here, centre.X+here+1)
		} else {
			p.span(y, centre.X-here, centre.X-hole)
			p.span(y, centre.X+hole+1, centre.X+here+1)
		}
		above, here = here, below
	}
}

// crossing returns the first column that is not left of an edge, in a row that the edge passes through.
func crossing(top, bottom image.Point, y int) int {
	leftward, _ := floorDiv(int64(y-top.Y)*int64(top.X-bottom.X), int64(bottom.Y-top.Y))
	return top.X - int(leftward)
}

func (p *pen) triangle(a, b, c image.Point, filled bool) {
	if !filled {
		p.line(a, b)
		p.line(b, c)
		p.line(c, a)
		return
	}
	if b.Y < a.Y {
		a, b = b, a
	}
	if c.Y < b.Y {
		b, c = c, b
	}
	if b.Y < a.Y {
		a, b = b, a
	}
	for y := max(a.Y, p.clip.Min.Y); y < min(c.Y, p.clip.Max.Y); y++ {
		p.cycles += slopedRowCycles
		top, bottom := a, b
		if y >= b.Y {
			top, bottom = b, c
		}
		long, short := crossing(a, c, y), crossing(top, bottom, y)
		p.span(y, min(long, short), max(long, short))
	}
}

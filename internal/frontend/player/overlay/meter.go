package overlay

import (
	"image"
	"image/color"
	"slices"
	"strconv"
)

// meterFrames is how many frames the meter's graph goes back.
const meterFrames = 176

// Meter shows how many of their cycles the last frames used.
type Meter struct {
	// Budget is the cycles of a frame. At 0 the meter is hidden.
	Budget int64
	// Used is oldest first.
	Used [meterFrames]int64
}

// Add takes a frame's cycles.
func (m *Meter) Add(used int64) {
	copy(m.Used[:], m.Used[1:])
	m.Used[meterFrames-1] = used
}

func (m *Meter) ink(used int64) color.NRGBA {
	switch {
	case used >= m.Budget:
		return red
	case 4*used >= 3*m.Budget:
		return yellow
	}
	return green
}

func (c *canvas) meter(m *Meter) {
	const graphHeight = 32
	box := image.Rect(0, 0, meterFrames+2*margin, 3*lineHeight+graphHeight+2*margin).Add(image.Pt(margin, margin))
	c.box(box, slate)
	left, top, floor := box.Min.X+margin, box.Min.Y+margin, box.Max.Y-margin
	for i, line := range [...]struct {
		name   string
		cycles int64
	}{{"frame", m.Used[meterFrames-1]}, {"worst", slices.Max(m.Used[:])}, {"budget", m.Budget}} {
		y := top + i*lineHeight
		c.text(left, y, line.name, grey)
		c.number(left+16*charSize, y, line.cycles, white)
		if i < 2 {
			c.number(left+21*charSize, y, min(100*line.cycles/m.Budget, 999), m.ink(line.cycles))
			c.char(left+21*charSize, y, '%', m.ink(line.cycles))
		}
	}
	for x, used := range &m.Used {
		if x%2 == 0 {
			c.SetNRGBA(left+x, floor-graphHeight, slate)
		}
		height := int(min((used*graphHeight+m.Budget-1)/m.Budget, graphHeight))
		c.fill(image.Rect(left+x, floor-height, left+x+1, floor), m.ink(used))
	}
}

// number draws n so that it ends at right.
func (c *canvas) number(right, y int, n int64, ink color.NRGBA) {
	var room [20]byte
	digits := strconv.AppendInt(room[:0], n, 10)
	for i, digit := range digits {
		c.char(right-(len(digits)-i)*charSize, y, rune(digit), ink)
	}
}

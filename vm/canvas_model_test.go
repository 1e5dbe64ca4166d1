package vm

import (
	"kocka/internal/font"
	"kocka/vm/isa"
)

// shapeModel answers for one pixel at a time, as the manual words it. It shares no code with the drawing device.
type shapeModel struct {
	m    *Machine
	port isa.Addr
	args []int64
}

func magnitude(n int64) int64 { return max(n, -n) }

func onLine(x, y, x0, y0, x1, y1 int64) bool {
	switch {
	case x0 == x1 && y0 == y1:
		return x == x0 && y == y0
	case magnitude(y1-y0) > magnitude(x1-x0):
		return onLine(y, x, y0, x0, y1, x1)
	case x0 > x1:
		return onLine(x, y, x1, y1, x0, y0)
	}
	// y is the floor of the line's height plus a half.
	above := 2*(x-x0)*(y1-y0) + (x1 - x0) - 2*(y-y0)*(x1-x0)
	return x >= x0 && x <= x1 && above >= 0 && above < 2*(x1-x0)
}

func inTriangle(x, y int64, corners []int64) bool {
	for i := 0; i < 6; i += 2 {
		x0, y0, x1, y1, x2, y2 := corners[i], corners[i+1], corners[(i+2)%6], corners[(i+3)%6], corners[(i+4)%6], corners[(i+5)%6]
		side := func(x, y int64) int64 { return (x1-x0)*(y-y0) - (y1-y0)*(x-x0) }
		inward := min(max(side(x2, y2), -1), 1)
		isLeftOrTop := inward*(side(x+1, y)-side(x, y)) > 0 || y0 == y1 && y2 > y0
		if inward == 0 || inward*side(x, y) < 0 || side(x, y) == 0 && !isLeftOrTop {
			return false
		}
	}
	return true
}

func (s shapeModel) covers(port isa.Addr, x, y int64) bool {
	a := s.args
	switch port {
	case isa.DrawClear:
		return true
	case isa.DrawPixel:
		return x == a[0] && y == a[1]
	case isa.DrawLine:
		return onLine(x, y, a[0], a[1], a[2], a[3])
	case isa.DrawFillRect:
		return a[0] <= x && x < a[0]+a[2] && a[1] <= y && y < a[1]+a[3]
	case isa.DrawFillCircle:
		return a[2] >= 0 && (x-a[0])*(x-a[0])+(y-a[1])*(y-a[1]) <= a[2]*a[2]+a[2]
	case isa.DrawRect, isa.DrawCircle:
		filled := port + 2
		return s.covers(filled, x, y) &&
			!(s.covers(filled, x-1, y) && s.covers(filled, x+1, y) && s.covers(filled, x, y-1) && s.covers(filled, x, y+1))
	case isa.DrawFillTriangle:
		return inTriangle(x, y, a)
	case isa.DrawTriangle:
		return onLine(x, y, a[0], a[1], a[2], a[3]) || onLine(x, y, a[2], a[3], a[4], a[5]) || onLine(x, y, a[4], a[5], a[0], a[1])
	case isa.DrawGlyph, isa.DrawSmallGlyph:
		rows, x, y := font.Large(int(a[2] & 511))[:], x-a[0], y-a[1]
		if port == isa.DrawSmallGlyph {
			rows, y = font.Small(int(a[2] & 511)).Rows[:], y+3
		}
		return x >= 0 && x < 8 && y >= 0 && y < int64(len(rows)) && rows[y]>>(7-x)&1 != 0
	}
	return false
}

func (s shapeModel) real(index int) int64 { return s.args[index]&0xFFFF + s.args[index+1]<<16 }

func modelSine(angle int64) int64 {
	angle &= 0xFFFF
	switch {
	case angle >= 32768:
		return -modelSine(angle - 32768)
	case angle > 16384:
		return modelSine(32768 - angle)
	}
	n := angle * angle / 16384
	return angle * (102944 - n*(42047-4639*n/16384)/16384) / 16384
}

func (s shapeModel) sprite(x, y int64) (color int64) {
	word, flags, k := s.args[2], s.args[3], s.real(5)
	w, h := 8+8*(flags>>1&3), 8+8*(flags>>3&3)
	sin, cos := modelSine(s.args[4]), modelSine(s.args[4]+16384)
	a, b := (magnitude(cos)*w+magnitude(sin)*h)*k>>33+1, (magnitude(cos)*h+magnitude(sin)*w)*k>>33+1
	x, y = x-s.args[0], y-s.args[1]
	if k <= 0 || x < -a || x >= a || y < -b || y >= b {
		return 0
	}
	sin, cos = 65536*sin/k, 65536*cos/k
	p, q := 2*x+1, 2*y+1
	u, v := (p*cos+q*sin)>>17+w/2, (q*cos-p*sin)>>17+h/2
	if u < 0 || u >= w || v < 0 || v >= h {
		return 0
	}
	if word&isa.FlipX != 0 {
		u = w - 1 - u
	}
	if word&isa.FlipY != 0 {
		v = h - 1 - v
	}
	pair := int64(s.m.Mem[0x8000+(word&511+v/8*(w/8)+u/8)%512*32+v%8*4+u%8/2])
	color = [2]int64{pair / 16, pair % 16}[u%2]
	if color == 0 {
		return 0
	}
	return word>>9&7*16 + color
}

func (s shapeModel) blit(x, y int64) (color int64) {
	if !s.covers(isa.DrawFillRect, x, y) {
		return 0
	}
	port := func(addr isa.Addr) int64 { return int64(s.m.Word(addr)) }
	i, j, w, h := x-s.args[0], y-s.args[1], port(isa.TextureWidth), port(isa.TextureHeight)
	u, v := (s.real(4)+i*s.real(8)+j*s.real(12))>>16, (s.real(6)+i*s.real(10)+j*s.real(14))>>16
	if port(isa.TextureMode)&isa.TextureWraps != 0 {
		u, v = (u%w+w)%w, (v%h+h)%h
	}
	if u < 0 || u >= w || v < 0 || v >= h {
		return 0
	}
	source := s.m.Mem[:]
	if port(isa.TextureMode)&isa.TextureInAsset != 0 {
		source = s.m.cart.Assets[port(isa.TextureAsset)]
	}
	color = int64(source[port(isa.TextureStart)+v*w+u] % 128)
	if shades := port(isa.TextureShades); shades != 0 {
		return int64(s.m.Mem[shades+color] % 128)
	}
	return color
}

// pixel returns what the shape draws at a pixel of the canvas, if anything.
func (s shapeModel) pixel(x, y int) (color uint8, drawn bool) {
	port := func(addr isa.Addr) int { return int(s.m.Word(addr)) }
	if x < port(isa.CanvasLeft) || x >= 320-port(isa.CanvasRight) || y < port(isa.CanvasTop) || y >= 180-port(isa.CanvasBottom) {
		return 0, false
	}
	worldX, worldY := int64(x+asSigned(port(isa.CanvasX))), int64(y+asSigned(port(isa.CanvasY)))
	switch s.port {
	case isa.DrawSprite:
		color = uint8(s.sprite(worldX, worldY))
	case isa.DrawBlit:
		color = uint8(s.blit(worldX, worldY))
	default:
		return uint8(s.args[len(s.args)-1] & 127), s.covers(s.port, worldX, worldY)
	}
	return color, color != 0
}

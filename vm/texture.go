package vm

import (
	"fmt"
	"image"

	"kocka/vm/isa"
)

// texture is what a blit reads.
type texture struct {
	bytes         []byte
	width, height int64
	wraps         bool
	// shades gives the colour to draw for each colour of the texture.
	shades *[isa.NumColors]uint8
}

var unshaded = func() (shades [isa.NumColors]uint8) {
	for i := range shades {
		shades[i] = uint8(i)
	}
	return shades
}()

// texture returns the texture that the ports describe, and whether all of it exists.
func (m *Machine) texture() (t texture, exists bool) {
	mode, start := m.Word(isa.TextureMode), int64(m.Word(isa.TextureStart))
	t = texture{
		width: int64(m.Word(isa.TextureWidth)), height: int64(m.Word(isa.TextureHeight)),
		wraps: mode&isa.TextureWraps != 0, shades: &unshaded,
	}
	var source []byte
	if asset := int(m.Word(isa.TextureAsset)); mode&isa.TextureInAsset != 0 && asset < len(m.cart.Assets) {
		source = m.cart.Assets[asset]
	} else if mode&isa.TextureInAsset == 0 && start >= int64(isa.DataStart) {
		source = m.Mem[:isa.PortsStart]
	}
	end := start + t.width*t.height
	if end == start || end > int64(len(source)) || !m.hasShades() {
		return t, false
	}
	t.bytes = source[start:end]
	if shades := m.Word(isa.TextureShades); shades != 0 {
		t.shades = (*[isa.NumColors]uint8)(m.Mem[shades:])
	}
	return t, true
}

func (m *Machine) hasShades() bool {
	shades := isa.Addr(m.Word(isa.TextureShades))
	return shades == 0 || m.checkMemory(Span{shades, isa.NumColors}, isa.Readable) == 0
}

func (m *Machine) textureDetail() string {
	t, _ := m.texture()
	asset, start := int(m.Word(isa.TextureAsset)), m.Word(isa.TextureStart)
	switch {
	case t.width == 0 || t.height == 0:
		return fmt.Sprintf("it is %d by %d pixels; choose a texture before drawing with it", t.width, t.height)
	case !m.hasShades():
		return fmt.Sprintf("its 128 shades at 0x%04X are not all in memory", m.Word(isa.TextureShades))
	case m.Word(isa.TextureMode)&isa.TextureInAsset == 0:
		return fmt.Sprintf("its %d by %d bytes at 0x%04X are not all in memory", t.width, t.height, start)
	case asset >= len(m.cart.Assets):
		return fmt.Sprintf("there is no asset %d; the cartridge has %d", asset, len(m.cart.Assets))
	}
	return fmt.Sprintf("%d by %d bytes from offset %d of asset %d, which has %d", t.width, t.height, start, asset, len(m.cart.Assets[asset]))
}

// uv is a place in a texture, or a step through it, in 1/65536 of a pixel.
type uv struct{ u, v int64 }

func (at uv) moved(step uv, times int) uv {
	return uv{at.u + step.u*int64(times), at.v + step.v*int64(times)}
}

// wrapped returns the same place or step in the first copy of a texture that repeats.
func (t *texture) wrapped(at uv) uv {
	_, u := floorDiv(at.u, t.width<<16)
	_, v := floorDiv(at.v, t.height<<16)
	return uv{u, v}
}

// blit goes along the longer side of what it draws, so that a column costs no more than a row.
func (p *pen) blit(t *texture) {
	whole := p.box()
	at, step, next := uv{p.real(), p.real()}, uv{p.real(), p.real()}, uv{p.real(), p.real()}
	box := whole.Intersect(p.clip)
	at = at.moved(step, box.Min.X-whole.Min.X).moved(next, box.Min.Y-whole.Min.Y)
	length, strips, stride, nextStride := box.Dx(), box.Dy(), 1, isa.ScreenWidth
	if strips > length {
		length, strips, stride, nextStride, step, next = strips, length, nextStride, stride, next, step
	}
	p.cycles += strips*slopedRowCycles + strips*length/blitPixelsPerCycle
	for strip := range strips {
		first := box.Min.Y*isa.ScreenWidth + box.Min.X + strip*nextStride
		pixels := p.pixels[first : first+(length-1)*stride+1]
		if t.wraps {
			t.paintRepeating(pixels, stride, t.wrapped(at), t.wrapped(step))
		} else {
			t.paint(pixels, stride, at, step)
		}
		at = at.moved(next, 1)
	}
}

// transparent returns 0xFF for colour 0, and otherwise 0. A branch would cost
// several times as much on a texture that is full of holes.
func transparent(color uint8) uint8 { return uint8(int8(color-1) >> 7) }

func (t *texture) paint(pixels []uint8, stride int, at, step uv) {
	bytes, shades, width, height := t.bytes, t.shades, uint64(t.width), uint64(t.height)
	for i := 0; i < len(pixels); i += stride {
		if u, v := uint64(at.u>>16), uint64(at.v>>16); u < width && v < height {
			color := shades[bytes[v*width+u]&colorMask] & colorMask
			pixels[i] = color | pixels[i]&transparent(color)
		}
		at.u += step.u
		at.v += step.v
	}
}

// paintRepeating takes a place and a step that have been wrapped.
func (t *texture) paintRepeating(pixels []uint8, stride int, at, step uv) {
	bytes, shades, width, size := t.bytes, t.shades, t.width, uv{t.width << 16, t.height << 16}
	// Stepping back and adding the size when that passes 0 needs no branch.
	step = step.moved(size, -1)
	for i := 0; i < len(pixels); i += stride {
		color := shades[bytes[at.v>>16*width+at.u>>16]&colorMask] & colorMask
		pixels[i] = color | pixels[i]&transparent(color)
		at.u += step.u
		at.v += step.v
		at.u += size.u & (at.u >> 63)
		at.v += size.v & (at.v >> 63)
	}
}

type tileData [isa.NumTiles * isa.TileSize]byte

// sine takes an angle in 1/65536 of a turn, and returns -65536 to 65536.
func sine(angle uint16) int64 {
	t := int64(angle % 0x8000)
	t = min(t, 0x8000-t)
	square := t * t >> 14
	size := t * (102944 - square*(42047-square*4639>>14)>>14) >> 14
	if angle >= 0x8000 {
		return -size
	}
	return size
}

// sprite finds, for each pixel of a box around the turned tiles, the tiles' pixel that its centre falls in.
func (p *pen) sprite(tiles *tileData) {
	centre, word, flags, angle, scale := p.point(), p.word(), p.word(), p.word(), p.real()
	if scale <= 0 {
		return
	}
	tilesWide := int64(flags>>isa.SpriteWidthShift&3) + 1
	width, height := 8*tilesWide, 8*(int64(flags>>isa.SpriteHeightShift&3)+1)
	sin, cos := sine(angle), sine(angle+0x4000)
	half := image.Pt(int((abs(cos)*width+abs(sin)*height)*scale>>33)+1, int((abs(sin)*width+abs(cos)*height)*scale>>33)+1)
	box := image.Rectangle{centre.Sub(half), centre.Add(half)}.Intersect(p.clip)
	p.cycles += box.Dy() + box.Dx()*box.Dy()/spritePixelsPerCycle

	// Places are in 1/131072 of a pixel here, so that a pixel's centre is a whole number of steps away.
	sin, cos = sin<<16/scale, cos<<16/scale
	across, down, corner := uv{cos, -sin}, uv{sin, cos}, box.Min.Sub(centre)
	start := uv{width << 16, height << 16}.moved(across, 2*corner.X+1).moved(down, 2*corner.Y+1)
	palette, step := uint8(word>>isa.PaletteShift&7)<<4, uv{}.moved(across, 2)
	for y := box.Min.Y; y < box.Max.Y; y, start = y+1, start.moved(down, 2) {
		pixels, at := p.row(y)[box.Min.X:box.Max.X], start
		for i := range pixels {
			u, v := at.u>>17, at.v>>17
			at = at.moved(step, 1)
			if uint64(u) >= uint64(width) || uint64(v) >= uint64(height) {
				continue
			}
			if word&isa.FlipX != 0 {
				u = width - 1 - u
			}
			if word&isa.FlipY != 0 {
				v = height - 1 - v
			}
			tile := (int64(word) + v>>3*tilesWide + u>>3) & isa.TileMask
			color := tiles[tile*isa.TileSize+v&7*4+u&7>>1] >> (^u & 1 * 4) & 15
			pixels[i] = (palette|color)&^transparent(color) | pixels[i]&transparent(color)
		}
	}
}

// Package picture turns PNG files, and pictures drawn in source, into tiles.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
)

// MaxPixels is the limit on one image.
const MaxPixels = 4_000_000

// TileSide is a tile's width and height in pixels.
const TileSide = 8

const (
	paletteLength = 16
	halfOpaque    = 0x80
)

// Picture is a grid of colour numbers, of which 0 is transparent.
type Picture struct {
	Width, Height int
	Pixels        []uint8
	// Palette holds the colour words of a decoded image, from colour 0.
	Palette []uint16
}

// DecodePNG reads a PNG of any kind, and numbers its colours as [Number] does.
func DecodePNG(data []byte) (*Picture, error) {
	decoded, err := Decode(data)
	if err != nil {
		return nil, err
	}
	return Number(decoded)
}

// Decode reads a PNG of at most [MaxPixels].
func Decode(data []byte) (image.Image, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is not a whole PNG file (%w)", err)
	}
	if int64(size.Width)*int64(size.Height) > MaxPixels {
		return nil, fmt.Errorf("it is %dx%d pixels; the limit is 4 million", size.Width, size.Height)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is not a whole PNG file (%w)", err)
	}
	return decoded, nil
}

func colourWord(c color.NRGBA) uint16 {
	return uint16(c.R>>3)<<10 | uint16(c.G>>3)<<5 | uint16(c.B>>3)
}

// Number cuts an image's colours to the console's 15 bits, and numbers them from 1
// as they first appear, row by row. A pixel that is less than half opaque is transparent.
func Number(source image.Image) (*Picture, error) {
	p, stop := NumberUpTo(source, paletteLength-1)
	if stop < len(p.Pixels) {
		c := Straight(source.At(stop%p.Width, stop/p.Width))
		return nil, fmt.Errorf("it has too many colours: %s brings a 16th, #%02X%02X%02X; a palette holds 15 and transparent", p.where(stop), c.R, c.G, c.B)
	}
	return p, nil
}

// NumberUpTo numbers colours as [Number] does, and stops at the pixel that
// would need a number past the last. It returns how many pixels it has numbered.
func NumberUpTo(source image.Image, last uint8) (p *Picture, numbered int) {
	size := source.Bounds().Size()
	p = &Picture{Width: size.X, Height: size.Y, Pixels: make([]uint8, size.X*size.Y), Palette: []uint16{0}}
	colourAt := func(x, y int) color.NRGBA { return Straight(source.At(x, y)) }
	switch source := source.(type) { // the usual kinds have quicker ways
	case *image.NRGBA:
		colourAt = source.NRGBAAt
	case *image.Paletted:
		var colours [256]color.NRGBA
		for i, c := range source.Palette {
			colours[i] = Straight(c)
		}
		colourAt = func(x, y int) color.NRGBA { return colours[source.ColorIndexAt(x, y)] }
	}
	for i := range p.Pixels {
		x, y := i%p.Width, i/p.Width
		c := colourAt(x, y)
		if c.A < halfOpaque {
			continue
		}
		word := colourWord(c)
		index := slices.Index(p.Palette[1:], word) + 1
		if index == 0 && len(p.Palette) > int(last) {
			return p, i
		} else if index == 0 {
			index, p.Palette = len(p.Palette), append(p.Palette, word)
		}
		p.Pixels[i] = uint8(index)
	}
	return p, len(p.Pixels)
}

// where words the place of a pixel.
func (p *Picture) where(pixel int) string {
	x, y := pixel%p.Width, pixel/p.Width
	column, row := x/TileSide, y/TileSide
	return fmt.Sprintf("tile %d (column %d, row %d), at pixel %d,%d,", row*((p.Width+TileSide-1)/TileSide)+column, column, row, x, y)
}

// FullPalette returns 16 colour words: the picture's, and then black.
func (p *Picture) FullPalette() []uint16 {
	return slices.Concat(p.Palette, make([]uint16, paletteLength-len(p.Palette)))
}

// WithPalette returns the picture with its colours numbered as in another's palette.
func (p *Picture) WithPalette(palette []uint16) (*Picture, error) {
	var numbers [paletteLength]uint8
	for old := 1; old < len(p.Palette); old++ {
		numbers[old] = uint8(slices.Index(palette[1:], p.Palette[old]) + 1)
		if numbers[old] == 0 && slices.Contains(p.Pixels, uint8(old)) {
			return nil, fmt.Errorf("%s has a colour that the palette's picture lacks", p.where(slices.Index(p.Pixels, uint8(old))))
		}
	}
	renumbered := &Picture{p.Width, p.Height, make([]uint8, len(p.Pixels)), palette}
	for i, old := range p.Pixels {
		renumbered.Pixels[i] = numbers[old]
	}
	return renumbered, nil
}

// Straight returns a colour without the rounding that multiplying by its alpha would bring.
func Straight(c color.Color) color.NRGBA {
	if deep, isDeep := c.(color.NRGBA64); isDeep {
		return color.NRGBA{uint8(deep.R >> 8), uint8(deep.G >> 8), uint8(deep.B >> 8), uint8(deep.A >> 8)}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

// AddRow appends a row of hex digits, with "." for 0. Spaces are ignored.
func (p *Picture) AddRow(row string) error {
	width := 0
	for _, r := range row {
		switch {
		case r == ' ':
			continue
		case r == '.':
			r = 0
		case '0' <= r && r <= '9':
			r -= '0'
		case 'a' <= r && r <= 'f':
			r -= 'a' - 10
		case 'A' <= r && r <= 'F':
			r -= 'A' - 10
		default:
			return fmt.Errorf("%q is not a pixel: write a hex digit, or . for 0", r)
		}
		p.Pixels, width = append(p.Pixels, uint8(r)), width+1
	}
	if p.Height > 0 && width != p.Width {
		return fmt.Errorf("this row has %d pixels, but the first has %d", width, p.Width)
	}
	p.Width, p.Height = width, p.Height+1
	return nil
}

// Tiles cuts the picture into cells, and each cell into tiles, both left to
// right and then top to bottom. A cell's sides are multiples of [TileSide].
func (p *Picture) Tiles(cell image.Point) ([]byte, error) {
	switch {
	case len(p.Pixels) == 0 || p.Width%TileSide != 0 || p.Height%TileSide != 0:
		return nil, fmt.Errorf("its size is %dx%d pixels; width and height must be multiples of %d", p.Width, p.Height, TileSide)
	case p.Width%cell.X != 0 || p.Height%cell.Y != 0:
		return nil, fmt.Errorf("its size is %dx%d pixels, which does not divide into cells of %dx%d", p.Width, p.Height, cell.X, cell.Y)
	}
	tiles := make([]byte, 0, len(p.Pixels)/2)
	for _, corner := range corners(image.Pt(p.Width, p.Height), cell) {
		for _, tile := range corners(cell, image.Pt(TileSide, TileSide)) {
			tile = tile.Add(corner)
			for y := range TileSide {
				row := p.Pixels[(tile.Y+y)*p.Width+tile.X:]
				tiles = append(tiles, row[0]<<4|row[1], row[2]<<4|row[3], row[4]<<4|row[5], row[6]<<4|row[7])
			}
		}
	}
	return tiles, nil
}

func corners(whole, part image.Point) (list []image.Point) {
	for y := 0; y < whole.Y; y += part.Y {
		for x := 0; x < whole.X; x += part.X {
			list = append(list, image.Pt(x, y))
		}
	}
	return list
}

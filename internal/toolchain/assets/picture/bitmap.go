package picture

import (
	"fmt"
	"image"
	"slices"
)

// BitmapColours is how many colours the console's palettes have together.
const BitmapColours = 8 * paletteLength

// DecodeBitmap reads a PNG whose colours are numbered from first: in the order of its
// palette if it is indexed, and otherwise as they appear. Palette starts at that colour.
func DecodeBitmap(data []byte, first int) (*Picture, error) {
	source, err := Decode(data)
	if err != nil {
		return nil, err
	}
	size, room := source.Bounds().Size(), BitmapColours-first
	p := &Picture{Width: size.X, Height: size.Y, Pixels: make([]uint8, size.X*size.Y)}
	indexed, isIndexed := source.(*image.Paletted)
	if isIndexed {
		for _, entry := range indexed.Palette[:min(len(indexed.Palette), room)] {
			p.Palette = append(p.Palette, colourWord(Straight(entry)))
		}
	}
	for i := range p.Pixels {
		x, y := i%p.Width, i/p.Width
		c := Straight(source.At(x, y))
		if c.A < halfOpaque {
			continue
		}
		index := slices.Index(p.Palette, colourWord(c))
		if isIndexed {
			index = int(indexed.ColorIndexAt(x, y))
		} else if index < 0 {
			index, p.Palette = len(p.Palette), append(p.Palette, colourWord(c))
		}
		if index >= room {
			return nil, fmt.Errorf("it has too many colours: pixel %d,%d would be colour %d, but the console's last is %d", x, y, first+index, BitmapColours-1)
		}
		p.Pixels[i] = uint8(first + index)
	}
	return p, nil
}

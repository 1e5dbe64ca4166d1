package picture

import (
	"errors"
	"fmt"
	"image"
)

// DecodeIndexed reads an indexed PNG, whose colours keep their numbers. Colour 0
// is transparent, as is any that is less than half opaque.
func DecodeIndexed(data []byte) (*Picture, error) {
	decoded, err := Decode(data)
	if err != nil {
		return nil, err
	}
	source, isIndexed := decoded.(*image.Paletted)
	if !isIndexed {
		return nil, errors.New("it is not an indexed PNG; save it in indexed colour, or leave out indexed()")
	}
	size := source.Bounds().Size()
	p := &Picture{Width: size.X, Height: size.Y, Pixels: make([]uint8, size.X*size.Y)}
	var opaque [256]bool
	for i, entry := range source.Palette {
		c := Straight(entry)
		opaque[i] = c.A >= halfOpaque
		if i < paletteLength {
			p.Palette = append(p.Palette, colourWord(c))
		}
	}
	for i := range p.Pixels {
		switch index := source.ColorIndexAt(i%p.Width, i/p.Width); {
		case !opaque[index]:
		case index >= paletteLength:
			return nil, fmt.Errorf("%s has colour %d, but a palette holds only colours 0 to 15", p.where(i), index)
		default:
			p.Pixels[i] = index
		}
	}
	return p, nil
}

// Package pictures reads PNG files for the Sprites pane. It uses the
// assembler's decoder, so that the pane shows what the game gets.
package pictures

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"

	"kocka/internal/frontend/studio/service"
	"kocka/internal/toolchain/assets/picture"
)

// Register adds pictures.decode.
func Register(e *service.Engine) {
	service.Handle(e, "pictures.decode", func(_ context.Context, file service.Payload) (sheet, error) {
		return decode(file.Bytes)
	})
}

// sheet is a picture whose payload has an index for each pixel, row by row.
type sheet struct {
	service.Payload
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	Palette []entry `json:"palette"`
	// TrueColour is set if the file has no palette. Its colours are then numbered as in an image asset.
	TrueColour bool `json:"trueColour"`
}

// entry is red, green, blue and opacity. Bytes would reach the page as Base64.
type entry [4]int

func entryOf(c color.Color) entry {
	straight := picture.Straight(c)
	return entry{int(straight.R), int(straight.G), int(straight.B), int(straight.A)}
}

func decode(file []byte) (sheet, error) {
	decoded, err := picture.Decode(file)
	if err != nil {
		return sheet{}, err
	}
	size := decoded.Bounds().Size()
	s := sheet{Width: size.X, Height: size.Y}
	if indexed, isIndexed := decoded.(*image.Paletted); isIndexed {
		s.Bytes = indexed.Pix
		for _, c := range indexed.Palette {
			s.Palette = append(s.Palette, entryOf(c))
		}
		return s, nil
	}
	p, numbered := picture.NumberUpTo(decoded, math.MaxUint8)
	if numbered < len(p.Pixels) {
		return sheet{}, errors.New("it has more than 255 colours; reduce them in a paint program, to 15 for tiles or 127 for a bitmap")
	}
	s.Bytes, s.Palette, s.TrueColour = p.Pixels, []entry{{}}, true
	// Each colour keeps all the bits of its first pixel.
	for i, index := range p.Pixels {
		if int(index) == len(s.Palette) {
			first := entryOf(decoded.At(i%s.Width, i/s.Width))
			s.Palette = append(s.Palette, entry{first[0], first[1], first[2], math.MaxUint8})
		}
	}
	return s, nil
}

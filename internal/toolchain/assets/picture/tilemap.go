package picture

import (
	"fmt"
	"image"
	"math/bits"
	"slices"

	"kocka/vm/isa"
)

type tile [isa.TileSize]byte

func (t tile) flippedX() tile {
	for row := range slices.Chunk(t[:], TileSide/2) {
		slices.Reverse(row)
	}
	for i, pair := range t {
		t[i] = bits.RotateLeft8(pair, 4)
	}
	return t
}

func (t tile) flippedY() tile {
	var flipped tile
	for y := range TileSide {
		copy(flipped[(TileSide-1-y)*TileSide/2:], t[y*TileSide/2:][:TileSide/2])
	}
	return flipped
}

// Padded returns the picture with transparent pixels added on the right and below, up to whole tiles.
func (p *Picture) Padded() *Picture {
	width, height := (p.Width+TileSide-1)&-TileSide, (p.Height+TileSide-1)&-TileSide
	padded := &Picture{width, height, make([]uint8, width*height), p.Palette}
	for y := range p.Height {
		copy(padded.Pixels[y*width:], p.Pixels[y*p.Width:][:p.Width])
	}
	return padded
}

// Tilemap returns each different tile of the picture once, counting a flipped
// copy as the same, and the map words, row by row, that rebuild the picture from
// them. base is a map word for the first of the tiles. A blank tile is word 0.
func (p *Picture) Tilemap(base uint16) (tiles []byte, words []uint16, err error) {
	all, err := p.Tiles(image.Pt(TileSide, TileSide))
	if err != nil {
		return nil, nil, err
	}
	known := map[tile]uint16{{}: 0}
	first, flags := int(base&isa.TileMask), base&^isa.TileMask
	for pixels := range slices.Chunk(all, isa.TileSize) {
		t := tile(pixels)
		if _, seen := known[t]; !seen {
			word := flags | uint16(first+len(tiles)/isa.TileSize)
			// A symmetric tile is its own flip, so the plainest word is stored last.
			known[t.flippedX().flippedY()] = word ^ isa.FlipX ^ isa.FlipY
			known[t.flippedY()] = word ^ isa.FlipY
			known[t.flippedX()] = word ^ isa.FlipX
			known[t] = word
			tiles = append(tiles, pixels...)
		}
		words = append(words, known[t])
	}
	if count := len(tiles) / isa.TileSize; first+count > isa.NumTiles {
		return nil, nil, fmt.Errorf("it has %d different tiles, but the console has room for %d from tile %d", count, isa.NumTiles-first, first)
	}
	return tiles, words, nil
}

package tiled

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/assets/picture"
	"kocka/vm/isa"
)

const (
	maxSheetTiles = cart.MaxAssetSize / isa.TileSize
	// maxSheetPixels limits all that is decoded and copied for one sheet.
	maxSheetPixels = 4 * picture.MaxPixels
)

var errSheetPixels = fmt.Errorf("its images and tiles pass the limit of %d million pixels", maxSheetPixels/1_000_000)

// sheet is a column of console tiles in the making.
type sheet struct {
	read          Reader
	images        map[string]image.Image
	column        *image.NRGBA
	count, pixels int
}

// Sheet returns the tiles of a tileset, or of all a map's tilesets, as a column
// of console tiles in the order in which a map numbers them.
func Sheet(name string, data []byte, read Reader) (image.Image, error) {
	m := &Map{name: name, read: read}
	if decode(data, m) != nil || m.Orientation == "" {
		m = &Map{name: name, read: read, Tilesets: make([]tileset, 1)}
		if err := decode(data, &m.Tilesets[0]); err != nil {
			return nil, fmt.Errorf("it is not a whole Tiled map or tileset (%w)", err)
		}
	}
	m.loadTilesets()
	s := sheet{read: read, images: map[string]image.Image{}, column: image.NewNRGBA(image.Rect(0, 0, tileSide, maxSheetTiles*tileSide))}
	for i := range m.Tilesets {
		if set := &m.Tilesets[i]; set.err != nil {
			return nil, fmt.Errorf("cannot read the tileset %.200q: %w", set.file, set.err)
		} else if err := s.addTileset(set); err != nil {
			return nil, fmt.Errorf("tileset %.40q: %w", set.Name, err)
		}
	}
	if s.count == 0 {
		return nil, errors.New("it has no tileset with an image file")
	}
	return s.column.SubImage(image.Rect(0, 0, tileSide, s.count*tileSide)), nil
}

func (s *sheet) image(set *tileset, written string) (whole image.Image, err error) {
	file := beside(set.file, written)
	if s.images[file] == nil {
		data, err := s.read(file)
		if err == nil {
			s.images[file], err = picture.Decode(data)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot use %.200q: %w", file, err)
		}
		s.pixels += s.images[file].Bounds().Dx() * s.images[file].Bounds().Dy()
	}
	if s.pixels > maxSheetPixels {
		return nil, errSheetPixels
	}
	return s.images[file], nil
}

func (s *sheet) addTileset(set *tileset) error {
	if set.Image == "" {
		return s.addCollection(set)
	}
	whole, err := s.image(set, set.Image)
	if err != nil {
		return err
	}
	margin, spacing, id := min(max(set.Margin, 0), maxSide), min(max(set.Spacing, 0), maxSide), 0
	for y := margin; y+set.TileHeight <= whole.Bounds().Dy(); y += set.TileHeight + spacing {
		for x := margin; x+set.TileWidth <= whole.Bounds().Dx(); x += set.TileWidth + spacing {
			if err := s.addTile(set.place(id, 0), whole, image.Pt(x, y), set.Transparent); err != nil {
				return err
			}
			id++
		}
	}
	return nil
}

func (s *sheet) addCollection(set *tileset) error {
	for _, t := range set.Tiles {
		if t.Image == "" {
			continue
		}
		whole, err := s.image(set, t.Image)
		if err != nil {
			return err
		}
		if err := s.addTile(set.place(t.ID, 0), whole, image.Pt(t.X, t.Y), t.Transparent); err != nil {
			return err
		}
	}
	return nil
}

// addTile copies a tile from an image. It pads it above and on the right, since tiles stand on their bottom left corner.
func (s *sheet) addTile(t placed, whole image.Image, corner image.Point, transparent string) error {
	size := cells(t.size)
	if t.ID < 0 || t.ID > maxSheetTiles || t.set.number(t.ID)+int64(size.X*size.Y) > maxSheetTiles {
		return fmt.Errorf("tile %d is past the limit for one asset, which is %d tiles of 8x8", t.ID, maxSheetTiles)
	}
	s.pixels += size.X * size.Y * tileSide * tileSide
	first := int(t.set.number(t.ID))
	s.count = max(s.count, first+size.X*size.Y)
	var key color.NRGBA
	if n, _ := fmt.Sscanf(strings.TrimPrefix(transparent, "#"), "%2x%2x%2x", &key.R, &key.G, &key.B); n == 3 {
		key.A = 0xFF
	}
	padding := size.Y*tileSide - t.size.Y
	for i := range t.size.X * t.size.Y {
		from := image.Pt(i%t.size.X, i/t.size.X)
		x, y := from.X, from.Y+padding
		from = from.Add(corner)
		if c := picture.Straight(whole.At(from.X, from.Y)); c != key && from.In(whole.Bounds()) {
			s.column.SetNRGBA(x%tileSide, (first+y/tileSide*size.X+x/tileSide)*tileSide+y%tileSide, c)
		}
	}
	return nil
}

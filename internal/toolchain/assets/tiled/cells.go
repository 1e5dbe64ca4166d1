package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"kocka/cart"
	"kocka/vm/isa"
)

// The flags in the top bits of a global tile id.
const (
	flippedX = 1 << 31
	flippedY = 1 << 30
	turned   = 1 << 29
	idMask   = 1<<28 - 1
)

const (
	tileSide = 8
	maxCells = cart.MaxAssetSize / 2
)

// Grid is a tile layer as the console's map words, row by row.
type Grid struct {
	Width, Height int
	Words         []uint16
}

// Grid returns a tile layer, with base added to each cell that is not empty. A
// Tiled tile of several console tiles takes them in a run, as a sprite does.
func (m *Map) Grid(name string, base uint16) (*Grid, error) {
	l, err := m.find(name, tileLayer)
	if err != nil {
		return nil, err
	}
	across, down := m.TileWidth/tileSide, m.TileHeight/tileSide
	switch {
	case m.Infinite:
		return nil, errors.New("it is an infinite map; turn that off in Tiled's map properties")
	case min(across, down) < 1 || m.TileWidth%tileSide != 0 || m.TileHeight%tileSide != 0:
		return nil, fmt.Errorf("its tiles are %dx%d pixels; width and height must be multiples of %d", m.TileWidth, m.TileHeight, tileSide)
	case min(l.Width, l.Height) < 1 || max(l.Width, l.Height, across, down) > maxCells ||
		int64(l.Width*across)*int64(l.Height*down) > maxCells:
		return nil, fmt.Errorf("it is %dx%d tiles of %dx%d pixels; the limit for one asset is %d tiles of 8x8", l.Width, l.Height, m.TileWidth, m.TileHeight, maxCells)
	}
	gids, err := l.gids()
	if err != nil {
		return nil, fmt.Errorf("layer %.40q: %w", l.Name, err)
	} else if len(gids) != l.Width*l.Height {
		return nil, fmt.Errorf("layer %.40q has %d tiles, not %dx%d", l.Name, len(gids), l.Width, l.Height)
	}
	grid := &Grid{Width: l.Width * across, Height: l.Height * down}
	for y := range grid.Height {
		for x := range grid.Width {
			word, err := m.word(gids[y/down*l.Width+x/across], x%across, y%down, base)
			if err != nil {
				return nil, fmt.Errorf("layer %.40q, column %d, row %d: %w", l.Name, x/across, y/down, err)
			}
			grid.Words = append(grid.Words, word)
		}
	}
	return grid, nil
}

// firstTile numbers tiles from the first tileset's, and on through the others.
func (m *Map) firstTile(gid uint32) int64 {
	first := int64(1)
	if len(m.Tilesets) > 0 {
		first = int64(m.Tilesets[0].FirstGID)
	}
	return (int64(gid&idMask) - first) * int64(m.TileWidth/tileSide*(m.TileHeight/tileSide))
}

// word returns the map word for one console tile within a Tiled tile.
func (m *Map) word(gid uint32, x, y int, base uint16) (uint16, error) {
	if gid&idMask == 0 {
		return 0, nil
	}
	across, flags := m.TileWidth/tileSide, base&^isa.TileMask
	if gid&flippedX != 0 {
		x, flags = across-1-x, flags^isa.FlipX
	}
	if gid&flippedY != 0 {
		y, flags = m.TileHeight/tileSide-1-y, flags^isa.FlipY
	}
	switch tile := int64(base&isa.TileMask) + m.firstTile(gid) + int64(y*across+x); {
	case gid&turned != 0:
		return 0, errors.New("the tile is rotated, but the console can only flip tiles")
	case m.firstTile(gid) < 0:
		return 0, errors.New("the tile belongs to no tileset")
	case tile >= isa.NumTiles:
		return 0, fmt.Errorf("it needs tile %d, but the console's last is %d", tile, isa.NumTiles-1)
	default:
		return flags | uint16(tile), nil
	}
}

type xmlData struct {
	Encoding    string `xml:"encoding,attr"`
	Compression string `xml:"compression,attr"`
	Text        string `xml:",chardata"`
	Tiles       []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile"`
}

func (l *layer) gids() (gids []uint32, err error) {
	var packed string
	switch data := l.XMLData; {
	case json.Unmarshal(l.JSONData, &packed) == nil:
		return unpack(packed, l.Compression)
	case l.JSONData != nil:
		err = json.Unmarshal(l.JSONData, &gids)
	case data.Encoding == "base64":
		return unpack(data.Text, data.Compression)
	case data.Encoding == "csv":
		err = json.Unmarshal([]byte("["+data.Text+"]"), &gids)
	default:
		for _, tile := range data.Tiles {
			gids = append(gids, tile.GID)
		}
	}
	if err != nil {
		return nil, errors.New("its tiles are not a list of numbers")
	}
	return gids, nil
}

func unpack(text, compression string) ([]uint32, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	var source io.Reader = bytes.NewReader(data)
	switch {
	case err != nil || compression == "":
	case compression == "zlib":
		source, err = zlib.NewReader(source)
	case compression == "gzip":
		source, err = gzip.NewReader(source)
	default:
		return nil, fmt.Errorf("it is compressed with %.20s; choose CSV, zlib or gzip as the map's tile layer format", compression)
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(source, 4*(maxCells+1)))
	}
	if err != nil {
		return nil, fmt.Errorf("its tiles are damaged (%w)", err)
	}
	gids := make([]uint32, len(data)/4)
	_, err = binary.Decode(data, binary.LittleEndian, gids)
	return gids, err
}

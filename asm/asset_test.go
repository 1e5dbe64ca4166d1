package asm_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"kocka/vm/isa"
)

func encodePNG(t testing.TB, picture image.Image) string {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func words(data []byte) []uint16 {
	list := make([]uint16, len(data)/2)
	binary.Decode(data, binary.LittleEndian, list)
	return list
}

func wantError(t *testing.T, message, main string, others ...string) {
	t.Helper()
	if c, diagnostics := assemble(emptyMain+main, others...); c != nil || len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Message, message) {
		t.Errorf("want one error with %q, got:\n%s", message, diagnostics)
	}
}

func TestEveryKindOfPNGLoadsAlike(t *testing.T) {
	size := image.Rect(0, 0, 16, 8)
	greys := color.Palette{color.Gray{0x10}, color.Gray{0x80}, color.Gray{0xFF}}
	for name, picture := range map[string]draw.Image{
		"indexed": image.NewPaletted(size, greys), "grey": image.NewGray(size), "16-bit grey": image.NewGray16(size),
		"RGB": image.NewRGBA(size), "16-bit RGB": image.NewRGBA64(size),
	} {
		draw.Draw(picture, size, image.NewUniform(greys[2]), image.Point{}, draw.Src)
		picture.Set(1, 0, greys[0])
		picture.Set(8, 1, greys[1])
		c := mustAssemble(t, emptyMain+"asset a = image(\"a.png\")\nasset p = palette(\"a.png\")", "a.png", encodePNG(t, picture))
		want := bytes.Repeat([]byte{0x11}, 2*isa.TileSize)
		want[0], want[isa.TileSize+4] = 0x12, 0x31
		if colours := words(c.Assets[1]); !bytes.Equal(c.Assets[0], want) || len(colours) != 16 || !slices.Equal(colours[:5], []uint16{0, 0x7FFF, 0x0842, 0x4210, 0}) {
			t.Errorf("%s: tiles %X, colours %04X", name, c.Assets[0], colours)
		}
	}
}

func TestTransparencyIsColourZero(t *testing.T) {
	size := image.Rect(0, 0, 8, 8)
	colours := color.Palette{color.NRGBA{}, color.NRGBA{0xF8, 8, 0, 0xFF}, color.NRGBA{0xF8, 8, 0, 0x80}, color.NRGBA{9, 9, 9, 0x7F}}
	deep := image.NewNRGBA64(size)
	shallow := []draw.Image{image.NewPaletted(size, colours), image.NewNRGBA(size)}
	for x, c := range colours {
		n := c.(color.NRGBA)
		deep.SetNRGBA64(x, 0, color.NRGBA64{uint16(n.R) * 257, uint16(n.G) * 257, uint16(n.B) * 257, uint16(n.A) * 257})
		shallow[0].Set(x, 0, c)
		shallow[1].Set(x, 0, c)
	}
	for _, picture := range append(shallow, deep) {
		if c := mustAssemble(t, emptyMain+`asset a = image("a.png")`, "a.png", encodePNG(t, picture)); !bytes.Equal(c.Assets[0][:3], []byte{0x01, 0x10, 0}) {
			t.Errorf("%T: %X", picture, c.Assets[0])
		}
	}
}

func TestTilemapUsesEachTileOnce(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 24, 16))
	for _, dot := range []image.Point{{1, 0}, {8 + 6, 0}, {1, 8 + 7}, {8 + 6, 8 + 7}, {16 + 2, 8}} {
		picture.Set(dot.X, dot.Y, color.White)
	}
	file := encodePNG(t, picture)
	c := mustAssemble(t, emptyMain+`asset a = tileset("a.png")
		asset b = tilemap("a.png", 200 | PAL1)
		assert len(a) == 2 && b.width == 3 && b.height == 2, "sizes"`, "a.png", file)
	wantTiles := make([]byte, 2*isa.TileSize)
	wantTiles[0], wantTiles[isa.TileSize+1] = 0x01, 0x10
	const first, x, y = 200 | 1<<9, isa.FlipX, isa.FlipY
	want := []uint16{first, first | x, 0, first | y, first | x | y, first + 1}
	if got := words(c.Assets[1]); !bytes.Equal(c.Assets[0], wantTiles) || !slices.Equal(got, want) {
		t.Errorf("tiles %X, map %X, want map %X", c.Assets[0], got, want)
	}
	wantError(t, "it has 2 different tiles, but the console has room for 1 from tile 511", `asset a = tilemap("a.png", 511)`, "a.png", file)
}

func TestPicturesCanShareAPalette(t *testing.T) {
	key, art := image.NewGray(image.Rect(0, 0, 3, 1)), image.NewGray(image.Rect(0, 0, 8, 8))
	copy(key.Pix, []uint8{0xFF, 0x80, 0})
	art.Pix[1] = 0xFF
	for _, source := range []string{`asset a = image("a.png", "key.png")`, `asset a = image("a.png", 8, 8, "key.png")`} {
		if c := mustAssemble(t, emptyMain+source, "a.png", encodePNG(t, art), "key.png", encodePNG(t, key)); c.Assets[0][0] != 0x31 {
			t.Errorf("%s: %X", source, c.Assets[0])
		}
	}
	art.Pix[10] = 0x40
	wantError(t, "at pixel 2,1, has a colour that the palette's picture lacks", `asset a = image("a.png", "key.png")`, "a.png", encodePNG(t, art), "key.png", encodePNG(t, key))
}

func TestAPictureOfTheScreensSizeIsPadded(t *testing.T) {
	screen := image.NewGray(image.Rect(0, 0, isa.ScreenWidth, isa.ScreenHeight))
	c := mustAssemble(t, emptyMain+`asset a = tileset("a.png")
		asset b = tilemap("a.png")
		assert b.width == 40 && b.height == 23`, "a.png", encodePNG(t, screen))
	want := slices.Concat(bytes.Repeat([]byte{0x11}, isa.TileSize*3/2), make([]byte, isa.TileSize/2))
	if cells := words(c.Assets[1]); !bytes.Equal(c.Assets[0], want) || cells[22*40-1] != 0 || cells[22*40] != 1 {
		t.Errorf("tiles %X, map %v", c.Assets[0], cells)
	}
}

func TestAnIndexedPictureCanKeepItsOrder(t *testing.T) {
	var greys color.Palette
	for i := range 20 {
		greys = append(greys, color.Gray{uint8(8 + 8*i)})
	}
	art := image.NewPaletted(image.Rect(0, 0, 8, 8), greys)
	copy(art.Pix, []uint8{15, 3})
	c := mustAssemble(t, emptyMain+`asset a = image(indexed("a.png"))
		asset b = palette(indexed("a.png"))
		asset c = image("a.png")`, "a.png", encodePNG(t, art))
	if colours := words(c.Assets[1]); c.Assets[0][0] != 0xF3 || c.Assets[0][1] != 0 || colours[0] != 0x0421 || colours[15] != 0x4210 || c.Assets[2][0] != 0x12 {
		t.Errorf("assets %X", c.Assets)
	}
	art.Pix[2] = 16
	wantError(t, "at pixel 2,0, has colour 16", `asset a = image(indexed("a.png"))`, "a.png", encodePNG(t, art))
	wantError(t, "not an indexed PNG", `asset a = image(indexed("a.png"))`, "a.png", encodePNG(t, image.NewGray(art.Rect)))
}

func TestBitmaps(t *testing.T) {
	size := image.Rect(0, 0, 3, 1)
	indexed, direct := image.NewPaletted(size, color.Palette{color.Transparent, color.Black, color.White}), image.NewNRGBA(size)
	copy(indexed.Pix, []uint8{2, 0, 1})
	direct.Set(0, 0, color.White)
	direct.Set(2, 0, color.Black)
	c := mustAssemble(t, emptyMain+`asset a = bitmap("a.png", 16)
		asset b = bitmap("b.png")
		assert a.width == 3 && a.height == 1`, "a.png", encodePNG(t, indexed), "b.png", encodePNG(t, direct))
	if got, want := fmt.Sprintf("%X", c.Assets), "[030001001000030012001100000000FF7F 0300010001000200010002FF7F0000]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	wantError(t, "pixel 2,0 would be colour 128", `asset a = bitmap("a.png", 127)`, "a.png", encodePNG(t, direct))
	wantError(t, "first colour is 0 to 127", `asset a = bitmap("a.png", 128)`, "a.png", encodePNG(t, direct))
}

func TestBadPictures(t *testing.T) {
	const source = `asset a = image("a.png")`
	colourful := image.NewGray(image.Rect(0, 0, 16, 16))
	for i := range 15 {
		colourful.SetGray(8+i%8, 8+i/8, color.Gray{uint8(8 + 8*i)})
	}
	file := encodePNG(t, colourful)
	wantError(t, "too many colours: tile 3 (column 1, row 1)", source, "a.png", file)
	wantError(t, "not a whole PNG", source, "a.png", file[:len(file)-20])
	wantError(t, "size is 12x8 pixels", source, "a.png", encodePNG(t, image.NewGray(image.Rect(0, 0, 12, 8))))
	wantError(t, "cells of 16x16", `asset a = image("a.png", 16, 16)`, "a.png", encodePNG(t, image.NewGray(image.Rect(0, 0, 24, 16))))
	wantError(t, "limit for one asset", source, "a.png", encodePNG(t, image.NewGray(image.Rect(0, 0, 512, 256))))

	// A header that claims a vast picture is refused before any of it is decoded.
	vast := []byte(file)
	binary.BigEndian.PutUint32(vast[16:], 50_000)
	binary.BigEndian.PutUint32(vast[20:], 50_000)
	binary.BigEndian.PutUint32(vast[29:], crc32.ChecksumIEEE(vast[12:29]))
	wantError(t, "50000x50000 pixels; the limit is 4 million", source, "a.png", string(vast))
}

// The files in testdata/tiled are one map, saved by Tiled 1.8 in each of its formats.
func TestTiledMapsLoadAlike(t *testing.T) {
	const source = emptyMain + `
		enum START = 7, COIN
		asset ground = map("m", "Pôda", 100 | PAL1)
		asset things = objects("m")
		assert ground.width == 3 && ground.height == 2 && len(things) == 3`
	const base = 100 | 1<<isa.PaletteShift
	wantGround := []uint16{base, base + 1, 0, base + 2 | isa.FlipX, base + 3 | isa.FlipY, base + 8 | isa.FlipX | isa.FlipY}
	wantThings := []uint16{8, 8, 0xFFFC, 8, 8, 7, 3, 5, 0, 0, 5, 16, 8, 8, 8}
	entries, _ := os.ReadDir("testdata/tiled")
	if len(entries) == 0 {
		t.Fatal("no maps")
	}
	for _, entry := range entries {
		file, _ := os.ReadFile("testdata/tiled/" + entry.Name())
		for _, text := range []string{string(file), "\uFEFF" + strings.ReplaceAll(string(file), "\n", "\r\n")} {
			c := mustAssemble(t, source, "m", text)
			if ground, things := words(c.Assets[0]), words(c.Assets[1]); !slices.Equal(ground, wantGround) || !slices.Equal(things, wantThings) {
				t.Errorf("%s: ground %X, things %v", entry.Name(), ground, things)
			}
		}
	}
}

func TestLargeTiledTilesTakeARunOfTiles(t *testing.T) {
	c := mustAssemble(t, emptyMain+`asset a = map("m")`, "m", `{"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16,
		"tilesets": [{"firstgid": 5}], "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [6, 2147483653]}]}`)
	const x = isa.FlipX
	if got, want := words(c.Assets[0]), []uint16{4, 5, 1 | x, 0 | x, 6, 7, 3 | x, 2 | x}; !slices.Equal(got, want) {
		t.Errorf("got %X, want %X", got, want)
	}
}

func TestBadTiledMaps(t *testing.T) {
	csv, _ := os.ReadFile("testdata/tiled/csv.tmx")
	zlib, _ := os.ReadFile("testdata/tiled/zlib.tmx")
	for _, bad := range []struct{ file, old, new, message string }{
		{string(csv), "Pôda", "Soil", `no tile layer "Pôda", only "Sky", "Soil"`},
		{string(csv), `name="Sky"`, `name="Pôda"`, "more than one"},
		{string(csv), `infinite="0"`, `infinite="1"`, "infinite map"},
		{string(csv), "orthogonal", "isometric", "isometric"},
		{string(csv), `tilewidth="8"`, `tilewidth="12"`, "12x8 pixels"},
		{string(csv), "1,2,0", "1,536870914,0", "column 1, row 0: the tile is rotated"},
		{string(csv), "1,2,0", "1,2,513", "needs tile 512"},
		{string(csv), "1,2,0", "1,2", "has 5 tiles, not 3x2"},
		{string(csv), `width="3"`, `width="30000"`, "limit for one asset"},
		{string(csv), "</map>", "", "not a whole Tiled map"},
		{string(zlib), "zlib", "zstd", "compressed with zstd"},
		{string(zlib), "zlib", "gzip", "damaged"},
	} {
		wantError(t, bad.message, `asset a = map("m", "Pôda")`, "m", strings.ReplaceAll(bad.file, bad.old, bad.new))
	}
	wantError(t, `name one of its tile layers: "Sky", "Pôda"`, `asset a = map("m")`, "m", string(csv))
	wantError(t, `object 1 is a "COIN", which must be the name of a constant number; did you mean COINS?`, "const COINS = 1\nasset a = objects(\"m\")", "m", string(csv))
}

package asm

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/assets/picture"
)

// The limits, in bytes, on files that are turned into assets.
const (
	maxImageSize = 40 << 20
	maxMapSize   = 4 << 20
)

// asset is the content of an asset. That of a data block stays in its rows until it is emitted.
type asset struct {
	bytes []byte
	// elemSize is the size of what len counts.
	elemSize int
	// size is set for a picture, in pixels, and for a map, in tiles.
	size image.Point
}

// assetKind is one way to make an asset.
type assetKind struct {
	name, forms string
	argCounts   []int
}

var assetKinds = []assetKind{
	{"image", `image("f.png") or image("f.png", W, H), with "palette.png" last if wanted`, []int{1, 2, 3, 4}},
	{"palette", `palette("f.png")`, []int{1}},
	{"tileset", `tileset("f.png")`, []int{1}},
	{"tilemap", `tilemap("f.png") or tilemap("f.png", FIRST_TILE)`, []int{1, 2}},
	{"file", `file("f.bin")`, []int{1}},
	{"map", `map("f.tmx"), map("f.tmx", "layer") or map("f.tmx", "layer", FIRST_TILE)`, []int{1, 2, 3}},
	{"objects", `objects("f.tmx") or objects("f.tmx", "layer")`, []int{1, 2}},
	{"tiles", "tiles or tiles(W, H)", []int{0, 2}},
	{"data", "data", []int{0}},
	{"base64", "base64", []int{0}},
}

func (a *assembler) loadAsset(s *symbol) {
	n := s.node
	if a.assetCount++; a.assetCount > cart.MaxAssets {
		a.stopf(s.at, "the cartridge has more assets than the limit of %d", cart.MaxAssets)
	}
	if a.stopped || a.failedAssets[n.Stmt] {
		return
	}
	defer func() { a.failedAssets[n.Stmt] = s.typ == nil }()
	index := slices.IndexFunc(assetKinds, func(k assetKind) bool { return strings.EqualFold(k.name, n.Type.Name.Text) })
	if index < 0 {
		var names []string
		for _, kind := range assetKinds {
			names = append(names, kind.name)
		}
		a.errorf(n.place(n.Type.Span), "an asset is one of: %s%s", strings.Join(names, ", "), didYouMean(n.Type.Name.Text, names))
		return
	}
	switch kind := assetKinds[index]; {
	case !slices.Contains(kind.argCounts, len(n.Args)):
		a.errorf(n.place(n.Type.Span), "write this as %s", kind.forms)
	case kind.name == "data":
		s.typ = a.measureData(s)
	default:
		if s.asset = a.importAsset(kind.name, n); s.asset != nil {
			s.typ = a.assetType(s)
		}
	}
	if s.typ != nil && !s.inLibrary() {
		if a.assetTotal += s.typ.size; a.assetTotal > cart.MaxAssetTotal {
			a.stopf(s.at, "with %s, the assets take more than the limit of 4 MiB", s.name)
		}
	}
}

func (a *assembler) assetType(s *symbol) *dataType {
	size, elem := len(s.asset.bytes), byteType
	if size > cart.MaxAssetSize {
		a.errorf(s.at, "asset %s takes %d bytes; the limit for one asset is %d", s.name, size, cart.MaxAssetSize)
		return nil
	}
	if s.asset.elemSize > 1 {
		elem = a.arrayOf(byteType, int64(s.asset.elemSize), s.at)
	}
	return a.arrayOf(elem, int64(size/elem.size), s.at)
}

func (a *assembler) importAsset(kind string, n *node) *asset {
	switch kind {
	case "file":
		if data, read := a.readAsset(n, 0, cart.MaxAssetSize); read {
			return &asset{bytes: data}
		}
	case "palette":
		if p := a.readPicture(n, 0); p != nil {
			return &asset{bytes: littleEndian(p.FullPalette()), elemSize: 2}
		}
	case "image":
		return a.importImage(n)
	case "tileset":
		tiles, _ := a.importTilemap(n)
		return tiles
	case "tilemap":
		_, words := a.importTilemap(n)
		return words
	case "map":
		return a.importMap(n)
	case "objects":
		return a.importObjects(n)
	case "tiles":
		if p := (&picture.Picture{}); a.eachRow(n, p.AddRow) {
			return a.cutTiles(n, p, n.Args)
		}
	case "base64":
		var data []byte
		decode := func(row string) (err error) {
			data, err = base64.StdEncoding.AppendDecode(data, []byte(row))
			return err
		}
		if a.eachRow(n, decode) {
			return &asset{bytes: data}
		}
	}
	return nil
}

func littleEndian(words []uint16) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, words) // words always encode
	return data
}

func (a *assembler) eachRow(n *node, add func(string) error) bool {
	for _, row := range n.Body {
		if err := add(row.Args[0].Name.Text); err != nil {
			a.errorf(n.place(row.Span), "%v", err)
			return false
		}
	}
	return true
}

// assetFile returns the file that one of an asset's arguments names. The path is
// relative to the file that spells it.
func (a *assembler) assetFile(n *node, arg int) (fileKey, bool) {
	name, isString := a.stringOf(n.Args[arg], n.scope)
	_, writer := a.follow(n.Args[arg], n.scope)
	return writer.file.beside(name), isString
}

func (a *assembler) readAsset(n *node, arg, limit int) (data []byte, read bool) {
	key, named := a.assetFile(n, arg)
	if !named {
		return nil, false
	}
	data, err := a.read(key, limit)
	if at := n.place(n.Args[arg].Span); errors.Is(err, errTooLarge) {
		a.errorf(at, "%s is larger than the limit of %d bytes", key.name, limit)
	} else if err != nil {
		a.errorf(at, "cannot read %s: %v%s", key.name, err, a.suggestFile(err, key))
	}
	return data, err == nil
}

// checkImport reports what is wrong with an asset's file, and whether all is well.
func (a *assembler) checkImport(n *node, arg int, err error) bool {
	if err != nil {
		key, _ := a.assetFile(n, arg)
		a.errorf(n.place(n.Args[arg].Span), "cannot use %s: %v", key.name, err)
	}
	return err == nil
}

// firstTile returns the map word that is an asset's optional argument.
func (a *assembler) firstTile(n *node, arg int) (base uint16, known bool) {
	if len(n.Args) <= arg {
		return 0, true
	}
	word, known := a.fixedNumber(n.Args[arg], n.scope, "a map's first tile")
	a.fit(new(number(word)), wordBounds, n.place(n.Args[arg].Span))
	return uint16(word), known
}

// assetFigure returns asset.width or asset.height.
func (a *assembler) assetFigure(s *symbol, name string, at place) value {
	switch a.resolve(s, at); {
	case s.typ == nil:
	case s.asset == nil || s.asset.size.X == 0:
		a.errorf(at, "asset %s has no .%s", s.name, name)
	case name == "width":
		return number(int64(s.asset.size.X))
	case name == "height":
		return number(int64(s.asset.size.Y))
	default:
		a.errorf(at, "asset %s has .width and .height, but no .%s", s.name, name)
	}
	return value{}
}

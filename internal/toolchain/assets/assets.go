// Package assets imports pictures, Tiled maps, sounds and other files. It takes a
// [Request] whose arguments the checker has worked out, and leaves the bytes of
// an [Asset].
package assets

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"slices"

	"kocka/cart"
	"kocka/internal/toolchain/assets/picture"
	"kocka/internal/toolchain/assets/script"
	"kocka/internal/toolchain/assets/tiled"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/source"
	"kocka/vm/isa"
)

// The limits, in bytes, on files that are turned into assets.
const (
	maxImageSize  = 40 << 20
	maxMapSize    = 4 << 20
	maxScriptSize = 8 << 20
)

// Asset is what was imported.
type Asset struct {
	Bytes []byte
	// ElemSize is the size of what len counts, if that is more than a byte.
	ElemSize int
	// Size is set for a picture, in pixels, and for a map, in tiles.
	Size image.Point
	// Parts are further assets, without names, that follow this one in the cartridge.
	Parts [][]byte
	// Script is set for strings, and ScriptFile is where it was read.
	Script     *script.Script
	ScriptFile File
	// Sounds are the songs and effects of the sound file called SoundFile.
	Sounds    []Sound
	SoundFile string
}

// Request says what to import. Each kind reads only the fields that it needs.
type Request struct {
	Kind string
	At   diag.Place
	// Palette, if it has a name, is the picture whose colour numbers an image takes.
	File, Palette File
	Layer         string
	Cell          image.Point
	FirstTile     uint16
	FirstColour   int
	HasFirstTile  bool
	Rows          []Row
	// Imported reports whether the source has an image of this Tiled file.
	Imported func(file string) bool
	// IsConstant reports whether an object's class names a constant number.
	IsConstant func(class string) bool
	// Class returns the number that an object's class names, or reports why it cannot.
	Class func(tiled.Object) (kind uint16, known bool)
}

// File is a file, and the argument that names it.
type File struct {
	diag.Path
	At diag.Place
	// Indexed keeps the colour numbers of a PNG.
	Indexed bool
}

// Row is a line of an asset that is written in the source.
type Row struct {
	Text string
	At   diag.Place
}

// Importer decodes each file once, as a file often gives several assets.
type Importer struct {
	files    *source.Set
	report   *diag.Reporter
	pictures map[diag.Path]*picture.Picture
	indexed  map[diag.Path]*picture.Picture
	maps     map[diag.Path]*tiled.Map
}

// NewImporter returns an importer that reads the files of a build.
func NewImporter(files *source.Set, report *diag.Reporter) *Importer {
	return &Importer{files, report, map[diag.Path]*picture.Picture{}, map[diag.Path]*picture.Picture{}, map[diag.Path]*tiled.Map{}}
}

// Import returns an asset, or nil after it has reported an error.
func (im *Importer) Import(r Request) *Asset {
	switch r.Kind {
	case "file":
		if data, read := im.read(r.File, cart.MaxAssetSize); read {
			return &Asset{Bytes: data}
		}
	case "tiles":
		if p := new(picture.Picture); im.eachRow(r.Rows, p.AddRow) {
			return im.cutTiles(r, p)
		}
	case "base64":
		var data []byte
		decode := func(row string) (err error) {
			data, err = base64.StdEncoding.AppendDecode(data, []byte(row))
			return err
		}
		if im.eachRow(r.Rows, decode) {
			return &Asset{Bytes: data}
		}
	case "strings":
		return im.strings(r)
	case "sound":
		return im.sounds(r)
	case "bitmap":
		return im.bitmap(r)
	case "map", "objects":
		return im.fromMap(r)
	default:
		if p := im.picture(r); p != nil {
			return im.fromPicture(r, p)
		}
	}
	return nil
}

func (im *Importer) read(file File, limit int) (data []byte, read bool) {
	data, err := im.files.Read(im.files.Stored(file.Path), limit)
	if errors.Is(err, source.ErrTooLarge) {
		im.report.Errorf(file.At, "%s is larger than the limit of %d bytes", file.Name, limit)
	} else if err != nil {
		im.report.Errorf(file.At, "cannot read %s: %v%s", file.Name, err, im.files.Hint(err, file.Path))
	}
	return data, err == nil
}

// failed reports what is wrong with an asset's file, if anything is.
func (im *Importer) failed(file File, err error) bool {
	if err != nil {
		im.report.Errorf(file.At, "cannot use %s: %v", file.Name, err)
	}
	return err != nil
}

func decodeOnce[T any](im *Importer, cache map[diag.Path]*T, file File, limit int, decode func(File, []byte) (*T, error)) *T {
	if decoded, tried := cache[file.Path]; tried {
		return decoded
	}
	data, read := im.read(file, limit)
	if !read {
		return nil
	}
	decoded, err := decode(file, data)
	im.failed(file, err)
	cache[file.Path] = decoded
	return decoded
}

func (im *Importer) eachRow(rows []Row, add func(string) error) bool {
	for _, row := range rows {
		if err := add(row.Text); err != nil {
			im.report.Errorf(row.At, "%v", err)
			return false
		}
	}
	return true
}

func (im *Importer) decodePicture(file File) *picture.Picture {
	switch {
	case file.Indexed:
		return decodeOnce(im, im.indexed, file, maxImageSize, func(_ File, data []byte) (*picture.Picture, error) { return picture.DecodeIndexed(data) })
	case tiled.IsFileName(file.Name):
		return decodeOnce(im, im.pictures, file, maxMapSize, im.decodeSheet)
	}
	return decodeOnce(im, im.pictures, file, maxImageSize, func(_ File, data []byte) (*picture.Picture, error) { return picture.DecodePNG(data) })
}

func (im *Importer) picture(r Request) *picture.Picture {
	if tiled.IsFileName(r.File.Name) && (r.Kind != "image" && r.Kind != "palette" || r.Cell != image.Pt(picture.TileSide, picture.TileSide)) {
		im.failed(r.File, errors.New("only palette, and image without a cell size, take their tiles from a Tiled file"))
		return nil
	}
	p := im.decodePicture(r.File)
	if r.Palette.Name == "" {
		return p
	}
	key := im.decodePicture(r.Palette)
	if p == nil || key == nil {
		return nil
	}
	p, err := p.WithPalette(key.Palette)
	im.failed(r.File, err)
	return p
}

func (im *Importer) fromPicture(r Request, p *picture.Picture) *Asset {
	switch r.Kind {
	case "palette":
		return &Asset{Bytes: littleEndian(p.FullPalette()), ElemSize: 2}
	case "image":
		return im.cutTiles(r, p)
	}
	p = p.Padded()
	tiles, words, err := p.Tilemap(r.FirstTile)
	if im.failed(r.File, err) {
		return nil
	} else if r.Kind == "tileset" {
		return &Asset{Bytes: tiles, ElemSize: isa.TileSize}
	}
	return &Asset{Bytes: littleEndian(words), ElemSize: 2, Size: image.Pt(p.Width, p.Height).Div(picture.TileSide)}
}

// bitmap makes four words (width, height, first colour, number of colours), a byte for each pixel, and the colour words.
func (im *Importer) bitmap(r Request) *Asset {
	data, read := im.read(r.File, maxImageSize)
	if !read {
		return nil
	}
	p, err := picture.DecodeBitmap(data, r.FirstColour)
	if im.failed(r.File, err) {
		return nil
	}
	header := []uint16{uint16(p.Width), uint16(p.Height), uint16(r.FirstColour), uint16(len(p.Palette))}
	return &Asset{Bytes: slices.Concat(littleEndian(header), p.Pixels, littleEndian(p.Palette)), Size: image.Pt(p.Width, p.Height)}
}

func (im *Importer) cutTiles(r Request, p *picture.Picture) *Asset {
	tiles, err := p.Tiles(r.Cell)
	if err != nil && r.Kind == "tiles" {
		im.report.Errorf(r.At, "cannot use this picture: %v", err)
		return nil
	} else if im.failed(r.File, err) {
		return nil
	}
	return &Asset{Bytes: tiles, ElemSize: isa.TileSize, Size: image.Pt(p.Width, p.Height)}
}

func littleEndian(words []uint16) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, words) // words always encode
	return data
}

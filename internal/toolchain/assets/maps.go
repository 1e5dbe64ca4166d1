package assets

import (
	"errors"
	"fmt"
	"image"

	"kocka/internal/toolchain/assets/picture"
	"kocka/internal/toolchain/assets/tiled"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/source"
)

// objectWords is the length of an object's record: kind, x, y, width, height.
const objectWords = 5

// reader returns the way to the files that a Tiled file refers to.
func (im *Importer) reader(from File, limit int) tiled.Reader {
	return func(name string) ([]byte, error) {
		file := im.files.Stored(diag.Path{Name: name, Library: from.Library})
		data, err := im.files.Read(file, limit)
		if errors.Is(err, source.ErrTooLarge) {
			return nil, fmt.Errorf("it is larger than the limit of %d bytes", limit)
		}
		return data, err
	}
}

func (im *Importer) decodeSheet(file File, data []byte) (*picture.Picture, error) {
	column, err := tiled.Sheet(file.Name, data, im.reader(file, maxImageSize))
	if err != nil {
		return nil, err
	}
	return picture.Number(column)
}

func (im *Importer) fromMap(r Request) *Asset {
	m := decodeOnce(im, im.maps, r.File, maxMapSize, func(file File, data []byte) (*tiled.Map, error) {
		return tiled.Parse(file.Name, data, im.reader(file, maxMapSize))
	})
	if m == nil {
		return nil
	}
	query := tiled.Query{Layer: r.Layer, Base: r.FirstTile, Imported: r.Imported}
	if r.Kind == "objects" {
		return im.objects(r, m, query)
	}
	grid, err := m.Grid(query)
	if im.failed(r.File, err) {
		return nil
	}
	im.warn(r.File, grid.Messages)
	return &Asset{Bytes: littleEndian(grid.Words), ElemSize: 2, Size: image.Pt(grid.Width, grid.Height)}
}

func (im *Importer) objects(r Request, m *tiled.Map, query tiled.Query) *Asset {
	objects, err := m.Objects(query, r.HasFirstTile)
	if im.failed(r.File, err) {
		return nil
	}
	length := objectWords
	if r.HasFirstTile {
		length++
	}
	var words []uint16
	var unknown []string
	for _, o := range objects.List {
		if o.Class == "" && r.IsConstant(o.TileClass) {
			o.Class = o.TileClass
		} else if o.Class == "" && o.TileClass != "" && unknown == nil {
			unknown = []string{fmt.Sprintf("object %d has the class %.40q from its tile, which is ignored because no constant has that name", o.ID, o.TileClass)}
		}
		kind, known := r.Class(o)
		if !known {
			return nil
		}
		record := []uint16{kind, uint16(o.Box.Min.X), uint16(o.Box.Min.Y), uint16(o.Box.Dx()), uint16(o.Box.Dy()), o.Word}
		words = append(words, record[:length]...)
	}
	im.warn(r.File, append(objects.Messages, unknown...))
	return &Asset{Bytes: littleEndian(words), ElemSize: 2 * length}
}

// warn gives one warning for a file, with all but the first message as its notes.
func (im *Importer) warn(file File, messages []string) {
	if len(messages) == 0 {
		return
	}
	var notes []diag.Note
	for _, message := range messages[1:] {
		notes = append(notes, file.At.Note("also, "+message)...)
	}
	im.report.Add(diag.Warning, file.At, notes, "in %s, %s", file.Name, messages[0])
}

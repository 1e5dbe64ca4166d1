// Package tiled reads the maps, tilesets and templates that the Tiled editor
// saves, as XML or as JSON. What the console cannot show becomes a warning.
package tiled

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"path"
	"slices"
	"strings"
)

// Reader returns a file that a map refers to, by its slash-separated path.
type Reader func(name string) ([]byte, error)

// Map is a map in either format.
type Map struct {
	XMLName     xml.Name  `xml:"map" json:"-"`
	Orientation string    `xml:"orientation,attr" json:"orientation"`
	RenderOrder string    `xml:"renderorder,attr" json:"renderorder"`
	Infinite    bool      `xml:"infinite,attr" json:"infinite"`
	TileWidth   int       `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight  int       `xml:"tileheight,attr" json:"tileheight"`
	Tilesets    []tileset `xml:"tileset" json:"tilesets"`
	Layers      []layer   `xml:",any" json:"layers"`

	name      string
	read      Reader
	templates map[string]*template
}

// Parse reads the map in a file, and the tilesets that it refers to.
func Parse(name string, data []byte, read Reader) (*Map, error) {
	m := &Map{name: name, read: read, templates: map[string]*template{}}
	switch err := decode(data, m); {
	case err != nil:
		return nil, fmt.Errorf("it is not a whole Tiled map (%w)", err)
	case m.Orientation != "orthogonal":
		return nil, fmt.Errorf("its orientation is %.20q; the console shows only orthogonal maps", m.Orientation)
	}
	m.loadTilesets()
	return m, nil
}

// decode reads a file whose first character tells its format.
func decode[T any](data []byte, into *T) error {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, into)
	}
	return xml.Unmarshal(data, into)
}

func load[T any](read Reader, name string, into *T) error {
	data, err := read(name)
	if err != nil {
		return err
	}
	return decode(data, into)
}

// beside returns the file that a path means when it is written in another.
func beside(writer, written string) string {
	if path.IsAbs(written) {
		return written
	}
	return path.Join(path.Dir(writer), written)
}

// IsFileName reports whether a name is that of a map or a tileset.
func IsFileName(name string) bool {
	return slices.Contains([]string{".tmx", ".tmj", ".tsx", ".tsj", ".json", ".xml"}, strings.ToLower(path.Ext(name)))
}

// Warnings say what an asset lacks of the map, with the first example of each kind.
type Warnings struct {
	Messages []string
	formats  []string
}

func (w *Warnings) add(format string, args ...any) {
	if !slices.Contains(w.formats, format) {
		w.formats = append(w.formats, format)
		w.Messages = append(w.Messages, fmt.Sprintf(format, args...))
	}
}

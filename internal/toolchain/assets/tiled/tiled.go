// Package tiled reads the maps that the Tiled editor saves, as TMX or as JSON.
package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"strings"
)

// Map is a map in either format.
type Map struct {
	XMLName     xml.Name `xml:"map" json:"-"`
	Orientation string   `xml:"orientation,attr" json:"orientation"`
	Infinite    bool     `xml:"infinite,attr" json:"infinite"`
	TileWidth   int      `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight  int      `xml:"tileheight,attr" json:"tileheight"`
	Tilesets    []struct {
		FirstGID uint32 `xml:"firstgid,attr" json:"firstgid"`
	} `xml:"tileset" json:"tilesets"`
	Layers []layer `xml:",any" json:"layers"`
}

// layer is a layer of any kind, or a group of them. TMX tells the kind by the element's name.
type layer struct {
	XMLName xml.Name `json:"-"`
	Type    string   `xml:"-" json:"type"`
	Name    string   `xml:"name,attr" json:"name"`
	Width   int      `xml:"width,attr" json:"width"`
	Height  int      `xml:"height,attr" json:"height"`
	Layers  []layer  `xml:",any" json:"layers"`
	Objects []object `xml:"object" json:"objects"`

	XMLData     xmlData         `xml:"data" json:"-"`
	JSONData    json.RawMessage `xml:"-" json:"data"`
	Compression string          `xml:"-" json:"compression"`
}

type object struct {
	ID       int     `xml:"id,attr" json:"id"`
	Name     string  `xml:"name,attr" json:"name"`
	Type     string  `xml:"type,attr" json:"type"`
	Class    string  `xml:"class,attr" json:"class"` // what Tiled 1.9 calls the type
	Template string  `xml:"template,attr" json:"template"`
	GID      uint32  `xml:"gid,attr" json:"gid"`
	X        float64 `xml:"x,attr" json:"x"`
	Y        float64 `xml:"y,attr" json:"y"`
	Width    float64 `xml:"width,attr" json:"width"`
	Height   float64 `xml:"height,attr" json:"height"`
}

// Parse reads a map, whose first character tells its format.
func Parse(data []byte) (*Map, error) {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF")))
	unmarshal, m := xml.Unmarshal, &Map{}
	if bytes.HasPrefix(data, []byte("{")) {
		unmarshal = json.Unmarshal
	}
	switch err := unmarshal(data, m); {
	case err != nil:
		return nil, fmt.Errorf("it is not a whole Tiled map (%w)", err)
	case m.Orientation != "orthogonal":
		return nil, fmt.Errorf("its orientation is %.20q; the console shows only orthogonal maps", m.Orientation)
	}
	return m, nil
}

// kind is a kind of layer, as each format and a person calls it.
type kind struct{ xml, json, words string }

var (
	tileLayer   = kind{"layer", "tilelayer", "tile layer"}
	objectLayer = kind{"objectgroup", "objectgroup", "object layer"}
)

func gather(layers []layer, k kind) (found []*layer) {
	for i := range layers {
		if l := &layers[i]; l.XMLName.Local == k.xml || l.Type == k.json {
			found = append(found, l)
		} else if l.XMLName.Local == "group" || l.Type == "group" {
			found = append(found, gather(l.Layers, k)...)
		}
	}
	return found
}

// find returns the one layer of a kind with this name; or, for no name, the only one.
func (m *Map) find(name string, k kind) (*layer, error) {
	var names []string
	var matches []*layer
	for _, l := range gather(m.Layers, k) {
		names = append(names, fmt.Sprintf("%.40q", l.Name))
		if name == "" || l.Name == name {
			matches = append(matches, l)
		}
	}
	list := fmt.Sprintf("%.300s", strings.Join(names, ", "))
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(names) == 0:
		return nil, fmt.Errorf("it has no %s", k.words)
	case len(matches) == 0:
		return nil, fmt.Errorf("it has no %s %.40q, only %s", k.words, name, list)
	case name == "":
		return nil, fmt.Errorf("name one of its %ss: %s", k.words, list)
	}
	return nil, fmt.Errorf("more than one of its %ss is called %.40q", k.words, name)
}

// Object is a thing placed on a map. Its figures are in pixels, from its top left corner.
type Object struct {
	ID int
	// Class is its class or, without one, its name.
	Class string
	// Tile is the first console tile of a tile object, and otherwise 0.
	Tile                int
	X, Y, Width, Height int
}

// Objects returns the objects of a layer, in the file's order.
func (m *Map) Objects(name string) (objects []Object, err error) {
	l, err := m.find(name, objectLayer)
	if err != nil {
		return nil, err
	}
	for _, o := range l.Objects {
		placed := Object{ID: o.ID, Class: cmp.Or(o.Type, o.Class, o.Name)}
		if o.GID != 0 {
			// A tile object hangs from its bottom left corner.
			o.Y, placed.Tile = o.Y-o.Height, int(m.firstTile(o.GID))
		}
		for _, figure := range []float64{o.X, o.Y, o.Width, o.Height} {
			if !(math.Abs(figure) <= math.MaxInt16) {
				return nil, fmt.Errorf("object %d has a place or a size beyond 32,767 pixels", o.ID)
			}
		}
		if o.Template != "" {
			return nil, errors.New("it has objects made from templates; detach them in Tiled")
		}
		round := func(f float64) int { return int(math.Round(f)) }
		placed.X, placed.Y, placed.Width, placed.Height = round(o.X), round(o.Y), round(o.Width), round(o.Height)
		objects = append(objects, placed)
	}
	return objects, nil
}

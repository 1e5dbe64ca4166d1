package tiled

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// layer is a layer of any kind, or a group of them. TMX tells the kind by the element's name.
type layer struct {
	XMLName xml.Name `json:"-"`
	Type    string   `xml:"-" json:"type"`
	Name    string   `xml:"name,attr" json:"name"`
	// X and Y are an old way to move a tile layer, in tiles.
	X         float64  `xml:"x,attr" json:"x"`
	Y         float64  `xml:"y,attr" json:"y"`
	Width     int      `xml:"width,attr" json:"width"`
	Height    int      `xml:"height,attr" json:"height"`
	OffsetX   float64  `xml:"offsetx,attr" json:"offsetx"`
	OffsetY   float64  `xml:"offsety,attr" json:"offsety"`
	ParallaxX *float64 `xml:"parallaxx,attr" json:"parallaxx"`
	ParallaxY *float64 `xml:"parallaxy,attr" json:"parallaxy"`
	Opacity   *float64 `xml:"opacity,attr" json:"opacity"`
	Tint      string   `xml:"tintcolor,attr" json:"tintcolor"`
	Mode      string   `xml:"mode,attr" json:"mode"`
	Layers    []layer  `xml:",any" json:"layers"`
	Objects   []object `xml:"object" json:"objects"`

	XMLData     xmlData         `xml:"data" json:"-"`
	JSONData    json.RawMessage `xml:"-" json:"data"`
	Compression string          `xml:"-" json:"compression"`

	group *layer
}

// kind is a kind of layer, as each format and a person calls it.
type kind struct{ xml, json, words string }

var (
	tileLayer   = kind{"layer", "tilelayer", "tile layer"}
	objectLayer = kind{"objectgroup", "objectgroup", "object layer"}
)

func gather(found []*layer, layers []layer, group *layer, k kind) []*layer {
	for i := range layers {
		l := &layers[i]
		l.group = group
		if l.XMLName.Local == k.xml || l.Type == k.json {
			found = append(found, l)
		} else if l.XMLName.Local == "group" || l.Type == "group" {
			found = gather(found, l.Layers, l, k)
		}
	}
	return found
}

// find returns the one layer of a kind with this name; or, for no name, the only one.
func (m *Map) find(name string, k kind) (*layer, error) {
	layers := gather(nil, m.Layers, nil, k)
	exact := slices.ContainsFunc(layers, func(l *layer) bool { return l.Name == name })
	var names []string
	var matches []*layer
	for _, l := range layers {
		names = append(names, fmt.Sprintf("%.40q", l.Name))
		if name == "" || l.Name == name || !exact && norm.NFC.String(l.Name) == norm.NFC.String(name) {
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

// offset returns how far a layer and its groups move what is in it, in pixels.
func (l *layer) offset() (sum point) {
	for ; l != nil; l = l.group {
		sum = point{sum.X + l.OffsetX, sum.Y + l.OffsetY}
	}
	return sum
}

func isSet(factor *float64) bool { return factor != nil && *factor != 1 }

// warnOfEffects names what a layer and its groups do to the picture, and no asset can.
func (l *layer) warnOfEffects(w *Warnings, hasTiles bool) {
	for ; l != nil; l = l.group {
		if isSet(l.ParallaxX) || isSet(l.ParallaxY) {
			w.add("layer %.40q has a parallax factor (parallaxx, parallaxy), which is ignored; scroll the layer in your code", l.Name)
		}
		if hasTiles && isSet(l.Opacity) {
			w.add("layer %.40q has an opacity, which is ignored", l.Name)
		}
		if hasTiles && strings.Trim(l.Tint, "#fF") != "" {
			w.add("layer %.40q has a tintcolor, which is ignored; give it another palette", l.Name)
		}
		if hasTiles && l.Mode != "" && l.Mode != "normal" {
			w.add("layer %.40q has a blend mode, which is ignored", l.Name)
		}
	}
}

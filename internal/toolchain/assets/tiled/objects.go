package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"kocka/vm/isa"
)

type object struct {
	ID       int      `xml:"id,attr" json:"id"`
	Name     string   `xml:"name,attr" json:"name"`
	Type     string   `xml:"type,attr" json:"type"`
	Class    string   `xml:"class,attr" json:"class"` // what Tiled 1.9 calls the type
	Template string   `xml:"template,attr" json:"template"`
	GID      uint32   `xml:"gid,attr" json:"gid"`
	X        float64  `xml:"x,attr" json:"x"`
	Y        float64  `xml:"y,attr" json:"y"`
	Width    float64  `xml:"width,attr" json:"width"`
	Height   float64  `xml:"height,attr" json:"height"`
	Rotation *float64 `xml:"rotation,attr" json:"rotation"`
	Opacity  *float64 `xml:"opacity,attr" json:"opacity"`

	XMLPolygon  xmlPoints `xml:"polygon" json:"-"`
	XMLPolyline xmlPoints `xml:"polyline" json:"-"`
	Polygon     []point   `xml:"-" json:"polygon"`
	Polyline    []point   `xml:"-" json:"polyline"`
}

type xmlPoints struct {
	Text string `xml:"points,attr"`
}

// outline returns the points of a polygon or a polyline.
func (o *object) outline() []point {
	points := slices.Concat(o.Polygon, o.Polyline)
	for pair := range strings.FieldsSeq(o.XMLPolygon.Text + " " + o.XMLPolyline.Text) {
		first, second, _ := strings.Cut(pair, ",")
		x, xErr := strconv.ParseFloat(first, 64)
		y, yErr := strconv.ParseFloat(second, 64)
		if xErr == nil && yErr == nil {
			points = append(points, point{x, y})
		}
	}
	return points
}

// maxTemplatePoints limits a polygon that is measured again for each object.
const maxTemplatePoints = 4096

// template holds what its objects do not say themselves.
type template struct {
	Tileset tileset `xml:"tileset" json:"tileset"`
	Object  *object `xml:"object" json:"object"`
	outline []point
}

func (m *Map) template(written string) (*template, error) {
	file := beside(m.name, written)
	if known := m.templates[file]; known != nil {
		return known, nil
	}
	t := &template{}
	if err := load(m.read, file, t); err != nil {
		return nil, err
	} else if t.Object == nil {
		return nil, errors.New("it is not a Tiled template")
	}
	if gid := t.Object.GID; gid != 0 {
		// The template has global ids of its own.
		source := beside(file, t.Tileset.Source)
		index := slices.IndexFunc(m.Tilesets, func(set tileset) bool { return set.file == source })
		if index < 0 {
			return nil, fmt.Errorf("its tileset %.200q is not one of the map's; add it to the map in Tiled", source)
		}
		t.Object.GID = gid - t.Tileset.FirstGID + m.Tilesets[index].FirstGID
	}
	t.outline = t.Object.outline()
	if len(t.outline) > maxTemplatePoints {
		return nil, fmt.Errorf("it has %d points; the limit is %d", len(t.outline), maxTemplatePoints)
	}
	m.templates[file] = t
	return t, nil
}

// inherit fills in an object from its template, and returns its outline.
func (m *Map) inherit(o *object) ([]point, error) {
	outline := o.outline()
	if o.Template == "" {
		return outline, nil
	}
	t, err := m.template(o.Template)
	if err != nil {
		return nil, fmt.Errorf("cannot read its template %.200q: %w", o.Template, err)
	}
	from := t.Object
	o.Name, o.Type = cmp.Or(o.Name, from.Name), cmp.Or(o.Type, o.Class, from.Type, from.Class)
	o.GID, o.Rotation, o.Opacity = cmp.Or(o.GID, from.GID), cmp.Or(o.Rotation, from.Rotation), cmp.Or(o.Opacity, from.Opacity)
	o.Width, o.Height = cmp.Or(o.Width, from.Width), cmp.Or(o.Height, from.Height)
	if len(outline) == 0 {
		outline = t.outline
	}
	return outline, nil
}

// Object is a thing placed on a map.
type Object struct {
	ID int
	// Class is its own or its template's; TileClass is that of its tile.
	Class, TileClass, Name string
	// Tile is the first console tile of a tile object, and Word the map word that shows it. Others have 0.
	Tile int64
	Word uint16
	// Box is the smallest upright rectangle around it, in pixels.
	Box image.Rectangle
}

// Objects is an object layer, in the file's order.
type Objects struct {
	List []Object
	Warnings
}

// placer works out where the objects of a layer are.
type placer struct {
	*Objects
	Query
	m         *Map
	offset    point
	withWords bool
	lastGID   uint32
}

// Objects returns an object layer. withWords says that the asset keeps each object's Word.
func (m *Map) Objects(q Query, withWords bool) (*Objects, error) {
	l, err := m.find(q.Layer, objectLayer)
	if err != nil {
		return nil, err
	} else if len(l.Objects) > maxCells {
		return nil, fmt.Errorf("layer %.40q has %d objects, which is past the limit for one asset", l.Name, len(l.Objects))
	}
	p := &placer{Objects: &Objects{}, Query: q, m: m, offset: l.offset(), withWords: withWords}
	for _, o := range l.Objects {
		if err := p.place(o); err != nil {
			return nil, fmt.Errorf("object %d: %w", o.ID, err)
		}
	}
	l.warnOfEffects(&p.Warnings, p.lastGID != 0)
	m.warnOfUnread(&p.Warnings, p.lastGID)
	return p.Objects, nil
}

func (p *placer) place(o object) error {
	outline, err := p.m.inherit(&o)
	if err != nil {
		return err
	}
	if !fitWords(o.X, o.Y, o.Width, o.Height) {
		return errors.New("it has a place or a size beyond 32,767 pixels")
	}
	result := Object{ID: o.ID, Class: cmp.Or(o.Type, o.Class), Name: o.Name}
	var rotation float64
	if o.Rotation != nil {
		rotation = math.Mod(*o.Rotation, 360)
	}
	var corner point
	if o.GID != 0 {
		corner = p.placeTile(&o, &result)
	}
	switch {
	case len(outline) > 0:
		p.add("object %d is a polygon or a polyline, of which only the box around it is kept", o.ID)
	case o.GID != 0 && rotation != 0 || math.Mod(rotation, 90) != 0 && (o.Width != 0 || o.Height != 0):
		p.add("object %d has a rotation, of which only the box around it is kept", o.ID)
	}
	if len(outline) == 0 {
		far := point{corner.X + o.Width, corner.Y + o.Height}
		outline = []point{corner, {far.X, corner.Y}, {corner.X, far.Y}, far}
	}
	corner, size := boxAround(outline, rotation)
	corner = point{corner.X + o.X + p.offset.X, corner.Y + o.Y + p.offset.Y}
	if fitWords(corner.X, corner.Y, size.X, size.Y) {
		result.Box = image.Rectangle{corner.rounded(), corner.rounded().Add(size.rounded())}
	} else {
		p.add("object %d has an offset or an outline beyond 32,767 pixels, and is put at 0, 0", o.ID)
	}
	p.List = append(p.List, result)
	return nil
}

// anchors are the points of a tile object, as fractions of its size, that its x and y can mean.
var anchors = map[string]point{
	"topleft": {0, 0}, "top": {0.5, 0}, "topright": {1, 0},
	"left": {0, 0.5}, "center": {0.5, 0.5}, "right": {1, 0.5},
	"bottomleft": {0, 1}, "bottom": {0.5, 1}, "bottomright": {1, 1},
}

// placeTile fills in what an object takes from its tile. It returns the top left corner, from the object's x and y.
func (p *placer) placeTile(o *object, result *Object) point {
	p.lastGID = max(p.lastGID, o.GID&idMask)
	t, err := p.m.lookUp(o.GID)
	if err != nil {
		p.add("object %d: %v", o.ID, err)
		return point{0, -o.Height}
	}
	size := point{float64(t.size.X), float64(t.size.Y)}
	o.Width, o.Height = cmp.Or(o.Width, size.X), cmp.Or(o.Height, size.Y)
	result.TileClass, result.Tile = cmp.Or(t.Type, t.Class), t.set.number(t.ID)
	if p.withWords {
		result.Word = p.word(o, t)
	} else if t.flips != 0 {
		p.add("object %d is flipped, which its five words cannot say; give objects a first tile, for a sixth word with the tile and its flips", o.ID)
	}
	if !p.withWords && min(p.m.TileWidth, p.m.TileHeight) >= tileSide && (p.m.TileWidth|p.m.TileHeight)%tileSide != 0 {
		result.Tile = p.m.gridNumber(o.GID) // such a map has no console tiles to count
	}
	if t.set.FillMode == "preserve-aspect-fit" && o.Width*size.Y != o.Height*size.X {
		p.add("object %d is larger than its tile shows, because of its tileset's fillmode; its whole box is kept", o.ID)
	}
	anchor, known := anchors[t.set.Alignment]
	if !known {
		anchor = anchors["bottomleft"]
	}
	return point{(t.set.Offset.X/size.X - anchor.X) * o.Width, (t.set.Offset.Y/size.Y - anchor.Y) * o.Height}
}

func (p *placer) word(o *object, t placed) uint16 {
	t.warnOfLooks(&p.Warnings, p.m.importedBy(p.Query))
	if (point{o.Width, o.Height}).rounded() != t.size {
		p.add("object %d has another width or height than its tile, but the console cannot scale tiles", o.ID)
	}
	if isSet(o.Opacity) {
		p.add("object %d has an opacity, which is ignored", o.ID)
	}
	number := int64(p.Base&isa.TileMask) + t.set.number(t.ID)
	if number >= isa.NumTiles {
		p.add("object %d needs tile %d, but the console's last is %d", o.ID, number, isa.NumTiles-1)
		return 0
	}
	return p.Base&^isa.TileMask ^ t.flips | uint16(number)
}

// boxAround returns the box around some points, once they are turned clockwise about 0, 0.
func boxAround(points []point, degrees float64) (corner, size point) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	low, high := point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, p := range points {
		x, y := p.X*cos-p.Y*sin, p.X*sin+p.Y*cos
		low, high = point{min(low.X, x), min(low.Y, y)}, point{max(high.X, x), max(high.Y, y)}
	}
	return low, point{high.X - low.X, high.Y - low.Y}
}

// rounded first drops the last bits, in which processors differ, so that a half always goes the same way.
func (p point) rounded() image.Point {
	const grain = 1 << 20
	round := func(f float64) int { return int(math.Round(math.Round(f*grain) / grain)) }
	return image.Pt(round(p.X), round(p.Y))
}

func fitWords(figures ...float64) bool {
	return !slices.ContainsFunc(figures, func(f float64) bool { return !(math.Abs(f) <= math.MaxInt16) })
}

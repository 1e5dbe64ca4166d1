package tiled

import (
	"cmp"
	"encoding/json"
	"errors"
	"image"
	"maps"
	"math"
	"slices"
	"sort"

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
	// maxSide keeps sums of sizes far from overflowing.
	maxSide = 1 << 14
)

// tileset is a sheet of tiles or, if it has no image, a collection of them.
type tileset struct {
	FirstGID   uint32    `xml:"firstgid,attr" json:"firstgid"`
	Source     string    `xml:"source,attr" json:"source"`
	Name       string    `xml:"name,attr" json:"name"`
	TileWidth  int       `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight int       `xml:"tileheight,attr" json:"tileheight"`
	TileCount  int       `xml:"tilecount,attr" json:"tilecount"`
	Margin     int       `xml:"margin,attr" json:"margin"`
	Spacing    int       `xml:"spacing,attr" json:"spacing"`
	Alignment  string    `xml:"objectalignment,attr" json:"objectalignment"`
	RenderSize string    `xml:"tilerendersize,attr" json:"tilerendersize"`
	FillMode   string    `xml:"fillmode,attr" json:"fillmode"`
	Offset     point     `xml:"tileoffset" json:"tileoffset"`
	Tiles      tiles     `xml:"tile" json:"tiles"`
	XMLImage   imageFile `xml:"image" json:"-"`
	imageFile  `xml:"-"`

	// file is where it was read from, and err why it could not be.
	file string
	err  error
	byID map[int]*tile
	// first is the number of its first console tile.
	first int64
}

// imageFile is an element in XML, and some keys of its owner in JSON.
type imageFile struct {
	Image       string `xml:"source,attr" json:"image"`
	ImageWidth  int    `xml:"width,attr" json:"imagewidth"`
	ImageHeight int    `xml:"height,attr" json:"imageheight"`
	Transparent string `xml:"trans,attr" json:"transparentcolor"`
}

// tile is what a tileset says of one tile.
type tile struct {
	ID    int    `xml:"id,attr" json:"id"`
	Type  string `xml:"type,attr" json:"type"`
	Class string `xml:"class,attr" json:"class"`
	// X, Y, Width and Height are the part of its own image that it shows.
	X         int        `xml:"x,attr" json:"x"`
	Y         int        `xml:"y,attr" json:"y"`
	Width     int        `xml:"width,attr" json:"width"`
	Height    int        `xml:"height,attr" json:"height"`
	Frames    []struct{} `xml:"animation>frame" json:"animation"`
	XMLImage  imageFile  `xml:"image" json:"-"`
	imageFile `xml:"-"`
}

type tiles []tile

// UnmarshalJSON also takes the tiles as Tiled wrote them before 1.2, in an object by id.
func (list *tiles) UnmarshalJSON(data []byte) error {
	var byID map[int]tile
	if json.Unmarshal(data, &byID) != nil {
		return json.Unmarshal(data, (*[]tile)(list))
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		t := byID[id]
		t.ID = id
		*list = append(*list, t)
	}
	return nil
}

// loadTilesets reads the external tilesets, and numbers the console's tiles through all of them.
func (m *Map) loadTilesets() {
	if len(m.Tilesets) == 0 {
		m.Tilesets = []tileset{{FirstGID: 1}}
	}
	slices.SortStableFunc(m.Tilesets, func(a, b tileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	loaded := map[string]tileset{}
	for i := range m.Tilesets {
		set := &m.Tilesets[i]
		firstGID, file := set.FirstGID, beside(m.name, set.Source)
		if earlier, found := loaded[file]; found {
			*set = earlier
		} else if set.Source != "" {
			*set = m.external(file)
			loaded[file] = *set
		} else {
			m.prepare(set, m.name)
		}
		set.FirstGID = firstGID
		if i > 0 {
			before := &m.Tilesets[i-1]
			set.first = before.number(int(min(set.FirstGID-before.FirstGID, idMask)))
		}
	}
}

func (m *Map) external(file string) (set tileset) {
	err := load(m.read, file, &set)
	if err == nil && set.TileWidth == 0 && len(set.Tiles) == 0 && set.Name == "" {
		err = errors.New("it is not a Tiled tileset")
	}
	if err != nil {
		set = tileset{err: err}
	}
	m.prepare(&set, file)
	return set
}

func (m *Map) prepare(set *tileset, file string) {
	set.file, set.byID = file, map[int]*tile{}
	set.TileWidth, set.TileHeight = side(set.TileWidth, m.TileWidth), side(set.TileHeight, m.TileHeight)
	set.imageFile = cmp.Or(set.imageFile, set.XMLImage)
	for i := range set.Tiles {
		t := &set.Tiles[i]
		t.imageFile = cmp.Or(t.imageFile, t.XMLImage)
		set.byID[t.ID] = t
		if t.Image != "" {
			set.TileWidth = max(set.TileWidth, side(t.Width, t.ImageWidth))
			set.TileHeight = max(set.TileHeight, side(t.Height, t.ImageHeight))
		}
	}
}

// side returns the first of some lengths that is given.
func side(lengths ...int) int { return min(max(cmp.Or(lengths...), 1), maxSide) }

// cells returns how many console tiles cover a size.
func cells(size image.Point) image.Point {
	return size.Add(image.Pt(tileSide-1, tileSide-1)).Div(tileSide)
}

// number returns a tile's first console tile. Each tile has the room of the tileset's largest.
func (set *tileset) number(id int) int64 {
	room := cells(image.Pt(set.TileWidth, set.TileHeight))
	return set.first + int64(id)*int64(room.X*room.Y)
}

// placed is a tile where a map uses it.
type placed struct {
	tile
	set   *tileset
	size  image.Point
	flips uint16
}

func (set *tileset) place(id int, gid uint32) placed {
	p := placed{tile: tile{ID: id}, set: set, size: image.Pt(set.TileWidth, set.TileHeight)}
	if t := set.byID[id]; t != nil {
		p.tile = *t
	}
	if p.Image != "" {
		p.size = image.Pt(side(p.Width, p.ImageWidth, p.size.X), side(p.Height, p.ImageHeight, p.size.Y))
	}
	if gid&flippedX != 0 {
		p.flips |= isa.FlipX
	}
	if gid&flippedY != 0 {
		p.flips |= isa.FlipY
	}
	return p
}

var errNoTileset = errors.New("the tile belongs to no tileset")

// lookUp returns the tile that a global id means.
func (m *Map) lookUp(gid uint32) (placed, error) {
	after := sort.Search(len(m.Tilesets), func(i int) bool { return m.Tilesets[i].FirstGID > gid&idMask })
	if after == 0 {
		return placed{}, errNoTileset
	}
	set := &m.Tilesets[after-1]
	return set.place(int(gid&idMask-set.FirstGID), gid), nil
}

// gridNumber returns the first console tile that a global id would have if all tiles were of the grid's size.
func (m *Map) gridNumber(gid uint32) int64 {
	return (int64(gid&idMask) - int64(m.Tilesets[0].FirstGID)) * int64(m.TileWidth/tileSide*(m.TileHeight/tileSide))
}

// warnOfUnread names a tileset that could not be read, if the tiles up to a global id depend on it.
func (m *Map) warnOfUnread(w *Warnings, last uint32) {
	for _, set := range m.Tilesets {
		if set.err != nil && set.FirstGID <= last {
			w.add("cannot read the tileset %.200q: %v; its tiles are taken to be plain ones of the grid's size", set.file, set.err)
		}
	}
}

// warnOfLooks names what the console will not show of a tile. imported tells
// whether the source takes its tiles from a Tiled file, and not from a PNG.
func (p placed) warnOfLooks(w *Warnings, imported func(file string) bool) {
	set := p.set
	if len(p.Frames) > 0 {
		w.add("tile %d of tileset %.40q has an animation, which is ignored", p.ID, set.Name)
	}
	if set.Image != "" && set.TileCount > 0 && p.ID >= set.TileCount {
		w.add("it uses tile %d of tileset %.40q, whose tilecount is only %d", p.ID, set.Name, set.TileCount)
	}
	uneven := p.size.X%tileSide != 0 || p.size.Y%tileSide != 0
	if uneven && p.flips != 0 {
		w.add("tile %d of tileset %.40q is flipped, and will be out of place because its size is not a multiple of 8", p.ID, set.Name)
	}
	if imported(set.file) {
		return
	}
	const advice = ", which an image of its PNG knows nothing of; import its tiles with image(%.200q)"
	if set.Margin != 0 || set.Spacing != 0 {
		w.add("tileset %.40q has a margin or spacing"+advice, set.Name, set.file)
	}
	if set.Transparent != "" || p.Transparent != "" {
		w.add("tileset %.40q has a transparent colour (trans)"+advice, set.Name, set.file)
	}
	if uneven {
		w.add("tileset %.40q has a tilewidth or tileheight that needs padding to a multiple of 8"+advice, set.Name, set.file)
	}
	if p.Image != "" && (p.X != 0 || p.Y != 0 || p.size != image.Pt(set.TileWidth, set.TileHeight)) {
		w.add("tileset %.40q is a collection with tiles of different sizes or parts of images"+advice, set.Name, set.file)
	}
}

// point is a place or a size, in pixels.
type point struct {
	X float64 `xml:"x,attr" json:"x"`
	Y float64 `xml:"y,attr" json:"y"`
}

// inCells returns a distance in console tiles, or nothing if it is not a whole number of them.
func (p point) inCells() (distance image.Point, whole bool) {
	if math.Mod(p.X, tileSide) != 0 || math.Mod(p.Y, tileSide) != 0 || math.Abs(p.X)+math.Abs(p.Y) > idMask {
		return image.Point{}, false
	}
	return image.Pt(int(p.X), int(p.Y)).Div(tileSide), true
}

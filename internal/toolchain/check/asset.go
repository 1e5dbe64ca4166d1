package check

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"kocka/cart"
	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/assets"
	"kocka/internal/toolchain/assets/picture"
	"kocka/internal/toolchain/assets/tiled"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/source"
	"kocka/internal/toolchain/syntax"
)

// imports counts the assets so far, to stop a source early that would take all memory or all day.
type imports struct {
	*assets.Importer
	count, total int
	failed       map[*syntax.Stmt]bool
	// images holds the files of all image assets, once a map has asked for them.
	images map[string]bool
}

// assetKind is one way to make an asset. Each of its shapes lists the arguments: f for a
// file, p for a palette's file, w and h for a cell's size, l for a layer, t for a first tile and c for a first colour.
type assetKind struct {
	name, forms string
	shapes      []string
}

var assetKinds = []assetKind{
	{"image", `image("f.png") or image("f.png", W, H), with "palette.png" last if wanted`, []string{"f", "fp", "fwh", "fwhp"}},
	{"palette", `palette("f.png")`, []string{"f"}},
	{"tileset", `tileset("f.png")`, []string{"f"}},
	{"tilemap", `tilemap("f.png") or tilemap("f.png", FIRST_TILE)`, []string{"f", "ft"}},
	{"bitmap", `bitmap("f.png") or bitmap("f.png", FIRST_COLOUR)`, []string{"f", "fc"}},
	{"strings", `strings("f.txt")`, []string{"f"}},
	{"sound", `sound("f.ksound")`, []string{"f"}},
	{"file", `file("f.bin")`, []string{"f"}},
	{"map", `map("f.tmx"), map("f.tmx", "layer") or map("f.tmx", "layer", FIRST_TILE)`, []string{"f", "fl", "flt"}},
	{"objects", `objects("f.tmx"), objects("f.tmx", "layer") or objects("f.tmx", "layer", FIRST_TILE)`, []string{"f", "fl", "flt"}},
	{"tiles", "tiles or tiles(W, H)", []string{"", "wh"}},
	{"data", "data", []string{""}},
	{"base64", "base64", []string{""}},
}

func (c *Checker) loadAsset(s *Symbol) {
	n := s.Node
	c.imports.count++
	if c.imports.count > cart.MaxAssets {
		c.report.Stopf(s.At, "the cartridge has more assets than the limit of %d", cart.MaxAssets)
	}
	if c.report.Stopped || c.imports.failed[n.Stmt] {
		return
	}
	defer func() { c.imports.failed[n.Stmt] = s.Type == nil }()
	index := slices.IndexFunc(assetKinds, func(k assetKind) bool { return strings.EqualFold(k.name, n.Type.Name.Text) })
	if index < 0 {
		var names []string
		for _, kind := range assetKinds {
			names = append(names, kind.name)
		}
		c.report.Errorf(n.Place(n.Type.Span), "an asset is one of: %s%s", strings.Join(names, ", "), spelling.Hint(n.Type.Name.Text, names))
		return
	}
	kind := assetKinds[index]
	switch shape := slices.IndexFunc(kind.shapes, func(shape string) bool { return len(shape) == len(n.Args) }); {
	case shape < 0:
		c.report.Errorf(n.Place(n.Type.Span), "write this as %s", kind.forms)
	case kind.name == "data":
		s.Type = c.measureData(s)
	default:
		s.Asset = c.importAsset(kind.name, kind.shapes[shape], n)
		if s.Asset != nil && s.IsSoundFile() {
			s.Type = c.declareSounds(s)
		} else if s.Asset != nil {
			s.Type = c.assetType(s)
		}
	}
	if s.Type != nil && !s.At.InLibrary() {
		c.imports.total += s.Type.Size + s.Asset.PartsSize()
		if c.imports.total > cart.MaxAssetTotal {
			c.report.Stopf(s.At, "with %s, the assets take more than the limit of 4 MiB", s.Name)
		}
	}
}

func (c *Checker) assetType(s *Symbol) *Type {
	size, elem := len(s.Asset.Bytes), ByteType
	if size > cart.MaxAssetSize {
		c.report.Errorf(s.At, "asset %s takes %d bytes; the limit for one asset is %d", s.Name, size, cart.MaxAssetSize)
		return nil
	}
	if s.Asset.ElemSize > 1 {
		elem = c.ArrayOf(ByteType, int64(s.Asset.ElemSize), s.At)
	}
	return c.ArrayOf(elem, int64(size/elem.Size), s.At)
}

// importAsset works out an asset's arguments, and hands them to the importer.
func (c *Checker) importAsset(kind, shape string, n *Node) *assets.Asset {
	r := assets.Request{Kind: kind, FirstColour: 1, At: n.Place(n.Type.Span), Cell: image.Pt(picture.TileSide, picture.TileSide)}
	complete := true
	for i, e := range n.Args {
		var known bool
		switch shape[i] {
		case 'f':
			r.File, known = c.assetFile(e, n.Scope)
		case 'p':
			r.Palette, known = c.assetFile(e, n.Scope)
		case 'w':
			r.Cell.X, known = c.cellSide(e, n.Scope)
		case 'h':
			r.Cell.Y, known = c.cellSide(e, n.Scope)
		case 'l':
			r.Layer, known = c.StringOf(e, n.Scope)
		case 'c':
			r.FirstColour, known = c.firstColour(e, n.Scope)
		case 't':
			r.HasFirstTile = true
			r.FirstTile, known = c.firstTile(e, n.Scope)
		}
		complete = complete && known
	}
	if !complete {
		return nil
	}
	for _, row := range n.Body {
		r.Rows = append(r.Rows, assets.Row{Text: row.Args[0].Name.Text, At: n.Place(row.Span)})
	}
	if r.File.Indexed && slices.Contains([]string{"file", "strings", "sound", "map", "objects"}, kind) {
		c.report.Errorf(r.File.At, "indexed() is only for pictures")
		return nil
	}
	r.Imported = c.hasImageOf
	r.IsConstant = func(class string) bool { return c.classConstant(class, n.Scope) != nil }
	r.Class = func(o tiled.Object) (uint16, bool) {
		kind := c.objectKind(o, n.Scope, r.File.At)
		c.Fit(&kind, WordBounds, r.File.At)
		return uint16(kind.N), kind.Kind != Invalid
	}
	return c.imports.Import(r)
}

// assetFile returns the file that an argument names, as "f" or as indexed("f").
// The path is relative to the file that spells it.
func (c *Checker) assetFile(e *syntax.Expr, sc *Scope) (file assets.File, known bool) {
	file.At = sc.At(e.Span)
	if call, inside := c.Follow(e, sc); call.Kind == syntax.ExprApply && len(call.Args) == 2 && strings.EqualFold(call.Args[0].Name.Text, "indexed") {
		e, sc, file.Indexed = call.Args[1], inside, true
	}
	name, isString := c.StringOf(e, sc)
	_, writer := c.Follow(e, sc)
	file.Path = source.Beside(writer.File.Path, name)
	return file, isString
}

// hasImageOf reports whether any image asset is made from a file.
func (c *Checker) hasImageOf(name string) bool {
	if c.imports.images == nil {
		c.imports.images = map[string]bool{}
		for _, s := range c.Symbols {
			if n := s.Node; s.Kind == SymbolAsset && !n.Bad && len(n.Args) > 0 && strings.EqualFold(n.Type.Name.Text, "image") {
				file, _ := c.assetFile(n.Args[0], n.Scope)
				c.imports.images[norm.NFC.String(file.Name)] = true
			}
		}
	}
	return c.imports.images[norm.NFC.String(name)]
}

func (c *Checker) cellSide(e *syntax.Expr, sc *Scope) (int, bool) {
	side, known := c.fixedNumber(e, sc, "the size of a cell")
	if known && (side < 1 || side > picture.MaxPixels || side%picture.TileSide != 0) {
		c.report.Errorf(sc.At(e.Span), "a cell's width and height must be multiples of %d, not %d", picture.TileSide, side)
		known = false
	}
	return int(side), known
}

func (c *Checker) firstColour(e *syntax.Expr, sc *Scope) (int, bool) {
	colour, known := c.fixedNumber(e, sc, "a bitmap's first colour")
	if known && (colour < 0 || colour >= picture.BitmapColours) {
		c.report.Errorf(sc.At(e.Span), "a bitmap's first colour is 0 to %d, not %d", picture.BitmapColours-1, colour)
		known = false
	}
	return int(colour), known
}

func (c *Checker) firstTile(e *syntax.Expr, sc *Scope) (uint16, bool) {
	word, known := c.fixedNumber(e, sc, "a map's first tile")
	c.Fit(new(number(word)), WordBounds, sc.At(e.Span))
	return uint16(word), known
}

// classConstant returns the constant that a class names, however its accents are stored, or nil.
func (c *Checker) classConstant(class string, sc *Scope) *Symbol {
	for _, name := range []string{class, norm.NFC.String(class), norm.NFD.String(class)} {
		if s := c.Lookup(name, sc); s != nil && s.Kind == SymbolConst {
			return s
		}
	}
	return nil
}

// objectKind returns the constant that an object's class or name names, or else its tile.
func (c *Checker) objectKind(o tiled.Object, sc *Scope, at diag.Place) Value {
	o.Class = cmp.Or(o.Class, o.Name)
	if o.Class == "" {
		return number(o.Tile)
	}
	if s := c.classConstant(o.Class, sc); s != nil {
		if v := c.ValueOf(s, at); v.Kind == Invalid || v.IsNumber() && !v.IsLate() {
			return v
		}
	}
	c.report.Errorf(at, "object %d is a %.40q, which must be the name of a constant number%s",
		o.ID, o.Class, spelling.Hint(o.Class, c.NamesOf(sc, SymbolConst)))
	return Value{}
}

// assetFigure returns asset.width or asset.height, or the number of a named string.
func (c *Checker) assetFigure(s *Symbol, name string, at diag.Place) Value {
	c.Resolve(s, at)
	switch {
	case s.Type == nil:
	case s.IsSoundFile():
		c.noSuchSound(s, name, at)
	case s.Asset != nil && s.Asset.Script != nil:
		return c.stringNumber(s, name, at)
	case s.Asset == nil || s.Asset.Size.X == 0:
		c.report.Errorf(at, "asset %s has no .%s", s.Name, name)
	case name == "width":
		return number(int64(s.Asset.Size.X))
	case name == "height":
		return number(int64(s.Asset.Size.Y))
	default:
		c.report.Errorf(at, "asset %s has .width and .height, but no .%s", s.Name, name)
	}
	return Value{}
}

func (c *Checker) stringNumber(s *Symbol, name string, at diag.Place) Value {
	numbers := s.Asset.Script.Numbers
	if n, found := numbers[norm.NFC.String(name)]; found {
		return number(int64(n))
	} else if c.report.IsNew(at) {
		c.report.Errorf(at, "%s has no string called %s%s", s.Asset.ScriptFile.Name, name, spelling.Hint(name, slices.Sorted(maps.Keys(numbers))))
	}
	return Value{}
}

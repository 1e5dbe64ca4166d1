package asm_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"kocka/asm"
	"kocka/vm/isa"
)

// tmx returns a map of 2x2 cells with one tileset, whose text continues its opening tag.
func tmx(tileset, layers string) string {
	return `<map orientation="orthogonal" tilewidth="8" tileheight="8"><tileset firstgid="1" name="a" ` + tileset + `</tileset>` + layers + `</map>`
}

func tileLayer(attributes, cells string) string {
	return `<layer name="l" width="2" height="2" ` + attributes + `><data encoding="csv">` + cells + `</data></layer>`
}

func objectLayer(object string) string {
	return `<objectgroup name="l"><object id="1" x="16" y="24" ` + object + `</object></objectgroup>`
}

func TestTiledAttributesAreAppliedOrNamed(t *testing.T) {
	const cells, things, sprites = `map("m.tmx")`, `objects("m.tmx")`, `objects("m.tmx", "l", 100 | PAL1)`
	const large, x = `tilewidth="16" tileheight="16">`, isa.FlipX
	ground, plain := tileLayer("", "1,2,3,4"), []int{0, 1, 2, 3}
	others := []string{
		"sets/a.tsx", `<tileset tilewidth="16" tileheight="8" objectalignment="top"><tile id="1" class="COIN"/></tileset>`,
		"sets/a.tsj", `{"tilewidth": 16, "tileheight": 8, "objectalignment": "top", "tiles": {"1": {"type": "COIN"}}}`,
		"kinds/a.tx", `<template><tileset firstgid="5" source="../sets/a.tsx"/><object gid="6" width="16" height="8"/></template>`,
		"kinds/a.tj", `{"object": {"type": "COIN", "width": 4, "height": 6, "rotation": 90}}`,
	}
	for _, test := range []struct {
		asset, tileset, layers string
		want                   []int
		warning                string
	}{
		{cells, large, tileLayer("", "0,0,2,0"), []int{4, 5, 6, 7}, ""},
		{cells, large, tileLayer("", "0,0,2147483650,0"), []int{5 | x, 4 | x, 7 | x, 6 | x}, ""},
		{cells, large, tileLayer("", "2,0,0,0"), []int{6, 7, 0, 0}, "cut off"},
		{cells, large, tileLayer("", "2,0,3,0"), []int{8, 9, 10, 11}, "overlaps"},
		{cells, large, tileLayer("", "0,0,200,0"), []int{0, 0, 0, 0}, "need tile 799"},
		{cells, large + `</tileset><tileset firstgid="3">`, tileLayer("", "3,4,0,0"), []int{8, 9, 0, 0}, ""},
		{cells, `tilerendersize="grid" ` + large, tileLayer("", "0,0,2,0"), []int{4, 5, 6, 7}, "tilerendersize"},
		{cells, `><tileoffset x="8" y="8"/>`, tileLayer("", "2,0,0,0"), []int{0, 0, 0, 1}, ""},
		{cells, `><tileoffset x="3"/>`, ground, plain, "tileoffset"},
		{cells, `>`, `<group offsetx="5">` + tileLayer(`offsetx="3"`, "2,0,0,0") + `</group>`, []int{0, 1, 0, 0}, ""},
		{cells, `>`, tileLayer(`offsety="4"`, "1,2,3,4"), plain, "offsety"},
		{cells, `>`, tileLayer(`opacity="1" visible="0" locked="1" tintcolor="#ffffff"`, "1,2,3,4"), plain, ""},
		{cells, `>`, `<group opacity="0.5">` + ground + `</group>`, plain, "opacity"},
		{cells, `>`, tileLayer(`tintcolor="#ff0000"`, "1,2,3,4"), plain, "tintcolor"},
		{cells, `>`, tileLayer(`parallaxx="0"`, "1,2,3,4"), plain, "parallaxx"},
		{cells, `>`, tileLayer(`mode="add"`, "1,2,3,4"), plain, "blend mode"},
		{cells, `spacing="1">`, ground, plain, "spacing"},
		{cells, `margin="1">`, ground, plain, "margin"},
		{cells, `tilewidth="6">`, ground, plain, "tilewidth"},
		{cells, `><image source="a.png" trans="ff00ff"/>`, ground, plain, "trans"},
		{cells, `tilecount="3"><image source="a.png"/>`, ground, plain, "tilecount"},
		{cells, `><tile id="1"><animation><frame tileid="2"/></animation></tile>`, ground, plain, "animation"},
		{cells, `><tile id="1" x="8" width="8" height="8"><image source="a.png"/></tile>`, ground, plain, "collection"},
		{cells, `source="lost.tsx">`, ground, plain, `"lost.tsx": there is no such file`},
		{cells, `source="../a.tsx">`, ground, plain, "outside the project"},

		{things, `>`, objectLayer(`gid="2">`), []int{1, 16, 16, 8, 8}, ""},
		{things, `objectalignment="center"><tileoffset x="1" y="2"/>`, objectLayer(`gid="2" width="16" height="16">`), []int{1, 10, 20, 16, 16}, ""},
		{things, `>`, `<group offsetx="100">` + objectLayer(`type="COIN">`) + `</group>`, []int{51, 116, 24, 0, 0}, ""},
		{things, `><tile id="1" type="COIN"/>`, objectLayer(`gid="2" name="first">`), []int{51, 16, 16, 8, 8}, ""},
		{things, `><tile id="1" type="Pickup"/>`, objectLayer(`gid="2" name="COIN">`), []int{51, 16, 16, 8, 8}, `"Pickup" from its tile`},
		{things, `source="sets/a.tsx">`, objectLayer(`gid="2">`), []int{51, 8, 24, 16, 8}, ""},
		{things, `source="sets/a.tsj">`, objectLayer(`gid="2">`), []int{51, 8, 24, 16, 8}, ""},
		{things, `source="sets/a.tsx">`, objectLayer(`template="kinds/a.tx">`), []int{51, 8, 24, 16, 8}, ""},
		{things, `>`, objectLayer(`template="kinds/a.tj">`), []int{51, 10, 24, 6, 4}, ""},
		{things, `>`, objectLayer(`template="kinds/a.tj" rotation="0">`), []int{51, 16, 24, 4, 6}, ""},
		{things, `>`, objectLayer(`width="10" height="10" rotation="45">`), []int{0, 9, 24, 14, 14}, "rotation"},
		{things, `>`, objectLayer(`><polygon points="0,0 -4,2 6,-8"/>`), []int{0, 12, 16, 10, 10}, "polygon"},
		{things, `>`, objectLayer(`><polyline points="0,0 5,0"/>`), []int{0, 16, 24, 5, 0}, "polyline"},
		{things, `>`, objectLayer(`width="4" height="6"><ellipse/>`), []int{0, 16, 24, 4, 6}, ""},
		{things, `fillmode="preserve-aspect-fit">`, objectLayer(`gid="2" width="16" height="8">`), []int{1, 16, 16, 16, 8}, "fillmode"},
		{things, `>`, objectLayer(`gid="2147483650">`), []int{1, 16, 16, 8, 8}, "flipped"},
		{sprites, `>`, objectLayer(`gid="2147483650">`), []int{1, 16, 16, 8, 8, 101 | 1<<isa.PaletteShift | x}, ""},
		{sprites, `>`, objectLayer(`gid="2" width="16">`), []int{1, 16, 16, 16, 8, 101 | 1<<isa.PaletteShift}, "cannot scale"},
	} {
		file := tmx(test.tileset, test.layers)
		c, diagnostics := assemble(emptyMain+"const COIN = 51\nasset a = "+test.asset, append(others, "m.tmx", file)...)
		if c == nil || (test.warning == "") != (len(diagnostics) == 0) || !strings.Contains(diagnostics.String(), test.warning) {
			t.Errorf("%s\nwant a warning with %q, got:\n%s", file, test.warning, diagnostics)
		} else if got := words(c.Assets[0]); fmt.Sprint(got) != fmt.Sprint(test.want) {
			t.Errorf("%s\ngot %v, want %v", file, got, test.want)
		}
	}
}

func TestBadTilesetsAndTemplates(t *testing.T) {
	wantError(t, `object 1: cannot read its template "a.tx": there is no such file`, `asset a = objects("m")`, "m", tmx(">", objectLayer(`template="a.tx">`)))
	wantError(t, `cannot use "a.png": there is no such file`, `asset a = image("m.tmx")`, "m.tmx", tmx(`><image source="a.png"/>`, ""))
	wantError(t, "5000 points; the limit", `asset a = objects("m")`, "m", tmx(">", objectLayer(`template="a.tx">`)),
		"a.tx", `<template><object><polygon points="`+strings.Repeat("1,2 ", 5000)+`"/></object></template>`)
	wantError(t, "no tileset with an image", `asset a = image("m.tmx")`, "m.tmx", tmx(">", ""))
	wantError(t, "image without a cell size", `asset a = image("m.tmx", 16, 16)`, "m.tmx", tmx(">", ""))
}

func TestAccentsMayBeStoredEitherWay(t *testing.T) {
	for _, names := range [][2]string{{"p\u00F4da", "po\u0302da"}, {"po\u0302da", "p\u00F4da"}} {
		typed, stored := strings.NewReplacer("@", names[0]), strings.NewReplacer("@", names[1])
		level := tmx(`source="`+names[0]+`.tsx">`, stored.Replace(`<objectgroup name="@"><object type="@" gid="1"/></objectgroup>`))
		c, diagnostics := assemble(emptyMain+typed.Replace("include \"@.kasm\"\nasset a = objects(\"@.tmx\", \"@\")"),
			names[1]+".kasm", typed.Replace("const @ = 7"), names[1]+".tmx", level, names[1]+".tsx", `<tileset name="a"/>`)
		if len(diagnostics) > 0 || words(c.Assets[0])[0] != 7 {
			t.Errorf("%+q: %s", names, diagnostics)
		}
		wantError(t, "stores an accent as a separate character", "const "+names[0]+" = 1\nconst b = "+names[1])
	}
}

func TestTheAttributeFilesOfMacOSAreExplained(t *testing.T) {
	wantError(t, "macOS keeps the attributes", `include "._a.kasm"`, "._a.kasm", "\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X")
	if _, diagnostics := asm.Format("._a.kasm", []byte("\x00\x05\x16\x07")); !strings.Contains(diagnostics.String(), "macOS keeps") {
		t.Errorf("formatting says: %s", diagnostics)
	}
}

func FuzzTiledFiles(f *testing.F) {
	sheet := encodePNG(f, image.NewGray(image.Rect(0, 0, 24, 40)))
	layers := tileLayer(`offsetx="8"`, "0,2,3,4") + objectLayer(`template="t" rotation="30"><polygon points="0,0 1,2"/>`)
	f.Add(tmx(`source="s">`, layers), `<tileset tilewidth="8" tileheight="16" margin="1" spacing="2"><tileoffset x="8"/><image source="p" trans="000000"/></tileset>`,
		`<template><tileset firstgid="1" source="s"/><object gid="2"/></template>`)
	f.Add(`{"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "s"}], "layers": [
		{"type": "tilelayer", "width": 1, "height": 1, "data": [2]}, {"type": "group", "offsetx": 3, "layers": [{"type": "objectgroup", "objects": [{"template": "t", "gid": 2}]}]}]}`,
		`{"tilewidth": 9, "tiles": [{"id": 1, "image": "p", "imagewidth": 12, "imageheight": 7, "x": 2, "width": 5}]}`, `{"object": {"polyline": [{"x": 1, "y": 2}]}}`)
	f.Fuzz(func(t *testing.T, level, tileset, template string) {
		const source = emptyMain + "asset a = map(\"m.tmx\")\nasset b = objects(\"m.tmx\", \"\", 1)\nasset c = image(\"m.tmx\")"
		c, diagnostics := assemble(source, "m.tmx", level, "s", tileset, "t", template, "p", sheet)
		if c == nil && !diagnostics.HasErrors() || c != nil && c.Validate() != nil {
			t.Fatalf("neither a valid cartridge nor an error: %s", diagnostics)
		}
	})
}

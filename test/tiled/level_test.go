package tiled

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing/fstest"
)

// A level is this many pixels. Its tiles stand far enough apart that none overlaps another.
const (
	levelWidth, levelHeight = 288, 144
	tileDistance            = 48
)

// level is a random map, with the files that it refers to.
type level struct {
	*rand.Rand
	files fstest.MapFS
	tiles []tile
	// margin is how far Tiled moves its picture, to make room for negative offsets.
	margin image.Point
}

type tile struct {
	gid, id uint32
	size    image.Point
	// source is the file of an external tileset.
	source string
}

func pick[T any](l *level, choices ...T) T { return choices[l.IntN(len(choices))] }

func (l *level) add(name, text string) { l.files[name] = &fstest.MapFile{Data: []byte(text)} }

// image adds a PNG of noise, and returns the element that refers to it.
func (l *level) image(folder string, size image.Point, attributes string) string {
	noise := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		bits := uint8(l.IntN(8))
		noise.SetNRGBA(i%size.X, i/size.X, color.NRGBA{bits & 1 * 255, bits >> 1 & 1 * 255, bits >> 2 * 255, min(bits, 1) * 255})
	}
	var file bytes.Buffer
	png.Encode(&file, noise) // a buffer takes everything
	name := fmt.Sprintf("%d.png", len(l.files))
	l.add(folder+name, file.String())
	return fmt.Sprintf(`<image source="%s" width="%d" height="%d" %s/>`, name, size.X, size.Y, attributes)
}

// tileset adds a sheet or a collection with the ids 0 to 3.
func (l *level) tileset(firstGID uint32) string {
	folder, source := pick(l, "", "sets/"), ""
	if folder != "" {
		source = fmt.Sprintf("%s%d.tsx", folder, firstGID)
	}
	size, margin, spacing := image.Pt(pick(l, 8, 16, 24, 12), pick(l, 8, 16, 24, 13)), l.IntN(3), l.IntN(3)
	body := fmt.Sprintf(`<tileoffset x="%d" y="%d"/>`, pick(l, 0, 0, 8, -8), pick(l, 0, 0, 8, -8))
	if l.IntN(3) == 0 {
		for i, id := range []uint32{0, 2, 3} {
			own := image.Pt(min(size.X, 24-8*i), min(size.Y, 24-8*i))
			body += fmt.Sprintf(`<tile id="%d">%s</tile>`, id, l.image(folder, own, ""))
			l.tiles = append(l.tiles, tile{firstGID + id, id, own, source})
		}
	} else {
		extra := 2*margin + spacing + l.IntN(3)
		body += l.image(folder, size.Mul(2).Add(image.Pt(extra, extra)), pick(l, "", `trans="ff00ff"`))
		for id := range uint32(4) {
			l.tiles = append(l.tiles, tile{firstGID + id, id, size, source})
		}
	}
	alignment := pick(l, "unspecified", "topleft", "topright", "bottomleft", "bottomright", "top", "bottom")
	if size.Y%2 == 0 { // Tiled would blur a tile at half a pixel
		alignment = pick(l, alignment, "left", "center", "right")
	}
	text := fmt.Sprintf(`name="%d" tilewidth="%d" tileheight="%d" margin="%d" spacing="%d" objectalignment="%s">%s</tileset>`, firstGID, size.X, size.Y, margin, spacing, alignment, body)
	if source == "" {
		return fmt.Sprintf(`<tileset firstgid="%d" %s`, firstGID, text)
	}
	l.add(source, "<tileset "+text)
	return fmt.Sprintf(`<tileset firstgid="%d" source="%s"/>`, firstGID, source)
}

func (l *level) flips(t tile) uint32 {
	if t.size.X%8 != 0 || t.size.Y%8 != 0 {
		return 0
	}
	return l.Uint32N(4) << 30
}

// grouped returns a layer in a group, each with an offset that is a multiple of step.
func (l *level) grouped(step int, element, attributes, content string) string {
	offset := func() image.Point { return image.Pt(l.IntN(5)-2, l.IntN(5)-2).Mul(step) }
	outer, inner := offset(), offset()
	l.margin = image.Pt(max(l.margin.X, -outer.X-inner.X), max(l.margin.Y, -outer.Y-inner.Y))
	return fmt.Sprintf(`<group offsetx="%d" offsety="%d"><%s offsetx="%d" offsety="%d" %s>%s</%[3]s></group>`, outer.X, outer.Y, element, inner.X, inner.Y, attributes, content)
}

func (l *level) cells(grid int) string {
	var cells []string
	for y := 0; y < levelHeight; y += grid {
		for x := 0; x < levelWidth; x += grid {
			var gid uint32
			if t := pick(l, l.tiles...); x%tileDistance == 0 && y%tileDistance == 0 {
				gid = t.gid | l.flips(t)
			}
			cells = append(cells, fmt.Sprint(gid))
		}
	}
	return `<data encoding="csv">` + strings.Join(cells, ",") + `</data>`
}

func (l *level) objects() (text string) {
	for id := 1; id <= 12; id++ {
		t := pick(l, l.tiles...)
		size := fmt.Sprintf(`width="%d" height="%d"`, t.size.X, t.size.Y)
		what := fmt.Sprintf(`gid="%d" %s`, t.gid|l.flips(t), pick(l, size, ""))
		if t.source != "" && l.IntN(2) == 0 {
			name := fmt.Sprintf("kinds/%d.tx", id)
			l.add(name, fmt.Sprintf(`<template><tileset firstgid="1" source="../%s"/><object gid="%d" %s/></template>`, t.source, (1+t.id)|l.flips(t), size))
			what = `template="` + name + `"`
		}
		text += fmt.Sprintf(`<object id="%d" x="%d" y="%d" %s/>`, id, l.IntN(levelWidth), l.IntN(levelHeight), what)
	}
	return text
}

func newLevel(seed uint64) *level {
	l := &level{Rand: rand.New(rand.NewPCG(seed, 0)), files: fstest.MapFS{}}
	grid := pick(l, 8, 16)
	size := fmt.Sprintf(`width="%d" height="%d"`, levelWidth/grid, levelHeight/grid)
	text := fmt.Sprintf(`<map version="1.8" orientation="orthogonal" %s tilewidth="%d" tileheight="%[2]d">`, size, grid)
	for i := range uint32(3) {
		text += l.tileset(1 + 4*i)
	}
	text += l.grouped(8, "layer", size, l.cells(grid)) + l.grouped(3, "objectgroup", `draworder="index"`, l.objects())
	l.add("level.tmx", text+"</map>")
	return l
}

package tui

import (
	"fmt"
	"image"

	"github.com/gdamore/tcell/v2"

	"kocka/internal/debug/graphics"
)

// fillPicture draws two pixels in each cell, with the view's text below.
func (v *view) fillPicture(picture graphics.View) {
	const labelWidth, rowsInTile = 9, 4
	_, _, room, _ := v.main.GetRect()
	room -= labelWidth
	img, text := picture.Image(v.Machine, room), picture.Text(v.Machine)
	size := img.Rect.Size()
	// The screen and the maps are for seeing whole; the others, pixel by pixel.
	shrinks := picture.Kind == graphics.Screen || picture.Kind == graphics.Back || picture.Kind == graphics.Front
	v.main.title = picture.Legend() + "; Alt and an arrow scroll"
	if shrinks {
		v.main.title += ", F3 zooms"
	}
	v.main.resized = func(width, height int) {
		scale := 1.0
		if shrinks && !v.shown.actualSize {
			scale = max(1, float64(size.X)/float64(max(1, width)), float64(size.Y)/float64(max(1, 2*height)))
		}
		rows := int(float64(size.Y)/scale) / 2
		v.main.count = rows + len(text)
		v.main.rowAt = func(y int) (r row) {
			if y >= rows {
				return rowOf(span{" " + text[y-rows], normal})
			}
			for x := range int(float64(size.X) / scale) {
				r.spans = append(r.spans, span{"▀", ink{color: average(img, x, 2*y, scale), background: average(img, x, 2*y+1, scale)}})
			}
			if across := graphics.TilesAcross(room); picture.Kind == graphics.Tiles && y%rowsInTile == 0 {
				r.spans = append(r.spans, span{fmt.Sprintf(" %d-%d", y/rowsInTile*across, (y/rowsInTile+1)*across-1), faint})
			}
			return r
		}
	}
}

// average returns a pixel of the image as it is when shrunk by scale.
func average(img *image.RGBA, x, y int, scale float64) tcell.Color {
	at := func(n int) int { return int(float64(n) * scale) }
	var r, g, b, count int32
	for fromY := at(y); fromY < at(y+1); fromY++ {
		for fromX := at(x); fromX < at(x+1); fromX++ {
			c := img.RGBAAt(fromX, fromY)
			r, g, b, count = r+int32(c.R), g+int32(c.G), b+int32(c.B), count+1
		}
	}
	count = max(1, count)
	return tcell.NewRGBColor(r/count, g/count, b/count)
}

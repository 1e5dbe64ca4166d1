package player

import (
	"cmp"
	"image"

	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/overlay"
	"kocka/vm"
	"kocka/vm/isa"
)

var screenSize = image.Pt(isa.ScreenWidth, isa.ScreenHeight)

// screen puts the picture and the overlay on the device, when they have changed.
type screen struct {
	device  device.Device
	painter *overlay.Painter

	picture            vm.Picture
	content            overlay.Content
	title, titleOnShow titleBar

	pictureLayer, overlayLayer device.Layer
	// textScale is the size of an overlay's pixel.
	textScale int
	failing   bool
}

// titleBar keeps its parts apart, so that a frame need not join them.
type titleBar struct{ name, greeting string }

func (s *screen) init(d device.Device, title string) {
	s.device, s.painter, s.titleOnShow = d, overlay.NewPainter(), titleBar{name: title}
	s.pictureLayer.Image = image.NewNRGBA(image.Rectangle{Max: screenSize})
	s.expose()
}

// expose fits the picture to the window. Every pixel gets the same whole size, so it stays sharp.
func (s *screen) expose() {
	window := s.device.Size()
	scale := max(1, min(window.X/screenSize.X, window.Y/screenSize.Y))
	size := screenSize.Mul(scale)
	s.pictureLayer.Place = image.Rectangle{Max: size}.Add(window.Sub(size).Div(2))
	s.textScale = (scale + 1) / 2
	s.pictureLayer.Changed, s.overlayLayer.Changed = true, true
}

// onPicture turns a point of the window into the console's pixels. The black border lies outside the screen.
func (s *screen) onPicture(at image.Point) (x, y float64) {
	place := s.pictureLayer.Place
	scale := float64(place.Dx() / screenSize.X)
	return float64(at.X-place.Min.X) / scale, float64(at.Y-place.Min.Y) / scale
}

// cellAt returns the index of a sheet's cell at a point of the window, or -1.
func (s *screen) cellAt(sheet *overlay.Sheet, at image.Point) int {
	place := s.pictureLayer.Place
	return sheet.CellAt(at.Sub(place.Min).Div(s.textScale), place.Size().Div(s.textScale))
}

// take copies what is to be shown, so that no lock is held while the display is waited for.
func (s *screen) take(from *shared, sheet *overlay.Sheet) {
	if s.picture != from.picture {
		s.picture, s.pictureLayer.Changed = from.picture, true
	}
	from.content.Sheet = cmp.Or(sheet, from.menu)
	if s.content != from.content {
		s.content, s.overlayLayer.Changed = from.content, true
	}
	s.title = titleBar{from.title, from.greeting}
}

// present returns only the first error of a run of them.
func (s *screen) present() error {
	if s.title != s.titleOnShow {
		s.titleOnShow = s.title
		s.device.SetTitle(s.title.name + s.title.greeting)
	}
	picture, text := &s.pictureLayer, &s.overlayLayer
	if !picture.Changed && !text.Changed {
		return nil
	}
	if picture.Changed {
		s.picture.PutRGBA(picture.Image.Pix)
	}
	if s.content == (overlay.Content{}) {
		text.Place = image.Rectangle{}
	} else if text.Changed {
		size := picture.Place.Size().Div(s.textScale)
		text.Image = s.painter.Paint(&s.content, size)
		text.Place = image.Rectangle{Max: size.Mul(s.textScale)}.Add(picture.Place.Min)
	}
	err, failed := s.device.Present(picture, text), s.failing
	picture.Changed, text.Changed, s.failing = false, false, err != nil
	if failed {
		return nil
	}
	return err
}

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

	picture, rival     vm.Picture
	hasRival           bool
	content            overlay.Content
	title, titleOnShow titleBar

	pictureLayer, rivalLayer, overlayLayer device.Layer
	// area is what the overlay covers, and a picture that is alone.
	area image.Rectangle
	// fills lets the picture take any size.
	fills bool
	// textScale is the size of an overlay's pixel.
	textScale int
	failing   bool
}

// titleBar keeps its parts apart, so that a frame need not join them.
type titleBar struct{ name, greeting string }

func (s *screen) init(d device.Device, title string) {
	s.device, s.painter, s.titleOnShow = d, overlay.NewPainter(), titleBar{name: title}
	s.pictureLayer.Image = image.NewNRGBA(image.Rectangle{Max: screenSize})
	s.rivalLayer.Image = image.NewNRGBA(image.Rectangle{Max: screenSize})
	s.expose()
}

// expose fits the picture to the window. Unless it is to fill that, every pixel gets the same whole size.
func (s *screen) expose() {
	window := s.device.Size()
	scale := max(1, min(window.X/screenSize.X, window.Y/screenSize.Y))
	s.area = centred(scale, image.Rectangle{Max: window})
	if s.fills {
		s.area = filling(image.Rectangle{Max: window})
	}
	s.textScale = (scale + 1) / 2
	s.rivalLayer.Place = image.Rectangle{}
	room := s.area
	if s.content.Bar != nil {
		room.Max.Y -= overlay.BarHeight * s.textScale
		scale = max(1, room.Dy()/screenSize.Y)
	} else if s.hasRival {
		rivalScale := max(1, (scale+1)/3)
		scale = max(1, scale-rivalScale)
		room.Max.X -= rivalScale * screenSize.X
		s.rivalLayer.Place = centred(rivalScale, image.Rect(room.Max.X, room.Min.Y, s.area.Max.X, room.Max.Y))
	}
	s.pictureLayer.Place = centred(scale, room)
	if s.fills {
		s.pictureLayer.Place = filling(room)
	}
	s.pictureLayer.Changed, s.rivalLayer.Changed, s.overlayLayer.Changed = true, true, true
}

// centred returns the place of a picture in the middle of some room.
func centred(scale int, room image.Rectangle) image.Rectangle {
	size := screenSize.Mul(scale)
	return image.Rectangle{Max: size}.Add(room.Min).Add(room.Size().Sub(size).Div(2))
}

// filling is like centred, at the largest size that fits.
func filling(room image.Rectangle) image.Rectangle {
	width := max(screenSize.X, min(room.Dx(), room.Dy()*screenSize.X/screenSize.Y))
	size := image.Pt(width, (width*screenSize.Y+screenSize.X-1)/screenSize.X) // rounded up, so that it fills its own place
	return image.Rectangle{Max: size}.Add(room.Min).Add(room.Size().Sub(size).Div(2))
}

// onOverlay turns a point of the window into the overlay's pixels.
func (s *screen) onOverlay(at image.Point) image.Point { return at.Sub(s.area.Min).Div(s.textScale) }

func (s *screen) overlaySize() image.Point { return s.area.Size().Div(s.textScale) }

// onPicture turns a point of the window into the console's pixels. The black border lies outside the screen.
func (s *screen) onPicture(at image.Point) (x, y float64) {
	place := s.pictureLayer.Place
	at = at.Sub(place.Min)
	return float64(at.X*screenSize.X) / float64(place.Dx()), float64(at.Y*screenSize.Y) / float64(place.Dy())
}

// cellAt returns the index of a sheet's cell at a point of the window, or -1.
func (s *screen) cellAt(sheet *overlay.Sheet, at image.Point) int {
	return sheet.CellAt(s.onOverlay(at), s.overlaySize())
}

// take copies what is to be shown, so that no lock is held while the display is waited for.
func (s *screen) take(from *shared, sheet *overlay.Sheet) {
	if s.picture != from.picture {
		s.picture, s.pictureLayer.Changed = from.picture, true
	}
	if from.hasRival && s.rival != from.rival {
		s.rival, s.rivalLayer.Changed = from.rival, true
	}
	if s.hasRival != from.hasRival || (s.content.Bar == nil) != (from.content.Bar == nil) {
		s.hasRival, s.content.Bar = from.hasRival, from.content.Bar
		s.expose()
	}
	if place := s.rivalLayer.Place; s.hasRival {
		from.content.Caption.Place = image.Rectangle{s.onOverlay(place.Min), s.onOverlay(place.Max)}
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
	picture, rival, text := &s.pictureLayer, &s.rivalLayer, &s.overlayLayer
	if !picture.Changed && !rival.Changed && !text.Changed {
		return nil
	}
	if picture.Changed {
		s.picture.PutRGBA(picture.Image.Pix)
	}
	if rival.Changed && s.hasRival {
		s.rival.PutRGBA(rival.Image.Pix)
	}
	if s.content == (overlay.Content{}) {
		text.Place = image.Rectangle{}
	} else if text.Changed {
		size := s.overlaySize()
		text.Image = s.painter.Paint(&s.content, size)
		text.Place = image.Rectangle{Max: size.Mul(s.textScale)}.Add(s.area.Min)
	}
	err, failed := s.device.Present(picture, rival, text), s.failing
	picture.Changed, rival.Changed, text.Changed, s.failing = false, false, false, err != nil
	if failed {
		return nil
	}
	return err
}

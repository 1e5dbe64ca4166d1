package overlay

import (
	"image"
	"image/color"

	"kocka/vm"
	"kocka/vm/isa"
)

// The size of a sheet, in characters. It fits the smallest overlay.
const (
	SheetColumns = 55
	SheetRows    = 17
	// PictureColumn is where a sheet's picture starts.
	PictureColumn = SheetColumns - isa.ScreenWidth/charSize
)

const (
	noteRows  = 2
	noteTop   = SheetRows*lineHeight + 6
	sheetBody = noteTop + noteRows*lineHeight - 2
)

// Sheet is a dialog with things to choose from. It must not change once it is shown.
type Sheet struct {
	Title string
	Cells []Cell
	// Picture, unless it is nil, fills the right side.
	Picture *vm.Picture
	// Note is up to two rows below the cells. Warning makes it yellow.
	Note    string
	Warning bool
	Footer  string
}

// Cell is a piece of text on a sheet. Its place and its width are in characters.
type Cell struct {
	Text               string
	Row, Column, Width int
	Style              Style
	Selected           bool
}

// Style says what a cell is.
type Style uint8

// The styles.
const (
	Label Style = iota
	Heading
	Binding
	// Missing is a binding that has no key.
	Missing
	Button
	// OpenTab is the button of the page that is shown.
	OpenTab
)

var inks = [...]color.NRGBA{Label: white, Heading: grey, Binding: yellow, Missing: red, Button: cyan, OpenTab: white}

func (cell Cell) area() image.Rectangle {
	const overhang = 3
	return image.Rect(-overhang, -2, cell.Width*charSize+overhang-1, lineHeight-2).Add(image.Pt(cell.Column*charSize, cell.Row*lineHeight))
}

// CellAt returns the index of the cell at a point of an overlay of this size, or -1.
func (s *Sheet) CellAt(point, size image.Point) int {
	return cellAt(s.Cells, point.Sub(bodyCorner(dialogBox(image.Pt(SheetColumns*charSize, sheetBody), size))))
}

func cellAt(cells []Cell, point image.Point) int {
	for i, cell := range cells {
		if point.In(cell.area()) {
			return i
		}
	}
	return -1
}

func (c *canvas) cells(at image.Point, cells []Cell) {
	for _, cell := range cells {
		ink, area := inks[cell.Style], cell.area().Add(at)
		if cell.Selected {
			c.fill(area, ink)
			ink = night
		} else if cell.Style == OpenTab {
			c.fill(area, slate)
		}
		c.line(at.X+cell.Column*charSize, at.Y+cell.Row*lineHeight, cell.Text, cell.Width, ink)
	}
}

func (c *canvas) sheet(s *Sheet) {
	at := c.dialog(image.Pt(SheetColumns*charSize, sheetBody), s.Title, s.Footer, cyan)
	c.cells(at, s.Cells)
	if s.Picture != nil {
		c.picture(at.Add(image.Pt(PictureColumn*charSize, -1)), s.Picture)
	}
	ink := white
	if s.Warning {
		ink = yellow
	}
	for i, row, rest := 0, "", s.Note; i < noteRows; i++ {
		row, rest = cutRow(rest, SheetColumns)
		c.text(at.X, at.Y+noteTop+i*lineHeight, row, ink)
	}
}

func (c *canvas) picture(at image.Point, picture *vm.Picture) {
	const rowSize = 4 * isa.ScreenWidth
	var pixels [isa.ScreenHeight * rowSize]byte
	picture.PutRGBA(pixels[:])
	c.fill(image.Rect(0, 0, isa.ScreenWidth, isa.ScreenHeight).Add(at).Inset(-1), slate)
	for y := range isa.ScreenHeight {
		copy(c.Pix[c.PixOffset(at.X, at.Y+y):], pixels[y*rowSize:][:rowSize])
	}
}

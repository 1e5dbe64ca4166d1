package overlay

import "image"

// Help is the list of keys, as two tables side by side.
type Help struct {
	// Buttons and Hotkeys each start with a row of headings.
	Buttons, Hotkeys [][]string
	Footer           string
}

// maxCell cuts a long list of keys short.
const maxCell = 15

func (c *canvas) help(help *Help) {
	const gap = 2 * charSize
	left := tableWidth(help.Buttons) + gap
	size := image.Pt(left+tableWidth(help.Hotkeys), max(len(help.Buttons), len(help.Hotkeys))*lineHeight+2)
	at := c.dialog(size, "KEYS", help.Footer, cyan)
	c.table(at, help.Buttons)
	c.fill(image.Rect(at.X+left-gap/2-1, at.Y, at.X+left-gap/2, at.Y+size.Y-4), slate)
	c.table(at.Add(image.Pt(left, 0)), help.Hotkeys)
}

// columnWidth includes the space after the column.
func columnWidth(rows [][]string, column int) (width int) {
	for _, row := range rows {
		width = max(width, min(columnsOf(row[column]), maxCell))
	}
	return width*charSize + charSize*3/2
}

func tableWidth(rows [][]string) (width int) {
	for column := range rows[0] {
		width += columnWidth(rows, column)
	}
	return width - charSize
}

func (c *canvas) table(at image.Point, rows [][]string) {
	for column, heading := range rows[0] {
		c.text(at.X, at.Y, heading, grey)
		ink := yellow
		if column == 0 {
			ink = white
		}
		for i, row := range rows[1:] {
			c.line(at.X, at.Y+(i+1)*lineHeight+2, row[column], maxCell, ink)
		}
		at.X += columnWidth(rows, column)
	}
}

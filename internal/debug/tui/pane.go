package tui

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"github.com/rivo/uniseg"

	"kocka/internal/text/plain"
)

// The view paints its own dark background, so that it reads the same in every terminal theme.
var (
	backgroundColor = tcell.NewHexColor(0x16161E)
	hereColor       = tcell.NewHexColor(0x2F3A5C)
	barColor        = tcell.NewHexColor(0x292C3F)

	normal  = ink{color: tcell.NewHexColor(0xD0D4E4)}
	strong  = ink{color: normal.color, bold: true}
	faint   = ink{color: tcell.NewHexColor(0x7E84A3)}
	keyword = ink{color: tcell.NewHexColor(0xC39AF5)}
	opcode  = ink{color: tcell.NewHexColor(0x7AA9F7)}
	name    = ink{color: tcell.NewHexColor(0x7DD3E0)}
	literal = ink{color: tcell.NewHexColor(0xA5D66E)}
	changed = ink{color: tcell.NewHexColor(0xFFC857), bold: true}
	alarm   = ink{color: tcell.NewHexColor(0xFF6B7F)}
)

// ink is a way to paint text. Without a background of its own, it takes its row's.
type ink struct {
	color, background tcell.Color
	bold              bool
}

// span is a run of text in one style. It is drawn as it is, with no tags read in it.
type span struct {
	text string
	ink  ink
}

type row struct {
	spans []span
	// lit marks the row of the present line or the selected call.
	lit bool
	// click is the command that a click on it runs.
	click string
}

func rowOf(spans ...span) row { return row{spans: spans} }

// draw paints the row from x to x+width, less its first skip columns.
func (r row) draw(screen tcell.Screen, x, y, width, skip int, backgroundColor tcell.Color) {
	if r.lit {
		backgroundColor = hereColor
	}
	background := tcell.StyleDefault.Background(backgroundColor)
	screen.PutStrStyled(x, y, strings.Repeat(" ", max(0, width)), background)
	column := -skip
	for _, s := range r.spans {
		style := background.Foreground(s.ink.color).Bold(s.ink.bold)
		if s.ink.background != tcell.ColorDefault {
			style = style.Background(s.ink.background)
		}
		for rest := strings.ReplaceAll(plain.Line(s.text), "\t", "    "); rest != "" && column < width; {
			// Off the screen, Put would not say how wide a character is.
			cluster, after, cells, _ := uniseg.FirstGraphemeClusterInString(rest, -1)
			if column >= 0 && column+cells <= width {
				screen.Put(x+column, y, cluster, style)
			}
			rest, column = after, column+cells
		}
	}
}

// pane is a titled list of rows that scrolls.
type pane struct {
	*tview.Box
	title string
	count int
	// rowAt makes a row only when it is visible.
	rowAt     func(index int) row
	top, left int
	// wanted is a row to bring into view at the next draw, or -1.
	wanted int
	// resized, if set, fills the pane again for its size before each draw.
	resized func(width, height int)
	// run takes the command of a row that is clicked within its first clickWidth columns.
	run        func(command string)
	clickWidth int
}

func newPane(title string) *pane { return &pane{Box: tview.NewBox(), title: title, wanted: -1} }

func (p *pane) setRows(rows []row) { p.count, p.rowAt = len(rows), func(i int) row { return rows[i] } }

func (p *pane) scroll(across, down int) { p.left, p.top = max(0, p.left+across), p.top+down }

// Draw implements [tview.Primitive].
func (p *pane) Draw(screen tcell.Screen) {
	x, y, width, height := p.GetRect()
	height--
	if height < 0 {
		return
	}
	if p.resized != nil {
		p.resized(width, height)
	}
	if margin := min(3, height/3); p.wanted >= 0 && (p.wanted < p.top+margin || p.wanted >= p.top+height-margin) {
		p.top = p.wanted - height/2
	}
	p.top, p.wanted = max(0, min(p.top, p.count-height)), -1
	heading := rowOf(span{" " + p.title, strong})
	if p.top+height < p.count {
		heading.spans = append(heading.spans, span{" ↓", faint})
	}
	heading.draw(screen, x, y, width, 0, barColor)
	for i := range height {
		var r row
		if p.top+i < p.count {
			r = p.rowAt(p.top + i)
		}
		r.draw(screen, x, y+1+i, width, p.left, backgroundColor)
	}
}

// MouseHandler implements [tview.Primitive]. It leaves the focus with the command line.
func (p *pane) MouseHandler() func(tview.MouseAction, *tcell.EventMouse, func(tview.Primitive)) (bool, tview.Primitive) {
	const notch = 3
	return func(action tview.MouseAction, event *tcell.EventMouse, _ func(tview.Primitive)) (bool, tview.Primitive) {
		column, line := event.Position()
		x, y, _, _ := p.GetRect()
		switch index := p.top + line - y - 1; {
		case !p.InRect(column, line):
			return false, nil
		case action == tview.MouseScrollUp:
			p.scroll(0, -notch)
		case action == tview.MouseScrollDown:
			p.scroll(0, notch)
		case action == tview.MouseScrollLeft:
			p.scroll(-notch, 0)
		case action == tview.MouseScrollRight:
			p.scroll(notch, 0)
		case action == tview.MouseLeftClick && line > y && index < p.count && column-x < p.clickWidth && p.rowAt(index).click != "":
			p.run(p.rowAt(index).click)
		default:
			return false, nil
		}
		return true, nil
	}
}

// strip is a bar of one row, made for its width.
func strip(content func(width int) row) *tview.Box {
	return tview.NewBox().SetDrawFunc(func(screen tcell.Screen, x, y, width, height int) (int, int, int, int) {
		content(width).draw(screen, x, y, width, 0, barColor)
		return x, y, width, height
	})
}

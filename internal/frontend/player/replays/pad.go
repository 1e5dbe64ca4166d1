package replays

import (
	"math/bits"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/vm/isa"
)

const (
	arrows = isa.BtnUp | isa.BtnDown | isa.BtnLeft | isa.BtnRight
	// A held arrow repeats after repeatDelay ticks, and then once in repeatRate.
	repeatDelay, repeatRate = 18, 4
)

// pad reads the pads of both players as one, for a scene that is no game.
type pad struct {
	held  isa.Buttons
	ticks int
}

// newPad ignores the buttons that are still down from the scene before.
func newPad(window *player.Window) pad {
	window.IgnoreHeld()
	window.DropPresses()
	return pad{}
}

// pressed is called once a tick.
func (p *pad) pressed(window *player.Window) isa.Buttons {
	held := window.InputAsOne().Buttons
	pressed := held &^ p.held
	p.ticks++
	if held != p.held {
		p.held, p.ticks = held, 0
	}
	if p.ticks >= repeatDelay && p.ticks%repeatRate == 0 {
		pressed |= held & arrows
	}
	return pressed
}

// label returns what the player presses for a button.
func label(window *player.Window, button isa.Buttons) string {
	return window.Labels()[0][bits.TrailingZeros16(uint16(button))]
}

// goesBack reports whether the player has asked to leave a scene.
func goesBack(in player.Input, pressed isa.Buttons) bool {
	return in.Pressed.Has(controls.Pause) || in.Pressed.Has(controls.Runs) || pressed&isa.BtnB != 0
}

// cells are those of a sheet or a bar, with what a click on each does.
type cells struct {
	shown  []overlay.Cell
	clicks []func()
}

// add fits a cell without a width to its text, and returns the column for a button after it.
func (c *cells) add(cell overlay.Cell, click func()) (next int) {
	if cell.Width == 0 {
		cell.Width = len([]rune(cell.Text))
	}
	c.shown, c.clicks = append(c.shown, cell), append(c.clicks, click)
	return cell.Column + cell.Width + 2
}

func (c *cells) click(in player.Input) {
	if in.Clicked && in.Cell < len(c.clicks) && c.clicks[in.Cell] != nil {
		c.clicks[in.Cell]()
	}
}

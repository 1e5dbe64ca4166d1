package player

import (
	"image"

	"kocka/internal/frontend/player/device"
	"kocka/vm/isa"
)

// mouse is in pixels of the window.
type mouse struct {
	at      image.Point
	buttons isa.PointerButtons
	// ignored are the buttons that went down on the help or the menu.
	ignored isa.PointerButtons
	seen    bool
	// dragging is set while the button that went down on the seek bar is held.
	dragging bool
	// still counts the frames since it last moved.
	still int
}

func (w *Window) moveMouse(event device.Event) {
	m := &w.inputs.mouse
	clicked := event.Buttons&^m.buttons&isa.PointerLeft != 0
	m.at, m.buttons, m.seen = event.At, event.Buttons, true
	m.still = 0
	m.ignored &= m.buttons
	m.dragging = m.dragging && m.buttons&isa.PointerLeft != 0
	if w.help != nil {
		m.ignored = m.buttons
		w.help.Point(w.screen.cellAt(w.help.Sheet(), m.at), clicked)
	} else if menu := w.screen.content.Sheet; menu != nil && w.game.isMenu {
		m.ignored = m.buttons
		w.point(w.screen.cellAt(menu, m.at), clicked)
	} else if bar := w.screen.content.Bar; bar != nil {
		m.ignored = m.buttons
		at, size := w.screen.onOverlay(m.at), w.screen.overlaySize()
		if sought, isOn := bar.SeekAt(at, size); m.dragging || isOn && clicked {
			m.dragging, w.input.Dragging, w.input.Sought = true, true, sought
		} else {
			w.point(bar.CellAt(at, size), clicked)
		}
	}
}

func (w *Window) point(cell int, clicked bool) {
	if cell >= 0 && !w.input.Clicked {
		w.input.Pointed, w.input.Cell, w.input.Clicked = true, cell, clicked
	}
}

// latchPointer is called with the lock held. A cartridge that has no use for the pointer gets none, which keeps its recordings short.
func (w *Window) latchPointer() {
	if m := w.inputs.mouse; !m.seen || !w.game.readsPointer {
		w.shared.latches.Pointer.Set(0, 0, 0)
	} else if w.help == nil {
		x, y := w.screen.onPicture(m.at)
		w.shared.latches.Pointer.Set(x, y, m.buttons&^m.ignored)
	}
}

// showCursor hides the cursor only over a full screen that has nothing to point at, or on which the mouse has come to rest.
func (w *Window) showCursor() {
	const framesToRest = 3 * isa.FramesPerSecond
	m := &w.inputs.mouse
	m.still = min(m.still+1, framesToRest)
	hasTarget := w.game.readsPointer || w.game.isMenu || w.help != nil || w.screen.content.Bar != nil
	if hide := w.settings.FullScreen && (!hasTarget || m.still == framesToRest); hide != w.cursorHidden {
		w.cursorHidden = hide
		w.device.ShowCursor(!hide)
	}
}

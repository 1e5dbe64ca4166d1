//go:build !js

package browser

import (
	"encoding/json"
	"fmt"
)

// Point is in CSS pixels from the window's corner.
type Point struct{ X, Y float64 }

// Box is where an element lies, in CSS pixels.
type Box struct{ Left, Top, Right, Bottom float64 }

// At returns the point that lies these fractions of the way across and down.
func (b Box) At(across, down float64) Point {
	return Point{b.Left + across*(b.Right-b.Left), b.Top + down*(b.Bottom-b.Top)}
}

// Centre returns the middle of the box.
func (b Box) Centre() Point { return b.At(0.5, 0.5) }

// Buttons are bits, as in MouseEvent.buttons.
type Buttons int

// The mouse's buttons.
const (
	Left Buttons = 1 << iota
	Right
	Middle
)

// BoxOf waits for an element, and returns where it lies.
func (b *Tab) BoxOf(selector string) Box {
	b.Helper()
	b.AwaitShown(selector)
	return Evaluate[Box](b, "find(%q).getBoundingClientRect().toJSON()", selector)
}

// Target waits until an element is enabled and not covered, scrolls to it, and returns its middle.
func (b *Tab) Target(selector string) (at Point) {
	b.Helper()
	b.Until(func() error {
		text, err := b.driver.evaluate(fmt.Sprintf("findTarget(%q)", selector))
		if err != nil {
			return fmt.Errorf("%s cannot be clicked: %w", selector, err)
		}
		return json.Unmarshal(text, &at)
	})
	return at
}

// Mouse moves the mouse, and then holds just these buttons.
func (b *Tab) Mouse(at Point, buttons Buttons) { b.Check(b.driver.mouse(at, buttons)) }

// Drag presses buttons at the first point, moves through the others, and lets go.
func (b *Tab) Drag(buttons Buttons, path ...Point) {
	for _, at := range path {
		b.Mouse(at, buttons)
	}
	b.Mouse(path[len(path)-1], 0)
}

// ClickAt clicks the left button.
func (b *Tab) ClickAt(at Point) { b.Drag(Left, at) }

// Click clicks an element's [Tab.Target].
func (b *Tab) Click(selector string) {
	b.Helper()
	b.ClickAt(b.Target(selector))
}

// RightClick clicks an element with the right button.
func (b *Tab) RightClick(selector string) {
	b.Helper()
	b.Drag(Right, b.Target(selector))
}

// DoubleClick clicks an element twice.
func (b *Tab) DoubleClick(selector string) {
	b.Helper()
	b.DoubleClickAt(b.Target(selector))
}

// DoubleClickAt clicks the left button twice.
func (b *Tab) DoubleClickAt(at Point) { b.Check(b.driver.doubleClick(at)) }

// Hover moves the mouse onto an element.
func (b *Tab) Hover(selector string) {
	b.Helper()
	b.Mouse(b.Target(selector), 0)
}

// Wheel scrolls by so many pixels.
func (b *Tab) Wheel(at Point, right, down int) { b.Check(b.driver.wheel(at, right, down)) }

// Package pentomino holds the tests that play the cartridge from outside.
package pentomino

import (
	"strings"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

var project = harness.Builtin("pentomino")

type console struct{ *harness.Console }

func powerOn(t *testing.T, boot vm.Boot) *console { return &console{project.PowerOn(t, boot)} }

// frame runs a frame, and reports whether it reached its wait in time.
func (c *console) frame(buttons isa.Buttons) bool {
	c.Run(1, buttons)
	return !c.Late()
}

// settle runs frames until one reaches its wait.
func (c *console) settle() {
	c.T.Helper()
	for !c.frame(0) {
	}
}

// tap presses a button and lets it go.
func (c *console) tap(button isa.Buttons) {
	c.T.Helper()
	c.frame(button)
	c.settle()
}

// shows reports whether some text is on the screen.
func (c *console) shows(text string) bool {
	screen := make([]byte, isa.MapWidth*isa.MapHeight)
	for i := range screen {
		screen[i] = c.Mem[int(isa.MapFront)+2*i]
	}
	return strings.Contains(string(screen), text)
}

// choose goes from power-on to a form in the menu.
func (c *console) choose(form int) {
	c.T.Helper()
	c.settle()
	perSet := c.Get("FORMS_PER_SET")
	if form >= perSet {
		c.tap(isa.BtnRight)
	}
	for range form % perSet {
		c.tap(isa.BtnDown)
	}
}

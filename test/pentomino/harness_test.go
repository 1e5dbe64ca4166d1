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

// console is the running cartridge and what it has written.
type console struct {
	*vm.Machine
	t      *testing.T
	output strings.Builder
}

func powerOn(t *testing.T, boot vm.Boot) *console {
	t.Helper()
	m := project.PowerOn(t, boot)
	c := &console{Machine: m, t: t}
	m.Output = &c.output
	return c
}

// frame runs a frame, and reports whether it reached its wait in time.
func (c *console) frame(buttons isa.Buttons) bool {
	c.t.Helper()
	if c.RunFrame(vm.Pads{buttons}) == vm.Faulted {
		c.t.Fatalf("frame %d: %v in %s", c.Frame, c.Fault(), c.Cartridge().Debug.ProcAt(c.PC).Name)
	}
	return c.Cycles == c.CyclesAtWait
}

// settle runs frames until one reaches its wait.
func (c *console) settle() {
	c.t.Helper()
	for !c.frame(0) {
	}
}

// tap presses a button and lets it go.
func (c *console) tap(button isa.Buttons) {
	c.t.Helper()
	c.frame(button)
	c.settle()
}

func (c *console) value(name string) int {
	c.t.Helper()
	symbol, ok := c.Cartridge().Debug.Symbol(name)
	if !ok {
		c.t.Fatalf("no symbol %s", name)
	}
	return int(symbol.Value)
}

// field returns the memory of a struct variable's field.
func (c *console) field(variable, name string) []byte {
	c.t.Helper()
	debug := c.Cartridge().Debug
	symbol, _ := debug.Symbol(variable)
	for _, field := range debug.Type(symbol.Type).Fields {
		if field.Name == name {
			return c.Mem[int(symbol.Value)+field.Offset:][:debug.Type(field.Type).Size]
		}
	}
	c.t.Fatalf("no field %s.%s", variable, name)
	return nil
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
	c.t.Helper()
	c.settle()
	perSet := c.value("FORMS_PER_SET")
	if form >= perSet {
		c.tap(isa.BtnRight)
	}
	for range form % perSet {
		c.tap(isa.BtnDown)
	}
}

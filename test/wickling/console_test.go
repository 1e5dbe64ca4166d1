// Package wickling holds the tests that play the cartridge from outside.
package wickling

import (
	"testing"

	"kocka/inspect"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

var project = harness.Builtin("wickling")

// console is the running cartridge.
type console struct {
	*harness.Console
	// busiest is the most cycles that a frame has taken.
	busiest uint64
}

func powerOn(t *testing.T, boot vm.Boot) *console {
	c := &console{Console: project.PowerOn(t, boot)}
	c.MustRun = true
	return c
}

// hold runs frames, none of which may fault or run out of cycles.
func (c *console) hold(buttons isa.Buttons, frames int) {
	for range frames {
		before := c.Cycles
		c.Run(1, buttons)
		if c.Late() {
			c.T.Fatalf("frame %d: out of cycles at %s", c.Frame, inspect.Where(c.Cartridge(), c.PC))
		}
		c.busiest = max(c.busiest, c.Cycles-before)
	}
}

// start presses START, and waits for the fades that follow.
func (c *console) start() {
	c.hold(0, 1)
	c.hold(isa.BtnStart, 1)
	c.hold(0, 40)
}

// inside reports whether a proc is on the call stack.
func (c *console) inside(proc string) bool {
	for _, address := range c.Backtrace() {
		if c.Cartridge().Debug.ProcAt(address).Name == proc {
			return true
		}
	}
	return false
}

func (c *console) heroIs(state string) bool { return c.Get("hero.state") == c.Get(state) }

// Package wickling holds the tests that play the cartridge from outside.
package wickling

import (
	"encoding/binary"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

var project = harness.Builtin("wickling")

// console is the running cartridge.
type console struct {
	*vm.Machine
	t       *testing.T
	symbols map[string]int
	// busiest is the most cycles that a frame has taken.
	busiest uint64
}

func powerOn(t *testing.T, boot vm.Boot) *console {
	t.Helper()
	m := project.PowerOn(t, boot)
	cartridge := m.Cartridge()
	c := &console{Machine: m, t: t, symbols: map[string]int{}}
	for _, symbol := range cartridge.Debug.Symbols {
		c.symbols[symbol.Name] = int(symbol.Value)
	}
	for _, name := range []string{"hero", "things"} {
		symbol, _ := cartridge.Debug.Symbol(name)
		record := cartridge.Debug.Type(symbol.Type)
		if len(record.Fields) == 0 {
			record = cartridge.Debug.Type(record.Elem)
		}
		c.symbols["sizeof "+name] = record.Size
		for _, field := range record.Fields {
			c.symbols[name+"."+field.Name] = int(symbol.Value) + field.Offset
		}
	}
	return c
}

// hold runs frames, none of which may fault or run out of cycles.
func (c *console) hold(buttons isa.Buttons, frames int) {
	for range frames {
		before := c.Cycles
		if c.RunFrame(vm.Pads{buttons}) != vm.FrameEnded {
			c.t.Fatalf("frame %d: stopped in %s: %v", c.Frame, c.proc(), c.Fault())
		} else if c.Cycles != c.CyclesAtWait {
			c.t.Fatalf("frame %d: out of cycles in %s", c.Frame, c.proc())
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

func (c *console) proc() string { return c.Cartridge().Debug.ProcAt(c.PC).Name }

// inside reports whether a proc is on the call stack.
func (c *console) inside(proc string) bool {
	for _, address := range c.Backtrace() {
		if c.Cartridge().Debug.ProcAt(address).Name == proc {
			return true
		}
	}
	return false
}

// value returns a constant, or the address of a variable or of a field of hero or things[0].
func (c *console) value(name string) int {
	value, known := c.symbols[name]
	if !known {
		c.t.Fatalf("no symbol %s", name)
	}
	return value
}

func (c *console) word(address int) int {
	return int(int16(binary.LittleEndian.Uint16(c.Mem[address:])))
}

func (c *console) read(name string) int { return c.word(c.value(name)) }

func (c *console) heroIs(state string) bool { return c.read("hero.state") == c.value(state) }

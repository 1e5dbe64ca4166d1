// Package lib holds the library's tests that need a model or statistics. The
// rest are test blocks in its files.
package library

import (
	"strings"
	"testing"
	"testing/fstest"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// console is a running cartridge and what it has written.
type console struct {
	*vm.Machine
	t      *testing.T
	output strings.Builder
}

// powerOn assembles a source, which must draw no diagnostic, and starts it.
func powerOn(t *testing.T, source string, boot vm.Boot) *console {
	t.Helper()
	project := fstest.MapFS{"main.kasm": {Data: []byte(source)}}
	m := harness.From(project).PowerOn(t, boot)
	c := &console{Machine: m, t: t}
	m.Output = &c.output
	return c
}

// run runs some frames, or until the cartridge halts.
func (c *console) run(frames int, pads vm.Pads) {
	c.t.Helper()
	for range frames {
		switch c.RunFrame(pads) {
		case vm.Faulted:
			c.t.Fatal(c.Fault())
		case vm.Halted:
			return
		}
	}
}

func (c *console) address(name string) isa.Addr {
	c.t.Helper()
	symbol, ok := c.Cartridge().Debug.Symbol(name)
	if !ok {
		c.t.Fatalf("no symbol %s", name)
	}
	return isa.Addr(symbol.Value)
}

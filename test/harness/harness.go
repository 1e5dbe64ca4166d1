// Package harness assembles, starts and plays cartridges for tests.
package harness

import (
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"kocka/asm"
	"kocka/cart"
	"kocka/inspect"
	_ "kocka/native" // cartridges are tested as they are played
	"kocka/roms"
	"kocka/vm"
	"kocka/vm/isa"
)

// Proving reports whether long tests should run whole, as `make prove` asks, and not as samples.
func Proving() bool { return os.Getenv("KOCKA_PROVE") == "1" }

// Effort returns full if [Proving], and otherwise sample.
func Effort(sample, full int) int {
	if Proving() {
		return full
	}
	return sample
}

// Project assembles its main.kasm when it is first called, and keeps the result.
type Project func() (*cart.Cartridge, asm.Diagnostics)

// From returns the project in a folder.
func From(folder fs.FS) Project {
	return sync.OnceValues(func() (*cart.Cartridge, asm.Diagnostics) {
		return asm.Assemble(folder, "main.kasm", asm.Options{Library: roms.Library})
	})
}

// Source returns a project of one file.
func Source(text string) Project { return From(fstest.MapFS{"main.kasm": {Data: []byte(text)}}) }

// Builtin returns the project of a built-in cartridge.
func Builtin(name string) Project {
	folder, _ := roms.Source(name)
	return From(folder)
}

// Cartridge returns what the project builds to. It allows warnings.
func (p Project) Cartridge(t testing.TB) *cart.Cartridge {
	t.Helper()
	c, diagnostics := p()
	if c == nil {
		t.Fatal(diagnostics)
	}
	return c
}

// PowerOn starts a console with the project, which must build without warnings.
func (p Project) PowerOn(t testing.TB, boot vm.Boot) *Console {
	t.Helper()
	c, diagnostics := p()
	if len(diagnostics) > 0 {
		t.Fatal(diagnostics)
	}
	return Start(t, c, boot)
}

// Console is a machine that fails its test at a fault, or at a name that the cartridge does not have.
type Console struct {
	*vm.Machine
	T       testing.TB
	Printed strings.Builder
	// MustRun makes a halt fail the test too.
	MustRun bool

	values map[string]*inspect.Value
}

// Start powers on a console.
func Start(t testing.TB, cartridge *cart.Cartridge, boot vm.Boot) *Console {
	t.Helper()
	m, err := vm.New(cartridge, boot)
	if err != nil {
		t.Fatal(err)
	}
	c := &Console{Machine: m, T: t, values: map[string]*inspect.Value{}}
	m.Output = &c.Printed
	return c
}

// RunPads runs one frame.
func (c *Console) RunPads(pads vm.Pads) { c.RunInput(vm.Input{Pads: pads}) }

// RunInput runs one frame, with the pointers too.
func (c *Console) RunInput(input vm.Input) {
	switch stop := c.RunFrameWith(input); {
	case stop == vm.Faulted:
		c.T.Fatalf("frame %d: %s", c.Frame, inspect.FaultReport(c.Cartridge(), c.Fault()))
	case stop == vm.Halted && c.MustRun:
		c.T.Fatalf("frame %d: %s", c.Frame, inspect.Report(c.Cartridge(), c.PC, "the cartridge has halted"))
	}
}

// Run runs some frames with buttons held on pad 1.
func (c *Console) Run(frames int, held isa.Buttons) {
	for range frames {
		c.RunPads(vm.Pads{held})
	}
}

// Late reports whether the last frame ran out of cycles before its wait.
func (c *Console) Late() bool { return c.Cycles != c.CyclesAtWait }

// Value returns the place or the constant that a path such as "p1.queue[2]" names. For its number now, use Get.
func (c *Console) Value(name string) *inspect.Value {
	known := c.values[name]
	if known == nil {
		v, err := inspect.Globals(c.Machine).Evaluate(name)
		if err != nil {
			c.T.Fatal(err)
		}
		known, c.values[name] = &v, &v
	}
	return known
}

// Bytes returns the memory of a variable. It is not a copy.
func (c *Console) Bytes(name string) []byte {
	v := c.Value(name)
	return c.Mem[v.Addr:][:v.Type.Size]
}

// Get returns a number in memory, or a constant.
func (c *Console) Get(name string) int {
	v := c.Value(name)
	if v.Place != inspect.InMemory || !v.IsNumber() {
		return int(v.Int())
	}
	return int(v.Type.Get(c.Mem[v.Addr:]))
}

// Set writes a number.
func (c *Console) Set(name string, value int) {
	if err := c.Value(name).Type.Put(c.Bytes(name), int64(value)); err != nil {
		c.T.Fatalf("%s: %v", name, err)
	}
}

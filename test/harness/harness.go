// Package harness has what the tests that play cartridges share.
package harness

import (
	"io/fs"
	"os"
	"sync"
	"testing"

	"kocka/asm"
	"kocka/cart"
	"kocka/roms"
	"kocka/vm"
)

// Proving reports whether long tests should run whole, as `make prove` asks, and not as samples.
func Proving() bool { return os.Getenv("KOCKA_PROVE") == "1" }

// Project assembles its main.kasm when it is first called, and keeps the result.
type Project func() (*cart.Cartridge, asm.Diagnostics)

// From returns the project in a folder.
func From(folder fs.FS) Project {
	return sync.OnceValues(func() (*cart.Cartridge, asm.Diagnostics) {
		return asm.Assemble(folder, "main.kasm", asm.Options{Library: roms.Library})
	})
}

// Builtin returns the project of a built-in cartridge.
func Builtin(name string) Project {
	folder, _ := roms.Source(name)
	return From(folder)
}

// PowerOn starts a console with the project, which must draw no diagnostic.
func (p Project) PowerOn(t testing.TB, boot vm.Boot) *vm.Machine {
	t.Helper()
	c, diagnostics := p()
	if len(diagnostics) > 0 {
		t.Fatal(diagnostics)
	}
	m, err := vm.New(c, boot)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

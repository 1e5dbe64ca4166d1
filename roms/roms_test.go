package roms

import (
	"io/fs"
	"slices"
	"testing"
)

func TestSourceFindsOnlyCartridges(t *testing.T) {
	if !slices.Contains(Names(), "pentomino") {
		t.Errorf("Names() = %v", Names())
	}
	for _, name := range Names() {
		source, ok := Source(name)
		if !ok {
			t.Fatalf("no source for %s", name)
		}
		if _, err := fs.Stat(source, "main.kasm"); err != nil {
			t.Error(err)
		}
	}
	for _, name := range []string{"", ".", "lib", "pentomino/", "../roms", "*"} {
		if _, ok := Source(name); ok {
			t.Errorf("Source(%q) found a cartridge", name)
		}
	}
}

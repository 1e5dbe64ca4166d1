package roms

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestEverySourceIsEmbeddedAndNoGoFile(t *testing.T) {
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.Contains(name, "/") {
			return err
		}
		_, err = fs.Stat(files, name)
		switch embedded, ext := err == nil, path.Ext(name); {
		case embedded && ext == ".go":
			t.Errorf("%s is embedded: move it nearer the top of its cartridge", name)
		case !embedded && (ext == ".kasm" || ext == ".png"):
			t.Errorf("%s is not embedded", name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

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

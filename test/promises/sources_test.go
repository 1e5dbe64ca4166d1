package promises

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"kocka/asm"
	"kocka/cart"
)

// forEachSource visits every source of a release that the release can build,
// and a game that was written from its manual alone.
func forEachSource(t *testing.T, old released, test func(t *testing.T, main string, built *cart.Cartridge)) {
	scrap, err := filepath.Abs("testdata/scrap/main.kasm")
	if err != nil {
		t.Fatal(err)
	}
	mains := map[string]string{"scrap": scrap}
	err = fs.WalkDir(os.DirFS(old.Folder), ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".kasm" {
			mains[name] = old.path(name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	folder, count := t.TempDir(), 0
	for name, main := range mains {
		if old.kocka.try(t, folder, "", "build", main, "--strip", "-o", "out.k16").status != 0 {
			continue // a part of a project, or an example of an error
		}
		built, err := cart.Decode(read(t, folder, "out.k16"))
		if err != nil {
			t.Fatal(err)
		}
		count++
		t.Run(name, func(t *testing.T) { test(t, main, built) })
	}
	if count < 30 {
		t.Errorf("the release built only %d sources", count)
	}
}

func TestSourcesAssembleToTheSameCodeDataAndAssets(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old released) {
		options := asm.Options{Library: os.DirFS(old.path("roms/lib"))}
		forEachSource(t, old, func(t *testing.T, main string, want *cart.Cartridge) {
			built, diagnostics := asm.Assemble(os.DirFS(filepath.Dir(main)), filepath.Base(main), options)
			if built == nil {
				t.Fatal(diagnostics)
			}
			built.Debug = nil
			file, err := cart.Encode(built)
			if err != nil {
				t.Fatal(err)
			}
			got, err := cart.Decode(file)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("the cartridge differs from the release's (%v)", err)
			}
		})
	})
}

func TestSourcesWorkWithTodaysLibrary(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old released) {
		forEachSource(t, old, func(t *testing.T, main string, _ *cart.Cartridge) {
			folder := t.TempDir()
			today.run(t, folder, "", "build", main, "-o", "out.k16")
			if strings.HasSuffix(main, "main.kasm") && old.kocka.try(t, folder, "", "test", main).status == 0 {
				today.run(t, folder, "", "test", main)
			}
		})
	})
}

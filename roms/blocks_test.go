package roms_test

import (
	"path/filepath"
	"testing"

	"kocka/internal/load"
	"kocka/internal/romtest"
	"kocka/vm"
)

// TestBlocks runs the test blocks of the library, its examples and the pentomino cartridge.
func TestBlocks(t *testing.T) {
	sources, err := filepath.Glob("lib/*.kasm")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range append(sources, "lib/examples/music-demo.kasm", "pentomino/main.kasm") {
		t.Run(name, func(t *testing.T) {
			source, err := load.Cartridge(name, load.Options{Tests: true})
			if err != nil {
				t.Fatal(err)
			}
			if len(source.Tests) == 0 || len(source.Diagnostics) > 0 {
				t.Fatalf("%d tests, diagnostics: %v", len(source.Tests), source.Diagnostics)
			}
			runner, err := romtest.New(&source.Program, vm.Boot{})
			if err != nil {
				t.Fatal(err)
			}
			for _, test := range source.Tests {
				if failure := runner.Run(test).Failure; failure != "" {
					t.Errorf("%s: %s", test.Name, failure)
				}
			}
		})
	}
}

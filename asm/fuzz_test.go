package asm_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kocka/asm"
	"kocka/cart"
)

// addSeeds adds files whole and, so that mutations stay small, by paragraphs.
func addSeeds(f *testing.F, pattern string) {
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
		if paragraphs := strings.Split(string(data), "\n\n"); len(paragraphs) > 1 {
			for i := 0; i < len(paragraphs); i += 3 {
				f.Add(strings.Join(paragraphs[i:min(i+3, len(paragraphs))], "\n"))
			}
		}
	}
}

// TestMain cuts short the shrinking of each new input. Go allows it a minute, which for a source
// of a few hundred bytes is used in full, and leaves a campaign no time to try others.
func TestMain(m *testing.M) {
	testing.Init()
	if err := flag.Set("test.fuzzminimizetime", "20x"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func FuzzSource(f *testing.F) {
	addSeeds(f, "testdata/*/*.kasm")
	for i := range statementForms {
		f.Add(funcFrom([]byte{byte(i), byte(7 * i), byte(11 * i), byte(13 * i), byte(17 * i)}))
	}
	f.Fuzz(checkSource)
}

// checkSource wants no panic from any source, and of one that assembles, that
// formatting and disassembly both keep the program.
func checkSource(t *testing.T, source string) {
	index := asm.Analyze(project("m", source), "m", asm.Options{})
	index.Visible(asm.Location{File: "m", Line: strings.Count(source, "\n")})
	c, text := index.Cartridge, index.Diagnostics.String()
	if (c == nil) != index.Diagnostics.HasErrors() {
		t.Fatalf("cartridge: %v; diagnostics: %s", c != nil, text)
	}
	if _, diagnostics := asm.Format("m", []byte(source)); diagnostics != nil {
		return
	}
	formatted := mustFormat(t, source)
	if c == nil {
		return
	}
	if _, err := cart.Encode(c); err != nil {
		t.Fatal(err)
	}
	again, diagnostics := asm.Assemble(project("m", formatted), "m", asm.Options{Tests: true})
	if again == nil {
		t.Fatalf("%s\n%s", diagnostics, formatted)
	}
	sameProgram(t, again, c)
	checkRoundTrip(t, c)
}

func FuzzTiledMap(f *testing.F) {
	addSeeds(f, "testdata/tiled/*")
	f.Fuzz(func(t *testing.T, file string) {
		const source = emptyMain + "enum COIN, START\nasset a = map(\"m\", \"Pôda\")\nasset b = objects(\"m\")"
		if c, diagnostics := assemble(source, "m", file); c == nil && !diagnostics.HasErrors() || c != nil && c.Validate() != nil {
			t.Fatalf("neither a valid cartridge nor an error: %s", diagnostics)
		}
	})
}

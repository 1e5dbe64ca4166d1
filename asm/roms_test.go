package asm_test

import (
	"io/fs"
	"os"
	"path"
	"testing"

	"kocka/asm"
	"kocka/roms"
)

// eachProgram runs a subtest for each built-in cartridge, library file and library example.
func eachProgram(t *testing.T, test func(t *testing.T, fsys fs.FS, main string)) {
	for _, pattern := range []string{"*/main.kasm", "lib/*.kasm", "lib/examples/*.kasm"} {
		names, _ := fs.Glob(os.DirFS("../roms"), pattern)
		for _, name := range names {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(t, os.DirFS(path.Join("../roms", path.Dir(name))), path.Base(name))
			})
		}
	}
}

func TestBuiltinSourcesPassTheirTestsWithoutWarnings(t *testing.T) {
	eachProgram(t, func(t *testing.T, fsys fs.FS, main string) {
		program := asm.Build(fsys, main, asm.Options{Library: roms.Library, Tests: true})
		runTestBlocks(t, program)
		if len(program.Tests) == 0 && (!program.HasMain || main == "main.kasm") {
			t.Error("a library file or a cartridge needs tests")
		}
	})
}

func TestBuiltinCartridgesSurviveDisassembly(t *testing.T) {
	for _, name := range roms.Names() {
		source, _ := roms.Source(name)
		c, diagnostics := asm.Assemble(source, "main.kasm", asm.Options{Library: roms.Library})
		if diagnostics != nil {
			t.Fatalf("%s: %s", name, diagnostics)
		}
		checkRoundTrip(t, c)
		checkRoundTrip(t, c.Stripped())
	}
}

func TestBuiltinSourcesAreFormatted(t *testing.T) {
	for name, file := range readAll(t, os.DirFS("../roms"), func(text string) string { return text }) {
		if path.Ext(name) == ".kasm" && mustFormat(t, string(file.Data)) != string(file.Data) {
			t.Errorf("roms/%s is not formatted: run kocka fmt -w roms", name)
		}
	}
}

package asm_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/diff"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/debug/testrun"
	"kocka/roms"
	"kocka/vm"
)

// eachSource runs a subtest for each source in a folder of testdata.
func eachSource(t *testing.T, folder string, test func(t *testing.T, fsys fs.FS, name string)) {
	fsys := os.DirFS(filepath.Join("testdata", folder))
	names, _ := fs.Glob(fsys, "*.kasm")
	if len(names) == 0 {
		t.Fatalf("testdata/%s has no sources", folder)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) { test(t, fsys, name) })
	}
}

// checkGolden compares a result with the .want file beside its source. UPDATE=1 rewrites that.
func checkGolden(t *testing.T, folder, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", folder, strings.TrimSuffix(name, ".kasm")+".want")
	if os.Getenv("UPDATE") == "1" {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil || got != string(want) {
		t.Errorf("%v\n%s", err, diff.Diff(path, want, "got", []byte(got)))
	}
}

// project makes files of pairs of a name and a text.
func project(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

func assemble(main string, others ...string) (*cart.Cartridge, asm.Diagnostics) {
	return asm.Assemble(project(append(others, "main.kasm", main)...), "main.kasm", asm.Options{Library: roms.Library})
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func mustAssemble(t failer, main string, others ...string) *cart.Cartridge {
	t.Helper()
	c, diagnostics := assemble(main, others...)
	if c == nil {
		t.Fatalf("%s", diagnostics)
	}
	if err := c.Validate(); err != nil {
		t.Fatalf("%v", err)
	}
	return c
}

// sameProgram compares cartridges except for their debug information.
func sameProgram(t failer, got, want *cart.Cartridge) {
	t.Helper()
	gotFile, gotErr := cart.Encode(got.Stripped())
	wantFile, wantErr := cart.Encode(want.Stripped())
	if gotErr != nil || wantErr != nil || !reflect.DeepEqual(gotFile, wantFile) {
		t.Fatalf("the programs differ (%v, %v):\n%.2000s", gotErr, wantErr,
			diff.Diff("want", []byte(asm.Disassemble(want.Stripped())), "got", []byte(asm.Disassemble(got.Stripped()))))
	}
}

func runTestBlocks(t *testing.T, program *asm.Program) {
	t.Helper()
	if len(program.Diagnostics) > 0 {
		t.Fatal(program.Diagnostics)
	}
	if err := program.Cartridge.Validate(); err != nil {
		t.Fatal(err)
	}
	runner, err := testrun.New(program, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range program.Tests {
		if failure := runner.Run(test).Failure; failure != "" {
			t.Errorf("%s\n%s", test.Name, failure)
		}
	}
}

func TestDiagnostics(t *testing.T) {
	eachSource(t, "diagnostics", func(t *testing.T, fsys fs.FS, name string) {
		c, diagnostics := asm.Assemble(fsys, name, asm.Options{Library: roms.Library})
		if (c == nil) != diagnostics.HasErrors() {
			t.Errorf("cartridge: %v; errors: %v", c != nil, diagnostics.HasErrors())
		}
		checkGolden(t, "diagnostics", name, diagnostics.String())
	})
}

// The sources in testdata/language check themselves, with asserts and test blocks.
func TestLanguage(t *testing.T) {
	eachSource(t, "language", func(t *testing.T, fsys fs.FS, name string) {
		program := asm.Build(fsys, name, asm.Options{Library: roms.Library, Tests: true})
		runTestBlocks(t, program)
		if len(program.Tests) == 0 {
			t.Error("no test ran")
		}
	})
}

func TestSourceAsPeopleSaveIt(t *testing.T) {
	variants := map[string]func(string) string{
		"byte-order mark": func(s string) string { return "\uFEFF" + s },
		"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
	}
	for _, folder := range []string{"language", "diagnostics"} {
		eachSource(t, folder, func(t *testing.T, fsys fs.FS, name string) {
			want := asm.Build(readAll(t, fsys, strings.Clone), name, asm.Options{Library: roms.Library, Tests: true})
			for variant, change := range variants {
				got := asm.Build(readAll(t, fsys, change), name, asm.Options{Library: roms.Library, Tests: true})
				if got.Diagnostics.String() != want.Diagnostics.String() {
					t.Fatalf("with %s:\n%s", variant, got.Diagnostics)
				}
				if want.Cartridge != nil {
					sameProgram(t, got.Cartridge, want.Cartridge)
				}
			}
		})
	}
}

// readAll copies a folder, changing each source.
func readAll(t *testing.T, fsys fs.FS, change func(string) string) fstest.MapFS {
	copied := fstest.MapFS{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		if filepath.Ext(name) == ".kasm" {
			data = []byte(change(string(data)))
		}
		copied[name] = &fstest.MapFile{Data: data}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return copied
}

func mustFormat(t *testing.T, source string) string {
	t.Helper()
	formatted, diagnostics := asm.Format("source", []byte(source))
	if diagnostics != nil {
		t.Fatal(diagnostics)
	}
	if again, _ := asm.Format("source", formatted); string(again) != string(formatted) {
		t.Fatalf("formatting twice differs:\n%s", diff.Diff("once", formatted, "twice", again))
	}
	return string(formatted)
}

func TestFormat(t *testing.T) {
	eachSource(t, "format", func(t *testing.T, fsys fs.FS, name string) {
		source, _ := fs.ReadFile(fsys, name)
		checkGolden(t, "format", name, mustFormat(t, string(source)))
	})
}

func TestFormatKeepsTheProgram(t *testing.T) {
	eachSource(t, "language", func(t *testing.T, fsys fs.FS, name string) {
		options := asm.Options{Library: roms.Library, Tests: true}
		before, _ := asm.Assemble(fsys, name, options)
		after, diagnostics := asm.Assemble(readAll(t, fsys, func(s string) string { return mustFormat(t, s) }), name, options)
		if after == nil {
			t.Fatal(diagnostics)
		}
		sameProgram(t, after, before)
	})
}

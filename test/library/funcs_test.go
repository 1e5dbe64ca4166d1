package library

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"kocka/asm"
	"kocka/internal/debug/testrun"
	"kocka/roms"
	"kocka/vm"
)

func TestFuncsCallTheLibrary(t *testing.T) {
	program := asm.Build(os.DirFS("testdata"), "funcs.kasm", asm.Options{Library: roms.Library, Tests: true})
	if len(program.Diagnostics) > 0 || len(program.Tests) == 0 {
		t.Fatal(len(program.Tests), "tests;", program.Diagnostics)
	}
	runner, err := testrun.New(program, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range program.Tests {
		if failure := runner.Run(test).Failure; failure != "" {
			t.Errorf("%s: %s", test.Name, failure)
		}
	}
}

func TestMisuseFromAFuncIsRefused(t *testing.T) {
	const start = "include \"game.kasm\"\nvar b: Body\nvar score: long\nfunc main\nlocal v = 1.5\n"
	for line, want := range map[string]string{
		"v = sprite_clear()":           "sprite_clear gives no result",
		"local x, y = body_move(b)":    "body_move gives no result",
		"text_print(1, 1, v)":          `write f"{v}"`,
		"text_centred(1, 1, score)":    `write f"{score}"`,
		"sprite_text(1, 1, b.x, PAL0)": `write f"{b.x}"`,
	} {
		folder := fstest.MapFS{"main.kasm": {Data: []byte(start + line + "\nend\n")}}
		built, diagnostics := asm.Assemble(folder, "main.kasm", asm.Options{Library: roms.Library})
		if built != nil || !strings.Contains(diagnostics.String(), want) {
			t.Errorf("%s: want an error with %q, got:\n%s", line, want, diagnostics)
		}
	}
}

// Without a stated type, a func would take a negative result for a large word.
func TestEveryResultHasAType(t *testing.T) {
	untyped := regexp.MustCompile(`(?m)^;.*\bReturns\b.*\n(?:;.*\n)*proc ([a-z]\w*)\(.*\)$`)
	names, err := fs.Glob(roms.Library, "*.kasm")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	for _, name := range names {
		source, err := fs.ReadFile(roms.Library, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range untyped.FindAllSubmatch(source, -1) {
			t.Errorf("%s: %s needs -> and the types of its results", name, match[1])
		}
	}
}

package library

import (
	"io/fs"
	"os"
	"regexp"
	"testing"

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

package library

import (
	"io/fs"
	"testing"

	"kocka/roms"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

func TestExamplesRun(t *testing.T) {
	outputs := map[string]string{
		"examples/format-demo.kasm": "1:07.50\n000042\n",
		"examples/long-demo.kasm":   "4294967295\n",
		"examples/string-demo.kasm": "12 it is\n",
	}
	names, err := fs.Glob(roms.Library, "examples/*.kasm")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			source, err := fs.ReadFile(roms.Library, name)
			if err != nil {
				t.Fatal(err)
			}
			c := harness.Source(string(source)).PowerOn(t, vm.Boot{Arg: "level 12"})
			c.Run(60, 0)
			c.Run(60, isa.BtnA|isa.BtnRight)
			if want, ok := outputs[name]; ok && c.Printed.String() != want {
				t.Errorf("wrote %q, want %q", c.Printed.String(), want)
			}
		})
	}
}

func TestUnusedLibraryCostsNothing(t *testing.T) {
	const program = "proc main\nend\n"
	names, err := fs.Glob(roms.Library, "*.kasm")
	if err != nil {
		t.Fatal(err)
	}
	source := program
	for _, name := range names {
		source += `include "` + name + "\"\n"
	}
	bare, full := harness.Source(program).PowerOn(t, vm.Boot{}).Cartridge(), harness.Source(source).PowerOn(t, vm.Boot{}).Cartridge()
	if len(full.Code) != len(bare.Code) || len(full.Const) != len(bare.Const) || len(full.Assets) != 0 {
		t.Errorf("%d instructions, %d constant bytes and %d assets", len(full.Code), len(full.Const), len(full.Assets))
	}
}

package asm_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"kocka/asm"
	"kocka/cart"
	"kocka/roms"
)

func TestUnreachedLibraryCostsNothing(t *testing.T) {
	library := project("lib.kasm", `
		var used_var, unused_var: word
		data table: word = through_table, "text"
		data only_measured: byte[100] = 0
		asset unused_asset = data
			byte 1
		end
		const TABLE = table
		proc used
			ld r1, [used_var]
			return TABLE
		end
		proc through_table
		end
		proc unused
			return "unused text", unused_var, unused_asset
		end
		assert unused > 0
		test "the library's own"
			halt 1
		end`)
	const main = "include \"lib.kasm\"\nvar own_unused: byte\nproc main\ncall used()\nreturn sizeof(only_measured)\nend"
	program := asm.Build(project("main.kasm", main), "main.kasm", asm.Options{Library: library, Tests: true})
	if program.Diagnostics != nil {
		t.Fatal(program.Diagnostics)
	}
	var names []string
	for _, symbol := range program.Cartridge.Debug.Symbols {
		names = append(names, symbol.Name)
	}
	if want := strings.Fields("own_unused main used_var table TABLE used through_table"); !slices.Equal(names, want) {
		t.Errorf("symbols: %v, want %v", names, want)
	}
	if c := program.Cartridge; len(c.Code) != 7 || len(c.Const) != 9 || c.VarSize != 3 || c.Assets != nil || program.Tests != nil {
		t.Errorf("tests: %v\n%s", program.Tests, asm.Disassemble(c))
	}
}

func TestANormalBuildLeavesTestsOut(t *testing.T) {
	const program = "proc main\nmov r1, \"kept\"\nend\n"
	sameProgram(t, mustAssemble(t, "test \"t\"\nmov r1, \"dropped\"\nend\n"+program), mustAssemble(t, program))
}

func TestDefinesReplaceConstants(t *testing.T) {
	options := asm.Options{Defines: map[string]int64{"LEVEL": 9, "DEBUG": 1}}
	const source = emptyMain + "const LEVEL = 1\nconst NEXT = LEVEL + 1\nassert NEXT == 10 && DEBUG\n"
	if _, diagnostics := asm.Assemble(project("m", source), "m", options); diagnostics != nil {
		t.Error(diagnostics)
	}
	if _, diagnostics := asm.Assemble(project("m", source+"var DEBUG: word"), "m", options); !strings.Contains(diagnostics.String(), "also defined by -D") {
		t.Error(diagnostics)
	}
}

func TestTheSameSourceGivesTheSameBytes(t *testing.T) {
	eachSource(t, "language", func(t *testing.T, fsys fs.FS, name string) {
		build := func() []byte {
			c, _ := asm.Assemble(fsys, name, asm.Options{Library: roms.Library, Tests: true, Defines: map[string]int64{"P": 1, "Q": 2, "R": 3}})
			file, err := cart.Encode(c)
			if err != nil {
				t.Fatal(err)
			}
			return file
		}
		if first := build(); !bytes.Equal(first, build()) {
			t.Error("two builds differ")
		}
	})
}

// TestDebugInformation also fixes the code that each construct becomes.
func TestDebugInformation(t *testing.T) {
	eachSource(t, "debug", func(t *testing.T, fsys fs.FS, name string) {
		c, diagnostics := asm.Assemble(fsys, name, asm.Options{})
		if diagnostics != nil {
			t.Fatal(diagnostics)
		}
		text := asm.Listing(c) + "\n"
		for _, proc := range c.Debug.Procs {
			text += fmt.Sprintf("proc %s: %d-%d, body %d, saves {%s}\n", proc.Name, proc.First, proc.Last, proc.Body, proc.Saved)
			for _, l := range proc.Locals {
				text += fmt.Sprintf("    %s: %s in %s, %d-%d, parameter: %v\n", l.Name, c.Debug.TypeName(l.Type), l.Reg, l.First, l.Last, l.Param)
			}
		}
		for i, line := range c.Debug.Lines {
			if line.Origin != line.Pos {
				text += fmt.Sprintf("%d is line %d, from line %d\n", i+1, line.Line, line.Origin.Line)
			}
		}
		checkGolden(t, "debug", name, text+"\n"+asm.Disassemble(c))
	})
}

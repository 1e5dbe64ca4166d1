package asm_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"kocka/asm"
	"kocka/cart"
	"kocka/roms"
	"kocka/vm/isa"
)

func TestAMacroEqualsItsExpansionByHand(t *testing.T) {
	const start = "struct T\npad: byte[400]\nitems: word[2]\nend\nvar thing: T\nproc main(p: T, q: T)\nlocal n\nmov n, 0\n"
	// In each pair, $t is a pointer and $r a register: first the macro's lines, then what they become.
	pieces := [][2]string{
		{"repeat len($t.items), i\nst [$t.items[i]], $r\nend\n", "st [$t.items[0]], $r\nst [$t.items[1]], $r\n"},
		{"when sizeof($t.pad) > 1\nld $r, [$t.items]\nend\n", "ld $r, [$t.items]\n"},
		{"if $r > 3\nadd $r, $t\nend\n", "if $r > 3\nadd $r, $t\nend\n"},
		{"call main($t, $r + 1)\n", "call main($t, $r + 1)\n"},
		{"push $r, $t\npop $r, $t\n", "push $r, $t\npop $r, $t\n"},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var macros, uses, byHand string
		for i := range 3 {
			pointer, register := []string{"p", "q"}[random.IntN(2)], []string{"n", "r1", "r5", "r7"}[random.IntN(4)]
			macros += fmt.Sprintf("macro m%d(t, r)\n", i)
			for range 1 + random.IntN(3) {
				piece := pieces[random.IntN(len(pieces))]
				macros += strings.ReplaceAll(piece[0], "$", "")
				byHand += strings.NewReplacer("$t", pointer, "$r", register).Replace(piece[1])
			}
			macros += "end\n"
			uses += fmt.Sprintf("m%d %s, %s\n", i, pointer, register)
		}
		sameProgram(t, mustAssemble(t, macros+start+uses+"end"), mustAssemble(t, start+byHand+"end"))
	}
}

func TestARegisterGivenToAMacroIsKeptFromItsProcsLocals(t *testing.T) {
	const proc = "proc main\nlocal n\nmov n, 1\nmov %s, 2\nreturn n\nend\n"
	sameProgram(t, mustAssemble(t, "macro define(main, r)\n"+fmt.Sprintf(proc, "r")+"end\ndefine main, r5"), mustAssemble(t, fmt.Sprintf(proc, "r5")))
}

// In scopedSource, each store writes to the n that its line sees.
const scopedSource = `
include "lib.kasm"
id "scoped"
var n: word
macro counter(which)
	save n: word
	st [n], 1
end
proc other
	var n: word
	st [n], 2
end
proc main
	st [n], 3
	counter lives
	if r1 == 0
		var n: word
		st [n], 4
		counter level
		st [n], 5
	end
	repeat 2
		var n: word
		st [n], 6
	end
	st [n], 7
	call from_library
end`

func buildScoped(t *testing.T, source string) *cart.Cartridge {
	t.Helper()
	library := project("lib.kasm", "var n: word\nproc from_library\nst [n], 8\nend")
	c, diagnostics := asm.Assemble(project("m", source), "m", asm.Options{Library: library})
	if diagnostics != nil {
		t.Fatal(diagnostics)
	}
	return c
}

// storeTargets returns, in order, the name of what n resolves to at each store.
func storeTargets(t *testing.T, c *cart.Cartridge) string {
	t.Helper()
	var names []string
	for i, in := range c.Code {
		if in.Op != isa.St {
			continue
		}
		symbol, _ := c.Debug.Resolve("n", isa.CodeAddr(i+1))
		if symbol.Value != int64(in.Mem.Offset) {
			t.Errorf("at %s, n resolves to %+v", in, symbol)
		}
		names = append(names, symbol.Name)
	}
	return strings.Join(names, " ")
}

func TestNamesResolveByScopeAndSurviveEdits(t *testing.T) {
	const want = "library.n other.n n main.counter_lives.n main.block.n main.block.counter_level.n main.block.n main.block.n_2 main.block.n_3 n"
	edited := strings.Replace(scopedSource, "proc main\n", "var added: byte\nproc main\nif r2 == 0\nvar m: byte\nnop\nend\n", 1)
	for _, source := range []string{scopedSource, edited} {
		if got := storeTargets(t, buildScoped(t, source)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestEveryByteOfTheVariablesHasOneSymbol(t *testing.T) {
	cartridges := []*cart.Cartridge{buildScoped(t, scopedSource)}
	for _, name := range roms.Names() {
		source, _ := roms.Source(name)
		c, diagnostics := asm.Assemble(source, "main.kasm", asm.Options{Library: roms.Library})
		if c == nil {
			t.Fatal(diagnostics)
		}
		cartridges = append(cartridges, c)
	}
	for _, c := range cartridges {
		symbolsAt, named := make([]int, isa.MemorySize), map[string]bool{}
		for _, s := range c.Debug.Symbols {
			if named[s.Name] {
				t.Errorf("%s: two symbols are named %s", c.ID, s.Name)
			}
			named[s.Name] = true
			for i := 0; (s.Kind == cart.SymbolVar || s.Kind == cart.SymbolSave) && i < c.Debug.Type(s.Type).Size; i++ {
				symbolsAt[int(s.Value)+i]++
			}
		}
		for start, size := range map[isa.Addr]int{c.ConstEnd(): c.VarSize, isa.Save: c.SaveSize} {
			for i, count := range symbolsAt[start:][:size] {
				if count != 1 {
					t.Fatalf("%s: %#x has %d symbols", c.ID, int(start)+i, count)
				}
			}
		}
	}
}

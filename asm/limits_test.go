package asm_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"kocka/asm"
)

const emptyMain = "main: ret\n"

// numbered repeats a format, in which %[1]d counts from 0 and %[3]d from 1.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"%[2]s", i, "", i+1)
	}
	return text.String()
}

func includeChain(depth int) (files []string) {
	for i := range depth {
		files = append(files, fmt.Sprint(i, ".kasm"), fmt.Sprintf(`include "%d.kasm"`, i+1))
	}
	files[len(files)-1] = ""
	return append([]string{emptyMain + `include "0.kasm"`}, files...)
}

// A refusal that needs the whole tree, or the whole expansion, would allocate gigabytes.
func TestARunawaySourceIsRefusedInLittleMemory(t *testing.T) {
	for name, source := range map[string]string{
		"repeats":      "repeat 1000, i\nrepeat 1000, j\nrepeat 1000, k\nassert 1, \"x\"\nend\nend\nend",
		"macros":       "macro m(n)\nwhen n > 0\nm n - 1\nm n - 1\nend\nend\nm 40",
		"variables":    "repeat 900000\nvar a: byte\nend",
		"instructions": strings.Repeat("nop\n", 1_000_000),
		"formulas":     "var a: word\nfunc f\nwhen 1\n" + strings.Repeat("a=1\n", 1_000_000) + "end\nend",
		"func repeats": "var a: real\nfunc f\nrepeat 400000\na = a * a\nend\nend",
		"f-strings":    "var a: word\nfunc f\nrepeat 60000\nprint(f\"{a}{a}{a}{a}{a}{a}{a}{a}\")\nend\nend",
		"braces":       "data d: byte[2] = {" + strings.Repeat("0,", 2_000_000) + "}",
		"values":       "data d: byte = " + strings.Repeat("0,", 2_000_000) + "0",
	} {
		if name == os.Getenv("KOCKA_RUNAWAY") {
			if c, diagnostics := asm.Assemble(fstest.MapFS{"main.kasm": {Data: []byte(emptyMain + source)}}, "main.kasm", asm.Options{}); c != nil {
				t.Fatal("it builds:", diagnostics)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			if memory.HeapSys > 300<<20 {
				t.Fatalf("the refusal took %d MiB", memory.HeapSys>>20)
			}
		} else if os.Getenv("KOCKA_RUNAWAY") == "" {
			// Each needs a fresh heap, and a collector that cannot fall behind on a busy machine.
			alone := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
			alone.Env = append(os.Environ(), "KOCKA_RUNAWAY="+name, "GODEBUG=gcstoptheworld=1")
			if out, err := alone.CombinedOutput(); err != nil {
				t.Errorf("%s: %s", name, out)
			}
		}
	}
}

// Each case makes a main file and then pairs of other files' names and texts.
func TestLimits(t *testing.T) {
	alone := func(source string) []string { return []string{emptyMain + source} }
	for _, limit := range []struct {
		name    string
		most    int
		message string
		files   func(n int) []string
	}{
		{"source size", asm.MaxSourceSize, "limit of 4 MiB", func(n int) []string {
			const main = emptyMain + `include "a.kasm"`
			return []string{main, "a.kasm", strings.Repeat(";", n-len(main))}
		}},
		{"files", asm.MaxFiles, "limit of 256", func(n int) []string {
			files := alone(numbered(n-1, "include \"%[1]d.kasm\"\n"))
			for i := range n - 1 {
				files = append(files, fmt.Sprint(i, ".kasm"), "")
			}
			return files
		}},
		{"include depth", asm.MaxIncludeDepth, "limit of 32", includeChain},
		{"macro depth", asm.MaxMacroDepth, "limit of 64", func(n int) []string {
			return alone(fmt.Sprintf("macro m(n)\nwhen n > 1\nm n - 1\nend\nend\nm %d", n))
		}},
		{"expression depth", 256, "limit of 256", func(n int) []string {
			return alone("const A = " + strings.Repeat("(", n) + "1" + strings.Repeat(")", n))
		}},
		{"block depth", 256, "limit of 256", func(n int) []string {
			return alone(strings.Repeat("if r1 == 0\n", n) + strings.Repeat("end\n", n))
		}},
		{"instructions", 65535, "65535", func(n int) []string { return alone(fmt.Sprintf("x:\nrepeat %d\nnop\nend", n-1)) }},
		{"memory", 32512, "limit is 32512", func(n int) []string { return alone(fmt.Sprintf("data d: byte = 1\nvar v: byte[%d]", n-1)) }},
		{"save", 3840, "limit is 3840", func(n int) []string { return alone(fmt.Sprintf("save s: byte[%d]", n)) }},
		{"title", 256, "limit is 256", func(n int) []string { return alone(`title "` + strings.Repeat("x", n) + `"`) }},
		{"an asset's file", 65535, "limit of 65535", func(n int) []string {
			return append(alone(`asset a = file("a")`), "a", strings.Repeat("x", n))
		}},
		{"an asset's rows", 65535, "limit for one asset is 65535", func(n int) []string {
			return alone(`asset a = data` + "\n" + `byte "` + strings.Repeat("x", n) + "\"\nend")
		}},
		{"all assets", 128, "limit of 4 MiB", func(n int) []string {
			return append(alone(numbered(n, "asset a%[1]d = file(\"a\")\n")), "a", strings.Repeat("x", 32<<10))
		}},
	} {
		t.Run(limit.name, func(t *testing.T) {
			files := limit.files(limit.most)
			mustAssemble(t, files[0], files[1:]...)
			files = limit.files(limit.most + 1)
			if c, diagnostics := assemble(files[0], files[1:]...); c != nil || len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Message, limit.message) {
				t.Errorf("past the limit: %.1000s", diagnostics)
			}
		})
	}
}

// Each of these would take for ever, or all memory, if it were done the plain way.
func TestExplosionsAreRefused(t *testing.T) {
	for name, source := range map[string]string{
		"doubling macros": numbered(60, "macro m%[1]d\nm%[3]d\nm%[3]d\nend\n") + "macro m60\nend\nm0",
		"nested repeats":  "repeat 1000\nrepeat 1000\nrepeat 1000\nend\nend\nend",
		"doubling lists": numbered(14, "struct S%[1]d\na, b: S%[3]d\nend\nconst L%[1]d = 0\n") + "struct S14\na: byte\nend\n" +
			numbered(14, "macro m%[1]d(v)\nm%[3]d {v, v}\nend\n") + "macro m14(v)\nS0 v\nend\nrepeat 5000\ndata d\nm0 {1}\nend\nend",
	} {
		if c, diagnostics := assemble(emptyMain + source); c != nil || !strings.Contains(diagnostics.String(), "limit") {
			t.Errorf("%s: %.500s", name, diagnostics)
		}
	}
}

func TestLargeButLawfulSources(t *testing.T) {
	for name, source := range map[string]string{
		"a long sum":          "assert 0" + strings.Repeat(" + 1", 100_000) + " == 100000",
		"forward definitions": numbered(10_000, "const C%[1]d = C%[3]d + 1\n") + "const C10000 = 0\nassert C0 == 10000",
		"doubling arguments":  numbered(60, "macro m%[1]d(a)\nm%[3]d a | a\nend\n") + "macro m60(a)\nassert a == 1\nend\nm0 1",
		"doubling constants":  numbered(60, "const C%[1]d = C%[3]d + C%[3]d\n") + "const C60 = 1\nassert C0 == 1 << 60",
		"a long else if":      "x: if r1 == 0\n" + numbered(5000, "else if r1 == %[3]d\n") + "end",
	} {
		if _, diagnostics := assemble(emptyMain + source); diagnostics != nil {
			t.Errorf("%s: %.500s", name, diagnostics)
		}
	}
}

func TestDiagnosticsStopAtTheirLimit(t *testing.T) {
	for name, line := range map[string]string{"syntax": "mov r1 %[1]d\n", "names": "mov r1, x%[1]d\n", "warnings": "ret\nnop\nl%[1]d:\n"} {
		_, diagnostics := assemble("main:\n" + numbered(1000, line) + "ret")
		if len(diagnostics) != asm.MaxDiagnostics || !strings.Contains(diagnostics.String(), "the limit is 100") {
			t.Errorf("%s: %d diagnostics", name, len(diagnostics))
		}
	}
}

func TestDiagnosticsCannotSteerATerminal(t *testing.T) {
	_, diagnostics := assemble("assert 0, \"\\x1b[2J\\n\" ; \x1b[2J \u202e\ninclude \"\\x1b\"\n" + strings.Repeat("x", 1<<20))
	if text := diagnostics.String(); len(diagnostics) < 2 || strings.ContainsAny(text, "\x1b\u202e") || len(text) > 2000 {
		t.Errorf("%.3000q", text)
	}
}

package asm_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"pgregory.net/rapid"

	"kocka/asm"
	"kocka/internal/toolchain/source"
	"kocka/test/harness"
)

// Each word is an instruction in any case, unless some file has a macro that is spelt just so.
func TestFormatKeepsWhatAProjectBuildsTo(t *testing.T) {
	words := rapid.SampledFrom([]string{"wait", "Wait", "WAIT", "nop", "Nop", "NOP"})
	others := rapid.SampledFrom([]string{
		"MOV R1,- -2", "mov r2 , ^ ^1+2*3", "St [OUT_NUM],r1;why", "IF r1 U<3 AND r2!&1\nWAIT\nELSE\nNop\nEND", "", "\t; note",
		"Repeat 2,i\nadd R1,i&^1\nEnd", "mov r1,(1+2)<<1", "mov r3,\n'a'",
	})
	lines := rapid.Map(rapid.SliceOfN(rapid.OneOf(words, words, others), 1, 5), func(lines []string) string { return strings.Join(lines, "\n") })
	rapid.Check(t, func(t *rapid.T) {
		files := []string{"include \"a.kasm\"\ninclude \"b.kasm\"\nproc main\ncall a\ncall b\n", "proc a\n", "proc b\n"}
		for i := range files {
			files[i] += lines.Draw(t, "lines") + "\nend\n"
		}
		for n, name := range rapid.SliceOfDistinct(words, rapid.ID).Draw(t, "macros") {
			files[rapid.IntRange(0, 2).Draw(t, "file")] += fmt.Sprintf("macro %s()\nMOV r4,%d\nend\n", name, n)
		}
		before := mustAssemble(t, files[0], "a.kasm", files[1], "b.kasm", files[2])
		for i, text := range files {
			formatted, diagnostics := asm.Format("source", []byte(text))
			if diagnostics != nil {
				t.Fatal(diagnostics)
			}
			files[i] = string(formatted)
		}
		sameProgram(t, mustAssemble(t, files[0], "a.kasm", files[1], "b.kasm", files[2]), before)
	})
}

func TestFormatHasTheSizeLimitOfABuild(t *testing.T) {
	row := `    "` + strings.Repeat("AAAA", 1<<14) + "\"\n"
	embedded := "asset a = base64\n" + strings.Repeat(row, source.MaxSize/len(row)+1) + "end\n"
	if formatted, diagnostics := asm.Format("source", []byte(embedded)); string(formatted) != embedded {
		t.Errorf("a source with a large asset: %v", diagnostics)
	}
	grows := "proc main\nnop ;" + strings.Repeat("x", source.MaxSize-20) + "\nend"
	if _, diagnostics := asm.Format("source", []byte(grows)); !strings.Contains(diagnostics.String(), "after formatting") {
		t.Errorf("a source that would pass the limit: %v", diagnostics)
	}
}

// Blanks after a comma and around an operator mean nothing, so any spacing formats to the same text and bytes.
func TestFormatOfFuncsIgnoresTheirSpacing(t *testing.T) {
	text, err := os.ReadFile("testdata/language/funcs.kasm")
	if err != nil {
		t.Fatal(err)
	}
	original := regexp.MustCompile(`(?m)^ *;.*\n| +; [^"\n]*$`).ReplaceAllString(string(text), "")
	want, program := mustFormat(t, original), mustAssemble(t, original)
	gaps := regexp.MustCompile(`(?m)"(\\.|[^"\\\n])*"|'.'|^ +|, | [-+*/%&|^<>!=]*= | [*/%|] `)
	for seed := range uint64(harness.Effort(5, 200)) {
		random := rand.New(rand.NewPCG(seed, 0))
		blanks := func() string { return []string{"", " ", "\t"}[random.IntN(3)] }
		messy := gaps.ReplaceAllStringFunc(original, func(gap string) string {
			if strings.ContainsAny(gap, `"'`) {
				return gap
			}
			return blanks() + strings.TrimSpace(gap) + blanks()
		})
		got := mustFormat(t, messy)
		if !slices.Equal(strings.Fields(got), strings.Fields(want)) {
			t.Fatalf("seed %d:\n%s", seed, diff.Diff("want", []byte(want), "got", []byte(got)))
		}
		sameProgram(t, mustAssemble(t, got), program)
	}
}

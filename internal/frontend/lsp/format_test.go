package lsp_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"kocka/asm"
)

type textEdit struct {
	Range   span
	NewText string
}

func (e *editor) format(name string) (edits []textEdit) {
	e.ask("textDocument/formatting", object{"textDocument": e.document(name), "options": object{"tabSize": 4, "insertSpaces": true}}, &edits)
	return edits
}

// applied returns a text after edits that are in order.
func applied(text string, edits []textEdit) string {
	lines := strings.SplitAfter(text, "\n")
	offset := func(p position) int {
		return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])))
	}
	for _, edit := range slices.Backward(edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	return text
}

func TestFormattingTouchesOnlyWhatDiffers(t *testing.T) {
	e := startGame(t)
	e.replace(mainFile, "    jmp  .again", "    jmp .again")
	if edits := e.format(mainFile); !slices.Equal(edits, []textEdit{{span{position{19, 8}, position{19, 8}}, " "}}) {
		t.Errorf("edits: %v", edits)
	}
	e.replace(mainFile, "jmp .again", "jmp (")
	if edits := e.format(mainFile); len(edits) != 0 {
		t.Errorf("a file with errors was formatted: %v", edits)
	}
}

func TestFormattingKeepsEachLineOfCode(t *testing.T) {
	e := startEditor(t)
	pieces := []string{"", "", " \t", "main: MOV R1,1 ", "a: b: nop ; ž", "\t; 🙂", `title  "🙂 é"`, "data d:byte=1,\n\n2", "const A=1"}
	rapid.Check(t, func(t *rapid.T) {
		lineEnd := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
		text := rapid.SampledFrom([]string{"", "\uFEFF"}).Draw(t, "mark") + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 2, 12).Draw(t, "lines"), "\n")
		e.texts[mainFile] = strings.ReplaceAll(text, "\n", lineEnd)
		e.open(mainFile)
		edits := e.format(mainFile)
		want, _ := asm.Format(mainFile, []byte(text))
		if got := applied(e.texts[mainFile], edits); got != strings.ReplaceAll(string(want), "\n", lineEnd) {
			t.Fatalf("got %q, want %q", got, want)
		}
		for _, edit := range edits {
			if line := strings.Split(text, "\n")[edit.Range.Start.Line]; edit.Range.End.Line != edit.Range.Start.Line && strings.Trim(line, " \t\uFEFF") != "" {
				t.Fatalf("the line %q is replaced whole", line)
			}
		}
	})
}

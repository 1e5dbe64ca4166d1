package lsp

import (
	"os"
	"regexp"
	"slices"
	"testing"
)

func TestTheGrammarHighlightsEveryWord(t *testing.T) {
	grammar, err := os.ReadFile("../../../editors/vscode/syntaxes/kasm.tmLanguage.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range slices.Concat(instructions, statements, functions) {
		if !regexp.MustCompile(`[:|]` + e.word + `[|)]`).Match(grammar) {
			t.Errorf("the grammar lacks %s", e.word)
		}
	}
}

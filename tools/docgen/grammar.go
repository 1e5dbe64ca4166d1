package main

import (
	"strings"

	"kocka/internal/toolchain/words"
)

// grammar returns the TextMate grammar.
func grammar() (string, error) {
	anyOf := func(lists ...[]words.Entry) string { return strings.Join(words.Names(lists...), "|") }
	return render("kasm.tmLanguage.json", map[string]string{
		"Declarations": anyOf(words.Declarations),
		"Controls":     anyOf(words.Controls),
		"Instructions": anyOf(words.Instructions),
		"Types":        anyOf(words.Types),
		"Functions":    anyOf(words.Functions, words.FuncFunctions),
		"TypePrefixes": anyOf(words.TypePrefixes),
		"Connectives":  anyOf(words.Connectives),
		// A word that starts an assignment is a name.
		"NotAssigned": `(?![.\\[]|\\s*(?:[:,]|(?:[-+*/%&|^]|<<|>>)?=(?!=)))`,
	})
}

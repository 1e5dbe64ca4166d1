package main

import (
	"strings"

	"kocka/internal/toolchain/words"
)

// patterns returns a regular expression for each kind of word.
func patterns() map[string]string {
	anyOf := func(lists ...[]words.Entry) string { return strings.Join(words.Names(lists...), "|") }
	return map[string]string{
		"Declarations": anyOf(words.Declarations),
		"Controls":     anyOf(words.Controls),
		"Instructions": anyOf(words.Instructions),
		"Registers":    anyOf(words.Registers),
		"Types":        anyOf(words.Types),
		"Functions":    anyOf(words.Functions, words.FuncFunctions),
		"TypePrefixes": anyOf(words.TypePrefixes),
		"Connectives":  anyOf(words.Connectives),
		// A word that starts an assignment is a name.
		"NotAssigned": `(?![.\[]|\s*(?:[:,]|(?:[-+*/%&|^]|<<|>>)?=(?!=)))`,
	}
}

// grammar returns the TextMate grammar.
func grammar() (string, error) {
	inJSON := patterns()
	for name, pattern := range inJSON {
		inJSON[name] = strings.ReplaceAll(pattern, `\`, `\\`)
	}
	return render("kasm.tmLanguage.json", inJSON)
}

// wordLists returns the module that the studio highlights by.
func wordLists() (string, error) { return render("words.ts", patterns()) }

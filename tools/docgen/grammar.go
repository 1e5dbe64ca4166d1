package main

import (
	"strings"

	"kocka/internal/toolchain/words"
)

// grammar returns the TextMate grammar.
func grammar() (string, error) {
	anyOf := func(list []words.Entry) string { return strings.Join(words.Names(list), "|") }
	return render("kasm.tmLanguage.json", map[string]string{
		"Declarations": anyOf(words.Declarations),
		"Controls":     anyOf(words.Controls),
		"Instructions": anyOf(words.Instructions),
		"Types":        anyOf(words.Types),
		"Functions":    anyOf(words.Functions),
	})
}

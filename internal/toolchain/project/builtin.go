package project

import (
	"io/fs"
	"strings"

	"kocka/cart"
	"kocka/roms"
)

// Builtin is one of the cartridges that come with the console.
type Builtin struct {
	Name      string
	Cartridge *cart.Cartridge
	// Summary says what it is, in a part of a sentence.
	Summary string
}

// Builtins assembles all the built-in cartridges.
func Builtins() (builtins []Builtin, err error) {
	for _, name := range roms.Names() {
		result, err := Cartridge(name, Options{})
		if err != nil {
			return nil, err
		}
		folder, _ := roms.Source(name)
		source, err := fs.ReadFile(folder, MainFile)
		if err != nil {
			return nil, err
		}
		builtins = append(builtins, Builtin{name, result.Cartridge, summary(string(source), result.Cartridge.Title)})
	}
	return builtins, nil
}

// summary takes what a cartridge is from its first sentence, which reads "; Title: what it is."
func summary(source, title string) string {
	paragraph, _, _ := strings.Cut(strings.ReplaceAll(source, "\n; ", " "), "\n")
	sentence, _, _ := strings.Cut(paragraph, ".")
	return strings.TrimLeft(strings.TrimPrefix(sentence, "; "+title), ":, ")
}

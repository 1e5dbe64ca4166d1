// Docgen writes the files that come from the code: the library's page from its
// comments, the reference card from vm/isa, and the editors' grammar and the studio's word lists from the table of words.
package main

//go:generate go run . ../..

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"kocka/roms"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: docgen PROJECT-FOLDER")
	}
	all, err := pages()
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range all {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// pages returns the text of each file by its path in the project.
func pages() (map[string]string, error) {
	library, libraryErr := libraryPage(roms.Library)
	reference, referenceErr := referencePage()
	highlighting, grammarErr := grammar()
	lists, listsErr := wordLists()
	return map[string]string{
		"docs/library.md":   library,
		"docs/reference.md": reference,
		"editors/vscode/syntaxes/kasm.tmLanguage.json": highlighting,
		"internal/frontend/studio/page/code/words.ts":  lists,
	}, errors.Join(libraryErr, referenceErr, grammarErr, listsErr)
}

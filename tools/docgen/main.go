// Docgen writes the pages of the manual that come from the code: the library's
// page from its comments, and the reference card from the tables in vm/isa.
package main

//go:generate go run . ../../docs

import (
	"log"
	"os"
	"path/filepath"

	"kocka/roms"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: docgen DOCS-FOLDER")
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

// pages returns the text of each page by its file's name.
func pages() (map[string]string, error) {
	library, err := libraryPage(roms.Library)
	if err != nil {
		return nil, err
	}
	reference, err := referencePage()
	return map[string]string{"library.md": library, "reference.md": reference}, err
}

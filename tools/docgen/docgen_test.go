package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"kocka/vm/isa"
)

func TestPagesAreCurrent(t *testing.T) {
	all, err := pages()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range all {
		got, err := os.ReadFile(filepath.Join("../..", name))
		if err != nil || string(got) != want {
			t.Errorf("%s is out of date (%v): run go generate ./tools/docgen", name, err)
		}
	}
}

func TestCardHasEveryName(t *testing.T) {
	page, err := referencePage()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range isa.Names {
		if !strings.Contains(page, "`"+name.Name+"`") {
			t.Errorf("%s is not on the card", name.Name)
		}
	}
}

func TestPublicNameNeedsComment(t *testing.T) {
	library := fstest.MapFS{"a.kasm": {Data: []byte("; About.\n\nproc _private()\nend\n\nproc bare()\nend\n")}}
	_, err := readLibraryFile(library, "a.kasm")
	if want := "a.kasm:6: proc bare has no comment"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

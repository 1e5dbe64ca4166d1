package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func docPath(name string) string { return filepath.Join("..", "..", "docs", name) }

func readPage(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile(docPath(name))
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

// listings returns the fenced blocks of one language.
func listings(page, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

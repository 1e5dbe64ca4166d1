package project

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"kocka/internal/files"
	"kocka/roms"
)

// LibraryFolder returns a folder in the user's cache with read-only copies of
// the built-in library's files, for editors to open. Each version of the
// library has its own.
func LibraryFolder() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	names, _ := fs.Glob(roms.Library, "*.kasm") // fails only for a malformed pattern
	texts, sum := make([][]byte, len(names)), sha256.New()
	for i, name := range names {
		texts[i], err = fs.ReadFile(roms.Library, name)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(sum, "%s %d\n%s", name, len(texts[i]), texts[i])
	}
	folder := filepath.Join(cache, "kocka", fmt.Sprintf("library-%x", sum.Sum(nil)[:6]))
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	for i, name := range names {
		path := filepath.Join(folder, name)
		if _, err := os.Stat(path); err == nil {
			continue
		}
		if err := files.Write(path, texts[i]); err != nil {
			return "", err
		}
		if err := os.Chmod(path, 0o444); err != nil {
			return "", err
		}
	}
	return folder, nil
}

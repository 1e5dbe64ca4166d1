package harness

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// Need skips the test if one of these programs is not installed. When CI is set, it fails the test instead.
func Need(t testing.TB, tools ...string) {
	t.Helper()
	stop := t.Skipf
	if os.Getenv("CI") != "" {
		stop = t.Fatalf
	}
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			stop("%s is not installed; `make test` installs it", tool)
		}
	}
}

// DependOnSources makes Go's test cache forget the test's result when any file of the project changes.
// A test calls it if another process builds or reads the project, as the cache sees only what the test itself opens.
func DependOnSources(t testing.TB) {
	t.Helper()
	root, err := os.Getwd()
	for err == nil && !isModule(root) && root != filepath.Dir(root) {
		root = filepath.Dir(root)
	}
	if err == nil {
		// For a folder that a test lists, the cache keeps the size and the time of each entry.
		err = filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && slices.Contains([]string{".git", ".tools", "node_modules"}, entry.Name()) {
				return fs.SkipDir
			}
			return err
		})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func isModule(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "go.mod"))
	return err == nil
}

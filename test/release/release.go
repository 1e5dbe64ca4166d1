// Package release rebuilds the project's releases from its git history, so
// that tests and benchmarks can compare today's code with them.
package release

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Commit names a release.
type Commit string

// All lists the releases, oldest first.
var All = []Commit{"8c68d6c"}

// Checkout is the files of a release, in a folder.
type Checkout struct {
	Commit Commit
	Folder string
}

// Extract writes the release's files into an empty folder.
func (c Commit) Extract(folder string) (Checkout, error) {
	top, err := output(exec.Command("git", "rev-parse", "--show-toplevel"))
	if err != nil {
		return Checkout{}, err
	}
	archive, err := output(exec.Command("git", "-C", strings.TrimSpace(string(top)), "archive", "--format=zip", string(c)))
	if err != nil {
		return Checkout{}, fmt.Errorf("release %s needs a clone with the whole history: %w", c, err)
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return Checkout{}, err
	}
	return Checkout{c, folder}, os.CopyFS(folder, files)
}

// Build builds the release's kocka, without a window, and returns its path.
func (c Checkout) Build() (string, error) {
	path := filepath.Join(c.Folder, "bin", "kocka")
	return path, BuildHeadless(c.Folder, path)
}

// BuildHeadless builds the kocka of the project in a folder, without cgo.
func BuildHeadless(folder, path string) error {
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", path, "./cmd/kocka")
	build.Dir = folder
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	_, err := output(build)
	return err
}

func output(command *exec.Cmd) ([]byte, error) {
	var messages bytes.Buffer
	command.Stderr = &messages
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, &messages)
	}
	return out, nil
}

// Package fullbuild builds a kocka that has its web pages, as `make` does, for the tests that open them.
// It leaves the source folders as they are. What it builds stays in .tools, so that the next run links only what has changed.
package fullbuild

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"kocka/internal/files"
	"kocka/test/harness"
)

// A part is built by a script, into a folder that a package embeds.
type part struct{ script, folder string }

var (
	player = part{"scripts/build-engine", "internal/frontend/web/built"}
	studio = part{"scripts/build-studio", "internal/frontend/studio/built"}

	withPlayer = sync.OnceValues(func() (string, error) { return build("player", player) })
	withStudio = sync.OnceValues(func() (string, error) { return build("studio", player, studio) })
)

// WithPlayer returns the path of a kocka that has the web player.
func WithPlayer(t testing.TB) string { return get(t, withPlayer) }

// WithStudio returns the path of a kocka that has the web player and the studio.
func WithStudio(t testing.TB) string {
	harness.Need(t, "npm")
	return get(t, withStudio)
}

func get(t testing.TB, build func() (string, error)) string {
	t.Helper()
	harness.DependOnSources(t)
	program, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func build(name string, parts ...part) (string, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", err
	}
	root := filepath.Dir(strings.TrimSpace(string(module)))
	run := func(args ...string) error {
		command := exec.Command(args[0], args[1:]...)
		command.Dir = root
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%v: %w\n%s", command, err, output)
		}
		return nil
	}
	kept := filepath.Join(root, ".tools", "test")
	if err := os.MkdirAll(kept, 0o777); err != nil {
		return "", err
	}
	program := filepath.Join(kept, "kocka-"+name)
	defer files.LockFolderOf(program)() // packages are tested side by side
	scratch, err := os.MkdirTemp("", "kocka-build-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)

	replaced := map[string]string{}
	for _, p := range parts {
		built := filepath.Join(scratch, filepath.Base(p.script))
		if err := os.Mkdir(built, 0o777); err != nil {
			return "", err
		}
		if err := run(p.script, built); err != nil {
			return "", err
		}
		fs.WalkDir(os.DirFS(built), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				replaced[filepath.Join(root, p.folder, path)] = filepath.Join(built, path)
			}
			return err
		})
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": replaced})
	overlayFile := filepath.Join(scratch, "overlay.json")
	if err := os.WriteFile(overlayFile, overlay, 0o666); err != nil {
		return "", err
	}
	return program, run("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlayFile, "-o", program, "./cmd/kocka")
}

package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"kocka/test/harness"
	"kocka/test/nettest"
)

// These tests drive a real kocka and real browsers, which they share.

var (
	scratch string
	// atExit closes the browsers.
	atExit []func()
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "kocka-web-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
	for _, finish := range atExit {
		finish()
	}
}

// buildKocka builds what `make` does, but leaves the source folder as it is.
var buildKocka = sync.OnceValues(func() (string, error) {
	built, err := filepath.Abs("built")
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": {
		filepath.Join(built, "engine.wasm.gz"): filepath.Join(scratch, "engine.wasm.gz"),
		filepath.Join(built, "wasm_exec.js"):   filepath.Join(scratch, "wasm_exec.js"),
		filepath.Join(built, "page.js"):        filepath.Join(scratch, "page.js"),
	}})
	overlayFile, program := filepath.Join(scratch, "overlay.json"), filepath.Join(scratch, "kocka")
	if err = errors.Join(err, os.WriteFile(overlayFile, overlay, 0o666)); err != nil {
		return "", err
	}
	for _, command := range []*exec.Cmd{
		exec.Command("../../../scripts/build-engine", scratch),
		exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlayFile, "-o", program, "kocka/cmd/kocka"),
	} {
		if output, err := command.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%v: %w\n%s", command, err, output)
		}
	}
	return program, nil
})

func kocka(t *testing.T) string {
	harness.DependOnSources(t)
	program, err := buildKocka()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// export returns the path of the page that `kocka export` writes with these arguments.
func export(t *testing.T, args ...string) string {
	t.Helper()
	p := nettest.Start(t, kocka(t), append([]string{"export", "-o", "game.html"}, args...)...)
	p.Finish(0)
	return filepath.Join(p.Dir, "game.html")
}

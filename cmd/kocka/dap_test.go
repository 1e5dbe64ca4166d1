package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"kocka/test/harness"
)

// TestDAP runs testdata/dap, whose client is @vscode/debugadapter-testsupport. TestMain has put kocka on PATH.
func TestDAP(t *testing.T) {
	t.Parallel()
	harness.Need(t, "node", "npm")
	folder := t.TempDir()
	for _, name := range []string{"package.json", "package-lock.json", "dap.test.js", "game.kasm", "funcs.kasm"} {
		data, err := os.ReadFile(filepath.Join("testdata", "dap", name))
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), data, 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range [][]string{{"npm", "ci", "--prefer-offline", "--no-audit", "--no-fund"}, {"node", "dap.test.js"}} {
		command := exec.CommandContext(t.Context(), line[0], line[1:]...)
		command.Dir = folder
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", line, err, output)
		}
	}
}

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// needProgram skips a test if a program is missing, but never in CI.
func needProgram(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil && os.Getenv("CI") == "" {
		t.Skipf("%s is not installed; `make test` installs it", name)
	} else if err != nil {
		t.Fatal(err)
	}
}

// TestDAP runs testdata/dap, whose client is @vscode/debugadapter-testsupport. TestMain has put kocka on PATH.
func TestDAP(t *testing.T) {
	t.Parallel()
	needProgram(t, "node")
	folder := t.TempDir()
	for _, name := range []string{"package.json", "package-lock.json", "dap.test.js", "game.kasm"} {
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

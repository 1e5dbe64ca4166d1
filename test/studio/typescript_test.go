package studio

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kocka/test/harness"
)

// TestTypeScript runs each NAME.test.ts of the page with Node's own test runner, in that file's folder.
func TestTypeScript(t *testing.T) {
	harness.Need(t, "node", "npm")
	harness.DependOnSources(t)
	const page = "../../internal/frontend/studio/page"
	run := func(t *testing.T, folder string, args ...string) {
		command := exec.Command(args[0], args[1:]...)
		command.Dir = folder
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", args[0], err, output)
		}
	}
	var tests []string
	err := fs.WalkDir(os.DirFS(page), ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".test.ts") {
			tests = append(tests, path)
		}
		return err
	})
	if err != nil || len(tests) == 0 {
		t.Fatalf("no tests were found (%v)", err)
	}
	bundles := t.TempDir()
	run(t, "../..", "scripts/need-packages")
	run(t, page, append([]string{"go", "tool", "esbuild", "--bundle", "--platform=node", "--format=esm", "--out-extension:.js=.mjs",
		"--sourcemap=inline", "--loader:.css=empty", "--log-level=warning", "--outbase=.", "--outdir=" + bundles}, tests...)...)
	for _, path := range tests {
		t.Run(path, func(t *testing.T) {
			bundle := filepath.Join(bundles, strings.TrimSuffix(path, ".ts")+".mjs")
			run(t, filepath.Join(page, filepath.Dir(path)), "node", "--enable-source-maps", "--test", bundle)
		})
	}
}

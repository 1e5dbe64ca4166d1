//go:build !js

// Package inbrowser runs a Go program in Chromium, for the tests and the benchmarks.
package inbrowser

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"

	"kocka/test/browser"
)

//go:embed page.html
var page string

// Program is a folder that holds a program built as WebAssembly, and Go's glue for it.
type Program string

// Build makes a program in an empty folder. It runs a go command, such as "build ." or "test -c", in source.
func Build(folder, source string, command ...string) (Program, error) {
	args := append([]string{command[0], "-trimpath", "-buildvcs=false", "-o", filepath.Join(folder, "program.wasm")}, command[1:]...)
	build := exec.Command("go", args...)
	build.Dir, build.Env = source, append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s", build, err, out)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return "", err
	}
	glue := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js")
	return Program(folder), os.Symlink(glue, filepath.Join(folder, "wasm_exec.js"))
}

// Run returns what the program prints. A status other than 0 is an error.
func (p Program) Run(ctx context.Context, env map[string]string, args ...string) (string, error) {
	type result struct {
		Status int
		Output string
	}
	ended, routes := make(chan result, 1), http.NewServeMux()
	routes.Handle("GET /", http.FileServer(http.Dir(p)))
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		// These give the page its most exact clock.
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		io.WriteString(w, page)
	})
	routes.HandleFunc("GET /start", func(w http.ResponseWriter, _ *http.Request) {
		json.NewEncoder(w).Encode(map[string]any{"argv": append([]string{"program"}, args...), "env": env})
	})
	routes.HandleFunc("POST /end", func(_ http.ResponseWriter, r *http.Request) {
		end := result{Status: -1}
		json.NewDecoder(r.Body).Decode(&end)
		ended <- end
	})
	server := httptest.NewServer(routes)
	defer server.Close()

	allocator, release := chromedp.NewExecAllocator(ctx, browser.ChromiumOptions()...)
	defer release()
	tab, _ := chromedp.NewContext(allocator)
	defer chromedp.Cancel(tab)
	if err := chromedp.Do(tab, chromedp.Navigate(server.URL)); err != nil {
		return "", err
	}
	select {
	case <-tab.Done():
		return "", tab.Err()
	case end := <-ended:
		if end.Status != 0 {
			return end.Output, fmt.Errorf("the program ended with status %d:\n%s", end.Status, end.Output)
		}
		return end.Output, nil
	}
}

// Package promises holds today's code to every release: programs written
// against one keep working, and what users stored with one still opens.
package promises

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kocka/test/harness"
	"kocka/test/release"
)

const root = "../.."

// kocka is the path of a built command.
type kocka string

// released is a release that is ready to run.
type released struct {
	release.Checkout
	kocka kocka
}

var (
	today    kocka
	releases []released
)

func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "kocka-promises")
	if err == nil {
		err = buildAll(scratch)
	}
	status := 1
	if err == nil {
		status = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	os.RemoveAll(scratch)
	os.Exit(status)
}

func buildAll(scratch string) error {
	for _, commit := range release.All {
		checkout, err := commit.Extract(filepath.Join(scratch, string(commit)))
		if err != nil {
			return err
		}
		path, err := checkout.Build()
		if err != nil {
			return err
		}
		releases = append(releases, released{checkout, kocka(path)})
	}
	today = kocka(filepath.Join(scratch, "kocka"))
	return release.BuildHeadless(root, string(today))
}

func forEachRelease(t *testing.T, test func(t *testing.T, old released)) {
	harness.DependOnSources(t)
	t.Parallel()
	for _, old := range releases {
		t.Run(string(old.Commit), func(t *testing.T) { test(t, old) })
	}
}

func (r released) path(name string) string { return filepath.Join(r.Folder, filepath.FromSlash(name)) }

// result is what a command did.
type result struct {
	out, messages string
	status        int
}

// try runs the command in a folder, which is also its home.
func (k kocka) try(t *testing.T, folder, input string, args ...string) result {
	t.Helper()
	var out, messages bytes.Buffer
	command := exec.Command(string(k), args...)
	command.Dir = folder
	command.Env = append(os.Environ(), "HOME="+folder, "XDG_CONFIG_HOME="+folder)
	command.Stdin = strings.NewReader(input)
	command.Stdout = &out
	command.Stderr = &messages
	err := command.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return result{out.String(), messages.String(), command.ProcessState.ExitCode()}
}

// run is try for a command that must succeed, and returns its output.
func (k kocka) run(t *testing.T, folder, input string, args ...string) string {
	t.Helper()
	r := k.try(t, folder, input, args...)
	if r.status != 0 {
		t.Fatalf("%s %s: status %d\n%s%s", k, strings.Join(args, " "), r.status, r.out, r.messages)
	}
	return r.out
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

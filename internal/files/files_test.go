package files

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestADiscardedDraftLeavesNoTrace(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "f")
	must(t, Write(path, []byte("old")))
	draft, err := Create(path)
	must(t, err)
	_, err = draft.Write([]byte("new"))
	must(t, err)
	draft.Discard()
	entries, _ := os.ReadDir(dir)
	if data, _ := Read(path, 3); string(data) != "old" || len(entries) != 1 {
		t.Errorf("the file holds %q, among %d", data, len(entries))
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "f"), filepath.Join(dir, "link")
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, os.Symlink(path, link))
	must(t, Write(link, []byte("new")))
	if info, _ := os.Stat(path); info.Size() != 3 || info.Mode() != 0o600 {
		t.Errorf("the file has %d bytes and mode %v", info.Size(), info.Mode())
	}
}

func TestErrorsNameTheUsersFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("f", []byte("four")))
	_, tooLong := Read("f", 3)
	_, folder := Read(".", 3)
	for want, err := range map[string]error{
		"f: the file has 4 bytes; the limit is 3": tooLong,
		".: this is not a regular file":           folder,
		"none/f: no such file":                    Write("none/f", nil),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRewritingKeepsTheModeAndRespectsReadOnly(t *testing.T) {
	for mode, want := range map[os.FileMode]string{0o666: "new", 0o775: "new", 0o600: "new", 0o444: "old"} {
		path := filepath.Join(t.TempDir(), "file")
		if err := errors.Join(os.WriteFile(path, []byte("old"), mode), os.Chmod(path, mode)); err != nil {
			t.Fatal(err)
		}
		err := Write(path, []byte("new"))
		got, _ := os.ReadFile(path)
		if info, _ := os.Stat(path); string(got) != want || info.Mode() != mode || (err != nil) != (want == "old") {
			t.Errorf("a file of %v is now %v, and holds %q (%v)", mode, info.Mode(), got, err)
		}
	}
}

func TestALinkToAMissingFileIsFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(os.MkdirAll("a/b", 0o777), os.Symlink("a/b", "short"), os.Symlink("../file", "a/b/link"),
		os.Symlink("short/link", "first"), os.Symlink("loop", "loop"), Write("first", []byte("new")))
	if got, _ := os.ReadFile("a/file"); err != nil || string(got) != "new" {
		t.Errorf("the link's target holds %q (%v)", got, err)
	}
	if Write("loop", nil) == nil {
		t.Error("a link to itself was replaced")
	}
}

package files

import (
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

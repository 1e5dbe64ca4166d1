package reload

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kocka/internal/toolchain/project"
)

func TestWatchSeesEveryWayOfSaving(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(path, text string) error {
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
	}
	const main = "proc main\nend\n"
	if err := write("main.kasm", "title \"first\"\n"+main); err != nil {
		t.Fatal(err)
	}
	builds := Watch(t.Context(), "main.kasm", project.Options{})
	for _, step := range []struct {
		name string
		save func() error
		// want is in the error, or else in the title and the assets.
		want string
	}{
		{"the start", func() error { return nil }, "first"},
		{"a save in place", func() error { return write("main.kasm", "title \"again\"\n"+main) }, "again"},
		{"a save by renaming, with the same size and time", func() error {
			old, err := os.Stat("main.kasm")
			if err != nil {
				return err
			}
			return errors.Join(write("new", "title \"moved\"\n"+main), os.Chtimes("new", old.ModTime(), old.ModTime()), os.Rename("new", "main.kasm"))
		}, "moved"},
		{"an include of a missing file", func() error { return write("main.kasm", "include \"sub/more.kasm\"\n"+main) }, "cannot include"},
		{"that file, in a new folder", func() error { return write("sub/more.kasm", "asset a = file(\"a.bin\")") }, "a.bin"},
		{"a missing asset", func() error { return write("sub/a.bin", "one") }, "one"},
		{"a changed asset", func() error { return write("sub/a.bin", "three") }, "three"},
		{"deleting the source", func() error { return os.Remove("main.kasm") }, "cannot read it"},
		{"bringing it back", func() error { return write("main.kasm", "title \"back\"\n"+main) }, "back"},
	} {
		if err := step.save(); err != nil {
			t.Fatal(err)
		}
		for got := ""; !strings.Contains(got, step.want); {
			select {
			case build := <-builds:
				if build.Err != nil {
					got = build.Err.Error()
				} else {
					got = build.Cartridge.Title + string(bytes.Join(build.Cartridge.Assets, nil))
				}
			case <-time.After(20 * time.Second):
				t.Fatalf("after %s, the last build gives %q, not %q", step.name, got, step.want)
			}
		}
	}
}

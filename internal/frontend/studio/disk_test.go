//go:build unix

package studio

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestLinksPipesAndDevices(t *testing.T) {
	s := serve(t)
	for link, target := range map[string]string{
		"out": "../outside.txt", "up": "..", "absolute": s.path("../outside.txt"), "dangling": "../planted.txt", "device": os.DevNull,
		"config": ".git/config", "git": ".git", "loop": "loop", "art/self": ".",
		"alias.kasm": "main.kasm", "full.kasm": s.path("main.kasm"), "pictures": "art",
	} {
		s.check(os.Symlink(target, s.path(link)))
	}
	s.check(syscall.Mkfifo(s.path("pipe"), 0o666))
	before := contents(t, filepath.Dir(s.dir))
	for _, name := range []string{"out", "up/outside.txt", "up/new/planted.txt", "absolute", "dangling", "device", "config", "git/config", "git/hooks/new", "loop", "pipe"} {
		s.expect(403, name+": ", "GET /api/files/"+name, nil, "")
		for _, h := range []headers{isNew, replaces("private")} {
			s.expect(403, name+": ", "PUT /api/files/"+name, h, "new")
			s.expect(403, name+": ", "DELETE /api/files/"+name, h, "")
		}
	}
	if after := contents(t, filepath.Dir(s.dir)); !maps.Equal(after, before) {
		t.Errorf("the files have become %q", after)
	}

	listing := s.list("")
	var listed []string
	for _, file := range listing.Files {
		listed = append(listed, file.Path)
	}
	if !slices.Equal(listed, []string{"alias.kasm", "art/hero.png", "full.kasm", "main.kasm", "pictures/hero.png"}) || len(listing.Skipped) != 11 {
		t.Errorf("it lists %q, and skips %q", listed, listing.Skipped)
	}

	s.check(os.Chmod(s.path("main.kasm"), 0o760))
	s.expect(204, "", "PUT /api/files/alias.kasm", replaces("old"), "new")
	s.expect(204, "", "DELETE /api/files/alias.kasm", replaces("new"), "")
	s.expect(200, "new", "GET /api/files/main.kasm", nil, "")
	if info, err := os.Lstat(s.path("main.kasm")); err != nil || info.Mode() != 0o760 {
		t.Errorf("the file's mode is lost: %v, %v", info, err)
	}
	s.expect(204, "", "PUT /api/files/build.sh", isNew, "#!/bin/sh")
	if info, err := os.Lstat(s.path("build.sh")); err != nil || info.Mode()&0o111 != 0 {
		t.Errorf("a new file is executable: %v, %v", info, err)
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	s := serve(t)
	before := contents(t, s.dir)
	s.check(os.Chmod(s.path("art/hero.png"), 0o444))
	s.expect(403, "art/hero.png: the file is read-only.", "PUT /api/files/art/hero.png", replaces("hero"), "new")

	// A limit on the size of files fails a write halfway, as a full disk does. It is far above the size of the test's own log.
	var limit syscall.Rlimit
	s.check(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	s.check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 8 << 20, Max: limit.Max}))
	defer syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)
	long := strings.Repeat("x", 9<<20)
	s.expect(507, "main.kasm: file too large.", "PUT /api/files/main.kasm", replaces("old"), long)
	s.expect(507, "", "PUT /api/files/new/new.kasm", isNew, long)
	if _, err := os.Stat(s.path("new")); err == nil || !maps.Equal(contents(t, s.dir), before) {
		t.Errorf("the failed writes have left something: %.100q", contents(t, s.dir))
	}
}

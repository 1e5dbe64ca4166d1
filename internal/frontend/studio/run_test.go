package studio

import (
	"bufio"
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// start runs a studio, and returns its link, what it has said, and a function that stops it.
func start(t *testing.T, dir string) (link, notes string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	printed, printer := io.Pipe()
	var said strings.Builder
	ended := make(chan error, 1)
	go func() {
		err := testSite.Run(ctx, Options{Folder: dir, Listen: Address{host: "127.0.0.1"}, Link: printer, Notes: &said})
		printer.CloseWithError(err)
		ended <- err
	}()
	link, err := bufio.NewReader(printed).ReadString('\n')
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/#\w{26}\n$`).MatchString(link) {
		t.Fatalf("it prints %q (%v)", link, err)
	}
	return link, said.String(), func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	}
}

func TestAFolderKeepsItsPortAndGetsANewSecret(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "game")
	first, notes, stop := start(t, dir)
	if !strings.Contains(notes, "Made a small game") || contents(t, dir)["main.kasm"] == "" {
		t.Errorf("a missing folder gets no game: %s", notes)
	}
	origin, _, _ := strings.Cut(first, "#")
	beside, notes, stopBeside := start(t, dir)
	if strings.HasPrefix(beside, origin) || !strings.Contains(notes, "is taken") || strings.Contains(notes, "Made") {
		t.Errorf("beside %s, a second studio is at %s, and says: %s", first, beside, notes)
	}
	stopBeside()
	stop()
	again, _, stop := start(t, dir+"/../game")
	stop()
	if !strings.HasPrefix(again, origin) || again == first {
		t.Errorf("%s was followed by %s", first, again)
	}
}

func TestOnlyAnEmptyFolderGetsTheStarter(t *testing.T) {
	for file, want := range map[string]string{".gitignore": "Made a small game", "notes.txt": "has no main.kasm", "main.kasm": ""} {
		s := served{T: t, dir: t.TempDir()}
		s.put(file, "mine")
		var notes strings.Builder
		s.check(prepare(s.dir, &notes))
		found := contents(t, s.dir)
		if !strings.Contains(notes.String(), want) || found[file] != "mine" || (len(found) > 1) != (file == ".gitignore") {
			t.Errorf("with %s, it says %q, and leaves %d files", file, &notes, len(found))
		}
		if err := prepare(s.path(file), &notes); err == nil || !strings.Contains(err.Error(), "not a folder") {
			t.Errorf("a file as the folder gives %v", err)
		}
	}
}

func TestItListensOnlyOnLoopback(t *testing.T) {
	for text, want := range map[string]string{
		"": "127.0.0.1 ", ":0": "127.0.0.1 0", "localhost:80": "127.0.0.1 80", "127.0.0.2": "127.0.0.2 ", "::1": "::1 ", "[::1]": "::1 ", "[::1]:5": "::1 5",
		"0.0.0.0:80": " ", "[::]:80": " ", "192.0.2.1": " ", "other.test:80": " ", "8080": " ", ":http": " ", ":65536": " ",
	} {
		if a, err := ParseAddress(text); a.host+" "+a.port != want || (err != nil) != (want == " ") {
			t.Errorf("%q gives %q and %v", text, a, err)
		}
	}
}

func TestExportReplacesOnlyItsOwnFiles(t *testing.T) {
	s := served{T: t, dir: filepath.Join(t.TempDir(), "site")}
	s.check(testSite.Export(s.dir))
	s.put("CNAME", "mine")
	newer := Site{indexFile: []byte("newer"), "worker.js": []byte("work")}
	s.check(newer.Export(s.dir))
	found := contents(t, s.dir)
	delete(found, manifestFile)
	if !maps.Equal(found, map[string]string{indexFile: "newer", "worker.js": "work", homeFile: `{"home":"browser"}`, "CNAME": "mine"}) {
		t.Errorf("the site holds %.30q", found)
	}
	for _, name := range []string{indexFile, "studio.js", "manual", manifestFile} {
		s.check(os.RemoveAll(s.dir))
		s.check(newer.Export(s.dir))
		s.put(name, "mine")
		before := contents(t, s.dir)
		if err := testSite.Export(s.dir); err == nil || !strings.Contains(err.Error(), name) || !maps.Equal(contents(t, s.dir), before) {
			t.Errorf("with the user's own %s there, it gives %v", name, err)
		}
	}
}

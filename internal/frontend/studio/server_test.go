package studio

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kocka/internal/frontend/studio/folder"
	"kocka/internal/frontend/studio/limits"
)

var testSite = Site{indexFile: []byte("<h1>Studio</h1>"), "studio.js": bytes.Repeat([]byte("code();"), 1000), "manual/a.md": []byte("# A")}

// served is a server for the folder "game", beside which lies "outside.txt".
type served struct {
	*testing.T
	*Server
	dir string
}

func serve(t *testing.T) served {
	s := served{T: t, dir: filepath.Join(t.TempDir(), "game")}
	for name, text := range map[string]string{"main.kasm": "old", "art/hero.png": "hero", ".git/config": "private", "../outside.txt": "private"} {
		s.put(name, text)
	}
	project, err := folder.Open(s.dir)
	s.check(err)
	listening := httptest.NewUnstartedServer(nil)
	s.Server = NewServer(testSite, project, listening.Listener.Addr())
	listening.Config.Handler = s.Server
	listening.Start()
	t.Cleanup(listening.Close)
	return s
}

func (s served) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s served) path(name string) string { return filepath.Join(s.dir, name) }

func (s served) put(name, text string) {
	s.check(os.MkdirAll(filepath.Dir(s.path(name)), 0o777))
	s.check(os.WriteFile(s.path(name), []byte(text), 0o666))
}

// contents returns the regular files in a folder.
func contents(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			found[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

type headers map[string]string

var isNew = headers{"If-None-Match": "*"}

func replaces(text string) headers { return headers{"If-Match": tagOf(text)} }
func tagOf(text string) string     { return entityTag(folder.VersionOf([]byte(text))) }

type answer struct {
	*http.Response
	text string
}

// ask sends a request such as "GET /" with the secret, unless the headers replace it.
func (s served) ask(request string, h headers, body string) answer {
	s.Helper()
	method, path, _ := strings.Cut(request, " ")
	r, err := http.NewRequest(method, "http://"+s.address+path, strings.NewReader(body))
	s.check(err)
	r.Header.Set("Authorization", "Bearer "+s.secret)
	for name, value := range h {
		r.Header.Set(name, value)
	}
	r.Host = h["Host"]
	response, err := http.DefaultTransport.RoundTrip(r)
	s.check(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	s.check(err)
	return answer{response, string(text)}
}

func (s served) expect(status int, says, request string, h headers, body string) answer {
	s.Helper()
	a := s.ask(request, h, body)
	if a.StatusCode != status || !strings.Contains(a.text, says) {
		s.Errorf("%s with %v gives %d %.200q, not %d %q", request, h, a.StatusCode, a.text, status, says)
	}
	return a
}

func (s served) list(query string) (listing folder.Listing) {
	s.Helper()
	s.check(json.Unmarshal([]byte(s.expect(200, "", "GET /api/files"+query, nil, "").text), &listing))
	return listing
}

func TestOnlyTheAuthorGetsIn(t *testing.T) {
	s := serve(t)
	_, port, _ := strings.Cut(s.address, ":")
	for _, c := range []struct {
		headers   headers
		site, api int
	}{
		{nil, 200, 200},
		{headers{"Origin": "http://" + s.address}, 200, 200},
		{headers{"Host": "localhost:" + port, "Origin": "http://localhost:" + port}, 200, 200},
		{headers{"Authorization": ""}, 200, 401},
		{headers{"Authorization": "Bearer "}, 200, 401},
		{headers{"Authorization": "Bearer " + s.secret[1:]}, 200, 401},
		{headers{"Authorization": "Bearer " + s.ticket}, 200, 401},
		{headers{"Host": "other.test:" + port}, 403, 403},
		{headers{"Host": "localhost.other.test:" + port}, 403, 403},
		{headers{"Host": "127.0.0.1"}, 403, 403},
		{headers{"Origin": "http://other.test"}, 403, 403},
		{headers{"Origin": "http://127.0.0.1:1"}, 403, 403},
		{headers{"Origin": "null"}, 403, 403},
	} {
		s.expect(c.api, "", "GET /api/files", c.headers, "")
		s.expect(c.api, "", "GET /api/files/main.kasm", c.headers, "")
		page := s.expect(c.site, "", "GET /", c.headers, "")
		if page.Header.Get("Content-Security-Policy") != "frame-ancestors 'none'" || strings.Contains(page.text, s.secret) {
			t.Errorf("with %v, the page can be framed or holds the secret", c.headers)
		}
		if c.api != 200 {
			maps.Copy(c.headers, replaces("old"))
			s.expect(c.api, "", "PUT /api/files/main.kasm", c.headers, "new")
			s.expect(c.api, "", "DELETE /api/files/main.kasm", c.headers, "")
		}
	}
	s.expect(200, "old", "GET /api/files/main.kasm", nil, "")
	s.expect(404, "", "GET /main.kasm", nil, "")
}

func TestTheBrowsersLinkWorksOnce(t *testing.T) {
	s := serve(t)
	request := "GET " + strings.TrimPrefix(s.OneTimeLink(), "http://"+s.address)
	s.expect(403, "", request+"x", nil, "")
	if to := s.expect(303, "", request, nil, "").Header.Get("Location"); to != s.Link() {
		t.Errorf("it leads to %s", to)
	}
	s.expect(403, "someone else", request, nil, "")

	late := serve(t)
	late.ticketEnd = time.Now().Add(-time.Second)
	late.expect(403, "too old", "GET "+ticketPath+late.ticket, nil, "")
}

func TestTheSiteIsCompressedAndKept(t *testing.T) {
	s := serve(t)
	s.expect(200, `{"home":"folder"}`, "GET /home.json", nil, "")
	script := s.expect(200, string(testSite["studio.js"]), "GET /studio.js", nil, "")
	if !script.Uncompressed || !strings.HasPrefix(script.Header.Get("Content-Type"), "text/javascript") {
		t.Errorf("the script came with %v, and compressed is %v", script.Header, script.Uncompressed)
	}
	s.expect(200, "code();", "GET /studio.js", headers{"Accept-Encoding": "identity"}, "")
	s.expect(304, "", "GET /studio.js", headers{"If-None-Match": script.Header.Get("ETag")}, "")
	s.put("page.html", "<script>1</script>")
	if kind := s.ask("GET /api/files/page.html", nil, "").Header.Get("Content-Type"); kind != binaryType {
		t.Errorf("a project's file is sent as %s", kind)
	}
}

func TestAChangeReplacesOnlyTheVersionThatItExpects(t *testing.T) {
	s := serve(t)
	for _, c := range []struct {
		request string
		headers headers
		status  int
		tag     string
	}{
		{"PUT /api/files/main.kasm", nil, 428, ""},
		{"DELETE /api/files/main.kasm", nil, 428, ""},
		{"PUT /api/files/main.kasm", isNew, 412, tagOf("old")},
		{"PUT /api/files/main.kasm", replaces("other"), 412, tagOf("old")},
		{"PUT /api/files/main.kasm", headers{"If-Match": "*"}, 412, tagOf("old")},
		{"DELETE /api/files/main.kasm", replaces("other"), 412, tagOf("old")},
		{"PUT /api/files/gone/gone.kasm", replaces("old"), 412, ""},
		{"GET /api/files/gone.kasm", nil, 404, ""},
		{"PUT /api/files/main.kasm", replaces("old"), 204, tagOf("new")},
		{"GET /api/files/main.kasm", nil, 200, tagOf("new")},
		{"PUT /api/files/a/b/%C5%BE%20%23%3F%25.kasm", isNew, 204, tagOf("new")},
		{"DELETE /api/files/art/hero.png", replaces("hero"), 204, ""},
		{"PUT /api/files/art", isNew, 204, tagOf("new")},
	} {
		if tag := s.expect(c.status, "", c.request, c.headers, "new").Header.Get("ETag"); tag != c.tag {
			t.Errorf("%s has the ETag %s, not %s", c.request, tag, c.tag)
		}
	}
	want := map[string]string{"main.kasm": "new", "a/b/ž #?%.kasm": "new", "art": "new", ".git/config": "private"}
	if got := contents(t, s.dir); !maps.Equal(got, want) {
		t.Errorf("the folder holds %q", got)
	}
}

func TestOfWritersAtOnceOneWins(t *testing.T) {
	s := serve(t)
	const writers = 8
	statuses, counts := make(chan int), map[int]int{}
	for i := range writers {
		go func() { statuses <- s.ask("PUT /api/files/main.kasm", replaces("old"), fmt.Sprint(i)).StatusCode }()
	}
	for range writers {
		counts[<-statuses]++
	}
	if counts[204] != 1 || counts[412] != writers-1 {
		t.Errorf("the statuses are %v", counts)
	}
}

func TestNamesThatAreRefused(t *testing.T) {
	s := serve(t)
	before := contents(t, filepath.Dir(s.dir))
	for _, c := range []struct {
		name        string
		read, write int
		says        string
	}{
		{"../outside.txt", 400, 400, "cannot have this name"},
		{"%2e%2e%2foutside.txt", 400, 400, "cannot have this name"},
		{"art/../../outside.txt", 400, 400, "cannot have this name"},
		{"..%5coutside.txt", 400, 400, "cannot have this name"},
		{filepath.ToSlash(s.path("../outside.txt")), 400, 400, "cannot have this name"},
		{"", 400, 400, "cannot have this name"},
		{"a%00b", 400, 400, "cannot have this name"},
		{"a%0Ab", 400, 400, "cannot have this name"},
		{"a%FFb", 400, 400, "cannot have this name"},
		{strings.Repeat("a/", 16) + "a", 400, 400, "more than 15 deep"},
		{strings.Repeat("a", 300), 400, 400, "too long"},
		{".git/config", 403, 403, "hidden files"},
		{"art/.envrc", 403, 403, "hidden files"},
		{"node_modules/a.txt", 403, 403, "node_modules"},
		{"Main.kasm", 404, 409, "differs from main.kasm only by case"},
		{"ART/new.png", 404, 409, "differs from art only by case"},
		{"art", 403, 409, "both a file and a folder"},
		{"main.kasm/a", 404, 409, "both a file and a folder"},
	} {
		s.expect(c.read, "", "GET /api/files/"+c.name, nil, "")
		s.expect(c.write, c.says, "PUT /api/files/"+c.name, isNew, "new")
		s.ask("DELETE /api/files/"+c.name, replaces("private"), "")
	}
	if after := contents(t, filepath.Dir(s.dir)); !maps.Equal(after, before) {
		t.Errorf("the files have become %q", after)
	}
}

func TestLimits(t *testing.T) {
	s := serve(t)
	s.expect(413, "16 MiB", "PUT /api/files/main.kasm", replaces("old"), strings.Repeat("x", limits.FileSize+1))
	s.put("huge.bin", "")
	s.check(os.Truncate(s.path("huge.bin"), 1<<40))
	s.expect(413, "16 MiB", "GET /api/files/huge.bin", nil, "")
	for i := range limits.Files - 2 {
		s.put(fmt.Sprint("many/", i), "")
	}
	if listing := s.list(""); len(listing.Files) != limits.Files || len(listing.Skipped) != 1 {
		t.Errorf("it lists %d files, and skips %v", len(listing.Files), listing.Skipped)
	}
	s.expect(413, "2000 files", "PUT /api/files/more.kasm", isNew, "")
	s.put("more.kasm", "")
	s.expect(413, "2000 files", "GET /api/files", nil, "")
	s.expect(204, "", "PUT /api/files/main.kasm", replaces("old"), "still saved")

	s.check(os.RemoveAll(s.path("many")))
	for i := range limits.ProjectSize / limits.FileSize {
		s.put(fmt.Sprint(i), "")
		s.check(os.Truncate(s.path(fmt.Sprint(i)), limits.FileSize))
	}
	s.expect(413, "128 MiB", "GET /api/files", nil, "")
}

func TestItFollowsTheDisk(t *testing.T) {
	s := serve(t)
	main := s.path("main.kasm")
	listing := s.list("")
	for _, c := range []struct {
		how, want string
		change    func()
	}{
		{"a write of the same size and time", "new", func() {
			info, err := os.Stat(main)
			s.check(err)
			s.put("main.kasm", "new")
			s.check(os.Chtimes(main, info.ModTime(), info.ModTime()))
		}},
		{"a save by renaming", "two", func() {
			s.put(".swap", "two")
			s.check(os.Rename(s.path(".swap"), main))
		}},
		{"a write that is undone at once", "two", func() {
			s.expect(204, "", "PUT /api/files/main.kasm", replaces("two"), "three")
			s.put("main.kasm", "two")
		}},
		{"a new folder in the old one's place", "cloned", func() {
			s.check(os.RemoveAll(s.dir))
			s.expect(503, "cannot be opened", "GET /api/files", nil, "")
			s.put("main.kasm", "cloned")
		}},
	} {
		c.change()
		next := s.list(fmt.Sprint("?after=", listing.Revision))
		want := folder.File{Path: "main.kasm", Version: folder.VersionOf([]byte(c.want)), Size: int64(len(c.want))}
		if next.Revision == listing.Revision || next.Files[len(next.Files)-1] != want || next.ID != listing.ID {
			t.Errorf("after %s, %v became %v", c.how, listing, next)
		}
		listing = next
	}
	waited := make(chan folder.Listing)
	go func() { waited <- s.list(fmt.Sprint("?after=", listing.Revision)) }()
	if again := s.list(""); again.Revision != listing.Revision {
		t.Error("the revision changes by itself")
	}
	s.check(os.Remove(main))
	if listing := <-waited; len(listing.Files) != 0 {
		t.Errorf("after a removal, it lists %v", listing.Files)
	}
}

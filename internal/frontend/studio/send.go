package studio

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"maps"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	"kocka/internal/frontend/studio/folder"
)

const binaryType = "application/octet-stream"

// contentTypes are stated here because package mime asks the system, and Windows may call a script plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".md": "text/plain; charset=utf-8", ".txt": "text/plain; charset=utf-8", ".json": "application/json",
	".png": "image/png", ".gif": "image/gif", ".svg": "image/svg+xml",
}

// body is an answer, which is compressed at most once.
type body struct {
	plain      []byte
	compressed func() []byte
}

func newBody(plain []byte, level int) body {
	return body{plain, sync.OnceValue(func() []byte {
		if bytes.HasPrefix(plain, []byte("\x1f\x8b")) { // it is gzip already
			return plain
		}
		var packed bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&packed, level)
		writer.Write(plain)
		writer.Close()
		return packed.Bytes()
	})}
}

func (b body) send(w http.ResponseWriter, r *http.Request, contentType string) {
	data := b.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && len(b.compressed()) < len(data) {
		data = b.compressed()
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Vary", "Accept-Encoding")
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	w.Write(data)
}

func entityTag(version folder.Version) string { return `"` + string(version) + `"` }

// handler serves the site as the page of a folder. A browser keeps the files, and asks each time whether they still hold.
func (s Site) handler() http.Handler {
	site := maps.Clone(s)
	site[homeFile] = []byte(`{"home":"folder"}`)
	bodies, tags := map[string]body{}, map[string]string{}
	for name, data := range site {
		bodies[name], tags[name] = newBody(data, gzip.DefaultCompression), entityTag(folder.VersionOf(data))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), indexFile)
		if tags[name] == "" || r.Method != http.MethodGet && r.Method != http.MethodHead {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", tags[name])
		if r.Header.Get("If-None-Match") == tags[name] {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		bodies[name].send(w, r, cmp.Or(contentTypes[path.Ext(name)], binaryType))
	})
}

package templates

import (
	"testing/fstest"

	"kocka/internal/frontend/studio/service"
)

// A bundle carries files to or from the page, one after another in its payload.
type bundle struct {
	Files []bundled `json:"files"`
	service.Payload
}

type bundled struct {
	Path string `json:"path"`
	Size int    `json:"size"`
}

func (b *bundle) add(path string, data []byte) {
	b.Files = append(b.Files, bundled{path, len(data)})
	b.Bytes = append(b.Bytes, data...)
}

func (b bundle) files() fstest.MapFS {
	files := fstest.MapFS{}
	rest := b.Bytes
	for _, file := range b.Files {
		files[file.Path] = &fstest.MapFile{Data: rest[:file.Size]}
		rest = rest[file.Size:]
	}
	return files
}

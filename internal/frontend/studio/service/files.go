package service

import (
	"context"
	"io/fs"
	"maps"
	"sync"
	"testing/fstest"
	"time"
)

// Files is a project in memory. Each change gives its file a later modification time.
type Files struct {
	lock  sync.Mutex // guards the rest
	files fstest.MapFS
	// isShared says that a snapshot has the map, so that a change needs a copy of it.
	isShared  bool
	changes   int64
	listeners []func(path string)
}

type fileParams struct {
	Path string `json:"path"`
	Payload
}

func (f *Files) register(e *Engine) {
	Handle(e, "files.put", func(_ context.Context, p fileParams) (None, error) {
		f.Put(p.Path, p.Bytes)
		return None{}, nil
	})
	Handle(e, "files.remove", func(_ context.Context, p fileParams) (None, error) {
		f.Remove(p.Path)
		return None{}, nil
	})
}

// Put adds or replaces a file, and keeps data.
func (f *Files) Put(path string, data []byte) {
	f.change(path, func(files fstest.MapFS) {
		files[path] = &fstest.MapFile{Data: data, Mode: 0o666, ModTime: time.Unix(f.changes, 0)}
	})
}

// Remove deletes a file.
func (f *Files) Remove(path string) {
	f.change(path, func(files fstest.MapFS) { delete(files, path) })
}

func (f *Files) change(path string, apply func(fstest.MapFS)) {
	f.lock.Lock()
	if f.isShared || f.files == nil {
		next := make(fstest.MapFS, len(f.files)+1)
		maps.Copy(next, f.files)
		f.files, f.isShared = next, false
	}
	f.changes++
	apply(f.files)
	listeners := f.listeners
	f.lock.Unlock()
	for _, listener := range listeners {
		listener(path)
	}
}

// OnChange calls listener after each change, on the goroutine that made it.
func (f *Files) OnChange(listener func(path string)) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.listeners = append(f.listeners, listener)
}

// Snapshot returns the files as they are now, for reading only. Later changes do not reach it.
func (f *Files) Snapshot() fstest.MapFS {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.isShared = true
	return f.files
}

// Open opens a file or a folder.
func (f *Files) Open(name string) (fs.File, error) { return f.Snapshot().Open(name) }

// Stat describes a file or a folder.
func (f *Files) Stat(name string) (fs.FileInfo, error) { return f.Snapshot().Stat(name) }

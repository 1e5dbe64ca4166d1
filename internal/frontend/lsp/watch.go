package lsp

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"kocka/internal/toolchain/project"
)

const pollInterval = time.Second

// dependOn notes a path that is about to be read.
func (w *workspace) dependOn(path string) {
	if _, known := w.stamps[path]; !known {
		w.stamps[path] = w.storage.stamp(path)
	}
}

// notingFS notes each file that a build looks for, which it does before it opens one.
type notingFS struct {
	fs.StatFS
	w    *workspace
	root string
}

func (n notingFS) Stat(name string) (fs.FileInfo, error) {
	n.w.dependOn(filepath.Join(n.root, filepath.FromSlash(name)))
	return n.StatFS.Stat(name)
}

// outOfDate reports whether something that was read has changed, other than one file.
func (w *workspace) outOfDate(except string) bool {
	for path, before := range w.stamps {
		if path != except && w.storage.stamp(path) != before {
			return true
		}
	}
	return false
}

// catchUp builds again after a change on disk.
func (s *server) catchUp(ctx context.Context) {
	if s.outOfDate("") {
		_ = s.refresh(ctx) // it fails only if the editor has gone
	}
}

// watch asks the editor to report changes on disk. It also looks for itself,
// since some editors cannot, and none reports on files outside its folders.
func (s *server) watch(ctx context.Context) {
	select {
	case <-s.ready:
	case <-ctx.Done():
		return
	}
	if s.canWatch {
		// An asset can have any name.
		options, _ := protocol.Marshal(protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern("**/*")}}})
		watcher := protocol.Registration{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: options}
		// If the editor refuses or never answers, looking is enough.
		go s.client.RegisterCapability(ctx, &protocol.RegistrationParams{Registrations: []protocol.Registration{watcher}})
	}
	for {
		select {
		case <-time.After(pollInterval):
		case <-ctx.Done():
			return
		}
		s.lock.Lock()
		if !s.shutDown {
			s.catchUp(ctx)
		}
		s.lock.Unlock()
	}
}

func (s *server) DidChangeWatchedFiles(ctx context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	if slices.ContainsFunc(params.Changes, func(change protocol.FileEvent) bool { return project.IsSource(pathOf(change.URI)) }) {
		return s.refresh(ctx)
	}
	s.catchUp(ctx)
	return nil
}

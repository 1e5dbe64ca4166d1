package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"
)

// Project is a folder on disk, out of which no path and no symbolic link leads.
type Project struct {
	root *os.Root
}

var _ fs.StatFS = (*Project)(nil)

var errLinkOutside = errors.New("it is a link that leads outside the project, or by an absolute path; --root can name a larger project")

// OpenProject opens a project's folder.
func OpenProject(folder string) (*Project, error) {
	root, err := os.OpenRoot(folder)
	if pathError, failed := errors.AsType[*fs.PathError](err); failed {
		return nil, errors.New("cannot open the folder " + folder + ": " + pathError.Err.Error())
	}
	return &Project{root}, err
}

// Open opens a file by its slash-separated name.
func (p *Project) Open(name string) (fs.File, error) { return p.root.FS().Open(name) }

// Stat describes a file without opening it, which for a pipe would block.
func (p *Project) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(p.root.FS(), name)
	// The os package does not export the error for a path that escapes.
	if _, unconfined := os.Stat(filepath.Join(p.root.Name(), name)); err != nil && unconfined == nil {
		return nil, errLinkOutside
	}
	return info, err
}

// Close releases the folder.
func (p *Project) Close() error { return p.root.Close() }

// Overlay is a project with some of its files replaced.
type Overlay struct {
	Under fs.StatFS
	Over  fstest.MapFS
}

func (o Overlay) holder(name string) fs.StatFS {
	if o.Over[name] != nil {
		return o.Over
	}
	return o.Under
}

// Open opens a file by its slash-separated name.
func (o Overlay) Open(name string) (fs.File, error) { return o.holder(name).Open(name) }

// Stat describes a file without opening it.
func (o Overlay) Stat(name string) (fs.FileInfo, error) { return o.holder(name).Stat(name) }

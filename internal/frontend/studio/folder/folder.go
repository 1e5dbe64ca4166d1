// Package folder is a project's folder as the studio may see it: a list of files with
// versions, which follows the disk, and writes that replace only the version that was expected.
package folder

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"kocka/internal/files"
	"kocka/internal/frontend/studio/limits"
)

// maxEntries also counts folders, and what is hidden or skipped.
const maxEntries = 5 * limits.Files

// The kinds of refusal, for [errors.Is]. A file that is not there gives [fs.ErrNotExist].
var (
	ErrBadName   = errors.New("bad name")
	ErrForbidden = errors.New("forbidden")
	ErrInTheWay  = errors.New("in the way")
	ErrTooLarge  = errors.New("too large")
	ErrGone      = errors.New("gone")
)

// refusal has a kind for programs, and a reason for people.
type refusal struct {
	kind   error
	reason string
}

func (r refusal) Error() string { return r.reason }
func (r refusal) Unwrap() error { return r.kind }

func refuse(kind error, format string, args ...any) error {
	return refusal{kind, fmt.Sprintf(format, args...)}
}

// ErrFileTooLarge is the refusal of one file over [limits.FileSize].
var ErrFileTooLarge = refuse(ErrTooLarge, "the file is larger than the limit of %d MiB", limits.FileSize>>20)

var errNotRegular = refuse(ErrForbidden, "this is not a regular file")

// Version is the SHA-256 of a file's bytes, in hexadecimal.
type Version string

// Absent is the version of a file that is not there.
const Absent Version = ""

// VersionOf returns the version of a file with these contents.
func VersionOf(data []byte) Version { return Version(fmt.Sprintf("%x", sha256.Sum256(data))) }

// Folder is safe for use by several goroutines. Its files' names have forward slashes.
type Folder struct {
	// path is absolute, and goes through no link.
	path string

	// mutex guards the rest, and lets one write happen at a time.
	mutex   sync.Mutex
	listing Listing
	known   map[string]knownFile
	// nextScan is when those who wait for a change should look at the disk again.
	nextScan time.Time
	closed   bool
}

// Open reads a folder's list of files, and so refuses one that is over a limit.
func Open(path string) (*Folder, error) {
	resolved, err := filepath.EvalSymlinks(files.Target(path))
	if err != nil {
		return nil, files.Named(path, err)
	}
	f := &Folder{path: resolved}
	// Revisions start from the time, so that a page cannot mistake one of an earlier server for one of these.
	f.listing = Listing{Name: filepath.Base(resolved), ID: f.ID(), Revision: time.Now().UnixMicro()}
	_, err = f.List()
	return f, files.Named(path, err)
}

// ID is the same whenever this folder is opened, by any path.
func (f *Folder) ID() string { return string(VersionOf([]byte(f.path))[:16]) }

// openRoot is called for each job, since a folder may be removed and made again while it is served.
func (f *Folder) openRoot() (*os.Root, error) {
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return nil, refuse(ErrGone, "the project's folder cannot be opened: %v", files.Named(f.path, err))
	}
	return root, nil
}

// Read returns a file's contents.
func (f *Folder) Read(name string) ([]byte, error) {
	root, err := f.openRoot()
	if err != nil {
		return nil, err
	}
	defer root.Close()
	target, err := f.resolve(name)
	if err != nil {
		return nil, files.Named(name, err)
	}
	data, err := read(root, target)
	return data, files.Named(name, err)
}

func read(root *os.Root, target string) ([]byte, error) {
	// Merely opening a device can have an effect, so look first.
	info, err := root.Stat(target)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotRegular
	case info.Size() > limits.FileSize:
		return nil, ErrFileTooLarge
	}
	// It may have become a pipe since, or have grown.
	file, err := root.OpenFile(target, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limits.FileSize+1))
	if len(data) > limits.FileSize {
		return nil, ErrFileTooLarge
	}
	return data, err
}

// isAbsent also holds for a name that goes through a file as if it were a folder.
func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

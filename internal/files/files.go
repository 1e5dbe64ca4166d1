// Package files reads files up to a limit, and writes them whole or not at all.
// Its errors name the file that the user named.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Read returns the contents of a regular file of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, Named(path, err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: this is not a regular file", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s: the file has %d bytes; the limit is %s", path, info.Size(), sizeText(limit))
	}
	data, err := os.ReadFile(path)
	return data, Named(path, err)
}

func sizeText(size int64) string {
	if size%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", size>>20)
	}
	return fmt.Sprint(size)
}

// UserFolder returns the folder of the user's settings, saves and states.
func UserFolder() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "kocka"), err
}

// Same reports whether two paths lead to one file that exists.
func Same(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// Write replaces the file at path with data, or leaves it as it was.
func Write(path string, data []byte) error {
	draft, err := Create(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := draft.Write(data); err != nil {
		return err
	}
	return draft.Commit()
}

// Draft is a file being written, which takes its name only at Commit.
type Draft struct {
	file *os.File
	path string
	// target is what Commit replaces. It is empty for a device or a pipe, which
	// is written in place: renaming over /dev/null would destroy it.
	target string
	// draft is the file's name until then.
	draft string
	disk  disk
}

// disk is where a draft's names lead: anywhere, or only inside an [os.Root].
type disk interface {
	OpenFile(name string, flag int, mode fs.FileMode) (*os.File, error)
	Rename(from, to string) error
	Remove(name string) error
}

type wholeDisk struct{}

func (wholeDisk) Rename(from, to string) error { return atomic.ReplaceFile(from, to) }
func (wholeDisk) Remove(name string) error     { return os.Remove(name) }
func (wholeDisk) OpenFile(name string, flag int, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, mode)
}

// ErrReadOnly comes from writing a file that may not be changed.
var ErrReadOnly = errors.New("the file is read-only")

var _ io.WriteSeeker = (*Draft)(nil)

// Target returns the absolute path of the file that writing to path would
// write: the end of its symbolic links, even if no file is there yet.
func Target(path string) string {
	const maxLinks = 255
	for range maxLinks {
		// Split does not clean the path, as ".." after a link leads elsewhere.
		folder, name := filepath.Split(path)
		resolved, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return path
		}
		path = filepath.Join(resolved, name)
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = link
		if !filepath.IsAbs(link) {
			path = resolved + string(filepath.Separator) + link
		}
	}
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(path) && filepath.VolumeName(path) == "" && !os.IsPathSeparator(path[0]) {
		here, _ = filepath.EvalSymlinks(here)
		return filepath.Join(here, path)
	}
	return path
}

// Create starts a draft of the file at path. It keeps an existing file's
// permissions, refuses one that is read-only, and writes through a symbolic link.
func Create(path string) (*Draft, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, Named(path, err)
	case !old.Mode().IsRegular():
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &Draft{file: file, path: path}, Named(path, err)
	}
	return start(wholeDisk{}, path, Target(path), old)
}

// CreateIn is [Create] for a regular file inside a root. It refuses a link.
func CreateIn(root *os.Root, name string) (*Draft, error) {
	old, err := root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, Named(name, err)
	case !old.Mode().IsRegular():
		return nil, fmt.Errorf("%s: this is not a regular file", name)
	}
	return start(root, name, name, old)
}

// start opens a draft beside its target. Old describes the target, and is nil if there is none yet.
func start(d disk, path, target string, old fs.FileInfo) (*Draft, error) {
	mode := fs.FileMode(0o666)
	if old != nil {
		if !mayWrite(d, target, old) {
			return nil, Named(path, ErrReadOnly)
		}
		mode = old.Mode().Perm()
	}
	folder, _ := filepath.Split(target)
	draft := fmt.Sprintf("%s.kocka-%016x", folder, rand.Uint64())
	file, err := d.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil && old != nil {
		keepOwner(file, old)
		_ = file.Chmod(mode) // which the umask has cut; some disks have no modes
	}
	return &Draft{file, path, target, draft, d}, Named(path, err)
}

// mayWrite asks what renaming over the file would not. A file that nobody may write is read-only for root too.
func mayWrite(d disk, path string, info fs.FileInfo) bool {
	file, err := d.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		file.Close()
	}
	return info.Mode()&0o222 != 0 && !errors.Is(err, fs.ErrPermission)
}

func (d *Draft) Write(data []byte) (int, error) {
	n, err := d.file.Write(data)
	return n, Named(d.path, err)
}

// Seek moves the place of the next write.
func (d *Draft) Seek(offset int64, whence int) (int64, error) {
	at, err := d.file.Seek(offset, whence)
	return at, Named(d.path, err)
}

// Sync waits until the disk has the draft, which leaves [Draft.Commit] little to do.
func (d *Draft) Sync() error { return Named(d.path, d.file.Sync()) }

// Commit puts the draft in the file's place.
func (d *Draft) Commit() error {
	if d.target == "" {
		return Named(d.path, d.file.Close())
	}
	err := errors.Join(d.file.Sync(), d.file.Close())
	if err == nil {
		err = d.disk.Rename(d.draft, d.target)
	}
	return Named(d.path, err)
}

// Discard drops the draft. After Commit it does nothing.
func (d *Draft) Discard() {
	d.file.Close()
	if d.target != "" {
		d.disk.Remove(d.draft)
	}
}

// Named gives an error of the system the path that the user knows.
func Named(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

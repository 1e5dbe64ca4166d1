package folder

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kocka/internal/frontend/studio/limits"
)

// Listing is what a folder held at one moment.
type Listing struct {
	Name string `json:"name"`
	ID   string `json:"id"`
	// Revision changes whenever the files do.
	Revision int64     `json:"revision"`
	Files    []File    `json:"files"`
	Skipped  []Skipped `json:"skipped"`
}

// File is one of a listing's files.
type File struct {
	Path    string  `json:"path"`
	Version Version `json:"version"`
	Size    int64   `json:"size"`
}

// Skipped is something that is there, but that the studio cannot open.
type Skipped struct {
	Path string `json:"path"`
	Why  string `json:"why"`
}

const (
	// scanInterval is the least time between two looks at the disk, and restFactor keeps a large folder from using much of a core.
	scanInterval = 100 * time.Millisecond
	restFactor   = 30
	// settleTime lets an editor finish a save that takes several steps.
	settleTime = 30 * time.Millisecond
	// clockTick is the coarsest that disks keep a file's time. Two writes within it may look the same.
	clockTick = 2 * time.Second
)

// knownFile saves reading a file that has not changed.
type knownFile struct {
	info    fs.FileInfo
	version Version
	readAt  time.Time
}

func (k knownFile) stillHolds(info fs.FileInfo) bool {
	return k.info != nil && os.SameFile(k.info, info) && k.info.Size() == info.Size() &&
		k.info.ModTime().Equal(info.ModTime()) && changeTime(k.info).Equal(changeTime(info)) &&
		k.readAt.Sub(changeTime(info)).Abs() > clockTick
}

// List returns what the folder holds now.
func (f *Folder) List() (Listing, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	err := f.refresh()
	return f.listing, err
}

// Await returns the listing once its revision is another than this one, or when the context ends.
// Nothing looks at the disk while nobody waits.
func (f *Folder) Await(ctx context.Context, revision int64) (Listing, error) {
	for {
		listing, err := f.listIfDue()
		if err != nil || listing.Revision != revision {
			return listing, err
		}
		select {
		case <-ctx.Done():
			return listing, nil
		case <-time.After(scanInterval):
		}
	}
}

func (f *Folder) listIfDue() (listing Listing, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if time.Now().After(f.nextScan) {
		before := f.listing.Revision
		err = f.refresh()
		if err == nil && f.listing.Revision != before {
			time.Sleep(settleTime)
			err = f.refresh()
		}
	}
	return f.listing, err
}

// refresh brings the listing up to date. The caller holds the mutex.
func (f *Folder) refresh() error {
	root, err := f.openRoot()
	if err != nil {
		return err
	}
	defer root.Close()
	s := scan{folder: f, root: root, start: time.Now(), files: []File{}, skipped: []Skipped{}}
	if err := s.walk(".", []string{"."}); err != nil {
		return err
	}
	f.nextScan = time.Now().Add(min(restFactor*time.Since(s.start), 2*time.Second))
	f.known = s.readVersions()
	if !slices.Equal(s.files, f.listing.Files) || !slices.Equal(s.skipped, f.listing.Skipped) {
		f.listing.Revision++
	}
	f.listing.Files, f.listing.Skipped = s.files, s.skipped
	return nil
}

// scan is one look at the disk. It reads no file until it knows that the folder is within the limits.
type scan struct {
	folder  *Folder
	root    *os.Root
	start   time.Time
	entries int
	size    int64
	found   []foundFile
	files   []File
	skipped []Skipped
}

type foundFile struct {
	name, target string
	info         fs.FileInfo
}

var errFolderTooLarge = refuse(ErrTooLarge, "the folder is too large for a project: the limits are %d files and %d MiB", limits.Files, limits.ProjectSize>>20)

// walk visits a folder. The trail holds the real paths of the folders that lead to it, and last its own.
func (s *scan) walk(name string, trail []string) error {
	folder, err := s.root.Open(trail[len(trail)-1])
	if err != nil {
		return err
	}
	bases, err := folder.Readdirnames(maxEntries + 1)
	folder.Close()
	if err != nil && err != io.EOF {
		return err
	}
	s.entries += len(bases)
	if s.entries > maxEntries {
		return errFolderTooLarge
	}
	slices.Sort(bases)
	for _, base := range slices.DeleteFunc(bases, isHidden) {
		err := s.visit(path.Join(name, base), trail)
		if err == errFolderTooLarge {
			return err
		}
		s.skip(path.Join(name, base), err)
	}
	return nil
}

func (s *scan) visit(name string, trail []string) error {
	if err := checkName(name); err != nil {
		return err
	}
	target := filepath.Join(trail[len(trail)-1], path.Base(name))
	info, err := s.root.Lstat(target)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err = s.folder.resolve(name); err == nil {
			info, err = s.root.Stat(target)
		}
	}
	switch {
	case err != nil:
		return err
	case slices.Contains(trail, target):
		return errors.New("this is a link to a folder that it is in")
	case info.IsDir():
		return s.walk(name, append(trail, target))
	case !info.Mode().IsRegular():
		return errNotRegular
	case info.Size() > limits.FileSize:
		return ErrFileTooLarge
	}
	s.found, s.size = append(s.found, foundFile{name, target, info}), s.size+info.Size()
	if len(s.found) > limits.Files || s.size > limits.ProjectSize {
		return errFolderTooLarge
	}
	return nil
}

// skip notes why something is left out, unless there is no error, or it has just been removed.
func (s *scan) skip(name string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil && !isAbsent(err) {
		s.skipped = append(s.skipped, Skipped{strings.ToValidUTF8(name, "?"), err.Error()})
	}
}

func (s *scan) readVersions() map[string]knownFile {
	known := make(map[string]knownFile, len(s.found))
	for _, file := range s.found {
		k := s.folder.known[file.name]
		if !k.stillHolds(file.info) {
			data, err := read(s.root, file.target)
			if err != nil {
				s.skip(file.name, err)
				continue
			}
			k = knownFile{file.info, VersionOf(data), s.start}
		}
		known[file.name] = k
		s.files = append(s.files, File{file.name, k.version, file.info.Size()})
	}
	return known
}

package folder

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"kocka/internal/files"
	"kocka/internal/frontend/studio/limits"
)

// Conflict is the error of a write or a removal that did not find the version that it expected.
type Conflict struct{ Found Version }

func (c Conflict) Error() string {
	if c.Found == Absent {
		return "the file has been removed from the disk"
	}
	return "the file has changed on the disk"
}

// Write puts data in the place of the expected version of a file, or leaves the file as it was.
// It keeps the file's permissions, and writes through a link.
func (f *Folder) Write(name string, expected Version, data []byte) error {
	return f.change(name, func(root *os.Root, target string) error {
		if err := f.checkRoom(name, int64(len(data))); err != nil {
			return files.Named(name, err)
		}
		if err := checkVersion(root, target, expected); err != nil {
			return files.Named(name, err)
		}
		defer removeEmptyFolders(root, target)
		if err := root.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return files.Named(name, err)
		}
		draft, err := files.CreateIn(root, target)
		if err != nil {
			return err
		}
		defer draft.Discard()
		_, err = draft.Write(data)
		// Waiting for the disk takes long enough for another program to save, so look again.
		if err := cmp.Or(err, draft.Sync(), files.Named(name, checkVersion(root, target, expected))); err != nil {
			return err
		}
		return draft.Commit()
	})
}

// Remove deletes the expected version of a file, and the folders that this leaves empty. Of a link, it removes only the link.
func (f *Folder) Remove(name string, expected Version) error {
	return f.change(name, func(root *os.Root, target string) error {
		if err := checkVersion(root, target, expected); err != nil || expected == Absent {
			return files.Named(name, err)
		}
		parent, err := filepath.Rel(f.path, files.Target(filepath.Dir(filepath.Join(f.path, name))))
		if err == nil {
			err = root.Remove(filepath.Join(parent, filepath.Base(name)))
		}
		if err == nil && parent == filepath.Dir(name) {
			removeEmptyFolders(root, name)
		}
		return files.Named(name, err)
	})
}

// change runs a job on the file that a name leads to, while no other studio changes that file.
func (f *Folder) change(name string, job func(root *os.Root, target string) error) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.closed {
		return refuse(ErrGone, "the studio has been stopped")
	}
	root, err := f.openRoot()
	if err != nil {
		return err
	}
	defer root.Close()
	target, err := f.resolve(name)
	if err != nil {
		return files.Named(name, err)
	}
	unlock := files.LockFolderOf(filepath.Join(f.path, "any"))
	defer unlock()
	if err := job(root, target); err != nil {
		return err
	}
	// This is a new revision even if another program puts the old bytes back before the next scan.
	f.listing.Revision++
	f.nextScan = time.Time{}
	return nil
}

func checkVersion(root *os.Root, target string, expected Version) error {
	data, err := read(root, target)
	found := VersionOf(data)
	switch {
	case isAbsent(err):
		found = Absent
	case err != nil:
		return err
	}
	if found != expected {
		return Conflict{found}
	}
	return nil
}

// checkRoom refuses a write that would take the folder over a limit, or give it two names that clash.
func (f *Folder) checkRoom(name string, size int64) error {
	if size > limits.FileSize {
		return ErrFileTooLarge
	}
	err := f.refresh()
	_, isKnown := f.known[name]
	// Work on a file that is known can be saved even when something else has made the folder too large.
	if err != nil && !isKnown {
		return err
	}
	count := 1
	for _, other := range f.listing.Files {
		if other.Path != name {
			count, size = count+1, size+other.Size
		}
	}
	switch {
	case count > limits.Files || size > limits.ProjectSize:
		return refuse(ErrTooLarge, "the project would be over its limits of %d files and %d MiB", limits.Files, limits.ProjectSize>>20)
	case isKnown:
		return nil
	}
	return checkNewName(name, f.listing.Files)
}

// removeEmptyFolders removes the folders around a file that is not there, as far as they are empty.
func removeEmptyFolders(root *os.Root, name string) {
	for folder := filepath.Dir(name); folder != "."; folder = filepath.Dir(folder) {
		if info, err := root.Lstat(folder); err != nil || !info.IsDir() || root.Remove(folder) != nil {
			return
		}
	}
}

// Close waits for the write that is under way, and refuses later ones.
func (f *Folder) Close() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.closed = true
}

package lsp

import (
	"io/fs"
	"os"
	"path/filepath"

	"kocka/asm"
	"kocka/internal/files"
	"kocka/internal/toolchain/project"
	"kocka/internal/toolchain/source"
)

// storage holds the files that the editor has not opened. All its paths are absolute.
type storage interface {
	// text is empty for a file that cannot be read, as entries is for such a folder.
	text(path string) string
	entries(folder string) []fs.DirEntry
	stamp(path string) stamp
	// resolve follows symbolic links.
	resolve(path string) (string, error)
	// open returns a folder that no path leads out of.
	open(root string) (folder, error)
	// library returns the folder in which the editor finds the built-in library, or "".
	library() string
	format(path, text string) ([]byte, asm.Diagnostics)
}

type folder interface {
	fs.StatFS
	Close() error
}

// stamp tells one version of a file or a folder from another. One that is missing has the zero stamp.
type stamp struct{ size, version int64 }

// disk is the computer's own files.
type disk struct{}

func (disk) text(path string) string {
	data, _ := files.Read(path, source.MaxFileSize)
	return string(data)
}

func (disk) entries(folder string) []fs.DirEntry {
	entries, _ := os.ReadDir(folder)
	return entries
}

func (disk) stamp(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

func (disk) resolve(path string) (string, error) { return filepath.EvalSymlinks(path) }

func (disk) open(root string) (folder, error) { return project.OpenProject(root) }

func (disk) library() string {
	path, _ := project.LibraryFolder()
	return path
}

func (disk) format(path, text string) ([]byte, asm.Diagnostics) {
	return project.Format(path, []byte(text))
}

package lsp

import (
	"hash/maphash"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"kocka/asm"
	"kocka/internal/toolchain/project"
	"kocka/roms"
)

// Where an [Embedded] server's addresses put the project and the built-in library.
const (
	projectFolder = "/project"
	libraryFolder = "/library"
)

// mounted is a project and the library, as two folders of a computer that has nothing else.
type mounted struct {
	project fs.FS
	seed    maphash.Seed
}

// find returns the file system that holds a path, and its name there.
func (m mounted) find(absolute string) (fs.FS, string) {
	for folder, fsys := range map[string]fs.FS{projectFolder: m.project, libraryFolder: roms.Library} {
		if name, inside := strings.CutPrefix(filepath.ToSlash(absolute)+"/", folder+"/"); inside {
			return fsys, path.Clean(name)
		}
	}
	return m.project, "" // no file has that name
}

// text returns a file as the studio shows it: without a byte-order mark, and as Latin-1 if it is not UTF-8.
func (m mounted) text(path string) string {
	data, _ := fs.ReadFile(m.find(path))
	text := strings.TrimPrefix(string(data), byteOrderMark)
	if utf8.ValidString(text) {
		return text
	}
	letters := make([]rune, len(text))
	for i := range letters {
		letters[i] = rune(text[i])
	}
	return string(letters)
}

func (m mounted) entries(folder string) []fs.DirEntry {
	entries, _ := fs.ReadDir(m.find(folder))
	return entries
}

// stamp goes by contents, since files in memory have no time.
func (m mounted) stamp(path string) stamp {
	data, err := fs.ReadFile(m.find(path))
	if err != nil {
		for _, entry := range m.entries(path) {
			data = append(data, entry.Name()+"/"...)
		}
		if data == nil {
			return stamp{}
		}
	}
	return stamp{int64(len(data)), int64(maphash.Bytes(m.seed, data))}
}

func (mounted) resolve(path string) (string, error) { return path, nil }

func (m mounted) open(root string) (folder, error) {
	fsys, err := fs.Sub(m.find(root))
	return plainFolder{fsys}, err
}

func (mounted) library() string { return filepath.FromSlash(libraryFolder) }

func (m mounted) format(path, text string) ([]byte, asm.Diagnostics) {
	return project.FormatPart(path, []byte(text), func() bool {
		return slices.ContainsFunc(sourcesUnder(m, filepath.FromSlash(projectFolder)), func(other string) bool {
			return slices.Contains(project.Includes(other, m.text(other)), path)
		})
	})
}

// plainFolder is a folder that needs no closing.
type plainFolder struct{ fs.FS }

func (f plainFolder) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }

func (plainFolder) Close() error { return nil }

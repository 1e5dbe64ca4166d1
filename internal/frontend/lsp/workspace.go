package lsp

import (
	"cmp"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"go.lsp.dev/uri"

	"kocka/asm"
	"kocka/internal/files"
	"kocka/internal/toolchain/project"
	"kocka/roms"
)

// document is a file that the editor has open. Its text outranks the disk's.
type document struct {
	uri     uri.URI
	text    string
	version int32
}

// workspace finds the project that each file belongs to. All its paths are absolute.
type workspace struct {
	folders   []string
	library   string // its copy on disk, once that has been needed
	documents map[string]*document
	// projects are by main file, and owners by any file. Both last until something changes.
	projects, owners map[string]*program
}

// program is a main file with all that it includes.
type program struct {
	*asm.Index
	root, main string
}

// pathOf returns a document's path. One that has never been saved gets a path that is on no disk.
func pathOf(address uri.URI) string {
	if !address.IsFile() {
		return filepath.Join(os.DevNull, url.PathEscape(string(address)))
	}
	return filepath.Clean(address.FsPath())
}

func (w *workspace) forget() { w.projects, w.owners = map[string]*program{}, map[string]*program{} }

// text returns a file as the editor has it, or else as it is on disk.
func (w *workspace) text(path string) string {
	if doc := w.documents[path]; doc != nil {
		return doc.text
	}
	data, _ := files.Read(path, asm.MaxSourceSize) // a file that cannot be read has no text
	return string(data)
}

// projectOf returns the project that includes a file: that of the nearest
// main.kasm or other program beside or above it, or else the file's own.
func (w *workspace) projectOf(path string) *program {
	if w.owners == nil {
		w.forget()
	}
	if w.owners[path] == nil {
		w.owners[path] = w.findProject(path)
	}
	return w.owners[path]
}

func (w *workspace) findProject(path string) *program {
	const mostLevels = 6
	if definesMain(w.text(path)) {
		return w.analyze(path)
	}
	for folder, level := filepath.Dir(path), 0; level < mostLevels; folder, level = filepath.Dir(folder), level+1 {
		for _, main := range w.programsIn(folder, level == 0 || w.folderOf(folder) != "") {
			if p := w.analyze(main); slices.Contains(p.Inputs, p.nameOf(path)) {
				return p
			}
		}
	}
	return w.analyze(path)
}

// programsIn returns a folder's main.kasm and, if asked, the other files that define main.
func (w *workspace) programsIn(folder string, others bool) (mains []string) {
	const mostOthers = 100
	first := filepath.Join(folder, project.MainFile)
	if w.text(first) != "" {
		mains = append(mains, first)
	}
	if !others {
		return mains
	}
	paths := slices.Collect(maps.Keys(w.documents))
	entries, _ := os.ReadDir(folder) // a folder that cannot be read has no programs
	for _, entry := range entries {
		paths = append(paths, filepath.Join(folder, entry.Name()))
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return path == first || filepath.Dir(path) != folder || filepath.Ext(path) != ".kasm"
	})
	slices.Sort(paths)
	for _, path := range slices.Compact(paths[:min(len(paths), mostOthers)]) {
		if text := w.text(path); strings.Contains(text, "include") && definesMain(text) {
			mains = append(mains, path)
		}
	}
	return mains
}

func definesMain(text string) bool {
	for line := range strings.Lines(text) {
		if strings.Contains(line, "main") && mainLine().MatchString(line) {
			return true
		}
	}
	return false
}

var mainLine = lazyPattern(`^\s*((?i:proc)\s+main\b|main:)`)

// folderOf returns the editor's folder that holds a path, or "".
func (w *workspace) folderOf(path string) string {
	for _, folder := range w.folders {
		if relative, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(relative) {
			return folder
		}
	}
	return ""
}

func (w *workspace) analyze(main string) *program {
	if w.projects[main] == nil {
		p := &program{root: cmp.Or(w.folderOf(main), filepath.Dir(main)), main: main}
		w.withFiles(p, nil, func(source fs.FS) { p.Index = asm.Analyze(source, p.nameOf(main), asm.Options{Library: roms.Library}) })
		w.projects[main] = p
	}
	return w.projects[main]
}

// withFiles calls use with a project's files: the edited ones, else the open ones, else those on disk.
func (w *workspace) withFiles(p *program, edited map[string]string, use func(fs.FS)) {
	source := project.Overlay{Under: fstest.MapFS{}, Over: fstest.MapFS{}}
	for path, doc := range w.documents {
		source.Over[p.nameOf(path)] = &fstest.MapFile{Data: []byte(doc.text)}
	}
	for path, text := range edited {
		source.Over[p.nameOf(path)] = &fstest.MapFile{Data: []byte(text)}
	}
	if disk, err := project.OpenProject(p.root); err == nil {
		defer disk.Close()
		source.Under = disk
	}
	use(source)
}

// nameOf returns a file's name within the project.
func (p *program) nameOf(path string) string {
	name, _ := filepath.Rel(p.root, path) // on another drive it has no name
	return filepath.ToSlash(name)
}

// pathAt returns the file of a location. For the library that is a copy on
// disk, or "" if none can be made.
func (w *workspace) pathAt(p *program, l asm.Location) string {
	if !l.Library {
		return filepath.Join(p.root, filepath.FromSlash(l.File))
	}
	if w.library == "" {
		w.library, _ = project.LibraryFolder()
	}
	if w.library == "" {
		return ""
	}
	return filepath.Join(w.library, filepath.FromSlash(l.File))
}

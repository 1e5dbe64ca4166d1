package lsp

import (
	"cmp"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"go.lsp.dev/uri"

	"kocka/asm"
	"kocka/internal/toolchain/project"
	"kocka/internal/toolchain/syntax"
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
	storage   storage
	folders   []string
	settings  settings
	library   string // its copy on disk, once that has been needed
	documents map[string]*document
	// onlyMain is set if the editor has just one program. The library's files then count as its parts.
	onlyMain string
	// projects are by main file, and owners by any file. Both last until something changes.
	projects, owners map[string]*program
	// stamps holds what was on disk when those were made.
	stamps map[string]stamp
	parsed *asm.Cache
	ruler  ruler
}

func newWorkspace(files storage) workspace {
	w := workspace{storage: files, documents: map[string]*document{}, parsed: new(asm.Cache)}
	w.forget()
	return w
}

// settings are the editor's initialization options, which stand for --root and -D.
type settings struct {
	// Root may be relative to the editor's folder.
	Root    string
	Defines map[string]int64
}

// program is a main file with all that it includes.
type program struct {
	*asm.Index
	root, main string
	// confined is the program as a build sees it, if that is refused some of its files. Otherwise it is nil.
	confined *program
}

// pathOf returns a document's path. One that has never been saved gets a path that is on no disk.
func pathOf(address uri.URI) string {
	if !address.IsFile() {
		return filepath.Join(os.DevNull, url.PathEscape(string(address)))
	}
	return filepath.Clean(address.FsPath())
}

func (w *workspace) forget() {
	w.projects, w.owners, w.stamps = map[string]*program{}, map[string]*program{}, map[string]stamp{}
}

// text returns a file as the editor has it, or else as it is on disk.
func (w *workspace) text(path string) string {
	if doc := w.documents[path]; doc != nil {
		return doc.text
	}
	w.dependOn(path)
	return w.storage.text(path)
}

// projectOf returns the project that includes a file: that of the nearest
// main.kasm or other program beside or above it, or else the file's own.
func (w *workspace) projectOf(path string) *program {
	if w.owners[path] == nil {
		w.owners[path] = w.findProject(path)
	}
	return w.owners[path]
}

// fileIn returns the program in which a file's names have their meaning, and the file's name there.
func (w *workspace) fileIn(path string) (*program, asm.Location) {
	if w.onlyMain != "" && isInside(w.library, path) {
		p, file := w.analyze(w.onlyMain), asm.Location{File: filepath.Base(path), Library: true}
		if slices.ContainsFunc(p.Names, func(name *asm.Name) bool { return name.Definition.Library && name.Definition.File == file.File }) {
			return p, file
		}
	}
	p := w.projectOf(path)
	return p, asm.Location{File: p.nameOf(path)}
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
	w.dependOn(folder)
	for _, entry := range w.storage.entries(folder) {
		paths = append(paths, filepath.Join(folder, entry.Name()))
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return path == first || filepath.Dir(path) != folder || !project.IsSource(path)
	})
	slices.Sort(paths)
	for _, path := range slices.Compact(paths[:min(len(paths), mostOthers)]) {
		if text := w.text(path); mayInclude(text) && definesMain(text) {
			mains = append(mains, path)
		}
	}
	return mains
}

func mayInclude(text string) bool { return strings.Contains(strings.ToLower(text), "include") }

func definesMain(text string) bool {
	for line := range strings.Lines(syntax.Normalize(text)) {
		if strings.Contains(line, "main") && mainLine().MatchString(line) {
			return true
		}
	}
	return false
}

var mainLine = lazyPattern(`^\s*((?i:proc|func)\s+main\b|main\s*:)`)

func isInside(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// folderOf returns the editor's folder that holds a path, or "".
func (w *workspace) folderOf(path string) string {
	for _, folder := range w.folders {
		if isInside(folder, path) {
			return folder
		}
	}
	return ""
}

// rootOf returns the folder that a build of a main file may read.
func (w *workspace) rootOf(main string) string {
	root := filepath.FromSlash(w.settings.Root)
	if !filepath.IsAbs(root) {
		root = filepath.Join(w.folderOf(main), root)
	}
	if w.settings.Root != "" && isInside(root, main) {
		return root
	}
	return filepath.Dir(main)
}

// analyze follows includes through all of the editor's folder, so that names are
// found even where a build would need --root.
func (w *workspace) analyze(main string) *program {
	if w.projects[main] == nil {
		root := w.rootOf(main)
		p := w.build(cmp.Or(w.folderOf(root), root), main, nil)
		if p.root != root && w.readsOutside(p, root) {
			p.confined = w.build(root, main, nil)
		}
		w.projects[main] = p
	}
	return w.projects[main]
}

func (w *workspace) readsOutside(p *program, root string) bool {
	realRoot, _ := w.storage.resolve(root)
	return slices.ContainsFunc(p.Inputs, func(name string) bool {
		path := filepath.Join(p.root, filepath.FromSlash(name))
		target, err := w.storage.resolve(path)
		return !isInside(root, path) || err == nil && !isInside(realRoot, target)
	})
}

// build analyzes a program from the edited files, else the open ones, else those on disk.
func (w *workspace) build(root, main string, edited map[string]string) *program {
	p := &program{root: root, main: main}
	sources := project.Overlay{Under: fstest.MapFS{}, Over: fstest.MapFS{}}
	for path, doc := range w.documents {
		sources.Over[p.nameOf(path)] = &fstest.MapFile{Data: []byte(doc.text)}
	}
	for path, text := range edited {
		sources.Over[p.nameOf(path)] = &fstest.MapFile{Data: []byte(text)}
	}
	if stored, err := w.storage.open(root); err == nil {
		defer stored.Close()
		sources.Under = notingFS{stored, w, root}
	}
	p.Index = asm.Analyze(sources, p.nameOf(main), asm.Options{Library: roms.Library, Defines: w.settings.Defines, Cache: w.parsed})
	return p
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
		w.library = w.storage.library()
	}
	if w.library == "" {
		return ""
	}
	return filepath.Join(w.library, filepath.FromSlash(l.File))
}

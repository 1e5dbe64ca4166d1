package asm

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"

	"kocka/internal/toolchain/syntax"
)

// fetched is a source file that has been read. Whoever calls parse first does the work.
type fetched struct {
	parse func() *syntax.File
	err   error
}

// fetch reads a source file once, and starts to parse it on a goroutine that [assembler.build] waits for.
func (a *assembler) fetch(key fileKey) fetched {
	f, tried := a.fetched[key]
	if tried {
		return f
	}
	var text string
	if text, f.err = a.readSource(key); f.err == nil {
		f.parse = sync.OnceValue(func() *syntax.File { return syntax.Parse(text) })
		a.parsers.Go(func() { f.parse() })
	}
	a.fetched[key] = f
	return f
}

// fetchIncludes gives the files that a file is sure to include a head start.
func (a *assembler) fetchIncludes(file *sourceFile) {
	for _, stmt := range file.Stmts {
		if stmt.Kind == syntax.Include && !stmt.Bad && len(a.fetched) < MaxFiles {
			a.findInclude(file, stmt.Args[0].Name.Text)
		}
	}
}

// findInclude returns the file that an include means, and the places that it tried.
func (a *assembler) findInclude(from *sourceFile, written string) (found fileKey, tried []fileKey, err error) {
	tried = []fileKey{from.beside(written)}
	if fs.ValidPath(path.Clean(written)) {
		tried = append(tried, fileKey{path.Clean(written), true})
	}
	for _, key := range tried {
		// A file that names itself means the library's file of that name, if there is one.
		if err = a.fetch(key).err; key != from.fileKey && !errors.Is(err, errMissing) {
			return key, tried, err
		}
	}
	if tried[0] == from.fileKey {
		return from.fileKey, tried, nil
	}
	return found, tried, errMissing
}

func (a *assembler) openMain(name string) *sourceFile {
	key := fileKey{name: path.Clean(name)}
	main := a.fetch(key)
	if main.err != nil {
		a.fileErrorf(name, "cannot read it: %v", main.err)
		return nil
	}
	return a.addFile(key, main.parse())
}

// include returns the nodes of an included file, or none if it is in already.
func (a *assembler) include(name *syntax.Expr, sc *scope) []node {
	at, written := place{sc, name.Span}, name.Name.Text
	switch key, tried, err := a.findInclude(sc.file, written); {
	case !a.isNews(at):
	case errors.Is(err, errSourceSize):
		a.stopf(at, "cannot include %.200q: %v", written, err)
	case err != nil:
		a.errorf(at, "cannot include %.200q: %v%s", written, err, a.suggestFile(err, tried...))
		a.incomplete = true
	case a.filesByKey[key] != nil:
	case len(a.files) == MaxFiles:
		a.stopf(at, "the source has more files than the limit of %d", MaxFiles)
	case sc.file.depth == MaxIncludeDepth:
		a.stopf(at, "includes nest deeper than the limit of %d", MaxIncludeDepth)
	default:
		file := a.addFile(key, a.fetched[key].parse())
		file.depth, file.includedAt = sc.file.depth+1, at
		return a.declareFile(file)
	}
	return nil
}

// suggestFile returns a hint for a file that was in none of the places tried.
func (a *assembler) suggestFile(err error, tried ...fileKey) string {
	if !errors.Is(err, errMissing) {
		return ""
	}
	if strings.Contains(tried[0].name, `\`) {
		return "; write paths with /"
	}
	var names []string
	for _, key := range tried {
		fsys := a.project
		if key.library {
			fsys = a.options.Library
		}
		if fsys != nil {
			entries, _ := fs.ReadDir(fsys, path.Dir(key.name)) // no folder, no hint
			for _, entry := range entries {
				names = append(names, entry.Name())
			}
		}
	}
	return didYouMean(path.Base(tried[0].name), names)
}

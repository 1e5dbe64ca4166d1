package lsp

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"kocka/asm"
	"kocka/internal/toolchain/project"
)

// spot is where a word starts, the same for every program that has its file.
type spot struct {
	path        string
	line, start int
}

func (w *workspace) spotOf(p *program, l asm.Location) spot {
	return spot{w.pathAt(p, l), l.Line, l.Start}
}

type mention struct {
	asm.Location
	path    string
	defines bool
}

// meaning is a name within one program.
type meaning struct {
	*program
	name *asm.Name
}

// reach is a name in all the programs that share a file in which it is written.
type reach struct {
	meanings []meaning
	// mentions are in order of file and place.
	mentions []mention
}

func (w *workspace) reachOf(p *program, name *asm.Name) (r reach) {
	includers, users := w.includers(p), map[string][]*program{}
	r.meanings = []meaning{{p, name}}
	known, seen := map[*asm.Name]bool{name: true}, map[spot]bool{}
	for next := 0; next < len(r.meanings); next++ {
		m := r.meanings[next]
		for i, l := range mentions(m.name) {
			at := w.spotOf(m.program, l)
			if l.File == "" || seen[at] {
				continue
			}
			seen[at], r.mentions = true, append(r.mentions, mention{l, at.path, i == 0})
			if l.Library {
				continue
			}
			if users[at.path] == nil {
				users[at.path] = w.programsWith(at.path, includers)
			}
			for _, other := range users[at.path] {
				l.File = other.nameOf(at.path)
				if same, _ := other.At(l); other != m.program && same != nil && !known[same] {
					known[same], r.meanings = true, append(r.meanings, meaning{other, same})
				}
			}
		}
	}
	slices.SortFunc(r.mentions, func(x, y mention) int {
		return cmp.Or(strings.Compare(x.path, y.path), x.Line-y.Line, x.Start-y.Start)
	})
	return r
}

// programsWith returns the programs that may include a file. A source that no other includes counts as one.
func (w *workspace) programsWith(path string, includers map[string][]string) []*program {
	programs := []*program{}
	paths, seen := []string{path}, map[string]bool{path: true}
	for next := 0; next < len(paths); next++ {
		if source := paths[next]; includers[source] == nil || definesMain(w.text(source)) {
			programs = append(programs, w.analyze(source))
		}
		for _, includer := range includers[paths[next]] {
			if !seen[includer] {
				seen[includer], paths = true, append(paths, includer)
			}
		}
	}
	return programs
}

// includers returns, by file, the sources that include it: those that are open, in the editor's folders, or in a program's.
func (w *workspace) includers(p *program) map[string][]string {
	paths := slices.Collect(maps.Keys(w.documents))
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(append([]string{p.root}, w.folders...)))) {
		paths = append(paths, sourcesUnder(w.storage, folder)...)
	}
	slices.Sort(paths)
	includers := map[string][]string{}
	for _, path := range slices.Compact(paths) {
		if text := w.text(path); mayInclude(text) {
			for _, included := range project.Includes(path, text) {
				// A file that names itself means the library's.
				if included != path {
					includers[included] = append(includers[included], path)
				}
			}
		}
	}
	return includers
}

// sourcesUnder leaves out hidden folders, and gives up on one as large as a whole disk.
func sourcesUnder(stored storage, root string) (paths []string) {
	const mostEntries = 100_000
	entries := 0
	var visit func(folder string)
	visit = func(folder string) {
		for _, entry := range stored.entries(folder) {
			entries++
			switch path := filepath.Join(folder, entry.Name()); {
			case entries > mostEntries:
				return
			case entry.IsDir() && !strings.HasPrefix(entry.Name(), "."):
				visit(path)
			case entry.Type().IsRegular() && project.IsSource(path):
				paths = append(paths, path)
			}
		}
	}
	visit(root)
	return paths
}

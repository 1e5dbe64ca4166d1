package savefile

import (
	"slices"
	"strings"
)

// A variable's full name is the way to it, as in "main.block.best". So it changes when the author
// moves the declaration or edits the arguments of its macro, although the variable is the same.

// withMoves returns the layout with the paths that its moved members have in another. A member has
// moved if it is the only one that has gone whose path ends as that of the only new one does, from
// the variable's own name on. One that has spare values is not new.
func (l layout) withMoves(to layout, spare map[string]value) layout {
	was, now := l.paths(), to.paths()
	for name := range spare {
		was[withoutIndices(name)] = true
	}
	gone, come := map[string][]int{}, map[string][]string{}
	for i, m := range l {
		for tail, more := m.Path, !now[m.plainPath()]; more; _, tail, more = strings.Cut(tail, ".") {
			gone[tail] = append(gone[tail], i)
		}
	}
	for _, m := range to {
		if tail := m.Path[strings.LastIndex(m.name, ".")+1:]; m.name != "" && !was[m.plainPath()] {
			come[tail] = append(come[tail], m.Path)
		}
	}
	moved, claims := slices.Clone(l), map[int]int{}
	for tail := range come {
		for _, i := range gone[tail] {
			claims[i]++
		}
	}
	for tail, paths := range come {
		if from := gone[tail]; len(paths) == 1 && len(from) == 1 && claims[from[0]] == 1 && l.keepsWhole(from[0], tail) {
			moved[from[0]].Path = paths[0]
		}
	}
	return moved
}

// keepsWhole reports whether all that comes before a tail of a member's path is
// outside its variable, as far as the other members show, so that a field is not taken for a variable.
func (l layout) keepsWhole(i int, tail string) bool {
	way := strings.TrimSuffix(l[i].Path, tail)
	declared := way + tail[:strings.IndexAny(tail+".", ".[#")]
	return !strings.Contains(way, "[") && !slices.ContainsFunc(l, func(m member) bool {
		return m.Variable == l[i].Variable && !strings.HasPrefix(m.Path, declared)
	})
}

// withoutIndices drops the square brackets of a path or a name, with what is in them.
func withoutIndices(name string) string {
	path, rest, more := strings.Cut(name, "[")
	if !more {
		return path
	}
	_, rest, _ = strings.Cut(rest, "]")
	return path + withoutIndices(rest)
}

// plainPath is the same for a value and for an array of such values.
func (m member) plainPath() string { return withoutIndices(m.Path) }

func (l layout) paths() map[string]bool {
	paths := map[string]bool{}
	for _, m := range l {
		paths[m.plainPath()] = true
	}
	return paths
}

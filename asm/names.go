package asm

import (
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// names holds the global names of a build.
type names struct {
	own, library, defines, builtin table
	// symbols holds what was declared, but for locals and macros' parameters.
	symbols []*symbol
	// includers are the unexpanded nodes that may bring in any name.
	includers []*node
	// libraryNames gives the file of each name in the whole library, once a hint has needed it.
	libraryNames map[string]string
}

// The built-in names that depend on the build.
const (
	constEnd      = "CONST_END"
	constSum      = "CONST_SUM"
	constPlaceSum = "CONST_PLACE_SUM"
	testingName   = "TESTING"
)

func constant(name string, n int64) *symbol {
	return &symbol{name: name, state: done, value: value{kind: sum, n: n}}
}

func (a *assembler) declareBuiltins() {
	for _, name := range isa.Names {
		a.builtin.add(constant(name.Name, name.Value))
	}
	a.builtin.add(constant(testingName, truth(a.options.Tests)))
	for _, name := range []string{constEnd, constSum, constPlaceSum} {
		a.builtin.add(&symbol{name: name, kind: symbolSum})
	}
	for _, name := range slices.Sorted(maps.Keys(a.options.Defines)) {
		a.defines.add(constant(name, a.options.Defines[name]))
	}
}

// find returns what a name means in a scope, or nil. A file sees the names of
// its own side first, so a cartridge's names hide the library's from the
// cartridge alone. A macro sees what its user sees only as a last resort.
func (a *assembler) find(name string, sc *scope) *symbol {
	for user := sc; ; user = user.use.at.scope {
		if s := a.findAround(name, user); s != nil {
			return s
		}
		if user.use == nil {
			break
		}
	}
	if sc.file.library {
		return a.findIn(&a.own, name)
	}
	return nil
}

func (a *assembler) findAround(name string, sc *scope) *symbol {
	if isLocalLabel(name) {
		for ; sc != nil; sc = sc.parent {
			if s := sc.labels.find(name); s != nil {
				return s
			}
		}
		return nil
	}
	for ; sc.parent != nil; sc = sc.parent {
		if s := a.findIn(sc.table, name); s != nil {
			return s
		}
	}
	for _, t := range [...]*table{&a.defines, sc.table, &a.library, &a.builtin} {
		if s := a.findIn(t, name); s != nil {
			return s
		}
	}
	return nil
}

// findIn expands, ahead of their turn, the nodes that may define a missing name.
func (a *assembler) findIn(t *table, name string) *symbol {
	s := t.find(name)
	for s == nil && len(t.providers[name]) > 0 {
		provider := t.providers[name][0]
		t.providers[name] = t.providers[name][1:]
		a.unfold(provider)
		s = t.find(name)
	}
	return s
}

// findAnywhere is find, after bringing in the files that are included on a condition.
func (a *assembler) findAnywhere(name string, sc *scope) *symbol {
	s := a.find(name, sc)
	for s == nil && len(a.includers) > 0 {
		includer := a.includers[0]
		a.includers = a.includers[1:]
		a.unfold(includer)
		s = a.find(name, sc)
	}
	return s
}

// lookup is find for a name that must exist.
func (a *assembler) lookup(name syntax.Name, sc *scope) *symbol {
	s := a.findAnywhere(name.Text, sc)
	if s == nil {
		a.undefined(name, sc, "%s is not defined%s", nil)
	}
	return s
}

// undefined reports an unknown name once, however often its macro is used. Its
// hint comes from some words, and from the visible names of the given kinds, or of any.
func (a *assembler) undefined(name syntax.Name, sc *scope, format string, words []string, kinds ...symbolKind) {
	at, anyUse := place{sc, name.Span}, place{sc.file.scope, name.Span}
	if a.isNews(at) && a.isNews(anyUse) && !a.incomplete {
		a.errorf(at, format, at.quote(), a.hint(name.Text, append(a.namesOf(sc, kinds...), words...)))
		a.reported[anyUse.reportKey()] = true
	}
}

func (a *assembler) hint(name string, candidates []string) string {
	for _, s := range a.symbols {
		if s.name == name && s.at.scope.use != nil {
			return "; the one in macro " + s.at.scope.use.macro.name + " is private to each use"
		}
	}
	if file := a.libraryFileWith(name); file != "" {
		return `; it is in the library: include "` + file + `"`
	}
	return didYouMean(name, candidates)
}

// namesOf returns the names that a scope sees: those of some kinds, or else all.
func (a *assembler) namesOf(sc *scope, kinds ...symbolKind) (names []string) {
	for _, s := range a.visible(sc) {
		if kinds == nil || slices.Contains(kinds, s.kind) {
			names = append(names, s.name)
		}
	}
	return names
}

// visible returns the symbols that a scope can name, the nearest first.
func (a *assembler) visible(sc *scope) (symbols []*symbol) {
	for ; sc != nil; sc = sc.parent {
		symbols = append(symbols, sc.table.list...)
		if sc.labels != nil && sc.labels != sc.table {
			symbols = append(symbols, sc.labels.list...)
		}
	}
	return slices.Concat(symbols, a.defines.list, a.library.list, a.builtin.list)
}

// didYouMean returns a hint with the candidate nearest to a misspelt name, if one is near.
func didYouMean(name string, candidates []string) string {
	const longest = 64
	best, bestDistance := "", min(len(name)/3, 3)+1
	lower := strings.ToLower(name)
	for _, candidate := range candidates {
		if gap := len(candidate) - len(name); candidate == name || max(gap, -gap) > bestDistance || len(name) > longest {
			continue
		}
		other := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(lower, other)
		if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(lower))), slices.Sorted(slices.Values([]byte(other)))) {
			distance = 1 // two letters changed places
		}
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}

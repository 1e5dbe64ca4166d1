package asm

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
)

// NameKind says what a name stands for.
type NameKind uint8

// The kinds of name.
const (
	NameConst NameKind = iota
	NameLocal          // or a macro's parameter
	NameMacro
	NameStruct
	NameField
	NameVar // or a saved one
	NameData
	NameAsset
	NameLabel
	NameProc
)

// Name is a definition, however often a macro or a repeat makes it.
type Name struct {
	Name string
	Kind NameKind
	// Definition is the zero Location for a built-in name.
	Definition Location
	// Uses are its other places, in order. Those of a local label leave out its dot.
	Uses []Location
	// Signature is how it would be declared, with its value if it is a constant.
	Signature string
	// Facts gives its register, address or size in words, and Doc its comment.
	Facts, Doc string
	// Members are what may follow it after a dot.
	Members []*Name
}

// Index tells an editor what each name in a source means. It covers as much
// of a source with errors as it can, and the lines that a build leaves out.
type Index struct {
	*Program
	// Names holds all that the source defines.
	Names []*Name

	a      *assembler
	byKey  map[nameKey]*Name
	byLine map[lineKey][]mention
	scopes map[fileKey][]scopeChange
}

// nameKey is where a name is defined or, for a built-in one, its spelling.
type nameKey struct {
	file    *sourceFile
	start   int32
	builtin string
}

type lineKey struct {
	fileKey
	line int
}

type mention struct {
	Location
	name *Name
}

// scopeChange gives the scope of the lines after one.
type scopeChange struct {
	line  int
	scope *scope
}

// Analyze builds a source with its tests, and indexes it.
func Analyze(fsys fs.FS, main string, options Options) *Index {
	options.Tests = true
	a := newAssembler(fsys, options)
	x := &Index{Program: a.build(main), a: a, byKey: map[nameKey]*Name{}, byLine: map[lineKey][]mention{}, scopes: map[fileKey][]scopeChange{}}
	(&indexer{Index: x, assembler: a, aliases: map[*symbol]*symbol{}}).run()
	for _, name := range x.Names {
		slices.SortFunc(name.Uses, func(p, q Location) int {
			return cmp.Or(strings.Compare(p.File, q.File), p.Line-q.Line, p.Start-q.Start)
		})
	}
	return x
}

// At returns the name that a place touches, and where it is written there. It
// looks only at the place's File, Library, Line and Start.
func (x *Index) At(at Location) (*Name, Location) {
	for _, m := range x.byLine[lineKey{fileKey{at.File, at.Library}, at.Line}] {
		if m.Start <= at.Start && at.Start <= m.End {
			return m.name, m.Location
		}
	}
	return nil, Location{}
}

// Visible returns the names that a line can use, the nearest first.
func (x *Index) Visible(at Location) (names []*Name) {
	file := x.a.filesByKey[fileKey{at.File, at.Library}]
	if file == nil {
		return nil
	}
	latest := scopeChange{scope: file.scope}
	for _, change := range x.scopes[file.fileKey] {
		if change.line < at.Line && change.line >= latest.line {
			latest = change
		}
	}
	seen := map[string]bool{}
	for _, s := range x.a.visible(latest.scope) {
		if !seen[s.name] {
			seen[s.name], names = true, append(names, x.nameOf(s))
		}
	}
	return names
}

func (x *Index) nameOf(s *symbol) *Name {
	key := nameKey{builtin: s.name}
	if s.at.scope != nil {
		key = nameKey{file: s.at.scope.file, start: s.at.span.Start}
	}
	if name := x.byKey[key]; name != nil {
		return name
	}
	name := &Name{Name: s.name, Kind: nameKinds[s.kind]}
	x.byKey[key] = name
	if s.at.scope != nil {
		name.Definition, name.Doc = withoutDot(s.at.location()), docComment(s.at.scope.file, s)
		x.Names = append(x.Names, name)
		x.mention(name.Definition, name)
	} else {
		name.Doc = builtinMeaning(s.name)
	}
	x.a.resolveIfNeeded(s)
	name.Signature, name.Facts = x.signature(s), x.facts(s)
	members := []*table{s.labels}
	if t := cmp.Or(s.typ, s.value.typ); t != nil && s.kind != symbolAsset {
		members = append(members, t.innermost().fields)
	}
	for _, t := range members {
		for i := 0; t != nil && i < len(t.list); i++ {
			if member := t.list[i]; member.kind == symbolField || isLocalLabel(member.name) {
				name.Members = append(name.Members, x.nameOf(member))
			}
		}
	}
	return name
}

func (a *assembler) resolveIfNeeded(s *symbol) {
	if s.node != nil && !s.isCode() {
		a.resolve(s, s.at)
	}
}

var nameKinds = map[symbolKind]NameKind{
	symbolArgument: NameLocal, symbolLocal: NameLocal, symbolMacro: NameMacro, symbolStruct: NameStruct, symbolField: NameField,
	symbolVar: NameVar, symbolSave: NameVar, symbolData: NameData, symbolDataLabel: NameData, symbolAsset: NameAsset,
	symbolCodeLabel: NameLabel, symbolProc: NameProc,
}

func withoutDot(l Location) Location {
	if strings.HasPrefix(l.Text[l.Start:], ".") {
		l.Start++
	}
	return l
}

// mention notes a place of a name, and reports whether it is a new one.
func (x *Index) mention(at Location, name *Name) bool {
	key := lineKey{fileKey{at.File, at.Library}, at.Line}
	const mostPerLine = 1000
	known := func(m mention) bool { return m.Start == at.Start && m.name == name }
	if line := x.byLine[key]; slices.ContainsFunc(line[:min(len(line), mostPerLine)], known) {
		return false
	}
	x.byLine[key] = append(x.byLine[key], mention{at, name})
	return true
}

// Package index tells an editor what each name in a source means. It takes the
// checker and the image of a finished build, and leaves an [Index].
package index

import (
	"cmp"
	"slices"
	"strings"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/link"
	"kocka/vm/isa"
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

// Name is a definition, however often a macro or a repeat makes it. Package asm explains its fields.
type Name struct {
	Name                  string
	Kind                  NameKind
	Definition            diag.Location
	Uses                  []diag.Location
	Signature, Facts, Doc string
	Members               []*Name
}

// Index tells an editor what each name in a source means. It covers as much
// of a source with errors as it can, and the lines that a build leaves out.
type Index struct {
	// Names holds all that the source defines.
	Names []*Name

	checker *check.Checker
	report  *diag.Reporter
	// image is nil if the build stopped early.
	image     *link.Image
	routines  map[*ir.Object]*link.Routine
	registers map[*ir.Local]isa.Reg
	// localTypes holds the type of each local of a func, which is often that of its value.
	localTypes map[*check.Symbol]*check.Type
	byKey      map[nameKey]*Name
	// byLine holds the mentions of each line, from the left.
	byLine    map[lineKey][]mention
	mentioned map[mentionKey]bool
	scopes    map[diag.Path][]scopeChange
}

// nameKey is where a name is defined or, for a built-in one, its spelling.
type nameKey struct {
	file    *diag.File
	start   int32
	builtin string
}

type lineKey struct {
	diag.Path
	line int
}

type mention struct {
	diag.Location
	name *Name
}

type mentionKey struct {
	lineKey
	start int
	name  *Name
}

// scopeChange gives the scope of the lines after one.
type scopeChange struct {
	line  int
	scope *check.Scope
}

// New indexes a build. It goes on using the checker, and mutes the reporter.
func New(checker *check.Checker, image *link.Image, report *diag.Reporter) *Index {
	x := &Index{
		checker: checker, report: report, image: image, routines: map[*ir.Object]*link.Routine{}, registers: map[*ir.Local]isa.Reg{},
		localTypes: map[*check.Symbol]*check.Type{},
		byKey:      map[nameKey]*Name{}, byLine: map[lineKey][]mention{}, mentioned: map[mentionKey]bool{}, scopes: map[diag.Path][]scopeChange{},
	}
	for i := 0; image != nil && i < len(image.Routines); i++ {
		r := image.Routines[i]
		x.routines[r.Object] = r
		for _, home := range r.Homes {
			x.registers[home.Local] = home.Reg
		}
	}
	(&indexer{Index: x, aliases: map[*check.Symbol]*check.Symbol{}}).run()
	for _, name := range x.Names {
		slices.SortFunc(name.Uses, func(p, q diag.Location) int {
			return cmp.Or(strings.Compare(p.File, q.File), p.Line-q.Line, p.Start-q.Start)
		})
	}
	for _, line := range x.byLine {
		slices.SortStableFunc(line, func(p, q mention) int { return p.End - q.End })
	}
	return x
}

// At returns the name that a place touches, and where it is written there. It
// looks only at the place's File, Library, Line and Start.
func (x *Index) At(at diag.Location) (*Name, diag.Location) {
	line := x.byLine[lineKey{pathOf(at), at.Line}]
	i, _ := slices.BinarySearchFunc(line, at.Start, func(m mention, start int) int { return m.End - start })
	if i < len(line) && line[i].Start <= at.Start {
		return line[i].name, line[i].Location
	}
	return nil, diag.Location{}
}

// Visible returns the names that a line can use, the nearest first.
func (x *Index) Visible(at diag.Location) (names []*Name) {
	file := x.checker.Files.File(pathOf(at))
	if file == nil {
		return nil
	}
	latest := scopeChange{scope: x.checker.FileScope(file)}
	for _, change := range x.scopes[file.Path] {
		if change.line < at.Line && change.line >= latest.line {
			latest = change
		}
	}
	seen := map[string]bool{}
	for _, s := range x.checker.Visible(latest.scope) {
		if !seen[s.Name] {
			seen[s.Name], names = true, append(names, x.nameOf(s))
		}
	}
	return names
}

func (x *Index) nameOf(s *check.Symbol) *Name {
	key := nameKey{builtin: s.Name}
	if s.At.File != nil {
		key = nameKey{file: s.At.File, start: s.At.Span.Start}
	}
	if name := x.byKey[key]; name != nil {
		return name
	}
	name := &Name{Name: s.Name, Kind: nameKinds[s.Kind]}
	x.byKey[key] = name
	if s.At.File != nil {
		name.Definition, name.Doc = withoutDot(s.At.Location()), docComment(s.At.File, s)
		x.Names = append(x.Names, name)
		x.mention(name.Definition, name)
	} else {
		name.Doc = builtinMeaning(s.Name)
	}
	if s.Node != nil && !s.IsCode() {
		x.checker.Resolve(s, s.At)
	}
	name.Signature, name.Facts = x.signature(s), x.facts(s)
	var fields []*check.Symbol
	if s.Kind != check.SymbolAsset {
		fields = fieldsOf(x.typeOf(s))
	}
	for _, member := range slices.Concat(s.Labels.All(), fields) {
		if member.Kind == check.SymbolField || check.IsLocalLabel(member.Name) {
			name.Members = append(name.Members, x.nameOf(member))
		}
	}
	return name
}

var nameKinds = map[check.SymbolKind]NameKind{
	check.SymbolArgument: NameLocal, check.SymbolLocal: NameLocal, check.SymbolMacro: NameMacro, check.SymbolStruct: NameStruct, check.SymbolField: NameField,
	check.SymbolVar: NameVar, check.SymbolSave: NameVar, check.SymbolData: NameData, check.SymbolDataLabel: NameData, check.SymbolAsset: NameAsset,
	check.SymbolCodeLabel: NameLabel, check.SymbolProc: NameProc,
}

func withoutDot(l diag.Location) diag.Location {
	if strings.HasPrefix(l.Text[l.Start:], ".") {
		l.Start++
	}
	return l
}

// mention notes a place of a name, and reports whether it is a new one.
func (x *Index) mention(at diag.Location, name *Name) bool {
	key := lineKey{pathOf(at), at.Line}
	if x.mentioned[mentionKey{key, at.Start, name}] {
		return false
	}
	x.mentioned[mentionKey{key, at.Start, name}] = true
	x.byLine[key] = append(x.byLine[key], mention{at, name})
	return true
}

func pathOf(l diag.Location) diag.Path { return diag.Path{Name: l.File, Library: l.Library} }

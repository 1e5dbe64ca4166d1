package asm

import (
	"io/fs"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/index"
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

// NameKind says what a name stands for.
type NameKind uint8

// The kinds of name.
const (
	NameConst  = NameKind(index.NameConst)
	NameLocal  = NameKind(index.NameLocal) // or a macro's parameter
	NameMacro  = NameKind(index.NameMacro)
	NameStruct = NameKind(index.NameStruct)
	NameField  = NameKind(index.NameField)
	NameVar    = NameKind(index.NameVar) // or a saved one
	NameData   = NameKind(index.NameData)
	NameAsset  = NameKind(index.NameAsset)
	NameLabel  = NameKind(index.NameLabel)
	NameProc   = NameKind(index.NameProc)
)

// Index tells an editor what each name in a source means. It covers as much
// of a source with errors as it can, and the lines that a build leaves out.
type Index struct {
	*Program
	// Names holds all that the source defines.
	Names []*Name

	index  *index.Index
	public map[*index.Name]*Name
}

// Analyze builds a source with its tests, and indexes it.
func Analyze(fsys fs.FS, main string, options Options) *Index {
	options.Tests = true
	report := new(diag.Reporter)
	program, checked, image := build(fsys, main, options, report)
	x := &Index{Program: program, index: index.New(checked, image, report), public: map[*index.Name]*Name{}}
	x.publishAll(x.index.Names)
	x.Inputs = checked.Files.Inputs // also those that only a false when includes
	return x
}

// At returns the name that a place touches, and where it is written there. It
// looks only at the place's File, Library, Line and Start.
func (x *Index) At(at Location) (*Name, Location) {
	name, written := x.index.At(diag.Location(at))
	if name == nil {
		return nil, Location{}
	}
	return x.publishAll([]*index.Name{name})[0], Location(written)
}

// Visible returns the names that a line can use, the nearest first.
func (x *Index) Visible(at Location) []*Name { return x.publishAll(x.index.Visible(diag.Location(at))) }

// publishAll returns the public form of some names, and makes each only once.
func (x *Index) publishAll(names []*index.Name) (list []*Name) {
	for _, n := range names {
		if x.public[n] == nil {
			name := &Name{Name: n.Name, Kind: NameKind(n.Kind), Definition: Location(n.Definition), Signature: n.Signature, Facts: n.Facts, Doc: n.Doc}
			x.public[n] = name
			if name.Definition != (Location{}) {
				x.Names = append(x.Names, name)
			}
			for _, use := range n.Uses {
				name.Uses = append(name.Uses, Location(use))
			}
			name.Members = x.publishAll(n.Members)
		}
		list = append(list, x.public[n])
	}
	return list
}

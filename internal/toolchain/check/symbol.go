package check

import (
	"kocka/internal/toolchain/assets"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// SymbolKind says what a name stands for.
type SymbolKind uint8

const (
	SymbolConst    SymbolKind = iota
	SymbolSum                 // CONST_END and the checksums
	SymbolArgument            // a macro's parameter, in one use
	SymbolLocal
	SymbolMacro
	SymbolAssert
	SymbolStruct
	SymbolField
	SymbolVar
	SymbolSave
	SymbolData
	SymbolText // a string in constant data
	SymbolAsset
	SymbolDataLabel
	SymbolCodeLabel
	SymbolProc
	SymbolTest
	SymbolChunk // a run of code outside any proc
)

func (k SymbolKind) String() string {
	return [...]string{
		"a constant", "a constant", "a macro's parameter", "a local", "a macro", "an assertion", "a struct", "a field", "a variable", "a saved variable",
		"constant data", "a string", "an asset", "a label in data", "a label", "a proc", "a test", "code",
	}[k]
}

// Progress is how far a symbol has been worked out, or a node expanded.
type Progress uint8

const (
	NotStarted Progress = iota
	UnderWay
	Done
)

// Symbol is whatever has a name, or takes room in the cartridge.
type Symbol struct {
	Name  string
	Kind  SymbolKind
	State Progress
	// Private is set for a name of a proc, a block, a macro's use or a repeat.
	Private bool
	// At is where the name is written, and Home the scope that it is defined in.
	At   diag.Place
	Home *Scope

	// Node declares the symbol. Expr gives its value and typeExpr its type, both in Scope.
	Node           *Node
	Expr, typeExpr *syntax.Expr
	Scope          *Scope

	Value Value
	Type  *Type
	// Owner holds a label or a field.
	Owner *Symbol
	// Offset is a field's distance from the start of its struct.
	Offset int
	// step is what a member of an enum adds to Expr.
	step int
	// Uses are the symbols whose addresses this one needs.
	Uses []*Symbol
	// Revision is the newest console whose built-in names it uses.
	Revision isa.Revision
	// Labels are the local labels under it, and what else is private to it.
	Labels *Table

	// Object stands for its address, and Local for its register.
	Object *ir.Object
	Local  *ir.Local
	// declared is set once a front end has passed a local's declaration.
	declared bool
	// Block is the content of data, and Asset that of an imported asset.
	Block *Block
	Asset *assets.Asset
	// ref refers to a struct that was not yet worked out.
	ref       *Type
	signature *Signature
}

var objectKinds = map[SymbolKind]ir.ObjectKind{
	SymbolDataLabel: ir.Part, SymbolCodeLabel: ir.Label, SymbolProc: ir.Proc, SymbolTest: ir.Test, SymbolChunk: ir.Chunk,
}

// NewSymbol returns a symbol that is in no scope's table.
func NewSymbol(name string, kind SymbolKind, at diag.Place) *Symbol {
	s := &Symbol{Name: name, Kind: kind, At: at}
	if kind == SymbolLocal {
		s.Local = &ir.Local{Name: name, At: at}
	} else if kind >= SymbolVar {
		s.Object = &ir.Object{Name: name, Kind: objectKinds[kind], At: at}
	}
	return s
}

// InMemory reports whether the symbol is a variable or constant data.
func (s *Symbol) InMemory() bool {
	return s.Kind == SymbolVar || s.Kind == SymbolSave || s.Kind == SymbolData
}

func (s *Symbol) IsCode() bool { return s != nil && s.Kind >= SymbolCodeLabel }

// Table holds the names of one scope, in order. Most hold only a few.
type Table struct {
	List   []*Symbol
	byName map[string]*Symbol
	// providers holds, by name, the unexpanded nodes that may define it.
	providers map[string][]*Node
}

// All returns the symbols in order. A nil table has none.
func (t *Table) All() []*Symbol {
	if t == nil {
		return nil
	}
	return t.List
}

func (t *Table) Find(name string) *Symbol {
	if t == nil {
		return nil
	}
	if t.byName != nil {
		return t.byName[name]
	}
	for _, s := range t.List {
		if s.Name == name {
			return s
		}
	}
	return nil
}

func (t *Table) add(s *Symbol) {
	const longestSearched = 6
	t.List = append(t.List, s)
	if t.byName != nil {
		t.byName[s.Name] = s
	} else if len(t.List) > longestSearched {
		t.byName = map[string]*Symbol{}
		for _, s := range t.List {
			t.byName[s.Name] = s
		}
	}
}

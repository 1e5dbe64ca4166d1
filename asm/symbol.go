package asm

import (
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

type symbolKind uint8

const (
	symbolConst    symbolKind = iota
	symbolSum                 // CONST_END and the checksums
	symbolArgument            // a macro's parameter, in one use
	symbolLocal
	symbolMacro
	symbolAssert
	symbolStruct
	symbolField
	symbolVar
	symbolSave
	symbolData
	symbolText // a string in constant data
	symbolAsset
	symbolDataLabel
	symbolCodeLabel
	symbolProc
	symbolTest
	symbolChunk // a run of code outside any proc
)

func (k symbolKind) String() string {
	return [...]string{
		"a constant", "a constant", "a macro's parameter", "a local", "a macro", "an assertion", "a struct", "a field", "a variable", "a saved variable",
		"constant data", "a string", "an asset", "a label in data", "a label", "a proc", "a test", "code",
	}[k]
}

type progress uint8

const (
	notStarted progress = iota
	underWay
	done
)

// symbol is whatever has a name, or takes room in the cartridge.
type symbol struct {
	name    string
	kind    symbolKind
	state   progress
	private bool // to a proc, a macro's use or a repeat
	kept    bool // reached, and so in the cartridge
	entered bool // a label that more than its own routine's branches go to
	reg     isa.Reg
	// at is where the name is written, and has no scope for a built-in name.
	at place

	// node declares the symbol. expr gives its value and typeExpr its type, both in scope.
	node           *node
	expr, typeExpr *syntax.Expr
	scope          *scope

	value value
	typ   *dataType
	// owner holds a label, and offset is the label's distance from its start.
	// For a member of an enum, offset is added to expr.
	owner  *symbol
	offset int
	// address is in code or in memory, or is an asset's number.
	address int
	// uses are the symbols whose addresses this one needs.
	uses []*symbol
	// labels are the local labels under it, and what else is private to it.
	labels *table

	routine *routine
	asset   *asset
	block   *block
}

func (s *symbol) inLibrary() bool {
	return s.at.scope != nil && s.at.outermost().scope.file.library
}

func (s *symbol) isCode() bool { return s != nil && s.kind >= symbolCodeLabel }

// table holds the names of one scope, in order. Most hold only a few.
type table struct {
	list   []*symbol
	byName map[string]*symbol
	// providers holds, by name, the unexpanded nodes that may define it.
	providers map[string][]*node
}

func (t *table) find(name string) *symbol {
	if t == nil {
		return nil
	}
	if t.byName != nil {
		return t.byName[name]
	}
	for _, s := range t.list {
		if s.name == name {
			return s
		}
	}
	return nil
}

func (t *table) add(s *symbol) {
	const longestSearched = 6
	t.list = append(t.list, s)
	if t.byName != nil {
		t.byName[s.name] = s
	} else if len(t.list) > longestSearched {
		t.byName = map[string]*symbol{}
		for _, s := range t.list {
			t.byName[s.name] = s
		}
	}
}

// context is the kind of place that a line stands in.
type context uint8

const (
	atTop context = iota
	inCode
	inData
)

// scope says what names mean at some lines.
type scope struct {
	// parent is nil for a file, whose table is that of the cartridge or of the library.
	parent *scope
	file   *sourceFile
	table  *table
	// labels takes the local labels, and is nil where they go to the parent.
	labels *table
	// sealed marks a macro's use or a round of a repeat, which keeps all labels to itself.
	sealed  bool
	context context
	// owner is the proc, test, data or asset that the lines belong to.
	owner *symbol
	// use is the innermost macro that the lines come from.
	use *macroUse
}

type macroUse struct {
	macro *symbol
	at    place
	depth int
}

// inner returns a scope for a block of s.
func (s *scope) inner() *scope {
	both := &struct {
		scope
		names table
	}{scope: scope{parent: s, file: s.file, context: s.context, owner: s.owner, use: s.use}}
	both.table = &both.names
	return &both.scope
}

// seal returns a scope inside s that keeps its labels to itself.
func (s *scope) seal() *scope {
	sealed := s.inner()
	sealed.labels, sealed.sealed = sealed.table, true
	return sealed
}

// tableFor returns the table that a label goes into.
func (s *scope) tableFor(label string) *table {
	for s.parent != nil && !s.sealed && (s.labels == nil || !isLocalLabel(label)) {
		s = s.parent
	}
	if isLocalLabel(label) {
		return s.labels
	}
	return s.table
}

func isLocalLabel(name string) bool { return name != "" && name[0] == '.' }

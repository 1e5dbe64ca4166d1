package check

import (
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
)

// context is the kind of place that a line stands in.
type context uint8

const (
	atTop context = iota
	inCode
	inData
)

// Scope says what names mean at some lines.
type Scope struct {
	// Parent is nil for a file, whose table is that of the cartridge or of the library.
	Parent *Scope
	// top is the scope of the file.
	top   *Scope
	File  *diag.File
	Table *Table
	// Labels takes the local labels, and is nil where they go to the parent.
	Labels *Table
	// sealed marks a macro's use or a round of a repeat, which keeps all labels to itself.
	sealed  bool
	context context
	// isolated marks a file of run-time support, which sees only its own names and the built-in ones.
	isolated bool
	// Owner is the proc, test, data or asset that the lines belong to.
	Owner *Symbol
	// Use is the innermost macro that the lines come from.
	Use *MacroUse
}

// MacroUse is one expansion of a macro.
type MacroUse struct {
	diag.MacroUse
	Symbol *Symbol
	// User is the scope of the line that uses the macro.
	User *Scope
}

// At returns a span of the scope's lines.
func (s *Scope) At(span syntax.Span) diag.Place {
	at := diag.Place{File: s.File, Span: span}
	if s.Use != nil {
		at.Use = &s.Use.MacroUse
	}
	return at
}

// inner returns a scope for a block of s.
func (s *Scope) inner() *Scope {
	return &Scope{Parent: s, top: s.top, File: s.File, Table: &Table{}, context: s.context, Owner: s.Owner, Use: s.Use}
}

// Seal returns a scope inside s that keeps its labels to itself.
func (s *Scope) Seal() *Scope {
	sealed := s.inner()
	sealed.Labels, sealed.sealed = sealed.Table, true
	return sealed
}

// tableFor returns the table that a label goes into.
func (s *Scope) tableFor(label string) *Table {
	for s.Parent != nil && !s.sealed && (s.Labels == nil || !IsLocalLabel(label)) {
		s = s.Parent
	}
	if IsLocalLabel(label) {
		return s.Labels
	}
	return s.Table
}

func IsLocalLabel(name string) bool { return name != "" && name[0] == '.' }

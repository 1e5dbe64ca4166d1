package asm

import (
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// row is values of one type: a line of a data block, or all of a one-line data.
type row struct {
	typ    *dataType
	values []*syntax.Expr
	scope  *scope
	// count is how many of typ the values make, and spread is set if a string made some.
	count  int
	spread bool
	// whole is set if the values are the parts of a single typ, without its braces.
	whole bool
}

// block is the content of data, or of an asset made of rows.
type block struct {
	rows []row
	// mixed is set if the rows differ in type, so that the block counts as bytes.
	mixed bool
	// first is the type of the first row.
	first *dataType
	bytes []byte
	// placed is set if a value depends on an address.
	placed bool
}

func (a *assembler) newRow(t *dataType, values []*syntax.Expr, sc *scope) row {
	r := row{typ: t, values: values, scope: sc}
	braced := false
	for _, e := range values {
		literal, _ := a.follow(e, sc)
		braced = braced || literal.Kind == syntax.ExprList
		r.whole = r.whole || t.isArray() && a.isPartOf(t, e, sc)
		if literal.Kind == syntax.ExprString && t.isByte() {
			r.count, r.spread = r.count+len(literal.Name.Text), true
		} else {
			r.count++
		}
	}
	if r.whole = r.whole || !braced && !t.isNumber() && !t.isArray(); r.whole {
		r.count = 1
	}
	return r
}

// isPartOf reports whether a value has too few braces to be a whole t.
func (a *assembler) isPartOf(t *dataType, e *syntax.Expr, sc *scope) bool {
	for !t.isNumber() {
		switch e, sc = a.follow(e, sc); {
		case e.Kind != syntax.ExprList:
			return e.Kind != syntax.ExprString || !t.isArray() || !t.elem.isByte()
		case len(e.Args) == 0 || !t.isArray():
			return false
		}
		t, e = t.elem, e.Args[0]
	}
	return false
}

// measureData finds the rows of data, and returns its type. It evaluates no
// value, so that a value may use the size.
func (a *assembler) measureData(s *symbol) *dataType {
	n := s.node
	s.block = &block{}
	if n.Kind == syntax.Data && n.Type != nil {
		t := a.typeOf(n.Type, n.scope)
		if t == nil {
			return nil
		}
		s.block.rows = []row{a.newRow(t, n.Args, n.scope)}
		return a.typeOfRows(s, s.block.rows)
	}
	a.expand(n.body)
	var labels []*symbol
	var firstRows []int
	size, whole := 0, true
	each(n.body, func(line *node) {
		if line.Kind == syntax.Label {
			label := line.symbols[0]
			label.offset, labels, firstRows = size, append(labels, label), append(firstRows, len(s.block.rows))
		} else if line.Kind == syntax.Op && !line.isAssertion() {
			t := a.rowType(line)
			if whole = whole && t != nil; t != nil {
				r := a.newRow(t, line.Args, line.scope)
				s.block.rows, size = append(s.block.rows, r), min(size+r.count*t.size, isa.MemorySize+1)
			}
		}
	})
	firstRows = append(firstRows, len(s.block.rows))
	for i := len(labels) - 1; i >= 0; i-- {
		if i+1 < len(labels) && firstRows[i] == firstRows[i+1] {
			labels[i].typ, labels[i].block = labels[i+1].typ, labels[i+1].block
		} else {
			labels[i].block = &block{}
			labels[i].typ = a.typeOfRows(labels[i], s.block.rows[firstRows[i]:firstRows[i+1]])
		}
	}
	if t := a.typeOfRows(s, s.block.rows); whole {
		return t
	}
	return nil
}

func (a *assembler) rowType(line *node) *dataType {
	word := &syntax.Expr{Span: line.Word.Span, Kind: syntax.ExprName, Name: line.Word}
	switch at := line.place(word.Span); {
	case line.Bad:
	case isa.Lookup(line.keyword()) != nil && !a.spellsType(word, line.scope):
		a.errorf(at, "an instruction cannot stand among rows of data; a row is a type and its values, as in: byte 1, 2")
	case len(line.Args) == 0 && a.spellsType(word, line.scope):
		a.errorf(at, "a row needs at least one value")
	case a.find(word.Name.Text, line.scope) == nil && builtinType(word.Name.Text) == nil:
		a.undefined(line.Word, line.scope, "there is no type or macro %s%s", typeWords, symbolMacro, symbolStruct)
	default:
		return a.typeOf(word, line.scope)
	}
	return nil
}

// typeOfRows returns an array of the rows' type or, if they differ, of bytes.
func (a *assembler) typeOfRows(s *symbol, rows []row) *dataType {
	elem, size := byteType, int64(0)
	for i, r := range rows {
		if i == 0 {
			elem, s.block.first = r.typ, r.typ
		}
		s.block.mixed = s.block.mixed || r.typ != elem
		size += int64(r.count) * int64(r.typ.size)
	}
	switch {
	case size > cart.MaxAssetSize && s.kind == symbolAsset:
		a.errorf(s.at, "asset %s takes %d bytes; the limit for one asset is %d", s.name, size, cart.MaxAssetSize)
		return nil
	case size > cart.MaxAssetSize:
		a.errorf(s.at, "%s takes %d bytes; the limit for all data and variables is %d", s.name, size, isa.DataSize)
		return nil
	case s.block.mixed:
		elem = byteType
	case len(rows) == 1 && rows[0].count == 1 && !rows[0].spread && (s.node.Type != nil && s.kind == symbolData || s.kind == symbolDataLabel):
		return elem
	}
	return a.arrayOf(elem, size/int64(elem.size), s.at)
}

func (n *node) isAssertion() bool {
	return n.Kind == syntax.Op && strings.EqualFold(n.Word.Text, "assert")
}

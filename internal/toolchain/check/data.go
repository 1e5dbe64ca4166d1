package check

import (
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/words"
	"kocka/vm/isa"
)

// Row is values of one type: a line of a data block, or all of a one-line data.
type Row struct {
	Type   *Type
	Values []*syntax.Expr
	Scope  *Scope
	// Count is how many of typ the values make, and spread is set if a string made some.
	Count  int
	spread bool
	// Whole is set if the values are the parts of a single typ, without its braces.
	Whole bool
}

// Block is the content of data, or of an asset made of rows.
type Block struct {
	Rows []Row
	// Mixed is set if the rows differ in type, so that the block counts as bytes.
	Mixed bool
	// First is the type of the first row.
	First *Type
}

func (c *Checker) newRow(t *Type, values []*syntax.Expr, sc *Scope) Row {
	r := Row{Type: t, Values: values, Scope: sc}
	braced := false
	for _, e := range values {
		literal, _ := c.Follow(e, sc)
		braced = braced || literal.Kind == syntax.ExprList
		r.Whole = r.Whole || t.IsArray() && c.IsPartOf(t, e, sc)
		if literal.Kind == syntax.ExprString && t.IsByte() {
			r.Count, r.spread = r.Count+len(literal.Name.Text), true
		} else {
			r.Count++
		}
	}
	r.Whole = r.Whole || !braced && !t.IsNumber() && !t.IsArray()
	if r.Whole {
		r.Count = 1
	}
	return r
}

// IsPartOf reports whether a value has too few braces to be a whole t.
func (c *Checker) IsPartOf(t *Type, e *syntax.Expr, sc *Scope) bool {
	for !t.IsNumber() {
		e, sc = c.Follow(e, sc)
		switch {
		case e.Kind != syntax.ExprList:
			return e.Kind != syntax.ExprString || !t.IsArray() || !t.Elem.IsByte()
		case len(e.Args) == 0 || !t.IsArray():
			return false
		}
		t, e = t.Elem, e.Args[0]
	}
	return false
}

// measureData finds the rows of data, and returns its type. It evaluates no
// value, so that a value may use the size.
func (c *Checker) measureData(s *Symbol) *Type {
	n := s.Node
	s.Block = &Block{}
	if n.Kind == syntax.Data && n.Type != nil {
		t := c.TypeOf(n.Type, n.Scope)
		if t == nil {
			return nil
		}
		s.Block.Rows = []Row{c.newRow(t, n.Args, n.Scope)}
		return c.typeOfRows(s, s.Block.Rows)
	}
	c.Expand(n.Lines)
	var labels []*Symbol
	var firstRows []int
	size, whole := 0, true
	Each(n.Lines, func(line *Node) {
		if line.Kind == syntax.Label {
			label := line.Symbols[0]
			label.Object.Offset = size
			labels, firstRows = append(labels, label), append(firstRows, len(s.Block.Rows))
		} else if line.Kind == syntax.Op && !line.IsAssertion() {
			t := c.rowType(line)
			whole = whole && t != nil
			if t != nil {
				r := c.newRow(t, line.Args, line.Scope)
				s.Block.Rows, size = append(s.Block.Rows, r), min(size+r.Count*t.Size, isa.MemorySize+1)
			}
		}
	})
	firstRows = append(firstRows, len(s.Block.Rows))
	for i := len(labels) - 1; i >= 0; i-- {
		if i+1 < len(labels) && firstRows[i] == firstRows[i+1] {
			labels[i].Type, labels[i].Block = labels[i+1].Type, labels[i+1].Block
		} else {
			labels[i].Block = &Block{}
			labels[i].Type = c.typeOfRows(labels[i], s.Block.Rows[firstRows[i]:firstRows[i+1]])
		}
	}
	if t := c.typeOfRows(s, s.Block.Rows); whole {
		return t
	}
	return nil
}

func (c *Checker) rowType(line *Node) *Type {
	word := &syntax.Expr{Span: line.Word.Span, Kind: syntax.ExprName, Name: line.Word}
	switch at := line.Place(word.Span); {
	case line.Bad:
	case isa.Lookup(line.Keyword()) != nil && !c.SpellsType(word, line.Scope):
		c.report.Errorf(at, "an instruction cannot stand among rows of data; a row is a type and its values, as in: byte 1, 2")
	case len(line.Args) == 0 && c.SpellsType(word, line.Scope):
		c.report.Errorf(at, "a row needs at least one value")
	case c.Find(word.Name.Text, line.Scope) == nil && BuiltinType(word.Name.Text) == nil:
		c.Undefined(line.Word, line.Scope, "there is no type or macro %s%s", words.Names(words.Types), SymbolMacro, SymbolStruct)
	default:
		return c.TypeOf(word, line.Scope)
	}
	return nil
}

// typeOfRows returns an array of the rows' type or, if they differ, of bytes.
func (c *Checker) typeOfRows(s *Symbol, rows []Row) *Type {
	elem, size := ByteType, int64(0)
	for i, r := range rows {
		if i == 0 {
			elem, s.Block.First = r.Type, r.Type
		}
		s.Block.Mixed = s.Block.Mixed || r.Type != elem
		size += int64(r.Count) * int64(r.Type.Size)
	}
	switch {
	case size > cart.MaxAssetSize && s.Kind == SymbolAsset:
		c.report.Errorf(s.At, "asset %s takes %d bytes; the limit for one asset is %d", s.Name, size, cart.MaxAssetSize)
		return nil
	case size > cart.MaxAssetSize:
		c.report.Errorf(s.At, "%s takes %d bytes; the limit for all data and variables is %d", s.Name, size, isa.DataSize)
		return nil
	case s.Block.Mixed:
		elem = ByteType
	case len(rows) == 1 && rows[0].Count == 1 && !rows[0].spread && (s.Node.Type != nil && s.Kind == SymbolData || s.Kind == SymbolDataLabel):
		return elem
	}
	return c.ArrayOf(elem, size/int64(elem.Size), s.At)
}

// IsAssertion reports whether a line is only a check that is made while building.
func (n *Node) IsAssertion() bool {
	return n.Kind == syntax.Op && (strings.EqualFold(n.Word.Text, "assert") || strings.EqualFold(n.Word.Text, WarnUnmatchedWord))
}

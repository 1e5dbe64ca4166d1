package lower

import (
	"encoding/binary"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// storage gives a variable, data or an asset its size and its content.
func (l *lowerer) storage(s *check.Symbol) {
	if s.Type == nil {
		return
	}
	s.Object.Size = s.Type.Size
	if s.IsSound() {
		s.Object.Size = len(s.Asset.Bytes)
	}
	if s.Kind == check.SymbolData {
		l.dataTotal += s.Object.Size
		if l.dataTotal > isa.DataSize {
			l.report.Stopf(s.At, "constant data would take %d bytes up to here; the limit is %d", l.dataTotal, isa.DataSize)
		}
	}
	if s.Asset != nil {
		s.Object.Bytes = s.Asset.Bytes
	} else if s.Block != nil && !l.report.Stopped {
		s.Object.Bytes = make([]byte, s.Type.Size)
		dataWriter{l.checker, l.report, s.Object}.rows(s.Block.Rows)
	}
}

// dataWriter encodes the rows of data or of an asset.
type dataWriter struct {
	checker *check.Checker
	report  *diag.Reporter
	out     *ir.Object
}

func (w dataWriter) rows(rows []check.Row) {
	offset := 0
	for _, r := range rows {
		if r.Whole {
			w.parts(r.Type, r.Values, r.Scope, offset)
		} else {
			w.elements(r.Type, r.Count, r.Values, r.Scope, offset)
		}
		offset += r.Count * r.Type.Size
	}
}

// elements writes values into room for some number of t.
func (w dataWriter) elements(t *check.Type, room int, values []*syntax.Expr, sc *check.Scope, offset int) {
	used := 0
	for _, e := range values {
		literal, _ := w.checker.Follow(e, sc)
		spread, size := literal.Kind == syntax.ExprString && t.IsByte(), 1
		if spread {
			size = len(literal.Name.Text)
		}
		switch {
		case used+size > room:
			w.report.Errorf(sc.At(e.Span), "too many values: there is room for %d of %s", room, t)
			return
		case !spread:
			w.value(t, e, sc, offset+used*t.Size)
		default:
			copy(w.out.Bytes[offset+used:], literal.Name.Text)
		}
		used += size
	}
}

// parts writes the elements of an array, or the fields of a struct.
func (w dataWriter) parts(t *check.Type, values []*syntax.Expr, sc *check.Scope, offset int) {
	if t.IsArray() {
		if t.Elem.IsArray() && len(values) > 0 && w.checker.IsPartOf(t.Elem, values[0], sc) {
			w.elements(t.Innermost(), t.Size/t.Innermost().Size, values, sc, offset)
		} else {
			w.elements(t.Elem, t.Len, values, sc, offset)
		}
		return
	}
	for i, e := range values {
		if t.IsPool() {
			w.report.Errorf(sc.At(e.Span), "a pool starts empty, and takes no values; declare it with var, and fill it with new")
			return
		}
		if i == len(t.Fields.List) {
			w.report.Errorf(sc.At(e.Span), "too many values: %s has %s", t, diag.Count(i, "field"))
			return
		}
		w.value(t.Fields.List[i].Type, e, sc, offset+t.Fields.List[i].Offset)
	}
}

func (w dataWriter) value(t *check.Type, e *syntax.Expr, sc *check.Scope, offset int) {
	at := sc.At(e.Span)
	literal, literalScope := w.checker.Follow(e, sc)
	if literal != e {
		w.checker.Spend(len(literal.Args), at) // macros can nest lists far beyond their own size
	}
	switch {
	case w.report.Stopped:
	case t.IsByte() && literal.Kind == syntax.ExprString:
		w.report.Errorf(at, "a string does not fit a single byte; a character takes single quotes, as 'A'")
	case t == check.RealType:
		binary.LittleEndian.PutUint32(w.out.Bytes[offset:], uint32(w.checker.RealOf(e, sc)))
	case t.IsNumber():
		v := w.checker.NumberOf(e, sc)
		w.checker.Fit(&v, [...]check.Bounds{1: check.ByteBounds, 2: check.WordBounds, 4: check.LongBounds}[t.Size], at)
		if v.IsLate() {
			w.out.Patches = append(w.out.Patches, ir.Patch{Offset: offset, Size: t.Size, Value: v.Late})
		}
		for i := range t.Size {
			w.out.Bytes[offset+i] = byte(v.N >> (8 * i))
		}
	case literal.Kind == syntax.ExprList:
		w.parts(t, literal.Args, literalScope, offset)
	case literal.Kind == syntax.ExprString && t.IsArray() && t.Elem.IsByte():
		w.elements(t.Elem, t.Len, []*syntax.Expr{e}, sc, offset)
	default:
		w.report.Errorf(at, "a value of %s goes in braces, as {1, 2}", t)
	}
}

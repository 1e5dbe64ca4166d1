package asm

import (
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// encodeEarly evaluates a block while addresses are unknown. Most need none, and are then done.
func (a *assembler) encodeEarly(s *symbol) {
	if s.kind == symbolData {
		if a.dataTotal += s.typ.size; a.dataTotal > isa.DataSize {
			a.stopf(s.at, "constant data would take %d bytes up to here; the limit is %d", a.dataTotal, isa.DataSize)
			return
		}
	}
	s.block.bytes = make([]byte, s.typ.size)
	a.encode(s.block)
}

// finalBytes returns a block's bytes, once addresses are known.
func (a *assembler) finalBytes(b *block) []byte {
	if b.placed {
		a.encode(b)
	}
	return b.bytes
}

func (a *assembler) encode(b *block) {
	w := dataWriter{a, b}
	offset := 0
	for _, r := range b.rows {
		if a.stopped {
			return
		}
		if r.whole {
			w.parts(r.typ, r.values, r.scope, offset)
		} else {
			w.elements(r.typ, r.count, r.values, r.scope, offset)
		}
		offset += r.count * r.typ.size
	}
}

type dataWriter struct {
	*assembler
	out *block
}

// elements writes values into room for some number of t.
func (w dataWriter) elements(t *dataType, room int, values []*syntax.Expr, sc *scope, offset int) {
	used := 0
	for _, e := range values {
		literal, _ := w.follow(e, sc)
		spread, size := literal.Kind == syntax.ExprString && t.isByte(), 1
		if spread {
			size = len(literal.Name.Text)
		}
		switch {
		case used+size > room:
			w.errorf(place{sc, e.Span}, "too many values: there is room for %d of %s", room, t)
			return
		case !spread:
			w.value(t, e, sc, offset+used*t.size)
		default:
			copy(w.out.bytes[offset+used:], literal.Name.Text)
		}
		used += size
	}
}

// parts writes the elements of an array, or the fields of a struct.
func (w dataWriter) parts(t *dataType, values []*syntax.Expr, sc *scope, offset int) {
	if t.isArray() {
		if t.elem.isArray() && len(values) > 0 && w.isPartOf(t.elem, values[0], sc) {
			w.elements(t.innermost(), t.size/t.innermost().size, values, sc, offset)
		} else {
			w.elements(t.elem, t.length, values, sc, offset)
		}
		return
	}
	for i, e := range values {
		if i == len(t.fields.list) {
			w.errorf(place{sc, e.Span}, "too many values: %s has %s", t, count(i, "field"))
			return
		}
		w.value(t.fields.list[i].typ, e, sc, offset+t.fields.list[i].offset)
	}
}

func (w dataWriter) value(t *dataType, e *syntax.Expr, sc *scope, offset int) {
	at := place{sc, e.Span}
	literal, literalScope := w.follow(e, sc)
	if literal != e {
		w.spend(len(literal.Args), at) // macros can nest lists far beyond their own size
	}
	switch {
	case w.stopped:
	case t.isByte() && literal.Kind == syntax.ExprString:
		w.errorf(at, "a string does not fit a single byte; a character takes single quotes, as 'A'")
	case t.isNumber():
		v := w.numberOf(e, sc)
		w.fit(&v, [...]bounds{1: byteBounds, 2: wordBounds, 4: longBounds}[t.size], at)
		w.out.placed = w.out.placed || v.placed
		for i := range t.size {
			w.out.bytes[offset+i] = byte(v.n >> (8 * i))
		}
	case literal.Kind == syntax.ExprList:
		w.parts(t, literal.Args, literalScope, offset)
	case literal.Kind == syntax.ExprString && t.isArray() && t.elem.isByte():
		w.elements(t.elem, t.length, []*syntax.Expr{e}, sc, offset)
	default:
		w.errorf(at, "a value of %s goes in braces, as {1, 2}", t)
	}
}

package codegen

import (
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/typed"
	"kocka/vm/isa"
)

// value works out an expression. The result may be in the registers of a local.
func (g *Generator) value(e *typed.Expr) value {
	switch e.Op {
	case typed.Number:
		if e.Const.Late != nil {
			return whole(numbers.Word, operand{Late: e.Const.Late}, zero)
		}
		return constant(e.Kind(), e.Const.N)
	case typed.ReadLocal:
		if e.Local.Lent {
			return g.snapshot(g.locals[e.Local.Index].value) // a call later in the formula may change it
		}
		return g.locals[e.Local.Index].value
	case typed.Load:
		return g.load(g.address(e.X), e.Stored, e.Volatile)
	case typed.Half:
		return half(g.value(e.X), e)
	case typed.Offset, typed.Element:
		return whole(numbers.Word, g.sum(g.address(e)), zero)
	case typed.NonNull:
		return g.nonNullValue(e.X)
	case typed.Convert:
		return g.convertTo(g.value(e.X), e.Stored)
	case typed.Binary:
		return g.binary(e.Operator, g.value(e.X), g.value(e.Y), e.Kind())
	case typed.Call:
		if results := g.call(e); len(results) > 0 {
			return results[0]
		}
		return value{}
	case typed.Builtin:
		return g.builtin(e)
	case typed.Format:
		return g.format(e)
	}
	return g.truth(e)
}

func half(v value, e *typed.Expr) value {
	if e.Const.N == 0 {
		return whole(e.Kind(), v.lo, zero)
	}
	return whole(e.Kind(), v.hi, zero)
}

// address works out an expression as far as a load or a store needs.
func (g *Generator) address(e *typed.Expr) address {
	switch {
	case e.Op == typed.Offset:
		return g.plus(g.address(e.X), k(e.Const.N))
	case e.Op == typed.Element:
		array := g.address(e.X)
		return g.plus(array, g.op(isa.Mul, g.checkedIndex(wholePart(g.value(e.Y)), e.Stored.Len), k(e.Const.N)))
	case e.Op == typed.Binary && e.Operator == syntax.Plus && !e.Kind().Wide():
		return g.plus(g.address(e.X), g.value(e.Y).lo)
	case e.Op == typed.Convert && e.Stored == check.WordType && !e.X.Kind().Wide():
		return g.address(e.X)
	}
	return g.plus(address{}, wholePart(g.value(e)).lo)
}

// checkedIndex faults unless an index is below a length, where its bounds do not prove that.
func (g *Generator) checkedIndex(index value, length int) operand {
	if index.least >= 0 && index.most < int64(length) {
		return index.lo
	}
	word := index.lo
	if !index.fits(numbers.Word) && (index.kind.Wide() || length > 1<<15) {
		// What has no place in a word counts as the greatest one.
		word = g.op(isa.Or, word, g.op(isa.Sub, zero, g.op(isa.Sltu, zero, g.high(index))))
	}
	g.check(isa.Chk, word, k(min(length, 0xFFFF)))
	return word
}

// nonNullValue faults if a reference is 0. It checks a local once, for as long as that cannot change.
func (g *Generator) nonNullValue(e *typed.Expr) value {
	v, statement := g.value(e), len(g.out.Sources)
	if v.least > 0 || v.lo.Late != nil {
		return v
	}
	if e.Op == typed.ReadLocal {
		l := &g.locals[e.Local.Index]
		if l.checkedIn == statement || l.checkedIn != 0 && !e.Local.Assigned {
			return v
		}
		l.checkedIn, g.nonNull = statement, append(g.nonNull, l)
	}
	g.check(isa.Chknz, v.lo, k(isa.ReasonNullReference))
	return v
}

// forgetChecks forgets all but the first few, as the code that made the others may not have run.
func (g *Generator) forgetChecks(kept int) {
	for _, l := range g.nonNull[kept:] {
		l.checkedIn = 0
	}
	g.nonNull = g.nonNull[:kept]
}

package codegen

import (
	"kocka/cart"
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/typed"
	"kocka/vm/isa"
)

func (g *Generator) builtin(e *typed.Expr) value {
	switch e.Builtin {
	case typed.New, typed.Free, typed.Count, typed.Clear:
		return g.poolFunction(e)
	case typed.Print:
		return g.support("print_line", numbers.Word, g.value(e.Args[0]).lo, k(textLimit(e.Args[0])))
	}
	var args [3]value
	for i, arg := range e.Args {
		args[i] = g.value(arg)
	}
	x, y, kind := args[0], args[1], e.Kind()
	switch e.Builtin {
	case typed.Abs:
		return g.abs(x)
	case typed.Min:
		return g.extreme(below, x, y, kind)
	case typed.Max:
		return g.extreme(above, x, y, kind)
	case typed.Clamp:
		return g.clamp(x, y, args[2], kind)
	case typed.Wrap:
		return g.wrap(x, y, kind)
	case typed.Sqrt:
		return g.squareRoot(x)
	case typed.Random:
		return g.random(x)
	case typed.Sin:
		return g.support("sine", kind, g.convert(x, kind).lo).within(-cart.RealOne, cart.RealOne)
	case typed.Cos:
		return g.support("sine", kind, g.op(isa.Add, g.convert(x, kind).lo, k(cart.RealOne/4))).within(-cart.RealOne, cart.RealOne)
	}
	// Only the ratio matters, so two whole numbers need not become reals.
	if x.isReal() || y.isReal() {
		x, y = g.convert(x, kind), g.convert(y, kind)
	}
	turns := g.support("angle_of", numbers.Word, x.lo, g.high(x), y.lo, g.high(y))
	return whole(kind, turns.lo, zero).within(0, cart.RealOne-1)
}

// extreme returns x if it is related to y, and else y.
func (g *Generator) extreme(r relation, x, y value, kind numbers.Kind) value {
	a, b := g.convert(x, kind), g.convert(y, kind)
	op, least, most := isa.Min, min(a.least, b.least), min(a.most, b.most)
	if r == above {
		op, least, most = isa.Max, max(a.least, b.least), max(a.most, b.most)
	}
	if !kind.Wide() && x.fits(numbers.SWord) && y.fits(numbers.SWord) {
		return whole(kind, g.op(op, x.lo, y.lo), zero).within(least, most)
	}
	result, done := g.newValue(kind), g.newLabel()
	g.set(result, a)
	g.branchValues(r, x, y, done)
	g.set(result, b)
	g.bind(done)
	if keeps(x, kind) && keeps(y, kind) {
		return result.within(least, most)
	}
	return result
}

// keeps reports whether converting a value to a kind leaves its true value.
func keeps(v value, kind numbers.Kind) bool {
	if kind == numbers.Real && !v.isReal() {
		return v.fits(numbers.SWord)
	}
	return v.fits(kind)
}

// clamp returns min(max(x, low), high), and wraps only that.
func (g *Generator) clamp(x, low, high value, kind numbers.Kind) value {
	if keeps(x, kind) && keeps(low, kind) {
		return g.extreme(below, g.extreme(above, x, low, kind), high, kind)
	}
	result, done := g.newValue(kind), g.newLabel()
	g.set(result, g.convert(high, kind))
	g.branchValues(above, x, high, done)
	g.branchValues(above, low, high, done)
	g.set(result, g.convert(low, kind))
	g.branchValues(below, x, low, done)
	g.set(result, g.convert(x, kind))
	g.bind(done)
	return result
}

// wrap returns the remainder that is from 0 up to the size of n.
func (g *Generator) wrap(x, n value, kind numbers.Kind) value {
	size, known := n.known()
	switch {
	case x.isReal() && !n.isReal() && n.fits(numbers.SWord):
		wrapped := g.wrap(wholePart(x), n, numbers.SWord)
		return whole(kind, x.lo, wrapped.lo).within(0, wrapped.most<<16|0xFFFF)
	case known && size > 0 && size&(size-1) == 0 && (n.isReal() || kind != numbers.Real) && kind.Holds(size-1):
		return g.bitwise(syntax.And, g.convert(x, kind), constant(kind, size-1))
	}
	rest := g.divide(x, n, kind, true)
	if rest.least >= 0 {
		return rest
	}
	sign, span := g.sign(rest), g.convert(g.magnitude(n), kind)
	sum := g.addValues(rest, g.bitwise(syntax.And, whole(kind, sign, sign), span))
	result := whole(kind, sum.lo, sum.hi)
	if kind == numbers.Real {
		return result
	}
	return result.within(0, max(-n.least, n.most)-1)
}

// magnitude is abs, in an unsigned kind where that is needed to hold it.
func (g *Generator) magnitude(x value) value {
	size := g.abs(x)
	if size.kind == numbers.SWord {
		return g.convert(size, numbers.Word)
	}
	return size
}

// atLeastZero returns 0 in place of a negative value.
func (g *Generator) atLeastZero(x value) value {
	if x.least >= 0 {
		return x
	} else if !x.kind.Wide() {
		return g.extreme(above, x, constant(x.kind, 0), x.kind)
	}
	sign := g.sign(x)
	return g.bitwise(syntax.AndNot, x, whole(x.kind, sign, sign)).within(0, max(x.most, 0))
}

func (g *Generator) squareRoot(x value) value {
	x = g.atLeastZero(x)
	// The support takes two bits in each round, from the top of 32, and zeros after those.
	switch {
	case x.isReal():
		return g.support("square_root", x.kind, x.lo, x.hi, k(24)).within(0, 182*cart.RealOne)
	case x.kind.Wide():
		return g.support("square_root", x.kind, x.lo, x.hi, k(16)).within(0, 0xFFFF)
	}
	return g.support("square_root", x.kind, zero, x.lo, k(8)).within(0, 0xFF)
}

func (g *Generator) random(limit value) value {
	limit = g.atLeastZero(limit)
	var result value
	if size, known := limit.known(); limit.kind.Wide() && (!known || size > 1<<16) {
		result = g.support("random_below", limit.kind, limit.lo, limit.hi)
	} else {
		result = whole(limit.kind, g.loadWord(isa.Ld, address{offset: k(int(isa.Random))}, 0, true), zero)
		if size != 1<<16 {
			result.lo = g.op(isa.Mulhu, result.lo, limit.lo)
		}
	}
	return result.within(0, max(limit.most-1, 0))
}

func (g *Generator) poolFunction(e *typed.Expr) value {
	pool, t := g.address(e.Args[0]), e.Args[0].Type.Elem
	layout := t.PoolLayout()
	switch e.Builtin {
	case typed.Count:
		return g.load(g.plus(pool, k(layout.Count)), check.SwordType, false).within(0, int64(t.Len))
	case typed.New:
		return g.support("pool_new", numbers.Word, g.sum(pool), k(layout.Live), k(layout.Count))
	case typed.Clear:
		g.add(ir.Step{Op: isa.Fill, In: [4]operand{g.sum(pool), zero, k(layout.Size)}})
		return value{}
	}
	// A live record lies in the pool, at the start of a slot, and has its flag.
	record := g.value(e.Args[1]).lo
	distance, slot, notLive := g.op(isa.Sub, record, g.sum(pool)), g.plus(address{}, record), k(isa.ReasonNotLive)
	g.check(isa.Chknz, g.op(isa.Sltu, distance, k(layout.Count)), notLive)
	g.check(isa.Chknz, g.op(isa.Sltu, g.op(isa.Modu, distance, k(layout.Stride)), k(1)), notLive)
	g.check(isa.Chknz, g.loadWord(isa.Ldb, slot, layout.Live, false), notLive)
	g.storeWord(isa.Stb, slot, layout.Live, zero)
	g.storeWord(isa.St, pool, layout.Count, g.op(isa.Sub, g.loadWord(isa.Ld, pool, layout.Count, false), k(1)))
	return value{}
}

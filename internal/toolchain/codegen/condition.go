package codegen

import (
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/typed"
	"kocka/vm/isa"
)

var relations = [...]relation{
	syntax.Equal: equal, syntax.NotEqual: unequal,
	syntax.Less: below, syntax.LessEqual: below | equal, syntax.Greater: above, syntax.GreaterEqual: above | equal,
}

// branchOn goes to a label if a condition is as wanted.
func (g *Generator) branchOn(e *typed.Expr, wanted bool, to label) {
	switch {
	case e.Op == typed.Not:
		g.branchOn(e.X, !wanted, to)
	case e.Op == typed.Logic:
		// The left side alone decides an or if it is true, and an and if it is false.
		decider, decided := e.Operator == syntax.OrOr, to
		if decider != wanted {
			decided = g.newLabel()
		}
		g.branchOn(e.X, decider, decided)
		checked := len(g.nonNull)
		g.branchOn(e.Y, wanted, to)
		g.forgetChecks(checked)
		if decided != to {
			g.bind(decided)
		}
	case e.Op == typed.Compare:
		r := relations[e.Operator]
		if !wanted {
			r = r.opposite()
		}
		if e.Y.Op == typed.Number && e.Y.Const.Late == nil && e.Y.Const.N == 0 && (r == equal || r == unequal) {
			g.branchOn(e.X, r == unequal, to)
		} else {
			g.branchValues(r, g.value(e.X), g.value(e.Y), to)
		}
	case e.Op == typed.Binary && e.Operator == syntax.And && !e.Kind().Wide():
		op, x, y := isa.Bnone, g.value(e.X).lo, g.value(e.Y).lo
		if wanted {
			op = isa.Bany
		}
		if x.Reg == 0 {
			x, y = y, x
		}
		g.branch(op, x, y, to)
	default:
		v, r := g.value(e), equal
		if wanted {
			r = unequal
		}
		g.branchWords(r, false, g.op(isa.Or, v.lo, v.hi), zero, to)
	}
}

// digits are two numbers written with the same words, the highest last. Only that one may be signed.
type digits struct {
	x, y   [4]operand
	count  int
	signed bool
}

// align returns the fewest words that compare two values by their true value.
func (g *Generator) align(r relation, x, y value) (d digits) {
	if (r == equal || r == unequal) && !x.kind.Wide() && !y.kind.Wide() {
		return digits{x: [4]operand{x.lo}, y: [4]operand{y.lo}, count: 1}
	}
	if x.isReal() || y.isReal() {
		d.count = 1
		if x.isReal() {
			d.x[0] = x.lo
		}
		if y.isReal() {
			d.y[0] = y.lo
		}
		x, y = wholePart(x), wholePart(y)
	}
	bothFit := func(kind numbers.Kind) bool { return x.fits(kind) && y.fits(kind) }
	push := func(a, b operand) {
		d.x[d.count], d.y[d.count] = a, b
		d.count++
	}
	push(x.lo, y.lo)
	d.signed = bothFit(numbers.SWord)
	if d.signed || bothFit(numbers.Word) {
		return d
	}
	push(g.high(x), g.high(y))
	d.signed = !bothFit(numbers.Long)
	if d.signed && !bothFit(numbers.SLong) {
		push(g.sign(x), g.sign(y))
	}
	return d
}

// branchValues goes to a label if two values are related.
func (g *Generator) branchValues(r relation, x, y value, to label) {
	d, decided, last := g.align(r, x, y), g.newLabel(), 0
	// Low words that are 0 on the right cannot make the left side the lesser.
	for (r == below || r == above|equal) && last < d.count-1 && d.y[last] == zero {
		last++
	}
	for i := d.count - 1; i > last; i-- {
		if r != equal {
			g.branchWords(r&^equal, d.signed, d.x[i], d.y[i], to)
		}
		if r != unequal {
			g.branchWords(unequal, false, d.x[i], d.y[i], decided)
		}
		d.signed = false
	}
	g.branchWords(r, d.signed, d.x[last], d.y[last], to)
	g.bind(decided)
}

// truth returns 1 if a condition holds, and else 0.
func (g *Generator) truth(e *typed.Expr) value {
	no, done := g.newLabel(), g.newLabel()
	if e.Op != typed.Compare {
		g.branchOn(e, false, no)
	} else if x, y := g.value(e.X), g.value(e.Y); x.fits(numbers.SWord) && y.fits(numbers.SWord) && !x.isReal() && !y.isReal() {
		return whole(numbers.SWord, g.compareWords(relations[e.Operator], x.lo, y.lo), zero).within(0, 1)
	} else {
		g.branchValues(relations[e.Operator].opposite(), x, y, no)
	}
	result := g.newValue(numbers.SWord)
	g.move(result.lo.Reg, k(1))
	g.jump(done)
	g.bind(no)
	g.move(result.lo.Reg, zero)
	g.bind(done)
	return result.within(0, 1)
}

// compareWords returns 1 if two signed words are related, and else 0.
func (g *Generator) compareWords(r relation, x, y operand) operand {
	switch r {
	case equal:
		return g.op(isa.Sltu, g.op(isa.Xor, x, y), k(1))
	case unequal:
		return g.op(isa.Sltu, zero, g.op(isa.Xor, x, y))
	case below:
		return g.op(isa.Slt, x, y)
	case above:
		return g.op(isa.Slt, y, x)
	}
	return g.op(isa.Xor, g.compareWords(r.opposite(), x, y), k(1))
}

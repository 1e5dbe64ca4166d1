package codegen

import (
	"math/bits"

	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// binary returns the true result of an operator, wrapped to a kind.
func (g *Generator) binary(op syntax.TokenKind, x, y value, kind numbers.Kind) value {
	switch op {
	case syntax.Plus:
		return g.addValues(g.convert(x, kind), g.convert(y, kind))
	case syntax.Minus:
		return g.subtract(g.convert(x, kind), g.convert(y, kind))
	case syntax.Star:
		return g.multiply(x, y, kind)
	case syntax.Slash, syntax.Percent:
		return g.divide(x, y, kind, op == syntax.Percent)
	case syntax.ShiftLeft:
		return g.shiftLeft(x, y)
	case syntax.ShiftRight:
		return g.shiftRight(x, y)
	}
	return g.bitwise(op, g.convert(x, kind), g.convert(y, kind))
}

func (g *Generator) addValues(x, y value) value {
	if x.lo.Known() {
		x, y = y, x
	}
	sum := whole(x.kind, g.op(isa.Add, x.lo, y.lo), zero)
	if x.kind.Wide() {
		carry := g.op(isa.Sltu, sum.lo, y.lo)
		sum.hi = g.op(isa.Add, g.op(isa.Add, x.hi, y.hi), carry)
	}
	return sum.within(x.least+y.least, x.most+y.most)
}

func (g *Generator) subtract(x, y value) value {
	difference := whole(x.kind, zero, zero)
	if x.kind.Wide() {
		borrow := g.op(isa.Sltu, x.lo, y.lo)
		difference.hi = g.op(isa.Sub, g.op(isa.Sub, x.hi, y.hi), borrow)
	}
	difference.lo = g.op(isa.Sub, x.lo, y.lo)
	return difference.within(x.least-y.most, x.most-y.least)
}

func (g *Generator) multiply(x, y value, kind numbers.Kind) value {
	if x.isReal() && y.isReal() {
		return g.multiplyReals(x, y)
	}
	x, y = raw(x), raw(y)
	product := whole(kind, g.op(isa.Mul, x.lo, y.lo), zero)
	switch {
	case !kind.Wide():
	case x.fits(numbers.SWord) && y.fits(numbers.SWord):
		product.hi = g.op(isa.Mulh, x.lo, y.lo)
	default:
		product.hi = g.op(isa.Add, g.op(isa.Mulhu, x.lo, y.lo), g.op(isa.Mul, g.high(x), y.lo))
		product.hi = g.op(isa.Add, product.hi, g.op(isa.Mul, x.lo, g.high(y)))
	}
	if x.most > 1<<31 || y.most > 1<<31 {
		return product // its bounds may not fit 64 bits
	}
	a, b, c, d := x.least*y.least, x.least*y.most, x.most*y.least, x.most*y.most
	return product.within(min(a, b, c, d), max(a, b, c, d))
}

// multiplyReals gives the middle 32 bits of the 64-bit product, which rounds it down.
func (g *Generator) multiplyReals(x, y value) value {
	// cross multiplies the signed high word of one by the unsigned low word of the other.
	cross := func(a value, low operand) value {
		product := whole(numbers.Real, g.op(isa.Mul, a.hi, low), zero)
		if low.Known() && low.K < 0x8000 {
			product.hi = g.op(isa.Mulh, a.hi, low)
		} else {
			product.hi = g.op(isa.Sub, g.op(isa.Mulhu, a.hi, low), g.op(isa.And, g.sign(a), low))
		}
		return product
	}
	middle := cross(x, y.lo)
	if x == y {
		middle = g.shiftLeft(middle, constant(numbers.Word, 1))
	} else {
		middle = g.addValues(middle, cross(y, x.lo))
	}
	return g.addValues(middle, whole(numbers.Real, g.op(isa.Mulhu, x.lo, y.lo), g.op(isa.Mul, x.hi, y.hi)))
}

// How the run-time support divides. The low bits count the words of the dividend, with the zeros after it.
const (
	signedDividend = 8 << iota
	signedDivisor
	wantRemainder
	wholeDivisor
)

func (g *Generator) divide(x, y value, kind numbers.Kind, remainder bool) value {
	signed, unsigned := isa.Div, isa.Divu
	if remainder {
		signed, unsigned = isa.Mod, isa.Modu
	}
	var result value
	if remainder && x.isReal() && !y.isReal() && y.fits(numbers.SWord) {
		y = g.convert(y, kind)
	}
	// The remainder of two reals is that of their counts, as is the quotient of a real and a whole number.
	byCounts := x.kind == kind && kind.Wide() && y.isReal() == (remainder && x.isReal())
	switch divisor, known := y.known(); {
	case kind != numbers.Real && x.fits(numbers.Word) && y.fits(numbers.Word):
		result = g.convert(whole(numbers.Word, g.op(unsigned, x.lo, y.lo), zero), kind)
	case kind != numbers.Real && x.fits(numbers.SWord) && y.fits(numbers.SWord) && (!kind.Wide() || remainder || y.least >= 0):
		result = g.convert(whole(numbers.SWord, g.op(signed, x.lo, y.lo), zero), kind)
	case !kind.Wide():
		result = whole(kind, g.divideMixed(x, y, remainder), zero)
	case known && byCounts && divisor > 0 && divisor&(divisor-1) == 0:
		result = g.divideByPower(raw(x), divisor, remainder)
		result.kind = kind
	default:
		result = g.longDivide(x, y, kind, remainder)
	}
	switch largest := max(-y.least, y.most) - 1; {
	case kind == numbers.Real:
		return whole(kind, result.lo, result.hi)
	case remainder:
		return result.within(max(min(x.least, 0), -largest), min(max(x.most, 0), largest))
	case y.least > 0:
		return result.within(min(x.least/y.least, 0), max(x.most/y.least, 0))
	}
	return result
}

// divideMixed divides the sizes of a word and an sword, and gives the result its sign.
func (g *Generator) divideMixed(x, y value, remainder bool) operand {
	negated := func(word, sign operand) operand { return g.op(isa.Sub, g.op(isa.Xor, word, sign), sign) }
	xSign, ySign := g.sign(x), g.sign(y)
	a, b := negated(x.lo, xSign), negated(y.lo, ySign)
	if remainder {
		return negated(g.op(isa.Modu, a, b), xSign)
	}
	return negated(g.op(isa.Divu, a, b), g.op(isa.Xor, xSign, ySign))
}

// divideByPower shifts, after moving a negative number up so that it rounds toward zero.
func (g *Generator) divideByPower(x value, divisor int64, remainder bool) value {
	sign, mask := g.sign(x), constant(x.kind, divisor-1)
	raised := g.addValues(x, g.bitwise(syntax.And, whole(x.kind, sign, sign), mask))
	if remainder {
		return g.subtract(x, g.bitwise(syntax.AndNot, raised, mask))
	}
	return g.shiftRight(raised, constant(numbers.Word, int64(bits.TrailingZeros64(uint64(divisor)))))
}

func (g *Generator) longDivide(x, y value, kind numbers.Kind, remainder bool) value {
	how := 2
	switch {
	case remainder && x.isReal() && !y.isReal():
		how += wholeDivisor
	case remainder && y.isReal() && !x.isReal(), !remainder && y.isReal() && x.isReal():
		how++
	case !remainder && y.isReal():
		how += 2
	}
	if x.least < 0 {
		how |= signedDividend
	}
	if y.least < 0 {
		how |= signedDivisor
	}
	if remainder {
		how |= wantRemainder
	}
	if y.least <= 0 && y.most >= 0 {
		// A division by zero faults at the author's line.
		g.op(isa.Divu, zero, g.op(isa.Or, y.lo, y.hi))
	}
	result := g.support("divide", numbers.Long, x.lo, g.high(x), y.lo, g.high(y), k(how))
	return whole(kind, result.lo, result.hi)
}

// shiftCount returns a count as one word. A negative or a large one stays at 32 or more.
func (g *Generator) shiftCount(count value) operand {
	if !count.kind.Wide() || count.fits(numbers.Word) {
		return count.lo
	}
	return g.op(isa.Or, count.lo, g.op(isa.Shl, g.op(isa.Sltu, zero, count.hi), k(15)))
}

// shiftedAcross returns the bits of one word that a shift brings into the other. A shift by 16
// or more gives 0, as does one by a negative count, so only the part that applies is left.
func (g *Generator) shiftedAcross(word, count operand, along, against isa.Op) operand {
	return g.op(isa.Or, g.op(against, word, g.op(isa.Sub, k(16), count)), g.op(along, word, g.op(isa.Sub, count, k(16))))
}

func (g *Generator) shiftLeft(x, y value) value {
	count, result := g.shiftCount(y), whole(x.kind, zero, zero)
	if x.kind.Wide() {
		across := g.shiftedAcross(x.lo, count, isa.Shl, isa.Shr)
		result.hi = g.op(isa.Or, g.op(isa.Shl, x.hi, count), across)
	}
	result.lo = g.op(isa.Shl, x.lo, count)
	if n, known := y.known(); known && n >= 0 && n < 31 {
		return result.within(x.least<<n, x.most<<n)
	}
	return result
}

func (g *Generator) shiftRight(x, y value) value {
	count, result, op := g.shiftCount(y), whole(x.kind, zero, zero), isa.Shr
	if x.least < 0 {
		op = isa.Sar
	}
	switch {
	case !x.kind.Wide():
		result.lo = g.op(op, x.lo, count)
	case op == isa.Shr || count.Known() && count.K < 16:
		across := g.shiftedAcross(x.hi, count, isa.Shr, isa.Shl)
		result.lo = g.op(isa.Or, g.op(isa.Shr, x.lo, count), across)
		result.hi = g.op(op, x.hi, count)
	case count.Known():
		result.lo, result.hi = g.op(op, x.hi, k(int(count.K)-16)), g.sign(x)
	default:
		// The complement of a negative number has zeros where that has its sign.
		sign := g.sign(x)
		flipped := g.shiftRight(whole(numbers.Long, g.op(isa.Xor, x.lo, sign), g.op(isa.Xor, x.hi, sign)), whole(numbers.Word, count, zero))
		result.lo, result.hi = g.op(isa.Xor, flipped.lo, sign), g.op(isa.Xor, flipped.hi, sign)
	}
	if n, known := y.known(); known && n >= 0 {
		return result.within(x.least>>n, x.most>>n)
	}
	return result.within(min(x.least, 0), max(x.most, 0))
}

var bitOps = map[syntax.TokenKind]isa.Op{syntax.And: isa.And, syntax.AndNot: isa.And, syntax.Or: isa.Or, syntax.Xor: isa.Xor}

func (g *Generator) bitwise(operator syntax.TokenKind, x, y value) value {
	op := bitOps[operator]
	word := func(a, b operand) operand {
		if operator == syntax.AndNot {
			b = g.op(isa.Xor, b, k(-1))
		}
		return g.op(op, a, b)
	}
	result := whole(x.kind, word(x.lo, y.lo), zero)
	if x.kind.Wide() {
		result.hi = word(x.hi, y.hi)
	}
	switch {
	case operator == syntax.And && y.least >= 0 && (x.least < 0 || y.most < x.most):
		return result.within(0, y.most)
	case op == isa.And && x.least >= 0:
		return result.within(0, x.most)
	case op != isa.And && x.least >= 0 && y.least >= 0:
		return result.within(0, 1<<bits.Len64(uint64(x.most|y.most))-1)
	}
	return result
}

// abs wraps for the least value of a signed kind.
func (g *Generator) abs(x value) value {
	if x.least >= 0 {
		return x
	}
	var result value
	if x.kind.Wide() {
		sign := g.sign(x)
		mask := whole(x.kind, sign, sign)
		result = g.subtract(g.bitwise(syntax.Xor, x, mask), mask)
	} else {
		result = whole(x.kind, g.op(isa.Max, x.lo, g.op(isa.Sub, zero, x.lo)), zero)
	}
	return result.within(0, max(-x.least, x.most))
}

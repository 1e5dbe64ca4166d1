package codegen

import (
	"kocka/cart"
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/numbers"
	"kocka/vm/isa"
)

// value is a number in one or two words.
type value struct {
	kind   numbers.Kind
	lo, hi operand
	// least and most bound it; those of a real count 65,536ths.
	least, most int64
}

// whole returns a value that may be anywhere in its kind's range.
func whole(kind numbers.Kind, lo, hi operand) value {
	least, most := kind.Range()
	return value{kind, lo, hi, least, most}
}

func constant(kind numbers.Kind, n int64) value {
	v := value{kind: kind, lo: k(n), least: n, most: n}
	if kind.Wide() {
		v.hi = k(n >> 16)
	}
	return v
}

// within narrows a value's bounds to those of its true result, unless that may have wrapped.
func (v value) within(least, most int64) value {
	if v.kind.Holds(least) && v.kind.Holds(most) && least <= most {
		v.least, v.most = least, most
	}
	return v
}

// fits reports whether a kind holds every number that the value may be.
func (v value) fits(kind numbers.Kind) bool { return kind.Holds(v.least) && kind.Holds(v.most) }

func (v value) isReal() bool { return v.kind == numbers.Real }

// known returns the value, if it is a constant.
func (v value) known() (n int64, isConstant bool) {
	return v.least, v.least == v.most && v.lo.Known() && v.hi.Known()
}

func (v value) appendWords(list []operand) []operand {
	if v.kind.Wide() {
		return append(list, v.lo, v.hi)
	}
	return append(list, v.lo)
}

func (v value) appendRegisters(list []ir.VReg) []ir.VReg {
	if v.kind.Wide() {
		return append(list, v.lo.Reg, v.hi.Reg)
	}
	return append(list, v.lo.Reg)
}

func (g *Generator) newValue(kind numbers.Kind) value {
	v := whole(kind, reg(g.register()), zero)
	if kind.Wide() {
		v.hi = reg(g.register())
	}
	return v
}

// set writes one value to the registers of another of its kind.
func (g *Generator) set(to, from value) {
	if from.hi == to.lo {
		from.hi = g.copied(from.hi)
	}
	g.move(to.lo.Reg, from.lo)
	if to.kind.Wide() {
		g.move(to.hi.Reg, from.hi)
	}
}

// snapshot returns a value that stays as it is when locals change.
func (g *Generator) snapshot(v value) value {
	for _, word := range [...]*operand{&v.lo, &v.hi} {
		if word.Reg != 0 {
			*word = g.copied(*word)
		}
	}
	return v
}

// sign returns a word of ones if the value is negative, and else of zeros.
func (g *Generator) sign(v value) operand {
	switch {
	case v.least >= 0:
		return zero
	case v.most < 0:
		return k(-1)
	case v.kind.Wide():
		return g.op(isa.Sar, v.hi, k(15))
	}
	return g.op(isa.Sar, v.lo, k(15))
}

// high returns the second word of a value's true number.
func (g *Generator) high(v value) operand {
	if v.kind.Wide() {
		return v.hi
	}
	return g.sign(v)
}

// wholePart rounds a real down, and leaves any other value as it is.
func wholePart(v value) value {
	if !v.isReal() {
		return v
	}
	return value{numbers.SWord, v.hi, zero, v.least >> 16, v.most >> 16}
}

// raw returns a real's count of 65,536ths, and leaves any other value as it is.
func raw(v value) value {
	if v.isReal() {
		v.kind = numbers.SLong
	}
	return v
}

// convert wraps a value to another kind.
func (g *Generator) convert(v value, to numbers.Kind) value {
	if v.kind == to {
		return v
	}
	v = wholePart(v)
	switch n, known := v.known(); {
	case to == numbers.Real:
		return whole(to, zero, v.lo).within(v.least*cart.RealOne, v.most*cart.RealOne)
	case known:
		return constant(to, to.Wrap(n))
	case to.Wide():
		return whole(to, v.lo, g.high(v)).within(v.least, v.most)
	}
	return whole(to, v.lo, zero).within(v.least, v.most)
}

// convertTo wraps a value to the type of a local, a parameter or a result.
func (g *Generator) convertTo(v value, t *check.Type) value {
	if t.IsByte() {
		return g.toByte(v, t)
	}
	return g.convert(v, t.NumberKind())
}

func byteRange(t *check.Type) (least, most int64) { return cart.Type{Kind: t.Kind, Size: 1}.Range() }

func (g *Generator) toByte(v value, t *check.Type) value {
	v = g.convert(v, numbers.SWord)
	least, most := byteRange(t)
	switch {
	case least <= v.least && v.most <= most:
		return v
	case least == 0:
		v.lo = g.op(isa.And, v.lo, k(0xFF))
	default:
		v.lo = g.op(isa.Sar, g.op(isa.Shl, v.lo, k(8)), k(8))
	}
	return v.within(least, most)
}

func (g *Generator) load(a address, t *check.Type, volatile bool) value {
	kind := t.NumberKind()
	switch {
	case t == check.ByteType:
		return whole(kind, g.loadWord(isa.Ldb, a, 0, volatile), zero).within(byteRange(t))
	case t == check.SbyteType:
		return whole(kind, g.loadWord(isa.Ldsb, a, 0, volatile), zero).within(byteRange(t))
	case kind.Wide():
		return whole(kind, g.loadWord(isa.Ld, a, 0, volatile), g.loadWord(isa.Ld, a, 2, volatile))
	}
	return whole(kind, g.loadWord(isa.Ld, a, 0, volatile), zero)
}

func (g *Generator) store(a address, t *check.Type, v value) {
	v = g.convert(v, t.NumberKind())
	if t.IsByte() {
		if v.lo.Known() {
			v.lo.K &= 0xFF
		}
		g.storeWord(isa.Stb, a, 0, v.lo)
		return
	}
	g.storeWord(isa.St, a, 0, v.lo)
	if v.kind.Wide() {
		g.storeWord(isa.St, a, 2, v.hi)
	}
}

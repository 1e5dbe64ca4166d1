package asm

import (
	"math"

	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

type valueKind uint8

const (
	invalid  valueKind = iota // its error has been reported
	sum                       // a number plus up to two registers
	memory                    // [a sum]
	computed                  // one instruction's result plus a number, as an argument may be
	text                      // a string that has no address yet
)

// value is what an operand means.
type value struct {
	n int64
	// typ is the type of what lies at the address.
	typ *dataType
	// symbol is what the value is the address or number of, give or take a sum.
	symbol *symbol
	// literal is the string of a text.
	literal *syntax.Expr

	kind valueKind
	// placed is set if n depends on an address, and so means nothing before the emitting phase.
	placed bool
	// offset is set for a field's offset, which gives its type to a sum.
	offset bool
	// derived is set for all but a bare register or name.
	derived bool
	// anyWord is set for bits(x), which an instruction takes whatever range it asks for.
	anyWord  bool
	regCount uint8
	regs     [2]isa.Reg
	// op, x and y are the instruction of a computed value.
	op   isa.Op
	x, y isa.Value
}

func number(n int64) value { return value{kind: sum, n: n} }

func register(r isa.Reg) value { return value{kind: sum, regCount: 1, regs: [2]isa.Reg{r}} }

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func (v *value) isNumber() bool { return v.kind == sum && v.regCount == 0 }

func (v *value) isRegister() bool { return v.kind == sum && v.regCount == 1 && !v.derived }

// reads returns the registers that the value is made from.
func (v *value) reads() isa.RegSet {
	return isa.RegSet(0).With(v.regs[0]).With(v.regs[1]).With(v.x.Reg).With(v.y.Reg) &^ 1
}

func (v *value) mem() isa.Mem { return isa.Mem{Base: v.regs[0], Index: v.regs[1], Offset: uint16(v.n)} }

// operand returns a register or a number as an instruction holds it.
func (v *value) operand() isa.Value {
	if v.regCount > 0 {
		return isa.R(v.regs[0])
	}
	return isa.K(uint16(v.n))
}

// bounds is the range of numbers that some place takes.
type bounds struct {
	what        string
	least, most int64
}

var (
	byteBounds   = bounds{"a byte", math.MinInt8, math.MaxUint8}
	wordBounds   = bounds{"a word", math.MinInt16, math.MaxUint16}
	longBounds   = bounds{"a long", math.MinInt32, math.MaxUint32}
	signedBounds = bounds{"a signed comparison", math.MinInt16, math.MaxInt16}
)

// known reports whether the value's number can be trusted yet.
func (a *assembler) known(v *value) bool {
	return v.kind != invalid && (!v.placed || a.phase == emitting)
}

// fit reports a number that does not fit where it goes.
func (a *assembler) fit(v *value, b bounds, at place) {
	if !a.known(v) || b.least <= v.n && v.n <= b.most {
		return
	}
	hint := ""
	if v.symbol != nil && v.symbol.kind == symbolText {
		hint = "; a string stands for its address, and a character takes single quotes"
	} else if b == signedBounds && v.n > 0 && v.n <= wordBounds.most {
		hint = "; compare unsigned instead, as u< and bltu do"
	} else if b == wordBounds && v.n < 0 && ^v.n <= wordBounds.most && at.quote()[0] == '^' {
		hint = "; write bits(^x) for a word's complement"
	}
	a.errorf(at, "%d does not fit %s, which takes %d..%d%s", v.n, b.what, b.least, b.most, hint)
}

// settled evaluates an operand, and gives a string its address.
func (a *assembler) settled(e *syntax.Expr, sc *scope) (v value) {
	if v = a.eval(e, sc); v.kind == text {
		v = a.addressOfText(v.literal.Name.Text, place{sc, e.Span})
	}
	return v
}

// addressOfText gives equal strings one place in constant data.
func (a *assembler) addressOfText(content string, at place) value {
	s := a.texts[content]
	if s == nil {
		s = &symbol{name: content, kind: symbolText, state: done, at: at}
		a.texts[content], a.textOrder = s, append(a.textOrder, s)
	}
	return a.addressOf(s)
}

// numberOf evaluates an expression that must be a number.
func (a *assembler) numberOf(e *syntax.Expr, sc *scope) value {
	v := a.settled(e, sc)
	if v.kind != invalid && !v.isNumber() {
		at := place{sc, e.Span}
		a.errorf(at, "%s is known only while the program runs; a constant is needed here", at.quote())
		return value{}
	}
	return v
}

// fixedNumber evaluates a number that must not depend on an address.
func (a *assembler) fixedNumber(e *syntax.Expr, sc *scope, what string) (n int64, known bool) {
	v := a.numberOf(e, sc)
	if v.kind != invalid && v.placed {
		a.errorf(place{sc, e.Span}, "%s cannot depend on an address", what)
	}
	return v.n, v.kind != invalid && !v.placed
}

// stringOf evaluates an expression that must be a string.
func (a *assembler) stringOf(e *syntax.Expr, sc *scope) (string, bool) {
	v := a.eval(e, sc)
	if v.kind == text {
		return v.literal.Name.Text, true
	}
	if at := (place{sc, e.Span}); v.kind != invalid {
		a.errorf(at, "expected a string in quotes, found %s", at.quote())
	}
	return "", false
}

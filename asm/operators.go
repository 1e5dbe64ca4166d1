package asm

import (
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

func (a *assembler) evalUnary(e *syntax.Expr, sc *scope) value {
	v, at := a.settled(e.Args[0], sc), place{sc, e.Span}
	switch e.Ops[0].Kind {
	case syntax.Minus:
		return a.operate(syntax.Minus, number(0), v, at)
	case syntax.Xor:
		return a.operate(syntax.Xor, number(-1), v, at)
	case syntax.Not:
		return a.operate(syntax.Equal, number(0), v, at)
	}
	return a.operate(syntax.Plus, number(0), v, at)
}

func (a *assembler) evalChain(e *syntax.Expr, sc *scope) value {
	if n, isPlain := a.plain(e, sc, maxPlainDepth); isPlain {
		return number(n)
	}
	v := a.settled(e.Args[0], sc)
	for i, op := range e.Ops {
		if logical := op.Kind == syntax.AndAnd || op.Kind == syntax.OrOr; logical && !v.placed {
			// What is decided, or has failed, does not look further: defined(N) && N > 1.
			if v.kind == invalid {
				return v
			} else if v.isNumber() && (v.n != 0) == (op.Kind == syntax.OrOr) {
				return number(truth(v.n != 0))
			}
		}
		v = a.operate(op.Kind, v, a.settled(e.Args[i+1], sc), place{sc, op.Span})
	}
	return v
}

// maxPlainDepth bounds the work that plain may do in vain.
const maxPlainDepth = 8

// plain is a quick way through the usual expression: arithmetic, with no error,
// on numbers and on constants that are known already.
func (a *assembler) plain(e *syntax.Expr, sc *scope, depth int) (n int64, isPlain bool) {
	switch {
	case e.Kind == syntax.ExprNumber:
		return e.Number, true
	case e.Kind == syntax.ExprName:
		s := a.find(e.Name.Text, sc)
		if s == nil || s.kind != symbolConst && s.kind != symbolArgument || s.state != done {
			return 0, false
		}
		return s.value.n, s.value.isNumber() && !s.value.placed && s.value.typ == nil
	case e.Kind != syntax.ExprChain || depth == 0:
		return 0, false
	}
	n, isPlain = a.plain(e.Args[0], sc, depth-1)
	for i := 0; isPlain && i < len(e.Ops); i++ {
		var next int64
		var err error
		if next, isPlain = a.plain(e.Args[i+1], sc, depth-1); isPlain {
			n, err = syntax.Arithmetic(e.Ops[i].Kind, n, next)
			isPlain = err == nil
		}
	}
	return n, isPlain
}

// operate applies a binary operator.
func (a *assembler) operate(op syntax.TokenKind, x, y value, at place) value {
	switch {
	case x.kind == invalid || y.kind == invalid:
		return value{}
	case x.kind == memory || y.kind == memory:
		a.errorf(at, "what is in memory cannot be part of an expression; load it into a register first")
		return value{}
	case op == syntax.Plus && x.isNumber() && y.kind == computed:
		x, y = y, x
	}
	adds := op == syntax.Plus && (y.isNumber() || x.kind == sum && y.kind == sum && x.regCount+y.regCount <= 2) ||
		op == syntax.Minus && y.isNumber()
	if !adds && !(x.isNumber() && y.isNumber()) {
		return a.compute(op, x, y, at)
	}
	result := number(0)
	if adds {
		result = sumOf(op, x, y)
	}
	if result.placed = x.placed || y.placed; !a.known(&result) {
		return result
	}
	var err error
	if result.n, err = syntax.Arithmetic(op, x.n, y.n); err != nil {
		a.errorf(at, "%d %s %d: %v", x.n, op, y.n, err)
		return value{}
	}
	return result
}

// sumOf returns the registers and the type of x + y or x - y.
func sumOf(op syntax.TokenKind, x, y value) value {
	result := x
	result.derived, result.offset = true, x.offset && y.typ == nil || y.offset && x.typ == nil
	result.regCount += uint8(copy(result.regs[x.regCount:], y.regs[:y.regCount]))
	isAddress := func(v value) bool { return v.typ != nil || v.symbol != nil && v.symbol.kind != symbolLocal }
	switch {
	case !isAddress(y):
	case op == syntax.Minus:
		result.typ, result.symbol = nil, nil
	case y.offset:
		result.typ = y.typ
	case x.offset:
		result.symbol = y.symbol
	case isAddress(x):
		result.typ, result.symbol = nil, nil
	default:
		result.typ, result.symbol = y.typ, y.symbol
	}
	return result
}

// computeOps are the operators that mean the same for signed and unsigned registers.
var computeOps = map[syntax.TokenKind]isa.Op{
	syntax.Minus: isa.Sub, syntax.Star: isa.Mul, syntax.And: isa.And,
	syntax.Or: isa.Or, syntax.Xor: isa.Xor, syntax.ShiftLeft: isa.Shl,
}

// compute returns a value that takes an instruction to work out.
func (a *assembler) compute(op syntax.TokenKind, x, y value, at place) value {
	instruction, exists := computeOps[op]
	if !exists || !x.isRegister() && !x.isNumber() || !y.isRegister() && !y.isNumber() {
		a.errorf(at, "this %s on a register needs an instruction of its own", op)
		return value{}
	}
	a.fit(&x, wordBounds, at)
	a.fit(&y, wordBounds, at)
	return value{kind: computed, derived: true, placed: x.placed || y.placed, op: instruction, x: x.operand(), y: y.operand()}
}

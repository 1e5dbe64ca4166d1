package check

import (
	"fmt"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

func (c *Checker) evalUnary(e *syntax.Expr, sc *Scope) Value {
	v, at := c.AnyOperand(e.Args[0], sc), sc.At(e.Span)
	switch e.Ops[0].Kind {
	case syntax.Minus:
		return c.operate(syntax.Minus, number(0), v, at)
	case syntax.Xor:
		return c.operate(syntax.Xor, number(-1), v, at)
	case syntax.Not:
		return c.operate(syntax.Equal, number(0), v, at)
	}
	return c.operate(syntax.Plus, number(0), v, at)
}

func (c *Checker) evalChain(e *syntax.Expr, sc *Scope) Value {
	v := c.AnyOperand(e.Args[0], sc)
	for i, op := range e.Ops {
		if logical := op.Kind == syntax.AndAnd || op.Kind == syntax.OrOr; logical && !v.IsLate() {
			// What is decided, or has failed, does not look further: defined(N) && N > 1.
			if v.Kind == Invalid {
				return v
			} else if v.IsNumber() && (v.N != 0) == (op.Kind == syntax.OrOr) {
				return number(syntax.Truth(v.N != 0))
			}
		}
		v = c.operate(op.Kind, v, c.AnyOperand(e.Args[i+1], sc), sc.At(op.Span))
	}
	return v
}

// operate applies a binary operator.
func (c *Checker) operate(op syntax.TokenKind, x, y Value, at diag.Place) Value {
	switch {
	case x.Kind == Invalid || y.Kind == Invalid:
		return Value{}
	case x.Kind == Memory || y.Kind == Memory:
		c.report.Errorf(at, "what is in memory cannot be part of an expression; load it into a register first")
		return Value{}
	case x.Kind == Fraction || y.Kind == Fraction:
		return c.operateOnReal(op, x, y, at)
	case op == syntax.Plus && x.IsNumber() && y.Kind == Computed:
		x, y = y, x
	}
	adds := op == syntax.Plus && (y.IsNumber() || x.Kind == Sum && y.Kind == Sum && x.RegCount+y.RegCount <= 2) ||
		op == syntax.Minus && y.IsNumber()
	if !adds && !(x.IsNumber() && y.IsNumber()) {
		return c.compute(op, x, y, at)
	}
	result := c.arithmetic(op, x.Const, y.Const, at)
	if adds && result.Kind != Invalid {
		sum := sumOf(op, x, y)
		sum.Const = result.Const
		return sum
	}
	return result
}

func (c *Checker) arithmetic(op syntax.TokenKind, x, y ir.Const, at diag.Place) Value {
	if n, err := syntax.Arithmetic(op, x.N, y.N); err == nil && x.Late == nil && y.Late == nil {
		return number(n)
	}
	return c.Fold(op.String(), at, func(args []int64) (int64, error) {
		n, err := syntax.Arithmetic(op, args[0], args[1])
		if err != nil {
			err = fmt.Errorf("%d %s %d: %w", args[0], op, args[1], err)
		}
		return n, err
	}, x, y)
}

// sumOf returns the registers and the type of x + y or x - y.
func sumOf(op syntax.TokenKind, x, y Value) Value {
	result := x
	result.Derived, result.IsOffset = true, x.IsOffset && y.Type == nil || y.IsOffset && x.Type == nil
	result.RegCount += uint8(copy(result.Regs[x.RegCount:], y.Regs[:y.RegCount]))
	isAddress := func(v Value) bool { return v.Type != nil || v.Symbol != nil && v.Symbol.Kind != SymbolLocal }
	switch {
	case !isAddress(y):
	case op == syntax.Minus:
		result.Type, result.Symbol = nil, nil
	case y.IsOffset:
		result.Type = y.Type
	case x.IsOffset:
		result.Symbol = y.Symbol
	case isAddress(x):
		result.Type, result.Symbol = nil, nil
	default:
		result.Type, result.Symbol = y.Type, y.Symbol
	}
	return result
}

// computeOps are the operators that mean the same for signed and unsigned registers.
var computeOps = map[syntax.TokenKind]isa.Op{
	syntax.Minus: isa.Sub, syntax.Star: isa.Mul, syntax.And: isa.And,
	syntax.Or: isa.Or, syntax.Xor: isa.Xor, syntax.ShiftLeft: isa.Shl,
}

// compute returns a value that takes an instruction to work out.
func (c *Checker) compute(op syntax.TokenKind, x, y Value, at diag.Place) Value {
	instruction, exists := computeOps[op]
	if !exists || !x.IsRegister() && !x.IsNumber() || !y.IsRegister() && !y.IsNumber() {
		c.report.Errorf(at, "this %s on a register needs an instruction of its own", op)
		return Value{}
	}
	c.Fit(&x, WordBounds, at)
	c.Fit(&y, WordBounds, at)
	// What is added afterwards is 0, but it counts as late if an operand is, which decides the code's length.
	rest := c.Fold("zero", at, func([]int64) (int64, error) { return 0, nil }, x.Const, y.Const)
	return Value{Kind: Computed, Derived: true, Const: rest.Const, Op: instruction, X: x.Simple(), Y: y.Simple()}
}

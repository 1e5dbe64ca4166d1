package check

import (
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
)

func exact(c numbers.Constant) Value {
	if c.Real == nil {
		return number(c.Whole)
	}
	return Value{Kind: Fraction, Real: c.Real}
}

// Constant returns the value as an exact number, if it is one that depends on no address.
func (v *Value) Constant() (c numbers.Constant, isConstant bool) {
	return numbers.Constant{Whole: v.N, Real: v.Real}, v.Kind == Fraction || v.IsNumber() && !v.IsLate()
}

// Exactly applies an operator to two constants, and reports its error.
func (c *Checker) Exactly(op syntax.TokenKind, x, y numbers.Constant, at diag.Place) (result numbers.Constant, valid bool) {
	result, err := numbers.Arithmetic(op, x, y)
	if err != nil {
		c.report.Errorf(at, "%s %s %s: %v", x, op, y, err)
	}
	return result, err == nil
}

// operateOnReal applies an operator to two values of which one is real.
func (c *Checker) operateOnReal(op syntax.TokenKind, x, y Value, at diag.Place) Value {
	a, aKnown := x.Constant()
	b, bKnown := y.Constant()
	if !aKnown || !bKnown {
		c.report.Errorf(at, "outside a func, a real combines only with other constants, and not with an address or a register")
		return Value{}
	}
	if result, valid := c.Exactly(op, a, b, at); valid {
		return exact(result)
	}
	return Value{}
}

// convertConstant works out real(x), or a conversion such as sword(x) of a real.
func (c *Checker) convertConstant(x numbers.Constant, to *Type, at diag.Place) Value {
	if to == RealType {
		return exact(x.AsReal())
	}
	whole, exists := x.Floor()
	if !exists {
		c.report.Errorf(at, "%s does not fit a %s", x, to)
		return Value{}
	}
	return number(whole)
}

// Fixed returns a constant in 65,536ths, and reports one that a real cannot hold.
func (c *Checker) Fixed(x numbers.Constant, at diag.Place) (fixed int64, fits bool) {
	fixed, fits = x.Fixed()
	if !fits {
		c.report.Errorf(at, "%s does not fit a real, which takes -32768 to just under 32768", x)
	}
	return fixed, fits
}

// RealOf evaluates an expression that must be a constant, and returns it in 65,536ths.
func (c *Checker) RealOf(e *syntax.Expr, sc *Scope) int64 {
	v, at := c.AnyOperand(e, sc), sc.At(e.Span)
	x, known := v.Constant()
	if !known && v.Kind != Invalid {
		c.report.Errorf(at, "expected a number such as 1.5, found %s", at.Quote())
	}
	fixed, _ := c.Fixed(x, at)
	return fixed
}

package inspect

import (
	"cmp"
	"errors"
	"math"
	"math/big"

	"kocka/cart"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
)

var errRealRange = errors.New("the result is too large for the debugger's reals")

// Number returns a value that lives nowhere, from the low bits of raw read as a type.
func Number(t cart.Type, raw int64) Value {
	least, greatest := t.Range()
	return Value{Type: t, number: (raw-least)&(greatest-least) + least, isReal: t.Kind == cart.KindReal}
}

// Int returns a number as a whole number: a real is rounded down. For a struct, an array or a pool, it returns the address.
func (v Value) Int() int64 {
	if v.isReal {
		return v.number >> 16
	}
	return v.number
}

// Float returns a number exactly, with its fraction.
func (v Value) Float() float64 {
	if v.isReal {
		return float64(v.number) / cart.RealOne
	}
	return float64(v.number)
}

// Raw is like Int, except that a real is counted in 65,536ths, as memory holds it.
func (v Value) Raw() int64 { return v.number }

// IsReal reports whether the value is a real.
func (v Value) IsReal() bool { return v.isReal }

// IsTrue reports whether the value holds as a condition.
func (v Value) IsTrue() bool { return v.constant().Sign() != 0 && v.signedReading() != 0 }

// Compare returns -1, 0 or 1 as the true value of x is below, equal to or above that of y.
func Compare(x, y Value) int { return x.constant().Compare(y.constant()) }

// constant returns the number exactly.
func (v Value) constant() numbers.Constant {
	if v.exact == nil && v.isReal {
		return numbers.Constant{Real: big.NewRat(v.number, cart.RealOne)}
	}
	return numbers.Constant{Whole: v.number, Real: v.exact}
}

// constantValue keeps a real exact, as the compiler does, until it meets a value of the console.
func constantValue(c numbers.Constant) (Value, error) {
	if c.Real == nil {
		return Value{number: c.Whole}, nil
	}
	if near, _ := c.Real.Float64(); math.Abs(near) >= math.MaxInt64/cart.RealOne {
		return Value{}, errRealRange
	}
	fixed, _ := c.Fixed() // it need not fit 32 bits, as the debugger does not wrap
	return Value{number: fixed, isReal: true, exact: c.Real}, nil
}

// isConstant reports whether the value is the same at every moment.
func (v Value) isConstant() bool { return v.Place == Nowhere && !v.varies }

// signedReading returns the value with each untyped register in it read as signed.
func (v Value) signedReading() int64 {
	if v.hasSigned {
		return v.signed
	}
	return v.number
}

// rounded returns a real without the digits that a real of the console lacks.
func (v Value) rounded() Value {
	v.exact = nil
	return v
}

// realArithmetic rounds as a func does, but does not wrap.
func realArithmetic(op syntax.TokenKind, x, y Value) (Value, error) {
	if x.isConstant() && y.isConstant() {
		result, err := numbers.Arithmetic(op, x.constant(), y.constant())
		if err != nil {
			return Value{}, err
		}
		return constantValue(result)
	}
	x.number, y.number = x.signedReading(), y.signedReading()
	result, err := numbers.Arithmetic(op, x.rounded().constant(), y.rounded().constant())
	if err != nil || result.Real == nil {
		return Value{number: result.Whole, varies: true}, err
	}
	scaled := new(big.Int).Lsh(result.Real.Num(), 16)
	if op == syntax.Slash {
		scaled.Quo(scaled, result.Real.Denom())
	} else {
		scaled.Div(scaled, result.Real.Denom())
	}
	if !scaled.IsInt64() {
		return Value{}, errRealRange
	}
	return Value{number: scaled.Int64(), isReal: true, varies: true}, nil
}

func isComparison(op syntax.TokenKind) bool { return op >= syntax.Equal && op <= syntax.GreaterEqual }

// operate applies a binary operator. While checking, it finds only what no value could make right.
func (ev *evaluator) operate(op syntax.TokenKind, x, y Value) (result Value, err error) {
	switch {
	case isComparison(op) && (!x.IsNumber() || !y.IsNumber()) && x.Type.Kind != cart.KindRef && y.Type.Kind != cart.KindRef:
		return result, errors.New("a whole struct or array cannot be compared; name a part of it, or its address with &")
	case op == syntax.AndAnd || op == syntax.OrOr:
		result.number, err = syntax.Arithmetic(op, syntax.Truth(x.IsTrue()), syntax.Truth(y.IsTrue()))
	case x.isReal || y.isReal:
		if result, err = realArithmetic(op, x, y); numbers.IsBitOperator(op) {
			return result, err
		}
	case isComparison(op):
		result.number, err = ev.compare(op, x, y)
	default:
		result, err = wholeArithmetic(op, x, y)
	}
	result.varies = !x.isConstant() || !y.isConstant()
	if ev.checking {
		err = nil
	}
	return result, err
}

func wholeArithmetic(op syntax.TokenKind, x, y Value) (result Value, err error) {
	switch {
	case op == syntax.Plus && x.Place == Nowhere && y.Place == Nowhere && x.target == nil && y.target == nil:
		result.offsetOf = cmp.Or(y.offsetOf, x.offsetOf)
	case op == syntax.Plus:
		result.target = cmp.Or(y.offsetOf, x.offsetOf, x.target, y.target)
	case op == syntax.Minus && y.target == nil:
		result.target = x.target
	}
	// A shift to the right is taken to pick bits out.
	if (x.hasSigned || y.hasSigned) && op != syntax.ShiftRight {
		signed, signedErr := syntax.Arithmetic(op, x.signedReading(), y.signedReading())
		result.signed, result.hasSigned = signed, signedErr == nil
	}
	result.number, err = syntax.Arithmetic(op, x.number, y.number)
	return result, err
}

// compare gives a comparison of whole numbers the meaning that it has in the code around it.
func (ev *evaluator) compare(op syntax.TokenKind, x, y Value) (int64, error) {
	equality := op == syntax.Equal || op == syntax.NotEqual
	switch {
	case equality && x.number == y.number:
		return syntax.Truth(op == syntax.Equal), nil
	case ev.inFunc() && !x.hasSigned && !y.hasSigned:
		if equality && hasSixteenBits(x) && hasSixteenBits(y) {
			return syntax.Arithmetic(op, x.number&math.MaxUint16, y.number&math.MaxUint16)
		}
		return syntax.Arithmetic(op, x.number, y.number)
	}
	return syntax.Arithmetic(op, compared(x, y), compared(y, x))
}

func hasSixteenBits(v Value) bool {
	return v.Type.Size == 1 || v.Type.Size == 2 || v.isConstant() && v.number >= math.MinInt16 && v.number <= math.MaxUint16
}

// compared reads a word in the way that makes a comparison mean what it would in a proc's
// if: a register is signed, and a number that only one reading can hold chooses that one.
func compared(v, other Value) int64 {
	switch unsigned := !other.hasSigned && other.number > math.MaxInt16; {
	case unsigned && v.Type.Size == 2:
		return int64(uint16(v.number))
	case unsigned:
		return v.number
	case v.Type.Size == 2 && other.number < 0 && other.Place == Nowhere:
		return int64(int16(v.number))
	}
	return v.signedReading()
}

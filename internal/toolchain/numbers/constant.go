package numbers

import (
	"cmp"
	"errors"
	"math/big"
	"strconv"

	"kocka/cart"
	"kocka/internal/toolchain/syntax"
)

// maxFractionBits bounds the numerator and the denominator of an exact real together.
const maxFractionBits = 4096

var (
	errRealBits = errors.New("a real has no bit operations; multiply or divide it, or convert it with sword(x)")
	errTooExact = errors.New("the exact result has too many digits")
	errDivision = errors.New("division by zero")
)

// Constant is an exact number: Real if that is set, and otherwise Whole.
// A Real is never changed.
type Constant struct {
	Whole int64
	Real  *big.Rat
}

// ParseReal returns the value of a literal such as "1.5". A malformed one is 0.
func ParseReal(literal string) Constant {
	exact, valid := new(big.Rat).SetString(literal)
	if !valid {
		exact = new(big.Rat)
	}
	return Constant{Real: exact}
}

// AsReal returns the same number as a real.
func (c Constant) AsReal() Constant {
	if c.Real == nil {
		return Constant{Real: big.NewRat(c.Whole, 1)}
	}
	return c
}

// Compare returns -1, 0 or 1 as c is below, equal to or above other.
func (c Constant) Compare(other Constant) int {
	if c.Real == nil && other.Real == nil {
		return cmp.Compare(c.Whole, other.Whole)
	}
	return c.AsReal().Real.Cmp(other.AsReal().Real)
}

// Sign returns -1, 0 or 1.
func (c Constant) Sign() int { return c.Compare(Constant{}) }

// Floor returns the number rounded down, and false if that overflows.
func (c Constant) Floor() (int64, bool) {
	exact := c.AsReal().Real
	whole := new(big.Int).Div(exact.Num(), exact.Denom())
	return whole.Int64(), whole.IsInt64()
}

// Fixed returns the nearest count of 65,536ths, with a tie going away from zero,
// and whether a real holds that.
func (c Constant) Fixed() (int64, bool) {
	exact := c.AsReal().Real
	var halves big.Int
	halves.Quo(halves.Mul(exact.Num(), big.NewInt(2*cart.RealOne)), exact.Denom())
	fixed := halves.Int64()/2 + halves.Int64()%2
	return fixed, halves.IsInt64() && Real.Holds(fixed)
}

func (c Constant) String() string {
	if c.Real == nil {
		return strconv.FormatInt(c.Whole, 10)
	}
	near, _ := c.Real.Float64()
	return strconv.FormatFloat(near, 'g', 12, 64)
}

// FormatReal returns the shortest literal that stands for a count of 65,536ths.
func FormatReal(fixed int64) string {
	for digits := 1; ; digits++ {
		literal := big.NewRat(fixed, cart.RealOne).FloatString(digits)
		if back, _ := ParseReal(literal).Fixed(); back == fixed {
			return literal
		}
	}
}

// IsBitOperator reports whether an operator is one that reals do not have.
func IsBitOperator(op syntax.TokenKind) bool {
	return op == syntax.Or || op == syntax.Xor || op >= syntax.ShiftLeft && op <= syntax.AndNot
}

// Arithmetic applies a binary operator exactly. The result is real if either side
// is, except that of a comparison.
func Arithmetic(op syntax.TokenKind, x, y Constant) (Constant, error) {
	if x.Real == nil && y.Real == nil {
		n, err := syntax.Arithmetic(op, x.Whole, y.Whole)
		return Constant{Whole: n}, err
	}
	a, b, result := x.AsReal().Real, y.AsReal().Real, new(big.Rat)
	switch {
	case IsBitOperator(op):
		return Constant{}, errRealBits
	case op == syntax.Plus:
		result.Add(a, b)
	case op == syntax.Minus:
		result.Sub(a, b)
	case op == syntax.Star:
		result.Mul(a, b)
	case op == syntax.AndAnd || op == syntax.OrOr:
		return Arithmetic(op, Constant{Whole: int64(a.Sign())}, Constant{Whole: int64(b.Sign())})
	case op != syntax.Slash && op != syntax.Percent:
		return Arithmetic(op, Constant{Whole: int64(a.Cmp(b))}, Constant{})
	case b.Sign() == 0:
		return Constant{}, errDivision
	case op == syntax.Slash:
		result.Quo(a, b)
	default:
		result.Quo(a, b)
		result.SetInt(new(big.Int).Quo(result.Num(), result.Denom()))
		result.Sub(a, result.Mul(result, b))
	}
	if result.Num().BitLen()+result.Denom().BitLen() > maxFractionBits {
		return Constant{}, errTooExact
	}
	return Constant{Real: result}, nil
}

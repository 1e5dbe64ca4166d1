// Package numbers is the one account of the language's numbers, which funcs and
// the debugger share: the type of each result, and exact arithmetic on constants.
package numbers

import (
	"math"

	"kocka/cart"
	"kocka/vm/isa"
)

// Kind is the type of a number in a formula. A byte or an sbyte is used as an SWord.
type Kind uint8

// The kinds. A whole constant alone is the first that holds it.
const (
	SWord Kind = iota
	Word
	SLong
	Long
	Real
)

func (k Kind) String() string { return [...]string{"sword", "word", "slong", "long", "real"}[k] }

// Wide reports whether the kind has 32 bits.
func (k Kind) Wide() bool { return k >= SLong }

// Signed reports whether the kind has negative values.
func (k Kind) Signed() bool { return k != Word && k != Long }

// Words returns how many registers a value takes.
func (k Kind) Words() int {
	if k.Wide() {
		return 2
	}
	return 1
}

// Range returns the least and the greatest value; for Real, in 65,536ths.
func (k Kind) Range() (least, most int64) {
	switch k {
	case SWord:
		return math.MinInt16, math.MaxInt16
	case Word:
		return 0, math.MaxUint16
	case Long:
		return 0, math.MaxUint32
	}
	return math.MinInt32, math.MaxInt32
}

// Holds reports whether n is in the kind's range.
func (k Kind) Holds(n int64) bool {
	least, most := k.Range()
	return least <= n && n <= most
}

// Wrap returns the value of the kind that has the same low bits as n.
func (k Kind) Wrap(n int64) int64 {
	least, most := k.Range()
	return (n-least)&(most-least) + least
}

// Result returns the kind of an operation on two numbers: real if either is, else
// 32 bits if either is, and signed if either is. A shift has the kind of its left side instead.
func Result(x, y Kind) Kind {
	switch signed := x.Signed() || y.Signed(); {
	case x == Real || y == Real:
		return Real
	case (x.Wide() || y.Wide()) && signed:
		return SLong
	case x.Wide() || y.Wide():
		return Long
	case signed:
		return SWord
	}
	return Word
}

// Alone returns the kind of a whole constant by itself, and false if none holds it.
func Alone(n int64) (Kind, bool) {
	for k := SWord; k < Real; k++ {
		if k.Holds(n) {
			return k, true
		}
	}
	return Long, false
}

// Beside returns the kind of a whole constant in an operation with a number of
// another kind. Beside a real it stays whole, which gives the same result.
func Beside(n int64, other Kind) (Kind, bool) {
	if other != Real && other.Holds(n) {
		return other, true
	}
	return Alone(n)
}

// Of returns the kind that a value of a type is used as. An address is a Word.
func Of(shape cart.TypeKind, size int) Kind {
	switch {
	case shape == cart.KindReal:
		return Real
	case shape == cart.KindSigned && size == 4:
		return SLong
	case shape == cart.KindUnsigned && size == 4:
		return Long
	case shape == cart.KindSigned, shape == cart.KindUnsigned && size == 1:
		return SWord
	}
	return Word
}

// OfPort returns SWord for a port that holds a coordinate or another signed number, and otherwise Word.
func OfPort(port *isa.Port) Kind {
	if port.Signed || port.Addr >= isa.BackX && port.Addr <= isa.FrontY || port.Addr == isa.VoiceSlide || port.Addr == isa.VoicePan {
		return SWord
	}
	return Word
}

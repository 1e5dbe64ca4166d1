package syntax

import (
	"errors"
	"math"
)

var (
	errOverflow      = errors.New("the result overflows 64 bits")
	errDivision      = errors.New("division by zero")
	errNegativeShift = errors.New("a shift count cannot be negative")
)

// Arithmetic applies a binary operator as Go does, except that an overflow is an error.
func Arithmetic(op TokenKind, x, y int64) (int64, error) {
	switch op {
	case Plus:
		return checked(x+y, (x+y > x) == (y > 0))
	case Minus:
		return checked(x-y, (x-y < x) == (y > 0))
	case Star:
		return checked(x*y, x == 0 || x*y/x == y && !(x == -1 && y == math.MinInt64))
	case Slash, Percent:
		if y == 0 {
			return 0, errDivision
		} else if op == Percent {
			return x % y, nil
		}
		return checked(x/y, x != math.MinInt64 || y != -1)
	case ShiftLeft, ShiftRight:
		if y < 0 {
			return 0, errNegativeShift
		} else if op == ShiftRight {
			return x >> y, nil
		}
		return checked(x<<y, x<<y>>y == x)
	case And:
		return x & y, nil
	case AndNot:
		return x &^ y, nil
	case Or:
		return x | y, nil
	case Xor:
		return x ^ y, nil
	}
	return Truth(holds(op, x, y)), nil
}

// Truth returns the number that stands for a condition: 1 if it holds, and otherwise 0.
func Truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func checked(result int64, exact bool) (int64, error) {
	if !exact {
		return 0, errOverflow
	}
	return result, nil
}

func holds(op TokenKind, x, y int64) bool {
	switch op {
	case Equal:
		return x == y
	case NotEqual:
		return x != y
	case Less:
		return x < y
	case LessEqual:
		return x <= y
	case Greater:
		return x > y
	case GreaterEqual:
		return x >= y
	case AndAnd:
		return x != 0 && y != 0
	}
	return x != 0 || y != 0
}

// RGB returns the colour word for parts from 0 to 255.
func RGB(r, g, b int64) int64 { return r>>3<<10 | g>>3<<5 | b>>3 }

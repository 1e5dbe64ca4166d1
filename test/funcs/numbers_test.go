// Package funcs holds the compiler to a model of the language that shares no
// code with it. A random program is made twice over: as source, and as Go closures.
package funcs

import "math/big"

// kind is a number type.
type kind struct {
	name   string
	bits   uint
	signed bool
}

var (
	byteKind  = kind{"byte", 8, false}
	sbyteKind = kind{"sbyte", 8, true}
	word      = kind{"word", 16, false}
	sword     = kind{"sword", 16, true}
	long      = kind{"long", 32, false}
	slong     = kind{"slong", 32, true}
	realKind  = kind{"real", 32, true}

	wholeKinds  = []kind{sword, word, slong, long}
	valueKinds  = []kind{sword, word, slong, long, realKind}
	storedKinds = []kind{sword, word, slong, long, realKind, byteKind, sbyteKind}
)

// one is 1 in a real's units.
const one = 1 << 16

// number is a value. For a real, n counts 65,536ths.
type number struct {
	kind kind
	n    int64
}

// used returns the type that a stored value has in a formula.
func (k kind) used() kind {
	if k.bits == 8 {
		return sword
	}
	return k
}

func (k kind) wrap(n int64) number {
	n &= 1<<k.bits - 1
	if k.signed && n>>(k.bits-1) != 0 {
		n -= 1 << k.bits
	}
	return number{k.used(), n}
}

// convert rounds down, and wraps.
func (k kind) convert(x number) number {
	if k == realKind {
		return k.wrap(x.scaled())
	}
	return k.wrap(x.scaled() >> 16)
}

// scaled returns the true value, in 65,536ths.
func (x number) scaled() int64 {
	if x.kind == realKind {
		return x.n
	}
	return x.n * one
}

func resultKind(a, b kind) kind {
	switch signed := a.signed || b.signed; {
	case a == realKind || b == realKind:
		return realKind
	case max(a.bits, b.bits) == 32 && signed:
		return slong
	case max(a.bits, b.bits) == 32:
		return long
	case signed:
		return sword
	}
	return word
}

// constantKind returns the type of a whole constant beside a value of another type.
func constantKind(n int64, other kind) kind {
	for _, k := range append([]kind{other}, wholeKinds...) {
		if k != realKind && k.wrap(n).n == n {
			return k
		}
	}
	panic("no type holds the constant")
}

// divisionByZero ends the model's run.
type divisionByZero struct{}

func arithmetic(op string, x, y number) number {
	k := resultKind(x.kind, y.kind)
	a, b := big.NewInt(x.n), big.NewInt(y.n)
	if k == realKind {
		a, b = big.NewInt(x.scaled()), big.NewInt(y.scaled())
	}
	if (op == "/" || op == "%") && y.n == 0 {
		panic(divisionByZero{})
	}
	if k == realKind && op == "/" {
		a.Lsh(a, 16)
	}
	switch op {
	case "+":
		a.Add(a, b)
	case "-":
		a.Sub(a, b)
	case "*":
		a.Mul(a, b)
	case "/":
		a.Quo(a, b)
	case "%":
		a.Rem(a, b)
	case "&":
		a.And(a, b)
	case "|":
		a.Or(a, b)
	case "^":
		a.Xor(a, b)
	case "&^":
		a.AndNot(a, b)
	case "<<":
		k = x.kind
		a.Lsh(a, uint(y.n))
	case ">>":
		k = x.kind
		a.Rsh(a, uint(y.n))
	}
	if k == realKind && op == "*" {
		a.Rsh(a, 16)
	}
	return k.wrap(a.And(a, big.NewInt(1<<32-1)).Int64())
}

func compare(op string, x, y number) bool {
	a, b := x.scaled(), y.scaled()
	equal := a == b || x.kind.bits == 16 && y.kind.bits == 16 && uint16(x.n) == uint16(y.n)
	return map[string]bool{"==": equal, "!=": !equal, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b}[op]
}

func truth(holds bool) number {
	if holds {
		return number{sword, 1}
	}
	return number{sword, 0}
}

// fromScaled wraps a true value, which is in 65,536ths and whole if the type is.
func (k kind) fromScaled(n int64) number { return k.convert(number{realKind, n}) }

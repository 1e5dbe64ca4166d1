package check

import (
	"fmt"
	"math"
	"math/big"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// ValueKind is an operand's shape.
type ValueKind uint8

const (
	Invalid  ValueKind = iota // its error has been reported
	Sum                       // a number plus up to two registers
	Memory                    // [a sum]
	Computed                  // one instruction's result plus a number, as an argument may be
	Text                      // a string that has no address yet
	Fraction                  // a real constant
)

// Value is what an operand means.
type Value struct {
	ir.Const
	// Type is the type of what lies at the address.
	Type *Type
	// Symbol is what the value is the address or number of, give or take a sum.
	Symbol *Symbol
	// Literal is the string of a text.
	Literal *syntax.Expr
	// Real is the exact value of a fraction.
	Real *big.Rat

	Kind ValueKind
	// IsOffset is set for a field's offset, which gives its type to a sum.
	IsOffset bool
	// Derived is set for all but a bare register or name.
	Derived bool
	// AnyWord is set for bits(x), which an instruction takes whatever range it asks for.
	AnyWord  bool
	RegCount uint8
	Regs     [2]ir.Reg
	// op, x and y are the instruction of a computed value.
	Op   isa.Op
	X, Y ir.Value
}

func number(n int64) Value { return Value{Kind: Sum, Const: ir.Const{N: n}} }

// Register returns a register or a local as a value.
func Register(r ir.Reg) Value { return Value{Kind: Sum, RegCount: 1, Regs: [2]ir.Reg{r}} }

func (v *Value) IsNumber() bool { return v.Kind == Sum && v.RegCount == 0 }

func (v *Value) IsRegister() bool { return v.Kind == Sum && v.RegCount == 1 && !v.Derived }

// IsLate reports whether the value's number depends on an address.
func (v *Value) IsLate() bool { return v.Late != nil }

// Reads returns the registers, other than locals, that the value is made from.
func (v *Value) Reads() isa.RegSet {
	return isa.RegSet(0).With(v.Regs[0].Fixed).With(v.Regs[1].Fixed).With(v.X.Reg.Fixed).With(v.Y.Reg.Fixed) &^ 1
}

// Mem returns a sum as an instruction holds it.
func (v *Value) Mem() ir.Mem { return ir.Mem{Base: v.Regs[0], Index: v.Regs[1], Offset: v.Const} }

// Simple returns a register or a number as an instruction holds it.
func (v *Value) Simple() ir.Value {
	if v.RegCount > 0 {
		return ir.R(v.Regs[0])
	}
	return ir.K(v.Const)
}

// Bounds is the range of numbers that some place takes.
type Bounds struct {
	What        string
	Least, Most int64
}

var (
	ByteBounds   = Bounds{"a byte", math.MinInt8, math.MaxUint8}
	WordBounds   = Bounds{"a word", math.MinInt16, math.MaxUint16}
	LongBounds   = Bounds{"a long", math.MinInt32, math.MaxUint32}
	SignedBounds = Bounds{"a signed comparison", math.MinInt16, math.MaxInt16}
)

// Fold applies a function to some numbers now or, if one depends on an address,
// leaves that to the linker. Either way an error is reported at the given place.
func (c *Checker) Fold(name string, at diag.Place, apply func([]int64) (int64, error), args ...ir.Const) Value {
	numbers := make([]int64, len(args))
	for i, arg := range args {
		if arg.Late != nil {
			return Value{Kind: Sum, Const: ir.Const{Late: &ir.Expr{Name: name, Args: args, Apply: apply, At: at}}}
		}
		numbers[i] = arg.N
	}
	n, err := apply(numbers)
	if err != nil {
		c.report.Errorf(at, "%v", err)
		return Value{}
	}
	return number(n)
}

// Fit reports a number that does not fit where it goes. If that depends on an
// address, the test becomes a part of the value.
func (c *Checker) Fit(v *Value, b Bounds, at diag.Place) {
	if v.Kind == Invalid || !v.IsLate() && b.Least <= v.N && v.N <= b.Most {
		return
	}
	if v.IsLate() && v.Late.Object != nil && b == WordBounds {
		return // every address is a word
	}
	isText := v.Symbol != nil && v.Symbol.Kind == SymbolText
	v.Late = c.Fold("fit", at, func(args []int64) (int64, error) {
		n, hint := args[0], ""
		switch {
		case b.Least <= n && n <= b.Most:
			return n, nil
		case isText:
			hint = "; a string stands for its address, and a character takes single quotes"
		case b == SignedBounds && n > 0 && n <= WordBounds.Most:
			hint = "; compare unsigned instead, as u< and bltu do"
		case b == WordBounds && n < 0 && ^n <= WordBounds.Most && at.Quote()[0] == '^':
			hint = "; write bits(^x) for a word's complement"
		}
		return 0, fmt.Errorf("%d does not fit %s, which takes %d..%d%s", n, b.What, b.Least, b.Most, hint)
	}, v.Const).Late
}

// Operand evaluates an operand that must not be real, and gives a string its address.
func (c *Checker) Operand(e *syntax.Expr, sc *Scope) (v Value) {
	v = c.AnyOperand(e, sc)
	if v.Kind == Fraction {
		at := sc.At(e.Span)
		c.report.Errorf(at, "%s is a real, but a whole number is needed here; round it down with sword(%[1]s), or compute with it in a func", at.Quote())
		return Value{}
	}
	return v
}

// AnyOperand is Operand for where a real may stand.
func (c *Checker) AnyOperand(e *syntax.Expr, sc *Scope) (v Value) {
	v = c.Eval(e, sc)
	if v.Kind == Text {
		v = c.AddressOfText(v.Literal.Name.Text, sc.At(e.Span))
	}
	return v
}

// AddressOfText gives equal strings one place in constant data.
func (c *Checker) AddressOfText(content string, at diag.Place) Value {
	s := c.evaluation.texts[content]
	if s == nil {
		s = NewSymbol(content, SymbolText, at)
		s.State = Done
		c.evaluation.texts[content] = s
		c.Texts = append(c.Texts, s)
	}
	return c.AddressOf(s, at)
}

// NumberOf evaluates an expression that must be a number.
func (c *Checker) NumberOf(e *syntax.Expr, sc *Scope) Value {
	return c.needConstant(c.Operand(e, sc), sc.At(e.Span))
}

func (c *Checker) needConstant(v Value, at diag.Place) Value {
	if v.Kind != Invalid && v.Kind != Fraction && !v.IsNumber() {
		c.report.Errorf(at, "%s is known only while the program runs; a constant is needed here", at.Quote())
		return Value{}
	}
	return v
}

// fixedNumber evaluates a number that must not depend on an address.
func (c *Checker) fixedNumber(e *syntax.Expr, sc *Scope, what string) (n int64, known bool) {
	v := c.NumberOf(e, sc)
	if v.Kind != Invalid && v.IsLate() {
		c.report.Errorf(sc.At(e.Span), "%s cannot depend on an address", what)
	}
	return v.N, v.Kind != Invalid && !v.IsLate()
}

// StringOf evaluates an expression that must be a string.
func (c *Checker) StringOf(e *syntax.Expr, sc *Scope) (string, bool) {
	v := c.Eval(e, sc)
	if v.Kind == Text {
		return v.Literal.Name.Text, true
	}
	if at := sc.At(e.Span); v.Kind != Invalid {
		c.report.Errorf(at, "expected a string in quotes, found %s", at.Quote())
	}
	return "", false
}

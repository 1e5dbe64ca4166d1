package inspect

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// function is a built-in function of numbers.
type function struct {
	name      string
	arguments int
	apply     func(ev *evaluator, args []Value) (Value, error)
}

// functions is no map, whose setting up would link all of them into the web player.
var functions = []function{
	{"bits", 1, func(_ *evaluator, v []Value) (Value, error) { return Value{number: v[0].Int() & math.MaxUint16}, nil }},
	{"rgb", 3, rgb},
	{"sin", 1, func(_ *evaluator, v []Value) (Value, error) { return nearest(math.Sin(2 * math.Pi * v[0].Float())) }},
	{"cos", 1, func(_ *evaluator, v []Value) (Value, error) { return nearest(math.Cos(2 * math.Pi * v[0].Float())) }},
	{"angle", 2, angle},
	{"abs", 1, func(_ *evaluator, v []Value) (Value, error) { return abs(v[0]) }},
	{"min", 2, func(_ *evaluator, v []Value) (Value, error) { return choose(v[0], v[1], -1) }},
	{"max", 2, func(_ *evaluator, v []Value) (Value, error) { return choose(v[0], v[1], 1) }},
	{"clamp", 3, clamp},
	{"wrap", 2, wrap},
	{"sqrt", 1, sqrt},
	{"floor", 1, func(_ *evaluator, v []Value) (Value, error) { return Value{number: v[0].Int()}, nil }},
	{"round", 1, func(_ *evaluator, v []Value) (Value, error) {
		return Value{number: int64(math.Floor(v[0].Float() + 0.5))}, nil
	}},
	{"byte_at", 1, func(ev *evaluator, v []Value) (Value, error) { return ev.At(v[0].Int(), ev.types.Type(cart.Byte)) }},
	{"word_at", 1, func(ev *evaluator, v []Value) (Value, error) { return ev.At(v[0].Int(), ev.types.Type(cart.Word)) }},
}

func functionNamed(name string) (f function, known bool) {
	if i := slices.IndexFunc(functions, func(f function) bool { return f.name == name }); i >= 0 {
		return functions[i], true
	}
	return f, false
}

// questions are the built-in functions that ask about a name or a place, and not about its number.
var questions = []string{"defined", "len", "sizeof", "count", "live"}

// apply evaluates Type(x), or a built-in function.
func (ev *evaluator) apply(e *syntax.Expr) (Value, error) {
	callee, args := e.Args[0], e.Args[1:]
	id, isType, err := ev.typeOf(callee)
	name := strings.ToLower(ev.quote(callee))
	f, known := functionNamed(name)
	symbol, _ := ev.Symbol(ev.quote(callee))
	switch {
	case err != nil:
		return Value{}, err
	case isType:
		f = function{name, 1, func(ev *evaluator, v []Value) (Value, error) { return ev.convert(v[0], ev.types.Type(id)) }}
	case name == "sin" && len(args) == 2:
		f = function{name, 2, scaledSine}
	case slices.Contains(questions, name):
		f.arguments = 1
	case !known || ev.inFunc() && ev.isOwnCode(symbol):
		return Value{}, fmt.Errorf("%s is not a type or a built-in function, and the debugger cannot call procs%s", ev.quote(callee), spelling.Hint(name, ev.callable()))
	}
	if len(args) != f.arguments {
		return Value{}, fmt.Errorf("%s takes %d in its parentheses, not %d", ev.quote(callee), f.arguments, len(args))
	} else if f.apply == nil {
		return ev.ask(name, args[0])
	}
	values, varies := make([]Value, len(args)), false
	for i, arg := range args {
		if values[i], err = ev.value(arg); err != nil {
			return Value{}, err
		}
		varies = varies || !values[i].isConstant()
	}
	result, err := f.apply(ev, values)
	result.varies = varies
	if ev.checking {
		err = nil
	}
	return result, err
}

// isOwnCode reports whether a symbol is one of the author's routines, which hide a func's built-in functions.
func (ev *evaluator) isOwnCode(symbol cart.Symbol) bool {
	line, found := ev.debug.LineAt(isa.CodeAddr(symbol.Value))
	return symbol.Kind == cart.SymbolCode && found && !ev.debug.Files[line.File].Library
}

func (c *console) callable() []string {
	names := slices.Clone(questions)
	for _, f := range functions {
		names = append(names, f.name)
	}
	for id := range cart.FirstDefinedType + cart.TypeID(len(c.types.Types)) {
		if name := c.types.Type(id).Name; name != "" {
			names = append(names, name)
		}
	}
	return names
}

// convert evaluates Type(v) as the code around it would: a func converts a
// number, and anything else reads the memory at an address.
func (ev *evaluator) convert(v Value, t cart.Type) (Value, error) {
	switch {
	case !t.IsNumber() || !ev.inFunc() && !v.isReal:
		return ev.At(v.Int(), t)
	case t.Kind == cart.KindReal && v.isReal:
		return Number(t, v.number), nil
	case t.Kind == cart.KindReal:
		return Number(t, v.number<<16), nil
	}
	return Number(t, v.Int()), nil
}

// ask evaluates one of the questions.
func (ev *evaluator) ask(question string, e *syntax.Expr) (Value, error) {
	subject := ev.quote(e)
	symbol, defined := ev.Symbol(subject)
	figure, isFigure := ev.Symbol(question + "(" + subject + ")")
	switch {
	case question == "defined":
		_, isAsset := ev.Symbol("sizeof(" + subject + ")")
		_, isType := ev.namedType(subject)
		return Value{number: syntax.Truth(defined || isAsset || isType || ev.isLocal(subject))}, nil
	case isFigure && !ev.isLocal(subject) && (!defined || symbol.Kind == cart.SymbolAsset):
		return ev.Variable(figure), nil
	case symbol.Kind == cart.SymbolAsset && question == "sizeof":
		return Value{number: int64(len(ev.cart.Assets[symbol.Value]))}, nil
	case e.Kind == syntax.ExprString && (question == "len" || question == "sizeof"):
		return Value{number: int64(len(e.Name.Text))}, nil
	}
	v, err := ev.typed(e)
	switch {
	case err != nil:
		return v, err
	case question == "count" && v.IsPool() && v.Place == InMemory:
		return v.named(subject).Count(), nil
	case question == "count":
		return v, fmt.Errorf("%s is not a pool; len gives the length of an array", subject)
	case question == "live":
		if mark, found := ev.liveMark(v.Addr); found || ev.checking {
			return mark, nil
		}
		return v, fmt.Errorf("%s is not a record of a pool", subject)
	case v.Type.Size == 0 && v.IsNumber():
		return v, fmt.Errorf("%s has no size", subject)
	case question == "sizeof":
		return Value{number: int64(v.Type.Size)}, nil
	case v.Type.Kind == cart.KindArray || v.IsPool():
		return Value{number: int64(v.Type.Len)}, nil
	}
	return Value{number: 1}, nil
}

func outOfRange(name string) error { return fmt.Errorf("an argument of %s is out of range", name) }

func rgb(_ *evaluator, v []Value) (Value, error) {
	r, g, b := v[0].Int(), v[1].Int(), v[2].Int()
	if uint64(r|g|b) > math.MaxUint8 {
		return Value{}, outOfRange("rgb")
	}
	return Value{number: syntax.RGB(r, g, b)}, nil
}

func scaledSine(_ *evaluator, v []Value) (Value, error) {
	if v[1].Int() < math.MinInt32 || v[1].Int() > math.MaxUint32 {
		return Value{}, outOfRange("sin")
	}
	return Value{number: syntax.Sine(v[0].Int(), v[1].Int())}, nil
}

func nearest(x float64) (Value, error) {
	return Value{number: int64(math.Round(x * cart.RealOne)), isReal: true}, nil
}

func angle(_ *evaluator, v []Value) (Value, error) {
	turns, err := nearest(math.Atan2(signed(v[1]).Float(), signed(v[0]).Float()) / (2 * math.Pi))
	turns.number &= cart.RealOne - 1
	return turns, err
}

// signed returns just a value's number, with each untyped register in it read as signed.
func signed(v Value) Value { return Value{number: v.signedReading(), isReal: v.isReal, exact: v.exact} }

func abs(v Value) (Value, error) {
	x := signed(v).constant()
	size, err := numbers.Arithmetic(syntax.Star, x, numbers.Constant{Whole: int64(x.Sign())})
	if err != nil {
		return Value{}, err
	}
	return constantValue(size)
}

// choose returns y if it lies on that side of x, and otherwise x. The result is real if either is.
func choose(x, y Value, side int) (Value, error) {
	chosen := signed(x).constant()
	if Compare(signed(y), signed(x)) == side {
		chosen = signed(y).constant()
	}
	if x.isReal || y.isReal {
		chosen = chosen.AsReal()
	}
	return constantValue(chosen)
}

func clamp(_ *evaluator, v []Value) (Value, error) {
	raised, err := choose(v[0], v[1], 1)
	if err != nil {
		return raised, err
	}
	return choose(raised, v[2], -1)
}

func wrap(ev *evaluator, v []Value) (Value, error) {
	limit := signed(v[1]).rounded()
	rest, err := ev.operate(syntax.Percent, signed(v[0]).rounded(), limit)
	if err != nil || rest.number >= 0 {
		return rest, err
	}
	return ev.operate(syntax.Plus, rest, limit)
}

func sqrt(_ *evaluator, v []Value) (Value, error) {
	square := big.NewInt(max(v[0].number, 0))
	if v[0].isReal {
		square.Lsh(square, 16)
	}
	return Value{number: square.Sqrt(square).Int64(), isReal: v[0].isReal}, nil
}

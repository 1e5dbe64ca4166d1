package typed

import (
	"maps"
	"slices"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
)

// Function is a built-in function that is worked out while the program runs.
type Function uint8

// The functions.
const (
	rewritten Function = iota // the checker turns it into something else
	Abs
	Min
	Max
	Clamp
	Wrap
	Sqrt
	Random
	Sin
	Cos
	Angle
	New
	Free
	Count
	Clear
	Print
)

var functions = map[string]struct {
	function  Function
	arguments int
}{
	"abs": {Abs, 1}, "min": {Min, 2}, "max": {Max, 2}, "clamp": {Clamp, 3}, "wrap": {Wrap, 2}, "sqrt": {Sqrt, 1}, "random": {Random, 1},
	"sin": {Sin, 1}, "cos": {Cos, 1}, "angle": {Angle, 2}, "print": {Print, 1},
	"new": {New, 1}, "free": {Free, 2}, "count": {Count, 1}, "clear": {Clear, 1},
	"floor": {rewritten, 1}, "round": {rewritten, 1}, "byte_at": {rewritten, 1}, "word_at": {rewritten, 1},
	"len": {rewritten, 1}, "sizeof": {rewritten, 1}, "rgb": {rewritten, 3}, "bits": {rewritten, 1}, "defined": {rewritten, 1},
}

// FunctionNames returns the names of the functions that a func has built in, sorted.
func FunctionNames() []string { return slices.Sorted(maps.Keys(functions)) }

func (c *Checker) builtin(name string, e *syntax.Expr, sc *check.Scope) *Expr {
	known, written, at := functions[name], e.Args[1:], sc.At(e.Args[0].Span)
	switch {
	case name == "defined", name == "sin" && len(written) == 2:
		return c.fromValue(c.names.Eval(e, sc), at, false)
	case len(written) != known.arguments:
		c.report.Errorf(at, "%s takes %s, not %d", name, diag.Count(known.arguments, "argument"), len(written))
		return c.checkOnly(written, sc)
	case name == "len" || name == "sizeof":
		x := c.extent(e, sc, name == "len")
		x.signed = name == "len"
		return x
	}
	args, allExact, valid := make([]*Expr, len(written)), true, true
	for i, arg := range written {
		args[i] = c.expr(arg, sc)
		allExact, valid = allExact && args[i].Op == exact, valid && args[i].Op != Invalid
	}
	call := c.node(Expr{Op: Builtin, Builtin: known.function, Args: args})
	switch {
	case !valid:
		return c.invalid()
	case known.function == rewritten:
		return c.rewrite(name, args, allExact, at)
	case known.function == Print:
		return c.print(call)
	case known.function >= New:
		return c.poolFunction(call, name)
	case known.function <= Wrap && allExact:
		return c.exactFunction(known.function, args, at)
	}
	return c.numberFunction(call)
}

// extent works out len or sizeof, which never run their argument.
func (c *Checker) extent(e *syntax.Expr, sc *check.Scope, inElements bool) *Expr {
	subject := e.Args[1]
	literal, _ := c.names.Follow(subject, sc)
	s := c.names.NamedSymbol(subject, sc)
	if literal.Kind == syntax.ExprString || s != nil && s.Kind != check.SymbolLocal || c.names.SpellsType(subject, sc) {
		if c.Observe != nil && subject.Kind == syntax.ExprName {
			c.Observe(sc.At(subject.Span), c.names.Lookup(subject.Name.Text, sc), nil)
		}
		return c.fromValue(c.names.Eval(e, sc), sc.At(e.Span), false)
	}
	x := c.value(subject, sc)
	if x.Op == ReadLocal || inElements {
		x = c.record(x)
	}
	switch t := x.declaredType(); {
	case x.Op == Invalid:
		return x
	case !inElements:
		return c.whole(int64(t.Size))
	case t.IsArray() || t.IsPool():
		return c.whole(int64(t.Len))
	}
	return c.fail(x.at(), "%s is %s, not an array or a pool", x.Text(), x.described())
}

func (c *Checker) convert(x *Expr, to *check.Type) *Expr {
	if x.Op == Invalid {
		return x
	}
	return c.like(x, c.node(Expr{Op: Convert, X: x, Stored: to, Type: usedAs(to)}))
}

func (c *Checker) rewrite(name string, args []*Expr, allExact bool, at diag.Place) *Expr {
	x := args[0]
	with := func(x *Expr, op syntax.TokenKind, k numbers.Constant) *Expr {
		return c.like(x, c.binary(op, x, c.like(x, c.constantOf(k)), at))
	}
	switch name {
	case "byte_at", "word_at":
		t := check.WordType
		if name == "byte_at" {
			t = check.ByteType
		}
		place := c.place(c.convertible(x, check.WordType, "", "an address"), t, nil)
		place.Volatile = true
		return place
	case "bits":
		if allExact {
			return with(x, syntax.And, numbers.Constant{Whole: 0xFFFF})
		}
		return c.convert(c.number(x), check.WordType)
	case "rgb":
		return c.colour(args, at)
	case "round":
		x = with(x, syntax.Plus, numbers.ParseReal("0.5"))
	}
	if whole, exists := x.constant.Floor(); x.Op == exact && exists {
		return c.whole(whole)
	}
	return c.convert(c.number(x), check.SwordType)
}

// colour builds the colour word from the top five bits of each part.
func (c *Checker) colour(parts []*Expr, at diag.Place) *Expr {
	sum := c.like(parts[0], c.whole(0))
	step := func(x *Expr, op syntax.TokenKind, y *Expr) *Expr { return c.like(x, c.binary(op, x, c.like(x, y), at)) }
	for _, part := range parts {
		if part.Op != exact || part.constant.Real != nil {
			part = c.convert(c.number(part), check.SwordType)
		} else if part.constant.Whole < 0 || part.constant.Whole > 255 {
			return c.fail(part.at(), "%s does not fit a part of a colour, which takes 0..255", part.constant)
		}
		sum = step(step(sum, syntax.ShiftLeft, c.whole(5)), syntax.Or, step(step(part, syntax.ShiftRight, c.whole(3)), syntax.And, c.whole(31)))
	}
	return sum
}

func (c *Checker) exactFunction(function Function, args []*Expr, at diag.Place) *Expr {
	operate := func(x numbers.Constant, op syntax.TokenKind, y numbers.Constant) numbers.Constant {
		result, _ := c.names.Exactly(op, x, y, at)
		return result
	}
	abs := func(x numbers.Constant) numbers.Constant {
		return operate(x, syntax.Star, numbers.Constant{Whole: int64(x.Sign())})
	}
	x, last := args[0].constant, args[len(args)-1].constant
	switch function {
	case Abs:
		x = abs(x)
	case Wrap:
		x = operate(operate(operate(x, syntax.Percent, last), syntax.Plus, abs(last)), syntax.Percent, last)
	default:
		if function != Min && x.Compare(args[1].constant) < 0 {
			x = args[1].constant
		}
		if function != Max && x.Compare(last) > 0 {
			x = last
		}
	}
	if slices.ContainsFunc(args, func(arg *Expr) bool { return arg.constant.Real != nil }) {
		x = x.AsReal()
	}
	return c.constantOf(x)
}

func (c *Checker) numberFunction(call *Expr) *Expr {
	// Constants take the type that the other arguments have together.
	var kinds []numbers.Kind
	for _, x := range call.Args {
		if x.Op != exact {
			kinds = append(kinds, x.Kind())
		}
	}
	preferred := together(kinds)
	for i, x := range call.Args {
		call.Args[i] = c.arithmetical(c.typedAs(x, preferred))
		if call.Args[i].Op == Invalid {
			return call.Args[i]
		}
		kinds = append(kinds, x.Kind())
	}
	call.Type = check.NumberType(together(kinds))
	switch last := call.Args[len(call.Args)-1]; {
	case call.Builtin == Wrap && last.Op == Number && last.Const.Late == nil && last.Const.N == 0:
		return c.fail(last.at(), "division by zero")
	case call.Builtin >= Sin:
		call.Type = check.RealType
	}
	return call
}

func together(kinds []numbers.Kind) numbers.Kind {
	if len(kinds) == 0 {
		return numbers.SWord
	}
	kind := kinds[0]
	for _, other := range kinds[1:] {
		kind = numbers.Result(kind, other)
	}
	return kind
}

func (c *Checker) print(call *Expr) *Expr {
	x := c.record(c.typed(call.Args[0]))
	switch {
	case x.Op == Invalid:
		return x
	case x.Record && x.Type.Elem.IsArray() && x.Type.Elem.Elem.IsByte():
	case x.Type != check.WordType && (x.Op != ReadLocal || !x.Local.Symbol.Local.Param || x.Type != check.SwordType):
		return c.fail(x.at(), `print takes a string, but %s is %s; for a number, write print(f"{%[1]s}")`, x.Text(), x.described())
	}
	call.Args[0] = x
	return call
}

func (c *Checker) poolFunction(call *Expr, name string) *Expr {
	pool := c.record(c.typed(call.Args[0]))
	switch {
	case pool.Op == Invalid:
		return pool
	case !pool.declaredType().IsPool():
		return c.fail(pool.at(), "%s takes a pool, such as one from \"var things: pool Thing[32]\", but %s is %s", name, pool.Text(), pool.described())
	}
	call.Args[0] = pool
	switch element := pool.Type.Elem.Elem.Held(); call.Builtin {
	case New:
		call.Type = element
	case Count:
		call.Type = check.SwordType
	case Free:
		call.Args[1] = c.assignable(call.Args[1], element, "", "the second argument of free")
	}
	return call
}

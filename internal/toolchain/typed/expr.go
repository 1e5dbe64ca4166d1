package typed

import (
	"kocka/cart"
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// maxDepth bounds how many operations of a formula wait for one another.
const maxDepth = 4096

// expr checks an expression. The result may be a place, a constant without a type, or a call without a result.
func (c *Checker) expr(e *syntax.Expr, sc *check.Scope) *Expr {
	depth := 1 + len(e.Ops)
	c.depth += depth
	if c.depth > maxDepth && !c.report.Stopped {
		c.report.Stopf(sc.At(e.Span), "this formula is longer than the limit of %d operations in a row", maxDepth)
	}
	var x *Expr
	if c.report.Stopped {
		x = c.invalid()
	} else {
		x = c.shape(e, sc)
	}
	c.depth -= depth
	if x.source == nil || e.Kind != syntax.ExprName {
		x.source, x.scope = e, sc
	}
	if c.Observe != nil && e.Kind != syntax.ExprName {
		c.Observe(sc.At(e.Span), nil, x.declaredType())
	}
	if c.addresses && x.Op == Load && x.scope == sc && inInstructions(sc) && e.Kind != syntax.ExprMemory && e.Kind != syntax.ExprApply {
		return c.like(x, c.addressOf(x))
	}
	return x
}

// like gives a value the source of another.
func (c *Checker) like(model, x *Expr) *Expr {
	x.source, x.scope = model.source, model.scope
	return x
}

func (c *Checker) shape(e *syntax.Expr, sc *check.Scope) *Expr {
	switch e.Kind {
	case syntax.ExprName:
		return c.name(e, sc)
	case syntax.ExprField:
		return c.field(e, sc)
	case syntax.ExprIndex:
		return c.element(e, sc)
	case syntax.ExprApply:
		return c.apply(e, sc)
	case syntax.ExprUnary:
		return c.unary(e, sc)
	case syntax.ExprChain:
		return c.chain(e, sc)
	case syntax.ExprFormat:
		return c.format(e, sc)
	case syntax.ExprMemory:
		return c.memory(e, sc)
	case syntax.ExprRegister:
		return c.fail(sc.At(e.Span), "%s is a register, and a func never names one; use this macro in a proc", sc.At(e.Span).Quote())
	}
	return c.fromValue(c.names.Eval(e, sc), sc.At(e.Span), false)
}

func (c *Checker) name(e *syntax.Expr, sc *check.Scope) *Expr {
	at, s := sc.At(e.Span), c.names.Lookup(e.Name.Text, sc)
	x := c.symbol(s, e, sc)
	if c.Observe != nil {
		c.Observe(at, s, x.declaredType())
	}
	return x
}

func (c *Checker) symbol(s *check.Symbol, e *syntax.Expr, sc *check.Scope) *Expr {
	at, name := sc.At(e.Span), e.Name.Text
	switch {
	case s == nil && foreignNames[name] != "":
		return c.fail(at, "there is no %s; write %s", name, foreignNames[name])
	case s == nil && functions[name].arguments > 0:
		return c.fail(at, "%s is a built-in function, and needs its arguments in brackets", name)
	case s == nil:
		c.names.Undefined(e.Name, sc, "%s is not defined%s", nil)
		return c.invalid()
	case s.Kind == check.SymbolLocal && c.locals[s] != nil:
		return c.readLocal(c.locals[s])
	case s.Kind == check.SymbolLocal:
		c.report.Add(diag.Error, at, s.At.Note("it is declared here"), "local %s is used before it is declared", name)
		return c.invalid()
	case s.Kind == check.SymbolArgument:
		// Macros can double a formula at each level.
		c.names.Spend(1+int(s.Expr.End-s.Expr.Start)/2, at)
		return c.expr(s.Expr, s.Scope)
	}
	if port := c.names.Port(s); port != nil {
		x := c.place(c.word(c.names.ValueOf(s, at).Const), check.NumberType(numbers.OfPort(port)), s)
		x.Volatile = true
		return x
	}
	return c.fromValue(c.names.ValueOf(s, at), at, s.Kind == check.SymbolConst)
}

// fromValue turns what an operand means in a proc into what it means in a func.
func (c *Checker) fromValue(v check.Value, at diag.Place, isConst bool) *Expr {
	if v.Kind == check.Text {
		v = c.names.AddressOfText(v.Literal.Name.Text, at)
	}
	isPlace := v.Type != nil && !v.IsOffset && !(isConst && v.Type.IsNumber())
	if constant, known := v.Constant(); known && !isPlace {
		return c.constantOf(constant)
	}
	c.names.Fit(&v, check.WordBounds, at)
	if !v.IsNumber() {
		return c.invalid()
	}
	x := c.word(v.Const)
	x.Symbol = v.Symbol
	if isPlace {
		x = c.place(x, v.Type, v.Symbol)
		x.loose = isConst
	} else if v.Symbol.IsCode() && !v.Derived {
		x.Type = check.CodeType
	}
	return x
}

func (c *Checker) word(k ir.Const) *Expr {
	return c.node(Expr{Op: Number, Type: check.WordType, Const: k})
}

func (c *Checker) constantOf(k numbers.Constant) *Expr { return c.node(Expr{Op: exact, constant: k}) }

func (c *Checker) whole(n int64) *Expr { return c.constantOf(numbers.Constant{Whole: n}) }

func aloneKind(k numbers.Constant) numbers.Kind {
	kind, _ := numbers.Alone(k.Whole)
	return kind
}

// value checks an expression that must give one value with a type.
func (c *Checker) value(e *syntax.Expr, sc *check.Scope) *Expr { return c.typed(c.expr(e, sc)) }

// typed gives a constant the type that it has alone, and refuses what is not one value.
func (c *Checker) typed(x *Expr) *Expr { return c.typedAs(x, numbers.SWord) }

// typedBeside is typed for one side of an operation.
func (c *Checker) typedBeside(x, other *Expr) *Expr {
	if other.Op == exact {
		return c.typed(x)
	}
	return c.typedAs(x, other.Kind())
}

func (c *Checker) typedAs(x *Expr, preferred numbers.Kind) *Expr {
	switch port := c.port(x); {
	case x.Op == exact && x.constant.Real != nil:
		fixed, fits := c.names.Fixed(x.constant, x.at())
		if !fits {
			return c.invalid()
		}
		x.Op, x.Type, x.Const.N = Number, check.RealType, fixed
	case x.Op == exact:
		if x.signed {
			preferred = numbers.SWord
		}
		kind, fits := numbers.Beside(x.constant.Whole, preferred)
		if !fits {
			return c.fail(x.at(), "%s does not fit 32 bits", x.constant)
		}
		x.Op, x.Type, x.Const.N = Number, check.NumberType(kind), x.constant.Whole
	case x.Op == Call && len(x.Signature.Results) > 1:
		return c.fail(x.at(), "this call gives %d results, but one value is needed here; take them all, as in: a, b = f()", len(x.Signature.Results))
	case x.Op == Call && x.Type == nil:
		c.report.Add(diag.Error, x.at(), x.X.Symbol.At.Note(`it has no "-> TYPE"`), "%s gives no result", x.X.Symbol.Name)
		return c.invalid()
	case x.Op == Builtin && x.Type == nil:
		return c.fail(x.at(), "%s gives no result", x.source.Args[0].Name.Text)
	case port != nil && port.Direction&isa.Readable == 0:
		return c.fail(x.at(), "the port %s can only be written", port.Name)
	}
	return x
}

// number is typed for a value that arithmetic is done on.
func (c *Checker) number(x *Expr) *Expr { return c.arithmetical(c.typed(x)) }

func (c *Checker) arithmetical(x *Expr) *Expr {
	switch {
	case x.Op == Format || x.isString() && !c.addresses:
		return c.fail(x.at(), `a string is not a number; to join text and values, write f"text {value}"`)
	case x.Type.IsRef() && !x.loose && !c.addresses:
		return c.fail(x.at(), "%s is %s, not a number; its address is &%[1]s", x.Text(), x.described())
	}
	return x
}

// truth checks a value that is used as a condition.
func (c *Checker) truth(x *Expr) *Expr {
	if x.Op == exact {
		x.constant = numbers.Constant{Whole: int64(x.constant.Sign())}
	}
	x = c.typed(x)
	if x.Type == check.CodeType && x.Op == Number {
		c.report.Warnf(x.at(), "this is always true, as it is the address of code; to call it, write %s()", x.Text())
	} else if x.Record && x.Symbol != nil {
		c.report.Warnf(x.at(), "this is always true, as it is the address of %s; test one of its parts", x.described())
	}
	return x
}

func (c *Checker) unary(e *syntax.Expr, sc *check.Scope) *Expr {
	x, op, at := c.expr(e.Args[0], sc), e.Ops[0].Kind, sc.At(e.Span)
	switch {
	case op == syntax.And:
		return c.addressOf(x)
	case op == syntax.Not && x.Op == exact:
		return c.binary(syntax.Equal, x, c.whole(0), at)
	case op == syntax.Not:
		return c.node(Expr{Op: Not, X: c.truth(x), Type: check.SwordType})
	case op == syntax.Xor && x.Op != exact:
		_, most := x.Kind().Range()
		if x.Kind().Signed() {
			most = -1
		}
		return c.binary(op, x, c.like(x, c.whole(most)), at)
	case op == syntax.Xor:
		return c.binary(op, x, c.whole(-1), at)
	}
	return c.binary(op, c.like(x, c.whole(0)), x, at)
}

func (c *Checker) chain(e *syntax.Expr, sc *check.Scope) *Expr {
	x := c.expr(e.Args[0], sc)
	for i, op := range e.Ops {
		if op.Kind != syntax.AndAnd && op.Kind != syntax.OrOr {
			x = c.binary(op.Kind, x, c.expr(e.Args[i+1], sc), sc.At(op.Span))
		} else if x.Op == exact && (x.constant.Sign() != 0) == (op.Kind == syntax.OrOr) {
			// What is decided does not look further: defined(N) and N > 1.
			return c.binary(syntax.NotEqual, x, c.whole(0), sc.At(op.Span))
		} else {
			x = c.logic(op.Kind, x, c.expr(e.Args[i+1], sc))
		}
		x.source, x.scope = e, sc
	}
	return x
}

func (c *Checker) logic(op syntax.TokenKind, x, y *Expr) *Expr {
	if x.Op == exact && y.Op == exact {
		return c.binary(op, x, y, x.at())
	}
	c.warnChoice(y)
	return c.node(Expr{Op: Logic, Operator: op, X: c.truth(x), Y: c.truth(y), Type: check.SwordType})
}

func (c *Checker) binary(op syntax.TokenKind, x, y *Expr, at diag.Place) *Expr {
	if x.Op == exact && y.Op == exact {
		if result, valid := c.names.Exactly(op, x.constant, y.constant, at); valid {
			return c.node(Expr{Op: exact, constant: result, signed: x.signed || y.signed})
		}
		return c.invalid()
	}
	shifts := op == syntax.ShiftLeft || op == syntax.ShiftRight
	if shifts {
		x, y = c.typed(x), c.typed(y)
	} else {
		x, y = c.typedBeside(x, y), c.typedBeside(y, x)
	}
	if op >= syntax.Equal && op <= syntax.GreaterEqual {
		return c.compare(op, x, y, at)
	}
	x, y = c.arithmetical(x), c.arithmetical(y)
	kind, known := numbers.Result(x.Kind(), y.Kind()), y.Op == Number && y.Const.Late == nil
	switch {
	case x.Op == Invalid || y.Op == Invalid:
		return c.invalid()
	case kind == numbers.Real && numbers.IsBitOperator(op):
		return c.fail(at, "a real has no bit operations; multiply or divide it, or convert it with sword(x)")
	case known && y.Const.N == 0 && (op == syntax.Slash || op == syntax.Percent):
		return c.fail(y.at(), "division by zero")
	case known && y.Const.N < 0 && shifts:
		return c.fail(y.at(), "a shift count cannot be negative")
	case shifts:
		kind = x.Kind()
	}
	return c.node(Expr{Op: Binary, Operator: op, X: x, Y: y, Type: check.NumberType(kind)})
}

func (c *Checker) compare(op syntax.TokenKind, x, y *Expr, at diag.Place) *Expr {
	equality := op == syntax.Equal || op == syntax.NotEqual
	if !equality {
		x, y = c.arithmetical(x), c.arithmetical(y)
	}
	switch {
	case x.Op == Invalid || y.Op == Invalid:
		return c.invalid()
	case x.Op == Format || y.Op == Format:
		return c.fail(at, "this would compare the addresses of strings; string_equal in the library compares their text")
	case x.Op == Compare && !x.source.Grouped && !equality && x.scope == y.scope:
		c.report.Warnf(at, "this compares the 0 or 1 of the comparison before it; for a range, write: a < b and b < c")
	default:
		c.warnDecided(op, x, y, at)
	}
	return c.node(Expr{Op: Compare, Operator: op, X: x, Y: y, Type: check.SwordType})
}

// spanOf returns the least and the greatest value that an expression's type and shape allow.
func spanOf(x *Expr) (least, most int64) {
	switch {
	case x.Op == Number && x.Const.Late == nil:
		return x.Const.N, x.Const.N
	case x.Op == Compare || x.Op == Logic || x.Op == Not:
		return 0, 1
	case x.Op != Element && x.Stored.IsByte():
		return cart.Type{Kind: x.Stored.Kind, Size: 1}.Range()
	}
	return x.Kind().Range()
}

// warnDecided warns of a comparison whose result the types decide. A macro may have other uses.
func (c *Checker) warnDecided(op syntax.TokenKind, x, y *Expr, at diag.Place) {
	variable := x
	if x.Op == Number {
		variable = y
	}
	if at.Use != nil || variable.Op == Number {
		return
	}
	a, b := spanOf(x)
	m, n := spanOf(y)
	if x.Kind() == numbers.Real && y.Kind() != numbers.Real {
		m, n = m*cart.RealOne, n*cart.RealOne
	} else if y.Kind() == numbers.Real && x.Kind() != numbers.Real {
		a, b = a*cart.RealOne, b*cart.RealOne
	}
	atLeast, _ := syntax.Arithmetic(op, a, n)
	atMost, _ := syntax.Arithmetic(op, b, m)
	if op == syntax.Equal || op == syntax.NotEqual {
		const words = 1 << 16
		overlap := func(shift int64) bool { return a+shift <= n && m <= b+shift }
		if overlap(0) || !x.Kind().Wide() && !y.Kind().Wide() && (overlap(words) || overlap(-words)) {
			return
		}
	}
	if least, most := spanOf(variable); atLeast == atMost && variable.Kind() != numbers.Real {
		c.report.Warnf(at, "this comparison is always %t, as %s is from %d to %d", atLeast != 0, variable.Text(), least, most)
	} else if atLeast == atMost {
		c.report.Warnf(at, "this comparison is always %t, as a real is from -32768 to just under 32768", atLeast != 0)
	}
}

func (c *Checker) format(e *syntax.Expr, sc *check.Scope) *Expr {
	result := c.node(Expr{Op: Format, Type: check.WordType})
	for _, part := range e.Args {
		insert := c.node(Expr{Op: Insert})
		if part.Kind == syntax.ExprInsert {
			insert.Const.N = part.Number
			if part.Name.Text == "0" {
				insert.Operator = syntax.Number
			}
			part = part.Args[0]
		}
		x := c.record(c.value(part, sc))
		if x.Op == Format || x.Record && !(x.Type.Elem.IsArray() && x.Type.Elem.Elem.IsByte()) {
			x = c.fail(x.at(), "an f-string shows numbers, strings and arrays of bytes, but %s is %s", x.Text(), x.described())
		}
		insert.X = x
		result.Args = append(result.Args, insert)
	}
	return result
}

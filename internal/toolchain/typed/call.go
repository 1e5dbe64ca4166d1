package typed

import (
	"slices"
	"strings"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
)

func (c *Checker) callLine(s *Stmt, e *syntax.Expr) {
	x := c.expr(e, s.Node.Scope)
	if x.Op != Invalid && x.Op != Call && (x.Op != Builtin || x.Type != nil && x.Builtin != New && x.Builtin != Random) {
		c.report.Errorf(x.at(), "nothing is done with this value; assign it to something")
	}
	s.Kind, s.Values = Evaluate, []*Expr{x}
}

// apply checks a call, a built-in function or a conversion.
func (c *Checker) apply(e *syntax.Expr, sc *check.Scope) *Expr {
	callee, args := e.Args[0], e.Args[1:]
	if callee.Kind == syntax.ExprName {
		name := strings.ToLower(callee.Name.Text)
		s := c.names.Lookup(callee.Name.Text, sc)
		_, isFunction := functions[name]
		switch builtinType := check.BuiltinType(name); {
		case isFunction && !c.hides(s, sc):
			return c.builtin(name, e, sc)
		case builtinType != nil && !c.hides(s, sc):
			return c.conversion(builtinType, e, sc)
		case isFunction && s.InMemory():
			c.report.Warnf(sc.At(callee.Span), "this calls the address in your variable %s, which hides the built-in function; give the variable another name", s.Name)
		case s == nil && c.explainForeign(callee.Name, sc, "there is no func %s; write %s", foreignFunctions):
			return c.checkOnly(args, sc)
		case s == nil:
			c.names.Undefined(callee.Name, sc, "there is no func %s%s", FunctionNames(), check.SymbolProc, check.SymbolStruct)
			return c.checkOnly(args, sc)
		case s.Kind == check.SymbolMacro:
			return c.fail(sc.At(callee.Span), "%s is a macro, and takes its operands without brackets, as in: %[1]s a, b", s.Name)
		}
	}
	if c.names.SpellsType(callee, sc) {
		if base := callee; c.Observe != nil && base.Kind == syntax.ExprName {
			c.Observe(sc.At(base.Span), c.names.Lookup(base.Name.Text, sc), nil)
		}
		return c.conversion(c.names.TypeOf(callee, sc), e, sc)
	}
	return c.call(c.value(callee, sc), args, sc)
}

// checkOnly looks for further errors in the arguments of a call that has one.
func (c *Checker) checkOnly(args []*syntax.Expr, sc *check.Scope) *Expr {
	for _, e := range args {
		c.expr(e, sc)
	}
	return c.invalid()
}

// hides reports whether a name is the author's own, and can be called, so that it hides a built-in function.
func (c *Checker) hides(s *check.Symbol, sc *check.Scope) bool {
	if s == nil || !s.Private && (sc.File.Library || s.At.File == nil || s.At.File.Library) {
		return false
	}
	switch s.Kind {
	case check.SymbolLocal:
		local := c.locals[s]
		return local != nil && (local.Type == check.CodeType || local.Type == check.WordType && local.Symbol.Local.Param)
	case check.SymbolVar:
		c.names.Resolve(s, s.At)
		return s.Type == check.WordType
	case check.SymbolArgument, check.SymbolConst:
		named := c.names.NamedSymbol(&syntax.Expr{Kind: syntax.ExprName, Name: syntax.Name{Text: s.Name}}, sc)
		return named != nil && named.Kind != check.SymbolConst && named.Kind != check.SymbolArgument && c.hides(named, sc)
	}
	return s.IsCode() || s.Kind == check.SymbolStruct
}

func (c *Checker) conversion(to *check.Type, e *syntax.Expr, sc *check.Scope) *Expr {
	if to == nil {
		return c.invalid()
	} else if len(e.Args) != 2 && to.IsNumber() {
		return c.fail(sc.At(e.Span), "%s converts one value, not %d", to, len(e.Args)-1)
	} else if len(e.Args) != 2 {
		return c.fail(sc.At(e.Span), "%s(address) takes one address, and makes no record; keep records in a var or a pool", to)
	}
	x := c.expr(e.Args[1], sc)
	if x.Op == exact && to.IsNumber() && to != check.RealType {
		// Any constant converts, as it is exact.
		whole, _ := x.constant.Floor()
		x.constant = numbers.Constant{Whole: numbers.SLong.Wrap(whole)}
	}
	x = c.lasting(c.typed(x))
	switch {
	case x.Op == Invalid:
		return x
	case !to.IsNumber() && x.Kind().Wide():
		return c.fail(x.at(), "an address has 16 bits, but %s is %s", x.Text(), x.described())
	}
	return c.node(Expr{Op: Convert, X: x, Stored: to.Held(), Type: usedAs(to)})
}

func (c *Checker) call(target *Expr, args []*syntax.Expr, sc *check.Scope) *Expr {
	switch s := target.Symbol; {
	case target.Op == Invalid:
		return c.checkOnly(args, sc)
	case target.Type == check.CodeType && target.Op == Number && s.Kind == check.SymbolProc:
		return c.directCall(target, args, sc)
	case target.Type.IsRef() || target.Kind().Wide() || target.Stored.IsByte() || target.Op == Number && target.Type != check.CodeType:
		return c.fail(target.at(), "%s is %s, and cannot be called", target.Text(), target.described())
	}
	call := c.node(Expr{Op: Call, X: target, Type: check.WordType, Signature: &check.Signature{}})
	for i, e := range args {
		x := c.value(e, sc)
		if i == check.MaxArguments {
			c.report.Errorf(sc.At(e.Span), "a call passes at most %d arguments", check.MaxArguments)
		} else if x.Kind().Wide() {
			c.report.Errorf(x.at(), "a call through a value passes only 16-bit values, but %s is %s; write sword(%[1]s), or pass a record that holds it", x.Text(), x.described())
		}
		call.Args, call.Signature.Params = append(call.Args, x), append(call.Signature.Params, check.WordType)
	}
	return call
}

func (c *Checker) directCall(target *Expr, args []*syntax.Expr, sc *check.Scope) *Expr {
	callee := target.Symbol
	signature, params := c.names.Signature(callee), callee.Node.Decls
	if callee.Node.Bad || slices.Contains(signature.Results, nil) {
		return c.checkOnly(args, sc)
	}
	if !c.names.CheckArgumentCount(callee, len(args), target.at()) {
		return c.checkOnly(args, sc)
	}
	call := c.node(Expr{Op: Call, X: target, Signature: signature, Args: make([]*Expr, len(args))})
	if len(signature.Results) > 0 {
		call.Type = usedAs(signature.Results[0])
	} else if !callee.IsFunc() && (sc.File.Library || !inLibrary(callee)) { // the library states its public results
		call.Type = check.WordType
	}
	for i, e := range args {
		call.Args[i] = c.argument(c.expr(e, sc), signature.Params[i], callee, params[i].Name.Text)
	}
	return call
}

func inLibrary(s *check.Symbol) bool { return s.At.File != nil && s.At.File.Library }

// holdsNoAddress reports whether a number's type shows that it is no string. A
// word may be one, and so may a parameter or a local that has no stated type.
func holdsNoAddress(x *Expr) bool {
	if x.Op == Invalid || x.Op == exact || x.Type == nil || !x.Type.IsNumber() {
		return false
	}
	return x.Kind().Wide() || x.Op == Load && x.Type == check.SwordType
}

func (c *Checker) argument(x *Expr, param *check.Type, callee *check.Symbol, name string) *Expr {
	const role = "the parameter "
	if param == nil {
		return c.invalid()
	}
	isReal := x.Op == exact && x.constant.Real != nil || x.Op != exact && x.Kind() == numbers.Real
	switch {
	case name == "string" && inLibrary(callee) && holdsNoAddress(x):
		return c.fail(x.at(), `%s takes a string, but %s is %s; for a number, write f"{%[2]s}"`, callee.Name, x.Text(), x.described())
	case x.Record && inLibrary(callee) && isOtherPlayer(callee.Name, x.Symbol.Player()):
		return c.fail(x.at(), "%s cannot play %s; write %s(%[2]s)", callee.Name, x.Text(), x.Symbol.Player())
	case !callee.IsFunc() && param.NumberKind().Wide():
		return c.lend(c.typed(x), param, callee, name)
	case !callee.IsFunc() && param.IsRef() && !(x.Record && x.Type.Elem.Fields != nil || x.Type.IsRef() && x.Op == ReadLocal && x.Type.Elem.Fields != nil):
		// A proc takes any address.
		return c.convertible(x, check.WordType, role, name)
	case isReal && !param.IsRef():
		if x.Op == exact && !x.constant.Real.IsInt() && param != check.RealType {
			c.report.Warnf(x.at(), "%s loses its fraction, as the parameter %s of %s is %s; if that is meant, write floor(%[1]s)", x.Text(), name, callee.Name, described(param))
		}
		return c.typed(x)
	}
	return c.convertible(x, param, role, name)
}

// isOtherPlayer reports whether a proc plays effects where a song's player is needed, or the other way round.
func isOtherPlayer(proc, needed string) bool {
	return needed == "music_play" && (proc == "sfx_play" || proc == "sfx_play_with") || needed == "sfx_play" && proc == "music_play"
}

// lend checks what goes to a proc's 32-bit parameter, which is a pointer. The
// result is an address, or else a local that must be put in memory for the call.
func (c *Checker) lend(x *Expr, param *check.Type, callee *check.Symbol, name string) *Expr {
	suits := x.Kind().Wide() && (x.Kind() == numbers.Real) == (param == check.RealType)
	switch {
	case x.Op == Invalid:
	case x.Op == Load && suits:
		return c.addressOf(x)
	case x.Op == ReadLocal && suits:
		x.Local.Assigned, x.Local.Lent = true, true
	case x.Type != check.WordType || x.Op == Load || x.Op == Number && x.Const.Late == nil:
		notes := callee.At.Note("it is defined here")
		c.report.Add(diag.Error, x.at(), notes, "%s is a proc, so its parameter %s points to %s; pass a variable, a field or a local of that type", callee.Name, name, described(param))
		return c.invalid()
	}
	return x
}

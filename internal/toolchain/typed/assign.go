package typed

import (
	"slices"
	"strings"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// localLine makes a statement for each local, or one for all if a single call gives their values.
func (c *Checker) localLine(list []Stmt, n *check.Node) []Stmt {
	for first, i := 0, 0; i < len(n.Decls); i++ {
		if n.Bad {
			c.declare(n.Symbols[i], nil)
			continue
		}
		if n.Decls[i].Value == nil && i+1 < len(n.Decls) {
			continue
		}
		// The locals from first to i have one value between them at most.
		var values, given []*Expr
		if written := n.Decls[i].Value; written != nil {
			values, given = c.values([]*syntax.Expr{written}, n.Scope, -(i + 1 - first))
			if given == nil {
				given = values
			}
			if len(given) == 1 && first < i && values[0].Op == Call && n.Decls[first].Type == nil {
				name := n.Decls[first].Name
				c.report.Warnf(n.Place(name.Span), "%s starts at 0, as the call gives its value to %s alone; state the results with -> TYPE, TYPE where it is declared, or write %[1]s = 0", name.Text, n.Decls[i].Name.Text)
			}
		}
		for ; first <= i-len(given); first++ {
			zero := c.constantOf(numbers.Constant{})
			zero.source, zero.scope = &syntax.Expr{Span: n.Decls[first].Name.Span}, n.Scope
			only := []*Expr{zero}
			list = append(list, c.declaration(n, first, only, only))
			c.locals[n.Symbols[first]].startsEmpty = true
		}
		if first <= i {
			list = append(list, c.declaration(n, first, values, given))
		}
		first = i + 1
	}
	return list
}

// declaration declares some locals of a line, from the first, with their values.
func (c *Checker) declaration(n *check.Node, first int, values, given []*Expr) Stmt {
	s := Stmt{Kind: Assign, Node: n, Declares: true, Values: values}
	for i, x := range given {
		symbol := n.Symbols[first+i]
		var t *check.Type
		if n.Decls[first+i].Type != nil {
			c.names.Resolve(symbol, symbol.At)
			t = symbol.Type.Held()
			given[i] = c.assignable(x, t, "", symbol.Name)
		} else {
			given[i] = c.lasting(c.typed(x))
			t = given[i].Type
		}
		s.Targets = append(s.Targets, c.declare(symbol, t))
	}
	return s
}

// values checks the right side of an assignment or a return that wants some number of them.
// given is values itself, except for one call that gives several: then it stands for those.
// It is nil after an error. A negative count takes several results only from a callee that states so many.
func (c *Checker) values(written []*syntax.Expr, sc *check.Scope, wanted int) (values, given []*Expr) {
	for _, e := range written {
		values = append(values, c.expr(e, sc))
	}
	if len(values) != 1 {
		return values, values
	}
	call := values[0]
	if call.Op == Invalid {
		return values, nil
	} else if call.Op != Call || max(wanted, -wanted) < 2 {
		return values, values
	}
	if call.Signature.Results == nil && call.Type != nil && wanted > 0 && wanted <= int(isa.LastArg) {
		// A proc that states no results may leave a word in each of r1-r4.
		call.Signature = &check.Signature{Params: call.Signature.Params, Results: slices.Repeat([]*check.Type{check.WordType}, wanted)}
	}
	if results := call.Signature.Results; len(results) < 2 || wanted < 0 && len(results) != -wanted {
		return values, values
	}
	for _, t := range call.Signature.Results {
		given = append(given, c.node(Expr{Op: Convert, Type: usedAs(t), source: call.source, scope: call.scope}))
	}
	return values, given
}

func (c *Checker) assignment(s *Stmt) {
	n := s.Node
	for _, e := range n.Targets {
		if e.Kind == syntax.ExprName && c.names.Lookup(e.Name.Text, n.Scope) == nil {
			c.names.Undefined(e.Name, n.Scope, `%s is not defined (local or var declares a variable)%s`, nil)
		}
		s.Targets = append(s.Targets, c.writable(c.expr(e, n.Scope)))
	}
	if n.Operator.Kind != syntax.Assign {
		c.update(s)
		return
	}
	values, given := c.values(n.Args, n.Scope, len(s.Targets))
	s.Kind, s.Values = Assign, values
	if given != nil && len(given) != len(s.Targets) {
		c.report.Errorf(n.Place(n.Operator.Span), "this assigns %s to %s", diag.Count(len(given), "value"), diag.Count(len(s.Targets), "place"))
		return
	}
	for i, x := range given {
		switch target := s.Targets[i]; {
		case target.Op == Invalid:
		case target.Record:
			given[i] = c.copyable(x, target, len(given))
		default:
			given[i] = c.assignableTo(x, target)
		}
	}
}

func (c *Checker) update(s *Stmt) {
	n, target := s.Node, s.Targets[0]
	right := c.expr(n.Args[0], n.Scope)
	result := c.binary(n.Operator.Kind, target, right, n.Place(n.Operator.Span))
	result.source, result.scope = n.Args[0], n.Scope
	if result.Op != Invalid && result.Kind() == numbers.Real && target.Kind() != numbers.Real {
		operator := strings.TrimSuffix(n.Place(n.Operator.Span).Quote(), "=")
		c.report.Errorf(right.at(), "this gives a real, but %s is %s; make it a real, or round the result down with %[1]s = %[3]s(%[1]s %[4]s …)", target.Text(), target.described(), target.declaredType(), operator)
	} else if result.Op != Invalid {
		c.warnNarrowProduct(result.Y, target.Type)
		c.assignableTo(result, target)
	}
	s.Kind, s.Values = Update, []*Expr{result}
}

// writable checks a place that is assigned to.
func (c *Checker) writable(x *Expr) *Expr {
	switch port := c.port(x); {
	case x.Op == Invalid:
	case x.Op == ReadLocal:
		x.Local.Assigned = true
	case x.Op == Half && x.X.Op == ReadLocal:
		x.X.Local.Assigned = true
	case x.Op == exact:
		return c.fail(x.at(), "%s is a constant, and cannot be assigned to; a var or a local can", x.Text())
	case x.Op != Load && !x.Record:
		return c.fail(x.at(), "%s cannot be assigned to; a place is a local, a variable, a field, an element, a port, byte_at(address) or word_at(address)", x.Text())
	case x.Symbol != nil && (x.Symbol.Kind == check.SymbolData || x.Symbol.Kind == check.SymbolDataLabel || x.Symbol.Kind == check.SymbolText):
		return c.fail(x.at(), "%s is constant data, and cannot be changed; keep it in a var", x.Text())
	case port != nil && port.Direction&isa.Writable == 0:
		return c.fail(x.at(), "the port %s can only be read", port.Name)
	}
	return x
}

func (c *Checker) port(x *Expr) *isa.Port {
	if x.Op != Load || !x.Volatile || x.Symbol == nil {
		return nil
	}
	return c.names.Port(x.Symbol)
}

// copyable checks a record that is copied over another.
func (c *Checker) copyable(x, target *Expr, places int) *Expr {
	x = c.record(c.typed(x))
	switch {
	case x.Op == Invalid:
	case x.Type != target.Type:
		return c.fail(x.at(), "%s is %s, and cannot be copied to %s, which is %s", x.Text(), x.described(), target.Text(), target.described())
	case places > 1:
		return c.fail(target.at(), "a whole record is copied on a line of its own; to swap two, copy one through a spare var")
	}
	return x
}

func (c *Checker) assignableTo(x, target *Expr) *Expr {
	if x.Op != Invalid && x.Op != exact && x.Op != Binary && x.Op != Format && x.Type == target.Type {
		return c.typed(x)
	}
	return c.assignable(x, target.declaredType(), "", target.Text())
}

// lasting refuses to keep an f-string.
func (c *Checker) lasting(x *Expr) *Expr {
	if x.Op == Format {
		return c.fail(x.at(), "an f-string lasts only until its statement ends, so it cannot be kept; pass it straight to what shows it")
	}
	return x
}

// assignable checks a value that goes to a place of some type. The last two arguments together name the place.
func (c *Checker) assignable(x *Expr, to *check.Type, role, name string) *Expr {
	return c.convertible(c.lasting(x), to, role, name)
}

func (c *Checker) convertible(x *Expr, to *check.Type, role, name string) *Expr {
	if to == nil {
		return c.invalid()
	}
	constant, isConstant := x.constant, x.Op == exact
	x = c.typed(x)
	from, kind := x.Kind(), to.NumberKind()
	switch {
	case x.Op == Invalid:
	case to.IsRef():
		return c.referable(x, to, role+name)
	case x.Type.IsRef() && (kind.Wide() || to.IsByte()):
		return c.fail(x.at(), "%s is %s, but %s%s is %s", x.Text(), x.described(), role, name, described(to))
	case from == numbers.Real && kind != numbers.Real:
		return c.fail(x.at(), "%s is a real, but %s%s is %s; write %s(…) to round it down, or round(…) for the nearest", x.Text(), role, name, described(to), to)
	case from.Wide() && !kind.Wide() && isConstant:
		return c.fail(x.at(), "%s does not fit %s%s, which is %s", constant, role, name, described(to))
	case from.Wide() && !kind.Wide():
		return c.fail(x.at(), "%s has 32 bits, but %s%s is %s; write %s(…) to keep the low bits", x.Text(), role, name, described(to), to)
	case isConstant && from != numbers.Real && (to.IsByte() && (constant.Whole < -128 || constant.Whole > 255) || kind == numbers.Real && from != numbers.SWord):
		c.report.Warnf(x.at(), "%s does not fit %s%s, which is %s, and wraps", constant, role, name, described(to))
	default:
		c.warnNarrowProduct(x, to)
	}
	return x
}

// referable checks a value that becomes a reference.
func (c *Checker) referable(x *Expr, to *check.Type, place string) *Expr {
	switch wanted := to.Elem; {
	case wanted == nil:
		return c.invalid()
	case x.Type == to, x.Op == Number && x.Const.Late == nil && x.Const.N == 0:
	case x.Op == Convert && x.X != nil && x.X.Type == to: // its address
	case x.isString() && wanted.IsArray() && wanted.Elem.IsByte():
	case x.Type.IsRef() && wanted.IsArray() && x.Type.Elem.IsArray() && x.Type.Elem.Elem == wanted.Elem && x.Type.Elem.Len >= wanted.Len:
	case x.Type.IsRef() || x.Kind().Wide() || wanted.IsPool():
		return c.fail(x.at(), "%s is %s, but %s refers to %s", x.Text(), x.described(), place, described(to))
	default:
		return c.fail(x.at(), "%s is a number, but %s refers to %s; if it is the address of one, write %s(%[1]s)", x.Text(), place, described(to), wanted)
	}
	return x
}

func (c *Checker) warnNarrowProduct(x *Expr, to *check.Type) {
	kind := to.NumberKind()
	if x.Op != Binary || x.Operator != syntax.Star || x.Kind().Wide() || !kind.Wide() || kind == numbers.Real {
		return
	}
	a, b := spanOf(x.X)
	m, n := spanOf(x.Y)
	if !x.Kind().Holds(min(a*m, a*n, b*m, b*n)) || !x.Kind().Holds(max(a*m, a*n, b*m, b*n)) {
		c.report.Warnf(x.at(), "this product is cut to 16 bits before it is widened; convert one side first, as in %s(a) * b", to)
	}
}

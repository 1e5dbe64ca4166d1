package typed

import (
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
)

// statements checks some lines, and adds them to a list.
func (c *Checker) statements(list []Stmt, nodes []check.Node) []Stmt {
	if list == nil {
		list = make([]Stmt, 0, len(nodes))
	}
	for i := 0; i < len(nodes) && !c.report.Stopped; i++ {
		switch n := &nodes[i]; {
		case n.Stmt == nil:
		case n.Spliced && n.Kind == syntax.When:
			// What follows a return in a when may serve other builds.
			wasLive := c.live
			list = c.statements(list, n.Lines)
			c.warned = c.warned || wasLive && !c.live
		case n.Spliced:
			c.checkReached(n)
			list = append(list, Stmt{Kind: Block, Node: n, Body: c.statements(nil, n.Lines)})
		case n.Kind == syntax.Local:
			c.checkReached(n)
			list = c.localLine(list, n)
		case n.Kind == syntax.Label:
			c.report.Errorf(n.At(), "a func has no labels; use loop, break and continue")
		case n.Symbols == nil || n.Kind == syntax.For || n.Kind == syntax.Each:
			if !n.IsAssertion() {
				c.checkReached(n)
				list = append(list, c.statement(n))
			}
		}
	}
	return list
}

func (c *Checker) checkReached(n *check.Node) {
	if !c.live && !c.warned && n.Scope.Use == nil {
		c.report.Warnf(n.At(), "nothing reaches this code")
	}
	c.warned = !c.live
}

func (c *Checker) statement(n *check.Node) Stmt {
	s := Stmt{Node: n}
	switch n.Kind {
	case syntax.If, syntax.Match:
		c.branches(&s)
	case syntax.While, syntax.Loop:
		s.Kind, s.Guard = While, c.guard(n, n.Test, n.Cond)
		c.loopBody(&s, s.Guard == nil || s.Guard.Op == Number && s.Guard.Const.N != 0)
	case syntax.For:
		c.forLoop(&s)
	case syntax.Each:
		c.eachLoop(&s)
	case syntax.Break, syntax.Continue:
		c.leaveRound(&s)
	}
	if n.Bad {
		return s
	}
	switch n.Kind {
	case syntax.Assignment:
		c.assignment(&s)
	case syntax.Call:
		c.callLine(&s, n.Args[0])
	case syntax.Return:
		c.returnLine(&s)
	case syntax.Expect:
		c.needTests(n)
		s.Kind, s.Guard = Expect, c.guard(n, n.Test, n.Cond)
	case syntax.Op:
		c.operation(&s)
	}
	return s
}

// guard checks a statement's condition. It returns nil if there is none.
func (c *Checker) guard(n *check.Node, test *syntax.Expr, cond syntax.Cond) *Expr {
	switch {
	case n.Bad:
		return c.invalid()
	case test != nil:
		return c.truth(c.expr(test, n.Scope))
	case cond != nil:
		return c.procCondition(cond, n.Scope)
	}
	return nil
}

func (c *Checker) branches(s *Stmt) {
	n := s.Node
	s.Kind = If
	if n.Kind == syntax.Match {
		s.Kind, s.Values = Match, []*Expr{c.invalid()}
		if !n.Bad {
			s.Values[0] = c.value(n.Args[0], n.Scope)
		}
	}
	seen := map[int64]*Expr{}
	entered, leaves, hasElse := c.live, false, false
	s.Arms = make([]Arm, len(n.Arms))
	for i, written := range n.Arms {
		arm := &s.Arms[i]
		if s.Kind == Match && !n.Bad {
			arm.Tests = c.cases(s.Values[0], written.Values, n.Scope, seen)
		} else if test := c.guard(n, written.Test, written.Cond); test != nil {
			arm.Tests = []*Expr{test}
		}
		c.live, c.warned = entered, !entered
		arm.Span, arm.Body = written.Span, c.statements(nil, n.Branches[i])
		leaves, hasElse = leaves || c.live, len(arm.Tests) == 0
	}
	c.live, c.warned = leaves || entered && !hasElse, !entered
}

func (c *Checker) cases(subject *Expr, written []*syntax.Expr, sc *check.Scope, seen map[int64]*Expr) (list []*Expr) {
	for _, e := range written {
		x := c.expr(e, sc)
		if x.Op == exact && x.constant.Real == nil {
			if earlier := seen[x.constant.Whole]; earlier != nil {
				c.report.Add(diag.Warning, x.at(), earlier.at().Note("it is here"), "this case never runs, as an earlier one is also %s", x.constant)
			}
			seen[x.constant.Whole] = x
		}
		list = append(list, c.typedBeside(x, subject))
	}
	return list
}

// loopBody checks the lines of a loop, which only a break can leave if it is endless.
func (c *Checker) loopBody(s *Stmt, endless bool) {
	entered := c.live
	c.loops = append(c.loops, false)
	s.Body = c.statements(nil, s.Node.Lines)
	c.live, c.warned = entered && (!endless || c.loops[len(c.loops)-1]), !entered
	c.loops = c.loops[:len(c.loops)-1]
}

func (c *Checker) forLoop(s *Stmt) {
	n := s.Node
	var counter *check.Type
	if !n.Bad {
		from, to := c.expr(n.Args[0], n.Scope), c.expr(n.Args[1], n.Scope)
		c.warnCountdown(n, from, to)
		counter = check.NumberType(counterKind(from, to))
		s.Values = []*Expr{c.bound(from), c.bound(to)}
	}
	s.Kind, s.Targets = For, []*Expr{c.declare(n.Symbols[0], counter)}
	c.loopBody(s, false)
}

func (c *Checker) bound(x *Expr) *Expr {
	x = c.number(x)
	if x.Op != Invalid && x.Kind() == numbers.Real {
		return c.fail(x.at(), "a for counts in whole numbers, but %s is a real; write sword(%[1]s)", x.Text())
	}
	return x
}

// counterKind returns the type of a for's counter: that of its bounds together, if that holds the constant ones.
func counterKind(from, to *Expr) numbers.Kind {
	holdsBounds := func(k numbers.Kind) bool {
		return (from.Op != exact || k.Holds(from.constant.Whole)) && (to.Op != exact || k.Holds(to.constant.Whole))
	}
	kind := numbers.SWord
	switch {
	case from.Op != exact && to.Op != exact:
		kind = numbers.Result(from.Kind(), to.Kind())
	case from.Op != exact:
		kind = from.Kind()
	case to.Op != exact:
		kind = to.Kind()
	case holdsBounds(numbers.Word) && !holdsBounds(numbers.SWord):
		return numbers.Word
	}
	if holdsBounds(kind) && kind != numbers.Real {
		return kind
	} else if holdsBounds(numbers.SLong) {
		return numbers.SLong
	}
	return numbers.Long
}

func (c *Checker) eachLoop(s *Stmt) {
	n := s.Node
	var element *check.Type
	if !n.Bad {
		switch things := c.record(c.expr(n.Args[0], n.Scope)); {
		case things.Op == Invalid:
		case things.Record && (things.Type.Elem.IsArray() || things.Type.Elem.IsPool()):
			s.Values, element = []*Expr{things}, usedAs(things.Type.Elem.Elem)
		default:
			c.report.Errorf(things.at(), "%s is %s, not an array or a pool; to count, write: for %s, 0, %[1]s", things.Text(), things.described(), n.Name.Text)
		}
	}
	s.Kind, s.Targets = Each, []*Expr{c.declare(n.Symbols[0], element)}
	c.loopBody(s, false)
}

func (c *Checker) leaveRound(s *Stmt) {
	n := s.Node
	s.Kind, s.Guard = Continue, c.guard(n, n.Test, n.Cond)
	if len(c.loops) == 0 {
		c.report.Errorf(n.Place(n.Word.Span), "%s works only inside a while, a loop or a for", n.Keyword())
		return
	}
	if n.Kind == syntax.Break {
		s.Kind, c.loops[len(c.loops)-1] = Break, true
	}
	c.live = c.live && s.Guard != nil
}

func (c *Checker) returnLine(s *Stmt) {
	n, results, name := s.Node, c.fn.Results, c.fn.Symbol.Name
	s.Kind, s.Guard = Return, c.guard(n, n.Test, n.Cond)
	c.live = c.live && s.Guard != nil
	values, given := c.values(n.Args, n.Scope, len(results))
	switch {
	case c.fn.Symbol.Node.Bad || given == nil && values != nil:
	case len(results) == 0 && len(given) > 0 && c.fn.Symbol.Kind == check.SymbolTest:
		c.report.Errorf(given[0].at(), "a test gives no result")
	case len(results) == 0 && len(given) > 0:
		if first := c.typed(given[0]); first.Op != Invalid {
			c.report.Errorf(first.at(), `%s gives no result; to give one, end its first line with "-> %s"`, name, first.Type)
		}
	case len(given) != len(results):
		c.report.Errorf(n.At(), "%s gives %s, but this returns %d", name, diag.Count(len(results), "result"), len(given))
	default:
		for i, x := range given {
			given[i] = c.assignable(x, results[i], "the result of ", name)
		}
	}
	s.Values = values
}

func (c *Checker) needTests(n *check.Node) {
	if !c.names.Options.Tests {
		c.report.Errorf(n.Place(n.Word.Span), `%s works only in a test, or in a func inside "when %s"`, n.Keyword(), check.TestingName)
	}
}

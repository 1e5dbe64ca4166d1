package codegen

import (
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/typed"
	"kocka/vm/isa"
)

// loopLabels are where continue and break go.
type loopLabels struct{ next, done label }

func (g *Generator) leave(guard *typed.Expr, to label) {
	if guard == nil {
		g.jump(to)
	} else {
		g.branchOn(guard, true, to)
	}
}

// jumpOver ends an arm. The jump is a tail of the line before, and not a step of its own.
func (g *Generator) jumpOver(to label) {
	g.starts, g.generated = false, true
	g.jump(to)
}

func (g *Generator) ifBlock(s *typed.Stmt) {
	done, checked := g.newLabel(), 0
	for i, arm := range s.Arms {
		next := g.newLabel()
		if len(arm.Tests) > 0 {
			if i > 0 {
				g.begin(s.Node.Scope, arm.Span)
			}
			g.branchOn(arm.Tests[0], false, next)
		}
		if i == 0 {
			checked = len(g.nonNull)
		}
		g.block(arm.Body)
		if i+1 < len(s.Arms) && g.wanted[next] {
			g.jumpOver(done)
		}
		if !g.wanted[next] {
			break
		}
		g.bind(next)
	}
	g.forgetChecks(checked)
	g.bind(done)
}

// match makes all its comparisons on its first line, so that its subject need not be kept.
func (g *Generator) match(s *typed.Stmt) {
	subject, done := g.value(s.Values[0]), g.newLabel()
	checked, otherwise, arms := len(g.nonNull), done, make([]label, len(s.Arms))
	for i, arm := range s.Arms {
		arms[i] = g.newLabel()
		for _, e := range arm.Tests {
			g.branchValues(equal, subject, g.value(e), arms[i])
		}
		if len(arm.Tests) == 0 {
			otherwise = arms[i]
		}
	}
	g.forgetChecks(checked)
	g.jump(otherwise)
	for i, arm := range s.Arms {
		g.bind(arms[i])
		g.block(arm.Body)
		if i+1 < len(s.Arms) {
			g.jumpOver(done)
		}
	}
	g.bind(done)
}

// loop compiles the rounds of a loop, and calls again at the end of each.
func (g *Generator) loop(s *typed.Stmt, done label, start func(), again func(top label)) {
	top, next := g.newLabel(), g.newLabel()
	g.loops = append(g.loops, loopLabels{next, done})
	g.label(top)
	outer := len(g.inScope)
	start()
	g.block(s.Body)
	g.release(outer)
	g.bind(next)
	if s.Kind == typed.While && s.Guard == nil {
		g.begin(s.Node.Scope, s.Node.End)
	} else {
		g.begin(s.Node.Scope, s.Node.Span)
	}
	g.generated = true
	checked := len(g.nonNull)
	again(top)
	g.forgetChecks(checked)
	g.loops = g.loops[:len(g.loops)-1]
	g.bind(done)
}

// whileLoop tests before the first round and after each, so a round costs one branch.
func (g *Generator) whileLoop(s *typed.Stmt) {
	done := g.newLabel()
	if s.Guard != nil {
		g.branchOn(s.Guard, false, done)
	}
	g.loop(s, done, func() {}, func(top label) { g.leave(s.Guard, top) })
}

// keep returns a value that lasts as long as a loop does.
func (g *Generator) keep(v value, name string) value {
	if v.lo.Reg == 0 && v.hi.Reg == 0 {
		return v
	}
	return g.unnamed(v, name).within(v.least, v.most)
}

func (g *Generator) unnamed(v value, name string) local {
	l := g.newVariable(ir.Variable{Name: name, Unnamed: true}, check.NumberType(v.kind))
	g.set(l.value, v)
	g.settle(l.variable)
	return l
}

func (g *Generator) forLoop(s *typed.Stmt) {
	named, outer, done := s.Targets[0].Local, len(g.inScope), g.newLabel()
	kind := named.Type.NumberKind()
	from := g.convert(g.value(s.Values[0]), kind)
	limit := g.keep(g.convert(g.value(s.Values[1]), kind), named.Symbol.Name+".limit")
	l := g.declare(named)
	counter := l.value
	g.set(counter, from)
	g.settle(l.variable)
	if from.most >= limit.least {
		g.branchValues(above|equal, counter, limit, done)
	}
	if !named.Assigned {
		l.value = counter.within(from.least, limit.most-1)
	}
	g.loop(s, done, func() {}, func(top label) {
		g.set(counter, g.addValues(counter, constant(kind, 1)))
		g.settle(l.variable)
		g.branchValues(below, counter, limit, top)
	})
	g.release(outer)
}

// eachLoop moves a cursor over an array or a pool. A reference that nothing assigns to is its own cursor.
func (g *Generator) eachLoop(s *typed.Stmt) {
	named, things, outer, done := s.Targets[0].Local, s.Values[0].Type.Elem, len(g.inScope), g.newLabel()
	if things.Len == 0 {
		return
	}
	stride := things.Elem.Size
	if things.IsPool() {
		stride = things.PoolLayout().Stride
	}
	first := g.value(s.Values[0])
	end := g.keep(whole(numbers.Word, g.op(isa.Add, first.lo, k(things.Len*stride)), zero), named.Symbol.Name+".limit").lo
	var cursor local
	start := func() {}
	if things.Elem.IsNumber() || named.Assigned {
		cursor = g.unnamed(first, named.Symbol.Name+".cursor")
		start = func() { g.takeElement(named, things.Elem, cursor.value) }
	} else {
		l := g.declare(named)
		l.least, cursor = 1, *l
		g.set(cursor.value, first)
		g.settle(cursor.variable)
	}
	advance := func() {
		g.move(cursor.lo.Reg, g.op(isa.Add, cursor.lo, k(stride)))
		g.settle(cursor.variable)
	}
	if !things.IsPool() {
		g.loop(s, done, start, func(top label) {
			advance()
			g.branchWords(below, false, cursor.lo, end, top)
		})
	} else {
		g.poolLoop(s, done, start, advance, cursor.lo, end)
	}
	g.release(outer)
}

// poolLoop passes over free records in code of its own, so that stepping stops once for each live one.
func (g *Generator) poolLoop(s *typed.Stmt, done label, start, advance func(), cursor, end operand) {
	test, live, reached := g.newLabel(), s.Values[0].Type.Elem.PoolLayout().Live, g.live
	g.jump(test)
	g.live = reached
	g.loop(s, done, start, func(top label) {
		advance()
		g.branchWords(above|equal, false, cursor, end, done)
		g.starts = false
		g.bind(test)
		g.branchWords(unequal, false, g.loadWord(isa.Ldb, address{base: cursor}, live, false), zero, top)
		advance()
		g.branchWords(below, false, cursor, end, test)
	})
}

// takeElement gives the local of a for its value for one round.
func (g *Generator) takeElement(named *typed.Local, element *check.Type, cursor value) {
	v := cursor
	if element.IsNumber() {
		v = g.load(address{base: cursor.lo}, element, false)
	}
	l := g.declare(named)
	g.set(l.value, v)
	g.settle(l.variable)
	if !named.Assigned {
		l.value = l.within(v.least, v.most)
	}
}

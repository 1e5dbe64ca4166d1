package funcs

import (
	"fmt"
	"slices"
)

// simple writes a statement of one line, at which the debugger can stop.
func (g *generator) simple(text string, do func(*run)) action {
	line := g.line("%s", text)
	return func(r *run) flow {
		if r.visit != nil {
			r.visit(line)
		}
		do(r)
		return onward
	}
}

func (g *generator) statements(depth, count int) (list []action) {
	for range count {
		list = append(list, g.statement(depth))
	}
	return list
}

func (g *generator) block(depth int, extra ...local) []action {
	outer := len(g.locals)
	g.locals = append(g.locals, extra...)
	g.indent++
	list := g.statements(depth-1, 1+g.IntN(3))
	g.indent--
	g.locals = g.locals[:outer]
	return list
}

func (g *generator) statement(depth int) action {
	switch choice := g.IntN(12 + 5*min(depth, 1)); choice {
	case 0, 1:
		return g.declare()
	case 2, 3:
		return g.print(g.formula(pick(g, 2, 4, 9)))
	case 4, 5:
		return g.assign()
	case 6, 7:
		return g.update()
	case 8, 9:
		return g.assignTwo()
	case 10:
		index := g.small(arrayLength-1, 1)
		return g.simple("thing = things["+index.text+"]", func(r *run) { r.top()["thing"].n = index.eval(r).n })
	case 11:
		return g.jump()
	case 12, 13:
		return g.ifElse(depth)
	case 14:
		return g.match(depth)
	}
	return g.loop(depth)
}

func (g *generator) newName() string {
	g.names++
	return fmt.Sprint("v", g.names)
}

func (g *generator) declare() action {
	name, k := g.newName(), pick(g, valueKinds...)
	value := g.assignable(k, 2)
	text := fmt.Sprintf("local %s: %s = %s", name, k.name, value.text)
	switch g.IntN(6) {
	case 0:
		value, text = literal(number{sword, 0}), fmt.Sprintf("local %s: %s", name, k.name)
	case 1, 2:
		value = g.formula(3)
		k, text = value.kind, fmt.Sprintf("local %s = %s", name, value.text)
	}
	g.locals = append(g.locals, local{name: name, kind: k})
	return g.simple(text, func(r *run) {
		first := k.convert(value.eval(r))
		r.top()[name] = &first
	})
}

func (g *generator) print(x formula) action {
	if x.kind == realKind {
		return g.simple("show("+x.text+")", func(r *run) {
			n := x.eval(r).n
			fmt.Fprintf(&r.printed, "%d:%d\n", uint16(n>>16), uint16(n))
		})
	}
	return g.simple(`print(f"{`+x.text+`}")`, func(r *run) { fmt.Fprintln(&r.printed, x.eval(r).n) })
}

func (p place) set(r *run, x number) { *p.locate(r) = p.kind.convert(x) }

func (g *generator) assign() action {
	to := g.place(2, true)
	value := g.assignable(to.kind, 4)
	return g.simple(to.text+" = "+value.text, func(r *run) { to.set(r, value.eval(r)) })
}

func (g *generator) update() action {
	to := g.place(2, true)
	op, value := pick(g, "+", "-", "*"), g.formulaOf(to.kind.used(), 3)
	if choice := g.IntN(4); to.kind != realKind && choice == 0 {
		op = pick(g, "&", "|", "^")
	} else if to.kind != realKind && choice == 1 {
		op, value = pick(g, "<<", ">>"), g.small(7, 1)
	} else if choice == 2 {
		op, value = pick(g, "/", "%"), literal(number{constantKind(3, to.kind.used()), 2 + g.Int64N(8)})
	}
	return g.simple(to.text+" "+op+"= "+value.text, func(r *run) {
		y := value.eval(r)
		at := to.locate(r)
		*at = to.kind.convert(arithmetic(op, number{to.kind.used(), at.n}, y))
	})
}

// assignTwo assigns two formulas, or the two results of a call.
func (g *generator) assignTwo() action {
	a, b := g.place(0, true), g.place(0, true)
	var text string
	var values func(*run) []number
	if f := pick(g, g.routines...); len(f.results) == 2 && g.calls > 0 && g.loops == 0 {
		for a.kind != f.results[0] {
			a = g.place(0, true)
		}
		for b.kind != f.results[1] {
			b = g.place(0, true)
		}
		text, values = g.callOf(f, 2)
	} else {
		both := []formula{g.assignable(a.kind, 2), g.assignable(b.kind, 2)}
		if a.kind == b.kind {
			both = []formula{b.value(), a.value()}
		}
		text, values = texts(both), func(r *run) []number { return evaluate(r, both) }
	}
	return g.simple(a.text+", "+b.text+" = "+text, func(r *run) {
		results := values(r)
		a.set(r, results[0])
		b.set(r, results[1])
	})
}

// leave writes a return, with a condition or without.
func (g *generator) leave(when *formula) action {
	var results []formula
	for _, k := range g.current.results {
		results = append(results, g.assignable(k, 2))
	}
	if when == nil {
		g.line("return %s", texts(results))
	} else {
		g.line("return %s if %s", texts(results), when.text)
	}
	return func(r *run) flow {
		if when != nil && when.eval(r).n == 0 {
			return onward
		}
		r.results = evaluate(r, results)
		return returned
	}
}

func (g *generator) jump() action {
	when := g.condition(2)
	if g.loops == 0 && g.IntN(3) > 0 {
		return g.print(when)
	} else if g.loops == 0 || g.IntN(5) == 0 {
		return g.leave(&when)
	}
	how := pick(g, broken, continued)
	g.line("%s if %s", map[flow]string{broken: "break", continued: "continue"}[how], when.text)
	return func(r *run) flow {
		if when.eval(r).n != 0 {
			return how
		}
		return onward
	}
}

func (g *generator) ifElse(depth int) action {
	var tests []formula
	var blocks [][]action
	for _, word := range []string{"if", "else if", "else if"}[:1+g.IntN(3)] {
		test := pick(g, g.condition, g.condition, g.formula)(3)
		g.line("%s %s", word, test.text)
		tests = append(tests, test)
		blocks = append(blocks, g.block(depth))
	}
	otherwise := g.finish(depth)
	return func(r *run) flow {
		if i := slices.IndexFunc(tests, func(test formula) bool { return test.eval(r).n != 0 }); i >= 0 {
			return perform(r, blocks[i])
		}
		return perform(r, otherwise)
	}
}

// finish writes an else or none, and an end.
func (g *generator) finish(depth int) (otherwise []action) {
	if g.IntN(2) == 0 {
		g.line("else")
		otherwise = g.block(depth)
	}
	g.line("end")
	return otherwise
}

func (g *generator) match(depth int) action {
	subject := converted(pick(g, wholeKinds...), g.small(7, 2))
	g.line("match %s", subject.text)
	cases, values := map[int64][]action{}, g.Perm(8)
	for i := range 1 + g.IntN(3) {
		g.line("case %d, %d", values[2*i], values[2*i+1])
		block := g.block(depth)
		cases[int64(values[2*i])], cases[int64(values[2*i+1])] = block, block
	}
	otherwise := g.finish(depth)
	return func(r *run) flow {
		if block, found := cases[subject.eval(r).n]; found {
			return perform(r, block)
		}
		return perform(r, otherwise)
	}
}

// loop writes a for, a while or a loop, which all count.
func (g *generator) loop(depth int) action {
	counter := local{g.newName(), sword, true}
	from, to := g.small(1, 1), g.small(3, 1)
	style := g.IntN(3)
	if style == 0 {
		g.line("for %s, %s, %s", counter.name, from.text, to.text)
	} else {
		from, to = literal(number{sword, 0}), literal(number{sword, g.Int64N(4)})
		g.line("local %s = -1", counter.name)
		if style == 1 {
			g.line("while %s + 1 < %s", counter.name, to.text)
		} else {
			g.line("loop")
			g.line("    break if %s + 1 >= %s", counter.name, to.text)
		}
		g.line("    %s += 1", counter.name)
	}
	g.loops++
	body := g.block(depth, counter)
	g.loops--
	g.line("end")
	return func(r *run) flow {
		defer delete(r.top(), counter.name)
		for i, end := from.eval(r).n, to.eval(r).n; i < end; i++ {
			r.top()[counter.name] = &number{sword, i}
			if how := perform(r, body); how == broken {
				break
			} else if how == returned {
				return how
			}
		}
		return onward
	}
}

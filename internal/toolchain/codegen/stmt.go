package codegen

import (
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/typed"
	"kocka/vm/isa"
)

// block compiles statements whose locals end with them.
func (g *Generator) block(list []typed.Stmt) {
	outer, checked := len(g.inScope), len(g.nonNull)
	g.statements(list)
	g.release(outer)
	g.forgetChecks(checked)
}

func (g *Generator) statements(list []typed.Stmt) {
	for i := 0; i < len(list) && g.live; i++ {
		s := &list[i]
		if i == 0 || s.Node != list[i-1].Node {
			g.begin(s.Node.Scope, s.Node.Span)
		}
		g.statement(s)
	}
}

func (g *Generator) statement(s *typed.Stmt) {
	switch s.Kind {
	case typed.Block:
		g.block(s.Body)
	case typed.Assign:
		g.assign(s)
	case typed.Update:
		g.update(s.Targets[0], s.Values[0])
	case typed.Evaluate:
		g.value(s.Values[0])
	case typed.If:
		g.ifBlock(s)
	case typed.Match:
		g.match(s)
	case typed.While:
		g.whileLoop(s)
	case typed.For:
		g.forLoop(s)
	case typed.Each:
		g.eachLoop(s)
	case typed.Break:
		g.leave(s.Guard, g.loops[len(g.loops)-1].done)
	case typed.Continue:
		g.leave(s.Guard, g.loops[len(g.loops)-1].next)
	case typed.Return:
		g.returnLine(s)
	case typed.Machine:
		g.machine(s)
	case typed.Directive:
		g.directive(s)
	case typed.Expect:
		g.expect(s.Guard)
	}
}

// values works out the right side of an assignment or a return, which may be one call with several results.
func (g *Generator) values(list []*typed.Expr, count int, room []value) []value {
	if len(list) < count {
		return g.call(list[0])
	}
	for _, e := range list {
		room = append(room, g.value(e))
	}
	return room
}

// place is where an assignment goes: a local or a half of one, or else memory.
type place struct {
	target *typed.Expr
	local  *local
	words  value
	at     address
}

func (g *Generator) place(e *typed.Expr) place {
	switch {
	case e.Op == typed.ReadLocal:
		return place{target: e, local: &g.locals[e.Local.Index], words: g.locals[e.Local.Index].value}
	case e.Op == typed.Half:
		p := g.place(e.X)
		p.target, p.words = e, half(p.words, e)
		return p
	case e.Record:
		return place{target: e, at: g.address(e)}
	}
	return place{target: e, at: g.address(e.X)}
}

func (g *Generator) write(p place, v value) {
	switch {
	case p.target.Op == typed.ReadLocal:
		g.set(p.words, g.convertTo(v, p.target.Stored))
		g.settle(p.local.variable)
	case p.local != nil:
		g.set(p.words, g.convert(v, p.words.kind))
		g.settle(p.local.variable)
	case p.target.Record:
		g.add(ir.Step{Op: isa.Copy, In: [4]operand{g.sum(p.at), v.lo, k(p.target.Type.Elem.Size)}})
	default:
		g.store(p.at, p.target.Stored, v)
	}
}

// assign works out the values, then where the places are, and only then changes any.
func (g *Generator) assign(s *typed.Stmt) {
	var valueRoom [4]value
	var placeRoom [4]place
	values, places := g.values(s.Values, len(s.Targets), valueRoom[:0]), placeRoom[:0]
	for i, target := range s.Targets {
		if s.Declares {
			l := g.declare(target.Local)
			if s.Values[0].Record && target.Type.IsRef() && !target.Local.Assigned {
				l.least = 1 // it is never null
			}
		} else {
			values[i] = g.snapshotIfAssigned(values[i], s.Targets[:i])
		}
		places = append(places, g.place(target))
	}
	// Memory goes first, as its addresses may be in locals that change.
	for _, inMemory := range [...]bool{true, false} {
		for i, p := range places {
			if inMemory == (p.local == nil) {
				g.write(p, values[i])
			}
		}
	}
}

// snapshotIfAssigned copies a value that is in a local which an earlier place of the line changes.
func (g *Generator) snapshotIfAssigned(v value, earlier []*typed.Expr) value {
	const mostSearched = 8
	if len(earlier) > mostSearched {
		return g.snapshot(v)
	}
	for _, target := range earlier {
		if target.Op == typed.Half {
			target = target.X
		}
		if target.Op != typed.ReadLocal {
			continue
		}
		if l := &g.locals[target.Local.Index]; v.lo == l.lo || v.hi == l.lo || l.kind.Wide() && (v.lo == l.hi || v.hi == l.hi) {
			return g.snapshot(v)
		}
	}
	return v
}

// update works out the right side, and then finds the place once.
func (g *Generator) update(target, e *typed.Expr) {
	right, p := g.value(e.Y), g.place(target)
	left := p.words
	if p.local == nil {
		left = g.load(p.at, target.Stored, target.Volatile)
	}
	g.write(p, g.binary(e.Operator, left, right, e.Kind()))
}

func (g *Generator) returnLine(s *typed.Stmt) {
	stay := g.newLabel()
	if s.Guard != nil {
		g.branchOn(s.Guard, false, stay)
	}
	checked, transfer := len(g.nonNull), &ir.Transfer{}
	for i, v := range g.values(s.Values, len(g.source.Results), nil) {
		transfer.Args = g.convertTo(v, g.source.Results[i]).appendWords(transfer.Args)
	}
	g.add(ir.Step{Kind: ir.StepReturn, Transfer: transfer})
	g.forgetChecks(checked)
	g.bind(stay)
}

func (g *Generator) machine(s *typed.Stmt) {
	step := ir.Step{Op: s.Op}
	for i, e := range s.Values {
		step.In[i] = g.value(e).lo
	}
	if s.Op == isa.LoadPart {
		step.In[2] = g.inRegister(step.In[2])
	}
	g.add(step)
}

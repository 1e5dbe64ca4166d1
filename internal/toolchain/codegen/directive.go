package codegen

import (
	"kocka/cart"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/typed"
	"kocka/vm/isa"
)

// directiveOperands gives how many values the runner of a test expects; those that are left out are 0.
var directiveOperands = map[string]int{"hold": 2, "frames": 1, "pointer": 4}

func (g *Generator) directive(s *typed.Stmt) {
	word := s.Node.Keyword()
	directive := &ir.Directive{Word: word, Probes: make([]ir.Probe, directiveOperands[word])}
	step := ir.Step{Op: isa.Brk, Transfer: &ir.Transfer{Directive: directive}}
	for i, e := range s.Values {
		step.In[i], directive.Probes[i].Source = g.value(e).lo, e.Text()
	}
	g.add(step)
}

var probeTypes = [...]cart.Type{
	numbers.SWord: (*cart.Debug)(nil).Type(cart.SWord), numbers.Word: (*cart.Debug)(nil).Type(cart.Word),
	numbers.SLong: cart.SLongType, numbers.Long: (*cart.Debug)(nil).Type(cart.Long), numbers.Real: cart.RealType,
}

// expect gives the runner one comparison for each side of an and or an or, so that a failure shows their values.
func (g *Generator) expect(e *typed.Expr) {
	switch {
	case e.Op != typed.Logic:
		g.tellRunner("expect", e)
	case e.Operator == syntax.AndAnd:
		g.expect(e.X)
		g.expect(e.Y)
	default:
		holds, checked := g.newLabel(), len(g.nonNull)
		g.alternative(e.X, holds)
		g.expect(e.Y)
		g.forgetChecks(checked)
		g.bind(holds)
	}
}

// alternative goes to a label if what stands before an or holds.
func (g *Generator) alternative(e *typed.Expr, holds label) {
	if e.Op == typed.Logic && e.Operator == syntax.OrOr {
		g.alternative(e.X, holds)
		g.alternative(e.Y, holds)
		return
	}
	r, sides := g.tellRunner("or", e)
	g.branchValues(r, sides[0], sides[1], holds)
}

// tellRunner adds a directive with a condition as one comparison, which it returns.
func (g *Generator) tellRunner(word string, e *typed.Expr) (_ relation, sides []value) {
	r, left, right := unequal, e, (*typed.Expr)(nil)
	if e.Op == typed.Compare {
		r, left, right = relations[e.Operator], e.X, e.Y
	} else if e.Op == typed.Not {
		r, left = equal, e.X
	}
	directive := &ir.Directive{Word: word}
	step := ir.Step{Op: isa.Brk, Transfer: &ir.Transfer{Directive: directive}}
	for _, side := range [...]*typed.Expr{left, right} {
		v, source := constant(numbers.SWord, 0), "0"
		if side != nil {
			v, source = g.value(side), side.Text()
		}
		sides = append(sides, v)
		for i, part := range v.appendWords(nil) {
			step.In[len(directive.Probes)] = part
			directive.Probes = append(directive.Probes, ir.Probe{Source: source, Branch: signedBranches[r], Type: probeTypes[v.kind], High: i == 1})
		}
	}
	g.add(step)
	return r, sides
}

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

// expect gives the runner one comparison for each side of an and, so that a failure shows both values.
func (g *Generator) expect(e *typed.Expr) {
	if e.Op == typed.Logic && e.Operator == syntax.AndAnd {
		g.expect(e.X)
		g.expect(e.Y)
		return
	}
	r, left, right := unequal, e, (*typed.Expr)(nil)
	if e.Op == typed.Compare {
		r, left, right = relations[e.Operator], e.X, e.Y
	} else if e.Op == typed.Not {
		r, left = equal, e.X
	}
	directive := &ir.Directive{Word: "expect"}
	step := ir.Step{Op: isa.Brk, Transfer: &ir.Transfer{Directive: directive}}
	for _, side := range [...]*typed.Expr{left, right} {
		v, source := constant(numbers.SWord, 0), "0"
		if side != nil {
			v, source = g.value(side), side.Text()
		}
		for i, word := range v.appendWords(nil) {
			step.In[len(directive.Probes)] = word
			directive.Probes = append(directive.Probes, ir.Probe{Source: source, Branch: signedBranches[r], Type: probeTypes[v.kind], High: i == 1})
		}
	}
	g.add(step)
}

package lower

import (
	"slices"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

func (g *generator) expect(n *check.Node) {
	if n.Bad {
		return
	}
	var probes []ir.Probe
	for row, all := range n.Cond {
		for _, c := range all {
			if !g.checkJoiner(c.Right, n.Scope) {
				return
			}
			g.checkMask(c, n.Scope)
			for _, probe := range g.comparedProbes(c, n.Scope) {
				probe.Row, probe.Branch = row, c.Branch
				probes = append(probes, probe)
			}
		}
	}
	g.directive(n, probes)
}

// drive generates a hold, a frames or a pointer.
func (g *generator) drive(n *check.Node) {
	least, most, form, b := 1, 2, "hold PAD1_BUTTONS, PAD2_BUTTONS", check.WordBounds
	if n.Keyword() == "frames" {
		most, form, b = 1, "frames COUNT", check.Bounds{What: "a count of frames", Most: b.Most}
	} else if n.Keyword() == "pointer" {
		least, most, form = 2, 4, "pointer X, Y, BUTTONS"
	}
	if len(n.Args) < least || len(n.Args) > most {
		g.report.Errorf(n.Place(n.Word.Span), "write this as: %s", form)
		return
	}
	probes := slices.Repeat([]ir.Probe{{Op: isa.Mov}}, most)
	for i, e := range n.Args {
		probes[i] = g.probe(e, n.Scope, b)
	}
	g.directive(n, probes)
}

func (g *generator) probe(e *syntax.Expr, sc *check.Scope, b check.Bounds) ir.Probe {
	return g.probeOf(g.argument(e, sc, b), e, sc, b)
}

func (g *generator) probeOf(v check.Value, e *syntax.Expr, sc *check.Scope, b check.Bounds) ir.Probe {
	at := sc.At(e.Span)
	if written, writer := g.checker.Follow(e, sc); writer.Use != sc.Use {
		at = writer.At(written.Span)
	}
	probe := ir.Probe{Source: at.Quote(), Op: isa.Mov, Sum: v.Mem()}
	if v.Kind == check.Memory {
		probe.Op = loadOp(&v)
	} else if v.Kind == check.Computed {
		g.checkSimple(v, b, sc.At(e.Span))
	}
	return probe
}

func (g *generator) directive(n *check.Node, probes []ir.Probe) {
	if !g.checker.Options.Tests {
		g.report.Errorf(n.Place(n.Word.Span), `%s works only in a test, or in a proc inside "when %s"`, n.Keyword(), check.TestingName)
	}
	g.add(ir.Instr{Op: isa.Brk, Directive: &ir.Directive{Word: n.Keyword(), Probes: probes}})
}

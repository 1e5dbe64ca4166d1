package lower

import (
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// loopMarks are where continue and break go.
type loopMarks struct{ next, done *mark }

var opposites = map[isa.Op]isa.Op{
	isa.Beq: isa.Bne, isa.Bne: isa.Beq, isa.Bany: isa.Bnone, isa.Bnone: isa.Bany,
	isa.Blt: isa.Bge, isa.Bge: isa.Blt, isa.Ble: isa.Bgt, isa.Bgt: isa.Ble,
	isa.Bltu: isa.Bgeu, isa.Bgeu: isa.Bltu, isa.Bleu: isa.Bgtu, isa.Bgtu: isa.Bleu,
}

func (g *generator) control(n *check.Node) {
	switch n.Kind {
	case syntax.If:
		g.ifBlock(n)
	case syntax.While:
		g.whileBlock(n)
	case syntax.Loop:
		var done mark
		top := g.here()
		g.loopBody(n, top, &done)
		g.begin(n.Scope, n.End)
		g.jumpOver(top)
		g.bind(&done)
	case syntax.For:
		g.forBlock(n)
	case syntax.Break, syntax.Continue:
		g.leaveRound(n)
	case syntax.Return:
		g.returnLine(n)
	case syntax.Expect:
		g.expect(n)
	}
}

// jumpOver adds the jump that ends a block, unless nothing reaches it.
func (g *generator) jumpOver(to *mark) {
	if g.live {
		g.branch(ir.Instr{Op: isa.Jmp, Origin: generated}, to)
	}
}

// branchOn goes to a mark if a condition is as wanted, with one branch for each comparison.
func (g *generator) branchOn(n *check.Node, cond syntax.Cond, wanted bool, to *mark) {
	if n.Bad {
		g.branch(ir.Instr{Op: isa.Beq}, to)
		return
	}
	var past mark
	for i, all := range cond {
		var nextRow mark
		lastRow := i == len(cond)-1
		for j, c := range all {
			switch last := j == len(all)-1; {
			case lastRow && !wanted:
				g.compare(c, n.Scope, false, to)
			case !last:
				g.compare(c, n.Scope, false, &nextRow)
			case wanted:
				g.compare(c, n.Scope, true, to)
			default:
				g.compare(c, n.Scope, true, &past)
			}
		}
		g.bind(&nextRow)
	}
	g.bind(&past)
}

func (g *generator) compare(c syntax.Comparison, sc *check.Scope, wanted bool, to *mark) {
	in := ir.Instr{Op: c.Branch, Reg: g.register(c.Left, sc)}
	if g.checkJoiner(c.Right, sc) {
		in.X = g.operand(c.Right, sc, boundsOf(c.Branch))
	}
	g.checkMask(c, sc)
	if !wanted {
		in.Op = opposites[in.Op]
	}
	g.branch(in, to)
}

func (g *generator) ifBlock(n *check.Node) {
	var done mark
	for i, arm := range n.Arms {
		var next mark
		if arm.Cond != nil {
			g.begin(n.Scope, arm.Span)
			g.branchOn(n, arm.Cond, false, &next)
		}
		g.block(n.Branches[i])
		if i+1 < len(n.Arms) && g.last != nil {
			// The jump is a tail of the arm before, not a step of its own.
			g.at, g.scope, g.starts = g.last.At, g.last.Scope, false
			g.jumpOver(&done)
		}
		g.bind(&next)
	}
	g.bind(&done)
}

func (g *generator) loopBody(n *check.Node, next, done *mark) {
	g.loops = append(g.loops, loopMarks{next, done})
	g.block(n.Lines)
	g.loops = g.loops[:len(g.loops)-1]
}

// whileBlock tests before the first round and after each, so a round costs one branch.
func (g *generator) whileBlock(n *check.Node) {
	var next, done mark
	g.branchOn(n, n.Cond, false, &done)
	top := g.here()
	g.loopBody(n, &next, &done)
	g.bind(&next)
	if g.live {
		g.begin(n.Scope, n.Span)
		first := len(g.routine.Code)
		g.branchOn(n, n.Cond, true, top)
		for _, in := range g.routine.Code[first:] {
			in.Generated = true
		}
	}
	g.bind(&done)
}

func (g *generator) forBlock(n *check.Node) {
	var next, done mark
	var from, to check.Value
	if !n.Bad {
		from, to = g.argument(n.Args[0], n.Scope, check.SignedBounds), g.simple(n.Args[1], n.Scope, check.SignedBounds)
	}
	outer := len(g.inScope)
	counter := g.declare(n.Symbols[0])
	g.move(counter, from)
	if !from.IsNumber() || !to.IsNumber() || from.IsLate() || to.IsLate() || from.N >= to.N {
		g.branch(ir.Instr{Op: isa.Bge, Reg: counter, X: to.Simple()}, &done)
	}
	top := g.here()
	g.loopBody(n, &next, &done)
	g.bind(&next)
	if g.live {
		g.begin(n.Scope, n.Span)
		g.add(ir.Instr{Op: isa.Add, Reg: counter, X: ir.R(counter), Y: ir.K(ir.Const{N: 1}), Origin: generated})
		g.branch(ir.Instr{Op: isa.Blt, Reg: counter, X: to.Simple(), Origin: generated}, top)
	}
	g.bind(&done)
	g.release(outer)
}

func (g *generator) leaveRound(n *check.Node) {
	if len(g.loops) == 0 {
		g.report.Errorf(n.Place(n.Word.Span), "%s works only inside a while, a loop or a for", n.Keyword())
		return
	}
	to := g.loops[len(g.loops)-1].done
	if n.Kind == syntax.Continue {
		to = g.loops[len(g.loops)-1].next
	}
	if n.Cond == nil {
		g.branch(ir.Instr{Op: isa.Jmp}, to)
	} else {
		g.branchOn(n, n.Cond, true, to)
	}
}

func (g *generator) returnLine(n *check.Node) {
	if n.Bad {
		return
	}
	var stay mark
	if n.Cond != nil {
		g.branchOn(n, n.Cond, false, &stay)
	}
	g.routine.Results = max(g.routine.Results, len(n.Args))
	moves := g.arguments(n.Args, n.Scope, "a proc returns at most %d values, in r1-r4")
	g.shuffle(moves)
	g.leave(ir.Origin{Uses: ir.FirstRegs(len(moves))})
	g.bind(&stay)
}

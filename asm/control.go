package asm

import (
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

func (g *generator) control(n *node) {
	switch n.Kind {
	case syntax.If:
		g.ifBlock(n)
	case syntax.While:
		g.whileBlock(n)
	case syntax.Loop:
		var top, done mark
		g.bind(&top)
		g.loopBody(n, &top, &done)
		g.begin(n.place(n.End))
		g.jumpOver(&top)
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
		g.branch(instr{Instr: isa.Instr{Op: isa.Jmp}, generated: true}, to)
	}
}

// branchOn goes to a mark if a condition is as wanted, with one branch for each comparison.
func (g *generator) branchOn(n *node, cond syntax.Cond, wanted bool, to *mark) {
	if n.Bad {
		to.waiting, g.live = append(to.waiting, len(g.code)), true
		g.add(instr{Instr: isa.Instr{Op: isa.Beq}})
		return
	}
	var past mark
	for i, all := range cond {
		var nextRow mark
		lastRow := i == len(cond)-1
		for j, c := range all {
			switch last := j == len(all)-1; {
			case lastRow && !wanted:
				g.compare(c, n.scope, false, to)
			case !last:
				g.compare(c, n.scope, false, &nextRow)
			case wanted:
				g.compare(c, n.scope, true, to)
			default:
				g.compare(c, n.scope, true, &past)
			}
		}
		g.bind(&nextRow)
	}
	g.bind(&past)
}

func (g *generator) compare(c syntax.Comparison, sc *scope, wanted bool, to *mark) {
	in := isa.Instr{Op: c.Branch, Reg: g.register(c.Left, sc)}
	if g.checkJoiner(c.Right, sc) {
		in.X = g.operand(c.Right, sc, boundsOf(c.Branch))
	}
	g.checkMask(c, sc)
	if !wanted {
		in.Op = opposites[in.Op]
	}
	g.branch(instr{Instr: in}, to)
}

func (g *generator) ifBlock(n *node) {
	var done mark
	for i, arm := range n.Arms {
		var next mark
		if arm.Cond != nil {
			g.begin(n.place(arm.Span))
			g.branchOn(n, arm.Cond, false, &next)
		}
		g.block(n.arms[i])
		if i+1 < len(n.Arms) {
			// The jump is a tail of the arm before, not a step of its own.
			g.at, g.starts = g.code[len(g.code)-1].at, false
			g.jumpOver(&done)
		}
		g.bind(&next)
	}
	g.bind(&done)
}

func (g *generator) loopBody(n *node, next, done *mark) {
	g.loops = append(g.loops, loopMarks{next, done})
	g.block(n.body)
	g.loops = g.loops[:len(g.loops)-1]
}

// whileBlock tests before the first round and after each, so a round costs one branch.
func (g *generator) whileBlock(n *node) {
	var top, next, done mark
	g.branchOn(n, n.Cond, false, &done)
	g.bind(&top)
	g.loopBody(n, &next, &done)
	if g.bind(&next); g.live {
		g.begin(n.at())
		first := len(g.code)
		g.branchOn(n, n.Cond, true, &top)
		g.markGenerated(first)
	}
	g.bind(&done)
}

func (g *generator) markGenerated(first int) {
	for i := first; i < len(g.code); i++ {
		g.code[i].generated = true
	}
}

func (g *generator) forBlock(n *node) {
	var top, next, done mark
	var from, to value
	if !n.Bad {
		from, to = g.argument(n.Args[0], n.scope, signedBounds), g.simple(n.Args[1], n.scope, signedBounds)
	}
	outer, counter := len(g.inScope), n.symbols[0]
	g.allocate(counter, false)
	g.move(counter.reg, from)
	if !from.isNumber() || !to.isNumber() || from.placed || to.placed || from.n >= to.n {
		g.branch(instr{Instr: isa.Instr{Op: isa.Bge, Reg: counter.reg, X: to.operand()}}, &done)
	}
	g.bind(&top)
	g.loopBody(n, &next, &done)
	if g.bind(&next); g.live {
		g.begin(n.at())
		g.add(instr{Instr: isa.Instr{Op: isa.Add, Reg: counter.reg, X: isa.R(counter.reg), Y: isa.K(1)}, generated: true})
		g.branch(instr{Instr: isa.Instr{Op: isa.Blt, Reg: counter.reg, X: to.operand()}, generated: true}, &top)
	}
	g.bind(&done)
	g.release(outer)
}

func (g *generator) leaveRound(n *node) {
	if len(g.loops) == 0 {
		g.errorf(n.place(n.Word.Span), "%s works only inside a while, a loop or a for", n.keyword())
		return
	}
	to := g.loops[len(g.loops)-1].done
	if n.Kind == syntax.Continue {
		to = g.loops[len(g.loops)-1].next
	}
	if n.Cond == nil {
		g.branch(instr{Instr: isa.Instr{Op: isa.Jmp}}, to)
	} else {
		g.branchOn(n, n.Cond, true, to)
	}
}

func (g *generator) returnLine(n *node) {
	if n.Bad {
		return
	}
	var stay mark
	if n.Cond != nil {
		g.branchOn(n, n.Cond, false, &stay)
	}
	g.results = max(g.results, len(n.Args))
	moves := g.arguments(n.Args, n.scope, "a proc returns at most %d values, in r1-r4")
	g.shuffle(moves)
	g.leave(firstRegs(len(moves)), false)
	g.bind(&stay)
}

package asm

import (
	"slices"
	"strings"

	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// move is a value on its way to one of r1-r4.
type move struct {
	to   isa.Reg
	from value
}

// firstRegs returns the registers that carry n arguments or results.
func firstRegs(n int) isa.RegSet { return 1<<(n+1) - 2 }

func (g *generator) call(n *node) {
	e, sc := n.Args[0], n.scope
	if followed, from := g.follow(e, sc); followed.Kind == syntax.ExprApply && from.use != sc.use {
		e, sc = followed, from // a macro was given the whole call
	}
	in := instr{Instr: isa.Instr{Op: isa.Call}, passes: e.Kind == syntax.ExprApply}
	var args []*syntax.Expr
	if in.passes {
		e, args = e.Args[0], e.Args[1:]
	}
	at := place{sc, e.Span}
	target := g.codeAddress(g.simple(e, sc, wordBounds), at)
	if target.isNumber() && !target.derived {
		in.callee = target.symbol
	}
	if in.passes && in.callee != nil && in.callee.kind == symbolProc {
		g.checkArgumentCount(in.callee, len(args), at)
	}
	moves := g.arguments(args, sc, "a call passes at most %d arguments, in r1-r4")
	in.X, in.uses = target.operand(), firstRegs(len(moves))
	if r := in.X.Reg; firstRegs(maxArguments).Has(r) {
		// The register that holds the code's address must outlast the arguments.
		switch {
		case int(r) > len(moves):
		case moves[r-1].isDone():
			r = isa.Zero
		case len(moves) < maxArguments:
			r = isa.Reg(len(moves) + 1)
		default:
			g.errorf(at, "the four arguments would overwrite %s; call through a local", r)
			r = isa.Zero
		}
		if r != isa.Zero {
			moves, in.X = append(moves, move{r, target}), isa.R(r)
		}
	}
	g.shuffle(moves)
	g.add(in)
}

func (g *generator) checkArgumentCount(proc *symbol, given int, at place) {
	if len(proc.node.Decls) == given || proc.node.Bad {
		return
	}
	var params []string
	for _, param := range proc.node.Decls {
		params = append(params, param.Name.Text)
	}
	notes := []Note{{proc.at.location(), "it is defined here"}}
	g.report(Error, at, notes, "%s(%s) takes %s, not %d", proc.name, strings.Join(params, ", "), count(len(params), "argument"), given)
}

func (g *generator) arguments(args []*syntax.Expr, sc *scope, tooMany string) []move {
	moves := g.moves[:0]
	for i, e := range args {
		if i == maxArguments {
			g.errorf(place{sc, e.Span}, tooMany, maxArguments)
			break
		}
		moves = append(moves, move{isa.Reg(i + 1), g.argument(e, sc, wordBounds)})
	}
	return moves
}

// argument evaluates whatever [generator.move] can bring into a register.
func (g *generator) argument(e *syntax.Expr, sc *scope, b bounds) value {
	v, at := g.settled(e, sc), place{sc, e.Span}
	if v.kind == memory {
		g.checkAddress(&v, at)
	} else if v.isNumber() {
		g.fit(&v, b, at)
	} else {
		g.fit(&v, wordBounds, at)
	}
	return v
}

func (m move) isDone() bool { return m.from.isRegister() && m.from.regs[0] == m.to }

// loadOp returns the load that suits the type at an address.
func loadOp(v *value) isa.Op {
	switch t := v.typ.innermost(); {
	case v.symbol != nil && v.symbol.block != nil && v.symbol.block.mixed && v.typ.isArray():
		return loadOp(&value{typ: v.symbol.block.first})
	case t == byteType:
		return isa.Ldb
	case t == sbyteType:
		return isa.Ldsb
	}
	return isa.Ld
}

// move brings a value into a register. Only its first instruction reads others.
func (g *generator) move(to isa.Reg, v value) {
	in := isa.Instr{Op: isa.Add, Reg: to}
	rest := v.n != 0 || v.placed
	switch {
	case v.kind == memory:
		in.Op, in.Mem, rest = loadOp(&v), v.mem(), false
	case v.kind == computed:
		in.Op, in.X, in.Y = v.op, v.x, v.y
	case v.regCount == 2:
		in.X, in.Y = isa.R(v.regs[0]), isa.R(v.regs[1])
	case v.regCount == 1 && rest:
		in.X, in.Y, rest = isa.R(v.regs[0]), isa.K(uint16(v.n)), false
	default:
		in.Op, in.X, rest = isa.Mov, v.operand(), false
	}
	g.add(instr{Instr: in})
	if rest {
		g.add(instr{Instr: isa.Instr{Op: isa.Add, Reg: to, X: isa.R(to), Y: isa.K(uint16(v.n))}})
	}
}

// shuffle does all the moves as if at once.
func (g *generator) shuffle(moves []move) {
	var busy isa.RegSet // what holds, or will hold, a value that is wanted
	for _, m := range moves {
		busy = busy.With(m.to)
	}
	moves = slices.DeleteFunc(moves, move.isDone)
	for parked := 0; len(moves) > 0; {
		if ready := firstUnread(moves); ready >= 0 {
			g.move(moves[ready].to, moves[ready].from)
			moves = slices.Delete(moves, ready, ready+1)
			continue
		}
		// The moves wait for one another, so one value goes aside.
		var read isa.RegSet
		for _, m := range moves {
			read |= m.from.reads()
		}
		m := &moves[slices.IndexFunc(moves, func(m move) bool { return m.from.reads()&busy != 0 })]
		if spare := firstRegs(maxArguments) &^ busy &^ read; spare != 0 {
			g.move(lowest(spare), m.from)
			m.from = register(lowest(spare))
		} else {
			parked++
			m.from = g.park(*m, parked)
		}
	}
}

// firstUnread returns a move whose register no other still reads, or -1.
func firstUnread(moves []move) int {
	return slices.IndexFunc(moves, func(m move) bool {
		return !slices.ContainsFunc(moves, func(other move) bool { return other.to != m.to && other.from.reads().Has(m.to) })
	})
}

// park works out a move's value into a word below sp, which nothing else can
// touch meanwhile, and leaves every register as it was.
func (g *generator) park(m move, slot int) value {
	below := func(words int) value {
		v := register(isa.SP)
		v.kind, v.n = memory, int64(-2*words)
		return v
	}
	old, parked := below(1), below(1+slot)
	if m.from.isRegister() {
		g.add(instr{Instr: isa.Instr{Op: isa.St, Mem: parked.mem(), X: m.from.operand()}})
		return parked
	}
	g.add(instr{Instr: isa.Instr{Op: isa.St, Mem: old.mem(), X: isa.R(m.to)}})
	g.move(m.to, m.from)
	g.add(instr{Instr: isa.Instr{Op: isa.St, Mem: parked.mem(), X: isa.R(m.to)}})
	g.move(m.to, old)
	return parked
}

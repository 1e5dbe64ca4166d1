package lower

import (
	"slices"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// move is a value on its way to one of r1-r4.
type move struct {
	to   isa.Reg
	from check.Value
}

func (g *generator) call(n *check.Node) {
	e, sc := n.Args[0], n.Scope
	if followed, from := g.checker.Follow(e, sc); followed.Kind == syntax.ExprApply && from.Use != sc.Use {
		e, sc = followed, from // a macro was given the whole call
	}
	in := ir.Instr{Op: isa.Call, Origin: ir.Origin{Passes: e.Kind == syntax.ExprApply}}
	var args []*syntax.Expr
	if in.Passes {
		e, args = e.Args[0], e.Args[1:]
	}
	at := sc.At(e.Span)
	target := g.codeAddress(g.simple(e, sc, check.WordBounds), at)
	if callee := target.Symbol; callee != nil && target.IsNumber() && !target.Derived {
		in.Callee = callee.Object
		if in.Passes && callee.Kind == check.SymbolProc {
			g.checker.CheckArgumentCount(callee, len(args), at)
		}
		if in.Passes && callee.IsFunc() {
			in.X = target.Simple()
			g.callFunc(in, callee, args, sc)
			return
		}
	}
	moves := g.arguments(args, sc, "a call passes at most %d arguments, in r1-r4")
	in.X, in.Uses = target.Simple(), ir.FirstRegs(len(moves))
	if r := in.X.Reg.Fixed; ir.FirstRegs(maxArguments).Has(r) {
		// The register that holds the code's address must outlast the arguments.
		switch {
		case int(r) > len(moves):
		case moves[r-1].isDone():
			r = isa.Zero
		case len(moves) < maxArguments:
			r = isa.Reg(len(moves) + 1)
		default:
			g.report.Errorf(at, "the four arguments would overwrite %s; call through a local", r)
			r = isa.Zero
		}
		if r != isa.Zero {
			moves, in.X = append(moves, move{r, target}), ir.R(fixed(r))
		}
	}
	g.shuffle(moves)
	g.add(in)
}

func (g *generator) arguments(args []*syntax.Expr, sc *check.Scope, tooMany string) []move {
	var moves []move
	for i, e := range args {
		if i == maxArguments {
			g.report.Errorf(sc.At(e.Span), tooMany, maxArguments)
			break
		}
		moves = append(moves, move{isa.Reg(i + 1), g.argument(e, sc, check.WordBounds)})
	}
	return moves
}

// argument evaluates whatever [generator.move] can bring into a register.
func (g *generator) argument(e *syntax.Expr, sc *check.Scope, b check.Bounds) check.Value {
	v, at := g.checker.Operand(e, sc), sc.At(e.Span)
	if v.Kind == check.Memory {
		g.checkAddress(&v, at)
		g.checkWidth(&v, e, sc)
	} else if v.IsNumber() {
		g.checker.Fit(&v, b, at)
	} else {
		g.checker.Fit(&v, check.WordBounds, at)
	}
	return v
}

func (m move) isDone() bool { return m.from.IsRegister() && m.from.Regs[0] == fixed(m.to) }

// typeAt returns the type of what lies first at an address, or nil if it is not known.
func typeAt(v *check.Value) *check.Type {
	if v.Symbol != nil && v.Symbol.Block != nil && v.Symbol.Block.Mixed && v.Type.IsArray() {
		return v.Symbol.Block.First.Innermost()
	}
	return v.Type.Innermost()
}

// loadOp returns the load that suits the type at an address.
func loadOp(v *check.Value) isa.Op {
	switch typeAt(v) {
	case check.ByteType:
		return isa.Ldb
	case check.SbyteType:
		return isa.Ldsb
	}
	return isa.Ld
}

// move brings a value into a register. Only its first instruction reads others.
func (g *generator) move(to ir.Reg, v check.Value) {
	in := ir.Instr{Op: isa.Add, Reg: to}
	rest := v.N != 0 || v.IsLate()
	switch {
	case v.Kind == check.Memory:
		in.Op, in.Mem, rest = loadOp(&v), v.Mem(), false
	case v.Kind == check.Computed:
		in.Op, in.X, in.Y = v.Op, v.X, v.Y
	case v.RegCount == 2:
		in.X, in.Y = ir.R(v.Regs[0]), ir.R(v.Regs[1])
	case v.RegCount == 1 && rest:
		in.X, in.Y, rest = ir.R(v.Regs[0]), ir.K(v.Const), false
	default:
		in.Op, in.X, rest = isa.Mov, v.Simple(), false
	}
	g.add(in)
	if rest {
		g.add(ir.Instr{Op: isa.Add, Reg: to, X: ir.R(to), Y: ir.K(v.Const)})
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
			g.move(fixed(moves[ready].to), moves[ready].from)
			moves = slices.Delete(moves, ready, ready+1)
			continue
		}
		// The moves wait for one another, so one value goes aside.
		var read isa.RegSet
		for _, m := range moves {
			read |= m.from.Reads()
		}
		m := &moves[slices.IndexFunc(moves, func(m move) bool { return m.from.Reads()&busy != 0 })]
		if spare := ir.FirstRegs(maxArguments) &^ busy &^ read; spare != 0 {
			g.move(fixed(ir.Lowest(spare)), m.from)
			m.from = check.Register(fixed(ir.Lowest(spare)))
		} else {
			parked++
			m.from = g.putBelow(*m, g.reserved+1+parked)
		}
	}
}

// firstUnread returns a move whose register no other still reads, or -1.
func firstUnread(moves []move) int {
	return slices.IndexFunc(moves, func(m move) bool {
		return !slices.ContainsFunc(moves, func(other move) bool { return other.to != m.to && other.from.Reads().Has(m.to) })
	})
}

// putBelow works out a move's value into a word below sp, which nothing else can
// touch meanwhile, and leaves every register as it was.
func (g *generator) putBelow(m move, words int) check.Value {
	below := func(words int) check.Value {
		v := check.Register(fixed(isa.SP))
		v.Kind, v.N = check.Memory, int64(-2*words)
		return v
	}
	old, parked := below(g.reserved+1), below(words)
	if m.from.IsRegister() || m.from.IsNumber() {
		g.add(ir.Instr{Op: isa.St, Mem: parked.Mem(), X: m.from.Simple()})
		return parked
	}
	g.add(ir.Instr{Op: isa.St, Mem: old.Mem(), X: ir.R(fixed(m.to))})
	g.move(fixed(m.to), m.from)
	g.add(ir.Instr{Op: isa.St, Mem: parked.Mem(), X: ir.R(fixed(m.to))})
	g.move(fixed(m.to), old)
	return parked
}

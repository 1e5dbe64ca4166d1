package lower

import (
	"kocka/cart"
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// function hands a func to its own front end.
func (l *lowerer) function(s *check.Symbol) {
	l.program.HasFuncs = true
	checked := l.funcs.Func(s)
	if l.report.Errors == 0 && !l.checker.Files.Incomplete {
		l.code[s] = l.compiler.Func(checked)
	} else {
		l.code[s] = &ir.Routine{Object: s.Object}
	}
}

// collectSupport takes in the run-time support that funcs have needed.
func (l *lowerer) collectSupport() {
	l.program.Files = l.checker.Files.Files
	for _, nodes := range l.checker.SupportNodes {
		check.Each(nodes, func(n *check.Node) {
			l.gather(n)
			if n.Kind == syntax.Proc {
				l.routines = append(l.routines, n.Symbols[0])
			}
		})
	}
}

// callFunc is a proc's call of a func, whose arguments may be wide, and may be more than r1-r4 hold.
func (g *generator) callFunc(in ir.Instr, callee *check.Symbol, args []*syntax.Expr, sc *check.Scope) {
	signature := g.checker.Signature(callee)
	var words []check.Value
	for i, e := range args[:min(len(args), len(signature.Params), check.MaxArguments)] {
		if kind := signature.Params[i].NumberKind(); kind.Wide() {
			low, high := g.wideArgument(e, sc, kind)
			words = append(words, low, high)
		} else {
			words = append(words, g.argument(e, sc, check.WordBounds))
		}
	}
	room := cart.ArgumentHome(max(len(words), check.Words(signature.Results))).Offset
	var moves []move
	g.reserved = room / 2
	for i, word := range words {
		if home := cart.ArgumentHome(i); home.OnStack() {
			g.putBelow(move{isa.FirstArg, word}, (room-home.Offset)/2)
		} else {
			moves = append(moves, move{home.Reg, word})
		}
	}
	in.Uses = ir.FirstRegs(len(moves))
	g.shuffle(moves)
	g.reserved = 0
	g.moveStack(isa.Sub, room)
	g.add(in)
	g.moveStack(isa.Add, room)
}

func (g *generator) moveStack(op isa.Op, bytes int) {
	if sp := fixed(isa.SP); bytes > 0 {
		g.add(ir.Instr{Op: op, Reg: sp, X: ir.R(sp), Y: ir.K(ir.Const{N: int64(bytes)})})
	}
}

// wideArgument returns the two words that a proc gives for a func's long, slong or real.
func (g *generator) wideArgument(e *syntax.Expr, sc *check.Scope, kind numbers.Kind) (low, high check.Value) {
	word := func(n int64) check.Value { return check.Value{Kind: check.Sum, Const: ir.Const{N: int64(uint16(n))}} }
	v, at := g.checker.AnyOperand(e, sc), sc.At(e.Span)
	constant, isConstant := v.Constant()
	switch read := g.readType(&v, e, sc); {
	case isConstant && kind == numbers.Real:
		fixed, _ := g.checker.Fixed(constant, at)
		return word(fixed), word(fixed >> 16)
	case isConstant:
		v = g.checker.Operand(e, sc)
		g.checker.Fit(&v, check.LongBounds, at)
		return word(v.N), word(v.N >> 16)
	case isWide(read) && (read == check.RealType) == (kind == numbers.Real):
		g.checkAddress(&v, at)
		high = v
		high.N += 2
		return v, high
	case isWide(read):
		g.report.Errorf(at, "%s is a %s, but this parameter is a %s; only a func converts between them", at.Quote(), read, kind)
	case v.Kind == check.Sum && v.Type.IsNumber() && isWide(v.Type):
		g.report.Errorf(at, "a func takes a %s itself, and not its address; write [%s]", kind, at.Quote())
	case kind == numbers.Real:
		return word(0), g.argument(e, sc, check.WordBounds)
	case kind == numbers.Long:
		return g.argument(e, sc, check.WordBounds), word(0)
	case v.IsRegister():
		return v, check.Value{Kind: check.Computed, Derived: true, Op: isa.Sar, X: v.Simple(), Y: ir.K(ir.Const{N: 15})}
	case v.Kind != check.Invalid:
		g.report.Errorf(at, "for an slong, pass a constant, a register or a 32-bit variable; work this out in a register first")
	}
	return word(0), word(0)
}

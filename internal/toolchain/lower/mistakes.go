package lower

import (
	"slices"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// foreignWords says what to write for the words of other processors and languages.
var foreignWords = map[string]string{
	"inc": "add r1, 1", "dec": "sub r1, 1", "neg": "sub r1, 0, r1", "not": "xor r1, -1", "clr": "mov r1, 0",
	"cmp": "if r1 < r2, or blt r1, r2, label, as there are no flags",
	"jz":  "beq r1, 0, label", "jnz": "bne r1, 0, label", "je": "beq r1, r2, label", "jne": "bne r1, r2, label",
	"goto": "jmp label", "jsr": "call name", "rts": "return", "lda": "ld r1, [address]", "sta": "st [address], r1",
	"elif": "else if", "elseif": "else if", "endif": "end", "endp": "end", "endm": "end",
	"db": "data name: byte = 1, 2", "dw": "data name: word = 1, 2", "func": "proc name", "function": "proc name", "def": "proc name",
}

// checkOrder reports a load or a store whose operands have changed places.
func (g *generator) checkOrder(n *check.Node, op isa.Op) bool {
	info := op.Info()
	place := slices.Index(info.Operands, isa.OperandMem)
	if place < 0 || n.Args[place].Kind == syntax.ExprMemory || n.Args[1-place].Kind != syntax.ExprMemory {
		return true
	}
	first, second := n.Place(n.Args[0].Span), n.Place(n.Args[1].Span)
	g.report.Errorf(first, "where the value goes comes first: %s %s, %s", op, second.Quote(), first.Quote())
	return false
}

// checkJoiner reports && or || between two comparisons, where it would be
// part of the first one's constant.
func (g *generator) checkJoiner(right *syntax.Expr, sc *check.Scope) bool {
	if right.Kind != syntax.ExprChain || right.Ops[0].Kind != syntax.AndAnd && right.Ops[0].Kind != syntax.OrOr || !g.variesAtRunTime(right, sc) {
		return true
	}
	g.report.Errorf(sc.At(right.Ops[0].Span), `comparisons are joined by "and" and "or", not by %s`, right.Ops[0].Kind)
	return false
}

// checkMask warns of "a & MASK == 0", which tests a against MASK == 0.
func (g *generator) checkMask(c syntax.Comparison, sc *check.Scope) {
	if c.Branch != isa.Bany || c.Right.Kind != syntax.ExprChain || g.report.Errors > 0 {
		return
	}
	if op := c.Right.Ops[0]; (op.Kind == syntax.Equal || op.Kind == syntax.NotEqual) && c.Right.Start == c.Right.Args[0].Start {
		g.report.Warnf(sc.At(op.Span), "this %s is part of the mask; write a & MASK for any of its bits, and a !& MASK for none", op.Kind)
	}
}

// variesAtRunTime reports whether an expression names a register or reads memory.
func (g *generator) variesAtRunTime(e *syntax.Expr, sc *check.Scope) bool {
	if s := g.checker.NamedSymbol(e, sc); s != nil {
		return s.Kind == check.SymbolLocal
	}
	operand, _ := g.checker.Follow(e, sc)
	return operand.Kind == syntax.ExprRegister || operand.Kind == syntax.ExprMemory ||
		e.Kind != syntax.ExprApply && slices.ContainsFunc(e.Args, func(arg *syntax.Expr) bool { return g.variesAtRunTime(arg, sc) })
}

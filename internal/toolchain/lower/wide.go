package lower

import (
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// readType returns the type of the number that an operand reads from memory, or nil if it is not known.
func (g *generator) readType(v *check.Value, e *syntax.Expr, sc *check.Scope) *check.Type {
	t := typeAt(v)
	if v.Kind != check.Memory || !t.IsNumber() {
		return nil
	}
	// A sum keeps its type, but [score + 2] is only the high word.
	e, sc = g.checker.Follow(e, sc)
	if t.Size > 2 && e.Kind == syntax.ExprMemory {
		if offset := g.plainOffset(e.Args[0], sc); offset%int64(t.Size) != 0 && (v.Type.IsArray() || offset < int64(t.Size)) {
			return nil
		}
	}
	return t
}

// plainOffset adds up the terms of a sum that are neither addresses, fields nor registers.
func (g *generator) plainOffset(e *syntax.Expr, sc *check.Scope) (offset int64) {
	if v := g.checker.Eval(e, sc); v.IsNumber() && v.Type == nil && !v.IsLate() {
		return v.N
	}
	e, sc = g.checker.Follow(e, sc)
	for i := 0; e.Kind == syntax.ExprChain && i < len(e.Args); i++ {
		if i > 0 && e.Ops[i-1].Kind == syntax.Minus {
			offset -= g.plainOffset(e.Args[i], sc)
		} else {
			offset += g.plainOffset(e.Args[i], sc)
		}
	}
	return offset
}

func isWide(t *check.Type) bool { return t != nil && t.Size > 2 }

// checkWidth warns of a 32-bit number in memory, where one word is taken.
func (g *generator) checkWidth(v *check.Value, e *syntax.Expr, sc *check.Scope) {
	if t := g.readType(v, e, sc); isWide(t) {
		e, sc = g.checker.Follow(e, sc)
		at := sc.At(e.Span)
		g.report.Warnf(at, "%s is a %s, but only its low word is taken here; name the word with .lo or .hi, or write %s for its address",
			at.Quote(), t, strings.TrimSuffix(strings.TrimPrefix(at.Quote(), "["), "]"))
	}
}

// comparedProbes returns the two sides of an expect. If either has 32 bits, both get a type.
func (g *generator) comparedProbes(c syntax.Comparison, sc *check.Scope) (probes []ir.Probe) {
	sides := [...]*syntax.Expr{c.Left, c.Right}
	var values [len(sides)]check.Value
	var types [len(sides)]*check.Type
	for i, e := range sides {
		values[i] = g.checker.Operand(e, sc)
		types[i] = g.readType(&values[i], e, sc)
	}
	if !isWide(types[0]) && !isWide(types[1]) {
		return []ir.Probe{g.probe(c.Left, sc, boundsOf(c.Branch)), g.probe(c.Right, sc, boundsOf(c.Branch))}
	}
	for i, e := range sides {
		v, other := values[i], &values[1-i]
		switch {
		case isWide(types[i]):
			// A long is also used for signed numbers, which comparing it with one shows.
			t := described(types[i])
			if t.Kind == cart.KindUnsigned && other.IsNumber() && !other.IsLate() && (other.N < 0 || other.N == 0 && c.Branch == isa.Blt) {
				t = cart.SLongType
			}
			g.checkAddress(&v, sc.At(e.Span))
			low := g.probeOf(v, e, sc, check.WordBounds)
			v.Const = g.checker.Fold("+", sc.At(e.Span), func(n []int64) (int64, error) { return n[0] + 2, nil }, v.Const).Const
			low.Type = t
			probes = append(probes, low, ir.Probe{Op: isa.Ld, Sum: v.Mem(), High: true})
		case v.IsNumber() && !v.IsLate():
			g.checker.Fit(&v, check.LongBounds, sc.At(e.Span))
			low := g.probeOf(v, e, sc, check.WordBounds)
			low.Sum.Offset.N, low.Type = int64(uint16(v.N)), new(cart.Debug).Type(cart.Long)
			if v.N < 0 {
				low.Type = cart.SLongType
			}
			probes = append(probes, low, ir.Probe{Op: isa.Mov, Sum: ir.Mem{Offset: ir.Const{N: int64(uint16(v.N >> 16))}}, High: true})
		default:
			probe := g.probe(e, sc, check.WordBounds)
			probe.Type = new(cart.Debug).Type(cart.Word)
			if types[i] != nil {
				probe.Type = described(types[i])
			} else if types[1-i].Kind != cart.KindUnsigned {
				probe.Type = new(cart.Debug).Type(cart.SWord)
			}
			probes = append(probes, probe)
		}
	}
	return probes
}

// described returns a number's type as a test's runner needs it.
func described(t *check.Type) cart.Type { return cart.Type{Kind: t.Kind, Name: t.Name, Size: t.Size} }

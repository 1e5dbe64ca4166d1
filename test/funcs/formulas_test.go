package funcs

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// formula is an expression, as source and as the model's way to work it out.
type formula struct {
	text string
	kind kind
	eval func(*run) number
}

// place is something that can be assigned to. locate works out its index, if it has one.
type place struct {
	text   string
	kind   kind
	locate func(*run) *number
}

func (p place) value() formula {
	return formula{p.text, p.kind.used(), func(r *run) number { return number{p.kind.used(), p.locate(r).n} }}
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// edgy returns a number of a type that is often at an edge of some type's range.
func (g *generator) edgy(k kind) int64 {
	edge := pick[int64](g, 0, 0, 2, 8, 128, 256, 1<<15, 1<<16, 1<<24, 1<<31) + g.Int64N(3) - 1
	return k.wrap(pick(g, edge, -edge, g.Int64(), g.Int64N(100), g.Int64N(1<<18)-1<<17)).n
}

func literal(x number) formula {
	text := fmt.Sprint(x.n)
	if x.kind == realKind {
		text = strings.TrimRight(big.NewRat(x.n, one).FloatString(16), "0") + "0"
	}
	if x.n < 0 {
		text = "(" + text + ")"
	}
	return formula{text, x.kind, func(*run) number { return x }}
}

// beside returns an operand to stand beside a value: a formula, or now and then a constant.
func (g *generator) beside(other kind, depth int, kinds []kind) formula {
	if g.IntN(3) > 0 {
		return g.formulaOf(pick(g, kinds...), depth)
	}
	k := pick(g, append([]kind{other}, kinds...)...)
	if k == realKind {
		return literal(number{k, g.edgy(k)})
	}
	n := g.edgy(k)
	return literal(number{constantKind(n, other), n})
}

// operands returns two operands, of which at least one is not a constant.
func (g *generator) operands(depth int, kinds []kind) (x, y formula) {
	x = g.formulaOf(pick(g, kinds...), depth)
	y = g.beside(x.kind, depth, kinds)
	if g.IntN(4) == 0 {
		return y, x
	}
	return x, y
}

func binary(op string, x, y formula) formula {
	k := resultKind(x.kind, y.kind)
	if op == "<<" || op == ">>" {
		k = x.kind
	}
	return formula{"(" + x.text + " " + op + " " + y.text + ")", k, func(r *run) number { return arithmetic(op, x.eval(r), y.eval(r)) }}
}

func converted(k kind, x formula) formula {
	return formula{k.name + "(" + x.text + ")", k.used(), func(r *run) number { return k.convert(x.eval(r)) }}
}

// formulaOf returns a formula of a type, which is never a constant.
func (g *generator) formulaOf(k kind, depth int) formula {
	var f formula
	for range 3 {
		f = g.formula(depth)
		if f.kind == k {
			return f
		}
	}
	return converted(k, f)
}

// small returns an sword from 0 to a mask.
func (g *generator) small(mask int64, depth int) formula {
	return binary("&", g.formulaOf(sword, depth), literal(number{sword, mask}))
}

// nonzero keeps most divisions from ending the program.
func (g *generator) nonzero(x formula, other kind) formula {
	if g.IntN(200) == 0 && strings.ContainsAny(x.text, "abcdefghijklmnopqrstuvwxyz") {
		return x
	}
	if g.IntN(2) == 0 {
		n := pick[int64](g, 1, 2, 3, 7, 10, 16, 256, 1000, 32768, 65536, 100000, -1, -2, -5)
		return literal(number{constantKind(n, other), n})
	}
	x = g.formula(1)
	if x.kind == realKind {
		return binary("+", x, literal(number{realKind, 12345}))
	}
	return binary("|", x, literal(number{x.kind, 1}))
}

func (g *generator) formula(depth int) formula {
	if depth <= 0 {
		return g.place(0, false).value()
	}
	depth -= 1 + g.IntN(2)
	switch g.IntN(16) {
	case 0, 1, 2, 3:
		x, y := g.operands(depth, valueKinds)
		return binary(pick(g, "+", "-", "*"), x, y)
	case 4:
		x := g.formula(depth)
		return binary(pick(g, "/", "%"), x, g.nonzero(g.formula(0), x.kind))
	case 5, 6:
		x, y := g.operands(depth, wholeKinds)
		return binary(pick(g, "&", "|", "^", "&^"), x, y)
	case 7:
		count := pick(g, g.small(pick[int64](g, 15, 63), depth), literal(number{sword, g.Int64N(35)}))
		return binary(pick(g, "<<", ">>"), g.formulaOf(pick(g, wholeKinds...), depth), count)
	case 8, 9:
		return g.condition(depth)
	case 10:
		return g.unary(g.formula(depth))
	case 11:
		return converted(pick(g, storedKinds...), g.formula(depth))
	case 12:
		return g.builtin(depth)
	case 13:
		return g.place(depth, false).value()
	}
	return g.callFormula(depth)
}

func (g *generator) unary(x formula) formula {
	if x.kind != realKind && g.IntN(2) == 0 {
		return formula{"(^" + x.text + ")", x.kind, func(r *run) number { return x.kind.wrap(^x.eval(r).n) }}
	}
	return formula{"(-" + x.text + ")", x.kind, func(r *run) number { return x.kind.wrap(-x.eval(r).n) }}
}

func (g *generator) condition(depth int) formula {
	if depth > 0 && g.IntN(3) == 0 {
		x, y := pick(g, g.formula, g.condition)(depth-1), g.condition(depth-1)
		switch g.IntN(3) {
		case 0:
			return formula{"(" + x.text + " and " + y.text + ")", sword, func(r *run) number { return truth(x.eval(r).n != 0 && y.eval(r).n != 0) }}
		case 1:
			return formula{"(" + x.text + " or " + y.text + ")", sword, func(r *run) number { return truth(x.eval(r).n != 0 || y.eval(r).n != 0) }}
		}
		return formula{"(not " + x.text + ")", sword, func(r *run) number { return truth(x.eval(r).n == 0) }}
	}
	op := pick(g, "==", "!=", "<", "<=", ">", ">=")
	x, y := g.operands(depth, valueKinds)
	return formula{"(" + x.text + " " + op + " " + y.text + ")", sword, func(r *run) number { return truth(compare(op, x.eval(r), y.eval(r))) }}
}

// applied returns a built-in's call. The model's function takes and gives true values, in 65,536ths.
func applied(name string, k kind, model func(x []int64) int64, args ...formula) formula {
	return formula{name + "(" + texts(args) + ")", k, func(r *run) number {
		var values []int64
		for _, arg := range args {
			values = append(values, arg.eval(r).scaled())
		}
		return k.fromScaled(model(values))
	}}
}

func texts(list []formula) string {
	var parts []string
	for _, f := range list {
		parts = append(parts, f.text)
	}
	return strings.Join(parts, ", ")
}

func (g *generator) builtin(depth int) formula {
	x := g.formula(depth)
	low := g.Int64N(100)
	switch g.IntN(7) {
	case 0:
		return applied("abs", x.kind, func(v []int64) int64 { return max(v[0], -v[0]) }, x)
	case 1:
		y := g.beside(x.kind, depth, valueKinds)
		return applied("min", resultKind(x.kind, y.kind), slices.Min, x, y)
	case 2:
		y := g.beside(x.kind, depth, valueKinds)
		return applied("max", resultKind(x.kind, y.kind), slices.Max, x, y)
	case 3:
		return applied("clamp", x.kind, func(v []int64) int64 { return min(max(v[0], v[1]), v[2]) },
			x, literal(number{sword, low}), literal(number{sword, low + g.Int64N(1000)}))
	case 4:
		return applied("wrap", x.kind, func(v []int64) int64 { return (v[0]%v[1] + v[1]) % v[1] }, x, literal(number{sword, pick(g, low+1, 64, 320)}))
	case 5:
		positive := applied("max", x.kind, slices.Max, x, literal(number{sword, 0}))
		return applied("sqrt", x.kind, func(v []int64) int64 { return new(big.Int).Sqrt(new(big.Int).Lsh(big.NewInt(v[0]), 16)).Int64() }, positive)
	}
	name := pick(g, "floor", "round")
	half := map[string]int64{"round": one / 2}[name]
	return applied(name, sword, func(v []int64) int64 { return v[0] + half }, g.formulaOf(realKind, depth))
}

// place returns a local, a variable, an element or a field.
func (g *generator) place(depth int, toAssign bool) place {
	if local := pick(g, g.locals...); g.IntN(5) < 3 && !(toAssign && local.fixed) {
		return place{local.name, local.kind, func(r *run) *number { return r.top()[local.name] }}
	}
	k := pick(g, storedKinds...)
	index := literal(number{sword, g.Int64N(arrayLength)})
	if depth > 0 {
		index = g.small(arrayLength-1, depth-1)
	}
	element := func(array string) func(*run) *number {
		return func(r *run) *number { return r.global(fmt.Sprint(array, index.eval(r).n, k.name)) }
	}
	switch g.IntN(4) {
	case 0:
		return place{"many_" + k.name + "[" + index.text + "]", k, element("many")}
	case 1:
		return place{"things[" + index.text + "].a_" + k.name, k, element("things")}
	case 2:
		return place{"thing.a_" + k.name, k, func(r *run) *number { return r.global(fmt.Sprint("things", r.top()["thing"].n, k.name)) }}
	}
	return place{"one_" + k.name, k, func(r *run) *number { return r.global(k.name) }}
}

// assignable returns a formula that may be assigned to a type as it stands.
func (g *generator) assignable(k kind, depth int) formula {
	if g.IntN(6) == 0 {
		return literal(number{k.used(), g.edgy(k)})
	}
	x := g.formula(depth)
	if k != realKind && (x.kind == realKind || x.kind.bits == 32 && k.bits < 32) {
		return converted(k, x)
	}
	return x
}

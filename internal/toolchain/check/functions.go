package check

import (
	"math"
	"strings"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/words"
)

// evalApply works out a built-in function, or Type(address).
func (c *Checker) evalApply(e *syntax.Expr, sc *Scope) Value {
	callee, args, at := e.Args[0], e.Args[1:], sc.At(e.Args[0].Span)
	if c.SpellsType(callee, sc) && len(args) == 1 {
		v, t := c.AnyOperand(args[0], sc), c.TypeOf(callee, sc)
		if x, known := v.Constant(); known && (t == RealType || t.IsNumber() && x.Real != nil) {
			return c.convertConstant(x, t, at)
		}
		if v.Kind != Sum && v.Kind != Invalid {
			c.report.Errorf(sc.At(args[0].Span), "only an address can be given a type")
		}
		v.Type = t
		if t == nil || v.Kind != Sum {
			return Value{}
		}
		return v
	}
	name := strings.ToLower(callee.Name.Text)
	switch known := words.Find(name, words.Functions); {
	case callee.Kind != syntax.ExprName || known == nil && c.Find(callee.Name.Text, sc) != nil:
		c.report.Errorf(at, "%s is not a built-in function; only a call line runs a proc", at.Quote())
	case known == nil:
		c.Undefined(callee.Name, sc, "there is no function %s%s", words.Names(words.Functions), SymbolStruct)
	case len(args) != known[0].Arguments():
		c.report.Errorf(at, "%s takes %s, not %d", name, diag.Count(known[0].Arguments(), "argument"), len(args))
	case name == "sizeof" || name == "len":
		return c.extent(args[0], sc, name == "len")
	case name == "bits":
		v := c.NumberOf(args[0], sc)
		low := c.Fold(name, at, func(args []int64) (int64, error) { return args[0] & math.MaxUint16, nil }, v.Const)
		return Value{Kind: v.Kind, Const: low.Const, AnyWord: true}
	case name == "defined":
		if args[0].Kind == syntax.ExprName {
			s := c.Lookup(args[0].Name.Text, sc)
			return number(syntax.Truth(s != nil && s != c.later.Find(s.Name)))
		}
		c.report.Errorf(sc.At(args[0].Span), "defined takes a name")
	default:
		return c.numericFunction(name, args, sc, at)
	}
	return Value{}
}

// extent works out sizeof or len, neither of which needs its subject in the cartridge.
func (c *Checker) extent(e *syntax.Expr, sc *Scope, inElements bool) Value {
	var t *Type
	literal, _ := c.Follow(e, sc)
	switch s := c.NamedSymbol(e, sc); {
	case literal.Kind == syntax.ExprString:
		return number(int64(len(literal.Name.Text)))
	case s != nil && (s.Kind == SymbolAsset || s.Kind == SymbolLocal && s.typeExpr != nil):
		c.Resolve(s, sc.At(e.Span))
		t = s.Type
	case c.SpellsType(e, sc):
		t = c.TypeOf(e, sc)
	default:
		user := c.evaluation.user
		c.evaluation.user = nil
		v := c.typedAddress(e, sc, "has no size")
		c.evaluation.user = user
		t = v.Type
		if v.Symbol.IsSound() && t == v.Symbol.Type && !inElements {
			return number(int64(len(v.Symbol.Asset.Bytes))) // a song is longer than its type
		}
	}
	switch {
	case t == nil:
		return Value{}
	case !inElements:
		return number(int64(t.Size))
	case t.IsArray() || t.IsPool():
		return number(int64(t.Len))
	}
	return number(1)
}

func (c *Checker) numericFunction(name string, args []*syntax.Expr, sc *Scope, at diag.Place) Value {
	limits := Bounds{"a part of a colour", 0, math.MaxUint8}
	if name == "sin" {
		limits = LongBounds
	}
	var numbers []ir.Const
	for _, arg := range args {
		v := c.NumberOf(arg, sc)
		c.Fit(&v, limits, sc.At(arg.Span))
		if v.Kind != Invalid {
			numbers = append(numbers, ir.Const{N: min(max(v.N, limits.Least), limits.Most), Late: v.Late})
		}
	}
	if len(numbers) < len(args) {
		return Value{}
	}
	return c.Fold(name, at, func(n []int64) (int64, error) {
		if name == "sin" {
			return syntax.Sine(n[0], n[1]), nil
		}
		return syntax.RGB(n[0], n[1], n[2]), nil
	}, numbers...)
}

package check

import (
	"kocka/cart"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

func (t *Type) IsRef() bool { return t != nil && t.Kind == cart.KindRef }

func (t *Type) IsPool() bool { return t != nil && t.Kind == cart.KindPool }

// PoolLayout says where the parts of a pool are.
func (t *Type) PoolLayout() cart.PoolLayout { return cart.NewPoolLayout(t.Elem.Size, t.Len) }

// Held returns what a func's local of the type holds: a number itself, or else a reference.
func (t *Type) Held() *Type {
	if t == nil || t.IsNumber() {
		return t
	}
	if t.ref == nil {
		t.ref = &Type{Kind: cart.KindRef, Name: "ref " + t.String(), Size: 2, Elem: t}
	}
	return t.ref
}

// refType works out "ref T". A struct may refer to itself, so T may have to wait
// until the definitions that are under way have been finished.
func (c *Checker) refType(target *syntax.Expr, sc *Scope) *Type {
	s := c.NamedSymbol(target, sc)
	if s != nil && s.Kind == SymbolStruct && s.State != Done && len(c.evaluation.resolving) > 0 {
		if s.ref == nil {
			s.ref = &Type{Kind: cart.KindRef, Name: "ref " + s.Name, Size: 2}
			c.evaluation.referred = append(c.evaluation.referred, s)
		}
		return s.ref
	}
	t := c.TypeOf(target, sc)
	if t.IsNumber() {
		c.report.Errorf(sc.At(target.Span), "a ref refers to a struct, not to a %s; keep the address of a number in a word", t)
		return nil
	}
	return t.Held()
}

// resolveReferred works out the structs that refType left for later.
func (c *Checker) resolveReferred() {
	if c.evaluation.resolvingReferred {
		return
	}
	c.evaluation.resolvingReferred = true
	for i := 0; i < len(c.evaluation.referred); i++ {
		s := c.evaluation.referred[i]
		c.Resolve(s, s.At)
	}
	c.evaluation.referred, c.evaluation.resolvingReferred = nil, false
}

// poolType works out "pool T[N]".
func (c *Checker) poolType(room *syntax.Expr, sc *Scope) *Type {
	array, at := c.TypeOf(room, sc), sc.At(room.Span)
	switch {
	case !array.IsArray():
		return nil
	case array.Elem.IsNumber():
		c.report.Errorf(at, "a pool holds records, not a %s; declare a struct for them", array.Elem)
		return nil
	case array.PoolLayout().Size > isa.DataSize:
		c.report.Errorf(at, "this pool takes %d bytes; the limit for all data and variables is %d", array.PoolLayout().Size, isa.DataSize)
		return nil
	case array.pool == nil:
		array.pool = &Type{
			Kind: cart.KindPool, Name: "pool " + array.String(), Size: array.PoolLayout().Size, depth: array.depth, Elem: array.Elem, Len: array.Len,
		}
	}
	return array.pool
}

package typed

import (
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
)

// place returns what lies at an address, as a part of some symbol or of none.
func (c *Checker) place(address *Expr, t *check.Type, root *check.Symbol) *Expr {
	if t.IsRef() && t.Elem == nil {
		return c.invalid()
	} else if t.IsNumber() {
		return c.node(Expr{Op: Load, X: address, Stored: t, Type: usedAs(t), Symbol: root})
	}
	address.Type, address.Record, address.Symbol = t.Held(), true, root
	return address
}

// record returns what a reference refers to. It leaves any other value as it is.
func (c *Checker) record(x *Expr) *Expr {
	switch {
	case !x.Type.IsRef() || x.Record:
		return x
	case x.Type.Elem == nil:
		return c.invalid()
	}
	if x.Op == ReadLocal {
		x.Local.followed = true
	}
	return c.like(x, c.node(Expr{Op: NonNull, X: c.typed(x), Type: x.Type, Record: true}))
}

func (c *Checker) addressOf(x *Expr) *Expr {
	switch {
	case x.Op == Invalid:
		return x
	case x.Op == Load:
		return c.node(Expr{Op: Convert, X: x.X, Stored: check.WordType, Type: check.WordType})
	case x.Type.IsRef() || x.Op == Number && x.Symbol != nil && x.Symbol.Kind != check.SymbolAsset:
		if x.Type == check.CodeType {
			return x
		}
		return c.node(Expr{Op: Convert, X: c.typed(x), Stored: check.WordType, Type: check.WordType})
	case x.Op == ReadLocal:
		return c.fail(x.at(), "local %s has no address, as it may be in a register; make it a var", x.Text())
	}
	return c.fail(x.at(), "%s has no address; only a variable, data, a field, an element or a port has one", x.Text())
}

func (c *Checker) offset(address *Expr, bytes int) *Expr {
	return c.node(Expr{Op: Offset, X: address, Const: ir.Const{N: int64(bytes)}, Type: check.WordType})
}

// isMember reports whether what follows a dot is an offset, a label or a figure of an asset.
func (c *Checker) isMember(e *syntax.Expr, sc *check.Scope) bool {
	base := e.Args[0]
	if owner := c.names.NamedSymbol(base, sc); owner != nil {
		return owner.Kind == check.SymbolStruct || owner.Kind == check.SymbolAsset || owner.IsCode() || owner.Labels.Find("."+e.Name.Text) != nil
	}
	return base.Kind == syntax.ExprField && c.isMember(base, sc) && c.names.Eval(base, sc).Symbol == nil
}

func (c *Checker) field(e *syntax.Expr, sc *check.Scope) *Expr {
	at, name := sc.At(e.Name.Span), e.Name.Text
	if c.isMember(e, sc) {
		if base := e.Args[0]; c.Observe != nil && base.Kind == syntax.ExprName {
			c.Observe(sc.At(base.Span), c.names.Lookup(base.Name.Text, sc), nil)
		}
		return c.fromValue(c.names.Eval(e, sc), at, false)
	}
	addresses := c.addresses
	c.addresses = false
	x := c.record(c.value(e.Args[0], sc))
	c.addresses = addresses
	if x.Op == Invalid {
		return x
	}
	t := x.declaredType()
	if addresses && t.IsArray() {
		t = t.Innermost()
	}
	field := t.Fields.Find(name)
	if field == nil {
		return c.noField(x, t, e.Name, sc)
	}
	c.names.Refer(at, field)
	if c.Observe != nil {
		c.Observe(at, field, field.Type)
	}
	switch {
	case x.Record:
		return c.place(c.offset(x, field.Offset), field.Type, x.Symbol)
	case x.Op == Load:
		return c.place(c.offset(x.X, field.Offset), field.Type, x.Symbol)
	}
	return c.node(Expr{Op: Half, X: x, Const: ir.Const{N: int64(field.Offset / 2)}, Type: field.Type})
}

func (c *Checker) noField(x *Expr, t *check.Type, name syntax.Name, sc *check.Scope) *Expr {
	at := sc.At(name.Span)
	switch {
	case t.IsArray() || t.IsPool():
		return c.fail(at, "%s is %s, which has no fields; pick one element, as in %[1]s[i].%[3]s, or write len(%[1]s) for their number", x.Text(), x.described(), name.Text)
	case t.Fields == nil && x.Op == ReadLocal:
		return c.fail(at, "%s is %s, which has no fields; to refer to a record, declare it as %[1]s: SomeStruct", x.Text(), x.described())
	case t.Fields == nil:
		return c.fail(at, "%s is %s, which has no fields; SomeStruct(%[1]s) gives an address a type", x.Text(), x.described())
	}
	c.names.NoField(t, nil, name.Text, at)
	return c.invalid()
}

func (c *Checker) element(e *syntax.Expr, sc *check.Scope) *Expr {
	if literal, _ := c.names.Follow(e.Args[0], sc); literal.Kind == syntax.ExprString {
		return c.character(e, sc, literal.Name.Text)
	}
	return c.index(c.record(c.value(e.Args[0], sc)), c.expr(e.Args[1], sc))
}

// character checks "text"[i]. With a constant index it puts no string in the cartridge.
func (c *Checker) character(e *syntax.Expr, sc *check.Scope, text string) *Expr {
	index := c.expr(e.Args[1], sc)
	if index.Op == exact {
		return c.fromValue(c.names.Eval(e, sc), sc.At(e.Span), false)
	}
	array := c.value(e.Args[0], sc)
	t := c.names.ArrayOf(check.ByteType, int64(len(text)), sc.At(e.Span))
	if t == nil || array.Op == Invalid {
		return c.invalid()
	}
	return c.index(c.place(array, t, array.Symbol), index)
}

func (c *Checker) index(array, index *Expr) *Expr {
	index = c.number(index)
	if array.Op == Invalid || index.Op == Invalid {
		return c.invalid()
	}
	t := array.declaredType()
	if !t.IsArray() && !t.IsPool() {
		return c.fail(array.at(), "%s is %s, not an array; byte_at(address) and word_at(address) read any address", array.Text(), array.described())
	}
	stride := t.Elem.Size
	if t.IsPool() {
		stride = t.PoolLayout().Stride
	}
	if index.Op != Number || index.Const.Late != nil {
		element := c.node(Expr{Op: Element, X: array, Y: index, Stored: t, Const: ir.Const{N: int64(stride)}, Type: check.WordType})
		return c.place(element, t.Elem, array.Symbol)
	}
	i := index.Const.N
	if index.Kind() == numbers.Real {
		i >>= 16
	}
	if i < 0 || i >= int64(t.Len) {
		return c.fail(index.at(), "index %d is outside %s, whose elements are 0 to %d", i, t, t.Len-1)
	}
	return c.place(c.offset(array, int(i)*stride), t.Elem, array.Symbol)
}

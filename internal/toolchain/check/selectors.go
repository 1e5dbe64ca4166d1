package check

import (
	"fmt"
	"strings"

	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
)

// evalField works out Struct.field, address.field, asset.width and owner.label.
func (c *Checker) evalField(e *syntax.Expr, sc *Scope) Value {
	base, at := e.Args[0], sc.At(e.Name.Span)
	if owner := c.NamedSymbol(base, sc); owner != nil {
		if v, found := c.member(owner, e.Name.Text, at); found {
			return v
		}
	}
	var v Value
	if !c.SpellsType(base, sc) {
		v = c.typedAddress(base, sc, "has no fields")
	} else if t := c.TypeOf(base, sc); t != nil {
		v = Value{Kind: Sum, Type: t, IsOffset: true}
	}
	if v.Kind == Invalid {
		return v
	}
	// The field of an array is that of its first element, for [balls.y + offset].
	field := v.Type.Innermost().Fields.Find(e.Name.Text)
	if field == nil {
		c.NoField(v.Type.Innermost(), v.Symbol, e.Name.Text, at)
		return Value{}
	}
	c.Refer(at, field)
	return c.part(v, number(int64(field.Offset)), field.Type, at)
}

// NoField reports a field that a type lacks. Its hint may also be a label of the owner, which may be nil.
func (c *Checker) NoField(t *Type, owner *Symbol, name string, at diag.Place) {
	if !c.report.IsNew(at) {
		return
	}
	var names []string
	for _, field := range t.Fields.All() {
		if field.Type != nil && field.Type.Fields.Find(name) != nil {
			c.report.Errorf(at, "%s has no field %s; did you mean %s.%[2]s?", t, name, field.Name)
			return
		}
		names = append(names, field.Name)
	}
	if owner != nil {
		for _, label := range owner.Labels.All() {
			names = append(names, strings.TrimPrefix(label.Name, "."))
		}
	}
	c.report.Errorf(at, "%s has no field %s%s", t, name, spelling.Hint(name, names))
}

// Refer tells OnMember of a field or a label that follows a dot.
func (c *Checker) Refer(at diag.Place, member *Symbol) {
	if c.OnMember != nil {
		c.OnMember(at, member)
	}
}

// part returns the address of something that lies within what v points to.
func (c *Checker) part(v Value, offset Value, t *Type, at diag.Place) Value {
	whole := v
	v = c.operate(syntax.Plus, v, offset, at)
	v.Type, v.IsOffset, v.Symbol = t, whole.IsOffset, whole.Symbol
	return v
}

// member returns a local label of a symbol, or a figure of an asset.
func (c *Checker) member(owner *Symbol, name string, at diag.Place) (v Value, found bool) {
	if owner.Kind == SymbolData && !c.expansion.finished && owner.State == NotStarted {
		c.Resolve(owner, at) // which unfolds the lines that may hold the label
	}
	if owner.IsSoundFile() && owner.State == NotStarted {
		c.Resolve(owner, at) // which reads its songs and effects
	}
	if label := owner.Labels.Find("." + name); label != nil {
		c.Refer(at, label)
		return c.AddressOf(label, at), true
	}
	switch {
	case owner.Kind == SymbolAsset:
		return c.assetFigure(owner, name, at), true
	case owner.IsCode():
		c.report.Errorf(at, "%s has no local label .%s", owner.Name, name)
		return Value{}, true
	}
	return Value{}, false
}

// typedAddress evaluates an address whose type must be known.
func (c *Checker) typedAddress(e *syntax.Expr, sc *Scope, problem string) Value {
	v := c.Eval(e, sc)
	if v.Kind == Invalid || v.Kind == Sum && v.Type != nil {
		return v
	}
	// What a macro was given is wrong where it was given.
	var named *Symbol
	for e.Kind == syntax.ExprName {
		named = c.Find(e.Name.Text, sc)
		if named == nil || named.Kind != SymbolArgument {
			break
		}
		e, sc = named.Expr, named.Scope
	}
	switch at := sc.At(e.Span); {
	case v.Symbol != nil && v.Symbol.State == UnderWay:
		c.reportCycle(v.Symbol, at)
	case v.Symbol != nil && v.Symbol.Kind == SymbolDataLabel && v.Symbol.Owner.State == UnderWay:
		c.reportCycle(v.Symbol.Owner, at)
	case v.IsRegister() && v.Symbol != nil:
		c.report.Errorf(at, "%s %s, as it is no pointer; declare it as %s: SomeStruct", at.Quote(), problem, v.Symbol.Name)
	case named != nil && named.Kind == SymbolConst:
		c.report.Errorf(at, "%s %s, as it is a constant, not a variable, data or an asset", at.Quote(), problem)
	default:
		c.report.Errorf(at, "%s %s, as it has no type", at.Quote(), problem)
	}
	return Value{}
}

// evalCharacter works out "text"[i], which puts no string in the cartridge.
func (c *Checker) evalCharacter(text string, index *syntax.Expr, sc *Scope) Value {
	i, known := c.fixedNumber(index, sc, "an index into a string")
	if !known {
		return Value{}
	}
	if i < 0 || i >= int64(len(text)) {
		c.report.Errorf(sc.At(index.Span), "index %d is outside a string of %s", i, diag.Count(len(text), "byte"))
		return Value{}
	}
	return number(int64(text[i]))
}

func (c *Checker) evalIndex(e *syntax.Expr, sc *Scope) Value {
	if literal, _ := c.Follow(e.Args[0], sc); literal.Kind == syntax.ExprString {
		return c.evalCharacter(literal.Name.Text, e.Args[1], sc)
	}
	v, index := c.typedAddress(e.Args[0], sc, "has no elements"), c.Operand(e.Args[1], sc)
	at := sc.At(e.Args[1].Span)
	switch {
	case v.Kind == Invalid || index.Kind == Invalid:
	case !v.Type.IsArray():
		array := sc.At(e.Args[0].Span)
		c.report.Errorf(array, "%s is a %s, not an array", array.Quote(), v.Type)
	case index.Kind == Sum && index.RegCount > 0 && v.Type.Elem.Size == 1:
		element := c.operate(syntax.Plus, v, index, at)
		element.Type = v.Type.Elem
		return element
	case !index.IsNumber():
		c.report.Errorf(at, "only an array of bytes takes a register as its index; multiply it by %d and add it", v.Type.Elem.Size)
	default:
		array := v.Type
		offset := c.Fold("index", at, func(args []int64) (int64, error) {
			if args[0] < 0 || args[0] >= int64(array.Len) {
				return 0, fmt.Errorf("index %d is outside %s", args[0], array)
			}
			return args[0] * int64(array.Elem.Size), nil
		}, index.Const)
		return c.part(v, offset, array.Elem, at)
	}
	return Value{}
}

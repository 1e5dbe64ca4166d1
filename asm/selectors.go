package asm

import (
	"maps"
	"math"
	"slices"
	"strings"

	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

func regOf(e *syntax.Expr) isa.Reg { return isa.Reg(e.Number) }

// evalField works out Struct.field, address.field, asset.width and owner.label.
func (a *assembler) evalField(e *syntax.Expr, sc *scope) value {
	base, at := e.Args[0], place{sc, e.Name.Span}
	if owner := a.namedSymbol(base, sc); owner != nil {
		if v, found := a.member(owner, e.Name.Text, at); found {
			return v
		}
	}
	v := value{kind: sum, offset: true}
	if !a.spellsType(base, sc) {
		v = a.typedAddress(base, sc, "has no fields")
	} else if v.typ = a.typeOf(base, sc); v.typ == nil {
		return value{}
	}
	if v.kind == invalid {
		return v
	}
	// The field of an array is that of its first element, for [balls.y + offset].
	fields := v.typ.innermost().fields
	field := fields.find(e.Name.Text)
	if field == nil && !a.isNews(at) {
		return value{}
	} else if field == nil {
		for i := 0; fields != nil && i < len(fields.list); i++ {
			if outer := fields.list[i]; outer.typ != nil && outer.typ.fields.find(e.Name.Text) != nil {
				a.errorf(at, "%s has no field %s; did you mean %s.%[2]s?", v.typ.innermost(), e.Name.Text, outer.name)
				return value{}
			}
		}
		var names []string
		for _, t := range []*table{fields, labelsOf(v.symbol)} {
			for i := 0; t != nil && i < len(t.list); i++ {
				names = append(names, strings.TrimPrefix(t.list[i].name, "."))
			}
		}
		a.errorf(at, "%s has no field %s%s", v.typ.innermost(), e.Name.Text, didYouMean(e.Name.Text, names))
		return value{}
	}
	a.refer(at, field)
	return a.part(v, int64(field.offset), field.typ, at)
}

func labelsOf(s *symbol) *table {
	if s == nil {
		return nil
	}
	return s.labels
}

func (a *assembler) refer(at place, member *symbol) {
	if a.onMember != nil {
		a.onMember(at, member)
	}
}

// part returns the address of something that lies within what v points to.
func (a *assembler) part(v value, offset int64, t *dataType, at place) value {
	whole := v
	v = a.operate(syntax.Plus, v, number(offset), at)
	v.typ, v.offset, v.symbol = t, whole.offset, whole.symbol
	return v
}

// member returns a local label of a symbol, or a figure of an asset.
func (a *assembler) member(owner *symbol, name string, at place) (v value, found bool) {
	if owner.kind == symbolData && a.phase == expanding && owner.state == notStarted {
		a.resolve(owner, at) // which unfolds the lines that may hold the label
	}
	if label := owner.labels.find("." + name); label != nil {
		a.refer(at, label)
		return a.addressOf(label), true
	}
	switch {
	case owner.kind == symbolAsset:
		return a.assetFigure(owner, name, at), true
	case owner.isCode():
		a.errorf(at, "%s has no local label .%s", owner.name, name)
		return value{}, true
	}
	return value{}, false
}

// typedAddress evaluates an address whose type must be known.
func (a *assembler) typedAddress(e *syntax.Expr, sc *scope, problem string) value {
	v := a.eval(e, sc)
	if v.kind == invalid || v.kind == sum && v.typ != nil {
		return v
	}
	// What a macro was given is wrong where it was given.
	var named *symbol
	for e.Kind == syntax.ExprName {
		if named = a.find(e.Name.Text, sc); named == nil || named.kind != symbolArgument {
			break
		}
		e, sc = named.expr, named.scope
	}
	switch at := (place{sc, e.Span}); {
	case v.symbol != nil && v.symbol.state == underWay:
		a.reportCycle(v.symbol, at)
	case v.symbol != nil && v.symbol.kind == symbolDataLabel && v.symbol.owner.state == underWay:
		a.reportCycle(v.symbol.owner, at)
	case v.isRegister() && v.symbol != nil:
		a.errorf(at, "%s %s, as it is no pointer; declare it as %s: SomeStruct", at.quote(), problem, v.symbol.name)
	case named != nil && named.kind == symbolConst:
		a.errorf(at, "%s %s, as it is a constant, not a variable, data or an asset", at.quote(), problem)
	default:
		a.errorf(at, "%s %s, as it has no type", at.quote(), problem)
	}
	return value{}
}

// evalCharacter works out "text"[i], which puts no string in the cartridge.
func (a *assembler) evalCharacter(text string, index *syntax.Expr, sc *scope) value {
	i, known := a.fixedNumber(index, sc, "an index into a string")
	if !known {
		return value{}
	}
	if i < 0 || i >= int64(len(text)) {
		a.errorf(place{sc, index.Span}, "index %d is outside a string of %s", i, count(len(text), "byte"))
		return value{}
	}
	return number(int64(text[i]))
}

func (a *assembler) evalIndex(e *syntax.Expr, sc *scope) value {
	if literal, _ := a.follow(e.Args[0], sc); literal.Kind == syntax.ExprString {
		return a.evalCharacter(literal.Name.Text, e.Args[1], sc)
	}
	v, index := a.typedAddress(e.Args[0], sc, "has no elements"), a.settled(e.Args[1], sc)
	at := place{sc, e.Args[1].Span}
	switch {
	case v.kind == invalid || index.kind == invalid:
	case !v.typ.isArray():
		array := place{sc, e.Args[0].Span}
		a.errorf(array, "%s is a %s, not an array", array.quote(), v.typ)
	case index.kind == sum && index.regCount > 0 && v.typ.elem.size == 1:
		element := a.operate(syntax.Plus, v, index, at)
		element.typ = v.typ.elem
		return element
	case !index.isNumber():
		a.errorf(at, "only an array of bytes takes a register as its index; multiply it by %d and add it", v.typ.elem.size)
	case !a.known(&index):
		v.placed = true
		return a.part(v, 0, v.typ.elem, at)
	case index.n < 0 || index.n >= int64(v.typ.length):
		a.errorf(at, "index %d is outside %s", index.n, v.typ)
	default:
		v.placed = v.placed || index.placed
		return a.part(v, index.n*int64(v.typ.elem.size), v.typ.elem, at)
	}
	return value{}
}

// functions gives the number of arguments of each built-in function.
var functions = map[string]int{"sizeof": 1, "len": 1, "defined": 1, "bits": 1, "rgb": 3, "sin": 2}

// evalApply works out a built-in function, or Type(address).
func (a *assembler) evalApply(e *syntax.Expr, sc *scope) value {
	callee, args, at := e.Args[0], e.Args[1:], place{sc, e.Args[0].Span}
	if a.spellsType(callee, sc) && len(args) == 1 {
		v, t := a.settled(args[0], sc), a.typeOf(callee, sc)
		if v.kind != sum && v.kind != invalid {
			a.errorf(place{sc, args[0].Span}, "only an address can be given a type")
		}
		if v.typ = t; t == nil || v.kind != sum {
			return value{}
		}
		return v
	}
	name := strings.ToLower(callee.Name.Text)
	switch wanted, exists := functions[name]; {
	case callee.Kind != syntax.ExprName || !exists && a.find(callee.Name.Text, sc) != nil:
		a.errorf(at, "%s is not a built-in function; only a call line runs a proc", at.quote())
	case !exists:
		a.undefined(callee.Name, sc, "there is no function %s%s", slices.Sorted(maps.Keys(functions)), symbolStruct)
	case len(args) != wanted:
		a.errorf(at, "%s takes %s, not %d", name, count(wanted, "argument"), len(args))
	case name == "sizeof" || name == "len":
		return a.extent(args[0], sc, name == "len")
	case name == "bits":
		v := a.numberOf(args[0], sc)
		return value{kind: v.kind, n: v.n & math.MaxUint16, placed: v.placed, anyWord: true}
	case name == "defined":
		if args[0].Kind == syntax.ExprName {
			return number(truth(a.findAnywhere(args[0].Name.Text, sc) != nil))
		}
		a.errorf(place{sc, args[0].Span}, "defined takes a name")
	default:
		return a.numericFunction(name, args, sc)
	}
	return value{}
}

// extent works out sizeof or len, neither of which needs its subject in the cartridge.
func (a *assembler) extent(e *syntax.Expr, sc *scope, inElements bool) value {
	var t *dataType
	literal, _ := a.follow(e, sc)
	switch s := a.namedSymbol(e, sc); {
	case literal.Kind == syntax.ExprString:
		return number(int64(len(literal.Name.Text)))
	case s != nil && (s.kind == symbolAsset || s.kind == symbolLocal && s.typeExpr != nil):
		a.resolve(s, place{sc, e.Span})
		t = s.typ
	case a.spellsType(e, sc):
		t = a.typeOf(e, sc)
	default:
		user := a.user
		a.user = nil
		t = a.typedAddress(e, sc, "has no size").typ
		a.user = user
	}
	switch {
	case t == nil:
		return value{}
	case !inElements:
		return number(int64(t.size))
	case t.isArray():
		return number(int64(t.length))
	}
	return number(1)
}

func (a *assembler) numericFunction(name string, args []*syntax.Expr, sc *scope) value {
	limits := bounds{"a part of a colour", 0, math.MaxUint8}
	if name == "sin" {
		limits = longBounds
	}
	result, n := number(0), [3]int64{}
	for i, arg := range args {
		v := a.numberOf(arg, sc)
		a.fit(&v, limits, place{sc, arg.Span})
		if v.kind == invalid {
			result.kind = invalid
		}
		n[i], result.placed = min(max(v.n, limits.least), limits.most), result.placed || v.placed
	}
	if result.n = syntax.RGB(n[0], n[1], n[2]); name == "sin" {
		result.n = syntax.Sine(n[0], n[1])
	}
	return result
}

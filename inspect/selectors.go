package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/words"
	"kocka/vm/isa"
)

// field evaluates value.field, Struct.field and owner.label.
func (ev *evaluator) field(e *syntax.Expr) (Value, error) {
	base, name := e.Args[0], e.Name.Text
	if base.Kind == syntax.ExprName {
		if symbol, found := ev.Symbol(base.Name.Text + "." + name); found {
			return ev.Variable(symbol), nil
		}
	}
	whole, err := ev.typed(base)
	if err != nil {
		return whole, err
	}
	// As in source, the field of an array is that of its first element.
	t := ev.baseType(whole.Type)
	field, err := fieldOf(ev.quote(base), t, name)
	switch {
	case err != nil && t.Fields == nil && ev.PC != 0:
		return whole, fmt.Errorf("%w; Type(%s) reads it as the address of a struct", err, ev.quote(base))
	case err != nil:
		return whole, err
	case whole.Place == Nowhere:
		return Value{number: whole.number + int64(field.Offset), offsetOf: new(ev.types.Type(field.Type))}, nil
	}
	return whole.part(field.Offset, field.Type), nil
}

// typed evaluates what a selector applies to. A type, or an offset in one, lives nowhere.
func (ev *evaluator) typed(e *syntax.Expr) (Value, error) {
	if id, isType, err := ev.typeOf(e); isType {
		return Value{Type: ev.types.Type(id)}, err
	}
	v, err := ev.value(e)
	switch {
	case err != nil:
		return v, err
	case v.offsetOf != nil:
		return Value{number: v.number, Type: *v.offsetOf}, nil
	}
	return ev.follow(v)
}

func (ev *evaluator) index(e *syntax.Expr) (Value, error) {
	array, err := ev.typed(e.Args[0])
	if err != nil {
		return array, err
	}
	index, err := ev.value(e.Args[1])
	if err != nil {
		return index, err
	} else if ev.checking {
		index.number = 0
	}
	if err := checkIndex(ev.quote(e.Args[0]), array.Type, index.number); err != nil {
		if e.Args[1].Kind != syntax.ExprNumber {
			err = fmt.Errorf("%w, and the index is %d", err, index.number)
		}
		return array, err
	}
	if elem := ev.types.Type(array.Type.Elem); array.Place == Nowhere {
		return Value{number: array.number + index.number*int64(elem.Size), offsetOf: &elem}, nil
	}
	return array.element(int(index.number)), nil
}

func (c *console) namedType(name string) (cart.TypeID, bool) {
	for id := range cart.FirstDefinedType + cart.TypeID(len(c.types.Types)) {
		if t := c.types.Type(id); t.Name == name || id < cart.FirstDefinedType && strings.EqualFold(t.Name, name) {
			return id, true
		}
	}
	return 0, false
}

// typeOf reads a type, such as Ball or byte[4][10], if e spells one.
func (ev *evaluator) typeOf(e *syntax.Expr) (id cart.TypeID, isType bool, err error) {
	var lengths []*syntax.Expr
	for ; e.Kind == syntax.ExprIndex; e = e.Args[0] {
		lengths = append(lengths, e.Args[1])
	}
	if _, hidden := ev.Symbol(e.Name.Text); hidden || e.Kind != syntax.ExprName || ev.isLocal(e.Name.Text) {
		return 0, false, nil
	}
	id, isType = ev.namedType(e.Name.Text)
	for i := 0; isType && i < len(lengths) && err == nil; i++ {
		var length Value
		if length, err = ev.value(lengths[i]); err == nil {
			id, err = ev.arrayOf(id, length.number)
		}
	}
	return id, isType, err
}

func (ev *evaluator) isLocal(name string) bool {
	return slices.ContainsFunc(ev.declared(), func(l cart.Local) bool { return l.Name == name })
}

func (c *console) arrayOf(elem cart.TypeID, length int64) (cart.TypeID, error) {
	size := c.types.Type(elem).Size
	if size == 0 || length < 1 || length > int64(isa.MemorySize/size) {
		return 0, fmt.Errorf("an array of %d of %s does not fit in memory", length, c.typeName(c.types.Type(elem)))
	}
	index := slices.IndexFunc(c.types.Types, func(t cart.Type) bool { return t.Kind == cart.KindArray && t.Elem == elem && t.Len == int(length) })
	if index < 0 {
		index = len(c.types.Types)
		c.types.Types = append(c.types.Types, cart.Type{Kind: cart.KindArray, Elem: elem, Len: int(length), Size: size * int(length)})
	}
	return cart.FirstDefinedType + cart.TypeID(index), nil
}

// apply evaluates Type(address), or a built-in function.
func (ev *evaluator) apply(e *syntax.Expr) (Value, error) {
	callee, args := e.Args[0], e.Args[1:]
	id, isType, err := ev.typeOf(callee)
	name := strings.ToLower(ev.quote(callee))
	function, wanted := words.Find(name, words.Functions), 1
	switch {
	case err != nil:
		return Value{}, err
	case isType:
	case function == nil:
		return Value{}, fmt.Errorf("%s is not a type or a built-in function, and the debugger cannot call procs%s", ev.quote(callee), spelling.Hint(name, ev.callable()))
	default:
		wanted = function[0].Arguments()
	}
	if len(args) != wanted {
		return Value{}, fmt.Errorf("%s takes %d in its parentheses, not %d", ev.quote(callee), wanted, len(args))
	} else if !isType && name == "defined" {
		_, found := ev.Symbol(ev.quote(args[0]))
		return Value{number: map[bool]int64{true: 1}[found]}, nil
	} else if !isType && (name == "len" || name == "sizeof") {
		return ev.extent(args[0], name == "len")
	}
	var n [3]int64
	for i, arg := range args {
		v, err := ev.value(arg)
		if err != nil {
			return v, err
		}
		n[i] = v.number
	}
	switch {
	case isType:
		return ev.At(n[0], ev.types.Type(id))
	case name == "bits":
		return Value{number: n[0] & math.MaxUint16}, nil
	case name == "sin" && n[1] >= math.MinInt32 && n[1] <= math.MaxUint32:
		return Value{number: syntax.Sine(n[0], n[1])}, nil
	case name == "rgb" && uint64(n[0]|n[1]|n[2]) <= math.MaxUint8, ev.checking:
		return Value{number: syntax.RGB(n[0], n[1], n[2])}, nil
	}
	return Value{}, fmt.Errorf("an argument of %s is out of range", name)
}

func (c *console) callable() []string {
	names := words.Names(words.Functions)
	for id := range cart.FirstDefinedType + cart.TypeID(len(c.types.Types)) {
		if name := c.types.Type(id).Name; name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (ev *evaluator) extent(e *syntax.Expr, inElements bool) (Value, error) {
	if e.Kind == syntax.ExprString {
		return Value{number: int64(len(e.Name.Text))}, nil
	} else if symbol, _ := ev.Symbol(ev.quote(e)); symbol.Kind == cart.SymbolAsset && !inElements {
		return Value{number: int64(len(ev.cart.Assets[symbol.Value]))}, nil
	}
	v, err := ev.typed(e)
	switch {
	case err != nil:
		return v, err
	case v.Type.Size == 0 && v.IsNumber():
		return v, fmt.Errorf("%s has no size", ev.quote(e))
	case !inElements:
		return Value{number: int64(v.Type.Size)}, nil
	case v.Type.Kind == cart.KindArray:
		return Value{number: int64(v.Type.Len)}, nil
	}
	return Value{number: 1}, nil
}

package inspect

import (
	"fmt"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// field evaluates value.field, Struct.field and owner.label.
func (ev *evaluator) field(e *syntax.Expr) (Value, error) {
	base, name := e.Args[0], e.Name.Text
	if path := ev.text.Source(e.Span); !ev.isLocal(strings.Split(path, ".")[0]) {
		if symbol, found := ev.Symbol(path); found {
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
	case whole.Place == Nowhere && !whole.varies:
		return Value{number: whole.number + int64(field.Offset), offsetOf: new(ev.types.Type(field.Type))}, nil
	}
	whole.console = ev.console
	return whole.field(field), nil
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
	index, err := ev.value(e.Args[1])
	if err != nil {
		return index, err
	} else if e.Args[0].Kind == syntax.ExprString {
		return ev.character(e.Args[0].Name.Text, index)
	}
	array, err := ev.typed(e.Args[0])
	if err != nil {
		return array, err
	}
	index.number = index.Int()
	if ev.checking {
		index.number = 0
	} else if index.hasSigned && index.number >= int64(array.Type.Len) {
		index.number = index.signed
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

func (ev *evaluator) character(text string, index Value) (Value, error) {
	if i := index.Int(); i >= 0 && i < int64(len(text)) {
		return Value{number: int64(text[i])}, nil
	} else if ev.checking {
		return Value{}, nil
	}
	return Value{}, fmt.Errorf("index %d is outside a string of %d bytes", index.Int(), len(text))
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

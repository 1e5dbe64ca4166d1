package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// field works out value.field, Struct.field and owner.label.
func (ev *evaluator) field(e *syntax.Expr) (Value, error) {
	base, name := e.Args[0], e.Name.Text
	if symbol, found := ev.symbols[base.Name.Text+"."+name]; found && base.Kind == syntax.ExprName {
		return ev.Variable(symbol), nil
	}
	whole, err := ev.typed(base)
	if err != nil {
		return whole, err
	}
	// As in source, the field of an array is that of its first element.
	t := ev.innermost(whole.Type)
	field, found := t.Field(name)
	switch {
	case !found && t.Fields == nil:
		return whole, fmt.Errorf("%s is no struct, and has no field %.80s; Type(%[1]s) reads it as the address of one", ev.quote(base), name)
	case !found:
		return whole, fmt.Errorf("%s has no field %.80s%s", t.Name, name, spelling.Hint(name, FieldNames(t)))
	case whole.Place == Nowhere:
		return Value{Number: whole.Number + int64(field.Offset), offsetOf: new(ev.types.Type(field.Type))}, nil
	}
	return ev.At(int64(whole.Addr)+int64(field.Offset), ev.types.Type(field.Type))
}

// FieldNames returns the names of a struct's fields.
func FieldNames(t cart.Type) (names []string) {
	for _, field := range t.Fields {
		names = append(names, field.Name)
	}
	return names
}

// typed works out what a selector applies to. A type, or an offset in one, lives nowhere.
func (ev *evaluator) typed(e *syntax.Expr) (Value, error) {
	if id, isType, err := ev.typeOf(e); isType {
		return Value{Type: ev.types.Type(id)}, err
	}
	v, err := ev.value(e)
	switch {
	case err != nil:
		return v, err
	case v.offsetOf != nil:
		return Value{Number: v.Number, Type: *v.offsetOf}, nil
	}
	return ev.Follow(v)
}

func (ev *evaluator) index(e *syntax.Expr) (Value, error) {
	array, err := ev.typed(e.Args[0])
	if err != nil {
		return array, err
	}
	index, err := ev.value(e.Args[1])
	switch {
	case err != nil:
		return index, err
	case array.Type.Kind != cart.KindArray:
		return array, fmt.Errorf("%s is not an array", ev.quote(e.Args[0]))
	case ev.checking:
		index.Number = 0
	case index.Number < 0 || index.Number >= int64(array.Type.Len):
		return array, fmt.Errorf("index %d is outside %s, a %s", index.Number, ev.quote(e.Args[0]), ev.TypeName(array.Type))
	}
	if elem := ev.types.Type(array.Type.Elem); array.Place == Nowhere {
		return Value{Number: array.Number + index.Number*int64(elem.Size), offsetOf: &elem}, nil
	}
	return ev.element(array, int(index.Number)), nil
}

func (p *Program) namedType(name string) (cart.TypeID, bool) {
	for id := range cart.FirstDefinedType + cart.TypeID(len(p.types.Types)) {
		if t := p.types.Type(id); t.Name == name || id < cart.FirstDefinedType && strings.EqualFold(t.Name, name) {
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
	if _, hidden := ev.symbols[e.Name.Text]; hidden || e.Kind != syntax.ExprName || ev.isLocal(e.Name.Text) {
		return 0, false, nil
	}
	id, isType = ev.namedType(e.Name.Text)
	for i := 0; isType && i < len(lengths) && err == nil; i++ {
		var length Value
		if length, err = ev.value(lengths[i]); err == nil {
			id, err = ev.arrayOf(id, length.Number)
		}
	}
	return id, isType, err
}

func (ev *evaluator) isLocal(name string) bool {
	return ev.Proc != nil && slices.ContainsFunc(ev.Proc.Locals, func(l cart.Local) bool { return l.Name == name })
}

func (p *Program) arrayOf(elem cart.TypeID, length int64) (cart.TypeID, error) {
	size := p.types.Type(elem).Size
	if size == 0 || length < 1 || length > int64(isa.MemorySize/size) {
		return 0, fmt.Errorf("an array of %d of %s does not fit in memory", length, p.TypeName(p.types.Type(elem)))
	}
	index := slices.IndexFunc(p.types.Types, func(t cart.Type) bool { return t.Kind == cart.KindArray && t.Elem == elem && t.Len == int(length) })
	if index < 0 {
		index = len(p.types.Types)
		p.types.Types = append(p.types.Types, cart.Type{Kind: cart.KindArray, Elem: elem, Len: int(length), Size: size * int(length)})
	}
	return cart.FirstDefinedType + cart.TypeID(index), nil
}

// functions gives the number of arguments of each built-in function.
var functions = map[string]int{"sizeof": 1, "len": 1, "rgb": 3, "sin": 2}

// apply works out Type(address), or a built-in function.
func (ev *evaluator) apply(e *syntax.Expr) (Value, error) {
	callee, args := e.Args[0], e.Args[1:]
	id, isType, err := ev.typeOf(callee)
	name := strings.ToLower(ev.quote(callee))
	wanted, isFunction := functions[name]
	switch {
	case err != nil:
		return Value{}, err
	case isType:
		wanted = 1
	case !isFunction:
		return Value{}, fmt.Errorf("%s is no type or built-in function, and the debugger calls no procs%s", ev.quote(callee), spelling.Hint(name, ev.appliable()))
	}
	if len(args) != wanted {
		return Value{}, fmt.Errorf("%s takes %d in its parentheses, not %d", ev.quote(callee), wanted, len(args))
	} else if !isType && wanted == 1 {
		return ev.extent(args[0], name == "len")
	}
	var n [3]int64
	for i, arg := range args {
		v, err := ev.value(arg)
		if err != nil {
			return v, err
		}
		n[i] = v.Number
	}
	switch {
	case isType:
		return ev.At(n[0], ev.types.Type(id))
	case name == "sin" && n[1] >= math.MinInt32 && n[1] <= math.MaxUint32:
		return Value{Number: syntax.Sine(n[0], n[1])}, nil
	case name == "rgb" && uint64(n[0]|n[1]|n[2]) <= math.MaxUint8, ev.checking:
		return Value{Number: syntax.RGB(n[0], n[1], n[2])}, nil
	}
	return Value{}, fmt.Errorf("an argument of %s is out of range", name)
}

func (p *Program) appliable() []string {
	names := []string{"sizeof", "len", "rgb", "sin"}
	for id := range cart.FirstDefinedType + cart.TypeID(len(p.types.Types)) {
		if name := p.types.Type(id).Name; name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (ev *evaluator) extent(e *syntax.Expr, inElements bool) (Value, error) {
	if e.Kind == syntax.ExprString {
		return Value{Number: int64(len(e.Name.Text))}, nil
	} else if symbol := ev.symbols[ev.quote(e)]; symbol.Kind == cart.SymbolAsset && !inElements {
		return Value{Number: int64(len(ev.Assets[symbol.Value]))}, nil
	}
	v, err := ev.typed(e)
	switch {
	case err != nil:
		return v, err
	case v.Type.Size == 0 && v.IsNumber():
		return v, fmt.Errorf("%s has no size", ev.quote(e))
	case !inElements:
		return Value{Number: int64(v.Type.Size)}, nil
	case v.Type.Kind == cart.KindArray:
		return Value{Number: int64(v.Type.Len)}, nil
	}
	return Value{Number: 1}, nil
}

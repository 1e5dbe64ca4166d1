package asm

import (
	"fmt"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// dataType is a layout in memory. A nil one is unknown, or had an error.
type dataType struct {
	kind   cart.TypeKind
	name   string // empty for an array
	size   int
	depth  int
	elem   *dataType
	length int
	// fields have their offset and typ set.
	fields *table
	// id is set for a built-in type.
	id cart.TypeID
}

var (
	byteType  = &dataType{kind: cart.KindUnsigned, name: "byte", size: 1, id: cart.Byte}
	sbyteType = &dataType{kind: cart.KindSigned, name: "sbyte", size: 1, id: cart.SByte}
	wordType  = &dataType{kind: cart.KindUnsigned, name: "word", size: 2, id: cart.Word}
	swordType = &dataType{kind: cart.KindSigned, name: "sword", size: 2, id: cart.SWord}
	longType  = &dataType{kind: cart.KindUnsigned, name: "long", size: 4, id: cart.Long, fields: &table{list: []*symbol{
		{name: "lo", kind: symbolField, typ: wordType}, {name: "hi", kind: symbolField, offset: 2, typ: wordType},
	}}}

	builtinTypes = []*dataType{byteType, sbyteType, wordType, swordType, longType}
	typeWords    = []string{"byte", "sbyte", "word", "sword", "long"}
)

func builtinType(name string) *dataType {
	for _, t := range builtinTypes {
		if strings.EqualFold(t.name, name) {
			return t
		}
	}
	return nil
}

func (t *dataType) String() string {
	lengths := ""
	for ; t.isArray(); t = t.elem {
		lengths += fmt.Sprintf("[%d]", t.length)
	}
	return t.name + lengths
}

func (t *dataType) isArray() bool { return t != nil && t.kind == cart.KindArray }

func (t *dataType) isNumber() bool { return t != nil && t.kind <= cart.KindSigned }

func (t *dataType) isByte() bool { return t.isNumber() && t.size == 1 }

// fitsRegister reports whether a local of this type holds the value itself, and no pointer.
func (t *dataType) fitsRegister() bool { return t.isNumber() && t.size <= 2 }

// innermost returns what an array, or an array of arrays, is made of.
func (t *dataType) innermost() *dataType {
	for t.isArray() {
		t = t.elem
	}
	return t
}

type arrayKey struct {
	elem   *dataType
	length int
}

// arrayOf returns an array type, or nil if no memory could hold it.
func (a *assembler) arrayOf(elem *dataType, length int64, at place) *dataType {
	if length > int64(isa.MemorySize/elem.size) {
		a.errorf(at, "%d of %s are larger than the whole memory, %d bytes", length, elem, isa.MemorySize)
		return nil
	}
	key := arrayKey{elem, int(length)}
	if a.arrays[key] == nil {
		a.arrays[key] = &dataType{kind: cart.KindArray, size: elem.size * key.length, depth: elem.depth + 1, elem: elem, length: key.length}
	}
	return a.shallow(a.arrays[key], at)
}

func (a *assembler) shallow(t *dataType, at place) *dataType {
	if t.depth > cart.MaxTypeDepth {
		a.errorf(at, "types nest deeper than the limit of %d", cart.MaxTypeDepth)
		return nil
	}
	return t
}

// typeOf returns the type that an expression spells.
func (a *assembler) typeOf(e *syntax.Expr, sc *scope) *dataType {
	var lengths []*syntax.Expr // the innermost first
	for ; e.Kind == syntax.ExprIndex; e = e.Args[0] {
		lengths = append(lengths, e.Args[1])
	}
	t := a.namedType(e, sc)
	for _, length := range lengths {
		at := place{sc, length.Span}
		switch n, known := a.fixedNumber(length, sc, "the length of an array"); {
		case !known || t == nil:
			t = nil
		case n < 1:
			a.errorf(at, "an array needs a length of at least 1, not %d", n)
			t = nil
		default:
			t = a.arrayOf(t, n, at)
		}
	}
	return t
}

func (a *assembler) namedType(e *syntax.Expr, sc *scope) *dataType {
	at := place{sc, e.Span}
	if e.Kind != syntax.ExprName {
		a.errorf(at, "expected a type, such as word or byte[10], found %s", at.quote())
		return nil
	}
	s := a.findAnywhere(e.Name.Text, sc)
	if s != nil && s.kind != symbolStruct && s.kind != symbolArgument && s.private {
		s = a.find(e.Name.Text, sc.file.scope)
	}
	switch builtin := builtinType(e.Name.Text); {
	case s != nil && s.kind == symbolStruct:
		a.resolve(s, at)
		return s.typ
	case s != nil && s.kind == symbolArgument && (builtin == nil || a.spellsType(s.expr, s.scope)):
		return a.typeOf(s.expr, s.scope)
	case builtin != nil:
		return builtin
	case s != nil:
		a.errorf(at, "%s is %s, not a type", s.name, s.kind)
	default:
		a.undefined(e.Name, sc, "there is no type %s%s", typeWords, symbolStruct)
	}
	return nil
}

// spellsType reports whether an expression is a type, and no value.
func (a *assembler) spellsType(e *syntax.Expr, sc *scope) bool {
	for e.Kind == syntax.ExprIndex {
		e = e.Args[0]
	}
	if e.Kind != syntax.ExprName {
		return false
	}
	s := a.findAnywhere(e.Name.Text, sc)
	if s != nil && s.kind == symbolArgument {
		return a.spellsType(s.expr, s.scope)
	}
	return s == nil && builtinType(e.Name.Text) != nil || s != nil && s.kind == symbolStruct
}

func (a *assembler) structType(s *symbol) *dataType {
	t, whole := &dataType{kind: cart.KindStruct, name: s.name, fields: &table{}}, true
	for _, decl := range s.node.Decls {
		field := &symbol{name: decl.Name.Text, kind: symbolField, owner: s, offset: t.size, at: place{s.scope, decl.Name.Span}, private: true}
		if field.typ = a.typeOf(decl.Type, s.scope); field.typ == nil {
			whole = false
			continue
		}
		a.insert(field, t.fields)
		if t.size, t.depth = t.size+field.typ.size, max(t.depth, field.typ.depth+1); t.size > isa.MemorySize {
			a.errorf(field.at, "struct %s is larger than the whole memory, %d bytes", s.name, isa.MemorySize)
			return nil
		}
	}
	if whole && t.size == 0 {
		a.errorf(s.at, "struct %s needs at least one field", s.name)
	}
	if !whole || t.size == 0 {
		return nil
	}
	return a.shallow(t, s.at)
}

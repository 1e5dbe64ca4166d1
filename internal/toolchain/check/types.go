package check

import (
	"fmt"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/words"
	"kocka/vm/isa"
)

// Type is a layout in memory. A nil one is unknown, or had an error.
type Type struct {
	Kind  cart.TypeKind
	Name  string // empty for an array
	Size  int
	depth int
	Elem  *Type
	Len   int
	// Fields have their offset and typ set.
	Fields *Table
	// Id is set for a type that every cartridge has.
	Id cart.TypeID
	// ref is the one type that refers to this one, and pool the one with the room of this array.
	ref, pool *Type
}

var (
	ByteType  = &Type{Kind: cart.KindUnsigned, Name: "byte", Size: 1, Id: cart.Byte}
	SbyteType = &Type{Kind: cart.KindSigned, Name: "sbyte", Size: 1, Id: cart.SByte}
	WordType  = &Type{Kind: cart.KindUnsigned, Name: "word", Size: 2, Id: cart.Word}
	SwordType = &Type{Kind: cart.KindSigned, Name: "sword", Size: 2, Id: cart.SWord}
	LongType  = &Type{Kind: cart.KindUnsigned, Name: "long", Size: 4, Id: cart.Long, Fields: &Table{List: []*Symbol{
		{Name: "lo", Kind: SymbolField, Type: WordType}, {Name: "hi", Kind: SymbolField, Offset: 2, Type: WordType},
	}}}

	SlongType = &Type{Kind: cart.KindSigned, Name: "slong", Size: 4, Fields: signedHalves}
	RealType  = &Type{Kind: cart.KindReal, Name: "real", Size: 4, Fields: signedHalves}
	// CodeType is that of a proc's name in a func. No source spells it.
	CodeType = &Type{Kind: cart.KindCode, Name: "code", Size: 2}

	signedHalves = &Table{List: []*Symbol{
		{Name: "lo", Kind: SymbolField, Type: WordType}, {Name: "hi", Kind: SymbolField, Offset: 2, Type: SwordType},
	}}
	builtinTypes = []*Type{ByteType, SbyteType, WordType, SwordType, LongType, SlongType, RealType}
)

// NumberType returns the type of a kind of number.
func NumberType(k numbers.Kind) *Type {
	return [...]*Type{SwordType, WordType, SlongType, LongType, RealType}[k]
}

// NumberKind returns what a value of the type is used as in a formula.
func (t *Type) NumberKind() numbers.Kind {
	if t == nil {
		return numbers.Word
	}
	return numbers.Of(t.Kind, t.Size)
}

func BuiltinType(name string) *Type {
	for _, t := range builtinTypes {
		if strings.EqualFold(t.Name, name) {
			return t
		}
	}
	return nil
}

func (t *Type) String() string {
	lengths := ""
	for ; t.IsArray(); t = t.Elem {
		lengths += fmt.Sprintf("[%d]", t.Len)
	}
	return t.Name + lengths
}

func (t *Type) IsArray() bool { return t != nil && t.Kind == cart.KindArray }

// IsNumber reports whether the type is a single number, which may be a reference.
func (t *Type) IsNumber() bool {
	return t != nil && t.Kind != cart.KindArray && t.Kind != cart.KindStruct && t.Kind != cart.KindPool
}

func (t *Type) IsByte() bool { return t.IsNumber() && t.Size == 1 }

// fitsRegister reports whether a local of this type holds the value itself, and no pointer.
func (t *Type) fitsRegister() bool { return t.IsNumber() && t.Size <= 2 }

// Innermost returns what an array, or an array of arrays, is made of.
func (t *Type) Innermost() *Type {
	for t.IsArray() {
		t = t.Elem
	}
	return t
}

type arrayKey struct {
	elem *Type
	Len  int
}

// ArrayOf returns an array type, or nil if no memory could hold it.
func (c *Checker) ArrayOf(elem *Type, length int64, at diag.Place) *Type {
	if length > int64(isa.MemorySize/elem.Size) {
		c.report.Errorf(at, "%d of %s are larger than the whole memory, %d bytes", length, elem, isa.MemorySize)
		return nil
	}
	key := arrayKey{elem, int(length)}
	if c.evaluation.arrays[key] == nil {
		c.evaluation.arrays[key] = &Type{Kind: cart.KindArray, Size: elem.Size * key.Len, depth: elem.depth + 1, Elem: elem, Len: key.Len}
	}
	return c.shallow(c.evaluation.arrays[key], at)
}

func (c *Checker) shallow(t *Type, at diag.Place) *Type {
	if t.depth > cart.MaxTypeDepth {
		c.report.Errorf(at, "types nest deeper than the limit of %d", cart.MaxTypeDepth)
		return nil
	}
	return t
}

// TypeOf returns the type that an expression spells.
func (c *Checker) TypeOf(e *syntax.Expr, sc *Scope) *Type {
	var lengths []*syntax.Expr // the innermost first
	for ; e.Kind == syntax.ExprIndex; e = e.Args[0] {
		lengths = append(lengths, e.Args[1])
	}
	t := c.namedType(e, sc)
	for _, length := range lengths {
		at := sc.At(length.Span)
		switch n, known := c.fixedNumber(length, sc, "the length of an array"); {
		case !known || t == nil:
			t = nil
		case n < 1:
			c.report.Errorf(at, "an array needs a length of at least 1, not %d", n)
			t = nil
		default:
			t = c.ArrayOf(t, n, at)
		}
	}
	return t
}

func (c *Checker) namedType(e *syntax.Expr, sc *Scope) *Type {
	at := sc.At(e.Span)
	if e.Kind == syntax.ExprRef {
		return c.refType(e.Args[0], sc)
	} else if e.Kind == syntax.ExprPool {
		return c.poolType(e.Args[0], sc)
	} else if e.Kind != syntax.ExprName {
		c.report.Errorf(at, "expected a type, such as word or byte[10], found %s", at.Quote())
		return nil
	}
	s := c.Lookup(e.Name.Text, sc)
	if s != nil && s.Kind != SymbolStruct && s.Kind != SymbolArgument && s.Private {
		s = c.Find(e.Name.Text, sc.top)
	}
	switch builtin := BuiltinType(e.Name.Text); {
	case s != nil && s.Kind == SymbolStruct:
		c.Resolve(s, at)
		return s.Type
	case s != nil && s.Kind == SymbolArgument && (builtin == nil || c.SpellsType(s.Expr, s.Scope)):
		return c.TypeOf(s.Expr, s.Scope)
	case builtin != nil:
		return builtin
	case s != nil:
		c.report.Errorf(at, "%s is %s, not a type", s.Name, s.Kind)
	default:
		c.Undefined(e.Name, sc, "there is no type %s%s", words.Names(words.Types), SymbolStruct)
	}
	return nil
}

// SpellsType reports whether an expression is a type, and no value.
func (c *Checker) SpellsType(e *syntax.Expr, sc *Scope) bool {
	for e.Kind == syntax.ExprIndex {
		e = e.Args[0]
	}
	if e.Kind != syntax.ExprName {
		return false
	}
	s := c.Lookup(e.Name.Text, sc)
	if s != nil && s.Kind == SymbolArgument {
		return c.SpellsType(s.Expr, s.Scope)
	}
	return s == nil && BuiltinType(e.Name.Text) != nil || s != nil && s.Kind == SymbolStruct
}

func (c *Checker) structType(s *Symbol) *Type {
	t, whole := &Type{Kind: cart.KindStruct, Name: s.Name, Fields: &Table{}}, true
	for _, decl := range s.Node.Decls {
		field := &Symbol{Name: decl.Name.Text, Kind: SymbolField, Owner: s, Offset: t.Size, At: s.Scope.At(decl.Name.Span), Private: true}
		field.Type = c.TypeOf(decl.Type, s.Scope)
		if field.Type == nil {
			whole = false
			continue
		}
		c.Insert(field, t.Fields)
		t.Size, t.depth = t.Size+field.Type.Size, max(t.depth, field.Type.depth+1)
		if t.Size > isa.MemorySize {
			c.report.Errorf(field.At, "struct %s is larger than the whole memory, %d bytes", s.Name, isa.MemorySize)
			return nil
		}
	}
	if whole && t.Size == 0 {
		c.report.Errorf(s.At, "struct %s needs at least one field", s.Name)
	}
	if !whole || t.Size == 0 {
		return nil
	}
	if s.ref != nil {
		t.ref, s.ref.Elem = s.ref, t
	}
	return c.shallow(t, s.At)
}

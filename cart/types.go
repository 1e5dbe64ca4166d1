package cart

import "fmt"

// TypeID names a built-in type, or one of [Debug.Types].
type TypeID uint32

// The built-in types. Word is first, as it is the type of what has no other.
const (
	Word TypeID = iota
	SWord
	Byte
	SByte
	Long

	FirstDefinedType
)

// TypeKind is a type's shape.
type TypeKind uint8

// The shapes of type.
const (
	KindUnsigned TypeKind = iota
	KindSigned
	KindArray
	KindStruct
)

// Type gives a value's layout.
type Type struct {
	Kind TypeKind
	// Name is empty for an array.
	Name string
	// Size is in bytes.
	Size int
	// Elem and Len belong to an array.
	Elem TypeID
	Len  int
	// Fields belong to a struct, and to long, which has lo and hi. They lie in
	// order and do not overlap.
	Fields []Field
}

// Field is a part of a struct.
type Field struct {
	Name   string
	Offset int
	Type   TypeID
}

var builtinTypes = [FirstDefinedType]Type{
	Word:  {Kind: KindUnsigned, Name: "word", Size: 2},
	SWord: {Kind: KindSigned, Name: "sword", Size: 2},
	Byte:  {Kind: KindUnsigned, Name: "byte", Size: 1},
	SByte: {Kind: KindSigned, Name: "sbyte", Size: 1},
	Long:  {Kind: KindUnsigned, Name: "long", Size: 4, Fields: []Field{{"lo", 0, Word}, {"hi", 2, Word}}},
}

// Type returns the type that id names.
func (d *Debug) Type(id TypeID) Type {
	if id < FirstDefinedType {
		return builtinTypes[id]
	}
	return d.Types[id-FirstDefinedType]
}

// TypeName returns the type as source writes it, such as "Ball[4]".
func (d *Debug) TypeName(id TypeID) string {
	t, lengths := d.Type(id), ""
	for ; t.Kind == KindArray; t = d.Type(t.Elem) {
		lengths += fmt.Sprintf("[%d]", t.Len)
	}
	return t.Name + lengths
}

// IsNumber reports whether a value of the type is a single number.
func (t Type) IsNumber() bool { return t.Kind == KindUnsigned || t.Kind == KindSigned }

// Field returns the field with this name.
func (t Type) Field(name string) (Field, bool) {
	for _, field := range t.Fields {
		if field.Name == name {
			return field, true
		}
	}
	return Field{}, false
}

// Range returns the least and the greatest value of a number type.
func (t Type) Range() (least, greatest int64) {
	span := int64(1) << (8 * t.Size)
	if t.Kind == KindSigned {
		return -span / 2, span/2 - 1
	}
	return 0, span - 1
}

// Get returns the number that the first bytes of data hold.
func (t Type) Get(data []byte) int64 {
	var value int64
	for i, b := range data[:t.Size] {
		value |= int64(b) << (8 * i)
	}
	if _, greatest := t.Range(); value > greatest {
		value -= 1 << (8 * t.Size)
	}
	return value
}

// Put stores a number in the first bytes of data. As in assembly, a negative
// number fits an unsigned type of its width, and the other way round.
func (t Type) Put(data []byte, value int64) error {
	span := int64(1) << (8 * t.Size)
	if value < -span/2 || value >= span {
		return fmt.Errorf("%d does not fit a %s, which takes %d..%d", value, t.Name, -span/2, span-1)
	}
	for i := range t.Size {
		data[i] = byte(value >> (8 * i))
	}
	return nil
}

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
	KindReal // signed 16.16 fixed point
	KindRef  // the address of an Elem, or 0 for none
	KindCode // a code address
	KindPool // room for Len records of Elem; see [Debug.PoolLayout]
)

// RealOne is the number that a real holds for 1.0.
const RealOne = 1 << 16

// Type gives a value's layout.
type Type struct {
	Kind TypeKind
	// Name is empty for an array, a reference and a pool.
	Name string
	// Size is in bytes.
	Size int
	// Elem and Len belong to an array or a pool, and Elem also to a reference.
	Elem TypeID
	Len  int
	// Fields belong to a struct, and to the 32-bit numbers, which have lo and hi.
	// They lie in order and do not overlap.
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

// These types came with funcs. They have no fixed TypeID: a cartridge that uses
// one lists it in [Debug.Types].
var (
	SLongType = Type{Kind: KindSigned, Name: "slong", Size: 4, Fields: []Field{{"lo", 0, Word}, {"hi", 2, SWord}}}
	RealType  = Type{Kind: KindReal, Name: "real", Size: 4, Fields: []Field{{"lo", 0, Word}, {"hi", 2, SWord}}}
	CodeType  = Type{Kind: KindCode, Name: "code", Size: 2}
)

// PoolLayout says where the parts of a pool are, in bytes. Record i is at
// i*Stride. Live bytes after its start is a byte that is 1 if it is live, and
// else 0. At Count is a word that counts the live records.
type PoolLayout struct{ Stride, Live, Count, Size int }

// NewPoolLayout returns the layout of a pool with room for some records of a size.
func NewPoolLayout(recordSize, records int) PoolLayout {
	stride := recordSize + 1
	return PoolLayout{Stride: stride, Live: recordSize, Count: records * stride, Size: records*stride + 2}
}

// PoolLayout returns the layout of a type of KindPool.
func (d *Debug) PoolLayout(pool Type) PoolLayout {
	return NewPoolLayout(d.Type(pool.Elem).Size, pool.Len)
}

// Type returns the type that id names.
func (d *Debug) Type(id TypeID) Type {
	if id < FirstDefinedType {
		return builtinTypes[id]
	}
	return d.Types[id-FirstDefinedType]
}

var typePrefixes = map[TypeKind]string{KindRef: "ref ", KindPool: "pool "}

// TypeName returns the type as source writes it, such as "Ball[4]".
func (d *Debug) TypeName(id TypeID) string {
	t, prefix, lengths := d.Type(id), "", ""
	for ; t.Kind == KindArray || t.Kind == KindPool || t.Kind == KindRef; t = d.Type(t.Elem) {
		prefix += typePrefixes[t.Kind]
		if t.Kind != KindRef {
			lengths += fmt.Sprintf("[%d]", t.Len)
		}
	}
	return prefix + t.Name + lengths
}

// IsNumber reports whether a value of the type is a single number, which
// Get and Put handle. A real's counts 65,536ths, and a reference's is an address.
func (t Type) IsNumber() bool {
	return t.Kind != KindArray && t.Kind != KindStruct && t.Kind != KindPool
}

// Words returns how many homes a func's local of the type has.
func (t Type) Words() int {
	if t.IsNumber() && t.Size > 2 {
		return 2
	}
	return 1
}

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
	if t.Kind == KindSigned || t.Kind == KindReal {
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

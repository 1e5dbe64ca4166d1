package inspect

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/text/spelling"
	"kocka/vm"
	"kocka/vm/isa"
)

// Place says where a value lives.
type Place uint8

// The places.
const (
	Nowhere Place = iota // a constant, or the result of arithmetic
	InMemory
	InRegister // a register, or a local whose low word is in one; see [Value.Homes]
	OnStack    // a func's local whose low word is in its frame
)

// Value is a number, a struct, an array or a pool. A number is read when the value
// is made, and the parts of the others when they are asked for. A reference is a
// number, which [Value.Follow] takes to its record.
type Value struct {
	// Name is the expression, the variable or the part that gave the value. It may be empty.
	Name  string
	Place Place
	// Type is zero for a constant, and for the result of arithmetic.
	Type cart.Type
	// Addr is where it lies in memory. For a register it is 0, unless an inner call has saved the register there.
	Addr isa.Addr
	Reg  isa.Reg
	// Local is set for a parameter or a local.
	Local *cart.Local

	// high is the home of a local's second word.
	high Home
	// number counts 65,536ths if isReal is set. A constant real is also kept exact.
	number int64
	isReal bool
	exact  *big.Rat
	// signed is the number with each untyped register in it read as signed, if there is one in it.
	signed    int64
	hasSigned bool
	// varies is set for a result that comes from a value of the console.
	varies bool
	// managed is set for a pool's count and marks, which must agree with each other.
	managed bool
	// target is set if number is known to be the address of such a thing.
	target *cart.Type
	// offsetOf is set if number is the offset of such a thing in a struct or an array, as Ball.y is.
	offsetOf *cart.Type
	console  *console // may be nil for a plain number
}

// With returns a number as it would be if its place held these bits.
func (v Value) With(raw int64) Value {
	v.number, v.isReal, v.signed = Number(v.Type, raw).number, v.Type.Kind == cart.KindReal, int64(int16(raw))
	if v.Type.Kind == cart.KindRef {
		v.target = new(v.console.types.Type(v.Type.Elem))
	}
	return v
}

// IsNumber reports whether the value has no parts, as a struct, an array or a pool has.
func (v Value) IsNumber() bool { return v.Type.IsNumber() }

// IsPointer reports whether the value is the address of something whose type is known.
func (v Value) IsPointer() bool { return v.target != nil }

// Span returns the memory of a value that lives there.
func (v Value) Span() vm.Span { return vm.Span{Addr: v.Addr, Len: v.Type.Size} }

// Bytes returns a copy of what lies in the value's memory now, or nil if it does not live in memory.
func (v Value) Bytes() []byte {
	if v.Place != InMemory {
		return nil
	}
	data := slices.Clone(v.console.machine.Mem[v.Addr:][:v.Type.Size])
	if isa.PortAt(v.Addr) != nil {
		copy(data, wordBytes(v.console.machine.Peek(v.Addr)))
	}
	return data
}

func wordBytes(word uint16) []byte { return binary.LittleEndian.AppendUint16(nil, word) }

// At returns the value that lies at an address. Its type must be built in, or one of the cartridge's.
func (s Scope) At(addr int64, t cart.Type) (Value, error) {
	v := Value{Place: InMemory, Type: t, Addr: isa.Addr(addr), number: int64(isa.Addr(addr)), console: s.console}
	switch {
	case s.checking && t.IsNumber():
		return v.With(0), nil
	case s.checking:
		return v, nil
	case addr < -isa.MemorySize/2 || addr >= isa.MemorySize:
		return v, fmt.Errorf("%d is not an address; memory is 0x0100-0xFFFF", addr)
	case v.Addr < isa.DataStart:
		return v, fmt.Errorf("nothing lies at 0x%04X; this may be a null pointer", v.Addr)
	case int(v.Addr)+t.Size > isa.MemorySize:
		return v, fmt.Errorf("a %s at 0x%04X would run past 0xFFFF", s.typeName(t), v.Addr)
	}
	return s.read(v.Addr, t), nil
}

func (c *console) read(addr isa.Addr, t cart.Type) Value {
	if t.Kind == cart.KindUnsigned && t.Size == 2 && c.holdsCode(addr) {
		t.Kind = cart.KindCode
	}
	v := Value{Place: InMemory, Type: t, Addr: addr, number: int64(addr), console: c}
	switch {
	case !t.IsNumber() || int(addr)+t.Size > isa.MemorySize:
	case addr >= isa.PortsStart:
		return v.With(t.Get(v.Bytes()))
	default:
		return v.With(t.Get(c.machine.Mem[addr:]))
	}
	return v
}

// holdsCode reports whether a word of constant data is the address of code, as in a table of funcs.
func (c *console) holdsCode(addr isa.Addr) bool {
	if c.debug == nil {
		return false
	}
	_, found := slices.BinarySearch(c.debug.CodeWords, addr)
	return found
}

// Reread returns the value with the number that lies in its place now.
func (s Scope) Reread(v Value) Value {
	switch {
	case v.Place == Nowhere || !v.IsNumber():
		return v
	case v.Place == InMemory:
		return v.With(s.read(v.Addr, v.Type).number)
	}
	return s.reread(v)
}

// Follow returns what a pointer points to, and any other value as it is.
func (v Value) Follow() (Value, error) { return Scope{console: v.console}.follow(v) }

func (v Value) isNone() bool { return v.Type.Kind == cart.KindRef && v.number == 0 }

func (s Scope) follow(v Value) (Value, error) {
	if v.target == nil {
		return v, nil
	} else if v.isNone() && !s.checking {
		return v, errors.New("the reference is 0, so it refers to nothing")
	}
	return s.At(v.number, *v.target)
}

// Field returns a field of a struct.
func (v Value) Field(name string) (Value, error) {
	field, err := fieldOf(v.Name, v.Type, name)
	if err != nil {
		return Value{}, err
	}
	return v.field(field).named(v.Name + "." + name), nil
}

// field also takes a word out of a 32-bit number that is not in memory.
func (v Value) field(field cart.Field) Value {
	if v.Place == InMemory {
		return v.part(field.Offset, field.Type)
	}
	word := Value{Type: v.console.types.Type(field.Type), varies: true, console: v.console}
	return word.With(v.number >> (8 * field.Offset))
}

func fieldOf(owner string, t cart.Type, name string) (cart.Field, error) {
	if field, found := t.Field(name); found {
		return field, nil
	}
	var names []string
	for _, field := range t.Fields {
		names = append(names, field.Name)
	}
	return cart.Field{}, fmt.Errorf("%s has no field %.80q%s", owner, name, spelling.Hint(name, names))
}

// Index returns an element of an array, or a record of a pool.
func (v Value) Index(i int) (Value, error) {
	if err := checkIndex(v.Name, v.Type, int64(i)); err != nil {
		return Value{}, err
	}
	return v.element(i).named(fmt.Sprintf("%s[%d]", v.Name, i)), nil
}

func checkIndex(owner string, t cart.Type, i int64) error {
	if t.Kind != cart.KindArray && t.Kind != cart.KindPool {
		return fmt.Errorf("%s is not an array", owner)
	} else if i < 0 || i >= int64(t.Len) {
		return fmt.Errorf("%s has only %d elements", owner, t.Len)
	}
	return nil
}

// Parts returns the fields, the elements or the live records of a value, or of what it points to. Their names are like "x" and "[2]".
func (v Value) Parts() (parts []Value) {
	v, err := v.Follow()
	if err != nil {
		return nil
	}
	for i := 0; i < len(v.Type.Fields) && v.Place == InMemory; i++ {
		field := v.Type.Fields[i]
		parts = append(parts, v.part(field.Offset, field.Type).named(field.Name))
	}
	for i := range v.Type.Len {
		if !v.IsPool() || v.Live(i).IsTrue() {
			parts = append(parts, v.element(i).named(fmt.Sprintf("[%d]", i)))
		}
	}
	return parts
}

// PartAt returns the smallest part of a value that holds an address, with a name such as "balls[2].y".
func (v Value) PartAt(addr isa.Addr) Value {
	path := v.pathTo(addr)
	return path[len(path)-1]
}

func (v Value) pathTo(addr isa.Addr) []Value {
	offset, inner := int(addr-v.Addr), Value{}
	if v.Type.Kind == cart.KindArray && offset < v.Type.Size {
		inner, _ = v.Index(offset * v.Type.Len / v.Type.Size) // the offset lies inside
	} else if v.IsPool() && offset < v.Type.Size {
		inner = v.partOfPool(offset)
	}
	for _, field := range v.Type.Fields {
		if !v.IsNumber() && field.Offset <= offset && offset < field.Offset+v.console.types.Type(field.Type).Size {
			inner, _ = v.Field(field.Name) // it is one of the fields
		}
	}
	if inner.Place == Nowhere {
		return []Value{v}
	}
	return append([]Value{v}, inner.pathTo(addr)...)
}

func (v Value) named(name string) Value {
	v.Name = name
	return v
}

func (v Value) part(offset int, id cart.TypeID) Value {
	return v.console.read(v.Addr+isa.Addr(offset), v.console.types.Type(id))
}

func (v Value) element(i int) Value {
	if v.IsPool() {
		return v.part(i*v.layout().Stride, v.Type.Elem)
	}
	return v.part(i*(v.Type.Size/v.Type.Len), v.Type.Elem)
}

// TypeName returns the value's type as source writes it, such as "Ball[4]".
func (v Value) TypeName() string {
	switch {
	case v.target != nil && v.Type.Kind != cart.KindRef:
		return "address of " + v.console.typeName(*v.target)
	case v.isReal:
		return cart.RealType.Name
	case v.Place == Nowhere:
		return cmp.Or(v.Type.Name, "number")
	}
	return v.console.typeName(v.Type)
}

func (c *console) typeName(t cart.Type) string {
	switch t.Kind {
	case cart.KindRef:
		return "ref " + c.types.TypeName(t.Elem)
	case cart.KindPool:
		return fmt.Sprintf("pool %s[%d]", c.types.TypeName(t.Elem), t.Len)
	case cart.KindArray:
		base, lengths, isArray := strings.Cut(c.types.TypeName(t.Elem), "[")
		if isArray {
			lengths = "[" + lengths
		}
		return fmt.Sprintf("%s[%d]%s", base, t.Len, lengths)
	}
	return t.Name
}

// baseType returns what an array of arrays is made of.
func (c *console) baseType(t cart.Type) cart.Type {
	for t.Kind == cart.KindArray {
		t = c.types.Type(t.Elem)
	}
	return t
}

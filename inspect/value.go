package inspect

import (
	"fmt"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

// Place says where a value lives.
type Place uint8

// The places.
const (
	Nowhere Place = iota // the result of arithmetic, or a constant
	InMemory
	InRegister
)

// Value is what an expression gives.
type Value struct {
	// Number is the value or, for a struct or an array, its address.
	Number int64
	Place  Place
	// Type is zero for a value that lives nowhere.
	Type cart.Type
	// Addr is where in memory it lies. For a register it is 0, unless an inner call has saved it there.
	Addr isa.Addr
	Reg  isa.Reg
	// Local is set if the register was reached by its name.
	Local *cart.Local
	// Target is set if Number is known to be the address of such a thing.
	Target *cart.Type
	// offsetOf is set if Number is the offset of such a thing in a struct or an array, as Ball.y is.
	offsetOf *cart.Type
}

// Span returns the memory of a value that lives there.
func (v Value) Span() vm.Span { return vm.Span{Addr: v.Addr, Len: v.Type.Size} }

// IsNumber reports whether the value is neither a struct nor an array.
func (v Value) IsNumber() bool { return v.Type.IsNumber() }

// At returns the value of a type that lies at an address.
func (s Scope) At(addr int64, t cart.Type) (Value, error) {
	v := Value{Place: InMemory, Type: t, Addr: isa.Addr(addr), Number: int64(isa.Addr(addr))}
	switch {
	case s.checking:
	case addr < -isa.MemorySize/2 || addr >= isa.MemorySize:
		return v, fmt.Errorf("%d is no address; memory is 0x0100-0xFFFF", addr)
	case v.Addr < isa.DataStart:
		return v, fmt.Errorf("nothing lies at 0x%04X; this may be a null pointer", v.Addr)
	case int(v.Addr)+t.Size > isa.MemorySize:
		return v, fmt.Errorf("a %s at 0x%04X would run past 0xFFFF", s.TypeName(t), v.Addr)
	case t.IsNumber() && t.Size <= 2 && isa.PortAt(v.Addr) != nil:
		word := s.Machine.Peek(v.Addr)
		v.Number = t.Get([]byte{byte(word), byte(word >> 8)})
	case t.IsNumber():
		v.Number = t.Get(s.Machine.Mem[v.Addr:])
	}
	return v, nil
}

// Reread returns what now lies in a value's place.
func (s Scope) Reread(v Value) (Value, error) {
	if v.Place == InMemory {
		return s.At(int64(v.Addr), v.Type)
	}
	word, err := s.Register(v.Reg)
	v.Number = v.Type.Get([]byte{byte(word.Number), byte(word.Number >> 8)})
	return v, err
}

// Follow returns what a pointer points to, and any other value as it is.
func (s Scope) Follow(v Value) (Value, error) {
	if v.Target == nil {
		return v, nil
	}
	return s.At(v.Number, *v.Target)
}

// Parts returns the fields or the elements of a value, or of what it points to.
func (s Scope) Parts(v Value) (parts []Named) {
	v, err := s.Follow(v)
	if err != nil {
		return nil
	}
	for _, field := range v.Type.Fields {
		parts = append(parts, Named{field.Name, s.part(v, field.Offset, field.Type)})
	}
	for i := range v.Type.Len {
		parts = append(parts, Named{fmt.Sprintf("[%d]", i), s.element(v, i)})
	}
	return parts
}

func (s Scope) part(whole Value, offset int, id cart.TypeID) Value {
	v, _ := s.At(int64(whole.Addr)+int64(offset), s.types.Type(id)) // it lies within the whole
	return v
}

func (s Scope) element(array Value, index int) Value {
	return s.part(array, index*s.types.Type(array.Type.Elem).Size, array.Type.Elem)
}

// innermost returns what an array of arrays is made of.
func (p *Program) innermost(t cart.Type) cart.Type {
	for t.Kind == cart.KindArray {
		t = p.types.Type(t.Elem)
	}
	return t
}

// Variable returns the value of a symbol.
func (s Scope) Variable(symbol cart.Symbol) Value {
	if !symbol.InMemory() {
		return Value{Number: symbol.Value}
	}
	v, _ := s.At(symbol.Value, s.types.Type(symbol.Type)) // a valid cartridge keeps it inside memory
	return v
}

// TypeOf returns the name of a value's type.
func (p *Program) TypeOf(v Value) string {
	switch {
	case v.Target != nil:
		return "address of " + p.TypeName(*v.Target)
	case v.Place == Nowhere:
		return "number"
	}
	return p.TypeName(v.Type)
}

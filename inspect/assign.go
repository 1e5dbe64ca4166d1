package inspect

import (
	"cmp"
	"errors"
	"fmt"

	"kocka/cart"
	"kocka/internal/toolchain/syntax"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Assignment returns the writes that give a place a value: an expression, a
// list in braces for a struct or an array, or a string for bytes. Make
// each with [timeline.Timeline.Write] or [timeline.Write.Apply].
func (s Scope) Assignment(place Value, text string) ([]timeline.Write, error) {
	e, err := Parse(text)
	if err != nil {
		return nil, err
	}
	switch {
	case place.Place == Nowhere:
		err = errors.New("only a variable, a register or memory in brackets can be set")
	case place.managed:
		err = errors.New("a pool keeps its own count and marks, which cannot be set")
	case place.Place == InMemory:
		err = s.Writable(place.Span())
	case place.Place == InRegister && place.Reg == isa.Zero:
		err = errors.New("r0 is always 0")
	case place.Reg == isa.SP && s.Level > 0:
		err = errors.New("sp can be set only in the innermost call")
	}
	if err != nil {
		return nil, err
	}
	data, err := (&evaluator{s, e.query.File}).encode(place, e.query.Expr)
	if err != nil {
		return nil, err
	} else if place.Place == InMemory {
		return []timeline.Write{{Addr: place.Addr, Data: data}}, nil
	}
	return place.writesOf(place.Type.Get(data)), nil
}

// writesOf returns the writes that put a number into a register or a local. A byte fills its word.
func (v Value) writesOf(raw int64) (writes []timeline.Write) {
	for i, home := range v.Homes() {
		write := timeline.Write{Reg: home.Reg, Value: uint16(raw >> (16 * i))}
		if home.Addr != 0 {
			write = timeline.Write{Addr: home.Addr, Data: wordBytes(write.Value)}
		}
		writes = append(writes, write)
	}
	return writes
}

// encodeNumber refuses what the type cannot hold, except that a real takes the nearest.
func encodeNumber(t cart.Type, v Value) ([]byte, error) {
	data := make([]byte, t.Size)
	switch {
	case t.Kind == cart.KindReal:
		fixed, fits := signed(v).constant().Fixed()
		if !fits {
			return nil, fmt.Errorf("%v does not fit a real, which takes -32768..32767.99998", v)
		}
		return data, t.Put(data, fixed)
	case v.isReal && v.number%cart.RealOne != 0:
		return nil, fmt.Errorf("%v is not a whole number; floor(x) or round(x) makes one", v)
	case v.hasSigned && t.Put(data, v.number) != nil && t.Put(data, v.signed) == nil:
		return data, nil
	}
	t.Name = cmp.Or(t.Name, "reference")
	return data, t.Put(data, v.Int())
}

// Writable reports why the cartridge itself could not change this memory, if it could not.
func (s Scope) Writable(span vm.Span) error {
	port := s.cart.Revision.PortAt(span.Addr)
	switch {
	case span.Addr < s.cart.ConstEnd():
		return fmt.Errorf("%s is constant data", s.AddrName(span.Addr))
	case int(span.Addr)+span.Len <= int(isa.PortsStart):
	case port == nil || span.Len > 2 || port.Direction != isa.ReadWrite || port.Addr == isa.VoiceTrigger:
		return fmt.Errorf("%s keeps no value that could be set", s.AddrName(max(span.Addr, isa.PortsStart)))
	}
	return nil
}

// encode returns the place's new bytes. A short list or string leaves the rest as it is.
func (ev *evaluator) encode(place Value, e *syntax.Expr) ([]byte, error) {
	switch {
	case e.Kind == syntax.ExprString && place.Type.Kind == cart.KindArray && ev.baseType(place.Type).Size == 1:
		if len(e.Name.Text) > place.Type.Size {
			return nil, fmt.Errorf("%d bytes do not fit a %s", len(e.Name.Text), ev.typeName(place.Type))
		}
		return append([]byte(e.Name.Text), 0)[:min(len(e.Name.Text)+1, place.Type.Size)], nil
	case e.Kind == syntax.ExprList && place.IsPool():
		return nil, errors.New("a pool takes no list; set one of its records")
	case e.Kind == syntax.ExprList && !place.IsNumber():
		return ev.encodeList(place, e.Args)
	}
	v, err := ev.value(e)
	if err == nil && !place.IsNumber() {
		v, err = ev.follow(v)
	}
	switch {
	case err != nil:
		return nil, err
	case place.IsNumber():
		return encodeNumber(place.Type, v)
	case v.TypeName() == place.TypeName():
		return v.Bytes(), nil
	}
	return nil, fmt.Errorf("a %s takes another of its type, or a list such as {1, 2}", ev.typeName(place.Type))
}

func (ev *evaluator) encodeList(place Value, items []*syntax.Expr) ([]byte, error) {
	parts, data := place.Parts(), place.Bytes()
	if len(items) > len(parts) {
		return nil, fmt.Errorf("a %s has %d parts, not %d", ev.typeName(place.Type), len(parts), len(items))
	}
	end := 0
	for i, item := range items {
		part, err := ev.encode(parts[i], item)
		if err != nil {
			return nil, err
		}
		start := int(parts[i].Addr - place.Addr)
		end = start + copy(data[start:], part)
	}
	return data[:end], nil
}

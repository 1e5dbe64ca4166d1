package drive

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"kocka/cart"
	"kocka/internal/text/spelling"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// place is a variable or a part of one, a port, or a constant.
type place struct {
	name     string
	debug    *cart.Debug
	addr     isa.Addr
	typ      cart.Type
	writable bool
	constant *int64
}

// names holds a place for each global name.
type names struct {
	places   map[string]place
	stripped bool
}

func namesOf(c *cart.Cartridge) names {
	n := names{map[string]place{}, c.Debug == nil}
	for _, port := range isa.Ports {
		n.places[port.Name] = place{name: port.Name, addr: port.Addr, typ: c.Debug.Type(cart.Word), writable: port.Direction == isa.ReadWrite}
	}
	if n.stripped {
		return n
	}
	for _, symbol := range c.Debug.Symbols {
		p := place{name: symbol.Name, constant: &symbol.Value}
		if symbol.InMemory() {
			p = place{symbol.Name, c.Debug, isa.Addr(symbol.Value), c.Debug.Type(symbol.Type), symbol.Kind != cart.SymbolData, nil}
		}
		n.places[symbol.Name] = p
	}
	return n
}

var (
	firstName = regexp.MustCompile(`^[^.\[]*`)
	selector  = regexp.MustCompile(`^(?:\.([^.\[]+)|\[(0|[1-9]\d{0,8})\])`)
)

// find follows a path such as "balls[2].y".
func (n names) find(path string) (place, error) {
	if p, ok := n.places[path]; ok {
		return p, nil
	}
	name := firstName.FindString(path)
	p, ok := n.places[name]
	if !ok && n.stripped {
		return p, fmt.Errorf("there is no variable %.80q: the cartridge is stripped of its names", name)
	} else if !ok {
		return p, fmt.Errorf("there is no variable %.80q%s", name, spelling.Hint(name, slices.Sorted(maps.Keys(n.places))))
	}
	for rest := path[len(name):]; rest != ""; {
		var err error
		match := selector.FindStringSubmatch(rest)
		if match == nil {
			return p, fmt.Errorf("%.80q is not a name such as balls[2].y", path)
		} else if match[1] != "" {
			p, err = p.field(match[1])
		} else {
			index, _ := strconv.Atoi(match[2]) // at most nine digits
			p, err = p.element(index)
		}
		if err != nil {
			return p, err
		}
		rest = rest[len(match[0]):]
	}
	return p, nil
}

func (p place) part(selector string, offset int, typ cart.TypeID) place {
	p.name, p.addr, p.typ = p.name+selector, p.addr+isa.Addr(offset), p.debug.Type(typ)
	return p
}

func (p place) field(name string) (place, error) {
	var known []string
	for _, field := range p.typ.Fields {
		if field.Name == name {
			return p.part("."+name, field.Offset, field.Type), nil
		}
		known = append(known, field.Name)
	}
	return p, fmt.Errorf("%s has no field %.80q%s", p.name, name, spelling.Hint(name, known))
}

func (p place) element(index int) (place, error) {
	if p.typ.Kind != cart.KindArray {
		return p, fmt.Errorf("%s is not an array", p.name)
	} else if index >= p.typ.Len {
		return p, fmt.Errorf("%s has only %d elements", p.name, p.typ.Len)
	}
	return p.part("["+strconv.Itoa(index)+"]", index*p.debug.Type(p.typ.Elem).Size, p.typ.Elem), nil
}

// read returns the value as JSON: a number, an array, or an object for a struct.
func (p place) read(m *vm.Machine) json.RawMessage {
	switch {
	case p.constant != nil:
		return strconv.AppendInt(nil, *p.constant, 10)
	case p.addr >= isa.PortsStart:
		return strconv.AppendInt(nil, int64(m.Peek(p.addr)), 10)
	}
	return p.appendValue(nil, p.typ, m.Mem[p.addr:])
}

func (p place) appendValue(out []byte, typ cart.Type, memory []byte) []byte {
	switch typ.Kind {
	case cart.KindArray:
		out = append(out, '[')
		for i, elem := 0, p.debug.Type(typ.Elem); i < typ.Len; i++ {
			out = p.appendValue(appendComma(out, i), elem, memory[i*elem.Size:])
		}
		return append(out, ']')
	case cart.KindStruct:
		out = append(out, '{')
		for i, field := range typ.Fields {
			key, _ := json.Marshal(field.Name) // a string always encodes
			out = append(append(appendComma(out, i), key...), ':')
			out = p.appendValue(out, p.debug.Type(field.Type), memory[field.Offset:])
		}
		return append(out, '}')
	}
	return strconv.AppendInt(out, typ.Get(memory), 10)
}

func appendComma(out []byte, index int) []byte {
	if index > 0 {
		return append(out, ',')
	}
	return out
}

// appendWrites adds the writes that set the place to a JSON value, joining those that touch.
func (p place) appendWrites(writes []timeline.Write, raw json.RawMessage) ([]timeline.Write, error) {
	switch p.typ.Kind {
	case cart.KindArray:
		values, err := decode[[]json.RawMessage](raw, "an array, which "+p.name+" is")
		for i := 0; i < len(values) && err == nil; i++ {
			var element place
			if element, err = p.element(i); err == nil {
				writes, err = element.appendWrites(writes, values[i])
			}
		}
		return writes, err
	case cart.KindStruct:
		values, err := decode[map[string]json.RawMessage](raw, "an object, as "+p.name+" is a struct")
		for names := slices.Sorted(maps.Keys(values)); len(names) > 0 && err == nil; names = names[1:] {
			var field place
			if field, err = p.field(names[0]); err == nil {
				writes, err = field.appendWrites(writes, values[names[0]])
			}
		}
		return writes, err
	}
	data := make([]byte, p.typ.Size)
	value, err := wholeNumber(raw)
	if err == nil {
		err = p.typ.Put(data, value)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.name, err)
	}
	if last := len(writes) - 1; last >= 0 && int(writes[last].Addr)+len(writes[last].Data) == int(p.addr) {
		writes[last].Data = append(writes[last].Data, data...)
		return writes, nil
	}
	return append(writes, timeline.Write{Addr: p.addr, Data: data}), nil
}

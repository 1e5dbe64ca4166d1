package reload

import (
	"fmt"
	"slices"

	"kocka/cart"
	"kocka/inspect"
	"kocka/vm"
	"kocka/vm/isa"
)

// places finds the things of an old build in a new one. Its errors name what
// is gone, to follow "points to".
type places struct {
	old, new *cart.Cartridge
	// from and to are the global scopes of the two builds, and symbols are the new build's.
	from, to inspect.Scope
	symbols  map[string]cart.Symbol
	// ends remembers what pointer has found, or 0.
	ends map[isa.Addr]isa.Addr
}

// newPlaces takes the old build as underNewNames gives it.
func newPlaces(old *cart.Cartridge, from, to *vm.Machine) places {
	p := places{old, to.Cartridge(), inspect.Globals(from), inspect.Globals(to), map[string]cart.Symbol{}, map[isa.Addr]isa.Addr{}}
	for _, symbol := range p.new.Debug.Symbols {
		p.symbols[symbol.Name] = symbol
	}
	return p
}

func holds(v inspect.Value, addr isa.Addr) bool {
	return v.Span().Overlaps(vm.Span{Addr: addr, Len: 1})
}

// elements treats what is not an array as an array of one, so that a variable can become the first of several.
func elements(v inspect.Value) []inspect.Value {
	if v.Type.Kind != cart.KindArray {
		return []inspect.Value{v}
	}
	return v.Parts()
}

// eachPart pairs the elements or live records of two values by index, and their fields by name.
func eachPart(from, to inspect.Value, visit func(from, to inspect.Value)) {
	switch {
	case from.Type.Size == 0 || to.Type.Size == 0:
	case from.IsPool() && to.IsPool():
		for i := range min(from.Type.Len, to.Type.Len) {
			if from.Live(i).IsTrue() {
				old, _ := from.Index(i) // both have it
				next, _ := to.Index(i)
				visit(old, next)
			}
		}
	case from.Type.Kind == cart.KindArray || to.Type.Kind == cart.KindArray:
		old, next := elements(from), elements(to)
		for i := range min(len(old), len(next)) {
			visit(old[i], next[i])
		}
	case from.Type.Kind == cart.KindStruct && to.Type.Kind == cart.KindStruct:
		for _, field := range from.Parts() {
			if same, err := to.Field(field.Name); err == nil {
				visit(field, same)
			}
		}
	}
}

// eachShared visits each number and pool that both builds have in their variables of one kind.
// It visits an array of plain numbers as a whole, if they keep their type.
func (p *places) eachShared(kind cart.SymbolKind, visit func(variable string, from, to inspect.Value)) {
	for _, symbol := range p.old.Debug.Symbols {
		same, ok := p.symbols[symbol.Name]
		if !ok || symbol.Kind != kind || same.Kind != kind {
			continue
		}
		var descend func(from, to inspect.Value)
		descend = func(from, to inspect.Value) {
			if p.sameNumbers(from.Type, to.Type) {
				visit(symbol.Name, from, to)
				return
			} else if from.IsNumber() && to.IsNumber() || from.IsPool() && to.IsPool() {
				visit(symbol.Name, from, to)
			}
			eachPart(from, to, descend)
		}
		descend(p.from.Variable(symbol), p.to.Variable(same))
	}
}

// sameNumbers reports whether two types are arrays of the same kind of whole number.
func (p *places) sameNumbers(from, to cart.Type) bool {
	if from.Kind != cart.KindArray || to.Kind != cart.KindArray {
		return false
	}
	was, now := p.old.Debug.Type(from.Elem), p.new.Debug.Type(to.Elem)
	return (was.Kind == cart.KindSigned || was.Kind == cart.KindUnsigned) && was.Kind == now.Kind && was.Size == now.Size
}

// anyMoved reports whether an address that the old build may have stored would now be wrong.
func (p *places) anyMoved() bool {
	jumpsByRegister := slices.ContainsFunc(p.old.Code, func(in isa.Instr) bool {
		return (in.Op == isa.Call || in.Op == isa.Jmp || in.Op == isa.Restart) && !in.X.IsConst
	})
	return len(p.old.Const) != len(p.new.Const) || slices.ContainsFunc(p.old.Debug.Symbols, func(symbol cart.Symbol) bool {
		matters := symbol.Kind != cart.SymbolConst && (symbol.Kind != cart.SymbolCode || jumpsByRegister)
		return matters && p.symbols[symbol.Name].Value != symbol.Value
	})
}

// numbered returns the new number of a proc, a label or an asset. A number
// that names none was only computed from one, as a hash or a flag may be, and stays.
func (p *places) numbered(kind cart.SymbolKind, number int) (_ int, err error) {
	for _, symbol := range p.old.Debug.Symbols {
		if symbol.Kind != kind || symbol.Value != int64(number) {
			continue
		}
		if same, ok := p.symbols[symbol.Name]; ok && same.Kind == kind {
			return int(same.Value), nil
		}
		err = gone(symbol)
	}
	return number, err
}

func gone(symbol cart.Symbol) error { return fmt.Errorf("%s, which is gone", symbol.Name) }

func (p *places) asset(number int) (int, error) { return p.numbered(cart.SymbolAsset, number) }

// pointer is like address, but an address just past an array stays so.
func (p *places) pointer(addr isa.Addr) (isa.Addr, error) {
	if _, known := p.ends[addr]; !known {
		p.ends[addr] = 0
		if array, found := p.arrayEndingAt(addr); found {
			moved := p.to.Variable(p.symbols[array.Name])
			p.ends[addr] = moved.Addr + isa.Addr(moved.Type.Size)
		}
	}
	if p.ends[addr] != 0 {
		return p.ends[addr], nil
	}
	return p.address(addr)
}

// address returns the new address of a place in the constant data or the variables.
func (p *places) address(addr isa.Addr) (isa.Addr, error) { return p.find(addr, "") }

// find is like address. Of the things that start at one address, it takes that of a named type, or else the largest.
func (p *places) find(addr isa.Addr, typeName string) (isa.Addr, error) {
	if addr >= variablesEnd(p.old) && typeName == "" {
		return addr - variablesEnd(p.old) + variablesEnd(p.new), nil
	}
	// A label inside a block of data is the better guide, so the last to start wins.
	var holder *cart.Symbol
	var missing error
	for i, symbol := range p.old.Debug.Symbols {
		if !symbol.InMemory() || !holds(p.from.Variable(symbol), addr) {
			continue
		}
		if !p.symbols[symbol.Name].InMemory() {
			missing = gone(symbol)
		} else if holder == nil || symbol.Value > holder.Value {
			holder = &p.old.Debug.Symbols[i]
		}
	}
	switch {
	case holder == nil && missing != nil:
		return addr, missing
	case holder == nil:
		return p.text(addr)
	}
	from, to := p.from.Variable(*holder), p.to.Variable(p.symbols[holder.Name])
	if isText(from, p.old) && isText(to, p.new) {
		return to.Addr + isa.Addr(placeInText(from.Bytes(), to.Bytes(), int(addr-from.Addr))), nil
	} else if found, ok := within(from, to, addr, typeName); ok {
		return found, nil
	}
	return addr, fmt.Errorf("a part of %s that is gone", holder.Name)
}

// within finds an address of one value in another. The start of a struct stays
// its start, even if the first field has moved.
func within(from, to inspect.Value, addr isa.Addr, typeName string) (found isa.Addr, ok bool) {
	if offset := addr - from.Addr; offset == 0 && (typeName == "" || typeName == from.TypeName()) || from.IsNumber() {
		return to.Addr + offset, int(offset) < max(to.Type.Size, 1)
	} else if from.Type.Len > 0 && to.Type.Len > 0 {
		// Many pointers may lead into one long array, so go straight to the element.
		i := int(offset) * from.Type.Len / from.Type.Size
		if from.IsPool() {
			i = int(offset) / int(from.Live(0).Addr+1-from.Addr)
		}
		old, outside := from.Index(i)
		next, err := to.Index(i)
		if err != nil || outside != nil {
			return 0, false
		}
		return within(old, next, addr, typeName)
	}
	eachPart(from, to, func(from, to inspect.Value) {
		if holds(from, addr) {
			found, ok = within(from, to, addr, typeName)
		}
	})
	return found, ok
}

package inspect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/numbers"
	"kocka/vm"
	"kocka/vm/isa"
)

// console is what the scopes and the values of one machine share.
type console struct {
	machine *vm.Machine
	cart    *cart.Cartridge
	debug   *cart.Debug // nil if the cartridge is stripped
	// types holds the cartridge's types, then slong, real and the arrays that expressions have spelled out.
	types cart.Debug
	// lookups makes a condition quick when it is evaluated again.
	lookups map[lookup]*cart.Symbol
}

type lookup struct {
	name string
	at   isa.CodeAddr
}

var builtins = func() map[string]cart.Symbol {
	symbols := map[string]cart.Symbol{}
	for _, name := range isa.Names {
		symbols[name.Name] = cart.Symbol{Name: name.Name, Value: name.Value}
	}
	for _, port := range isa.Ports {
		symbol := cart.Symbol{Name: port.Name, Kind: cart.SymbolVar, Value: int64(port.Addr)}
		if port.Signed {
			symbol.Type = cart.SWord
		}
		symbols[port.Name] = symbol
	}
	return symbols
}()

// Symbol returns what a name means in this scope, unless a local hides it. The
// full name of a symbol, such as "main.again", means it in every scope.
func (s Scope) Symbol(name string) (cart.Symbol, bool) {
	symbol, known := s.lookups[lookup{name, s.PC}]
	if !known {
		if found, ok := s.resolve(name); ok {
			symbol = &found
		}
		s.lookups[lookup{name, s.PC}] = symbol
	}
	if symbol == nil {
		return cart.Symbol{}, false
	}
	return *symbol, true
}

func (s Scope) resolve(name string) (cart.Symbol, bool) {
	if s.Proc != nil && strings.HasPrefix(name, ".") {
		if symbol, found := s.debug.Symbol(s.Proc.Name + name); found {
			return symbol, true
		}
	}
	if symbol, found := s.debug.Resolve(name, s.PC); found {
		return symbol, true
	} else if name == "CONST_END" {
		return cart.Symbol{Name: name, Value: int64(s.cart.ConstEnd())}, true
	}
	symbol, found := builtins[name]
	return symbol, found
}

func (c *console) symbols() []cart.Symbol {
	if c.debug == nil {
		return nil
	}
	return c.debug.Symbols
}

// Variable returns the value of one of the cartridge's symbols.
func (s Scope) Variable(symbol cart.Symbol) Value {
	v := Value{number: symbol.Value, console: s.console}
	if symbol.InMemory() {
		v = s.read(isa.Addr(symbol.Value), s.typeOfVariable(symbol))
	} else if symbol.Kind == cart.SymbolConst {
		v.isReal = s.types.Type(symbol.Type).Kind == cart.KindReal
	}
	v.Name = symbol.Name
	return v
}

// typeOfVariable gives a port the type that the code around it does.
func (s Scope) typeOfVariable(symbol cart.Symbol) cart.Type {
	if port := isa.PortAt(isa.Addr(symbol.Value)); port != nil && s.inFunc() && numbers.OfPort(port) == numbers.SWord {
		return s.types.Type(cart.SWord)
	}
	return s.types.Type(symbol.Type)
}

// Path returns the variable or the data that holds an address, and then each part of it
// that does, with their full names: balls, balls[2], balls[2].y. It is empty if none does.
func (s Scope) Path(addr isa.Addr) []Value { return s.pathTo(addr) }

// Variables returns each var and save variable, the cartridge's own before the library's.
func (s Scope) Variables() (variables []Value) {
	for _, symbol := range s.symbols() {
		if symbol.InMemory() && symbol.Kind != cart.SymbolData {
			variables = append(variables, s.Variable(symbol))
		}
	}
	return variables
}

// Names returns each name that an expression can start with, the locals and variables first. A name may come twice.
func (s Scope) Names() (names []string) {
	for _, v := range append(s.Locals(), s.Variables()...) {
		names = append(names, v.Name)
	}
	for i := 0; s.debug != nil && i < len(s.debug.Bindings); i++ {
		if b := s.debug.Bindings[i]; b.First <= s.PC && s.PC <= b.Last {
			names = append(names, b.Name)
		}
	}
	for _, symbol := range s.symbols() {
		if s.Proc != nil && symbol.Kind != cart.SymbolCode {
			symbol.Name = strings.TrimPrefix(symbol.Name, s.Proc.Name+".")
		}
		names = append(names, symbol.Name)
	}
	names = append(names, slices.Sorted(maps.Keys(builtins))...)
	if s.PC != 0 {
		names = append(names, "pc")
	}
	return names
}

func (c *console) pathTo(addr isa.Addr) []Value {
	for _, symbol := range c.symbols() {
		if offset := int64(addr) - symbol.Value; symbol.InMemory() && offset >= 0 && offset < int64(c.types.Type(symbol.Type).Size) {
			return Scope{console: c}.Variable(symbol).pathTo(addr)
		}
	}
	return nil
}

var regions = []struct {
	name       string
	start, end isa.Addr
}{
	{"TILES", isa.Tiles, isa.MapBack}, {"MAP_BACK", isa.MapBack, isa.MapFront}, {"MAP_FRONT", isa.MapFront, isa.Sprites},
	{"SPRITES", isa.Sprites, isa.Palette}, {"PALETTE", isa.Palette, isa.StackBottom},
}

// AddrName returns an address as source might write it, such as "balls[2].y" or "TILES + 32".
func (s Scope) AddrName(addr isa.Addr) string {
	offsetFrom := func(name string, start isa.Addr) string {
		if addr == start {
			return name
		}
		return fmt.Sprintf("%s + %d", name, addr-start)
	}
	if path := s.pathTo(addr); path != nil {
		return offsetFrom(path[len(path)-1].Name, path[len(path)-1].Addr)
	} else if port := isa.PortAt(addr); port != nil {
		return offsetFrom(port.Name, port.Addr)
	}
	for _, region := range regions {
		if region.start <= addr && addr < region.end {
			return offsetFrom(region.name, region.start)
		}
	}
	return fmt.Sprintf("0x%04X", addr)
}

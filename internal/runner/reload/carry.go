package reload

import (
	"errors"
	"fmt"
	"slices"

	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/runner/savefile"
	"kocka/vm"
	"kocka/vm/isa"
)

// source is a console at a wait, with all that is known of it.
type source struct {
	*vm.Machine
	// twin is nil if it is not known which words are addresses.
	twin      *vm.Machine
	transfers []transfer
}

// carried is a state for a new build.
type carried struct {
	vm.State
	transfers []transfer
}

// carrier moves one console into one new build.
type carrier struct {
	carried
	from source
	places
	// fresh is the new build at its first wait. It has the values for what is new.
	fresh *vm.Machine
	// moved is the old memory with its addresses made new, except for those in lost.
	moved vm.State
	lost  map[isa.Addr]error
	texts []movedText
	yield func()
}

// carry returns the reason if the game cannot go on in the new build. It calls yield now and then.
func carry(from source, to *cart.Cartridge, yield func()) (*carried, error) {
	if from.Cartridge().Debug == nil || to.Debug == nil {
		return nil, errors.New("a stripped cartridge has no names to go by")
	}
	boot, old := from.Boot(), underNewNames(from.Cartridge(), to)
	boot.Save = savefile.Carry(from.SaveData(), old, to)
	yield()
	fresh, err := runToFirstWait(to, boot)
	if err != nil {
		return nil, err
	}
	yield()
	c := &carrier{from: from, places: newPlaces(old, from.Machine, fresh), fresh: fresh, yield: yield, lost: map[isa.Addr]error{}}
	if from.twin == nil && c.anyMoved() {
		return nil, errors.New("data or procs have moved, and it is not known which variables point to them")
	}
	c.moveAddresses()
	c.State = c.moved
	copy(c.SaveData(), boot.Save)
	if err := c.carryVariables(); err != nil {
		return nil, err
	}
	if err := c.carryStack(); err != nil {
		return nil, err
	}
	yield()
	return &c.carried, c.carryArt()
}

// runToFirstWait gives up after as many cycles as a second has at the usual clock.
func runToFirstWait(c *cart.Cartridge, boot vm.Boot) (*vm.Machine, error) {
	boot.Clock = isa.MaxClock
	m, err := vm.New(c, boot)
	if err == nil {
		m.RunUntil(vm.Pads{}, isa.DefaultClock)
	}
	return m, err
}

func variablesEnd(c *cart.Cartridge) isa.Addr { return c.ConstEnd() + isa.Addr(c.VarSize) }

// moveAddresses looks at every byte, as words need no alignment and arrays may hold anything.
func (c *carrier) moveAddresses() {
	c.moved = c.from.State
	if c.from.twin == nil {
		return
	}
	for _, span := range []struct{ first, end, shift isa.Addr }{
		{c.old.ConstEnd(), variablesEnd(c.old), dataShift},
		{isa.Addr(c.from.Regs[isa.SP]), isa.StackTop, 0},
		{isa.PortsStart, isa.BootArg, 0},
	} {
		for addr := span.first; addr < span.end; addr++ {
			word, twinWord := c.from.Word(addr), c.from.twin.Word(addr+span.shift)
			switch shift := twinWord - word; {
			case uint8(shift) == assetShift && int(word) >= len(c.old.Assets):
				// An asset's number also fits a byte.
				number, err := c.asset(int(uint8(word)))
				c.moved.Mem[addr], c.lost[addr] = uint8(number), err
			case shift == dataShift || shift == codeShift || shift == assetShift:
				c.yield()
				word, c.lost[addr] = c.moveWord(word, twinWord)
				c.moved.SetWord(addr, word)
				addr++
			}
		}
	}
}

// moveWord returns what a word becomes in the new build, given what the twin has in its place.
func (c *carrier) moveWord(word, twinWord uint16) (uint16, error) {
	switch twinWord - word {
	case dataShift:
		addr, err := c.pointer(isa.Addr(word))
		return uint16(addr), err
	case codeShift:
		addr, err := c.code(isa.CodeAddr(word))
		return uint16(addr), err
	case assetShift:
		number, err := c.asset(int(word))
		return uint16(number), err
	}
	return word, nil
}

// code returns the new address of a proc or a label.
func (c *carrier) code(addr isa.CodeAddr) (isa.CodeAddr, error) {
	number, err := c.numbered(cart.SymbolCode, int(addr))
	if slices.ContainsFunc(c.old.Debug.Symbols, func(s cart.Symbol) bool { return s.Kind == cart.SymbolCode && s.Value == int64(addr) }) {
		return isa.CodeAddr(number), err
	}
	for i, twin := range c.from.twin.Cartridge().Code[codeShift:] {
		if in := c.old.Code[i]; (in.Op == isa.Mov || in.Op == isa.St) && in.X == isa.K(uint16(addr)) && twin.X.Const == in.X.Const+codeShift {
			return addr, errors.New("a label inside a macro, which has no name to go by")
		}
	}
	return addr, nil
}

// carryVariables leaves alone the memory above the variables of both builds.
func (c *carrier) carryVariables() (err error) {
	clear(c.Mem[isa.DataStart:variablesEnd(c.old)])
	copy(c.Mem[isa.DataStart:], c.fresh.Mem[isa.DataStart:variablesEnd(c.new)])
	c.eachShared(cart.SymbolVar, func(name string, from, to inspect.Value) {
		c.yield()
		var lost error
		switch {
		case from.IsPool():
			c.carryPool(from, to)
		case from.IsNumber():
			lost = c.carryNumber(from, to)
		default:
			lost = c.carryNumbers(from, to)
		}
		if lost != nil && err == nil {
			err = fmt.Errorf("%s points to %w", name, lost)
		}
	})
	return err
}

// carryNumbers copies as much of an array as there is room for.
func (c *carrier) carryNumbers(from, to inspect.Value) error {
	size := copy(c.Mem[to.Addr:][:to.Type.Size], c.moved.Mem[from.Addr:][:from.Type.Size])
	for offset := range isa.Addr(size) {
		if lost := c.lost[from.Addr+offset]; lost != nil {
			return lost
		}
	}
	return nil
}

// carryNumber widens a number as its old type says, and cuts it as a store would.
func (c *carrier) carryNumber(from, to inspect.Value) (lost error) {
	number := from.Raw()
	if isAddress(from.Type) {
		number, lost = c.moveTyped(from)
	} else if !from.IsReal() {
		number, lost = from.Type.Get(c.moved.Mem[from.Addr:]), errors.Join(c.lost[from.Addr], c.lost[from.Addr+1])
	}
	number = converted(number, from.Type, to.Type)
	for i := range to.Type.Size {
		c.Mem[int(to.Addr)+i] = byte(number >> (8 * i))
	}
	return lost
}

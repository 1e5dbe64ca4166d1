package savefile

import (
	"fmt"
	"maps"

	"kocka/cart"
	"kocka/vm/isa"
)

// Data is the contents of SAVE.
type Data [isa.SaveSize]byte

// Save is SAVE with what is needed to carry it into another build. Copies of it are independent.
type Save struct {
	Data   Data
	layout layout
	// spare holds, by name, the values for which the layout has no room. It is never changed in place.
	spare map[string]value
}

// Of returns a save that holds these bytes, and no layout.
func Of(data []byte) (s Save) {
	copy(s.Data[:], data)
	return s
}

// Carry returns the SAVE of one build, laid out for another.
func Carry(data []byte, from, to *cart.Cartridge) []byte {
	carried := Of(data).For(from).For(to)
	return carried.Data[:]
}

// For returns the save as a cartridge lays it out. Values go by name if both have a layout, and otherwise by position.
func (s Save) For(c *cart.Cartridge) Save {
	if c.Debug == nil && int(c.SaveSize) == s.layout.size() {
		return s // most likely the same variables, so a later build can still use their names
	}
	to := layoutOf(c)
	if to == nil && c.Debug != nil && c.SaveSize == 0 && s.layout != nil {
		return s // it declares nothing, so it has no reason to move anything
	}
	return s.in(to)
}

func (s Save) in(to layout) Save {
	if s.layout == nil || to == nil || s.layout.equals(to) {
		s.layout = to
		return s
	}
	s.layout = s.layout.withMoves(to, s.spare)
	values := s.values()
	next := Save{layout: to, spare: values}
	var taken [isa.SaveSize]bool
	for n := range to.numbers {
		name := n.name()
		v, known := values[name]
		if known && n.put(&next.Data, v) {
			delete(values, name)
		}
		for i := range n.Size {
			taken[n.offset+i] = known
		}
	}
	// A new variable starts with the undeclared bytes at its place, which the cartridge may have used by address.
	for offset := range next.Data {
		if name := byteName(offset); !taken[offset] {
			next.Data[offset] = byte(values[name] >> fractionBits)
			delete(values, name)
		}
	}
	to.recount(&next.Data)
	maps.DeleteFunc(values, func(_ string, v value) bool { return v == 0 })
	return next
}

// values returns all that the save holds, by name.
func (s Save) values() map[string]value {
	values := map[string]value{}
	maps.Copy(values, s.spare)
	undeclared := s.Data
	for n := range s.layout.numbers {
		name, now := n.name(), n.get(&s.Data)
		// A value that was cut to fit stays whole until the cartridge changes it.
		n.put(&undeclared, values[name])
		if n.get(&undeclared) != now || values[name] == 0 {
			values[name] = now
		}
		n.put(&undeclared, 0)
	}
	for offset, b := range undeclared {
		if b != 0 {
			values[byteName(offset)] = value(b) << fractionBits
		}
	}
	return values
}

// byteName is the name of a byte that is in no variable.
func byteName(offset int) string { return fmt.Sprintf("@%d", offset) }

// merge returns theirs with the variables that ours has changed since base. It fails if theirs has another
// change to one of those. All three have one layout, and the undeclared bytes count as one variable.
func merge(base, ours, theirs Save) (merged Save, ok bool) {
	var owner [isa.SaveSize]int
	for n := range ours.layout.numbers {
		for i := range n.Size {
			owner[n.offset+i] = 1 + n.Variable
		}
	}
	oursChanged, theirsChanged := map[int]bool{}, map[int]bool{}
	for offset, variable := range owner {
		oursChanged[variable] = oursChanged[variable] || ours.Data[offset] != base.Data[offset]
		theirsChanged[variable] = theirsChanged[variable] || theirs.Data[offset] != base.Data[offset]
	}
	for offset, variable := range owner {
		if !oursChanged[variable] {
			continue
		}
		if theirsChanged[variable] && theirs.Data[offset] != ours.Data[offset] {
			return Save{}, false
		}
		theirs.Data[offset] = ours.Data[offset]
	}
	return theirs, true
}

package savefile

import (
	"fmt"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/vm/isa"
)

// layout says where a build keeps its numbers in SAVE. It is nil if that is not known.
type layout []member

// member is a number that is a variable or a field, with all its copies in the arrays around it.
type member struct {
	// Path has "[]" for each of Arrays, as in "scores[].name[]".
	Path   string
	Offset int
	Size   int
	Signed bool
	Real   bool
	Arrays []array
	// Counts is set for a pool's count of live records. The member before it says which are live.
	Counts bool
	// Variable is the offset of the variable that it is a part of.
	Variable int
	// name is that variable's full name. A file does not hold it.
	name string
}

type array struct {
	Len    int
	Stride int
}

// maxPath is the longest path in bytes, which keeps a layout's cost in proportion to SAVE.
const maxPath = 1024

// layoutOf returns nil for a cartridge that is stripped, or has no save variables.
func layoutOf(c *cart.Cartridge) (l layout) {
	if c.Debug == nil {
		return nil
	}
	for _, symbol := range c.Debug.Symbols {
		if symbol.Kind == cart.SymbolSave {
			offset := int(symbol.Value) - int(isa.Save)
			l = l.add(c.Debug, symbol.Type, member{Path: symbol.Name, Offset: offset, Variable: offset, name: symbol.Name})
		}
	}
	if !l.isValid() {
		return nil
	}
	return l
}

func (l layout) add(debug *cart.Debug, id cart.TypeID, m member) layout {
	switch t := debug.Type(id); {
	case t.Size == 0 || len(l) > isa.SaveSize:
	case len(m.Path) > maxPath:
		return append(l, m) // which isValid refuses
	case t.Kind == cart.KindArray:
		m.Path += "[]"
		m.Arrays = append(slices.Clip(m.Arrays), array{t.Len, debug.Type(t.Elem).Size})
		return l.add(debug, t.Elem, m)
	case t.Kind == cart.KindPool:
		pool, records := debug.PoolLayout(t), m
		records.Path += "[]"
		records.Arrays = append(slices.Clip(m.Arrays), array{t.Len, pool.Stride})
		l = l.add(debug, t.Elem, records)
		records.Path += "#live"
		records.Offset += pool.Live
		m.Path += "#count"
		m.Offset += pool.Count
		m.Counts = true
		return l.add(debug, cart.Byte, records).add(debug, cart.Word, m)
	case t.Kind == cart.KindStruct:
		for _, field := range t.Fields {
			l = l.add(debug, field.Type, member{Path: m.Path + "." + field.Name, Offset: m.Offset + field.Offset, Arrays: m.Arrays, Variable: m.Variable, name: m.name})
		}
	default:
		least, _ := t.Range()
		m.Size, m.Signed, m.Real = t.Size, least < 0, t.Kind == cart.KindReal
		return append(l, m)
	}
	return l
}

// isValid reports whether every number lies in SAVE, and no two overlap.
func (l layout) isValid() bool {
	for _, m := range l {
		if len(m.Path) > maxPath || strings.Count(m.Path, "[]") != len(m.Arrays) || m.Size < 1 || m.Size > 4 {
			return false
		}
		if slices.ContainsFunc(m.Arrays, func(a array) bool { return a.Len < 1 || a.Stride < 1 || a.Stride > isa.SaveSize }) {
			return false
		}
	}
	var used [isa.SaveSize]bool
	for n := range l.numbers {
		if n.offset < 0 || n.offset > isa.SaveSize-n.Size || slices.Contains(used[n.offset:][:n.Size], true) {
			return false
		}
		for i := range n.Size {
			used[n.offset+i] = true
		}
	}
	return true
}

func (l layout) equals(other layout) bool {
	return slices.EqualFunc(l, other, func(a, b member) bool {
		return a.Path == b.Path && a.Offset == b.Offset && a.Size == b.Size && a.Signed == b.Signed && a.Real == b.Real && slices.Equal(a.Arrays, b.Arrays)
	})
}

// size returns how many bytes of SAVE are declared.
func (l layout) size() (size int) {
	for n := range l.numbers {
		size = max(size, n.offset+n.Size)
	}
	return size
}

// recount corrects the count of each pool, which may have lost or regained records.
func (l layout) recount(data *Data) {
	for i := 1; i < len(l); i++ {
		if !l[i].Counts || len(l[i-1].Arrays) != len(l[i].Arrays)+1 {
			continue
		}
		live := map[string]value{}
		for flag := range l[i-1 : i].numbers {
			live[fmt.Sprint(flag.indices[:len(l[i].Arrays)])] += flag.get(data)
		}
		for count := range l[i : i+1].numbers {
			count.put(data, live[fmt.Sprint(count.indices)])
		}
	}
}

// number is one number in SAVE.
type number struct {
	*member
	offset  int
	indices []int
}

// numbers yields each number. Its indices last only until the next.
func (l layout) numbers(yield func(number) bool) {
	var descend func(n number) bool
	descend = func(n number) bool {
		if len(n.indices) == len(n.Arrays) {
			return yield(n)
		}
		a := n.Arrays[len(n.indices)]
		for i := range a.Len {
			if !descend(number{n.member, n.offset + i*a.Stride, append(n.indices, i)}) {
				return false
			}
		}
		return true
	}
	for i := range l {
		if !descend(number{member: &l[i], offset: l[i].Offset}) {
			return
		}
	}
}

// name is the path with its indices. A last index of 0 is left out, so that a value can become the first of an array.
func (n number) name() string {
	name := ""
	for i, part := range strings.Split(n.Path, "[]") {
		for part != "" && strings.HasSuffix(name, "[0]") {
			name = strings.TrimSuffix(name, "[0]")
		}
		name += part
		if i < len(n.indices) {
			name += fmt.Sprintf("[%d]", n.indices[i])
		}
	}
	for strings.HasSuffix(name, "[0]") {
		name = strings.TrimSuffix(name, "[0]")
	}
	return name
}

// value is a number of any type, in 65,536ths.
type value int64

const fractionBits = 16

func (n number) get(data *Data) value {
	t := cart.Type{Kind: cart.KindUnsigned, Size: n.Size}
	if n.Signed {
		t.Kind = cart.KindSigned
	}
	v := value(t.Get(data[n.offset:]))
	if !n.Real {
		v <<= fractionBits
	}
	return v
}

// put cuts a value that does not fit, as a store would, and reports whether it fitted.
func (n number) put(data *Data, v value) bool {
	bits := v
	if !n.Real {
		bits >>= fractionBits
	}
	for i := range n.Size {
		data[n.offset+i] = byte(bits >> (8 * i))
	}
	return n.get(data) == v
}

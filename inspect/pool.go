package inspect

import (
	"fmt"

	"kocka/cart"
	"kocka/vm/isa"
)

// IsPool reports whether the value is a pool. Its [Value.Parts] are the live
// records, and [Value.Index] gives any record, live or free.
func (v Value) IsPool() bool { return v.Type.Kind == cart.KindPool }

func (v Value) layout() cart.PoolLayout { return v.console.types.PoolLayout(v.Type) }

// Count returns the word in which a pool counts its live records.
func (v Value) Count() Value {
	count := v.part(v.layout().Count, cart.SWord).named("count(" + v.Name + ")")
	count.managed = true
	return count
}

// Live returns the byte of a pool that is 1 while a record is live, and else 0. The index must be in the pool.
func (v Value) Live(index int) Value {
	layout := v.layout()
	live := v.part(index*layout.Stride+layout.Live, cart.Byte).named(fmt.Sprintf("live(%s[%d])", v.Name, index))
	live.managed = true
	return live
}

// partOfPool returns the record, the mark or the count at an offset in a pool.
func (v Value) partOfPool(offset int) Value {
	layout := v.layout()
	switch index := offset / layout.Stride; {
	case offset >= layout.Count:
		return v.Count()
	case offset%layout.Stride == layout.Live:
		return v.Live(index)
	default:
		record, _ := v.Index(index) // it lies before the count
		return record
	}
}

// liveMark returns the byte that says whether the record at an address is live, if that is in a pool.
func (c *console) liveMark(addr isa.Addr) (mark Value, found bool) {
	for _, part := range c.pathTo(addr) {
		if offset := int(addr - part.Addr); part.IsPool() && offset < part.layout().Count {
			mark, found = part.Live(offset/part.layout().Stride), true
		}
	}
	return mark, found
}

// IsFree reports whether the value points into a record of a pool that is not live.
func (v Value) IsFree() bool {
	if v.target == nil {
		return false
	}
	mark, found := v.console.liveMark(isa.Addr(v.number))
	return found && mark.number == 0
}

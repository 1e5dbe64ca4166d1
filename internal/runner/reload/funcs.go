package reload

import (
	"fmt"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/inspect"
	"kocka/vm"
	"kocka/vm/isa"
)

// named is a local that is in scope. Its key is its name, with a mark for each outer one that it hides.
type named struct {
	key string
	*cart.Local
}

// locals returns those that are in scope at the frame's site, with what a func keeps for itself.
func (f *frame) locals() (locals []named) {
	lists := [][]cart.Local{f.proc.Locals}
	if f.proc.Func != nil {
		lists = append(lists, f.proc.Func.Unnamed)
	}
	seen := map[string]int{}
	for _, list := range lists {
		for i, local := range list {
			if f.proc.Available(local, f.site) {
				locals = append(locals, named{local.Name + strings.Repeat("'", seen[local.Name]), &list[i]})
				seen[local.Name]++
			}
		}
	}
	return locals
}

// value returns what a local of a running frame holds. That of a proc is a plain word.
func (f *frame) value(key string) (inspect.Value, bool) {
	locals := f.locals()
	i := slices.IndexFunc(locals, func(local named) bool { return local.key == key })
	switch {
	case i < 0:
		return inspect.Value{}, false
	case f.proc.Func != nil:
		return f.call.LocalAt(locals[i].Local)
	}
	return inspect.Number(new(cart.Debug).Type(cart.SWord), int64(f.regs[locals[i].Reg])), true
}

// carryLocal gives a local of a new frame, whose base is known, its value.
func (c *carrier) carryLocal(old, twin, next *frame, local named) error {
	t := c.new.Debug.Type(local.Type)
	if next.proc.Func == nil {
		t = c.new.Debug.Type(cart.Word)
	}
	was, found := old.value(local.key)
	twinWas, _ := twin.value(local.key)
	end, isLimit := c.movedLimit(old, local.key, was)
	var raw int64
	var err error
	switch {
	case isLimit:
		raw = int64(end)
	case !found:
		raw, err = c.freshLocal(next.proc, local, t)
	case !t.IsNumber():
		c.carryText(was, next.base+isa.Addr(local.Homes[0].Offset), t.Size)
		return nil
	default:
		if raw, err = c.moveLocal(was, twinWas); err != nil {
			err = fmt.Errorf("%s in %s points to %w", local.Name, next.proc.Name, err)
		}
		raw = converted(raw, was.Type, t)
	}
	if next.proc.Func == nil {
		c.Regs[local.Reg] = uint16(raw)
		return err
	}
	raw = inspect.Number(t, raw).Raw()
	for i, home := range local.Homes[:t.Words()] {
		if word := uint16(raw >> (16 * i)); home.OnStack() {
			c.SetWord(next.base+isa.Addr(home.Offset), word)
		} else {
			c.Regs[home.Reg] = word
		}
	}
	return err
}

// moveLocal returns a local's number, with an address made new.
func (c *carrier) moveLocal(was, twin inspect.Value) (int64, error) {
	for _, text := range c.texts {
		if addr := isa.Addr(was.Raw()); was.Type.Size == 2 && text.from.Overlaps(vm.Span{Addr: addr, Len: 1}) {
			return int64(text.to + addr - text.from.Addr), nil
		}
	}
	switch {
	case isAddress(was.Type):
		return c.moveTyped(was)
	case was.Type.Size != 2:
		return was.Raw(), nil
	}
	word, err := c.moveWord(uint16(was.Raw()), uint16(twin.Raw()))
	return inspect.Number(was.Type, int64(word)).Raw(), err
}

// movedText is a string in a func's frame, which the calls inside it may point to.
type movedText struct {
	from vm.Span
	to   isa.Addr
}

func (c *carrier) carryText(was inspect.Value, to isa.Addr, size int) {
	copy(c.Mem[to:][:size], was.Bytes())
	if size > 0 && size < was.Type.Size {
		c.Mem[int(to)+size-1] = 0
	}
	c.texts = append(c.texts, movedText{was.Span(), to})
}

// freshLocal returns the value that a new local has at the new build's first wait, or
// else 0. That will not do for a reference, or for what a func keeps for itself.
func (c *carrier) freshLocal(proc *cart.Proc, local named, t cart.Type) (int64, error) {
	var frames []frame
	if AtWait(c.fresh) {
		frames, _ = framesOf(c.fresh) // no frames, no value
	}
	for _, f := range frames {
		if v, found := f.value(local.key); found && f.proc == proc && t.IsNumber() {
			return v.Raw(), nil
		}
	}
	switch {
	case strings.ContainsAny(local.Name, "#."):
		return 0, fmt.Errorf("it was waiting inside a formula or a loop of %s that has changed", proc.Name)
	case t.Kind == cart.KindRef:
		return 0, fmt.Errorf("%s in %s is a new reference, with nothing to refer to yet", local.Name, proc.Name)
	}
	return 0, nil
}

// isAddress reports whether debug information says that a value is an address.
func isAddress(t cart.Type) bool { return t.Kind == cart.KindRef || t.Kind == cart.KindCode }

// moveTyped returns what a reference or a code address becomes in the new build.
func (p *places) moveTyped(v inspect.Value) (int64, error) {
	addr := isa.Addr(v.Raw())
	switch {
	case v.Type.Kind == cart.KindCode:
		number, err := p.numbered(cart.SymbolCode, int(v.Raw()))
		return int64(number), err
	case addr < isa.DataStart || addr >= variablesEnd(p.old) && addr < isa.Save:
		return v.Raw(), nil
	}
	moved, err := p.find(addr, p.old.Debug.TypeName(v.Type.Elem))
	if err != nil && v.IsFree() {
		return 0, nil // its record had been freed, and now its room is gone too
	}
	return int64(moved), err
}

// converted returns a number for another type: a real that becomes whole is rounded down.
func converted(raw int64, from, to cart.Type) int64 {
	switch {
	case from.Kind == cart.KindReal && to.Kind != cart.KindReal:
		return raw >> 16
	case from.Kind != cart.KindReal && to.Kind == cart.KindReal:
		return raw << 16
	}
	return raw
}

// carryPool makes the same records live, as far as there is room for them.
func (c *carrier) carryPool(from, to inspect.Value) {
	count := 0
	for i := range to.Type.Len {
		c.Mem[to.Live(i).Addr] = 0
		if i < from.Type.Len && from.Live(i).IsTrue() {
			c.Mem[to.Live(i).Addr] = 1
			count++
		}
	}
	c.SetWord(to.Count().Addr, uint16(count))
}

// movedLimit returns the end of the array or the pool that a loop goes over, in the new build.
// It reports false for any other local.
func (c *carrier) movedLimit(old *frame, key string, limit inspect.Value) (end isa.Addr, found bool) {
	cursor, found := old.value(strings.Replace(key, ".limit", ".cursor", 1))
	if !found {
		cursor, _ = old.value(strings.Replace(key, ".limit", "", 1))
		found = cursor.Type.Kind == cart.KindRef
	}
	moved, err := c.address(isa.Addr(cursor.Raw()))
	if !found || err != nil || !strings.Contains(key, ".limit") {
		return 0, false
	}
	was, now := c.places.from.Path(isa.Addr(cursor.Raw())), c.to.Path(moved)
	for i := min(len(was), len(now)) - 1; i >= 0; i-- {
		if was[i].Type.Len > 0 && int64(endOfElements(was[i])) == limit.Raw() {
			return endOfElements(now[i]), true
		}
	}
	return 0, false
}

func endOfElements(v inspect.Value) isa.Addr {
	if v.IsPool() {
		return v.Count().Addr
	}
	return v.Addr + isa.Addr(v.Type.Size)
}

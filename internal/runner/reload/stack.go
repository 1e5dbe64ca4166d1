package reload

import (
	"errors"
	"fmt"
	"slices"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

type registers = [isa.NumRegs]uint16

// frame is a proc that is under way.
type frame struct {
	proc *cart.Proc
	// site is its call of the next frame, or the last frame's wait.
	site isa.CodeAddr
	// regs are as the proc left them, and callerRegs as it found them.
	regs, callerRegs registers
	// pushed is what the proc has on the stack beyond the registers that it saves.
	pushed vm.Span
}

var errOddStack = errors.New("its stack is not as procs leave it")

// unwind returns the frames of a console at a wait, outermost first.
func unwind(m *vm.Machine) ([]frame, error) {
	sites := m.Backtrace()
	sites[0]--
	var frames []frame
	regs := m.Regs
	for i, site := range sites {
		f := frame{proc: m.Cartridge().Debug.ProcAt(site), site: site, regs: regs}
		if f.proc == nil {
			return nil, errors.New("it was waiting in code without a name")
		}
		// After a restart, the outermost proc has no call.
		base := int(isa.StackTop)
		if call := int(m.Depth) - 1 - i; call >= 0 {
			base = int(m.Calls[call].SP)
		}
		saved, sp := base-2*f.proc.Saved.Len(), int(regs[isa.SP])
		if sp < int(isa.StackBottom) || saved < sp || base > int(isa.StackTop) {
			return nil, errOddStack
		}
		f.pushed = vm.Span{Addr: isa.Addr(sp), Len: saved - sp}
		eachSaved(f.proc, isa.Addr(saved), func(reg isa.Reg, at isa.Addr) { regs[reg] = m.Word(at) })
		regs[isa.SP] = uint16(base)
		f.callerRegs = regs
		frames = append(frames, f)
	}
	slices.Reverse(frames)
	return frames, nil
}

// eachSaved visits the registers that a proc has pushed, the lowest of which lies at addr.
func eachSaved(proc *cart.Proc, addr isa.Addr, visit func(isa.Reg, isa.Addr)) {
	for reg := range isa.Reg(isa.NumRegs) {
		if proc.Saved.Has(reg) {
			visit(reg, addr)
			addr += 2
		}
	}
}

func (f *frame) local(name string) (cart.Local, bool) {
	for _, local := range f.locals() {
		if local.Name == name {
			return local, true
		}
	}
	return cart.Local{}, false
}

// locals returns those that are in scope.
func (f *frame) locals() []cart.Local {
	return slices.DeleteFunc(slices.Clone(f.proc.Locals), func(l cart.Local) bool { return f.site < l.First || f.site > l.Last })
}

// carryStack builds the stacks that the new build would have, had it made the same calls.
func (c *carrier) carryStack() error {
	frames, err := unwind(c.from.Machine)
	if err != nil {
		return err
	}
	twins := frames
	if c.from.twin != nil {
		if twins, err = unwind(c.from.twin); err != nil || len(twins) != len(frames) {
			return errOddStack
		}
	}
	for reg, word := range frames[0].callerRegs {
		c.Regs[reg], _ = c.moveWord(word, twins[0].callerRegs[reg]) // it may well be dead
	}
	firstCall := int(c.Depth) - len(frames)
	for i := range frames {
		next, err := c.matchFrame(&frames[i])
		if err != nil {
			return err
		}
		if err := c.enter(&frames[i], &twins[i].regs, next); err != nil {
			return err
		}
		if c.PC = next.site + 1; i+1 < len(frames) {
			c.Calls[firstCall+i+1] = vm.Call{Site: next.site, SP: c.Regs[isa.SP]}
		}
	}
	return nil
}

// enter does what the new proc would have done up to its site.
func (c *carrier) enter(old *frame, twinRegs *registers, next *frame) error {
	saved := int(c.Regs[isa.SP]) - 2*next.proc.Saved.Len()
	sp := saved - old.pushed.Len
	if sp < int(isa.StackBottom) {
		return errors.New("the stack would overflow")
	}
	eachSaved(next.proc, isa.Addr(saved), func(reg isa.Reg, at isa.Addr) { c.SetWord(at, c.Regs[reg]) })
	copy(c.Mem[sp:saved], c.moved.Mem[old.pushed.Addr:])
	c.Regs[isa.SP] = uint16(sp)

	for reg := isa.FirstArg; reg <= isa.LastNamed; reg++ {
		// A register that the proc leaves alone must keep the value of its caller.
		if reg <= isa.LastArg || next.proc.Saved.Has(reg) {
			c.Regs[reg], _ = c.moveWord(old.regs[reg], twinRegs[reg]) // it may well be dead
		}
	}
	for _, local := range next.locals() {
		was, ok := old.local(local.Name)
		if !ok {
			c.Regs[local.Reg] = c.freshLocal(next.proc, local.Name)
			continue
		}
		word, err := c.moveWord(old.regs[was.Reg], twinRegs[was.Reg])
		if err != nil {
			return fmt.Errorf("%s in %s points to %w", local.Name, next.proc.Name, err)
		}
		c.Regs[local.Reg] = word
	}
	return nil
}

// freshLocal returns the value that a new local has at the new build's first wait, or 0.
func (c *carrier) freshLocal(proc *cart.Proc, name string) uint16 {
	if !atWait(c.fresh) {
		return 0
	}
	frames, _ := unwind(c.fresh) // no frames, no value
	for _, f := range frames {
		if local, ok := f.local(name); ok && f.proc == proc {
			return f.regs[local.Reg]
		}
	}
	return 0
}

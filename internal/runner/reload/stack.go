package reload

import (
	"cmp"
	"errors"
	"slices"

	"kocka/cart"
	"kocka/inspect"
	"kocka/vm"
	"kocka/vm/isa"
)

type registers = [isa.NumRegs]uint16

// frame is a proc or a func that is active.
type frame struct {
	proc *cart.Proc
	call inspect.Scope
	// site is its call of the next frame, or the last frame's wait.
	site isa.CodeAddr
	// regs are as the proc left them, and base is where its part of the stack begins.
	regs registers
	base isa.Addr
	// pushed is what the proc has on the stack beyond the registers that it saves.
	pushed vm.Span
}

var errOddStack = errors.New("its stack is not as procs leave it")

// framesOf returns the frames of a console at a wait, outermost first.
func framesOf(m *vm.Machine) (frames []frame, err error) {
	call := inspect.Globals(m).Innermost()
	call.PC = m.PC - 1 // the wait itself
	call.Proc = m.Cartridge().Debug.ProcAt(call.PC)
	for found := true; found; call, found = call.Caller() {
		if call.Proc == nil {
			return nil, errors.New("it was waiting in code without a name")
		}
		f := frame{proc: call.Proc, call: call, site: call.PC, regs: m.Regs, base: isa.StackTop}
		for reg := range isa.Reg(isa.NumRegs) {
			if v, err := call.Register(reg); err == nil {
				f.regs[reg] = uint16(v.Int())
			}
		}
		if call.Depth > 0 {
			f.base = isa.Addr(m.Calls[call.Depth-1].SP)
		}
		sp := isa.Addr(f.regs[isa.SP])
		f.pushed = vm.Span{Addr: sp, Len: int(f.base) - 2*f.proc.Saved.Len() - int(sp)}
		if sp < isa.StackBottom || f.pushed.Len < 0 || f.base > isa.StackTop {
			return nil, errOddStack
		}
		frames = slices.Insert(frames, 0, f)
	}
	return frames, nil
}

// callerRegs returns the registers as the proc found them.
func (f *frame) callerRegs(m *vm.Machine) registers {
	regs := f.regs
	eachSaved(f.proc, f.pushed.Addr+isa.Addr(f.pushed.Len), func(reg isa.Reg, at isa.Addr) { regs[reg] = m.Word(at) })
	regs[isa.SP] = uint16(f.base)
	return regs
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

// carryStack builds the stacks that the new build would have, had it made the same calls.
func (c *carrier) carryStack() error {
	frames, err := framesOf(c.from.Machine)
	if err != nil {
		return err
	}
	twin := cmp.Or(c.from.twin, c.from.Machine)
	twins, err := framesOf(twin)
	if err != nil || len(twins) != len(frames) {
		return errOddStack
	}
	twinRegs := twins[0].callerRegs(twin)
	for reg, word := range frames[0].callerRegs(c.from.Machine) {
		c.Regs[reg], _ = c.moveWord(word, twinRegs[reg]) // it may well be dead
	}
	firstCall := int(c.Depth) - len(frames)
	for i := range frames {
		next, err := c.matchFrame(&frames[i])
		if err != nil {
			return err
		}
		if err := c.enter(&frames[i], &frames[max(0, i-1)].regs, &twins[i], next); err != nil {
			return err
		}
		c.PC = next.site + 1
		if i+1 < len(frames) {
			c.Calls[firstCall+i+1] = vm.Call{Site: next.site, SP: c.Regs[isa.SP]}
		}
	}
	return nil
}

// enter does what the new proc would have done up to its site.
func (c *carrier) enter(old *frame, callerRegs *registers, twin, next *frame) error {
	next.base = isa.Addr(c.Regs[isa.SP])
	saved := int(next.base) - 2*next.proc.Saved.Len()
	sp := saved
	if next.proc.Func != nil {
		sp -= next.proc.Func.FrameSize
	} else if old.proc.Func == nil {
		sp -= old.pushed.Len
	}
	if sp < int(isa.StackBottom) {
		return errors.New("the stack would overflow")
	}
	eachSaved(next.proc, isa.Addr(saved), func(reg isa.Reg, at isa.Addr) { c.SetWord(at, c.Regs[reg]) })
	copy(c.Mem[sp:saved], c.moved.Mem[old.pushed.Addr:])
	c.Regs[isa.SP] = uint16(sp)

	for reg := isa.FirstArg; reg <= isa.LastNamed; reg++ {
		// A register that the proc leaves alone must keep the value of its caller.
		pushedByHand := next.proc.Func == nil && !old.proc.Saved.Has(reg) && old.regs[reg] != callerRegs[reg]
		if reg <= isa.LastArg || next.proc.Saved.Has(reg) || pushedByHand {
			c.Regs[reg], _ = c.moveWord(old.regs[reg], twin.regs[reg]) // it may well be dead
		}
	}
	for _, local := range next.locals() {
		if err := c.carryLocal(old, twin, next, local); err != nil {
			return err
		}
	}
	return nil
}

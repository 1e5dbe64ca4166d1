package regalloc

import (
	"cmp"
	"slices"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/vm/isa"
)

// Each step has three moments: it reads its operands, a call clobbers r1-r4, and it writes its results.
const (
	reads = iota
	clobbers
	writes
	moments
)

// virtual is what is known of a virtual register.
type virtual struct {
	// It is in use from the moment first to last, unless uses is 0.
	first, last int32
	uses, reads int32
	// weight is the cost of keeping it on the stack.
	weight int64
	// variable is 1 more than the index of the variable that it belongs to, or 0.
	variable int32
	// hint is the register that a call or a return wants it in.
	hint isa.Reg
	// It lives in reg or, if that is r0, in the frame's word number slot.
	reg  isa.Reg
	slot int32
}

// allocator chooses the registers of funcs, one after another.
type allocator struct {
	report   *diag.Reporter
	fn       *ir.Func
	virtuals []virtual
	// order holds the virtual registers that are in use, and calls the indexes of the steps that call.
	order []ir.VReg
	calls []int32
	// busy has a bit for each moment at which a register is taken.
	busy [isa.LastNamed + 1][]uint64
	// The registers from spare up are kept for bringing values from the stack.
	spare isa.Reg
	slots int
	// code is the buffer in which each routine's instructions are made.
	code []ir.Instr
}

func (a *allocator) routine(r *ir.Routine) {
	a.fn = r.Func
	a.virtuals = append(a.virtuals[:0], make([]virtual, a.fn.Registers+1)...)
	for i, variable := range a.fn.Variables {
		for _, word := range variable.Words {
			a.virtuals[word].variable = int32(i + 1)
		}
	}
	a.measure()
	a.removeUnused()
	a.coalesce()
	a.measure()
	a.sortByPriority()
	a.spare, a.slots = isa.LastNamed+1, 0
	if !a.assign() {
		a.spare -= isa.Reg(a.mostOperands())
		a.assign()
		a.assignSlots()
	}
	a.emit(r)
	a.fn.Steps = nil
}

// eachRead visits the operands of a step that are registers.
func eachRead(step *ir.Step, visit func(*ir.VReg)) {
	for i := range step.In {
		if step.In[i].Reg != 0 {
			visit(&step.In[i].Reg)
		}
	}
	for i := 0; step.Transfer != nil && i < len(step.Transfer.Args); i++ {
		if step.Transfer.Args[i].Reg != 0 {
			visit(&step.Transfer.Args[i].Reg)
		}
	}
}

// eachWrite visits the registers that a step writes.
func eachWrite(step *ir.Step, visit func(*ir.VReg)) {
	if step.Dest != 0 {
		visit(&step.Dest)
	}
	for i := 0; step.Transfer != nil && i < len(step.Transfer.Results); i++ {
		if step.Transfer.Results[i] != 0 {
			visit(&step.Transfer.Results[i])
		}
	}
}

// measure finds when each virtual register is in use. A variable is in use to the
// end of its block, so that a debugger can show it there.
func (a *allocator) measure() {
	for i := range a.virtuals {
		a.virtuals[i] = virtual{variable: a.virtuals[i].variable}
	}
	a.calls = a.calls[:0]
	for i := range a.fn.Steps {
		step, now := &a.fn.Steps[i], int32(i*moments)
		weight := int64(1) << (3 * min(step.Depth, 10))
		touch := func(r ir.VReg, moment int32) *virtual {
			v := &a.virtuals[r]
			if v.uses == 0 {
				v.first = moment
			}
			v.last, v.uses, v.weight = max(v.last, moment), v.uses+1, v.weight+weight
			return v
		}
		eachRead(step, func(r *ir.VReg) { touch(*r, now+reads).reads++ })
		eachWrite(step, func(r *ir.VReg) { touch(*r, now+writes) })
		switch step.Kind {
		case ir.StepCall:
			a.calls = append(a.calls, int32(i))
			// The address of the code must outlast the moves into r1-r4.
			a.virtuals[step.In[0].Reg].last = now + clobbers
		case ir.StepEnd:
			for _, word := range a.fn.Variables[step.N].Words {
				a.virtuals[word].last = now
			}
		}
		if step.Transfer != nil {
			a.hintAt(step.Transfer)
		}
	}
}

func (a *allocator) hintAt(t *ir.Transfer) {
	for i := range int(isa.LastArg) {
		if i < len(t.Args) && a.virtuals[t.Args[i].Reg].hint == 0 {
			a.virtuals[t.Args[i].Reg].hint = isa.FirstArg + isa.Reg(i)
		}
		if i < len(t.Results) {
			a.virtuals[t.Results[i]].hint = isa.FirstArg + isa.Reg(i)
		}
	}
}

// sortByPriority puts first the parameters that can stay where they arrive, then the short-lived
// parts of formulas, and then the variables that are used most.
func (a *allocator) sortByPriority() {
	a.order = a.order[:0]
	add := func(wanted func(v *virtual) bool) {
		for r := 1; r < len(a.virtuals); r++ {
			if v := &a.virtuals[r]; v.uses > 0 && wanted(v) {
				a.order = append(a.order, ir.VReg(r))
			}
		}
	}
	stays := func(v *virtual) bool { return v.variable != 0 && v.first < moments && v.hint != 0 && len(a.calls) == 0 }
	add(stays)
	add(func(v *virtual) bool { return v.variable == 0 })
	variables := len(a.order)
	add(func(v *virtual) bool { return v.variable != 0 && !stays(v) })
	slices.SortStableFunc(a.order[variables:], func(x, y ir.VReg) int { return cmp.Compare(a.virtuals[y].weight, a.virtuals[x].weight) })
}

// assign gives each virtual register the one that it is wanted in, or else the lowest
// that is free all the time. It reports whether there were enough.
func (a *allocator) assign() (enough bool) {
	for reg := range a.busy {
		a.busy[reg] = append(a.busy[reg][:0], make([]uint64, len(a.fn.Steps)*moments/64+1)...)
	}
	for _, call := range a.calls {
		for reg := isa.FirstArg; reg <= isa.LastArg; reg++ {
			a.take(reg, call*moments+clobbers, call*moments+clobbers)
		}
	}
	enough = true
	for _, r := range a.order {
		v := &a.virtuals[r]
		v.reg = isa.Zero
		if v.hint != 0 && a.take(v.hint, v.first, v.last) {
			v.reg = v.hint
		}
		for reg := isa.FirstArg; reg < a.spare && v.reg == isa.Zero; reg++ {
			if a.take(reg, v.first, v.last) {
				v.reg = reg
			}
		}
		enough = enough && v.reg != isa.Zero
	}
	return enough
}

// take marks a register as busy from one moment to another, if it is free then.
func (a *allocator) take(reg isa.Reg, first, last int32) bool {
	busy := a.busy[reg]
	mask := func(word int32) uint64 {
		return ^uint64(0) << max(first-word*64, 0) & (^uint64(0) >> max(word*64+63-last, 0))
	}
	for word := first / 64; word <= last/64; word++ {
		if busy[word]&mask(word) != 0 {
			return false
		}
	}
	for word := first / 64; word <= last/64; word++ {
		busy[word] |= mask(word)
	}
	return true
}

// mostOperands returns how many spare registers the steps need if all their operands are on the stack.
func (a *allocator) mostOperands() int {
	most := 2
	for i := range a.fn.Steps {
		count := 0
		for _, in := range a.fn.Steps[i].In {
			if in.Reg != 0 {
				count++
			}
		}
		most = max(most, count)
	}
	return most
}

// assignSlots lets virtual registers that are not in use at once share a word of the frame.
func (a *allocator) assignSlots() {
	spilled := slices.DeleteFunc(a.order, func(r ir.VReg) bool { return a.virtuals[r].reg != isa.Zero })
	slices.SortStableFunc(spilled, func(x, y ir.VReg) int { return cmp.Compare(a.virtuals[x].first, a.virtuals[y].first) })
	var takenUntil []int32
	for _, r := range spilled {
		v := &a.virtuals[r]
		slot := slices.IndexFunc(takenUntil, func(last int32) bool { return last < v.first })
		if slot < 0 {
			slot, takenUntil = len(takenUntil), append(takenUntil, 0)
		}
		v.slot, takenUntil[slot] = int32(slot), v.last
		if 2*len(takenUntil) > maxFrame {
			break // emit reports it
		}
	}
	a.slots = len(takenUntil)
}

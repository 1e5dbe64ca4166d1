package regalloc

import (
	"kocka/internal/toolchain/ir"
	"kocka/vm/isa"
)

// remove makes a step do nothing. If it started a statement, the next instruction will.
func remove(step *ir.Step) { *step = ir.Step{Kind: ir.StepNone, Starts: step.Starts} }

// removeUnused removes the steps whose results nothing reads, such as half of a 32-bit value.
func (a *allocator) removeUnused() {
	unused := func(r ir.VReg) bool { return a.virtuals[r].reads == 0 && a.virtuals[r].variable == 0 }
	for i := len(a.fn.Steps) - 1; i >= 0; i-- {
		step := &a.fn.Steps[i]
		if step.Pure && unused(step.Dest) {
			eachRead(step, func(r *ir.VReg) { a.virtuals[*r].reads-- })
			remove(step)
		}
		eachWrite(step, func(r *ir.VReg) {
			if unused(*r) {
				*r = 0
			}
		})
	}
}

// coalesce works a value out in the register that it is then moved to, where nothing can tell.
func (a *allocator) coalesce() {
	for i := range a.fn.Steps {
		move := &a.fn.Steps[i]
		if move.Kind != ir.StepOp || move.Op != isa.Mov || move.In[0].Reg == 0 {
			continue
		}
		from, to := move.In[0].Reg, move.Dest
		v := &a.virtuals[from]
		first := int(v.first / moments)
		if v.variable != 0 || int(v.last/moments) != i || !a.isUntouched(to, first, i) {
			continue
		}
		rename := func(r *ir.VReg) {
			if *r == from {
				*r = to
			}
		}
		for j := first; j < i; j++ {
			eachRead(&a.fn.Steps[j], rename)
			eachWrite(&a.fn.Steps[j], rename)
		}
		a.virtuals[to].first = min(a.virtuals[to].first, v.first)
		remove(move)
	}
}

// isUntouched reports whether the steps between two run straight through, without
// a mention of a register. The first may read it.
func (a *allocator) isUntouched(r ir.VReg, first, last int) bool {
	const farthest = 32
	untouched := last-first <= farthest
	mention := func(other *ir.VReg) { untouched = untouched && *other != r }
	eachWrite(&a.fn.Steps[first], mention)
	for i := first + 1; i < last && untouched; i++ {
		step := &a.fn.Steps[i]
		// A check may fault, and then every local should have its value.
		class := step.Op.Info().Class
		untouched = step.Kind == ir.StepNone || step.Kind == ir.StepSettle && a.virtuals[r].variable != step.N+1 ||
			step.Kind == ir.StepOp && class != isa.ClassBranch && class != isa.ClassJump && class != isa.ClassCheck && (step.Pure || step.Dest == 0)
		eachRead(step, mention)
		eachWrite(step, mention)
	}
	return untouched
}

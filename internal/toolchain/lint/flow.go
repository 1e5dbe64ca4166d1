package lint

import (
	"slices"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/link"
	"kocka/vm/isa"
)

// scratchRegs are r2-r4: what a call clobbers, unless it returns that many values.
const scratchRegs isa.RegSet = 1<<2 | 1<<3 | 1<<4

// flowState is what is known just before an instruction, over all paths to it.
type flowState struct {
	reached bool
	// clobbered may have been changed by the call at index clobberer.
	clobbered isa.RegSet
	clobberer int
	// unread may hold a value that nothing has read, and given one that this routine put there.
	unread, given isa.RegSet
	// answered is set if r1 may have been written since the start, or since a call that gave nothing.
	answered bool
	// pushed is the latest push that is still on the stack, unless lost is set.
	pushed *push
	lost   bool
}

// push is an entry of the stack, as far as a routine's own code tells.
type push struct {
	index int
	depth int // in words, with its own
	below *push
}

func (p *push) words() int {
	if p == nil {
		return 0
	}
	return p.depth
}

// merge adds a path, and reports whether that changed anything.
func (s *flowState) merge(other flowState) bool {
	before := *s
	if !s.reached {
		*s = other
		return true
	}
	if s.clobbered == 0 {
		s.clobberer = other.clobberer
	}
	s.clobbered, s.unread, s.given = s.clobbered|other.clobbered, s.unread|other.unread, s.given|other.given
	s.answered = s.answered || other.answered
	s.lost = s.lost || other.lost || s.pushed.words() != other.pushed.words()
	before.clobberer = s.clobberer
	return *s != before
}

// flow follows the paths through one routine. Its indexes count from the routine's start.
type flow struct {
	program *program
	report  *diag.Reporter
	owner   *routine
	code    []link.Instr
	states  []flowState
}

// follow checks a routine once. A caller's check starts that of its
// callees, as it needs to know their results.
func (p *program) follow(r *routine) {
	if r.started {
		return
	}
	r.started = true
	f := flow{p, p.report, r, p.code[r.First-1:][:r.Size], make([]flowState, r.Size)}
	f.solve()
	for i := range f.code {
		if f.code[i].Op == isa.Ret && f.states[i].reached {
			r.returns = true
			r.leaves |= f.states[i].unread
			r.answers = r.answers || f.states[i].answered
		}
	}
	r.finished = true
	f.warnUnreached()
	f.warnClobbered()
	f.warnUnset()
	f.warnUnbalanced()
}

// entries returns where control may come in from elsewhere.
func (f *flow) entries() (indexes []int) {
	if f.owner.entered {
		indexes = append(indexes, 0)
	}
	tableEnd := 0
	for _, label := range f.owner.Labels {
		if f.program.entered[label.Object] || !label.Private && f.owner.Kind == ir.Chunk {
			indexes = append(indexes, label.Index)
		}
		// A run of jumps under a label whose address is taken is a table.
		for i := label.Index + 1; f.program.entered[label.Object] && i < len(f.code) && f.code[i-1].Op == isa.Jmp && f.code[i].Op == isa.Jmp && i > tableEnd; i++ {
			indexes, tableEnd = append(indexes, i), i
		}
	}
	return slices.DeleteFunc(indexes, func(index int) bool { return index >= len(f.code) })
}

// successors returns the instructions that may come next, with -1 for none.
func (f *flow) successors(i int) [2]int {
	in, next := &f.code[i], [2]int{i + 1, -1}
	if !in.Op.FallsThrough() {
		next[0] = -1
	}
	if in.Op == isa.Jmp && in.X.IsConst {
		next[1] = int(in.X.Const) - int(f.owner.First)
	} else if in.Op >= isa.Beq && in.Op <= isa.Bnone {
		next[1] = int(in.Target) - int(f.owner.First)
	}
	for j, index := range next {
		if index < 0 || index >= len(f.code) {
			next[j] = -1
		}
	}
	return next
}

func (f *flow) solve() {
	waiting := f.entries()
	for _, index := range waiting {
		// What a jump through a table leaves on the stack cannot be told.
		f.states[index] = flowState{reached: true, lost: index > 0 && f.owner.Kind != ir.Chunk}
	}
	for len(waiting) > 0 {
		i := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		after := f.after(i)
		for _, next := range f.successors(i) {
			if next >= 0 && f.states[next].merge(after) {
				waiting = append(waiting, next)
			}
		}
	}
}

// needs returns the registers whose values matter to an instruction.
func needs(in *link.Instr) isa.RegSet {
	clears := (in.Op == isa.Xor || in.Op == isa.Sub) && in.X == in.Y
	if clears || in.Op == isa.Push {
		return 0
	}
	return reads(in)
}

func (f *flow) after(i int) flowState {
	s, in := f.states[i], &f.code[i]
	read, written := reads(in), in.Writes()
	// One warning for a clobbered register is enough.
	s.clobbered &^= written | needs(in)
	s.unread, s.given = s.unread&^read|written, s.given&^read|written
	s.answered = s.answered || written.Has(isa.FirstArg)
	switch {
	case in.Op == isa.Call:
		results, clobbers := f.effect(in, s.given)
		s.clobbered, s.clobberer, s.unread, s.given = clobbers&scratchRegs, i, results, 0
		s.answered = !f.program.givesNothing(in.Callee)
		if !s.answered && in.Uses != 0 {
			s.clobbered = s.clobbered.With(isa.FirstArg)
		}
	case in.Frame:
	case in.Op == isa.Push:
		s.pushed = &push{i, s.pushed.words() + in.Regs.Len(), s.pushed}
	case in.Op == isa.Pop:
		depth := s.pushed.words() - in.Regs.Len()
		for s.pushed != nil && s.pushed.below.words() >= depth {
			s.pushed = s.pushed.below
		}
		s.lost = s.lost || depth < 0
		if s.pushed.words() != depth && depth > 0 {
			s.pushed = &push{s.pushed.index, depth, s.pushed.below}
		}
	case written.Has(isa.SP):
		s.lost = true
	}
	return s
}

// givesNothing reports whether a callee surely has no result, even in r1.
func (p *program) givesNothing(callee *ir.Object) bool {
	r := p.procs[callee]
	return r != nil && r.returns && r.Results == 0 && !r.answers
}

// reads returns all that an instruction reads, with arguments, results and a directive's values.
func reads(in *link.Instr) isa.RegSet {
	regs := in.Reads() | in.Uses
	for _, sum := range in.Probes {
		regs = regs.With(sum.Base).With(sum.Index)
	}
	return regs &^ 1
}

// effect returns the registers in which a call leaves results, and those that
// it clobbers. given holds the values that the caller has made and not yet used.
func (f *flow) effect(call *link.Instr, given isa.RegSet) (results, clobbers isa.RegSet) {
	switch r := f.program.procs[call.Callee]; {
	case r != nil:
		f.program.follow(r)
		given &^= ir.FirstRegs(min(r.Params, int(isa.LastArg)))
		// A proc may also just leave a result in its register.
		results = ir.FirstRegs(r.Results) | r.leaves&^given
		if !r.finished {
			results |= scratchRegs &^ given
		} else if !r.returns {
			return 0, 0
		}
		return results, ^results
	case call.Callee != nil:
		clobbers = given & f.overwrittenAt(int(call.X.Const))
	case call.Passes:
		clobbers = given
	}
	return scratchRegs &^ clobbers, clobbers
}

// overwrittenAt returns what bare code writes without having read it, before its first branch or call.
func (f *flow) overwrittenAt(address int) (overwritten isa.RegSet) {
	const horizon = 64
	var read isa.RegSet
	for i := address - 1; i >= 0 && i < min(address+horizon, len(f.program.code)); i++ {
		in := &f.program.code[i]
		read |= reads(in)
		overwritten |= in.Writes() &^ read
		if class := in.Op.Info().Class; class == isa.ClassBranch || class == isa.ClassJump {
			break
		}
	}
	return overwritten
}

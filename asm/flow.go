package asm

import (
	"slices"

	"kocka/vm/isa"
)

// scratchRegs are r2-r4: what a call spoils, unless it returns that many values.
const scratchRegs isa.RegSet = 1<<2 | 1<<3 | 1<<4

// flowState is what is known just before an instruction, over all paths to it.
type flowState struct {
	reached bool
	// spoilt may have been changed by the call at index spoiler.
	spoilt  isa.RegSet
	spoiler int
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

// merge adds a path, and reports whether that was news.
func (s *flowState) merge(other flowState) bool {
	before := *s
	if !s.reached {
		*s = other
		return true
	}
	if s.spoilt == 0 {
		s.spoiler = other.spoiler
	}
	s.spoilt, s.unread, s.given = s.spoilt|other.spoilt, s.unread|other.unread, s.given|other.given
	s.answered = s.answered || other.answered
	s.lost = s.lost || other.lost || s.pushed.words() != other.pushed.words()
	before.spoiler = s.spoiler
	return *s != before
}

// flow follows the paths through one routine. Its indexes count from the routine's start.
type flow struct {
	*assembler
	owner  *symbol
	code   []instr
	states []flowState
}

// checkFlow warns of the classic slips.
func (a *assembler) checkFlow() {
	fallsIn := false
	for _, s := range a.routines {
		if s.kept {
			s.routine.entered = fallsIn || s.kind != symbolChunk
			fallsIn = s.routine.fallsThrough
		}
	}
	for _, s := range a.routines {
		if s.kept {
			a.followFlow(s)
		}
	}
}

// followFlow checks a routine once. A caller's check starts that of its
// callees, as it needs to know their results.
func (a *assembler) followFlow(s *symbol) {
	r := s.routine
	if r.checked != notStarted {
		return
	}
	r.checked = underWay
	f := flow{a, s, a.code[s.address-1:][:r.size], make([]flowState, r.size)}
	f.solve()
	for i := range f.code {
		if f.code[i].Op == isa.Ret && f.states[i].reached {
			r.returns = true
			r.leaves |= f.states[i].unread
			r.answers = r.answers || f.states[i].answered
		}
	}
	r.checked = done
	f.warnUnreached()
	f.warnSpoilt()
	f.warnUnset()
	f.warnUnbalanced()
}

// entries returns where control may come in from elsewhere.
func (f *flow) entries() (indexes []int) {
	if f.owner.routine.entered {
		indexes = append(indexes, 0)
	}
	tableEnd := 0
	for _, label := range f.owner.routine.labels {
		if label.entered || !label.private && f.owner.kind == symbolChunk {
			indexes = append(indexes, label.offset)
		}
		// A run of jumps under a label whose address is taken is a table.
		for i := label.offset + 1; label.entered && i < len(f.code) && f.code[i-1].Op == isa.Jmp && f.code[i].Op == isa.Jmp && i > tableEnd; i++ {
			indexes, tableEnd = append(indexes, i), i
		}
	}
	return slices.DeleteFunc(indexes, func(index int) bool { return index >= len(f.code) })
}

// successors returns the instructions that may come next, with -1 for none.
func (f *flow) successors(i int) [2]int {
	in, next := &f.code[i], [2]int{i + 1, -1}
	if ends(in.Op) {
		next[0] = -1
	}
	if in.Op == isa.Jmp && in.X.IsConst {
		next[1] = int(in.X.Const) - f.owner.address
	} else if in.Op >= isa.Beq && in.Op <= isa.Bnone {
		next[1] = int(in.Target) - f.owner.address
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
		f.states[index] = flowState{reached: true, lost: index > 0 && f.owner.kind != symbolChunk}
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
func (in *instr) needs() isa.RegSet {
	clears := (in.Op == isa.Xor || in.Op == isa.Sub) && in.X == in.Y
	if clears || in.Op == isa.Push {
		return 0
	}
	return in.reads
}

func (f *flow) after(i int) flowState {
	s, in := f.states[i], &f.code[i]
	read, written := in.reads, in.writes
	// One warning for a spoilt register is enough.
	s.spoilt &^= written | in.needs()
	s.unread, s.given = s.unread&^read|written, s.given&^read|written
	s.answered = s.answered || written.Has(isa.FirstArg)
	switch {
	case in.Op == isa.Call:
		results, spoils := f.effect(in, s.given)
		s.spoilt, s.spoiler, s.unread, s.given = spoils&scratchRegs, i, results, 0
		if s.answered = !givesNothing(in.callee); !s.answered && in.uses != 0 {
			s.spoilt = s.spoilt.With(isa.FirstArg)
		}
	case in.frame:
	case in.Op == isa.Push:
		s.pushed = &push{i, s.pushed.words() + in.Regs.Len(), s.pushed}
	case in.Op == isa.Pop:
		depth := s.pushed.words() - in.Regs.Len()
		for s.pushed != nil && s.pushed.below.words() >= depth {
			s.pushed = s.pushed.below
		}
		if s.lost = s.lost || depth < 0; s.pushed.words() != depth && depth > 0 {
			s.pushed = &push{s.pushed.index, depth, s.pushed.below}
		}
	case written.Has(isa.SP):
		s.lost = true
	}
	return s
}

// givesNothing reports whether a callee surely has no result, even in r1.
func givesNothing(callee *symbol) bool {
	return callee != nil && callee.kind == symbolProc && callee.routine.returns && callee.routine.results == 0 && !callee.routine.answers
}

// effect returns the registers in which a call leaves results, and those that
// it spoils. given holds the values that the caller has made and not yet used.
func (f *flow) effect(call *instr, given isa.RegSet) (results, spoils isa.RegSet) {
	switch callee := call.callee; {
	case callee != nil && callee.kind == symbolProc:
		f.followFlow(callee)
		r := callee.routine
		given &^= firstRegs(min(len(callee.node.Decls), maxArguments))
		// A proc may also just leave a result in its register.
		if results = firstRegs(r.results) | r.leaves&^given; r.checked == underWay {
			results |= scratchRegs &^ given
		} else if !r.returns {
			return 0, 0
		}
		return results, ^results
	case callee != nil:
		spoils = given & f.overwrittenAt(int(call.X.Const))
	case call.passes:
		spoils = given
	}
	return scratchRegs &^ spoils, spoils
}

// overwrittenAt returns what bare code writes without having read it, before its first branch or call.
func (f *flow) overwrittenAt(address int) (overwritten isa.RegSet) {
	const horizon = 64
	var read isa.RegSet
	for i := address - 1; i >= 0 && i < min(address+horizon, len(f.assembler.code)); i++ {
		in := &f.assembler.code[i]
		read |= in.reads
		overwritten |= in.writes &^ read
		if class := in.Op.Info().Class; class == isa.ClassBranch || class == isa.ClassJump {
			break
		}
	}
	return overwritten
}

package lint

import (
	"slices"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/link"
	"kocka/vm/isa"
)

// warnUnreached warns once for each stretch of code that no path leads to.
func (f *flow) warnUnreached() {
	warned := false
	for i := range f.code {
		switch in := &f.code[i]; {
		case f.states[i].reached:
			warned = false
		case warned || in.Generated:
		case in.At.Use != nil && !in.Starts:
			// The rest of a macro may serve its other uses.
		case i == 0:
			f.report.Warnf(in.At.Outermost(), "nothing reaches this code: it is in no proc, and under no label")
			warned = true
		default:
			f.report.Warnf(in.At.Outermost(), "nothing reaches this code")
			warned = true
		}
	}
}

func (f *flow) warnClobbered() {
	for i := range f.code {
		state := &f.states[i]
		if wrong := state.clobbered & needs(&f.code[i]); wrong != 0 {
			notes := f.code[state.clobberer].At.Outermost().Note("this is the call")
			f.report.Add(diag.Warning, f.code[i].At, notes, "%s is read after a call has clobbered it; a local survives calls", ir.Lowest(wrong))
		}
	}
}

// warnUnset warns of a read that no write comes before on any path. It looks at
// the first round of each loop only.
func (f *flow) warnUnset() {
	const noPath = ^isa.RegSet(0)
	unset := slices.Repeat([]isa.RegSet{noPath}, len(f.code))
	for _, index := range f.entries() {
		unset[index] = 0
	}
	for i := range f.code {
		in := &f.code[i]
		if unset[i] == noPath {
			unset[i] = 0
		}
		here := unset[i] | in.Fresh
		if wrong := here & needs(in); wrong != 0 && f.states[i].reached && f.report.IsNew(in.At) {
			f.warnUnsetLocal(i, ir.Lowest(wrong))
		}
		for _, next := range f.successors(i) {
			if next > i {
				unset[next] &= here &^ in.Writes() &^ needs(in)
			}
		}
	}
}

func (f *flow) warnUnsetLocal(i int, reg isa.Reg) {
	address := isa.CodeAddr(int(f.owner.First) + i)
	for _, local := range f.owner.Homes {
		if local.Reg == reg && local.First <= address && address <= local.Last {
			notes := local.At.Note("it is declared here")
			f.report.Add(diag.Warning, f.code[i].At, notes, "local %s is read before it is written", local.Name)
		}
	}
}

func (f *flow) warnUnbalanced() {
	everPops := slices.ContainsFunc(f.code, func(in link.Instr) bool {
		return !in.Frame && in.Op != isa.Push && in.Op != isa.Restart && in.Writes().Has(isa.SP)
	})
	for i := range f.code {
		switch in, state := &f.code[i], &f.states[i]; {
		case in.Frame || !state.reached:
		case in.Op == isa.Push && !everPops:
			f.report.Warnf(in.At, "this push has no pop")
		case state.lost:
		case in.Op == isa.Ret && state.pushed != nil:
			f.warnStillPushed(state.pushed, in)
		case in.Op == isa.Pop && in.Regs.Len() > state.pushed.words() && f.owner.Kind != ir.Chunk:
			f.report.Warnf(in.At, "this pop has no push")
		}
	}
	if everPops {
		f.warnUnevenJoins()
	}
}

// warnUnevenJoins looks where paths with different stacks meet. A later branch may
// tell them apart again, so it warns only if the way from there to a ret has none.
func (f *flow) warnUnevenJoins() {
	exits := make([]*link.Instr, len(f.code))
	for i := len(f.code) - 1; i >= 0; i-- {
		in, next := &f.code[i], f.successors(i)
		switch only := max(next[0], next[1]); {
		case in.Op == isa.Ret:
			exits[i] = in
		case only > i && min(next[0], next[1]) < 0 && (in.Frame || !in.Writes().Has(isa.SP)):
			exits[i] = exits[only]
		}
	}
	for i := range f.code {
		if !f.states[i].reached || f.states[i].lost {
			continue
		}
		after := f.after(i)
		for _, next := range f.successors(i) {
			if next >= 0 && f.states[next].lost && exits[next] != nil && !after.lost && after.pushed != nil {
				f.warnStillPushed(after.pushed, exits[next])
			}
		}
	}
}

func (f *flow) warnStillPushed(pushed *push, ret *link.Instr) {
	notes := ret.At.Outermost().Note("it is still on the stack here")
	f.report.Add(diag.Warning, f.code[pushed.index].At, notes, "this push has no pop on some path")
}

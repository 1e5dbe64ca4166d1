package asm

import (
	"math/bits"
	"slices"
	"strings"

	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

func lowest(set isa.RegSet) isa.Reg { return isa.Reg(bits.TrailingZeros16(uint16(set))) }

// warnUnreached warns once for each stretch of code that no path leads to.
func (f *flow) warnUnreached() {
	warned := false
	for i := range f.code {
		switch in := &f.code[i]; {
		case f.states[i].reached:
			warned = false
		case warned || in.generated:
		case in.at.scope.use != nil && !in.starts:
			// The rest of a macro may serve its other uses.
		case i == 0:
			f.warnf(in.at.outermost(), "nothing reaches this code: it is in no proc, and under no label")
			warned = true
		default:
			f.warnf(in.at.outermost(), "nothing reaches this code")
			warned = true
		}
	}
}

func (f *flow) warnSpoilt() {
	for i := range f.code {
		state := &f.states[i]
		if slips := state.spoilt & f.code[i].needs(); slips != 0 {
			notes := []Note{{f.code[state.spoiler].at.outermost().location(), "this is the call"}}
			f.report(Warning, f.code[i].at, notes, "%s is read after a call has spoilt it; a local survives calls", lowest(slips))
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
		here := unset[i] | in.fresh
		if slips := here & in.needs(); slips != 0 && f.states[i].reached && f.isNews(in.at) {
			f.warnUnsetLocal(i, lowest(slips))
		}
		for _, next := range f.successors(i) {
			if next > i {
				unset[next] &= here &^ in.writes &^ in.needs()
			}
		}
	}
}

func (f *flow) warnUnsetLocal(i int, reg isa.Reg) {
	address := isa.CodeAddr(f.owner.address + i)
	for _, local := range f.owner.routine.locals {
		if local.reg == reg && local.first <= address && address <= local.last {
			notes := []Note{{local.at.location(), "it is declared here"}}
			f.report(Warning, f.code[i].at, notes, "local %s is read before it is written", local.name)
		}
	}
}

func (f *flow) warnUnbalanced() {
	everPops := slices.ContainsFunc(f.code, func(in instr) bool {
		return !in.frame && in.Op != isa.Push && in.Op != isa.Restart && in.writes.Has(isa.SP)
	})
	for i := range f.code {
		switch in, state := &f.code[i], &f.states[i]; {
		case in.frame || !state.reached:
		case in.Op == isa.Push && !everPops:
			f.warnf(in.at, "this push has no pop")
		case state.lost:
		case in.Op == isa.Ret && state.pushed != nil:
			f.warnStillPushed(state.pushed, in)
		case in.Op == isa.Pop && in.Regs.Len() > state.pushed.words() && f.owner.kind != symbolChunk:
			f.warnf(in.at, "this pop has no push")
		}
	}
	if everPops {
		f.warnUnevenJoins()
	}
}

// warnUnevenJoins looks where paths with different stacks meet. A later branch may
// tell them apart again, so it warns only if the way from there to a ret has none.
func (f *flow) warnUnevenJoins() {
	exits := make([]*instr, len(f.code))
	for i := len(f.code) - 1; i >= 0; i-- {
		in, next := &f.code[i], f.successors(i)
		switch only := max(next[0], next[1]); {
		case in.Op == isa.Ret:
			exits[i] = in
		case only > i && min(next[0], next[1]) < 0 && (in.frame || !in.writes.Has(isa.SP)):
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

func (f *flow) warnStillPushed(pushed *push, ret *instr) {
	notes := []Note{{ret.at.outermost().location(), "it is still on the stack here"}}
	f.report(Warning, f.code[pushed.index].at, notes, "this push has no pop on some path")
}

// warnUnsaved warns of saved variables that would not outlive the run.
func (a *assembler) warnUnsaved() {
	warned := a.cart.ID != "" || !a.program.HasMain
	a.eachKept(symbolSave, func(s *symbol) {
		if !warned {
			a.warnf(s.at, `the cartridge needs an id to keep its save: add a line such as id "my-game"`)
		}
		warned = true
	})
}

// warnUnended warns of an effect or a track that would play on into whatever lies after it.
// A file of the library that has a macro end_THING wants that as the last of its rows.
func (a *assembler) warnUnended() {
	a.eachKept(symbolData, func(s *symbol) {
		if len(s.block.rows) == 0 {
			return
		}
		last := s.block.rows[len(s.block.rows)-1].scope.use
		if last == nil || !last.macro.scope.file.library {
			return
		}
		for _, stmt := range last.macro.scope.file.Stmts {
			if name := stmt.Name.Text; stmt.Kind == syntax.Macro && strings.HasPrefix(name, "end_") && name != last.macro.name {
				a.warnf(s.at, "%s needs %s as its last row", s.name, name)
			}
		}
	})
}

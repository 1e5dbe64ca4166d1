package cart

import (
	"slices"

	"kocka/vm/isa"
)

// Func is what a [Proc] has in addition when it was compiled from a func.
//
// A func's frame is counted from its base, which is the sp of the call that
// entered it. Arguments that do not fit r1-r4 lie from the base up. Below it
// are the Saved registers, and below those FrameSize more bytes. From Body on,
// sp stays at the bottom of the frame, except in Exits.
//
// At a call or a wait, all that the func still needs is in its Locals and in
// Unnamed. So its frame can be rebuilt from those alone.
type Func struct {
	// FrameSize is in bytes.
	FrameSize int
	// Results travel as arguments do; see [ArgumentHome].
	Results []TypeID
	// Exits are the instructions in which a return has begun to take the frame
	// down, so that no local is available.
	Exits []CodeRange
	// Gaps are where an assignment has written only a part of a local's new value.
	Gaps []Gap
	// Unnamed are the values that the compiler keeps for itself:
	//   - "i.limit" is the upper bound of the for whose counter is i;
	//   - "t.cursor" is the address that "for t in …" has reached, unless t itself holds that;
	//   - "#1", "#2" … are parts of a formula that wait for the calls from First to Last, in order;
	//   - "#text" is an array on the stack that the call at First may have a pointer to.
	Unnamed []Local
}

// Gap is some instructions in which the local whose low word is at Home is not available.
type Gap struct {
	CodeRange
	Home Home
}

// CodeRange is the instructions from First to Last.
type CodeRange struct{ First, Last isa.CodeAddr }

// Has reports whether the instruction at addr is in the range.
func (r CodeRange) Has(addr isa.CodeAddr) bool { return r.First <= addr && addr <= r.Last }

// Home is where a func keeps one word: in Reg or, if that is r0, in memory at
// Offset bytes from the base of its frame.
type Home struct {
	Reg    isa.Reg
	Offset int
}

// OnStack reports whether the word is in memory.
func (h Home) OnStack() bool { return h.Reg == isa.Zero }

// ArgumentHome returns where a word of a func's arguments is when the func is
// entered, or a word of its results when it returns. Words count from 0, and a
// 32-bit value is two of them, the low one first.
func ArgumentHome(word int) Home {
	if word < int(isa.LastArg) {
		return Home{Reg: isa.FirstArg + isa.Reg(word)}
	}
	return Home{Offset: 2 * (word - int(isa.LastArg))}
}

// Available reports whether a local is in scope and holds its value just before
// the instruction at addr runs. For a caller's frame, addr is that of the call.
// A func's local is available at the start of each line in its scope, and at each call.
func (p *Proc) Available(local Local, addr isa.CodeAddr) bool {
	has := func(r CodeRange) bool { return r.Has(addr) }
	hides := func(gap Gap) bool { return gap.Has(addr) && gap.Home == local.Homes[0] }
	return has(CodeRange{local.First, local.Last}) &&
		(p.Func == nil || !slices.ContainsFunc(p.Func.Exits, has) && !slices.ContainsFunc(p.Func.Gaps, hides))
}

// funcsSection holds what version 1 has no place for. It also marks a file whose
// types are of kinds that version 1 does not know.
var funcsSection = section{
	name: debugPrefix + "funcs",
	needed: func(c *Cartridge) bool {
		return c.Debug != nil && (len(c.Debug.CodeWords) > 0 ||
			slices.ContainsFunc(c.Debug.Procs, func(p Proc) bool { return p.Func != nil }) ||
			slices.ContainsFunc(c.Debug.Types, func(t Type) bool { return t.Kind != KindArray && t.Kind != KindStruct }))
	},
	layout: func(c *codec, cartridge *Cartridge) {
		for i := range cartridge.Debug.Procs {
			c.function(&cartridge.Debug.Procs[i])
		}
		list(c, &cartridge.Debug.CodeWords, anyLength, func(addr *isa.Addr) { number(c, addr) })
	},
}

// resultsSection holds the result types that procs state.
var resultsSection = section{
	name: debugPrefix + "results",
	needed: func(c *Cartridge) bool {
		return c.Debug != nil && slices.ContainsFunc(c.Debug.Procs, func(p Proc) bool { return len(p.Results) > 0 })
	},
	layout: func(c *codec, cartridge *Cartridge) {
		for i := range cartridge.Debug.Procs {
			list(c, &cartridge.Debug.Procs[i].Results, int(isa.LastArg), func(id *TypeID) { number(c, id) })
		}
	},
}

func (c *codec) function(proc *Proc) {
	isFunc := proc.Func != nil
	c.flag(&isFunc)
	if !isFunc {
		return
	}
	if c.reading {
		proc.Func = new(Func)
	}
	number(c, &proc.Func.FrameSize)
	list(c, &proc.Func.Results, anyLength, func(id *TypeID) { number(c, id) })
	list(c, &proc.Func.Exits, anyLength, c.codeRange)
	list(c, &proc.Func.Gaps, anyLength, func(gap *Gap) {
		c.codeRange(&gap.CodeRange)
		c.home(&gap.Home)
	})
	for i := range proc.Locals {
		c.homes(&proc.Locals[i])
	}
	list(c, &proc.Func.Unnamed, anyLength, func(local *Local) {
		c.local(local)
		c.homes(local)
	})
}

func (c *codec) homes(local *Local) {
	c.home(&local.Homes[0])
	c.home(&local.Homes[1])
}

func (c *codec) home(home *Home) {
	number(c, &home.Reg)
	number(c, &home.Offset)
}

func (c *codec) codeRange(r *CodeRange) {
	number(c, &r.First)
	number(c, &r.Last)
}

// validFunc reports whether a func's frame fits the stack, and each local has homes that can exist.
func (d *Debug) validFunc(proc Proc) bool {
	const stackSize = int(isa.StackTop - isa.StackBottom)
	badHome := func(h Home) bool { return h.Reg >= isa.SP || h.Offset < -stackSize || h.Offset > stackSize }
	for _, local := range slices.Concat(proc.Locals, proc.Func.Unnamed) {
		if !d.validType(local.Type) || slices.ContainsFunc(local.Homes[:], badHome) {
			return false
		}
	}
	return proc.Func.FrameSize >= 0 && proc.Func.FrameSize <= stackSize &&
		!slices.ContainsFunc(proc.Func.Results, func(id TypeID) bool { return !d.validType(id) })
}

// Package translate works out what the back ends share: where translated code
// can be entered, when it pays for its cycles, and which checks it can drop.
//
// Translated code has the interpreter's contract. It runs what needs no further
// checks, and leaves before anything else with the state exact to the cycle.
//
// It is entered only at gates: loop heads, procs and the places that calls return
// to. Between gates it only goes forward. So one comparison at a gate covers the
// budget and the traps as far as the next, and one pass finds what is known there.
package translate

import (
	"kocka/vm/isa"
)

// Source is all of a cartridge that its translation depends on.
type Source struct {
	Code     []isa.Instr
	Entry    isa.CodeAddr
	ConstEnd isa.Addr
}

// Plan is the analysis of a cartridge.
type Plan struct {
	// Steps is indexed by code address. The first and the last, which are outside the code, leave.
	Steps    []Step
	Sections []Section
	ConstEnd isa.Addr
	Layout   *Layout
}

// Section is the instructions from Start to just before End. Other sections lead only to its gates.
type Section struct{ Start, End int }

// A section ends with the first proc that takes it past usualSection.
const (
	usualSection = 192
	maxSection   = 1024
)

// Step is an instruction, and what is known about it.
type Step struct {
	// Instr may be simpler than the cartridge's: an operand whose value is known is a
	// constant, and a jump or a call to a constant has it in Target too.
	isa.Instr
	// Leaves is set if the instruction is always left to the console.
	Leaves bool
	// Safe is set if its check cannot fail: that of its address, divisor or shift count.
	Safe bool
	// Fits is set if its result needs no wrapping to 16 bits.
	Fits bool

	// IsTarget is set if a branch or a jump leads here, and IsLoop if one leads back here.
	IsTarget, IsLoop bool
	IsGate           bool
	// Gate numbers the gates from 0.
	Gate int32

	// Cycles are paid where paths meet, and not one by one. Owed is the cycles that have run
	// but are still in the budget as the instruction starts; at a gate there are none.
	Owed int32
	// PayBefore is what to take from the budget on coming from the instruction before.
	PayBefore int32
	// Pay is what to take once the checks have passed, whichever way a branch then goes.
	Pay int32

	// read and written cover the accesses that go unchecked.
	read, written Span
}

// Jumps reports whether the step is a branch or a jump to its Target.
func (s *Step) Jumps() bool { return s.Target != 0 && s.Op != isa.Call }

// Analyse plans the translation of valid code.
func Analyse(source Source, layout *Layout) *Plan {
	p := &Plan{Steps: make([]Step, len(source.Code)+2), ConstEnd: source.ConstEnd, Layout: layout}
	p.Steps[0].Leaves, p.Steps[p.End()].Leaves = true, true
	for i, in := range source.Code {
		p.Steps[i+1] = p.firstLook(in)
	}
	p.divide()
	p.placeGates(source.Entry)
	known := make([]arrival, maxSection)
	for _, section := range p.Sections {
		p.follow(section, known)
	}
	return p
}

// End returns the address after the last instruction.
func (p *Plan) End() int { return len(p.Steps) - 1 }

func (p *Plan) firstLook(in isa.Instr) Step {
	step := Step{Instr: in}
	direct := (in.Op == isa.Jmp || in.Op == isa.Call) && in.X.Reg == isa.Zero
	if direct {
		step.Target = isa.CodeAddr(in.X.Const)
	}
	switch class := in.Op.Info().Class; {
	case direct, class == isa.ClassBranch:
		step.Leaves = step.Target == 0 || int(step.Target) >= p.End()
	case class == isa.ClassLoad, class == isa.ClassStore:
		addr := isa.Addr(in.Mem.Offset)
		isPort := in.Mem.Base == isa.Zero && in.Mem.Index == isa.Zero && addr >= isa.PortsStart
		step.Leaves = isPort && !isPlainPort(addr) && !p.ReadsDevice(&step)
	case class == isa.ClassMove, class == isa.ClassArithmetic, class == isa.ClassStack:
	default:
		step.Leaves = !translated[in.Op]
	}
	if step.Leaves {
		step.Target = 0
	}
	return step
}

// translated holds what the back ends do of the remaining classes.
var translated = [isa.NumOps]bool{
	isa.Nop: true, isa.Jmp: true, isa.Call: true, isa.Ret: true, isa.Copy: true, isa.Fill: true, isa.Chk: true, isa.Chknz: true,
}

// ReadsDevice reports whether a step loads from RANDOM, or from one of the layout's Fields.
func (p *Plan) ReadsDevice(step *Step) bool {
	addr := isa.Addr(step.Mem.Offset)
	if addr < isa.PortsStart || step.Op.Info().Class != isa.ClassLoad || step.Mem.Base != isa.Zero || step.Mem.Index != isa.Zero {
		return false
	}
	_, isField := p.Layout.Fields[addr]
	return isField || addr == isa.Random
}

// divide cuts the code into sections, if it can at a place that no branch goes over.
func (p *Plan) divide() {
	start, furthest := 1, 0
	for addr := 1; addr < p.End(); addr++ {
		step, size := &p.Steps[addr], addr+1-start
		if step.Jumps() && int(step.Target) < start+maxSection {
			furthest = max(furthest, int(step.Target))
		}
		atSeam := !step.Op.FallsThrough() && furthest <= addr
		if size == maxSection || addr+1 == p.End() || size >= usualSection && atSeam {
			p.Sections = append(p.Sections, Section{start, addr + 1})
			start = addr + 1
		}
	}
}

func (p *Plan) placeGates(entry isa.CodeAddr) {
	p.Steps[entry].IsGate = true
	for _, section := range p.Sections {
		p.Steps[section.Start].IsGate = true
		for addr := section.Start; addr < section.End; addr++ {
			step, next := &p.Steps[addr], &p.Steps[addr+1]
			target := &p.Steps[step.Target]
			if step.Jumps() {
				back := int(step.Target) <= addr
				target.IsTarget, target.IsLoop = true, target.IsLoop || back
				target.IsGate = target.IsGate || back || int(step.Target) >= section.End
			} else if step.Target != 0 {
				target.IsGate = true
			}
			// What nothing is seen to reach may be reached through a register.
			unreached := !step.Op.FallsThrough() && !next.IsTarget
			if unreached || step.Leaves || step.Op == isa.Call || step.Op.Info().Class == isa.ClassBlock {
				next.IsGate = true
			}
		}
	}
	p.Steps[p.End()].IsGate = false
	gates := int32(0)
	for addr := range p.Steps {
		if step := &p.Steps[addr]; step.IsGate {
			step.Gate = gates
			gates++
		}
	}
}

// arrival is what holds on every path to an instruction.
type arrival struct {
	reached bool
	owed    int32
	regs    ranges
}

// meet adds a path to those that reach an instruction, and returns what the path must pay to owe the same as they do.
func (a *arrival) meet(path *arrival) (pay int32) {
	if !a.reached {
		*a = *path
		return 0
	}
	a.regs.widen(&path.regs)
	return path.owed - a.owed
}

// follow goes forward through a section, and fills in its steps.
func (p *Plan) follow(section Section, known []arrival) {
	var now arrival
	for addr := section.Start; addr < section.End; addr++ {
		known[addr-section.Start].reached = false
	}
	for addr := section.Start; addr < section.End; addr++ {
		step := &p.Steps[addr]
		if here := &known[addr-section.Start]; step.IsGate {
			if now.reached {
				step.PayBefore = now.owed
			}
			now = arrival{reached: true, regs: unknown}
		} else if here.reached {
			if now.reached {
				step.PayBefore = here.meet(&now)
			}
			now = *here
		}
		step.Owed = now.owed
		now.owed++
		if !step.Leaves {
			p.refine(step, &now.regs)
		}
		switch {
		case step.Leaves:
		case step.Jumps():
			taken := now
			taken.regs.assume(step, true)
			now.regs.assume(step, false)
			step.Pay = now.owed
			if !p.Steps[step.Target].IsGate {
				step.Pay = known[int(step.Target)-section.Start].meet(&taken)
			}
		case step.Op.Info().Class == isa.ClassJump:
			step.Pay = now.owed
		}
		now.owed -= step.Pay
		now.reached = !step.Leaves && step.Op.FallsThrough()
	}
	if now.reached {
		p.Steps[section.End].PayBefore = now.owed
	}
}

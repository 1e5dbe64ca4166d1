// Package translate works out what the back ends share: where translated code
// can be entered, when it pays for its cycles, and which checks it can drop.
//
// Translated code has the interpreter's contract. It runs what needs no further
// checks, and leaves before anything else with the state exact to the cycle.
//
// It is entered only at gates: loop heads, procs and the places that calls return
// to. Between gates it only goes forward. So one comparison at a gate covers the
// budget and the traps as far as the next, and a pass forward finds what is known there.
package translate

import (
	"encoding/binary"
	"slices"

	"kocka/vm/isa"
)

// Source is all of a cartridge that its translation depends on.
type Source struct {
	Code  []isa.Instr
	Entry isa.CodeAddr
	Const []byte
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
	// isOpen is set at a gate that may be reached with anything in the registers.
	isOpen bool
	// Assumed is what a gate takes for granted. Every jump to it in the plan keeps to that,
	// so a back end need check it only where the gate is reached through its address.
	Assumed []Assumption
	// need is the most cycles from here to the next gate.
	need int32

	// Cycles are paid where paths meet, and not one by one. Owed is the cycles that have run
	// but are still in the budget as the instruction starts; at a gate there are none.
	// It is negative if some have been paid ahead.
	Owed int32
	// PayBefore is what to take from the budget on coming from the instruction before.
	PayBefore int32
	// Pay is what to take once the checks have passed, whichever way a branch then goes.
	Pay int32
	// Deposit is what a loop's gate pays ahead once it is passed: enough for a round.
	Deposit int32
	// Repeats is set on a jump back to the last gate that was passed, which need not be asked again. Its
	// Pay renews the deposit. If the budget is then negative, the code must take that back and leave.
	Repeats bool

	// read and written cover the accesses that go unchecked.
	read, written Span
}

// Assumption says that a register is from Low to High.
type Assumption struct {
	Reg       isa.Reg
	Low, High uint16
}

// Jumps reports whether the step is a branch or a jump to its Target.
func (s *Step) Jumps() bool { return s.Target != 0 && s.Op != isa.Call }

// Analyse plans the translation of valid code. A thorough plan takes several times as long
// and makes loops faster. No other has a step with Assumed, Deposit or Repeats.
func Analyse(source Source, layout *Layout, thorough bool) *Plan {
	p := &Plan{Steps: make([]Step, len(source.Code)+2), ConstEnd: isa.DataStart + isa.Addr(len(source.Const)), Layout: layout}
	p.Steps[0].Leaves, p.Steps[p.End()].Leaves = true, true
	for i, in := range source.Code {
		p.Steps[i+1] = p.firstLook(in)
	}
	p.divide()
	p.openCases(source.Const)
	p.placeGates(source.Entry)
	f := &follower{Plan: p, thorough: thorough}
	for _, section := range p.Sections {
		p.measure(section, thorough)
		f.settle(section)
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

// openCases opens the places that a jump through a register is likely to go to: those in its own
// section whose addresses are constants of the cartridge. The interpreter takes a jump to any other.
func (p *Plan) openCases(data []byte) {
	isCase := make([]bool, isa.MemorySize)
	for _, section := range p.Sections {
		steps := p.Steps[section.Start:section.End]
		if slices.ContainsFunc(steps, func(s Step) bool { return s.Op == isa.Jmp && s.X.Reg != isa.Zero }) {
			for addr := section.Start; addr < section.End; addr++ {
				isCase[addr] = true
			}
		}
	}
	open := func(word uint16) {
		if isCase[word] {
			p.Steps[word].isOpen = true
		}
	}
	for ; len(data) >= 2; data = data[1:] {
		open(binary.LittleEndian.Uint16(data))
	}
	for addr := range p.Steps {
		if step := &p.Steps[addr]; step.Op == isa.Mov || step.Op == isa.St {
			open(step.X.Const)
		}
	}
}

func (p *Plan) placeGates(entry isa.CodeAddr) {
	p.Steps[entry].isOpen = true
	for _, section := range p.Sections {
		p.Steps[section.Start].isOpen = true
		for addr := section.Start; addr < section.End; addr++ {
			step, next := &p.Steps[addr], &p.Steps[addr+1]
			target := &p.Steps[step.Target]
			if step.Jumps() {
				target.IsTarget, target.IsLoop = true, target.IsLoop || int(step.Target) <= addr
				target.isOpen = target.isOpen || int(step.Target) < section.Start || int(step.Target) >= section.End
			} else if step.Target != 0 {
				target.isOpen = true
			}
			// What nothing is seen to reach may be reached through a register.
			unreached := !step.Op.FallsThrough() && !next.IsTarget
			next.isOpen = next.isOpen || unreached || step.Leaves || step.Op == isa.Call
			next.IsGate = step.Op.Info().Class == isa.ClassBlock
		}
	}
	p.Steps[p.End()].IsGate = false
	gates := int32(0)
	for addr := 1; addr < p.End(); addr++ {
		if step := &p.Steps[addr]; step.IsGate || step.isOpen || step.IsLoop {
			step.IsGate, step.Gate = true, gates
			gates++
		}
	}
}

// measure finds the longest path from each step to a gate, and the jumps that go round a loop without passing another.
func (p *Plan) measure(section Section, thorough bool) {
	onward := func(addr int) int32 {
		if p.Steps[addr].IsGate {
			return 0
		}
		return p.Steps[addr].need
	}
	for addr := section.End - 1; addr >= section.Start; addr-- {
		step := &p.Steps[addr]
		for _, next := range step.successors(addr) {
			step.need = max(step.need, onward(next))
		}
		if !step.Leaves {
			step.need++
		}
	}
	if !thorough {
		return
	}
	const several = -1
	lastGate := make([]int, section.End-section.Start)
	for addr := section.Start; addr < section.End; addr++ {
		step, from := &p.Steps[addr], lastGate[addr-section.Start]
		if step.IsGate {
			from = addr
		}
		if step.Jumps() && int(step.Target) == from {
			step.Repeats, p.Steps[from].Deposit = true, p.Steps[from].need
		}
		for _, next := range step.successors(addr) {
			if next <= addr || next >= section.End {
				continue
			}
			if known := &lastGate[next-section.Start]; *known == 0 {
				*known = from
			} else if *known != from {
				*known = several
			}
		}
	}
}

// successors returns where the step at addr goes on to by itself. Address 0 stands for nowhere.
func (s *Step) successors(addr int) (next [2]int) {
	if !s.Leaves && s.Op.FallsThrough() {
		next[0] = addr + 1
	}
	if s.Jumps() {
		next[1] = int(s.Target)
	}
	return next
}

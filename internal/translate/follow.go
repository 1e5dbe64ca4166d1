package translate

import (
	"math"

	"kocka/vm/isa"
)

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
	a.regs.include(&path.regs)
	return path.owed - a.owed
}

// gate is what is known at a gate that is not open. What comes back round a loop has to be guessed first.
type gate struct {
	addr int
	// guess holds the bounds that the registers in guessed come back with.
	guess   ranges
	guessed isa.RegSet
	// start and back are what the last pass began the gate with, and what it found to come back.
	start ranges
	back  arrival
}

// follower goes forward through sections, and fills in their steps.
type follower struct {
	*Plan
	thorough bool
	section  Section
	// These are indexed from the section's start. original holds the steps before any pass.
	original []Step
	arrivals [maxSection]arrival
	gateAt   [maxSection]*gate
	gates    []gate
}

// mostPasses bounds the work on a section. After them its loops assume nothing.
const mostPasses = 16

// settle passes over a section until all that comes back to each gate is within what the gate began with.
// Guesses that hold are tightened twice, which finds the limits of a loop and of one inside it.
func (f *follower) settle(section Section) {
	f.section = section
	f.original = append(f.original[:0], f.Steps[section.Start:section.End]...)
	f.findGates()
	for passes, tightenings := 1, 2; ; passes++ {
		f.pass()
		switch {
		case f.widenGuesses():
		case tightenings > 0 && f.tightenGuesses():
			tightenings--
		default:
			f.recordAssumptions()
			return
		}
		if passes == mostPasses {
			f.gates = f.gates[:0]
			clear(f.gateAt[:])
		}
		copy(f.Steps[section.Start:], f.original)
	}
}

func (f *follower) findGates() {
	f.gates = f.gates[:0]
	clear(f.gateAt[:])
	for i := range f.original {
		if step := &f.original[i]; f.thorough && step.IsGate && !step.isOpen {
			f.gates = append(f.gates, gate{addr: f.section.Start + i})
		}
	}
	for i := range f.gates {
		f.gateAt[f.gates[i].addr-f.section.Start] = &f.gates[i]
	}
}

// ceilings are the guesses for a register that grows. Each leaves room to add before a sign changes or a word wraps.
var ceilings = []uint16{0x3FFF, 0x7EFF, 0xFEFF, math.MaxUint16}

// widenGuesses reports whether anything came back that a gate had not allowed for.
func (f *follower) widenGuesses() (changed bool) {
	for i := range f.gates {
		g := &f.gates[i]
		for r := isa.FirstArg; r <= isa.SP && g.back.reached; r++ {
			guess, back := g.start[r], g.back.regs[r]
			if back.low < guess.low {
				guess.low = 0
			}
			for next := 0; back.high > guess.high; next++ {
				guess.high = ceilings[next]
			}
			if guess != g.start[r] {
				g.guess[r], g.guessed, changed = guess, g.guessed.With(r), true
			}
		}
	}
	return changed
}

func (f *follower) tightenGuesses() (changed bool) {
	for i := range f.gates {
		g := &f.gates[i]
		for r := isa.FirstArg; r <= isa.SP; r++ {
			if g.guessed.Has(r) && g.guess[r] != g.back.regs[r] {
				g.guess[r], changed = g.back.regs[r], true
			}
		}
	}
	return changed
}

func (f *follower) recordAssumptions() {
	for i := range f.gates {
		g := &f.gates[i]
		step := &f.Steps[g.addr]
		for r, known := range g.start {
			if known != unknown[r] {
				step.Assumed = append(step.Assumed, Assumption{isa.Reg(r), known.low, known.high})
			}
		}
	}
}

func (f *follower) pass() {
	var now arrival
	for i := range f.original {
		f.arrivals[i].reached = false
	}
	for addr := f.section.Start; addr < f.section.End; addr++ {
		f.arrive(addr, &now)
		f.run(addr, &now)
	}
	f.Steps[f.section.End].PayBefore = 0
	if now.reached {
		f.Steps[f.section.End].PayBefore = now.owed
	}
}

// arrive joins the path from the instruction before to the jumps that lead forward to addr.
func (f *follower) arrive(addr int, now *arrival) {
	step, here := &f.Steps[addr], &f.arrivals[addr-f.section.Start]
	if !here.reached && !step.IsGate {
		return
	}
	if now.reached {
		step.PayBefore = here.meet(now)
		if step.IsGate {
			step.PayBefore = now.owed
		}
	}
	*now = *here
	if !step.IsGate {
		return
	}
	now.reached, now.owed = true, -step.Deposit
	g := f.gateAt[addr-f.section.Start]
	if g == nil {
		now.regs = unknown
		return
	}
	for r := isa.FirstArg; r <= isa.SP; r++ {
		if known := &now.regs[r]; g.guessed.Has(r) {
			known.low, known.high = min(known.low, g.guess[r].low), max(known.high, g.guess[r].high)
		}
	}
	g.start, g.back.reached = now.regs, false
}

func (f *follower) run(addr int, now *arrival) {
	step := &f.Steps[addr]
	step.Owed = now.owed
	now.owed++
	now.reached = !step.Leaves && step.Op.FallsThrough()
	if step.Leaves {
		return
	}
	f.refine(step, &now.regs)
	if step.Jumps() {
		taken := *now
		taken.reached = true
		taken.regs.assume(step, true)
		now.regs.assume(step, false)
		step.Pay = f.jump(addr, &taken)
	} else if step.Op.Info().Class == isa.ClassJump {
		step.Pay = now.owed
	}
	now.owed -= step.Pay
}

// jump takes a path to the target of the step at addr, and returns what it must pay.
func (f *follower) jump(addr int, taken *arrival) (pay int32) {
	step := &f.Steps[addr]
	target, index := &f.Steps[step.Target], int(step.Target)-f.section.Start
	switch {
	case !target.IsGate:
		return f.arrivals[index].meet(taken)
	case target.isOpen || f.gateAt[index] == nil:
	case int(step.Target) > addr:
		f.arrivals[index].meet(taken)
	default:
		f.gateAt[index].back.meet(taken)
	}
	if step.Repeats {
		return taken.owed + target.Deposit
	}
	return taken.owed
}

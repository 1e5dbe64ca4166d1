package wasm

import (
	"kocka/internal/translate"
	"kocka/vm/isa"
)

// The locals of a section, after its parameters.
const (
	budget local = pc + 1 + iota
	temporary
	firstReg
	wide = firstReg + isa.NumRegs
)

func home(r isa.Reg) local { return firstReg + local(r) }

// label names a block that is open.
type label int

const (
	// dispatch goes to the gate at pc, and finish returns pc.
	dispatch label = iota
	finish
	condition
	firstOfCode
)

// before names the block that ends just before an address, and round the loop that starts there.
func before(addr int) label { return firstOfCode + label(2*addr) }
func round(addr int) label  { return before(addr) + 1 }

// generator writes the function of a section. Every place that is jumped to ends a block that opens before it.
type generator struct {
	encoder
	*translate.Plan
	section translate.Section
	open    []label
	// depths holds, for each label in open, its place there from 1, and 0 for any other.
	depths []int

	addr int
	step *translate.Step
}

func (g *generator) body(section translate.Section) []byte {
	g.section = section
	g.data = append(g.data[:0], 2, byte(wide-budget), type32, 1, type64)
	var used, written isa.RegSet
	for addr := section.Start; addr < section.End; addr++ {
		if step := &g.Steps[addr]; !step.Leaves {
			used, written = used|step.Reads(), written|step.Writes()
		}
	}
	for r := range isa.Reg(isa.NumRegs) {
		if (used | written).Has(r) {
			g.field(opLoadWord, g.Layout.Reg(r))
			g.set(home(r))
		}
	}
	g.field(opLoad, g.Layout.Budget())
	g.set(budget)

	g.instructions()

	for r := range isa.Reg(isa.NumRegs) {
		if written.Has(r) {
			g.setField(opStoreWord, g.Layout.Reg(r), home(r))
		}
	}
	g.setField(opStore, g.Layout.Budget(), budget)
	g.get(pc)
	g.op(opEnd)
	return g.data
}

func (g *generator) instructions() {
	start, end := g.section.Start, g.section.End
	loopEnds := g.simpleLoops()
	g.enter(opBlock, finish)
	g.enter(opLoop, dispatch)
	inLoop := make([]bool, end-start)
	for head := start; head < end; head++ {
		for addr := head + 1; addr <= loopEnds[head-start]; addr++ {
			inLoop[addr-start] = true
		}
	}
	for addr := end - 1; addr >= start; addr-- {
		if g.isLabel(addr) && !inLoop[addr-start] {
			g.enter(opBlock, before(addr))
		}
	}
	g.dispatchToGates()
	loopEnd := 0
	for addr := start; addr < end; addr++ {
		g.addr, g.step = addr, &g.Steps[addr]
		if addr > start {
			g.pay(g.step.PayBefore)
		}
		if g.isLabel(addr) {
			g.end()
		}
		if loopEnds[addr-start] != 0 {
			loopEnd = loopEnds[addr-start]
			g.enterLoop(loopEnd)
		}
		g.instruction()
		if addr == loopEnd {
			g.end()
		}
	}
	g.pay(g.Steps[end].PayBefore)
	g.constant(int32(end))
	g.set(pc)
	g.end()
	g.end()
}

func (g *generator) isLabel(addr int) bool { return g.Steps[addr].IsGate || g.Steps[addr].IsTarget }

// simpleLoops returns, for the head of each loop that is entered nowhere else, its last instruction.
// These become loops of the host's; any other goes round by way of the dispatch.
func (g *generator) simpleLoops() []int {
	start := g.section.Start
	ends, head := make([]int, g.section.End-start), 0
	// firstSource holds the first instruction that jumps forward to each one.
	firstSource := make([]int, len(ends))
	for addr := start; addr < g.section.End; addr++ {
		step := &g.Steps[addr]
		if source := firstSource[addr-start]; step.IsGate {
			head = addr
		} else if source != 0 && source < head {
			head = 0
		}
		target := int(step.Target)
		switch {
		case !step.Jumps():
		case target == head:
			ends[head-start] = addr
		case target > addr && target < g.section.End && firstSource[target-start] == 0:
			firstSource[target-start] = addr
		}
	}
	return ends
}

func (g *generator) enterLoop(last int) {
	g.enter(opLoop, round(g.addr))
	for addr := last; addr > g.addr; addr-- {
		if g.isLabel(addr) {
			g.enter(opBlock, before(addr))
		}
	}
}

func (g *generator) dispatchToGates() {
	g.get(pc)
	g.by(opSub, int32(g.section.Start))
	g.opWith(opBrTable, g.section.End-g.section.Start)
	for addr := g.section.Start; addr < g.section.End; addr++ {
		if g.Steps[addr].IsGate {
			g.number(g.depthOf(before(addr)))
		} else {
			g.number(g.depthOf(finish))
		}
	}
	g.number(g.depthOf(finish))
}

func (g *generator) enter(op opcode, l label) {
	g.begin(op)
	g.open = append(g.open, l)
	g.depths[l] = len(g.open)
}

func (g *generator) end() {
	g.op(opEnd)
	g.depths[g.open[len(g.open)-1]] = 0
	g.open = g.open[:len(g.open)-1]
}

func (g *generator) depthOf(l label) int { return len(g.open) - g.depths[l] }

func (g *generator) goTo(l label) { g.opWith(opBr, g.depthOf(l)) }

// jump goes to an address, if it is conditional only when the value on the stack is not 0.
func (g *generator) jump(to isa.CodeAddr, conditional bool) {
	branch := opBr
	if conditional {
		branch = opBrIf
	}
	for _, l := range [...]label{before(int(to)), round(int(to))} {
		if g.depths[l] != 0 {
			g.opWith(branch, g.depthOf(l))
			return
		}
	}
	g.constant(int32(to))
	g.set(pc)
	if int(to) >= g.section.Start && int(to) < g.section.End {
		g.opWith(branch, g.depthOf(dispatch))
	} else {
		g.opWith(branch, g.depthOf(finish))
	}
}

func (g *generator) pay(cycles int32) {
	if cycles != 0 {
		g.update(budget, opSub, cycles)
	}
}

// leave leaves before the instruction under way.
func (g *generator) leave() {
	g.pay(g.step.Owed)
	g.constant(int32(g.addr) + leaving)
	g.set(pc)
	g.goTo(finish)
}

// leaveIf leaves if the value on the stack is not 0.
func (g *generator) leaveIf() {
	g.enter(opIf, condition)
	g.leave()
	g.end()
}

// leaveUnlessWithin takes its value from the stack.
func (g *generator) leaveUnlessWithin(low, high int32) {
	g.by(opSub, low)
	g.by(opGtu, high-low)
	g.leaveIf()
}

func (g *generator) field(load opcode, offset int32) {
	g.get(console)
	g.memory(load, offset)
}

func (g *generator) setField(store opcode, offset int32, from local) {
	g.get(console)
	g.get(from)
	g.memory(store, offset)
}

// Package amd64 turns a plan into x86-64 machine code. It only makes bytes, so it builds on any host.
//
// The code is called at its first byte, with a console in rbx, and in rax the top of
// [StackSize] bytes for its calls. It clobbers every register but rsp, and needs only SSE2.
// Each console register is kept zero-extended to 64 bits, which is what makes it safe as an index.
package amd64

import (
	order "cmp"
	"slices"

	"kocka/internal/translate"
	"kocka/vm/isa"
)

// A call of the console is a call of the host, whose frame holds the return address and the console's sp.
const frameSize = 16

// noFrame stands for the sp of the calls that were made before a stay. No sp matches it.
const noFrame = -1

// StackSize is the stack that the code needs: the frames, and a little for its own routines.
const StackSize = (isa.MaxCallDepth + 8) * frameSize

// The host's registers. rax and rdx are free between instructions.
const (
	console = rbx
	budget  = r15
)

var forConsoleRegs = []reg{rbp, rsi, rdi, rcx, r8, r9, r10, r11, r12, r13, r14}

// The places in the console's scratch space.
const (
	callerStack = 8 * iota
	stackTop
	tableAddress
	temporary
	spilledRegs
)

type generator struct {
	assembler
	*translate.Plan
	// homes holds where each console register is kept.
	homes [isa.NumRegs]operand

	// addr and step are the instruction under way. Its label is its address.
	addr int
	step *translate.Step
	// rounds holds, for a loop that has a deposit, the label after its gate.
	rounds map[int]label
	// exits and detours are seldom run, and follow the code so that they stay out of the cache.
	exits   []exit
	detours []detour

	leave, returnFurther, table, copyBlock, fillBlock label
}

// exit leaves before the instruction at addr.
type exit struct {
	label label
	addr  int
	owed  int32
}

// Generate returns the code for a plan. It can be loaded at any address.
func Generate(plan *translate.Plan) []byte {
	size := len(plan.Steps)
	g := &generator{Plan: plan, rounds: map[int]label{}, exits: make([]exit, 0, size)}
	g.code, g.places, g.uses = make([]byte, 0, 1024+48*size), make([]int32, size, 32+3*size), make([]labelUse, 0, 32+2*size)
	for _, l := range []*label{&g.leave, &g.returnFurther, &g.table, &g.copyBlock, &g.fillBlock} {
		*l = g.newLabel()
	}
	g.chooseHomes()
	g.entry()
	g.exitRoutine()
	g.returnRoutine()
	g.blockRoutines()
	for addr := 1; addr < size; addr++ {
		g.addr, g.step = addr, &g.Steps[addr]
		g.arrive()
		g.instruction()
	}
	for _, d := range g.detours {
		g.takeDetour(d)
	}
	for _, e := range g.exits {
		g.place(e.label)
		g.leaveAt(e.addr, e.owed)
	}
	g.gateTable()
	g.link()
	return g.code
}

// chooseHomes gives the host's registers to sp and to those that are used most, above all in loops.
func (g *generator) chooseHomes() {
	loops := make([]int32, len(g.Steps)+1)
	for addr := len(g.Steps) - 1; addr > 0; addr-- {
		if step := &g.Steps[addr]; step.Jumps() && int(step.Target) <= addr && loops[step.Target] <= 0 {
			loops[step.Target]++
			loops[addr+1]--
		}
	}
	var uses [isa.NumRegs]int64
	depth := int32(0)
	for addr := range g.Steps {
		depth += loops[addr]
		step := &g.Steps[addr]
		for _, r := range [...]isa.Reg{step.Reg, step.X.Reg, step.Y.Reg, step.Mem.Base, step.Mem.Index} {
			uses[r] += 1 << (2 * min(max(depth, 0), 4))
		}
	}
	regs := []isa.Reg{isa.SP}
	for r := isa.FirstArg; r < isa.SP; r++ {
		regs = append(regs, r)
	}
	slices.SortStableFunc(regs[1:], func(a, b isa.Reg) int { return order.Compare(uses[b], uses[a]) })
	g.homes[isa.Zero] = imm(0)
	for rank, r := range regs {
		if rank < len(forConsoleRegs) {
			g.homes[r] = direct(forConsoleRegs[rank])
		} else {
			g.homes[r] = g.scratch(spilledRegs + 4*int32(r))
		}
	}
}

func field(offset int32) operand                 { return at(console, offset) }
func (g *generator) scratch(place int32) operand { return field(g.Layout.Scratch() + place) }

// entry starts the host's stack at the console's depth.
func (g *generator) entry() {
	g.mov(w64, g.scratch(callerStack), direct(rsp))
	g.alu(w64, sub, direct(rax), imm(frameSize))
	g.mov(w64, g.scratch(stackTop), direct(rax))
	g.op(w32, opMovzx, rdx, field(g.Layout.Depth))
	g.multiply(w32, rdx, direct(rdx), frameSize)
	g.alu(w64, sub, direct(rax), direct(rdx))
	g.mov(w64, direct(rsp), direct(rax))
	g.mov(w32, at(rsp, 8), imm(noFrame))
	g.addressOf(rax, g.table)
	g.mov(w64, g.scratch(tableAddress), direct(rax))
	for r := isa.FirstArg; r <= isa.SP; r++ {
		g.loadInto(r, opMovzx, field(g.Layout.Reg(r)))
	}
	g.mov(w32, direct(budget), field(g.Layout.Budget()))
	g.op(w32, opMovzx, rax, field(g.Layout.PC))
	g.lookUp()
	g.jumpReg(rdx)
}

// exitCode holds the address to leave at, and above it the cycles that are owed.
func exitCode(addr int, owed int32) operand { return imm(int32(uint16(addr)) | owed<<16) }

// exitRoutine takes an exit code in eax.
func (g *generator) exitRoutine() {
	g.place(g.leave)
	g.mov(w16, field(g.Layout.PC), direct(rax))
	g.shift(w32, sar, rax, 16)
	g.alu(w32, sub, direct(budget), direct(rax))
	g.mov(w32, field(g.Layout.Budget()), direct(budget))
	for r := isa.FirstArg; r <= isa.SP; r++ {
		g.storeFrom(w16, field(g.Layout.Reg(r)), g.homes[r])
	}
	g.stackInUse()
	g.shift(w32, shr, rax, 4)
	g.mov(w16, field(g.Layout.Depth), direct(rax))
	g.mov(w64, direct(rsp), g.scratch(callerStack))
	g.ret()
}

// stackInUse sets eax to the console's depth times the size of a frame.
func (g *generator) stackInUse() {
	g.mov(w32, direct(rax), g.scratch(stackTop))
	g.alu(w32, sub, direct(rax), direct(rsp))
}

// gateTable holds for each address how far its gate is from the table. Where there is no gate, the code leaves.
func (g *generator) gateTable() {
	entries := make([]label, len(g.Steps))
	for addr := range g.Steps {
		entries[addr] = g.entryAt(addr)
	}
	g.align(4)
	g.place(g.table)
	for _, entry := range entries {
		g.dword(g.places[entry] - g.places[g.table])
	}
}

// entryAt returns the way in for the address in eax, which checks what the gate there assumes.
func (g *generator) entryAt(addr int) label {
	step := &g.Steps[addr]
	if !step.IsGate {
		return g.leave
	}
	if len(step.Assumed) == 0 {
		return label(addr)
	}
	entry := g.here()
	for _, assumed := range step.Assumed {
		g.op(w32, opLea, rdx, at(g.inRegister(g.homes[assumed.Reg], rdx), -int32(assumed.Low)))
		g.alu(w32, cmp, direct(rdx), imm(int32(assumed.High-assumed.Low)))
		g.jump(above, g.leave)
	}
	g.jump(always, label(addr))
	return entry
}

// lookUp sets rdx to the code for the address in eax.
func (g *generator) lookUp() {
	g.mov(w64, direct(rdx), g.scratch(tableAddress))
	g.op(w64, opMovsxDword, rdx, operand{kind: inMemory, reg: rdx, index: rax, scale: 2})
	g.alu(w64, add, direct(rdx), g.scratch(tableAddress))
}

func (g *generator) leaveAt(addr int, owed int32) {
	g.mov(w32, direct(rax), exitCode(addr, owed))
	g.jump(always, g.leave)
}

// exit returns a label that leaves before the instruction under way.
func (g *generator) exit() label { return g.exitOwing(g.step.Owed) }

func (g *generator) exitOwing(owed int32) label {
	if last := len(g.exits) - 1; last < 0 || g.exits[last].addr != g.addr || g.exits[last].owed != owed {
		g.exits = append(g.exits, exit{g.newLabel(), g.addr, owed})
	}
	return g.exits[len(g.exits)-1].label
}

func (g *generator) pay(cycles int32) {
	if cycles != 0 {
		g.alu(w32, sub, direct(budget), imm(cycles))
	}
}

func (g *generator) arrive() {
	g.pay(g.step.PayBefore)
	if g.step.IsLoop && g.step.Deposit == 0 {
		g.align(32)
	} else if g.step.IsGate && !g.Steps[g.addr-1].Op.FallsThrough() {
		g.align(16)
	}
	g.place(label(g.addr))
	if g.step.IsGate && !g.step.Leaves {
		g.alu(w32, cmp, direct(budget), field(g.Layout.Need(g.step.Gate)))
		g.jump(less, g.exitOwing(0))
	}
	if g.step.Deposit != 0 {
		g.pay(g.step.Deposit)
		g.align(32)
		g.rounds[g.addr] = g.here()
	}
}

func (g *generator) instruction() {
	switch class := g.step.Op.Info().Class; {
	case g.step.Leaves:
		g.leaveAt(g.addr, g.step.Owed)
	case class == isa.ClassMove:
		g.set(g.step.Reg, g.value(g.step.X))
	case class == isa.ClassArithmetic:
		g.arithmetic()
	case class == isa.ClassLoad, class == isa.ClassStore:
		g.access()
	case class == isa.ClassBranch:
		g.branch()
	case class == isa.ClassJump:
		g.transfer()
	case class == isa.ClassStack:
		g.pushOrPop()
	case class == isa.ClassBlock:
		g.block()
	case class == isa.ClassCheck && !g.step.Safe:
		g.check()
	}
}

func (g *generator) value(v isa.Value) operand {
	if v.IsConst {
		return imm(int32(v.Const))
	}
	return g.homes[v.Reg]
}

// inRegister returns the register that holds an operand, which is spare if none did.
func (g *generator) inRegister(o operand, spare reg) reg {
	if o.kind == inReg {
		return o.reg
	}
	g.mov(w32, direct(spare), o)
	return spare
}

// storeFrom stores any operand, and may clobber rdx.
func (g *generator) storeFrom(w width, to, from operand) {
	if from.kind == inMemory {
		from = direct(g.inRegister(from, rdx))
	}
	g.mov(w, to, from)
}

// set writes a console register.
func (g *generator) set(r isa.Reg, from operand) {
	switch home := g.homes[r]; {
	case home.kind == inReg:
		g.mov(w32, home, from)
	case home.kind == inMemory && home != from:
		g.storeFrom(w32, home, from)
	}
}

// workFor returns the register in which to work out a console register's value.
func (g *generator) workFor(r isa.Reg) reg {
	if home := g.homes[r]; home.kind == inReg {
		return home.reg
	}
	return rax
}

func (g *generator) loadInto(r isa.Reg, load opcode, from operand) {
	work := g.workFor(r)
	g.op(w32, load, work, from)
	if load == opMovsxByte {
		g.wrap(work)
	}
	g.set(r, direct(work))
}

func (g *generator) wrap(r reg) { g.op(w32, opMovzx, r, direct(r)) }

package asm

import (
	"kocka/cart"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// maxArguments is how many values a call passes, and a return gives back.
const maxArguments = int(isa.LastArg)

// namedRegs are r5-r14.
const namedRegs isa.RegSet = 1<<(isa.LastNamed+1) - 1<<isa.FirstNamed

// routine is the code of a proc, a test or a chunk.
type routine struct {
	// nodes is the proc or test itself, or the lines of a chunk.
	nodes []*node
	size  int
	saved isa.RegSet
	// fallsThrough is set if control may run on into next.
	fallsThrough bool
	next         *symbol
	// results is the most values that one of its returns gives.
	results int
	labels  []*symbol

	body   isa.CodeAddr
	locals []localRange

	// entered is set if control may come in at its start.
	entered bool
	checked progress
	// leaves holds the registers that it may return with a value that it has not read.
	leaves isa.RegSet
	// returns is set if it ever does, and answers if that may be with a value of its own in r1.
	returns, answers bool
}

// localRange says in which instructions a local has its register.
type localRange struct {
	*symbol
	param       bool
	first, last isa.CodeAddr
}

// instr is an instruction, with where it came from.
type instr struct {
	isa.Instr
	at     place
	starts bool // its statement
	// generated marks what belongs to no line that does work: a block's jumps, a proc's exit.
	generated bool
	// frame marks the push and pops with which a proc saves registers.
	frame bool
	// uses holds what it reads beyond its operands: arguments, results, a directive's values.
	uses isa.RegSet
	// reads holds those too, and writes is what it changes.
	reads, writes isa.RegSet
	// callee is what a call goes to, where that is known. passes is set if the call lists its arguments.
	callee *symbol
	passes bool
	// fresh holds the locals that were declared since the instruction before.
	fresh isa.RegSet
}

// mark is a place in the code that generated branches go to.
type mark struct {
	address isa.CodeAddr // 0 until it is bound
	waiting []int        // the instructions that go to it
}

// generator makes the code of one routine. It runs twice, and must give the same
// number of instructions whether or not addresses are known.
type generator struct {
	*assembler
	owner *symbol
	*routine
	first int // its first instruction in code

	at     place // the statement being generated
	starts bool  // no instruction has come of it yet
	// live is false where control cannot fall in from the instruction before.
	live bool
	// frames counts the pushes and pops left out while measuring, as the
	// registers to save are known only at the end.
	frames  int
	written isa.RegSet
	taken   isa.RegSet // by locals in scope, and by the registers that the source names
	fresh   isa.RegSet
	inScope []int // indexes into locals
	loops   []loopMarks
}

func (a *assembler) generate(s *symbol) {
	if a.stopped {
		return
	}
	a.user = s
	g := generator{assembler: a, owner: s, routine: s.routine, first: len(a.code), live: true}
	g.locals, g.labels = nil, nil
	if s.kind == symbolChunk {
		for _, n := range g.nodes {
			g.statement(n)
		}
	} else {
		g.proc(s.node)
	}
	if a.phase == measuring {
		g.size, g.fallsThrough = len(a.code)-g.first, g.live
		a.code = a.code[:g.first]
		if s.kind != symbolChunk && g.written&namedRegs != 0 {
			g.saved, g.size = g.written&namedRegs, g.size+g.frames
			for _, label := range g.labels {
				label.offset += label.address
			}
		}
	}
}

// here returns the address of the next instruction.
func (g *generator) here() isa.CodeAddr { return isa.CodeAddr(len(g.code) + 1) }

// begin starts a statement. The lines of a macro all belong to its use.
func (g *generator) begin(at place) {
	g.at, g.starts = at, g.starts || at.scope.use == nil
}

func (g *generator) add(in instr) {
	in.at, in.starts, in.fresh = g.at, g.starts, g.fresh
	g.starts, g.fresh = false, 0
	if in.writes = in.Writes(); g.phase == emitting {
		in.reads = in.Reads() | in.uses
	}
	g.written |= in.writes
	g.live = !ends(in.Op)
	g.code = append(g.code, in)
	if len(g.code)-g.first > isa.MaxInstructions && !g.stopped {
		g.stopf(g.at, "the code is longer than the limit of %d instructions", isa.MaxInstructions)
	}
}

// ends reports whether control never goes on from an operation to the next instruction.
func ends(op isa.Op) bool {
	return op == isa.Jmp || op == isa.Ret || op == isa.Halt || op == isa.Restart
}

// branch adds a branch or a jmp that goes to a mark.
func (g *generator) branch(in instr, to *mark) {
	g.add(in)
	to.waiting = append(to.waiting, len(g.code)-1)
	g.aim(len(g.code)-1, to.address)
}

func (g *generator) aim(index int, address isa.CodeAddr) {
	if in := &g.code[index]; in.Op == isa.Jmp {
		in.X = isa.K(uint16(address))
	} else {
		in.Target = address
	}
}

func (g *generator) bind(m *mark) {
	m.address = g.here()
	for _, index := range m.waiting {
		g.aim(index, m.address)
		g.live = true
	}
}

func (g *generator) label(s *symbol) {
	g.live, g.labels = true, append(g.labels, s)
	if g.phase == measuring {
		// Until the routine is measured, a label's address holds the frames before it.
		s.owner, s.offset, s.address = g.owner, len(g.code)-g.first, g.frames
	}
}

func (g *generator) proc(n *node) {
	g.taken = namedIn(n)
	g.starts = true
	g.begin(n.at())
	g.frame(isa.Push)
	for i, param := range n.symbols[1:] {
		if i == maxArguments {
			g.errorf(param.at, "a proc takes at most %d arguments, in r1-r4; pass the address of a struct for more", maxArguments)
		}
		g.allocate(param, true)
		g.add(instr{Instr: isa.Instr{Op: isa.Mov, Reg: param.reg, X: isa.R(isa.Reg(i%maxArguments + 1))}, generated: true})
	}
	g.body = g.here()
	for i := range g.locals {
		g.locals[i].first = g.body
	}
	g.statements(n.body)
	if g.live {
		g.begin(n.place(n.End))
		g.leave(0, true)
	}
	g.release(0)
}

// namedIn returns the registers that the source of a node names.
func namedIn(n *node) isa.RegSet {
	regs := n.Regs
	for i := range n.body {
		regs |= namedIn(&n.body[i])
	}
	for _, arm := range n.arms {
		for i := range arm {
			regs |= namedIn(&arm[i])
		}
	}
	return regs
}

// frame saves or restores the registers that the proc writes.
func (g *generator) frame(op isa.Op) {
	if g.phase == measuring {
		g.frames++
	} else if g.saved != 0 {
		g.add(instr{Instr: isa.Instr{Op: op, Regs: g.saved}, generated: true, frame: true})
	}
}

func (g *generator) leave(results isa.RegSet, generated bool) {
	g.frame(isa.Pop)
	g.add(instr{Instr: isa.Instr{Op: isa.Ret}, uses: results, generated: generated})
}

// allocate gives a local the lowest free register.
func (g *generator) allocate(s *symbol, param bool) {
	g.resolve(s, s.at)
	if s.reg = lowest(namedRegs &^ g.taken); s.reg > isa.LastNamed {
		g.errorf(s.at, "no register is left for %s: a proc has ten, r5-r14, for its parameters, its locals and its own use", s.name)
		s.reg = isa.LastArg
	}
	g.taken, g.fresh = g.taken.With(s.reg), g.fresh.With(s.reg)
	g.inScope, g.locals = append(g.inScope, len(g.locals)), append(g.locals, localRange{s, param, g.here(), 0})
}

// release frees the locals in scope, but for the first few.
func (g *generator) release(kept int) {
	for _, index := range g.inScope[kept:] {
		local := &g.locals[index]
		local.last = g.here() - 1
		g.taken &^= 1 << local.reg
	}
	g.inScope = g.inScope[:kept]
}

// block generates lines whose locals end with them.
func (g *generator) block(nodes []node) {
	outer := len(g.inScope)
	g.statements(nodes)
	g.release(outer)
}

func (g *generator) statements(nodes []node) {
	for i := 0; i < len(nodes) && !g.stopped; i++ {
		g.statement(&nodes[i])
	}
}

func (g *generator) statement(n *node) {
	if g.owner.kind == symbolChunk && n.scope.use != nil {
		// A chunk holds its macros' lines without the use, so it looks for a change of use.
		g.starts = g.starts || g.at.scope == nil || g.at.outermost() != n.at().outermost()
	}
	g.begin(n.at())
	switch {
	case n.spliced && n.Kind == syntax.When:
		g.statements(n.body)
	case n.spliced:
		g.block(n.body)
	case n.Kind == syntax.Label:
		g.label(n.symbols[0])
	case n.Kind == syntax.Local:
		for _, s := range n.symbols {
			g.allocate(s, false)
		}
	case n.Kind == syntax.Op:
		g.operation(n)
	default:
		g.control(n)
	}
}

func (p place) pos() cart.Pos { return p.scope.file.pos(p.span) }

package lower

import (
	"fmt"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// maxArguments is how many values a call passes, and a return gives back.
const maxArguments = int(isa.LastArg)

// generated is the origin of an instruction that belongs to no line that does work.
var generated = ir.Origin{Generated: true}

// mark is a place in the code that generated branches go to. It has a label once one does.
type mark struct{ label *ir.Object }

// generator makes the code of one routine.
type generator struct {
	checker *check.Checker
	report  *diag.Reporter
	debug   *describer
	owner   *check.Symbol
	routine *ir.Routine

	// The statement being generated is at a place in a scope. starts is set until an instruction comes of it.
	at     diag.Place
	scope  *ir.Scope
	starts bool
	// live is false where control cannot fall in from the instruction before.
	live bool
	// last is the latest real instruction, and size counts them.
	last    *ir.Instr
	size    int
	marks   int
	inScope []*ir.Local
	loops   []loopMarks
	// reserved counts the words below sp that hold arguments of the call being generated.
	reserved int
}

// routine lowers a proc, a test or a chunk.
func (l *lowerer) routine(s *check.Symbol) {
	l.checker.WorkOn(s)
	g := generator{checker: l.checker, report: l.report, debug: l.debug, owner: s, routine: &ir.Routine{Object: s.Object}, live: true}
	if s.Kind == check.SymbolChunk {
		for _, n := range l.lines[s] {
			g.statement(n)
		}
	} else {
		g.proc(s.Node)
	}
	g.routine.FallsThrough = g.live
	l.code[s] = g.routine
}

func fixed(r isa.Reg) ir.Reg { return ir.Reg{Fixed: r} }

// begin starts a statement. The lines of a macro all belong to its use.
func (g *generator) begin(sc *check.Scope, span syntax.Span) {
	g.at, g.scope = sc.At(span), g.debug.scope(sc)
	g.starts = g.starts || sc.Use == nil
}

func (g *generator) add(in ir.Instr) {
	g.routine.Code = append(g.routine.Code, &in)
	if in.Kind != ir.Real {
		return
	}
	in.At, in.Scope, in.Starts = g.at, g.scope, g.starts
	g.last, g.starts, g.live = &in, false, in.Op.FallsThrough()
	if !in.Frame {
		g.size++
	}
	if g.size > isa.MaxInstructions {
		g.report.Stopf(g.at, "the code is longer than the limit of %d instructions", isa.MaxInstructions)
	}
}

func (g *generator) labelOf(m *mark) *ir.Object {
	if m.label == nil {
		g.marks++
		m.label = &ir.Object{Name: fmt.Sprint("@", g.marks), Kind: ir.Mark}
	}
	return m.label
}

// branch adds a branch or a jmp that goes to a mark.
func (g *generator) branch(in ir.Instr, to *mark) {
	if target := g.labelOf(to).Address(g.at); in.Op == isa.Jmp {
		in.X = ir.K(target)
	} else {
		in.Target = target
	}
	g.add(in)
}

// bind places a mark that earlier branches may go to.
func (g *generator) bind(m *mark) {
	if m.label != nil {
		g.add(ir.Instr{Kind: ir.Place, Label: m.label})
		g.live = true
	}
}

// here returns a mark that later branches may go back to.
func (g *generator) here() *mark {
	m := &mark{}
	g.add(ir.Instr{Kind: ir.Place, Label: g.labelOf(m)})
	return m
}

func (g *generator) proc(n *check.Node) {
	params := n.Symbols[1:]
	g.routine.Reserved, g.routine.Params = namedIn(n), len(params)
	results := g.checker.Signature(g.owner).Results
	g.routine.Results = min(check.Words(results), maxArguments)
	for _, t := range results {
		g.routine.ResultTypes = append(g.routine.ResultTypes, g.debug.typeID(t))
	}
	g.starts = true
	g.begin(n.Scope, n.Span)
	g.frame(isa.Push)
	for i, param := range params {
		if i == maxArguments {
			g.report.Errorf(param.At, "a proc takes at most %d arguments, in r1-r4; pass the address of a struct for more", maxArguments)
		}
		g.add(ir.Instr{Op: isa.Mov, Reg: g.declare(param), X: ir.R(fixed(isa.Reg(i%maxArguments + 1))), Origin: generated})
	}
	g.routine.Body = g.here().label
	g.statements(n.Lines)
	if g.live {
		g.begin(n.Scope, n.End)
		g.leave(generated)
	}
	g.release(0)
}

// namedIn returns the registers that the source of a node names.
func namedIn(n *check.Node) isa.RegSet {
	regs := n.Regs
	for i := range n.Lines {
		regs |= namedIn(&n.Lines[i])
	}
	for _, arm := range n.Branches {
		for i := range arm {
			regs |= namedIn(&arm[i])
		}
	}
	return regs
}

// frame saves or restores the registers that the proc turns out to write.
func (g *generator) frame(op isa.Op) {
	g.add(ir.Instr{Op: op, Origin: ir.Origin{Generated: true, Frame: true}})
}

func (g *generator) leave(origin ir.Origin) {
	g.frame(isa.Pop)
	g.add(ir.Instr{Op: isa.Ret, Origin: origin})
}

// declare begins the life of a local.
func (g *generator) declare(s *check.Symbol) ir.Reg {
	g.checker.DeclareLocal(s)
	s.Local.Type = g.debug.typeID(s.Type)
	reg := ir.Reg{Local: s.Local}
	g.add(ir.Instr{Kind: ir.Declare, Local: s.Local, Reg: reg})
	g.inScope = append(g.inScope, s.Local)
	return reg
}

// release ends the locals in scope, except for the first few.
func (g *generator) release(kept int) {
	for _, local := range g.inScope[kept:] {
		g.add(ir.Instr{Kind: ir.Release, Local: local})
	}
	g.inScope = g.inScope[:kept]
}

// block generates lines whose locals end with them.
func (g *generator) block(nodes []check.Node) {
	outer := len(g.inScope)
	g.statements(nodes)
	g.release(outer)
}

func (g *generator) statements(nodes []check.Node) {
	for i := 0; i < len(nodes) && !g.report.Stopped; i++ {
		g.statement(&nodes[i])
	}
}

func (g *generator) statement(n *check.Node) {
	if g.owner.Kind == check.SymbolChunk && n.Scope.Use != nil {
		// A chunk holds its macros' lines without the use, so it looks for a change of use.
		g.starts = g.starts || g.at.File == nil || g.at.Outermost() != n.At().Outermost()
	}
	g.begin(n.Scope, n.Span)
	switch {
	case n.Spliced && n.Kind == syntax.When:
		g.statements(n.Lines)
	case n.Spliced:
		g.block(n.Lines)
	case n.Kind == syntax.Label:
		n.Symbols[0].Owner, g.live = g.owner, true
		g.add(ir.Instr{Kind: ir.Place, Label: n.Symbols[0].Object})
	case n.Kind == syntax.Local:
		for _, s := range n.Symbols {
			g.declare(s)
		}
	case n.Kind == syntax.Op:
		g.operation(n)
	default:
		g.control(n)
	}
}

// Package codegen is the front end for funcs. It takes a checked func, and leaves
// its steps over virtual registers, for regalloc to turn into instructions.
//
// Each statement is compiled on its own, and leaves its results in variables. So a
// line's instructions stay together, and a debugger finds every local between two lines.
package codegen

import (
	"kocka/cart"
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/typed"
	"kocka/vm/isa"
)

// maxSteps stops a func that is far too long before it has taken much memory. Many steps take no instruction.
const maxSteps = 4 * isa.MaxInstructions

// Generator compiles the funcs of one source.
type Generator struct {
	Names  *check.Checker
	Report *diag.Reporter
	// TypeID and Scope give what debug information knows for a type and for some lines.
	TypeID func(*check.Type) cart.TypeID
	Scope  func(*check.Scope) *ir.Scope

	// steps is reused from one func to the next, and total counts those of all.
	steps []ir.Step
	total int
	function
}

// function is the state of the func that is being compiled.
type function struct {
	source *typed.Func
	out    *ir.Func
	locals []local
	// inScope holds the variables that have begun and not ended.
	inScope []int32
	// nonNull holds the locals that have been checked on every path to here.
	nonNull []*local
	loops   []loopLabels
	// wanted has an entry for each label, which is set once a branch goes there.
	wanted []bool
	// live is false where no path leads, and starts is set until a statement has its first instruction.
	live, starts, generated bool
	// scratch is how much of the frame's scratch this statement has taken.
	scratch int
}

// local is what is known of a parameter or a local.
type local struct {
	value
	variable int32
	// checkedIn is the number of the statement that found it not to be null, or 0.
	checkedIn int
}

// Func compiles a func that has no errors.
func (g *Generator) Func(source *typed.Func) *ir.Routine {
	g.steps = g.steps[:0]
	g.function = function{source: source, out: &ir.Func{Variables: make([]ir.Variable, 0, len(source.Locals))}, locals: make([]local, len(source.Locals)), wanted: []bool{false}, live: true}
	for _, t := range source.Results {
		g.out.Results = append(g.out.Results, g.TypeID(t))
	}
	n := source.Symbol.Node
	g.starts = true
	g.begin(n.Scope, n.Span)
	g.enter(source.Locals[:source.Params])
	g.statements(source.Body)
	g.begin(n.Scope, n.End)
	g.generated = true
	g.add(ir.Step{Kind: ir.StepReturn, Transfer: &ir.Transfer{}})
	g.release(0)
	if g.out.Scratch > 0 {
		g.out.ScratchType = g.TypeID(g.Names.ArrayOf(check.ByteType, int64(g.out.Scratch), n.At()))
	}
	g.total += len(g.steps)
	g.out.Steps = append([]ir.Step(nil), g.steps...)
	return &ir.Routine{Object: source.Symbol.Object, Func: g.out, Params: source.Params, Results: min(check.Words(source.Results), int(isa.LastArg))}
}

func (g *Generator) enter(params []*typed.Local) {
	arrivals := &ir.Transfer{}
	for _, param := range params {
		arrivals.Results = g.declare(param).appendRegisters(arrivals.Results)
	}
	g.generated = true
	g.add(ir.Step{Kind: ir.StepEnter, Transfer: arrivals})
	for _, param := range params {
		if l := &g.locals[param.Index]; param.Type.IsByte() {
			g.move(l.lo.Reg, g.toByte(whole(l.kind, l.lo, operand{}), param.Type).lo)
		}
	}
	for _, param := range params {
		g.settle(g.locals[param.Index].variable)
	}
	g.label(bodyLabel)
}

// begin starts a statement. The lines of a macro all belong to its use.
func (g *Generator) begin(sc *check.Scope, span syntax.Span) {
	g.out.Sources = append(g.out.Sources, ir.Source{At: sc.At(span), Scope: g.Scope(sc)})
	g.starts, g.generated, g.scratch = g.starts || sc.Use == nil, false, 0
}

func (g *Generator) here() diag.Place { return g.out.Sources[len(g.out.Sources)-1].At }

// add appends a step, unless nothing can reach it.
func (g *Generator) add(step ir.Step) {
	if !g.live {
		return
	}
	step.Source, step.Depth = int32(len(g.out.Sources)-1), uint8(min(len(g.loops), 255))
	step.Starts, step.Generated, g.starts = g.starts, g.generated, false
	g.steps = append(g.steps, step)
	g.live = step.Kind != ir.StepReturn && step.Op.FallsThrough()
	if g.total+len(g.steps) > maxSteps {
		g.Report.Stopf(g.here(), "the code is longer than the limit of %d instructions", isa.MaxInstructions)
		g.live = false
	}
}

func (g *Generator) note(kind ir.StepKind, n int32) {
	g.steps = append(g.steps, ir.Step{Kind: kind, N: n})
}

func (g *Generator) register() ir.VReg {
	g.out.Registers++
	return g.out.Registers
}

// label numbers a place in the code.
type label = int32

const bodyLabel label = ir.BodyLabel

func (g *Generator) newLabel() label {
	g.out.Labels++
	g.wanted = append(g.wanted, false)
	return g.out.Labels
}

// label places a label that later branches may go back to.
func (g *Generator) label(l label) { g.note(ir.StepLabel, l) }

// bind places a label that earlier branches may go to.
func (g *Generator) bind(l label) {
	if g.wanted[l] {
		g.label(l)
		g.live = !g.Report.Stopped
	}
}

func (g *Generator) jump(to label) {
	g.wanted[to] = g.wanted[to] || g.live
	g.add(ir.Step{Op: isa.Jmp, N: to})
}

// newVariable returns registers that keep a value until the block ends.
func (g *Generator) newVariable(variable ir.Variable, t *check.Type) local {
	kind := t.NumberKind()
	variable.Type = g.TypeID(t)
	for i := range kind.Words() {
		variable.Words[i] = g.register()
	}
	l := local{value: whole(kind, reg(variable.Words[0]), reg(variable.Words[1])), variable: int32(len(g.out.Variables))}
	if t.IsByte() {
		l.least, l.most = byteRange(t)
	}
	g.out.Variables, g.inScope = append(g.out.Variables, variable), append(g.inScope, l.variable)
	return l
}

func (g *Generator) declare(l *typed.Local) *local {
	g.locals[l.Index] = g.newVariable(ir.Variable{Name: l.Symbol.Name, Param: l.Index < g.source.Params}, l.Type)
	return &g.locals[l.Index]
}

// settle notes that a variable has been given the whole of a value.
func (g *Generator) settle(variable int32) {
	if g.live {
		g.note(ir.StepSettle, variable)
	}
}

// release ends the variables in scope, except for the first few.
func (g *Generator) release(kept int) {
	for _, variable := range g.inScope[kept:] {
		g.note(ir.StepEnd, variable)
	}
	g.inScope = g.inScope[:kept]
}

// takeScratch returns the address of some bytes of the frame, which last until the statement ends.
func (g *Generator) takeScratch(size int) operand {
	address := g.register()
	g.add(ir.Step{Kind: ir.StepScratch, Dest: address, N: int32(g.scratch), Pure: true})
	g.scratch += size + size%2
	g.out.Scratch = max(g.out.Scratch, g.scratch)
	return reg(address)
}

package regalloc

import (
	"slices"

	"kocka/cart"
	"kocka/internal/toolchain/ir"
	"kocka/vm/isa"
)

// maxFrame is the size of the data stack, in bytes, less room for the registers that a func saves.
const maxFrame = int(isa.StackTop-isa.StackBottom) - 32

// emitter turns the steps of one func into instructions. From sp up, the frame holds the arguments
// and results that do not fit r1-r4, the scratch, the slots, and the saved registers.
type emitter struct {
	*allocator
	describer
	saved              []ir.Reg
	scratchAt, slotsAt int
	frameSize          int
	// step is being emitted. starts is set until an instruction has come of its statement.
	step   *ir.Step
	starts bool
	// labels holds the instruction that each label stands before, and branches those that go to one.
	labels   []int
	branches []branch
	// lastLabel is the latest instruction that a label stands before.
	lastLabel int
	// copies says which value from the stack each spare register still holds, in a run of plain steps of one statement.
	copies [isa.NumRegs]ir.VReg
}

type branch struct {
	at    int
	label int32
}

func (a *allocator) emit(r *ir.Routine) {
	a.code = a.code[:0]
	e := emitter{allocator: a, labels: make([]int, a.fn.Labels+1)}
	e.layOutFrame()
	if e.frameSize > maxFrame {
		a.report.Errorf(r.At, "the locals and f-strings of %s need more than the stack's %d bytes; keep some of them in variables", r.Name, maxFrame)
		return
	}
	e.startDescribing(r.Name)
	for i := range a.fn.Steps {
		e.step = &a.fn.Steps[i]
		e.starts = e.starts || e.step.Starts
		plain := e.step.Kind == ir.StepNone || e.step.Kind == ir.StepOp && e.step.Op != isa.Mov && e.step.Op != isa.Wait && e.step.Op != isa.Brk
		if !plain || e.starts {
			clear(e.copies[:])
		}
		e.emitStep(i)
		if !plain {
			clear(e.copies[:])
		}
	}
	start := r.Address(r.At).Late
	for _, b := range e.branches {
		if in, target := &a.code[b.at], (ir.Const{Late: start, N: int64(e.labels[b.label])}); in.Op == isa.Jmp {
			in.X = ir.K(target)
		} else {
			in.Target = target
		}
	}
	code := slices.Clone(a.code)
	r.Code = make([]*ir.Instr, len(code))
	for i := range code {
		r.Code[i] = &code[i]
	}
	r.Frame = e.finishDescribing()
}

func (e *emitter) layOutFrame() {
	var written isa.RegSet
	for i := range e.virtuals {
		written = written.With(e.virtuals[i].reg)
	}
	for reg := isa.FirstNamed; reg <= isa.LastNamed; reg++ {
		if written.Has(reg) || reg >= e.spare {
			e.saved = append(e.saved, ir.Reg{Fixed: reg})
		}
	}
	for _, call := range e.calls {
		t := e.fn.Steps[call].Transfer
		e.scratchAt = max(e.scratchAt, cart.ArgumentHome(max(len(t.Args), len(t.Results))).Offset)
	}
	e.slotsAt = e.scratchAt + e.fn.Scratch
	e.frameSize = e.slotsAt + 2*e.slots
}

// base returns how far above sp the frame's base is.
func (e *emitter) base() int { return e.frameSize + 2*len(e.saved) }

func (e *emitter) add(in ir.Instr) {
	source := &e.fn.Sources[e.step.Source]
	in.At, in.Scope, in.Starts, in.Generated = source.At, source.Scope, e.starts, e.step.Generated || in.Frame
	e.code, e.starts = append(e.code, in), false
}

func fixed(reg isa.Reg) ir.Reg { return ir.Reg{Fixed: reg} }

func number(n int) ir.Value { return ir.K(ir.Const{N: int64(n)}) }

func constant(o ir.Operand) ir.Const { return ir.Const{N: int64(o.K), Late: o.Late} }

func onStack(offset int) ir.Mem {
	return ir.Mem{Base: fixed(isa.SP), Offset: ir.Const{N: int64(offset)}}
}

func (e *emitter) emitStep(index int) {
	switch step := e.step; step.Kind {
	case ir.StepOp:
		e.instruction()
	case ir.StepScratch:
		e.write(ir.Instr{Op: isa.Add, X: ir.R(fixed(isa.SP)), Y: number(e.scratchAt + int(step.N))})
	case ir.StepLabel:
		e.labels[step.N], e.lastLabel = len(e.code), len(e.code)
	case ir.StepEnter:
		e.enter()
	case ir.StepCall:
		e.call(index)
	case ir.StepReturn:
		e.leave()
	case ir.StepSettle:
		e.settle(step.N)
	case ir.StepEnd:
		e.end(step.N)
	}
}

// read returns the step's operands, after bringing those that are on the stack into spare registers.
func (e *emitter) read() (values [4]ir.Value) {
	var wanted isa.RegSet
	for i, in := range e.step.In {
		switch from := e.locate(in); from.kind {
		case inRegister:
			values[i] = ir.R(fixed(from.reg))
		case inMemory:
			spare := e.bring(in.Reg, from, wanted)
			values[i], wanted = ir.R(fixed(spare)), wanted.With(spare)
		default:
			values[i] = ir.K(from.constant)
		}
	}
	return values
}

// bring returns a spare register with a value from the stack. It leaves alone those that are wanted.
func (e *emitter) bring(r ir.VReg, from location, wanted isa.RegSet) isa.Reg {
	if at := slices.Index(e.copies[:], r); at >= 0 {
		return isa.Reg(at)
	}
	spare := isa.Zero
	for reg := e.spare; reg <= isa.LastNamed; reg++ {
		if !wanted.Has(reg) && (spare == isa.Zero || e.copies[reg] == 0) {
			spare = reg
		}
	}
	e.add(ir.Instr{Op: isa.Ld, Reg: fixed(spare), Mem: onStack(from.offset)})
	e.copies[spare] = r
	return spare
}

// write adds an instruction whose result goes to the step's Dest.
func (e *emitter) write(in ir.Instr) {
	to := e.locate(ir.Operand{Reg: e.step.Dest})
	in.Reg = fixed(to.reg)
	if to.kind == inMemory {
		in.Reg = fixed(e.spare)
	}
	e.add(in)
	if to.kind == inMemory {
		e.add(ir.Instr{Op: isa.St, Mem: onStack(to.offset), X: ir.R(in.Reg)})
		clear(e.copies[:])
		e.copies[e.spare] = e.step.Dest
	}
	e.wrote(e.step.Dest)
}

func (e *emitter) instruction() {
	step := e.step
	if step.Op == isa.Mov {
		e.move(move{to: e.locate(ir.Operand{Reg: step.Dest}), from: e.locate(step.In[0]), writes: step.Dest})
		return
	}
	values, in := e.read(), ir.Instr{Op: step.Op}
	if step.Op.Info().Class == isa.ClassArithmetic && values[0].IsConst && values[1].IsConst {
		values[0] = ir.R(ir.Reg{}) // the front end leaves only 0 here
	}
	next, writes := 0, false
	for _, operand := range step.Op.Info().Operands {
		switch operand {
		case isa.OperandD:
			writes = true
			continue
		case isa.OperandA:
			in.Reg = values[next].Reg
		case isa.OperandMem:
			in.Mem = ir.Mem{Base: values[0].Reg, Index: values[1].Reg, Offset: values[2].Const}
			next += 2
		case isa.OperandX, isa.OperandY, isa.OperandN:
			*[...]*ir.Value{&in.X, &in.Y, &in.N}[operand-isa.OperandX] = values[next]
		}
		next++
	}
	if step.Op == isa.Jmp || step.Op.Info().Class == isa.ClassBranch {
		e.branches = append(e.branches, branch{len(e.code), step.N})
	}
	if step.Transfer != nil {
		in.Directive = step.Transfer.Directive
		for i := range in.Directive.Probes {
			in.Directive.Probes[i].Op, in.Directive.Probes[i].Sum = isa.Mov, ir.Mem{Base: values[i].Reg, Offset: values[i].Const}
		}
	}
	if writes {
		e.write(in)
	} else {
		e.add(in)
	}
}

// argument returns where a word of the arguments or results travels, in a call whose sp is some way above this one.
func argument(word, above int) location {
	if home := cart.ArgumentHome(word); !home.OnStack() {
		return location{kind: inRegister, reg: home.Reg}
	}
	return location{kind: inMemory, offset: above + cart.ArgumentHome(word).Offset}
}

func (e *emitter) send(words []ir.Operand, above int) {
	var room [8]move
	moves := room[:0]
	for i, word := range words {
		moves = append(moves, move{to: argument(i, above), from: e.locate(word)})
	}
	e.moveAll(moves)
}

func (e *emitter) receive(words []ir.VReg, above int) {
	var room [8]move
	moves := room[:0]
	for i, word := range words {
		if word != 0 {
			moves = append(moves, move{to: e.locate(ir.Operand{Reg: word}), from: argument(i, above), writes: word})
		}
	}
	e.moveAll(moves)
}

func (e *emitter) moveStack(op isa.Op, bytes int) {
	if bytes > 0 {
		e.add(ir.Instr{Op: op, Reg: fixed(isa.SP), X: ir.R(fixed(isa.SP)), Y: number(bytes)})
	}
}

func (e *emitter) enter() {
	if e.saved != nil {
		e.add(ir.Instr{Op: isa.Push, Regs: e.saved, Origin: ir.Origin{Frame: true}})
	}
	if e.frameSize > 0 {
		// The last word is pushed, so that a frame which does not fit the stack faults.
		e.moveStack(isa.Sub, e.frameSize-2)
		e.add(ir.Instr{Op: isa.Push, Regs: []ir.Reg{fixed(isa.FirstArg)}})
	}
	e.receive(e.step.Transfer.Results, e.base())
}

func (e *emitter) call(index int) {
	t := e.step.Transfer
	e.send(t.Args, 0)
	in := ir.Instr{Op: isa.Call, X: e.read()[0]}
	e.called(index)
	e.add(in)
	e.receive(t.Results, 0)
}

func (e *emitter) leave() {
	results, first := e.step.Transfer.Args, len(e.code)+1
	if len(results) == 1 && e.isLatestResult(results[0].Reg) {
		e.code[len(e.code)-1].Reg = fixed(isa.FirstArg)
		results, first = nil, len(e.code)
	}
	e.send(results, e.base())
	e.moveStack(isa.Add, e.frameSize)
	if e.saved != nil {
		e.add(ir.Instr{Op: isa.Pop, Regs: e.saved, Origin: ir.Origin{Frame: true}})
	}
	e.add(ir.Instr{Op: isa.Ret})
	e.exited(first)
}

// isLatestResult reports whether a part of a formula comes from the latest instruction alone.
func (e *emitter) isLatestResult(r ir.VReg) bool {
	v := &e.virtuals[r]
	if r == 0 || v.variable != 0 || v.reg == isa.Zero || e.lastLabel == len(e.code) {
		return false
	}
	latest := &e.code[len(e.code)-1]
	return latest.Reg.Fixed == v.reg && isa.Instr{Op: latest.Op, Reg: v.reg}.Writes().Has(v.reg)
}

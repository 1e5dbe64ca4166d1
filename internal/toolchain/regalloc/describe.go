package regalloc

import (
	"slices"
	"strconv"

	"kocka/cart"
	"kocka/internal/toolchain/ir"
	"kocka/vm/isa"
)

// describer notes where a func's values are while its instructions are made.
type describer struct {
	proc      *cart.Proc
	variables []progress
	// callsAt holds the instruction of each call.
	callsAt []isa.CodeAddr
}

// progress is how far the description of a variable has come.
type progress struct {
	cart.Local
	begun, ended bool
	// changing is set while an assignment has written a word of it, since the instruction changedAt.
	changing  bool
	changedAt int
}

func (e *emitter) startDescribing(name string) {
	e.proc = &cart.Proc{Name: name, Func: &cart.Func{FrameSize: e.frameSize, Results: e.fn.Results}}
	for _, reg := range e.saved {
		e.proc.Saved = e.proc.Saved.With(reg.Fixed)
	}
	e.variables = make([]progress, len(e.fn.Variables))
}

func (e *emitter) home(r ir.VReg) cart.Home {
	if at := e.locate(ir.Operand{Reg: r}); at.kind == inMemory {
		return cart.Home{Offset: at.offset - e.base()}
	}
	return cart.Home{Reg: e.virtuals[r].reg}
}

// wrote notes that the latest instruction changed a virtual register.
func (e *emitter) wrote(r ir.VReg) {
	if variable := e.virtuals[r].variable; r != 0 && variable != 0 && !e.variables[variable-1].changing {
		e.variables[variable-1].changing, e.variables[variable-1].changedAt = true, len(e.code)
	}
}

// since returns the instructions from first to the latest.
func (e *emitter) since(first int) cart.CodeRange {
	return cart.CodeRange{First: isa.CodeAddr(first), Last: isa.CodeAddr(len(e.code) - 1)}
}

func (e *emitter) settle(variable int32) {
	p := &e.variables[variable]
	if !p.begun {
		p.begun, p.First = true, isa.CodeAddr(len(e.code))
	} else if p.changing && p.changedAt < len(e.code) {
		e.proc.Func.Gaps = append(e.proc.Func.Gaps, cart.Gap{CodeRange: e.since(p.changedAt), Home: e.home(e.fn.Variables[variable].Words[0])})
	}
	p.changing = false
}

func (e *emitter) end(variable int32) {
	p := &e.variables[variable]
	p.ended, p.Last = p.begun && int(p.First) < len(e.code), isa.CodeAddr(len(e.code)-1)
}

func (e *emitter) exited(first int) {
	if first < len(e.code) {
		e.proc.Func.Exits = append(e.proc.Func.Exits, e.since(first))
	}
}

// called notes that the next instruction is the call of a step.
func (e *emitter) called(index int) {
	here := isa.CodeAddr(len(e.code))
	e.callsAt = append(e.callsAt, here)
	if e.fn.Steps[index].Transfer.Scratch {
		text := cart.Local{Name: "#text", Type: e.fn.ScratchType, First: here, Last: here, Homes: [2]cart.Home{{Offset: e.scratchAt - e.base()}}}
		e.proc.Func.Unnamed = append(e.proc.Func.Unnamed, text)
	}
}

func (e *emitter) finishDescribing() *cart.Proc {
	e.proc.Body, e.proc.Last = isa.CodeAddr(e.labels[ir.BodyLabel]), isa.CodeAddr(len(e.code)-1)
	for i, variable := range e.fn.Variables {
		local := e.variables[i].Local
		local.Name, local.Type, local.Param = variable.Name, variable.Type, variable.Param
		for j, word := range variable.Words {
			if word != 0 {
				local.Homes[j] = e.home(word)
			}
		}
		switch {
		case !e.variables[i].ended:
		case variable.Unnamed:
			e.proc.Func.Unnamed = append(e.proc.Func.Unnamed, local)
		default:
			e.proc.Locals = append(e.proc.Locals, local)
		}
	}
	e.describeWaiting()
	return e.proc
}

// describeWaiting lists the parts of formulas that outlast a call, numbered within each statement.
func (e *emitter) describeWaiting() {
	statement, count := int32(-1), 0
	for r := 1; r < len(e.virtuals) && len(e.calls) > 0; r++ {
		v := &e.virtuals[r]
		if v.variable != 0 || v.uses == 0 || v.last-v.first <= moments {
			continue
		}
		first, _ := slices.BinarySearch(e.calls, v.first/moments+1)
		past, _ := slices.BinarySearch(e.calls, v.last/moments)
		if first >= past {
			continue
		}
		if source := e.fn.Steps[e.calls[first]].Source; source != statement {
			statement, count = source, 0
		}
		count++
		local := cart.Local{Name: "#" + strconv.Itoa(count), First: e.callsAt[first], Last: e.callsAt[past-1], Homes: [2]cart.Home{e.home(ir.VReg(r))}}
		e.proc.Func.Unnamed = append(e.proc.Func.Unnamed, local)
	}
}

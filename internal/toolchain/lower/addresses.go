package lower

import (
	"slices"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/vm/isa"
)

// warnOfWideAddresses finds each place that takes the address of a func with a
// 32-bit parameter or result. A call through that address knows no types, and moves only words.
func (l *lowerer) warnOfWideAddresses() {
	isWide := func(t *check.Type) bool { return t.IsNumber() && t.NumberKind().Wide() }
	wide := map[*ir.Object]bool{}
	for _, s := range l.routines {
		if !s.IsFunc() || !l.reached[s] {
			continue
		}
		if signature := l.checker.Signature(s); slices.ContainsFunc(signature.Params, isWide) || slices.ContainsFunc(signature.Results, isWide) {
			wide[s.Object] = true
		}
	}
	if len(wide) == 0 {
		return
	}
	look := func(address *ir.Expr) {
		if address != nil && wide[address.Object] {
			l.report.Warnf(address.At, "%s takes or gives a 32-bit value, which a call through its address cannot pass; use 16-bit values, or a record", address.Object.Name)
		}
	}
	for _, data := range l.program.Data {
		for _, patch := range data.Patches {
			look(patch.Value)
		}
	}
	for _, routine := range l.program.Routines {
		eachValue(routine, look)
	}
}

// eachValue visits the addresses that a routine uses other than by calling them.
func eachValue(routine *ir.Routine, visit func(*ir.Expr)) {
	for _, in := range routine.Code {
		if in.Op != isa.Call {
			visit(in.X.Const.Late)
		}
	}
	if routine.Func == nil {
		return
	}
	for i := range routine.Func.Steps {
		step := &routine.Func.Steps[i]
		operands := step.In[:]
		if step.Kind == ir.StepCall || step.Kind == ir.StepReturn {
			operands = step.Transfer.Args
		}
		for _, operand := range operands {
			visit(operand.Late)
		}
	}
}

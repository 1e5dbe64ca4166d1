// Package regalloc chooses registers. It takes routines whose operands name
// locals, and leaves them naming only the machine's registers, with a frame
// that saves those of r5-r14 that they write.
//
// A proc's locals take registers in the order of their declaration, as the manual
// promises. A func's virtual registers take them by priority, or else go to the stack.
package regalloc

import (
	"slices"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/vm/isa"
)

// namedRegs are r5-r14.
const namedRegs isa.RegSet = 1<<(isa.LastNamed+1) - 1<<isa.FirstNamed

// Program allocates the registers of every routine.
func Program(p *ir.Program, report *diag.Reporter) {
	funcs := allocator{report: report}
	for _, r := range p.Routines {
		if r.Func != nil {
			funcs.routine(r)
		} else if r.Kind != ir.Chunk {
			byScope(r, report)
			fillFrame(r)
		}
	}
}

// byScope gives each local the lowest register that is free where it is declared.
func byScope(r *ir.Routine, report *diag.Reporter) {
	taken := r.Reserved
	for _, in := range r.Code {
		// A macro's argument can bring in a register that the routine's own lines do not name.
		in.Registers(func(reg *ir.Reg) { taken = taken.With(reg.Fixed) })
	}
	homes := map[*ir.Local]isa.Reg{}
	for _, in := range r.Code {
		switch in.Kind {
		case ir.Declare:
			home := ir.Lowest(namedRegs &^ taken)
			if home > isa.LastNamed {
				report.Errorf(in.Local.At, "no register is left for %s: a proc has ten, r5-r14, for its parameters, its locals and its own use", in.Local.Name)
				home = isa.LastArg
			}
			homes[in.Local] = home
			taken = taken.With(home)
		case ir.Release:
			taken &^= 1 << homes[in.Local]
		}
		in.Registers(func(reg *ir.Reg) {
			if reg.Local != nil {
				*reg = ir.Reg{Fixed: homes[reg.Local]}
			}
		})
	}
}

// fillFrame makes the frame save what the routine writes, or removes it if there is nothing to save.
func fillFrame(r *ir.Routine) {
	var written isa.RegSet
	for _, in := range r.Code {
		written |= isa.Instr{Op: in.Op, Reg: in.Reg.Fixed}.Writes()
		for i := 0; in.Op == isa.Pop && i < len(in.Regs); i++ {
			written = written.With(in.Regs[i].Fixed)
		}
	}
	var saved []ir.Reg
	for reg := isa.FirstNamed; reg <= isa.LastNamed; reg++ {
		if written.Has(reg) {
			saved = append(saved, ir.Reg{Fixed: reg})
		}
	}
	starts := false // a statement whose first instruction is removed starts at its next one
	for _, in := range r.Code {
		if in.Frame {
			in.Regs = saved
		}
		if in.Kind == ir.Real {
			in.Starts = in.Starts || starts
			starts = in.Starts && in.Frame && saved == nil
		}
	}
	r.Code = slices.DeleteFunc(r.Code, func(in *ir.Instr) bool { return in.Frame && saved == nil })
}

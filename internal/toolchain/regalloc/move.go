package regalloc

import (
	"slices"

	"kocka/internal/toolchain/ir"
	"kocka/vm/isa"
)

type locationKind uint8

const (
	inCode locationKind = iota // a constant
	inRegister
	inMemory
)

// location is where a word is: in a register, at an offset from sp, or in the instruction.
type location struct {
	kind     locationKind
	reg      isa.Reg
	offset   int
	constant ir.Const
}

func (e *emitter) locate(o ir.Operand) location {
	switch v := &e.virtuals[o.Reg]; {
	case o.Reg == 0:
		return location{constant: constant(o)}
	case v.reg != isa.Zero:
		return location{kind: inRegister, reg: v.reg}
	default:
		return location{kind: inMemory, offset: e.slotsAt + 2*int(v.slot)}
	}
}

type move struct {
	to, from location
	// writes is the virtual register that lives at to, if any does.
	writes ir.VReg
}

func (e *emitter) move(m move) {
	x := ir.R(fixed(m.from.reg))
	if m.from.kind == inCode {
		x = ir.K(m.from.constant)
	}
	switch {
	case m.to == m.from:
	case m.to.kind == inRegister && m.from.kind == inMemory:
		e.add(ir.Instr{Op: isa.Ld, Reg: fixed(m.to.reg), Mem: onStack(m.from.offset)})
	case m.to.kind == inRegister:
		e.add(ir.Instr{Op: isa.Mov, Reg: fixed(m.to.reg), X: x})
	case m.from.kind == inMemory:
		e.add(ir.Instr{Op: isa.Ld, Reg: fixed(e.spare), Mem: onStack(m.from.offset)})
		x = ir.R(fixed(e.spare))
		fallthrough
	default:
		e.add(ir.Instr{Op: isa.St, Mem: onStack(m.to.offset), X: x})
	}
	e.wrote(m.writes)
}

// moveAll does some moves as if at once. None of them reads a word of memory that another writes.
func (e *emitter) moveAll(moves []move) {
	for _, m := range moves {
		if m.to.kind == inMemory {
			e.move(m)
		}
	}
	moves = slices.DeleteFunc(moves, func(m move) bool { return m.to.kind == inMemory })
	for len(moves) > 0 {
		ready := slices.IndexFunc(moves, func(m move) bool {
			return m.to == m.from || !slices.ContainsFunc(moves, func(other move) bool { return other.from == m.to })
		})
		if ready < 0 {
			e.swap(moves)
			continue
		}
		e.move(moves[ready])
		moves = slices.Delete(moves, ready, ready+1)
	}
}

// swap breaks a cycle of moves between registers, by exchanging the two of the first.
func (e *emitter) swap(moves []move) {
	a, b := moves[0].to, moves[0].from
	for _, to := range [...]isa.Reg{a.reg, b.reg, a.reg} {
		e.add(ir.Instr{Op: isa.Xor, Reg: fixed(to), X: ir.R(fixed(a.reg)), Y: ir.R(fixed(b.reg))})
	}
	for i := range moves {
		switch moves[i].from {
		case a:
			moves[i].from = b
		case b:
			moves[i].from = a
		}
	}
}

package amd64

import (
	"math"

	"kocka/vm/isa"
)

var (
	aluOps   = [isa.NumOps]aluOp{isa.Add: add, isa.Sub: sub, isa.And: and, isa.Or: or, isa.Xor: xor}
	shiftOps = [isa.NumOps]shiftOp{isa.Shl: shl, isa.Shr: shr, isa.Sar: sar}
)

// arithmetic wraps by 16-bit operations where it can, since they keep the zeros above them at no cost.
func (g *generator) arithmetic() {
	step, x, y := g.step, g.value(g.step.X), g.value(g.step.Y)
	work := g.workFor(step.Reg)
	if direct(work) == y && x != y {
		work = rax
	}
	switch step.Op {
	case isa.Add, isa.Sub:
		g.addOrSubtract(work, x, y)
	case isa.And, isa.Or, isa.Xor:
		g.mov(w32, direct(work), x)
		g.alu(w32, aluOps[step.Op], direct(work), y)
	case isa.Mul:
		g.product(work, x, y)
	case isa.Mulh:
		g.signExtend(rdx, y)
		g.signExtend(work, x)
		g.op(w32, opImul, work, direct(rdx))
		g.shift(w32, shr, work, 16)
	case isa.Mulhu:
		g.mov(w32, direct(work), x)
		g.op(w32, opImul, work, direct(g.inRegister(y, rdx)))
		g.shift(w32, shr, work, 16)
	case isa.Div, isa.Mod, isa.Divu, isa.Modu:
		work = g.division(x, y)
	case isa.Shl, isa.Shr, isa.Sar:
		work = g.shifted(work, x, y)
	case isa.Min, isa.Max:
		replace := greater
		if step.Op == isa.Max {
			replace = less
		}
		other := direct(g.inRegister(y, rdx))
		g.mov(w32, direct(work), x)
		g.alu(w16, cmp, direct(work), other)
		g.op(w32, opCmov+opcode(replace), work, other)
	case isa.Slt, isa.Sltu:
		isLess := below
		if step.Op == isa.Slt {
			isLess = less
		}
		work = rdx
		g.alu(w32, xor, direct(work), direct(work))
		g.compare(x, y)
		g.op(w8, opSet+opcode(isLess), 0, direct(work))
	}
	g.set(step.Reg, direct(work))
}

func (g *generator) addOrSubtract(work reg, x, y operand) {
	op, fits := aluOps[g.step.Op], g.step.Fits
	// A 16-bit constant stalls the decoder of some processors.
	wide := y.kind == constant && !fitsByte(int32(int16(y.value)))
	if y.kind == constant && x.kind == inReg && (fits || wide) {
		if op == sub {
			y.value = -y.value
		}
		g.op(w32, opLea, work, at(x.reg, y.value))
		if !fits {
			g.wrap(work)
		}
		return
	}
	g.mov(w32, direct(work), x)
	if fits {
		g.alu(w32, op, direct(work), y)
	} else {
		g.alu(w16, op, direct(work), y)
	}
}

func (g *generator) product(work reg, x, y operand) {
	if y.kind != constant {
		g.mov(w32, direct(work), x)
		g.op(w16, opImul, work, y)
		return
	}
	g.multiply(w32, work, direct(g.inRegister(x, work)), y.value)
	if !g.step.Fits {
		g.wrap(work)
	}
}

func (g *generator) signExtend(to reg, from operand) {
	if from.kind == constant {
		g.mov(w32, direct(to), imm(int32(int16(from.value))))
	} else {
		g.op(w32, opMovsx, to, from)
	}
}

// division returns the register that holds its result.
func (g *generator) division(x, y operand) reg {
	op := g.step.Op
	signed, remainder := op == isa.Div || op == isa.Mod, op == isa.Mod || op == isa.Modu
	if !g.step.Safe {
		g.exitIfZero(y)
	}
	if signed {
		g.signExtend(rax, x)
	} else {
		g.mov(w32, direct(rax), x)
	}
	if y.kind == constant && y.value >= 2 && y.value <= math.MaxInt16 {
		g.divideByConstant(y.value, signed, remainder)
		return rax
	}
	switch {
	case signed:
		g.signExtend(rdx, y)
		y = g.scratch(temporary)
		g.mov(w32, y, direct(rdx))
	case y.kind == constant:
		g.mov(w32, g.scratch(temporary), y)
		y = g.scratch(temporary)
	}
	g.divide(y, signed)
	result := rax
	if remainder {
		result = rdx
	}
	if signed {
		g.wrap(result)
	}
	return result
}

// divideByConstant divides eax by multiplying. The factor is too large by at most
// 1 in 2³¹ of the divisor, which 16 bits times 15 cannot bring up to a whole.
func (g *generator) divideByConstant(by int32, signed, remainder bool) {
	const precision = 31
	if signed {
		g.op(w64, opMovsxDword, rax, direct(rax))
	}
	g.multiply(w64, rdx, direct(rax), int32(1<<precision/int64(by)+1))
	g.shift(w64, sar, rdx, precision)
	if signed {
		// The shift rounded down, so a negative quotient takes the carry of its sign.
		g.alu(w32, cmp, direct(rdx), imm(math.MinInt32))
		g.alu(w32, subtractWithBorrow, direct(rdx), imm(-1))
	}
	if remainder {
		g.multiply(w32, rdx, direct(rdx), by)
		g.alu(w32, sub, direct(rax), direct(rdx))
		g.wrap(rax)
	} else {
		g.op(w32, opMovzx, rax, direct(rdx))
	}
}

// shifted returns the register that holds its result.
func (g *generator) shifted(work reg, x, y operand) reg {
	op := shiftOps[g.step.Op]
	if y.kind == constant {
		g.mov(w32, direct(work), x)
		if op == shr || g.step.Fits {
			g.shift(w32, op, work, min(y.value, 16))
		} else {
			g.shift(w16, op, work, min(y.value, 16))
		}
		return work
	}
	if op == sar {
		g.signExtend(rax, x)
	} else {
		g.mov(w32, direct(rax), x)
	}
	g.mov(w32, direct(rdx), direct(rcx))
	g.mov(w32, direct(rcx), y)
	if !g.step.Safe {
		inRange := g.newLabel()
		g.alu(w32, cmp, direct(rcx), imm(16))
		g.jump(belowOrEqual, inRange)
		g.mov(w32, direct(rcx), imm(16))
		g.place(inRange)
	}
	g.shiftByCL(op, rax)
	g.mov(w32, direct(rcx), direct(rdx))
	if !g.step.Fits {
		g.wrap(rax)
	}
	return rax
}

// compare sets the flags as the instruction under way orders its operands. It may clobber rax.
func (g *generator) compare(a, b operand) {
	w := w32
	if g.step.Op.ComparesSigned() {
		w = w16
	}
	if a.kind == inReg && b == imm(0) {
		g.test(w, a, a)
	} else {
		g.alu(w, cmp, direct(g.inRegister(a, rax)), b)
	}
}

func (g *generator) exitIfZero(o operand) {
	g.compare(o, imm(0))
	g.jump(equal, g.exit())
}

func (g *generator) check() {
	a := g.homes[g.step.Reg]
	if g.step.Op == isa.Chknz {
		g.exitIfZero(a)
		return
	}
	g.compare(a, g.value(g.step.X))
	g.jump(aboveOrEqual, g.exit())
}

package amd64

import "kocka/vm/isa"

const (
	vectorSize = 16
	// spareVectors is how many vector registers a copy may use.
	spareVectors = 8
)

// block does copy and fill. Their extra cycles may overdraw the budget, which the gate after them finds.
func (g *generator) block() {
	step := g.step
	x, y, n := g.value(step.X), g.value(step.Y), g.value(step.N)
	if !step.Safe {
		g.checkSpan(x, n, g.ConstEnd)
		if step.Op == isa.Copy {
			g.checkSpan(y, n, isa.DataStart)
		}
	}
	if n.kind == constant {
		g.pay(n.value / isa.BlockBytesPerCycle)
	} else {
		g.mov(w32, direct(rax), n)
		g.shift(w32, shr, rax, 3)
		g.alu(w32, sub, direct(budget), direct(rax))
	}
	if step.Op == isa.Copy && n.kind == constant && n.value >= vectorSize && n.value <= spareVectors*vectorSize {
		g.copyAtOnce(x, y, n.value)
		return
	}
	g.storeFrom(w32, g.scratch(temporary), n)
	g.mov(w32, direct(rax), x)
	g.mov(w32, direct(rdx), y)
	if step.Op == isa.Copy {
		g.call(g.copyBlock)
	} else {
		g.call(g.fillBlock)
	}
}

// checkSpan leaves unless a span lies between floor and the ports, and clear of all that has been shut.
func (g *generator) checkSpan(start, size operand, floor isa.Addr) {
	isClear := g.newLabel()
	g.mov(w32, direct(rax), start)
	g.alu(w32, cmp, direct(rax), imm(int32(floor)))
	g.jump(below, g.exit())
	g.mov(w32, direct(rdx), size)
	g.alu(w32, add, direct(rdx), direct(rax))
	g.alu(w32, cmp, direct(rdx), imm(int32(isa.PortsStart)))
	g.jump(above, g.exit())
	g.alu(w32, cmp, direct(rax), field(g.Layout.ShutEnd()))
	g.jump(aboveOrEqual, isClear)
	g.alu(w32, cmp, direct(rdx), field(g.Layout.ShutStart()))
	g.jump(above, g.exit())
	g.place(isClear)
}

// copyAtOnce reads a short block whole before it writes any, so overlap does not matter.
func (g *generator) copyAtOnce(to, from operand, size int32) {
	each := func(move opcode, start operand) {
		r := g.inRegister(start, rax)
		for done := int32(0); done < size; done += vectorSize {
			g.op(w32, move, reg(done/vectorSize), indexed(console, r, g.Layout.Mem+min(done, size-vectorSize)))
		}
	}
	each(opLoadVector, from)
	each(opStoreVector, to)
}

// blockRoutines take x in eax, y in edx and n in the temporary.
func (g *generator) blockRoutines() {
	to, from := indexed(console, rax, g.Layout.Mem), indexed(console, rdx, g.Layout.Mem)
	start := func(l label) {
		g.place(l)
		g.push(rcx)
		g.push(rsi)
		g.mov(w32, direct(rcx), g.scratch(temporary))
	}
	finish := func() {
		g.pop(rsi)
		g.pop(rcx)
		g.ret()
	}
	advance := func(op aluOp, size int32) {
		g.alu(w32, op, direct(rax), imm(size))
		g.alu(w32, op, direct(rdx), imm(size))
	}

	start(g.copyBlock)
	backwards := g.newLabel()
	g.alu(w32, cmp, direct(rax), direct(rdx))
	g.jump(above, backwards)
	g.inPieces(func(size int32) {
		g.loadPiece(size, from)
		g.storePiece(size, to)
		advance(add, size)
	})
	finish()
	g.place(backwards)
	g.alu(w32, add, direct(rax), direct(rcx))
	g.alu(w32, add, direct(rdx), direct(rcx))
	g.inPieces(func(size int32) {
		advance(sub, size)
		g.loadPiece(size, from)
		g.storePiece(size, to)
	})
	finish()

	start(g.fillBlock)
	g.multiply(w32, rsi, direct(rdx), 0x10001)
	g.op(w32, opToVector, 0, direct(rsi))
	g.op(w32, opShuffle, 0, direct(0))
	g.bytes(0)
	g.inPieces(func(size int32) {
		g.storePiece(size, to)
		g.alu(w32, add, direct(rax), imm(size))
	})
	finish()
}

// inPieces goes through the ecx bytes of a block, in the largest pieces that it can.
func (g *generator) inPieces(piece func(size int32)) {
	for _, size := range []int32{vectorSize, 2, 1} {
		done := g.newLabel()
		g.alu(w32, sub, direct(rcx), imm(size))
		g.jump(below, done)
		again := g.here()
		piece(size)
		g.alu(w32, sub, direct(rcx), imm(size))
		g.jump(aboveOrEqual, again)
		g.place(done)
		g.alu(w32, add, direct(rcx), imm(size))
	}
}

// A piece passes through the first vector register, or through esi.

func (g *generator) loadPiece(size int32, from operand) {
	switch size {
	case vectorSize:
		g.op(w32, opLoadVector, 0, from)
	case 2:
		g.op(w32, opMovzx, rsi, from)
	default:
		g.op(w32, opMovzxByte, rsi, from)
	}
}

func (g *generator) storePiece(size int32, to operand) {
	switch size {
	case vectorSize:
		g.op(w32, opStoreVector, 0, to)
	case 2:
		g.mov(w16, to, direct(rsi))
	default:
		g.mov(w8, to, direct(rsi))
	}
}

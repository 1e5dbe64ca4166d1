package amd64

import "kocka/vm/isa"

var conditions = [isa.NumOps]condition{
	isa.Beq: equal, isa.Bne: notEqual, isa.Bany: notEqual, isa.Bnone: equal,
	isa.Blt: less, isa.Ble: notGreater, isa.Bgt: greater, isa.Bge: notLess,
	isa.Bltu: below, isa.Bleu: belowOrEqual, isa.Bgtu: above, isa.Bgeu: aboveOrEqual,
}

func (g *generator) branch() {
	a, x := g.homes[g.step.Reg], g.value(g.step.X)
	target := g.payToJump()
	switch {
	case g.step.Op != isa.Bany && g.step.Op != isa.Bnone:
		g.compare(a, x)
	case x.kind == inMemory:
		g.test(w32, x, direct(g.inRegister(a, rax)))
	default:
		g.test(w32, direct(g.inRegister(a, rax)), x)
	}
	g.jump(conditions[g.step.Op], target)
}

// payToJump returns the label that the branch or the jump under way goes to.
func (g *generator) payToJump() label {
	step := g.step
	if !step.Repeats {
		g.pay(step.Pay)
		return label(step.Target)
	}
	g.alu(w32, sub, direct(budget), imm(step.Pay))
	g.jump(less, g.exitOwing(step.Owed-step.Pay))
	return g.rounds[int(step.Target)]
}

// transfer does jmp, call and ret.
func (g *generator) transfer() {
	step, sp := g.step, g.homes[isa.SP]
	if step.Op == isa.Ret {
		g.alu(w32, cmp, sp, at(rsp, 8))
		otherwise := g.newLabel()
		g.jump(notEqual, otherwise)
		g.pay(step.Pay)
		g.ret()
		g.place(otherwise)
		g.mov(w32, direct(rax), exitCode(g.addr, step.Owed))
		g.jump(always, g.returnFurther)
		return
	}
	if step.Jumps() {
		g.jump(always, g.payToJump())
		return
	}
	if step.Target == 0 {
		g.exitUnlessWithin(g.inRegister(g.value(step.X), rax), 1, int32(g.End()-1))
	}
	if step.Op == isa.Call {
		g.recordCall()
	}
	g.pay(step.Pay)
	if step.Target == 0 {
		g.mov(w32, direct(rax), g.value(step.X))
		g.lookUp()
	}
	switch {
	case step.Op == isa.Jmp:
		g.jumpReg(rdx)
	case step.Target == 0:
		g.callReg(rdx)
		g.pop(rax)
	default:
		g.call(label(step.Target))
		g.pop(rax)
	}
}

// recordCall puts a call on the console's call stack, and its sp on the host's.
func (g *generator) recordCall() {
	sp := g.homes[isa.SP]
	g.stackInUse()
	g.alu(w32, cmp, direct(rax), imm(isa.MaxCallDepth*frameSize))
	g.jump(aboveOrEqual, g.exit())
	g.shift(w32, shr, rax, 2)
	g.multiply(w32, rdx, sp, 1<<16)
	g.alu(w32, or, direct(rdx), imm(int32(g.addr)))
	g.mov(w32, indexed(console, rax, g.Layout.Calls), direct(rdx))
	g.push(sp.reg)
}

// returnRoutine does a ret whose call was made before this stay, and so has no frame. It takes an exit code in eax.
func (g *generator) returnRoutine() {
	refuse := g.newLabel()
	g.place(g.returnFurther)
	g.alu(w32, cmp, at(rsp, 8), imm(noFrame))
	g.jump(notEqual, g.leave)
	g.mov(w32, g.scratch(temporary), direct(rax))
	g.stackInUse()
	g.shift(w32, shr, rax, 2)
	g.jump(equal, refuse)
	// With sp taken out of the record, its site is left, unless the stack is unbalanced.
	g.multiply(w32, rdx, g.homes[isa.SP], 1<<16)
	g.alu(w32, xor, direct(rdx), indexed(console, rax, g.Layout.Calls-4))
	g.op(w32, opLea, rax, at(rdx, -1))
	g.alu(w32, cmp, direct(rax), imm(int32(g.End()-2))) // a return to the end of the code is left too
	g.jump(aboveOrEqual, refuse)
	g.op(w32, opLea, rax, at(rdx, 1))
	g.mov(w32, direct(rdx), g.scratch(temporary))
	g.shift(w32, sar, rdx, 16)
	g.alu(w32, sub, direct(budget), direct(rdx))
	g.pay(1)
	g.alu(w64, add, direct(rsp), imm(frameSize))
	g.mov(w32, at(rsp, 8), imm(noFrame))
	g.lookUp()
	g.jumpReg(rdx)
	g.place(refuse)
	g.mov(w32, direct(rax), g.scratch(temporary))
	g.jump(always, g.leave)
}

// exitUnlessWithin clobbers rax.
func (g *generator) exitUnlessWithin(r reg, low, high int32) {
	g.op(w32, opLea, rax, at(r, -low))
	g.alu(w32, cmp, direct(rax), imm(high-low))
	g.jump(above, g.exit())
}

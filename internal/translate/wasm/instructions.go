package wasm

import (
	"math"

	"kocka/internal/translate"
	"kocka/vm/isa"
)

// operations holds the host's operation for each of the console's, once the operands have their signs.
var operations = [isa.NumOps]opcode{
	isa.Add: opAdd, isa.Sub: opSub, isa.Mul: opMul, isa.And: opAnd, isa.Or: opOr, isa.Xor: opXor,
	isa.Div: opDiv, isa.Mod: opRem, isa.Divu: opDivu, isa.Modu: opRemu, isa.Mulh: opMul, isa.Mulhu: opMul,
	isa.Shl: opShl, isa.Shr: opShr, isa.Sar: opSar, isa.Min: opLt, isa.Max: opGt, isa.Slt: opLt, isa.Sltu: opLtu,
	isa.Ld: opLoadWord, isa.Ldb: opLoadByte, isa.Ldsb: opLoadByte, isa.St: opStoreWord, isa.Stb: opStoreByte,
	isa.Beq: opEq, isa.Bne: opNe, isa.Blt: opLt, isa.Ble: opLe, isa.Bgt: opGt, isa.Bge: opGe,
	isa.Bltu: opLtu, isa.Bleu: opLeu, isa.Bgtu: opGtu, isa.Bgeu: opGeu, isa.Bany: opAnd, isa.Bnone: opAnd,
	isa.Chk: opGeu,
}

func (g *generator) instruction() {
	step := g.step
	if step.IsGate && !step.Leaves {
		g.get(budget)
		g.field(opLoad, g.Layout.Need(step.Gate))
		g.op(opLt)
		g.leaveIf()
	}
	switch class := step.Op.Info().Class; {
	case step.Leaves:
		g.leave()
	case class == isa.ClassMove:
		g.value(step.X)
		g.result()
	case class == isa.ClassArithmetic:
		g.arithmetic()
	case class == isa.ClassLoad, class == isa.ClassStore:
		g.access()
	case class == isa.ClassBranch:
		g.pay(step.Pay)
		g.operate(isa.R(step.Reg), step.X)
		if step.Op == isa.Bnone {
			g.op(opEqz)
		}
		g.jump(step.Target, true)
	case step.Op == isa.Ret:
		g.ret()
	case class == isa.ClassJump:
		g.jumpOrCall()
	case class == isa.ClassStack:
		g.pushOrPop()
	case class == isa.ClassBlock:
		g.block()
	case step.Op == isa.Chk && !step.Safe:
		g.operate(isa.R(step.Reg), step.X)
		g.leaveIf()
	case step.Op == isa.Chknz && !step.Safe:
		g.leaveIfZero(isa.R(step.Reg))
	}
}

// value needs no case for r0, whose local is never set.
func (g *generator) value(v isa.Value) {
	if v.IsConst {
		g.constant(int32(v.Const))
	} else {
		g.get(home(v.Reg))
	}
}

// result moves the value on the stack to the instruction's register.
func (g *generator) result() {
	if g.step.Reg == isa.Zero {
		g.op(opDrop)
	} else {
		g.set(home(g.step.Reg))
	}
}

func (g *generator) wrap() { g.by(opAnd, math.MaxUint16) }

func (g *generator) leaveIfZero(v isa.Value) {
	g.value(v)
	g.op(opEqz)
	g.leaveIf()
}

func (g *generator) operate(x, y isa.Value) {
	op := g.step.Op
	for _, v := range [...]isa.Value{x, y} {
		g.value(v)
		if op.ComparesSigned() || op == isa.Div || op == isa.Mod || op == isa.Mulh {
			g.op(opSignedWord)
		}
	}
	g.op(operations[op])
}

func (g *generator) arithmetic() {
	step := g.step
	switch step.Op {
	case isa.Div, isa.Mod, isa.Divu, isa.Modu:
		if !step.Safe {
			g.leaveIfZero(step.Y)
		}
		g.operate(step.X, step.Y)
	case isa.Mulh, isa.Mulhu:
		g.operate(step.X, step.Y)
		g.by(opShr, 16)
	case isa.Min, isa.Max:
		g.value(step.X)
		g.value(step.Y)
		g.operate(step.X, step.Y)
		g.op(opSelect)
	case isa.Shl, isa.Shr, isa.Sar:
		g.shift()
	default:
		g.operate(step.X, step.Y)
	}
	if !step.Fits {
		g.wrap()
	}
	g.result()
}

func (g *generator) shift() {
	g.value(g.step.X)
	if g.step.Op == isa.Sar {
		g.op(opSignedWord)
	}
	g.value(g.step.Y)
	if !g.step.Safe {
		g.constant(16)
		g.value(g.step.Y)
		g.by(opLtu, 16)
		g.op(opSelect)
	}
	g.op(operations[g.step.Op])
}

func (g *generator) access() {
	step, addr := g.step, isa.Addr(g.step.Mem.Offset)
	switch {
	case !g.ReadsDevice(step):
		g.address()
		if step.Op.Info().Class == isa.ClassStore {
			g.value(step.X)
			g.memory(operations[step.Op], g.Layout.Mem)
			return
		}
		g.memory(operations[step.Op], g.Layout.Mem)
	case addr == isa.Random:
		g.nextRandom()
		g.by(opAnd, 1<<(8*step.Size())-1)
	default:
		g.field(operations[step.Op], g.Layout.Fields[addr])
	}
	if step.Op == isa.Ldsb {
		g.op(opSignedByte)
		g.wrap()
	}
	g.result()
}

// address checks a load or a store, and leaves the console plus its address on the stack.
func (g *generator) address() {
	step := g.step
	g.get(console)
	g.constant(step.Offset())
	for _, r := range [...]isa.Reg{step.Mem.Base, step.Mem.Index} {
		if r != isa.Zero {
			g.get(home(r))
			g.op(opAdd)
		}
	}
	if step.Safe {
		g.op(opAdd)
		return
	}
	g.wrap()
	g.op(opAdd)
	g.tee(temporary)
	g.memory(opLoadByte, g.Layout.Open())
	g.by(opAnd, int32(step.Access()))
	g.op(opEqz)
	g.leaveIf()
	g.get(temporary)
}

func (g *generator) nextRandom() {
	mix := func(shift, factor uint64) {
		g.tee(wide)
		g.get(wide)
		g.constant64(shift)
		g.op(opShr64, opXor64)
		g.constant64(factor)
		g.op(opMul64)
	}
	g.get(console)
	g.field(opLoad64, g.Layout.Random)
	g.constant64(translate.RandomStep)
	g.op(opAdd64)
	g.tee(wide)
	g.memory(opStore64, g.Layout.Random)
	g.get(wide)
	mix(30, translate.RandomFirst)
	mix(27, translate.RandomSecond)
	g.constant64(48) // the last round of mixing does not reach these bits
	g.op(opShr64, opNarrow)
}

// inConsole leaves the console plus a value on the stack.
func (g *generator) inConsole(v isa.Value) {
	g.get(console)
	g.value(v)
	g.op(opAdd)
}

func (g *generator) pushOrPop() {
	step, sp := g.step, home(isa.SP)
	if !step.Safe {
		g.get(sp)
		g.leaveUnlessWithin(step.StackRange())
	}
	if step.Op == isa.Push {
		g.update(sp, opSub, step.Size())
	}
	g.inConsole(isa.R(isa.SP))
	g.set(temporary)
	offset := g.Layout.Mem
	for r := range isa.Reg(isa.NumRegs) {
		if !step.Regs.Has(r) {
			continue
		}
		g.get(temporary)
		if step.Op == isa.Push {
			g.get(home(r))
			g.memory(opStoreWord, offset)
		} else {
			g.memory(opLoadWord, offset)
			g.set(home(r))
		}
		offset += 2
	}
	if step.Op == isa.Pop {
		g.update(sp, opAdd, step.Size())
	}
}

func (g *generator) jumpOrCall() {
	step := g.step
	if step.Target == 0 {
		g.value(step.X)
		g.leaveUnlessWithin(1, int32(g.End()-1))
	}
	if step.Op == isa.Call {
		g.field(opLoadWord, g.Layout.Depth)
		g.tee(temporary)
		g.by(opGeu, isa.MaxCallDepth)
		g.leaveIf()
		g.callRecord()
		g.get(home(isa.SP))
		g.by(opShl, 16)
		g.by(opOr, int32(g.addr))
		g.memory(opStore, g.Layout.Calls)
		g.update(temporary, opAdd, 1)
		g.setField(opStoreWord, g.Layout.Depth, temporary)
	}
	g.pay(step.Pay)
	if step.Target != 0 {
		g.jump(step.Target, false)
		return
	}
	g.value(step.X)
	g.set(pc)
	g.goTo(dispatch)
}

// callRecord leaves the console plus the offset of a record on the stack, for the depth in the temporary.
func (g *generator) callRecord() {
	g.get(console)
	g.get(temporary)
	g.by(opShl, 2)
	g.op(opAdd)
}

func (g *generator) ret() {
	g.field(opLoadWord, g.Layout.Depth)
	g.by(opSub, 1)
	g.tee(temporary)
	g.by(opGeu, isa.MaxCallDepth)
	g.leaveIf()
	// With sp taken out of the record, its site is left, unless the stack is unbalanced.
	g.callRecord()
	g.memory(opLoad, g.Layout.Calls)
	g.get(home(isa.SP))
	g.by(opShl, 16)
	g.op(opXor)
	g.tee(pc)
	g.leaveUnlessWithin(1, int32(g.End()-1))
	g.setField(opStoreWord, g.Layout.Depth, temporary)
	g.pay(g.step.Pay)
	g.update(pc, opAdd, 1)
	g.goTo(dispatch)
}

// block does copy and fill. Their extra cycles may overdraw the budget, which the gate after them finds.
func (g *generator) block() {
	step := g.step
	if !step.Safe {
		g.checkSpan(step.X, g.ConstEnd)
		if step.Op == isa.Copy {
			g.checkSpan(step.Y, isa.DataStart)
		}
	}
	g.get(budget)
	g.value(step.N)
	g.by(opDivu, isa.BlockBytesPerCycle)
	g.op(opSub)
	g.set(budget)
	g.inConsole(step.X)
	g.by(opAdd, g.Layout.Mem)
	if step.Op == isa.Copy {
		g.inConsole(step.Y)
		g.by(opAdd, g.Layout.Mem)
		g.value(step.N)
		g.copyMemory()
	} else {
		g.value(step.Y)
		g.value(step.N)
		g.opWith(opCall, fillFunction)
	}
}

// checkSpan leaves unless a span lies between floor and the ports, and clear of all that has been shut.
func (g *generator) checkSpan(start isa.Value, floor isa.Addr) {
	g.value(start)
	g.by(opLtu, int32(floor))
	g.value(start)
	g.value(g.step.N)
	g.op(opAdd)
	g.tee(temporary)
	g.by(opGtu, int32(isa.PortsStart))
	g.value(start)
	g.field(opLoad, g.Layout.ShutEnd())
	g.op(opLtu)
	g.get(temporary)
	g.field(opLoad, g.Layout.ShutStart())
	g.op(opGtu, opAnd, opOr, opOr)
	g.leaveIf()
}

package vm

import (
	"math"
	"math/bits"

	"kocka/vm/isa"
)

// program is the cartridge's code as the interpreter runs it. Each slice is
// indexed by code address, and has a trap at either end.
type program struct {
	// plain has one uop for each instruction.
	plain []uop
	// fast is plain with traps planted, and with common runs fused into one dispatch.
	fast        []uop
	breakpoints []bool
}

// uop is a decoded instruction. An operand that may be a register or a
// constant is stored as both, one of them zero, and read as their sum.
type uop struct {
	op      uopCode
	d, a, b isa.Reg
	// j goes with register a and k with register b, unless the uop's code says otherwise.
	j, k uint16
	// A comparison holds if the difference of its operands, less low, is at most span.
	low, span uint32
}

type uopCode uint8

const (
	// uTrap leaves the instruction to [Machine.execute].
	uTrap uopCode = iota
	uNop
	uAdd // d = a + b + k, which is also mov, and sub of a constant
	uSub
	uMul
	uAnd
	uOr
	uXor
	uDiv
	uMod
	uDivu
	uModu
	uMulh
	uMulhu
	uShl
	uShr
	uSar
	uShlConst
	uShrConst
	uSarConst
	uMin
	uMax
	uSlt
	uSltu
	uLd // the address is a + b + k
	uLdb
	uLdsb
	uSt // stores d + j
	uStb
	uBranch // goes to j; k flips the sign bits of a signed comparison
	uBany
	uBnone
	uJmp
	uCall
	uRet
	uPush // the set is k, and its size in bytes j
	uPop
	uPushOne // the register is d
	uPopOne

	uAddBranch
	uAddAdd
	uAddCall
	uXorAdd
	uLdBranch
	uLdbBranch
	uStAdd
	uStbAdd
	uStAddBranch
	uStbAddBranch
	uXorAddBranch
	uPopOneRet
)

// longestFusion is the most instructions that one dispatch runs.
const longestFusion = 3

// fusions lists the runs that share a dispatch, longest first. Only the first
// uop's code changes, so a jump into the middle of a run still works.
var fusions = []struct {
	fused uopCode
	run   []uopCode
}{
	{uStAddBranch, []uopCode{uSt, uAdd, uBranch}},
	{uStbAddBranch, []uopCode{uStb, uAdd, uBranch}},
	{uXorAddBranch, []uopCode{uXor, uAdd, uBranch}},
	{uAddBranch, []uopCode{uAdd, uBranch}},
	{uAddAdd, []uopCode{uAdd, uAdd}},
	{uAddCall, []uopCode{uAdd, uCall}},
	{uXorAdd, []uopCode{uXor, uAdd}},
	{uLdBranch, []uopCode{uLd, uBranch}},
	{uLdbBranch, []uopCode{uLdb, uBranch}},
	{uStAdd, []uopCode{uSt, uAdd}},
	{uStbAdd, []uopCode{uStb, uAdd}},
	{uPopOneRet, []uopCode{uPopOne, uRet}},
}

var uopCodes = [isa.NumOps]uopCode{
	isa.Nop: uNop, isa.Mov: uAdd, isa.Add: uAdd, isa.Sub: uSub, isa.Mul: uMul,
	isa.And: uAnd, isa.Or: uOr, isa.Xor: uXor,
	isa.Div: uDiv, isa.Mod: uMod, isa.Divu: uDivu, isa.Modu: uModu, isa.Mulh: uMulh, isa.Mulhu: uMulhu,
	isa.Shl: uShl, isa.Shr: uShr, isa.Sar: uSar,
	isa.Min: uMin, isa.Max: uMax, isa.Slt: uSlt, isa.Sltu: uSltu,
	isa.Ld: uLd, isa.Ldb: uLdb, isa.Ldsb: uLdsb, isa.St: uSt, isa.Stb: uStb,
	isa.Bany: uBany, isa.Bnone: uBnone,
	isa.Jmp: uJmp, isa.Call: uCall, isa.Ret: uRet, isa.Push: uPush, isa.Pop: uPop,
}

func (m *Machine) decode() {
	size := len(m.cart.Code) + 2
	m.program = program{make([]uop, size), make([]uop, size), make([]bool, size)}
	for i, in := range m.cart.Code {
		m.plain[i+1] = decodeInstr(in)
	}
	for addr := 1; addr <= len(m.cart.Code); addr++ {
		m.plant(addr)
	}
}

// plant works out the entry of fast at addr.
func (m *Machine) plant(addr int) {
	m.fast[addr] = m.plain[addr]
	if m.needsTrap(addr) {
		m.fast[addr].op = uTrap
		return
	}
	for _, fusion := range fusions {
		matched := 0
		for matched < len(fusion.run) && m.plain[addr+matched].op == fusion.run[matched] && !m.needsTrap(addr+matched) {
			matched++
		}
		if matched == len(fusion.run) {
			m.fast[addr].op = fusion.fused
			return
		}
	}
}

// needsTrap reports whether something must be checked before the instruction
// at addr, or put right after it.
func (m *Machine) needsTrap(addr int) bool {
	in := &m.cart.Code[addr-1]
	switch in.Op.Info().Class {
	case isa.ClassMove, isa.ClassArithmetic, isa.ClassLoad:
		if in.Reg == isa.Zero {
			return true
		}
	case isa.ClassBranch:
		if !m.cart.HasCode(in.Target) {
			return true
		}
	}
	return m.breakpoints[addr] || m.isDefective(in)
}

func decodeInstr(in isa.Instr) uop {
	u := uop{op: uopCodes[in.Op], d: in.Reg, a: in.X.Reg, j: in.X.Const, b: in.Y.Reg, k: in.Y.Const}
	switch in.Op.Info().Class {
	case isa.ClassMove, isa.ClassArithmetic:
		return specialise(u, in)
	case isa.ClassLoad:
		u.a, u.b, u.k = in.Mem.Base, in.Mem.Index, in.Mem.Offset
	case isa.ClassStore:
		u.d, u.a, u.b, u.k = in.X.Reg, in.Mem.Base, in.Mem.Index, in.Mem.Offset
	case isa.ClassBranch:
		return decodeBranch(in)
	case isa.ClassStack:
		u.k, u.j = uint16(in.Regs), uint16(2*in.Regs.Len())
		if in.Regs.Len() == 1 {
			u.op, u.d = u.op-uPush+uPushOne, isa.Reg(bits.TrailingZeros16(u.k))
		}
	}
	return u
}

// specialise puts the commonest arithmetic into the forms that cost least.
func specialise(u uop, in isa.Instr) uop {
	switch u.op {
	case uAdd, uMul, uAnd, uOr, uXor:
		if in.X.IsConst {
			u.a, u.b, u.j, u.k = u.b, u.a, u.k, u.j
		}
	case uSub:
		if in.Y.IsConst {
			u.op, u.k = uAdd, -u.k
		}
	case uShl, uShr, uSar:
		if in.Y.IsConst && u.k < 16 {
			u.op += uShlConst - uShl
		}
	}
	return u
}

// decodeBranch turns each comparison into a test of whether a - x lies in a range.
func decodeBranch(in isa.Instr) uop {
	u := uop{op: uopCodes[in.Op], a: in.Reg, b: in.X.Reg, k: in.X.Const, j: uint16(in.Target)}
	var low, high int32
	switch in.Op {
	case isa.Bany, isa.Bnone:
		return u
	case isa.Bne:
		low, high = 1, -1 // all the way round
	case isa.Blt, isa.Bltu:
		low, high = math.MinInt32/2, -1
	case isa.Ble, isa.Bleu:
		low, high = math.MinInt32/2, 0
	case isa.Bgt, isa.Bgtu:
		low, high = 1, math.MaxInt32/2
	case isa.Bge, isa.Bgeu:
		low, high = 0, math.MaxInt32/2
	}
	u.op, u.k, u.low, u.span = uBranch, 0, uint32(low), uint32(high-low)
	if in.Op >= isa.Blt && in.Op <= isa.Bge {
		u.k = 0x8000
	}
	// The interpreter subtracts r0, flipped, for a constant; low makes up the difference.
	u.low += uint32(in.X.Const^u.k) - uint32(u.k)
	return u
}

package vm

import (
	"math"
	"math/bits"
	"unsafe"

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
	sink        uint16
}

// uop is a decoded instruction. Its operands are pointers, so one piece of code
// serves whether they lead to a register or to a constant.
type uop struct {
	op   uopCode
	addr isa.CodeAddr
	// constant is where an operand points if it is one.
	constant uint16
	// k is an address's offset, a set of registers, or what a signed comparison flips.
	k uint16
	// A branch is taken if a - b - low is at most span. For push and pop, span is the size in bytes.
	low, span uint32
	// d is written, or stored. Writes to r0 go to a sink.
	d, a, b *uint16
	// target always points into fast.
	target *uop
}

// next returns the following uop. There always is one: each slice ends with a
// trap, and the interpreter never asks past a trap. An index with its bounds
// check would cost a third of the console's speed.
func (u *uop) next() *uop { return (*uop)(unsafe.Add(unsafe.Pointer(u), unsafe.Sizeof(*u))) }

type uopCode uint8

const (
	// uTrap leaves the instruction to [Machine.execute].
	uTrap uopCode = iota
	uNop
	uAdd // also mov, and sub of a constant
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
	uShlConst // the count is k, and below 16
	uShrConst
	uSarConst
	uMin
	uMax
	uSlt
	uSltu
	uLd // the address is a + b + k
	uLdb
	uLdsb
	uSt
	uStb
	uBranch // compares with a constant, which low takes in
	uBranchReg
	uBany
	uBnone
	uJmp
	uCall
	uJmpReg
	uCallReg
	uRet
	uPush
	uPop
	uPushOne // the register is d
	uPopOne
	uChk
	uChknz

	uAddBranch
	uAddAdd
	uAddCall
	uXorAdd
	uLdBranch
	uLdBranchReg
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
	{uLdBranchReg, []uopCode{uLd, uBranchReg}},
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
	isa.Chk: uChk, isa.Chknz: uChknz,
}

func (m *Machine) decode() {
	size := len(m.cart.Code) + 2
	m.program = program{plain: make([]uop, size), fast: make([]uop, size), breakpoints: make([]bool, size)}
	for i := range m.cart.Code {
		m.decodeInstr(isa.CodeAddr(i + 1))
	}
	m.plain[size-1].addr = isa.CodeAddr(size - 1)
	m.fast[size-1] = m.plain[size-1]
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
// at addr, or corrected after it.
func (m *Machine) needsTrap(addr int) bool {
	return m.breakpoints[addr] || m.plain[addr].target == &m.fast[0] || m.isDefective(&m.cart.Code[addr-1])
}

func (m *Machine) decodeInstr(addr isa.CodeAddr) {
	in, u := &m.cart.Code[addr-1], &m.plain[addr]
	operand := func(v isa.Value) *uint16 {
		if v.IsConst {
			u.constant = v.Const
			return &u.constant
		}
		return &m.Regs[v.Reg]
	}
	*u = uop{op: uopCodes[in.Op], addr: addr, d: &m.Regs[in.Reg]}
	if in.Reg == isa.Zero {
		u.d = &m.sink
	}
	switch in.Op.Info().Class {
	case isa.ClassMove, isa.ClassArithmetic:
		u.a, u.b = operand(in.X), operand(in.Y)
		if in.Y.IsConst {
			u.specialise()
		}
	case isa.ClassStore:
		u.d = operand(in.X)
		fallthrough
	case isa.ClassLoad:
		u.a, u.b, u.k = &m.Regs[in.Mem.Base], &m.Regs[in.Mem.Index], in.Mem.Offset
	case isa.ClassBranch:
		u.a, u.b, u.target = &m.Regs[in.Reg], operand(in.X), m.uopAt(in.Target)
		if u.op != uBany && u.op != uBnone {
			u.compare(in)
		}
	case isa.ClassJump:
		u.a = operand(in.X)
		if u.op != uJmp && u.op != uCall {
			break
		} else if !in.X.IsConst {
			u.op += uJmpReg - uJmp
		} else {
			u.target = m.uopAt(isa.CodeAddr(in.X.Const))
		}
	case isa.ClassCheck:
		u.a, u.b = &m.Regs[in.Reg], operand(in.X)
	case isa.ClassStack:
		u.k, u.span = uint16(in.Regs), uint32(2*in.Regs.Len())
		if in.Regs.Len() == 1 {
			u.op, u.d = u.op-uPush+uPushOne, &m.Regs[bits.TrailingZeros16(u.k)]
		}
	}
}

// uopAt returns the trap at address 0 for any address outside the code.
func (m *Machine) uopAt(addr isa.CodeAddr) *uop {
	if !m.cart.HasCode(addr) {
		addr = 0
	}
	return &m.fast[addr]
}

// specialise gives arithmetic whose y is a constant the form that costs least.
func (u *uop) specialise() {
	switch {
	case u.op == uSub:
		u.op, u.constant = uAdd, -u.constant
	case u.op >= uShl && u.op <= uSar && u.constant < 16:
		u.op, u.k = u.op-uShl+uShlConst, u.constant
	}
}

// compare turns each of the ten comparisons into a test of whether a - b lies in a range.
func (u *uop) compare(in *isa.Instr) {
	var low, high int
	switch in.Op {
	case isa.Bne:
		low, high = 1, -1 // all the way round
	case isa.Blt, isa.Bltu:
		low, high = -math.MaxUint16, -1
	case isa.Ble, isa.Bleu:
		low, high = -math.MaxUint16, 0
	case isa.Bgt, isa.Bgtu:
		low, high = 1, math.MaxUint16
	case isa.Bge, isa.Bgeu:
		low, high = 0, math.MaxUint16
	}
	if in.Op >= isa.Blt && in.Op <= isa.Bge {
		u.k = 0x8000
	}
	u.op, u.low, u.span = uBranchReg, uint32(low), uint32(high-low)
	if !in.X.IsConst {
		return
	}
	// With b known, the range is one of a alone, which 16 bits can test unless it is empty.
	b := int(in.X.Const ^ u.k)
	switch first, last := max(b+low, 0), min(b+high, math.MaxUint16); {
	case in.Op == isa.Bne:
		u.op, u.low, u.span = uBranch, uint32(b+1), math.MaxUint16-1
	case first <= last:
		u.op, u.low, u.span = uBranch, uint32(first)^uint32(u.k), uint32(last-first)
	}
}

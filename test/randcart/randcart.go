// Package randcart makes random cartridges for property tests.
package randcart

import (
	"math/rand/v2"

	"kocka/cart"
	"kocka/vm/isa"
)

// edges are the words at which mistakes gather: signs, shift counts and the borders of the memory map.
var edges = []uint16{
	0, 1, 2, 3, 7, 8, 15, 16, 17, 0x7F, 0x80, 0xFF, 0x100, 0x10F, 0x110, 0x7FFF, 0x8000, 0x8001,
	0xE500, 0xE502, 0xEFFE, 0xF000, 0xFEFE, 0xFEFF, 0xFF01, uint16(isa.OutNum), 0xFFDF, 0xFFE0, 0xFFFE, 0xFFFF,
}

type maker struct {
	*rand.Rand
	size int
}

// Word returns a word that is often at an edge.
func Word(random *rand.Rand) uint16 {
	if random.IntN(3) > 0 {
		return edges[random.IntN(len(edges))]
	}
	return uint16(random.Uint32())
}

func (m maker) reg() isa.Reg { return isa.Reg(m.IntN(isa.NumRegs)) }

func (m maker) value() isa.Value {
	if m.IntN(2) == 0 {
		return isa.R(m.reg())
	}
	return isa.K(Word(m.Rand))
}

func (m maker) instr(op isa.Op) isa.Instr {
	for {
		in := isa.Instr{Op: op}
		for _, operand := range op.Info().Operands {
			switch operand {
			case isa.OperandD, isa.OperandA:
				in.Reg = m.reg()
			case isa.OperandX:
				in.X = m.value()
			case isa.OperandY:
				in.Y = m.value()
			case isa.OperandN:
				in.N = m.value()
			case isa.OperandMem:
				in.Mem = isa.Mem{Base: m.value().Reg, Index: m.value().Reg, Offset: Word(m.Rand)}
			case isa.OperandTarget:
				in.Target = isa.CodeAddr(m.IntN(m.size + 3))
			case isa.OperandRegs:
				in.Regs = isa.RegSet(m.Uint32()&m.Uint32()&m.Uint32()) & isa.Pushable
			}
		}
		if op.Info().Class == isa.ClassJump && in.X.IsConst {
			in.X.Const = uint16(m.IntN(m.size + 2))
		}
		if in.Validate() == nil {
			return in
		}
	}
}

func (m maker) cartridge(code []isa.Instr) *cart.Cartridge {
	c := &cart.Cartridge{Entry: 1, Code: code, Const: make([]byte, 16), Assets: [][]byte{make([]byte, 17), make([]byte, 300), nil}}
	for _, in := range code {
		c.Revision = max(c.Revision, in.Op.Revision())
	}
	for _, data := range append([][]byte{c.Const}, c.Assets...) {
		for i := range data {
			data[i] = byte(m.Uint32())
		}
	}
	return c
}

// common are the operations that real programs use most, and that an interpreter is likely to fuse.
var common = []isa.Op{isa.Add, isa.Add, isa.Mov, isa.Xor, isa.Ld, isa.Ldb, isa.St, isa.Stb, isa.Bne, isa.Blt, isa.Call, isa.Pop, isa.Ret}

// Wild returns a cartridge of any instructions at all, which is likely to fault soon.
func Wild(random *rand.Rand, size int) *cart.Cartridge {
	m, code := maker{random, size}, make([]isa.Instr, size)
	for i := range code {
		code[i] = m.instr(isa.Op(m.IntN(int(isa.NumOps))))
		if m.IntN(2) == 0 {
			code[i] = m.instr(common[m.IntN(len(common))])
		}
	}
	return m.cartridge(code)
}

// Lively returns a cartridge that never ends: it mixes registers, memory, the
// stack, the pads, the voices and RANDOM, and prints.
func Lively(random *rand.Rand, size int) *cart.Cartridge {
	const pointer = isa.Reg(14)
	m := maker{random, size}
	data := func() isa.Reg { return isa.Reg(m.IntN(int(pointer))) }
	anyOf := func(addrs ...isa.Addr) isa.Mem { return isa.Mem{Offset: uint16(addrs[m.IntN(len(addrs))])} }
	code := []isa.Instr{
		{Op: isa.Push, Regs: 1 << 5}, {Op: isa.Add, Reg: 5, X: isa.R(5), Y: isa.R(1)}, {Op: isa.Xor, Reg: 1, X: isa.R(5), Y: isa.R(2)},
		{Op: isa.Pop, Regs: 1 << 5}, {Op: isa.Ret},
	}
	entry := len(code) + 1
	for len(code) < size {
		in := m.instr(common[m.IntN(len(common))])
		if m.IntN(3) == 0 {
			in = m.instr(isa.Op(m.IntN(int(isa.NumOps))))
		}
		switch class := in.Op.Info().Class; {
		case class == isa.ClassMove, class == isa.ClassArithmetic && (in.Op < isa.Div || in.Op > isa.Modu):
			in.Reg = data()
		case class == isa.ClassLoad:
			in.Reg, in.Mem = data(), isa.Mem{Base: pointer, Offset: 0x200}
		case class == isa.ClassStore:
			in.Mem = isa.Mem{Base: pointer, Offset: 0x200}
		case class == isa.ClassBranch:
			in.Target = isa.CodeAddr(min(len(code)+2+m.IntN(3), size+1))
		case in.Op == isa.Call:
			in.X = isa.K(1)
		case class == isa.ClassBlock:
			in = isa.Instr{Op: isa.Fill, X: isa.K(uint16(0x200 + m.IntN(0x4000))), Y: m.value(), N: isa.K(uint16(m.IntN(900)))}
		case in.Op == isa.Pop:
			in = isa.Instr{Op: isa.And, Reg: pointer, X: isa.R(data()), Y: isa.K(0x3FFF)}
		case in.Op == isa.Ret:
			in = isa.Instr{Op: isa.Ld, Reg: data(), Mem: anyOf(isa.Pad1, isa.Pad2, isa.Pad1Pressed, isa.Random, isa.Frame, isa.FrameCycles, isa.VoiceTrigger)}
		default:
			in = isa.Instr{Op: isa.St, X: m.value(), Mem: anyOf(isa.OutNum, isa.VoicePitch, isa.VoiceSlide, isa.VoiceDecay, isa.VoiceTrigger)}
		}
		code = append(code, in)
	}
	c := m.cartridge(append(code,
		isa.Instr{Op: isa.Ld, Reg: 2, Mem: isa.Mem{Offset: uint16(isa.Pad1)}},
		isa.Instr{Op: isa.Wait}, isa.Instr{Op: isa.Jmp, X: isa.K(uint16(entry))}))
	c.Entry = isa.CodeAddr(entry)
	return c
}

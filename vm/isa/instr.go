package isa

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Value is an operand that is a register or a constant. The zero Value is r0.
type Value struct {
	IsConst bool
	Reg     Reg
	Const   uint16
}

// R returns a register as a Value.
func R(r Reg) Value { return Value{Reg: r} }

// K returns a constant as a Value.
func K(constant uint16) Value { return Value{IsConst: true, Const: constant} }

func (v Value) String() string {
	if v.IsConst {
		return strconv.Itoa(int(v.Const))
	}
	return v.Reg.String()
}

// Mem is a memory operand: the sum of two registers and a constant, modulo 65,536.
type Mem struct {
	Base, Index Reg
	Offset      uint16
}

func (m Mem) String() string {
	var terms []string
	if m.Base != Zero || m.Index != Zero {
		terms = append(terms, m.Base.String())
	}
	if m.Index != Zero {
		terms = append(terms, m.Index.String())
	}
	if m.Offset != 0 || terms == nil {
		terms = append(terms, fmt.Sprintf("0x%04X", m.Offset))
	}
	return "[" + strings.Join(terms, " + ") + "]"
}

// Instr is one instruction. Fields that its operation does not use are zero.
type Instr struct {
	Op      Op
	Reg     Reg
	X, Y, N Value
	Mem     Mem
	Target  CodeAddr
	Regs    RegSet
}

// String returns the instruction as assembly, with numbers in place of names.
func (in Instr) String() string {
	return joinOperands(in.Op.Info(), in.OperandText)
}

// OperandText returns one of the instruction's operands as assembly.
func (in Instr) OperandText(operand Operand) string {
	switch operand {
	case OperandD, OperandA:
		return in.Reg.String()
	case OperandMem:
		return in.Mem.String()
	case OperandTarget:
		return strconv.Itoa(int(in.Target))
	case OperandRegs:
		return in.Regs.String()
	default:
		return in.value(operand).String()
	}
}

func (in *Instr) value(operand Operand) *Value {
	return [...]*Value{&in.X, &in.Y, &in.N}[operand-OperandX]
}

// Reads returns the registers whose values the instruction uses.
func (in Instr) Reads() RegSet {
	var set RegSet
	for _, operand := range in.Op.Info().Operands {
		switch operand {
		case OperandA:
			set = set.With(in.Reg)
		case OperandX, OperandY, OperandN:
			set = set.With(in.value(operand).Reg)
		case OperandMem:
			set = set.With(in.Mem.Base).With(in.Mem.Index)
		}
	}
	switch in.Op {
	case Push:
		set |= in.Regs.With(SP)
	case Pop, Call, Ret:
		set = set.With(SP)
	}
	return set &^ 1
}

// Writes returns the registers that the instruction itself changes.
func (in Instr) Writes() RegSet {
	var set RegSet
	switch class := in.Op.Info().Class; {
	case class == ClassMove, class == ClassArithmetic, class == ClassLoad:
		set = set.With(in.Reg)
	case class == ClassStack, in.Op == Restart:
		set = set.With(SP)
	}
	if in.Op == Pop {
		set |= in.Regs
	}
	return set &^ 1
}

// Where each part lies in the 64 bits of an instruction.
const (
	regShift    = 8
	kindShift   = 12 // one bit each for x, y and n: set for a constant
	firstField  = 16
	secondField = 32
	thirdField  = 48
)

// Encode returns the instruction's 64 bits.
func (in Instr) Encode() uint64 {
	word := uint64(in.Op)
	for _, operand := range in.Op.Info().Operands {
		switch operand {
		case OperandD, OperandA:
			word |= uint64(in.Reg) << regShift
		case OperandMem:
			word |= uint64(in.Mem.Base|in.Mem.Index<<4)<<secondField | uint64(in.Mem.Offset)<<thirdField
		case OperandTarget:
			word |= uint64(in.Target) << thirdField
		case OperandRegs:
			word |= uint64(in.Regs) << firstField
		default:
			slot, value := operand-OperandX, in.value(operand)
			if value.IsConst {
				word |= 1<<(kindShift+slot) | uint64(value.Const)<<(firstField+16*slot)
			} else {
				word |= uint64(value.Reg) << (firstField + 16*slot)
			}
		}
	}
	return word
}

// Decode returns the instruction that word encodes. Each instruction has just
// one encoding, so a word with a stray bit is an error.
func Decode(word uint64) (Instr, error) {
	in := Instr{Op: Op(word)}
	if in.Op >= NumOps {
		return Instr{}, fmt.Errorf("unknown opcode %d", uint8(word))
	}
	for _, operand := range in.Op.Info().Operands {
		switch operand {
		case OperandD, OperandA:
			in.Reg = Reg(word>>regShift) & 15
		case OperandMem:
			in.Mem = Mem{Reg(word>>secondField) & 15, Reg(word>>(secondField+4)) & 15, uint16(word >> thirdField)}
		case OperandTarget:
			in.Target = CodeAddr(word >> thirdField)
		case OperandRegs:
			in.Regs = RegSet(word >> firstField)
		default:
			slot := operand - OperandX
			field := uint16(word >> (firstField + 16*slot))
			if word>>(kindShift+slot)&1 != 0 {
				*in.value(operand) = K(field)
			} else {
				*in.value(operand) = R(Reg(field) & 15)
			}
		}
	}
	switch class := in.Op.Info().Class; {
	case in.Encode() != word:
		return Instr{}, fmt.Errorf("%s has bits set that it does not use", in.Op)
	case class == ClassArithmetic && in.X.IsConst && in.Y.IsConst:
		return Instr{}, fmt.Errorf("%s takes at most one constant", in.Op)
	case class == ClassStack && (in.Regs == 0 || in.Regs&^Pushable != 0):
		return Instr{}, fmt.Errorf("%s takes one or more of r1-r14", in.Op)
	}
	return in, nil
}

// Validate reports why the instruction cannot be encoded, if it cannot.
func (in Instr) Validate() error {
	if in.Op >= NumOps {
		return fmt.Errorf("unknown opcode %d", uint8(in.Op))
	}
	decoded, err := Decode(in.Encode())
	if err == nil && decoded != in {
		return errors.New(in.Op.String() + " has an operand that it does not take")
	}
	return err
}

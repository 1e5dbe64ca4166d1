package ir

import (
	"fmt"
	"math/bits"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/diag"
	"kocka/vm/isa"
)

// Routine is the code of a proc, a test or a chunk.
type Routine struct {
	*Object
	Code []*Instr
	// Body marks where the parameters have reached their locals. A chunk has none.
	Body *Object
	// Params counts its parameters, and Results the most values that a return gives.
	Params, Results int
	// ResultTypes are those that a proc states.
	ResultTypes []cart.TypeID
	// Reserved are the registers that its source names, which no local may take.
	Reserved isa.RegSet
	// FallsThrough is set if control may run on into the next routine.
	FallsThrough bool
	// Func is set for a func, of which regalloc makes Code and Frame. The code
	// addresses in Frame count from 0 at the routine's start.
	Func  *Func
	Frame *cart.Proc
}

// Local is a virtual register.
type Local struct {
	Name  string
	At    diag.Place
	Type  cart.TypeID
	Param bool
}

// Reg is a local or, if Local is nil, a register of the machine. The zero Reg is r0.
type Reg struct {
	Fixed isa.Reg
	Local *Local
}

// Value is a register or a constant.
type Value struct {
	IsConst bool
	Reg     Reg
	Const   Const
}

// R returns a register as a Value.
func R(r Reg) Value { return Value{Reg: r} }

// K returns a constant as a Value.
func K(c Const) Value { return Value{IsConst: true, Const: c} }

// Mem is the sum of two registers and a constant.
type Mem struct {
	Base, Index Reg
	Offset      Const
}

// InstrKind tells real instructions from those that take no room.
type InstrKind uint8

// The kinds of instruction.
const (
	Real    InstrKind = iota
	Place             // Label is the address of what follows
	Declare           // Local begins here, in Reg
	Release           // Local ends here
)

// Instr is an [isa.Instr] with open operands, or a note for the later stages.
type Instr struct {
	Kind    InstrKind
	Op      isa.Op
	Reg     Reg
	X, Y, N Value
	Mem     Mem
	Target  Const
	Regs    []Reg

	Label *Object
	Local *Local
	// Directive is what a brk in a test stands for.
	Directive *Directive
	Origin
}

// Origin says where an instruction came from, and what it is for.
type Origin struct {
	At    diag.Place
	Scope *Scope
	// Starts is set on the first instruction of a statement.
	Starts bool
	// Generated marks what belongs to no line that does work: a block's jumps, a proc's exit.
	Generated bool
	// Frame marks the push and the pops with which a proc saves registers. regalloc fills them in.
	Frame bool
	// Uses holds the registers in which a call passes arguments, or a ret gives results.
	Uses isa.RegSet
	// Callee is what a call goes to, where that is known. Passes is set if the call lists its arguments.
	Callee *Object
	Passes bool
}

// Directive is a line that the runner of a test carries out.
type Directive struct {
	// Word is expect, hold or frames.
	Word string
	// Probes are its operands. Those of an expect come in pairs.
	Probes []Probe
}

// Probe is a value that the runner of a test works out.
type Probe struct {
	Source string
	// Op is mov for the sum itself, or the load that reads it as an address.
	Op  isa.Op
	Sum Mem
	// Type is set if the value is to be compared and shown as a number of that type.
	Type cart.Type
	// High is set if this is the high word of the probe before it.
	High bool
	// Row and Branch place a pair in the condition of an expect.
	Row    int
	Branch isa.Op
}

// Registers visits each place in the instruction that can name a register.
func (in *Instr) Registers(visit func(*Reg)) {
	for _, r := range [...]*Reg{&in.Reg, &in.X.Reg, &in.Y.Reg, &in.N.Reg, &in.Mem.Base, &in.Mem.Index} {
		visit(r)
	}
	for i := range in.Regs {
		visit(&in.Regs[i])
	}
	for i := 0; in.Directive != nil && i < len(in.Directive.Probes); i++ {
		visit(&in.Directive.Probes[i].Sum.Base)
		visit(&in.Directive.Probes[i].Sum.Index)
	}
}

// Encode returns the machine's instruction, once no operand names a local.
func (in *Instr) Encode(number func(Const) uint16) isa.Instr {
	value := func(v Value) isa.Value {
		return isa.Value{IsConst: v.IsConst, Reg: v.Reg.Fixed, Const: number(v.Const)}
	}
	out := isa.Instr{Op: in.Op, Reg: in.Reg.Fixed, X: value(in.X), Y: value(in.Y), N: value(in.N), Mem: in.Mem.Encode(number)}
	out.Target = isa.CodeAddr(number(in.Target))
	for _, r := range in.Regs {
		out.Regs = out.Regs.With(r.Fixed)
	}
	return out
}

// Encode returns the machine's operand, once it names no local.
func (m Mem) Encode(number func(Const) uint16) isa.Mem {
	return isa.Mem{Base: m.Base.Fixed, Index: m.Index.Fixed, Offset: number(m.Offset)}
}

func (r Reg) String() string {
	if r.Local != nil {
		return "%" + r.Local.Name
	}
	return r.Fixed.String()
}

func (v Value) String() string {
	if v.IsConst {
		return v.Const.String()
	}
	return v.Reg.String()
}

func (m Mem) String() string { return fmt.Sprintf("[%s + %s + %s]", m.Base, m.Index, m.Offset) }

func (in *Instr) String() string {
	switch in.Kind {
	case Place:
		return in.Label.Name + ":"
	case Declare:
		return fmt.Sprintf("    declare %s in %s", in.Local.Name, in.Reg)
	case Release:
		return "    release " + in.Local.Name
	}
	operands := [...]any{in.Reg, in.Reg, in.X, in.Y, in.N, in.Mem, in.Target, in.Regs} // by isa.Operand
	text := "    " + in.Op.String()
	for _, operand := range in.Op.Info().Operands {
		text += fmt.Sprintf(" %v,", operands[operand])
	}
	return strings.TrimSuffix(text, ",")
}

// String returns the routine with one instruction on each line.
func (r *Routine) String() string {
	lines := []string{"routine " + r.Name}
	for _, in := range r.Code {
		lines = append(lines, in.String())
	}
	return strings.Join(lines, "\n") + "\n"
}

// FirstRegs returns the registers that carry n arguments or results.
func FirstRegs(n int) isa.RegSet { return 1<<(n+1) - 2 }

// Lowest returns the lowest register of a set, or [isa.NumRegs] if it is empty.
func Lowest(set isa.RegSet) isa.Reg { return isa.Reg(bits.TrailingZeros16(uint16(set))) }

package ir

import (
	"kocka/cart"
	"kocka/internal/toolchain/diag"
	"kocka/vm/isa"
)

// Func is the code of a func over any number of virtual registers, each of 16 bits.
//
// Only a Variable's registers carry a value from one statement to another, and
// only loops branch backward. So a register is in use from its first mention in
// Steps to its last, and the allocator needs no analysis of paths.
type Func struct {
	Steps []Step
	// Sources are the places that steps come from.
	Sources   []Source
	Variables []Variable
	// Registers and Labels count those that exist, from 1.
	Registers VReg
	Labels    int32
	// Scratch is how many bytes of its frame hold strings and values that are passed by address.
	Scratch     int
	ScratchType cart.TypeID
	Results     []cart.TypeID
}

// BodyLabel is the label at which the parameters have reached their variables.
const BodyLabel = 0

// VReg is a virtual register. The zero VReg is none.
type VReg int32

// Operand is Reg or, without one, the constant K plus the value of Late.
type Operand struct {
	Late *Expr
	Reg  VReg
	K    uint16
}

// Known reports whether the operand is just K.
func (o Operand) Known() bool { return o.Reg == 0 && o.Late == nil }

// Source is a statement.
type Source struct {
	At    diag.Place
	Scope *Scope
}

// Variable is a parameter, a local, or the state of a loop.
type Variable struct {
	Name string
	Type cart.TypeID
	// Words holds its low word and, if it has 32 bits, its high one.
	Words          [2]VReg
	Param, Unnamed bool
}

// StepKind says what a step does.
type StepKind uint8

// The kinds of step. N is a label, a variable or an offset.
const (
	// StepOp is the instruction Op. It writes Dest, a branch goes to label N, and In has
	// the other operands in the order of its form. An address takes three: two registers and a constant.
	StepOp      StepKind = iota
	StepLabel            // label N is here
	StepEnter            // the arguments arrive in Transfer.Results
	StepCall             // call In[0] with Transfer.Args, for Transfer.Results
	StepReturn           // return Transfer.Args
	StepSettle           // variable N has its whole value, and is in scope
	StepEnd              // variable N goes out of scope
	StepScratch          // Dest is the address of byte N of the frame's scratch
	StepNone             // a step that has been removed
)

// Step is an instruction over virtual registers, or a note for the allocator.
type Step struct {
	In       [4]Operand
	Transfer *Transfer
	Dest     VReg
	N        int32
	// Source is an index into Func.Sources.
	Source int32
	Kind   StepKind
	Op     isa.Op
	// Depth counts the loops around the step.
	Depth uint8
	// Pure is set if the step does nothing but write Dest.
	Pure              bool
	Starts, Generated bool
}

// Transfer holds the words that a call or a return moves.
type Transfer struct {
	Args []Operand
	// Results has a zero VReg for a word that is not wanted.
	Results []VReg
	// Scratch is set if the callee may have been given an address in the frame.
	Scratch bool
	// Directive belongs to a brk. Each of its probes is the operand in In at that index.
	Directive *Directive
}

package asm

import (
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/link"
	"kocka/vm/isa"
)

// Test is a test block.
type Test struct {
	Name string
	// Entry is its code, which is called like a proc.
	Entry isa.CodeAddr
	Pos   cart.Pos
}

// DirectiveKind says what a test asks of its runner.
type DirectiveKind uint8

// The kinds of directive.
const (
	Expect DirectiveKind = iota
	Hold
	Frames
	Pointer
	// Alternative is what stands before an or in a func's expect. It never fails, and the code goes on to the rest unless it holds.
	Alternative
)

// Directive is an expect, a hold, a frames or a pointer. In the code it is a brk, at which
// the runner of the test does what it says.
type Directive struct {
	Kind DirectiveKind
	// Args holds the two pads of a hold, the count of a frames, or the x, y, buttons and player of a pointer.
	// A player of 2 is the second, and any other the first.
	Args []Operand
	// Cond is what an expect wants: all the comparisons of any one row.
	Cond [][]Comparison
}

// Comparison is a part of an expect.
type Comparison struct {
	Left, Right Operand
	// Branch is the instruction that would be taken if the comparison held.
	Branch isa.Op
}

// Operand is a value that the runner of a test works out.
type Operand struct {
	// Source is how the test spells it.
	Source string
	// Op is [isa.Mov] for the sum itself, or the load that reads it as an address.
	Op  isa.Op
	Sum isa.Mem
	// Type is that of a func's value, or of either side of a 32-bit comparison. Such values
	// compare by what they are. Without one, an operand is a word that compares as Branch says.
	Type *cart.Type
	// High gives the high word of a 32-bit value, of which Op and Sum then give the low one.
	High *Operand
}

// addTests lists the tests and the directives of a linked program.
func (p *Program) addTests(image *link.Image) {
	for _, r := range image.Routines {
		if r.Kind == ir.Test {
			name := strings.TrimSuffix(strings.TrimPrefix(r.Name, `test "`), `"`)
			p.Tests = append(p.Tests, Test{name, r.First, r.At.Outermost().Pos()})
		}
	}
	for i, in := range image.Code {
		if in.From.Directive != nil {
			p.Directives[isa.CodeAddr(i+1)] = newDirective(in)
		}
	}
}

func newDirective(in link.Instr) *Directive {
	var probes []ir.Probe
	var operands []Operand
	for i, probe := range in.From.Directive.Probes {
		operand := Operand{Source: probe.Source, Op: probe.Op, Sum: in.Probes[i]}
		if probe.Type.Size > 0 {
			operand.Type = &probe.Type
		}
		if probe.High {
			operands[len(operands)-1].High = &operand
		} else {
			probes, operands = append(probes, probe), append(operands, operand)
		}
	}
	switch in.From.Directive.Word {
	case "hold":
		return &Directive{Kind: Hold, Args: operands}
	case "pointer":
		return &Directive{Kind: Pointer, Args: operands}
	case "frames":
		return &Directive{Kind: Frames, Args: operands}
	}
	rows := make([][]Comparison, probes[len(probes)-1].Row+1)
	for i := 0; i < len(probes); i += 2 {
		row := &rows[probes[i].Row]
		*row = append(*row, Comparison{operands[i], operands[i+1], probes[i].Branch})
	}
	if in.From.Directive.Word == "or" {
		return &Directive{Kind: Alternative, Cond: rows}
	}
	return &Directive{Kind: Expect, Cond: rows}
}

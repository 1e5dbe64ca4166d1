package asm

import (
	"io/fs"

	"kocka/cart"
	"kocka/internal/toolchain/syntax"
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
)

// Directive is an expect, a hold or a frames. In the code it is a brk, at which
// the runner of the test does what it says.
type Directive struct {
	Kind DirectiveKind
	// Args holds the two pads of a hold, or the count of a frames.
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
}

// runsTestsOf reports whether a file's tests belong to this build. Those of the
// library do not, even where its files lie beside the one under test.
func (a *assembler) runsTestsOf(file *sourceFile) bool {
	if file.library || file.index == 0 || a.options.Library == nil {
		return !file.library
	}
	twin, err := fs.ReadFile(a.options.Library, file.name)
	return err != nil || string(twin) != file.Text
}

func (g *generator) expect(n *node) {
	if n.Bad {
		return
	}
	directive := &Directive{Kind: Expect}
	for _, all := range n.Cond {
		var row []Comparison
		for _, c := range all {
			if !g.checkJoiner(c.Right, n.scope) {
				return
			}
			g.checkMask(c, n.scope)
			b := boundsOf(c.Branch)
			row = append(row, Comparison{g.directiveOperand(c.Left, n.scope, b), g.directiveOperand(c.Right, n.scope, b), c.Branch})
		}
		directive.Cond = append(directive.Cond, row)
	}
	g.directive(n, directive)
}

// drive generates a hold or a frames.
func (g *generator) drive(n *node) {
	directive, most, form := &Directive{Kind: Hold}, 2, "hold PAD1_BUTTONS, PAD2_BUTTONS"
	b := wordBounds
	if n.keyword() == "frames" {
		directive.Kind, most, form = Frames, 1, "frames COUNT"
		b = bounds{"a count of frames", 0, wordBounds.most}
	}
	if len(n.Args) == 0 || len(n.Args) > most {
		g.errorf(n.place(n.Word.Span), "write this as: %s", form)
		return
	}
	directive.Args = []Operand{{Op: isa.Mov}, {Op: isa.Mov}}[:most]
	for i, e := range n.Args {
		directive.Args[i] = g.directiveOperand(e, n.scope, b)
	}
	g.directive(n, directive)
}

func (g *generator) directiveOperand(e *syntax.Expr, sc *scope, b bounds) Operand {
	v, at := g.argument(e, sc, b), place{sc, e.Span}
	if written, writer := g.follow(e, sc); writer.use != sc.use {
		at = place{writer, written.Span}
	}
	operand := Operand{at.quote(), isa.Mov, v.mem()}
	if v.kind == memory {
		operand.Op = loadOp(&v)
	} else if v.kind == computed {
		g.checkSimple(v, b, place{sc, e.Span})
	}
	return operand
}

func (g *generator) directive(n *node, d *Directive) {
	if !g.options.Tests {
		g.errorf(n.place(n.Word.Span), `%s works only in a test, or in a proc inside "when %s"`, n.keyword(), testingName)
	}
	in := instr{Instr: isa.Instr{Op: isa.Brk}}
	operands := d.Args
	for _, row := range d.Cond {
		for _, c := range row {
			operands = append(operands, c.Left, c.Right)
		}
	}
	for _, operand := range operands {
		in.uses = in.uses.With(operand.Sum.Base).With(operand.Sum.Index) &^ 1
	}
	if g.phase == emitting {
		g.program.Directives[g.here()] = d
	}
	g.add(in)
}

// Package lint warns of the classic mistakes. It takes a linked program that has
// no errors, and leaves only warnings.
package lint

import (
	"slices"
	"strings"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/link"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// program is what the checks know of all the code.
type program struct {
	report *diag.Reporter
	code   []link.Instr
	procs  map[*ir.Object]*routine
	// entered holds the labels that more than their own routine's branches go to.
	entered map[*ir.Object]bool
}

// routine is what following its paths has shown of a routine.
type routine struct {
	*link.Routine
	// entered is set if control may come in at its start.
	entered           bool
	started, finished bool
	// leaves holds the registers that it may return with a value that it has not read.
	leaves isa.RegSet
	// returns is set if it ever does, and answers if that may be with a value of its own in r1.
	returns, answers bool
}

// Code follows the paths through each routine.
func Code(image *link.Image, report *diag.Reporter) {
	p := &program{report, image.Code, map[*ir.Object]*routine{}, enteredLabels(image)}
	var routines []*routine
	fallsIn := false
	for _, placed := range image.Routines {
		r := &routine{Routine: placed, entered: fallsIn || placed.Kind != ir.Chunk}
		routines, fallsIn = append(routines, r), r.FallsThrough
		if r.Func != nil {
			// A func's paths were checked in its source.
			r.started, r.finished, r.returns = true, true, true
		}
		if r.Kind == ir.Proc {
			p.procs[r.Object] = r
		}
	}
	for _, r := range routines {
		p.follow(r)
	}
}

// enteredLabels returns every object whose address is used, other than by a branch of its own routine.
func enteredLabels(image *link.Image) map[*ir.Object]bool {
	p := image.Program
	entered := map[*ir.Object]bool{p.Entry: true}
	seen := map[*ir.Expr]bool{}
	enter := func(taken ...*ir.Expr) {
		for _, e := range taken {
			e.Objects(seen, func(o *ir.Object) { entered[o] = true })
		}
	}
	enter(p.Checks...)
	for _, o := range slices.Concat(p.Data, p.Assets) {
		for _, patch := range o.Patches {
			enter(patch.Value)
		}
	}
	for _, r := range image.Routines {
		own, seenInBranch := map[*ir.Object]bool{}, map[*ir.Expr]bool{}
		for _, label := range r.Labels {
			own[label.Object] = true
		}
		for _, in := range r.Code {
			target, x := in.Target.Late, in.X.Const.Late
			if in.Op == isa.Jmp {
				target, x = x, nil
			}
			target.Objects(seenInBranch, func(o *ir.Object) { entered[o] = entered[o] || !own[o] })
			enter(x, in.Y.Const.Late, in.N.Const.Late, in.Mem.Offset.Late)
		}
	}
	return entered
}

// Declarations warns of saved variables that would not outlive the run, and of unended data.
func Declarations(symbols []*check.Symbol, image *link.Image, report *diag.Reporter) {
	if p := image.Program; len(p.Saves) > 0 && p.ID == "" && p.Entry != nil {
		report.Warnf(p.Saves[0].At, `the cartridge needs an id to keep its save: add a line such as id "my-game"`)
	}
	for _, s := range symbols {
		if s.Kind != check.SymbolData {
			continue
		}
		if _, placed := image.Address(s.Object); placed && len(s.Block.Rows) > 0 {
			warnUnended(s, report)
		}
	}
}

// warnUnended warns of an effect or a track that would play on into whatever lies after it.
// A file of the library that has a macro end_THING wants that as the last of its rows.
func warnUnended(s *check.Symbol, report *diag.Reporter) {
	last := s.Block.Rows[len(s.Block.Rows)-1].Scope.Use
	if last == nil || !last.Definition.File.Library {
		return
	}
	for _, stmt := range last.Symbol.Scope.File.Stmts {
		if name := stmt.Name.Text; stmt.Kind == syntax.Macro && strings.HasPrefix(name, "end_") && name != last.Macro {
			report.Warnf(s.At, "%s needs %s as its last row", s.Name, name)
		}
	}
}

// Package lower is the front end for procs, bare code and data. It takes a
// checked source, and leaves an [ir.Program]. Each line is lowered once.
// It hands each func to the packages typed and codegen.
//
// It starts from the cartridge's own parts and follows the addresses that they
// use, so the rest of the library is neither checked nor handed on.
package lower

import (
	"fmt"
	"slices"

	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/codegen"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/typed"
	"kocka/vm/isa"
)

// lowerer makes a program of what a cartridge reaches.
type lowerer struct {
	checker *check.Checker
	report  *diag.Reporter
	program *ir.Program
	debug   *describer
	// funcs and compiler are the front end for funcs.
	funcs    *typed.Checker
	compiler *codegen.Generator

	// Each list is in the order of the source. declared holds every symbol except
	// labels and locals, and routines holds procs and chunks, and then tests.
	declared, routines, asserts []*check.Symbol
	// lines holds the lines of each chunk, and next the routine that follows each.
	lines map[*check.Symbol][]*check.Node
	next  map[*check.Symbol]*check.Symbol
	// headers says where title and id were given.
	headers map[string]diag.Place

	reached map[*check.Symbol]bool
	code    map[*check.Symbol]*ir.Routine
	// checks holds the assertions that depend on an address.
	checks    map[*check.Symbol]*ir.Expr
	dataTotal int
}

// Program returns the parts of a source that go into its cartridge.
func Program(checker *check.Checker, report *diag.Reporter) *ir.Program {
	l := &lowerer{
		checker: checker, report: report, program: &ir.Program{Files: checker.Files.Files},
		lines: map[*check.Symbol][]*check.Node{}, next: map[*check.Symbol]*check.Symbol{}, headers: map[string]diag.Place{},
		reached: map[*check.Symbol]bool{}, code: map[*check.Symbol]*ir.Routine{}, checks: map[*check.Symbol]*ir.Expr{},
	}
	if report.Stopped {
		return l.program
	}
	l.debug = newDescriber(l.program, l.reached)
	l.funcs = typed.NewChecker(checker, report)
	l.compiler = &codegen.Generator{Names: checker, Report: report, TypeID: l.debug.typeID, Scope: l.debug.scope}
	l.collect()
	l.reach()
	l.collectSupport()
	l.findMain()
	if !report.Stopped {
		l.keepReached()
	}
	if report.Errors == 0 {
		l.proofread()
		l.warnOfWideAddresses()
		l.debug.describe(checker, l.declared)
	}
	return l.program
}

// collect sorts the top-level lines into routines, and gathers the declarations.
func (l *lowerer) collect() {
	var tests []*check.Symbol
	var chunk *check.Symbol
	check.Each(l.checker.Nodes, func(n *check.Node) {
		l.gather(n)
		switch n.Kind {
		case syntax.Proc:
			l.routines, chunk = append(l.routines, n.Symbols[0]), nil
		case syntax.Test:
			tests = append(tests, n.Symbols[0])
		case syntax.Const, syntax.Enum, syntax.Var, syntax.Save, syntax.Data, syntax.Asset, syntax.Struct, syntax.Macro:
		default:
			if n.Kind == syntax.Op && (n.Bad || n.IsAssertion() || l.header(n)) {
				return
			}
			if chunk == nil || chunk.At.InLibrary() != n.At().InLibrary() {
				chunk = check.NewSymbol("", check.SymbolChunk, n.At())
				l.routines = append(l.routines, chunk)
			}
			l.lines[chunk] = append(l.lines[chunk], n)
		}
	})
	l.routines = append(l.routines, tests...)
	for i := 1; i < len(l.routines); i++ {
		l.next[l.routines[i-1]] = l.routines[i]
	}
}

// gather notes the declarations and assertions of a node, and of those inside it.
func (l *lowerer) gather(n *check.Node) {
	if n.IsAssertion() && !n.Bad {
		l.asserts = append(l.asserts, &check.Symbol{Kind: check.SymbolAssert, Node: n, At: n.At()})
	}
	for _, s := range n.Symbols {
		if s.Kind != check.SymbolLocal && n.Kind != syntax.Label {
			l.declared = append(l.declared, s)
		}
	}
	check.Each(n.Lines, l.gather)
	for _, arm := range n.Branches {
		check.Each(arm, l.gather)
	}
}

// reach lowers the cartridge's own parts, and all of the library that they need.
// Strings get their addresses in the order in which this meets them.
func (l *lowerer) reach() {
	for _, s := range l.routines {
		if s.Kind == check.SymbolChunk {
			l.routine(s) // which tells its labels that they are its own
		}
	}
	var waiting []*check.Symbol
	for _, s := range slices.Concat(l.declared, l.routines, l.asserts) {
		if !s.At.InLibrary() {
			waiting = append(waiting, s)
		} else if s.Kind == check.SymbolAssert {
			l.part(s)
		}
	}
	for i := 0; i < len(waiting); i++ {
		s := waiting[i]
		if s == nil || l.reached[s] {
			continue
		}
		l.reached[s] = true
		l.part(s)
		l.noteRevision(s)
		waiting = append(waiting, s.Uses...)
		if r := l.code[s]; r != nil && r.FallsThrough {
			waiting = append(waiting, l.next[s])
		}
		waiting = append(waiting, s.Owner)
	}
	l.checker.WorkOn(nil)
}

// part checks and lowers one part, which notes the addresses that it needs.
func (l *lowerer) part(s *check.Symbol) {
	l.checker.WorkOn(s)
	switch s.Kind {
	case check.SymbolAssert:
		l.checks[s] = l.assert(s.Node)
	case check.SymbolProc, check.SymbolTest:
		if s.IsFunc() {
			l.function(s)
		} else {
			l.routine(s)
		}
	case check.SymbolConst, check.SymbolStruct:
		l.checker.Resolve(s, s.At)
	case check.SymbolData, check.SymbolAsset, check.SymbolVar, check.SymbolSave:
		l.checker.Resolve(s, s.At)
		l.storage(s)
	}
}

// assert checks an assertion, or returns it if only the linker can.
func (l *lowerer) assert(n *check.Node) *ir.Expr {
	if n.Keyword() == check.WarnUnmatchedWord {
		l.checker.WarnUnmatched(n)
		return nil
	}
	if len(n.Args) != 1 && len(n.Args) != 2 {
		l.report.Errorf(n.Place(n.Word.Span), `write this as: assert CONDITION, "message"`)
		return nil
	}
	at := n.Place(n.Args[0].Span)
	message := at.Quote()
	if len(n.Args) == 2 {
		message, _ = l.checker.StringOf(n.Args[1], n.Scope)
	}
	v := l.checker.NumberOf(n.Args[0], n.Scope)
	if v.Kind == check.Invalid {
		return nil
	}
	return l.checker.Fold("assert", at, func(args []int64) (int64, error) {
		if args[0] == 0 {
			return 0, fmt.Errorf("assertion failed: %.500s", message)
		}
		return args[0], nil
	}, v.Const).Late
}

// findMain sets what power-on calls.
func (l *lowerer) findMain() {
	switch main := l.checker.Own.Find("main"); {
	case main.IsCode():
		l.program.Entry = main.Object
	case main != nil && main.Node != nil:
		l.report.Errorf(main.At, "main is %s, but must be a func, a proc or a label in code", main.Kind)
	case !l.checker.Options.Tests && l.report.Errors == 0:
		file := l.program.Files[0]
		names := l.checker.NamesOf(l.checker.FileScope(file), check.SymbolProc, check.SymbolCodeLabel)
		l.report.FileErrorf(file.Name, `there is no main for power-on to call: add "func main" or "proc main"%s`, spelling.Hint("main", names))
	}
}

// keepReached fills the program's lists.
func (l *lowerer) keepReached() {
	p := l.program
	lists := map[check.SymbolKind]*[]*ir.Object{
		check.SymbolData: &p.Data, check.SymbolText: &p.Data, check.SymbolVar: &p.Vars, check.SymbolSave: &p.Saves, check.SymbolAsset: &p.Assets,
	}
	for _, s := range slices.Concat(l.declared, l.checker.Texts) {
		switch list := lists[s.Kind]; {
		case s.IsSoundFile():
			for _, sound := range s.Sounds() {
				if l.reached[sound] {
					p.Data = append(p.Data, sound.Object)
				}
			}
		case !l.reached[s]:
		case s.Kind == check.SymbolText:
			s.Object.Bytes, s.Object.Size = []byte(s.Name), len(s.Name)+1
			fallthrough
		case list != nil && s.Type != nil:
			*list = append(append(*list, s.Object), assetParts(s)...)
		case s.Kind == check.SymbolConst && s.Value.IsLate():
			p.Checks = append(p.Checks, s.Value.Late)
		}
	}
	for _, s := range l.routines {
		if l.reached[s] {
			p.Routines = append(p.Routines, l.code[s])
		}
	}
	for _, s := range l.asserts {
		unreached := func(used *check.Symbol) bool { return !l.reached[used] }
		if l.checks[s] != nil && !slices.ContainsFunc(s.Uses, unreached) {
			p.Checks = append(p.Checks, l.checks[s])
		}
	}
	hasCode := func(r *ir.Routine) bool {
		return r.Func != nil || slices.ContainsFunc(r.Code, func(in *ir.Instr) bool { return in.Kind == ir.Real })
	}
	if p.Entry == nil && len(p.Files) > 0 && !slices.ContainsFunc(p.Routines, hasCode) {
		// A library without tests still makes a cartridge, which does nothing.
		ret := &ir.Instr{Op: isa.Ret, Origin: ir.Origin{At: diag.Place{File: p.Files[0]}, Generated: true}}
		p.Routines = append(p.Routines, &ir.Routine{Object: &ir.Object{Kind: ir.Chunk}, Code: []*ir.Instr{ret}})
	}
}

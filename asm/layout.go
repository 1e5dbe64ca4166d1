package asm

import (
	"slices"
	"unicode/utf8"

	"kocka/cart"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// contents is what goes into the cartridge, each kind in the order of the source.
type contents struct {
	cart *cart.Cartridge
	// declared holds every symbol but labels and locals.
	declared  []*symbol
	routines  []*symbol // procs and chunks, and then tests
	asserts   []*symbol
	texts     map[string]*symbol
	textOrder []*symbol
	// code has the cartridge's instructions, with what the warnings need to know.
	code []instr
	// The totals so far, and the assets whose import failed, stop a source early
	// that would take all memory or all day.
	assetCount, assetTotal, dataTotal int
	failedAssets                      map[*syntax.Stmt]bool
	headers                           map[string]place // where title and id were given
}

// collect sorts the top-level lines into runs of code, and gathers the declarations.
func (a *assembler) collect(nodes []node) {
	var tests []*symbol
	var chunk *symbol
	each(nodes, func(n *node) {
		a.gather(n)
		switch n.Kind {
		case syntax.Proc:
			a.routines, chunk = append(a.routines, n.symbols[0]), nil
		case syntax.Test:
			tests = append(tests, n.symbols[0])
		case syntax.Const, syntax.Enum, syntax.Var, syntax.Save, syntax.Data, syntax.Asset, syntax.Struct, syntax.Macro:
		default:
			if n.Kind == syntax.Op && (n.Bad || n.isAssertion() || a.header(n)) {
				return
			}
			if chunk == nil || chunk.inLibrary() != n.at().outermost().scope.file.library {
				chunk = &symbol{kind: symbolChunk, at: n.at(), routine: &routine{}}
				a.routines = append(a.routines, chunk)
			}
			chunk.routine.nodes = append(chunk.routine.nodes, n)
		}
	})
	a.routines = append(a.routines, tests...)
}

// gather notes the declarations and assertions of a node, and of those inside it.
func (a *assembler) gather(n *node) {
	if n.isAssertion() && !n.Bad {
		a.asserts = append(a.asserts, &symbol{kind: symbolAssert, node: n, at: n.at()})
	}
	for _, s := range n.symbols {
		if s.kind != symbolLocal && n.Kind != syntax.Label {
			a.declared = append(a.declared, s)
		}
	}
	each(n.body, a.gather)
	for _, arm := range n.arms {
		each(arm, a.gather)
	}
}

// header takes in a title or an id, and reports whether the line was one.
func (a *assembler) header(n *node) bool {
	keyword := n.keyword()
	if keyword != "title" && keyword != "id" {
		return false
	}
	if len(n.Args) != 1 {
		a.errorf(n.place(n.Word.Span), "%s takes one string", keyword)
		return true
	}
	content, isString := a.stringOf(n.Args[0], n.scope)
	earlier, given := a.headers[keyword]
	switch at := n.place(n.Args[0].Span); {
	case !isString:
	case given:
		a.report(Error, n.at(), []Note{{earlier.location(), "it was first given here"}}, "the cartridge has its %s already", keyword)
	case keyword == "id" && !cart.ValidID(content):
		a.errorf(at, "an id is 1 to 32 of a-z, 0-9, _ and -")
	case keyword == "id":
		a.cart.ID = content
	case len(content) > cart.MaxTitleSize:
		a.errorf(at, "the title is %d bytes long; the limit is %d", len(content), cart.MaxTitleSize)
	case !utf8.ValidString(content):
		a.errorf(at, "the title is not UTF-8")
	default:
		a.cart.Title = content
	}
	a.headers[keyword] = n.at()
	return true
}

// measure checks the cartridge's own parts, and all of the library that they
// need. It finds their sizes, and marks them as kept.
func (a *assembler) measure() {
	var waiting []*symbol
	for i, s := range a.routines {
		if i+1 < len(a.routines) {
			s.routine.next = a.routines[i+1]
		}
		if s.kind == symbolChunk {
			a.generate(s) // which tells its labels that they are its own
		}
	}
	for _, s := range slices.Concat(a.declared, a.routines, a.asserts) {
		if !s.inLibrary() {
			waiting = append(waiting, s)
		} else if s.kind == symbolAssert {
			a.measurePart(s)
		}
	}
	for i := 0; i < len(waiting); i++ {
		if s := waiting[i]; s != nil && !s.kept {
			s.kept = true
			a.measurePart(s)
			waiting = append(append(waiting, s.uses...), s.owner)
		}
	}
	a.user = nil
}

// measurePart checks one part, and notes the addresses that it needs.
func (a *assembler) measurePart(s *symbol) {
	switch a.user = s; s.kind {
	case symbolAssert:
		a.assert(s.node)
	case symbolProc, symbolTest:
		a.generate(s)
	case symbolData, symbolAsset:
		if a.resolve(s, s.at); s.block != nil && s.typ != nil {
			a.encodeEarly(s)
		}
	case symbolConst, symbolStruct, symbolVar, symbolSave:
		a.resolve(s, s.at)
	}
	if s.routine != nil && s.routine.fallsThrough {
		s.uses = append(s.uses, s.routine.next)
	}
}

func (a *assembler) assert(n *node) {
	if len(n.Args) != 1 && len(n.Args) != 2 {
		a.errorf(n.place(n.Word.Span), `write this as: assert CONDITION, "message"`)
		return
	}
	at := n.place(n.Args[0].Span)
	message := at.quote()
	if len(n.Args) == 2 {
		message, _ = a.stringOf(n.Args[1], n.scope)
	}
	if v := a.numberOf(n.Args[0], n.scope); a.known(&v) && v.n == 0 {
		a.errorf(at, "assertion failed: %.500s", message)
	}
}

// findMain returns what power-on calls, or nil.
func (a *assembler) findMain(file *sourceFile) *symbol {
	main := a.own.find("main")
	switch {
	case main.isCode():
		a.program.HasMain = true
		return main
	case main != nil && main.node != nil:
		a.errorf(main.at, "main is %s, but must be a proc or a label in code", main.kind)
	case !a.options.Tests && a.errors == 0:
		a.fileErrorf(file.name, "there is no main for power-on to call: add \"proc main\"%s",
			didYouMean("main", a.namesOf(file.scope, symbolProc, symbolCodeLabel)))
	}
	return nil
}

// region hands out the room of one part of the console.
type region struct {
	what, unit  string
	start, size int
	used        int
}

func (a *assembler) allot(r *region, s *symbol, size int) {
	s.address = r.start + r.used
	if r.used += size; r.used > r.size && !a.stopped {
		a.stopf(s.at, "%s would take %d %s up to here; the limit is %d", r.what, r.used, r.unit, r.size)
	}
}

// place gives an address to all that is kept, and reports whether it fits.
func (a *assembler) place() bool {
	code := region{"the code", "instructions", 1, isa.MaxInstructions, 0}
	memory := region{"constant data and variables", "bytes", int(isa.DataStart), isa.DataSize, 0}
	save := region{"saved variables", "bytes", int(isa.Save), isa.SaveSize, 0}
	assets := region{"the cartridge", "assets", 0, cart.MaxAssets, 0}
	assetBytes := region{"the assets", "bytes", 0, cart.MaxAssetTotal, 0}
	for _, s := range a.routines {
		if s.kept {
			a.allot(&code, s, s.routine.size)
		}
	}
	a.eachKept(symbolData, func(s *symbol) { a.allot(&memory, s, s.typ.size) })
	for _, s := range a.textOrder {
		if s.kept {
			a.allot(&memory, s, len(s.name)+1)
		}
	}
	constSize := memory.used
	a.eachKept(symbolVar, func(s *symbol) { a.allot(&memory, s, s.typ.size) })
	a.eachKept(symbolSave, func(s *symbol) { a.allot(&save, s, s.typ.size) })
	a.eachKept(symbolAsset, func(s *symbol) {
		a.allot(&assetBytes, s, s.typ.size)
		a.allot(&assets, s, 1)
	})
	if !a.stopped {
		a.code = make([]instr, 0, code.used)
		a.cart.Const, a.cart.VarSize, a.cart.SaveSize = make([]byte, constSize), memory.used-constSize, save.used
	}
	return !a.stopped
}

// eachKept visits the variables, data or assets that are in the cartridge.
func (a *assembler) eachKept(kind symbolKind, visit func(*symbol)) {
	for _, s := range a.declared {
		if s.kind == kind && s.kept && s.typ != nil {
			visit(s)
		}
	}
}

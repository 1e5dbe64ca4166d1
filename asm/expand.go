package asm

import (
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// expansion tracks the work of unfolding when, repeat and macros.
type expansion struct {
	nodes []node // of the main file
	// mnemonicHidden is set once any file has a macro with an instruction's name.
	mnemonicHidden                         bool
	nodeCount, instructionLines, dataLines int
}

// spend counts nodes against their limit.
func (a *assembler) spend(nodes int, at place) {
	if a.nodeCount += nodes; a.nodeCount > MaxNodes && !a.stopped {
		a.stopf(at, "the source expands to more than the limit of 4 million nodes")
	}
}

// countLine refuses too much code or data before all of it has been expanded.
func (a *assembler) countLine(n *node) {
	const headerLines = 2 // title and id
	switch owner := n.scope.owner; {
	case n.at().outermost().scope.file.library || n.isAssertion():
	case n.scope.context != inData:
		if a.instructionLines++; a.instructionLines > isa.MaxInstructions+headerLines {
			a.stopf(n.at(), "the code is longer than the limit of %d instructions", isa.MaxInstructions)
		}
	case owner != nil && owner.kind == symbolData && len(n.Args) > 0 && n.Args[0].Kind != syntax.ExprString:
		if a.dataLines++; a.dataLines > isa.DataSize {
			a.stopf(n.at(), "there is more constant data than the limit of %d bytes", isa.DataSize)
		}
	}
}

// postpone notes which names a node may define once it is unfolded. A when or a
// repeat can then use such a name before the node's turn has come.
func (a *assembler) postpone(n *node) {
	if n.Kind == syntax.Repeat || n.Kind == syntax.Op && (n.scope.context != atTop || isa.Lookup(n.Word.Text) != nil) {
		return
	}
	t := n.scope.table
	a.eachProvidedName(n.Stmt, n, func(name string) {
		if t.providers == nil {
			t.providers = map[string][]*node{}
		}
		t.providers[name] = append(t.providers[name], n)
	})
}

func (a *assembler) eachProvidedName(stmt *syntax.Stmt, provider *node, visit func(string)) {
	switch stmt.Kind {
	case syntax.When:
		for _, arm := range stmt.Arms {
			a.spend(len(arm.Body)/4, provider.at())
			for _, inner := range arm.Body {
				if !a.stopped {
					a.eachProvidedName(inner, provider, visit)
				}
			}
		}
	case syntax.Include:
		a.includers = append(a.includers, provider)
	case syntax.Op:
		for _, arg := range stmt.Args {
			if arg.Kind == syntax.ExprName && provider.scope.context == atTop {
				visit(arg.Name.Text)
			}
		}
	default:
		eachDefinedName(stmt, visit)
	}
}

// eachDefinedName visits the names that a statement itself adds to its scope.
func eachDefinedName(stmt *syntax.Stmt, visit func(string)) {
	switch stmt.Kind {
	case syntax.Const, syntax.Enum, syntax.Var, syntax.Save:
		for _, decl := range stmt.Decls {
			visit(decl.Name.Text)
		}
	case syntax.Label, syntax.Data, syntax.Asset, syntax.Struct, syntax.Macro, syntax.Proc:
		visit(stmt.Name.Text)
	}
}

// expand unfolds every when, repeat and use of a macro, in order.
func (a *assembler) expand(nodes []node) {
	for i := 0; i < len(nodes) && !a.stopped; i++ {
		n := &nodes[i]
		if n.expanded {
			continue
		}
		a.unfold(n)
		a.expand(n.body)
		for _, arm := range n.arms {
			a.expand(arm)
		}
	}
}

// unfold expands one node by one level.
func (a *assembler) unfold(n *node) {
	if n.state != notStarted || a.stopped {
		return
	}
	n.state = underWay
	switch n.Kind {
	case syntax.When:
		n.spliced = true
		a.unfoldWhen(n)
	case syntax.Repeat:
		n.spliced = true
		a.unfoldRepeat(n)
	case syntax.Op:
		if macro := a.findMacro(n); macro != nil {
			n.spliced = true
			a.unfoldMacro(n, macro)
		} else {
			a.countLine(n)
		}
	}
	n.state = done
}

func (a *assembler) unfoldWhen(n *node) {
	for _, arm := range n.Arms {
		holds, known := int64(1), !n.Bad
		if known && arm.Test != nil {
			holds, known = a.fixedNumber(arm.Test, n.scope, "the condition of a when")
		}
		if !known {
			a.declareUnknown(n)
			return
		}
		if holds != 0 {
			n.body = a.declare(arm.Body, n.scope)
			return
		}
	}
}

// declareUnknown declares the names inside a when that could not be decided,
// so that their uses bring no more errors.
func (a *assembler) declareUnknown(n *node) {
	a.eachProvidedName(n.Stmt, n, func(name string) {
		if n.scope.table.find(name) == nil && a.builtin.find(name) == nil {
			n.scope.table.add(&symbol{name: name, state: done, at: n.at()})
		}
	})
}

func (a *assembler) unfoldRepeat(n *node) {
	if n.Bad {
		return
	}
	at := n.place(n.Args[0].Span)
	rounds, known := a.fixedNumber(n.Args[0], n.scope, "the count of a repeat")
	if known && rounds < 0 {
		a.errorf(at, "cannot repeat %d times", rounds)
	}
	// Each round takes at least its own lines; without a counter, just what an earlier one took.
	least := 1
	for _, stmt := range n.Body {
		least += int(stmt.Size)
	}
	for i := int64(0); known && i < rounds && !a.stopped; i++ {
		if rounds-i > int64((MaxNodes-a.nodeCount)/least) {
			a.stopf(at, "repeating this %d times passes the limit of 4 million nodes", rounds)
			return
		}
		before, round := a.nodeCount, n.scope.seal()
		if n.Name.Text != "" {
			addCounter(n, round, i)
		}
		body := a.declare(n.Body, round)
		a.expand(body)
		if a.spend(1, at); len(body) > 0 {
			n.body = append(n.body, node{Stmt: n.Stmt, scope: n.scope, spliced: true, state: done, expanded: true, body: body})
		}
		if i == 1 && n.Name.Text == "" {
			least = a.nodeCount - before
		}
	}
}

func addCounter(repeat *node, round *scope, i int64) *symbol {
	counter := constant(repeat.Name.Text, i)
	counter.at, counter.private = place{round, repeat.Name.Span}, true
	round.table.add(counter)
	return counter
}

// each visits nodes in order, with the lines of spliced ones in their place.
func each(nodes []node, visit func(*node)) {
	for i := range nodes {
		if n := &nodes[i]; n.spliced {
			each(n.body, visit)
		} else if n.Stmt != nil {
			visit(n)
		}
	}
}

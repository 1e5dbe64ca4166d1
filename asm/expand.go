package asm

import (
	"kocka/internal/syntax"
	"kocka/vm/isa"
)

// expansion tracks the work of unfolding when, repeat and macros.
type expansion struct {
	nodes     []node // of the main file
	nodeCount int
}

// spend counts nodes against their limit.
func (a *assembler) spend(nodes int, at place) {
	if a.nodeCount += nodes; a.nodeCount > MaxNodes && !a.stopped {
		a.stopf(at, "the source expands to more than the limit of 4 million nodes")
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
	size := 1
	for _, stmt := range n.Body {
		size += int(stmt.Size)
	}
	switch {
	case !known:
		return
	case rounds < 0:
		a.errorf(at, "cannot repeat %d times", rounds)
		return
	case rounds > int64((MaxNodes-a.nodeCount)/size):
		a.stopf(at, "repeating this %d times passes the limit of 4 million nodes", rounds)
		return
	}
	a.spend(int(rounds), at)
	if len(n.Body) == 0 {
		return
	}
	n.body = make([]node, rounds)
	for i := range n.body {
		round := n.scope.seal()
		if n.Name.Text != "" {
			addCounter(n, round, i)
		}
		n.body[i] = node{Stmt: n.Stmt, scope: n.scope, spliced: true, state: done, body: a.declare(n.Body, round)}
	}
}

func addCounter(repeat *node, round *scope, i int) *symbol {
	counter := constant(repeat.Name.Text, int64(i))
	counter.at, counter.private = place{round, repeat.Name.Span}, true
	round.table.add(counter)
	return counter
}

// findMacro returns the macro that a line uses, or nil.
func (a *assembler) findMacro(n *node) *symbol {
	if n.Word.Text == "" {
		return nil
	}
	s := a.find(n.Word.Text, n.scope)
	if s == nil && isa.Lookup(n.Word.Text) == nil {
		s = a.findAnywhere(n.Word.Text, n.scope)
	}
	if s != nil && s.kind == symbolArgument && isa.Lookup(n.keyword()) == nil {
		s = a.namedSymbol(s.expr, s.scope)
	} else if s != nil && s.kind != symbolMacro && s.private {
		// A local hides no macro, as a local cannot start a line.
		s = a.find(n.Word.Text, n.scope.file.scope)
	}
	if s == nil || s.kind != symbolMacro {
		return nil
	}
	return s
}

func (a *assembler) unfoldMacro(n *node, macro *symbol) {
	at, params := n.place(n.Word.Span), macro.node.Decls
	use := &macroUse{macro: macro, at: n.at(), depth: 1}
	if n.scope.use != nil {
		use.depth += n.scope.use.depth
	}
	switch {
	case n.Bad || macro.node.Bad || macro.state == done:
		return
	case use.depth > MaxMacroDepth:
		a.errorf(at, "macros nest deeper than the limit of %d; does %s use itself without end?", MaxMacroDepth, macro.name)
		macro.state = done // expand it no more
		return
	case len(n.Args) != len(params):
		notes := []Note{{macro.at.location(), "it is defined here"}}
		a.report(Error, at, notes, "macro %s takes %s, not %d", macro.name, count(len(params), "argument"), len(n.Args))
		return
	}
	inside := macro.scope.seal()
	inside.context, inside.owner, inside.use = n.scope.context, n.scope.owner, use
	arguments := make([]symbol, len(params))
	for i, param := range params {
		arguments[i] = symbol{
			name: param.Name.Text, kind: symbolArgument, private: true,
			at: place{inside, param.Name.Span}, expr: n.Args[i], scope: n.scope,
		}
		a.insert(&arguments[i], inside.table)
	}
	a.spend(len(params)+1, at)
	n.body = a.declare(macro.node.Body, inside)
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

// maxAliases bounds how many names an operand is followed through.
const maxAliases = 4 * MaxMacroDepth

// follow returns the operand that a macro's parameter, or a constant that is
// just another operand, stands for.
func (a *assembler) follow(e *syntax.Expr, sc *scope) (*syntax.Expr, *scope) {
	for hops := 0; e.Kind == syntax.ExprName && hops < maxAliases; hops++ {
		s := a.findAnywhere(e.Name.Text, sc)
		if s == nil || s.kind != symbolArgument && (s.kind != symbolConst || s.expr == nil || s.node.Kind == syntax.Enum || s.node.Bad) {
			break
		}
		e, sc = s.expr, s.scope
	}
	return e, sc
}

// namedSymbol returns the symbol that an operand merely names, or nil.
func (a *assembler) namedSymbol(e *syntax.Expr, sc *scope) *symbol {
	if e, sc = a.follow(e, sc); e.Kind != syntax.ExprName {
		return nil
	}
	return a.findAnywhere(e.Name.Text, sc)
}

package asm

import (
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// findMacro returns the macro that a line uses, or nil.
func (a *assembler) findMacro(n *node) *symbol {
	isMnemonic := isa.Lookup(n.Word.Text) != nil
	if n.Word.Text == "" || isMnemonic && !a.mnemonicHidden {
		return nil
	}
	s := a.findAround(n.Word.Text, n.scope)
	if s == nil && !isMnemonic {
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

// nameGiven follows a macro's parameter that was given a bare name, which is
// then defined for the macro's user. Any other name stands for itself.
func nameGiven(name syntax.Name, sc *scope) (syntax.Name, *scope) {
	for inside := sc; inside.use != nil && inside.use == sc.use; inside = inside.parent {
		if s := inside.table.find(name.Text); s != nil && s.kind == symbolArgument && s.expr.Kind == syntax.ExprName {
			return nameGiven(s.expr.Name, s.scope)
		}
	}
	return name, sc
}

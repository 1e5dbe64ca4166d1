package check

import (
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// FindMacro returns the macro that a line uses, or nil.
func (c *Checker) FindMacro(n *Node) *Symbol {
	isMnemonic := isa.IsFirstMnemonic(n.Word.Text)
	if n.Word.Text == "" || isMnemonic && !c.expansion.mnemonicHidden {
		return nil
	}
	s := c.findAround(n.Word.Text, n.Scope)
	if s == nil && !isMnemonic {
		s = c.Lookup(n.Word.Text, n.Scope)
	}
	if s != nil && s.Kind == SymbolArgument && !isa.IsFirstMnemonic(n.Keyword()) {
		s = c.NamedSymbol(s.Expr, s.Scope)
	} else if s != nil && s.Kind != SymbolMacro && s.Private {
		// A local hides no macro, as a local cannot start a line.
		s = c.Find(n.Word.Text, n.Scope.top)
	}
	if s == nil || s.Kind != SymbolMacro {
		return nil
	}
	return s
}

// NewUse returns the scope of a macro's lines where a node uses it.
func NewUse(macro *Symbol, n *Node) *Scope {
	inside := macro.Scope.Seal()
	inside.context, inside.Owner = n.Scope.context, n.Scope.Owner
	inside.Use = &MacroUse{diag.MacroUse{Macro: macro.Name, At: n.At(), Definition: macro.At, Depth: 1}, macro, n.Scope}
	if n.Scope.Use != nil {
		inside.Use.Depth += n.Scope.Use.Depth
	}
	return inside
}

// DefineArgument makes a macro's parameter stand for an operand of its user.
func (c *Checker) DefineArgument(inside *Scope, param syntax.Name, operand *syntax.Expr) *Symbol {
	s := &Symbol{Name: param.Text, Kind: SymbolArgument, Private: true, At: inside.At(param.Span), Home: inside, Expr: operand, Scope: inside.Use.User}
	c.Insert(s, inside.Table)
	return s
}

func (c *Checker) unfoldMacro(n *Node, macro *Symbol) {
	at, params := n.Place(n.Word.Span), macro.Node.Decls
	inside := NewUse(macro, n)
	switch {
	case n.Bad || macro.Node.Bad || macro.State == Done:
		return
	case inside.Use.Depth > MaxMacroDepth:
		c.report.Errorf(at, "macros nest deeper than the limit of %d; does %s use itself without end?", MaxMacroDepth, macro.Name)
		macro.State = Done // expand it no more
		return
	case macro.Node.Formulas && (!n.Scope.Owner.IsFunc() || n.Scope.context != inCode):
		c.report.Add(diag.Error, at, macro.At.Note("it is defined here"), "macro %s is written in formulas, so only a func can use it", macro.Name)
		return
	case len(n.Args) != len(params):
		notes := macro.At.Note("it is defined here")
		c.report.Add(diag.Error, at, notes, "macro %s takes %s, not %d", macro.Name, diag.Count(len(params), "argument"), len(n.Args))
		return
	}
	for i, param := range params {
		c.DefineArgument(inside, param.Name, n.Args[i])
	}
	before := c.expansion.nodeCount
	c.Spend(len(params)+1, at)
	n.Lines = c.Declare(macro.Node.Body, inside)
	c.countCopy(c.expansion.nodeCount - before)
}

// maxAliases bounds how many names an operand is followed through.
const maxAliases = 4 * MaxMacroDepth

// Follow returns the operand that a macro's parameter, or a constant that is
// just another operand, stands for.
func (c *Checker) Follow(e *syntax.Expr, sc *Scope) (*syntax.Expr, *Scope) {
	for hops := 0; e.Kind == syntax.ExprName && hops < maxAliases; hops++ {
		s := c.Lookup(e.Name.Text, sc)
		if s == nil || s.Kind != SymbolArgument && (s.Kind != SymbolConst || s.Expr == nil || s.Node.Kind == syntax.Enum || s.Node.Bad) {
			break
		}
		e, sc = s.Expr, s.Scope
	}
	return e, sc
}

// NamedSymbol returns the symbol that an operand merely names, or nil.
func (c *Checker) NamedSymbol(e *syntax.Expr, sc *Scope) *Symbol {
	e, sc = c.Follow(e, sc)
	if e.Kind != syntax.ExprName {
		return nil
	}
	return c.Lookup(e.Name.Text, sc)
}

// nameGiven follows a macro's parameter that was given a bare name, which is
// then defined for the macro's user. Any other name stands for itself.
func nameGiven(name syntax.Name, sc *Scope) (syntax.Name, *Scope) {
	for inside := sc; inside.Use != nil && inside.Use == sc.Use; inside = inside.Parent {
		if s := inside.Table.Find(name.Text); s != nil && s.Kind == SymbolArgument && s.Expr.Kind == syntax.ExprName {
			return nameGiven(s.Expr.Name, s.Scope)
		}
	}
	return name, sc
}

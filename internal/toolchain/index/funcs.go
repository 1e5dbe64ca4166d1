package index

import (
	"slices"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/words"
)

// checkFunc lets the compiler's own checker tell the types of a func's locals,
// and so its fields. For that long, each when also holds the arms that were not taken.
func (x *indexer) checkFunc(n *check.Node) {
	taken := map[*check.Node][]check.Node{}
	x.spliceLeftOut(n.Lines, taken)
	x.formulas.Func(n.Symbols[0])
	for when, lines := range taken {
		when.Lines = lines
	}
}

func (x *indexer) spliceLeftOut(nodes []check.Node, taken map[*check.Node][]check.Node) {
	for i := range nodes {
		n := &nodes[i]
		x.spliceLeftOut(n.Lines, taken)
		for _, branch := range n.Branches {
			x.spliceLeftOut(branch, taken)
		}
		for _, arm := range x.leftOut[n.Stmt] {
			if arm.scope.Parent != n.Scope {
				continue // it belongs to another use of a macro
			}
			if _, kept := taken[n]; !kept {
				taken[n] = n.Lines
			}
			x.spliceLeftOut(arm.nodes, taken)
			n.Lines = slices.Concat(n.Lines, arm.nodes)
		}
	}
}

// observe hears what the names in a formula mean. A local is first heard of where it is declared.
func (x *indexer) observe(at diag.Place, s *check.Symbol, t *check.Type) {
	if s == nil {
		return
	}
	if s.Kind == check.SymbolLocal && at == s.At {
		x.localTypes[s] = t
	}
	x.foundMember = x.foundMember || at == x.memberAt
	x.note(at, s)
}

// callsBuiltin reports whether a name before brackets is a built-in function, whatever else has that name.
func (x *indexer) callsBuiltin(callee *syntax.Expr, sc *check.Scope) bool {
	name := callee.Name.Text
	if callee.Kind != syntax.ExprName || !x.inFormulas {
		return words.Find(name, words.Functions) != nil && !x.checker.SpellsType(callee, sc)
	}
	s := x.checker.Find(name, sc)
	isOwn := s != nil && s.At.File != nil && !s.At.File.Library && (s.IsCode() || s.Kind == check.SymbolStruct || s.Kind == check.SymbolArgument)
	return !isOwn && words.Find(name, words.Functions, words.FuncFunctions, words.Types) != nil
}

// typeOf returns the type of what a name holds or, for a func or a proc, of its first result.
func (x *Index) typeOf(s *check.Symbol) *check.Type {
	switch {
	case x.localTypes[s] != nil:
		return x.localTypes[s]
	case s.Kind == check.SymbolProc && len(s.Node.Results) > 0 && !s.Node.Bad:
		return x.checker.Signature(s).Results[0]
	case s.Type != nil:
		return s.Type
	}
	return s.Value.Type
}

// fieldsOf returns what may follow a dot, after any references and indexes.
func fieldsOf(t *check.Type) []*check.Symbol {
	for t != nil && t.Elem != nil {
		t = t.Elem
	}
	if t == nil {
		return nil
	}
	return t.Fields.All()
}

package index

import (
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/syntax"
)

// leftOutArm is an arm of a when that the build did not take.
type leftOutArm struct {
	head  syntax.Span
	scope *check.Scope
	nodes []check.Node
}

// declareLeftOut declares the arms that were not taken, and the files that they
// include. That comes before any walk, as one such arm may use the names of another.
func (x *indexer) declareLeftOut(nodes []check.Node) {
	for i := 0; i < len(nodes) && !x.report.Stopped; i++ {
		n := &nodes[i]
		if n.Kind == syntax.Repeat {
			continue // its round is declared again
		}
		if n.Kind == syntax.When && !x.explored[n.Stmt] {
			x.explored[n.Stmt] = true
			for _, arm := range n.Arms {
				if len(arm.Body) > 0 && (len(n.Lines) == 0 || n.Lines[0].Stmt != arm.Body[0]) {
					x.declareArm(n, arm)
				}
			}
		}
		x.declareLeftOut(n.Lines)
		for _, branch := range n.Branches {
			x.declareLeftOut(branch)
		}
	}
}

func (x *indexer) declareArm(when *check.Node, arm syntax.Arm) {
	inside, known := when.Scope.Seal(), len(x.checker.Symbols)
	nodes := x.checker.Declare(arm.Body, inside)
	x.leftOut[when.Stmt] = append(x.leftOut[when.Stmt], leftOutArm{arm.Span, inside, nodes})
	x.checker.Expand(nodes)
	for _, s := range x.checker.Symbols[known:] {
		if !s.Private && s.Home != nil {
			x.alias(s, s.Home.Table.Find(s.Name)) // of a file that the arm includes
		}
	}
	x.declareLeftOut(nodes)
	for _, s := range inside.Table.List {
		if inForce := when.Scope.Table.Find(s.Name); inForce != nil {
			x.alias(s, inForce)
		} else if x.checker.Find(s.Name, when.Scope) == nil {
			x.checker.Insert(s, when.Scope.Table)
		}
	}
}

// alias makes two definitions, of which a build has only one, the same name. So are their fields.
func (x *indexer) alias(s, inForce *check.Symbol) {
	if inForce == nil || inForce == s {
		return
	}
	x.aliases[s] = inForce
	if s.Kind != check.SymbolStruct || inForce.Kind != check.SymbolStruct {
		return
	}
	x.checker.Resolve(s, s.At)
	x.checker.Resolve(inForce, inForce.At)
	for i := 0; s.Type != nil && inForce.Type != nil && i < len(s.Type.Fields.List); i++ {
		field := s.Type.Fields.List[i]
		x.alias(field, inForce.Type.Fields.Find(field.Name))
	}
}

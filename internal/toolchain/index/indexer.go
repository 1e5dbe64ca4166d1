package index

import (
	"slices"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/typed"
	"kocka/vm/isa"
)

// indexer finds every mention of every name, after a build. What the build
// left out (other arms of a when, unused macros) it declares again, in silence.
type indexer struct {
	*Index
	// aliases leads from a name in an arm that was not taken to the one in force.
	aliases map[*check.Symbol]*check.Symbol
	// explored holds the statements that have been declared again.
	explored map[*syntax.Stmt]bool
	// leftOut holds the arms of each when that were not taken, until they have been walked.
	leftOut map[*syntax.Stmt][]leftOutArm
	// fields holds each field's name that only one struct has, and otherwise nil.
	fields map[string]*check.Symbol
	// foundMember is set when an evaluation finds what follows the dot at memberAt.
	memberAt    diag.Place
	foundMember bool
	// inFormulas is set while a line of formulas is noted.
	inFormulas bool
	formulas   *typed.Checker
}

func (x *indexer) run() {
	x.checker.Explore()
	x.explored, x.fields = map[*syntax.Stmt]bool{}, map[string]*check.Symbol{}
	x.leftOut = map[*syntax.Stmt][]leftOutArm{}
	x.declareLeftOut(x.checker.Nodes)
	for _, s := range x.checker.Symbols {
		if s.Kind != check.SymbolStruct || x.aliases[s] != nil {
			continue
		}
		x.checker.Resolve(s, s.At)
		for _, field := range fieldsOf(s.Type) {
			if _, taken := x.fields[field.Name]; taken {
				x.fields[field.Name] = nil
			} else {
				x.fields[field.Name] = field
			}
		}
	}
	x.checker.OnMember = func(at diag.Place, member *check.Symbol) {
		x.foundMember = x.foundMember || at == x.memberAt
		x.note(at, member)
	}
	x.formulas = typed.NewChecker(x.checker, x.report)
	x.formulas.Observe = x.observe
	x.walk(x.checker.Nodes, true)
	x.checker.OnMember = nil
}

func (x *indexer) note(at diag.Place, s *check.Symbol) {
	for alias := x.aliases[s]; alias != nil; alias = x.aliases[s] {
		s = alias
	}
	if s == nil || s.Name == "" {
		return
	}
	if name, location := x.nameOf(s), withoutDot(at.Location()); x.mention(location, name) {
		name.Uses = append(name.Uses, location)
	}
}

// walk indexes nodes. written is false within a macro's use, whose lines lie elsewhere.
func (x *indexer) walk(nodes []check.Node, written bool) {
	for i := 0; i < len(nodes) && !x.report.Stopped; i++ {
		n := &nodes[i]
		if len(n.Symbols) > 0 && n.Symbols[0].IsFunc() {
			x.checkFunc(n)
		}
		x.line(n)
		switch {
		case n.Kind == syntax.Macro:
			x.exploreMacro(n)
		case n.Kind == syntax.When:
			x.exploreArms(n)
		case n.Kind == syntax.Repeat && !x.explored[n.Stmt]:
			x.exploreRepeat(n)
			continue
		case n.Kind == syntax.Repeat:
			continue
		case n.Kind == syntax.Test && n.Symbols == nil && !x.explored[n.Stmt]:
			x.explored[n.Stmt] = true
			x.explore([]*syntax.Stmt{n.Stmt}, n.Scope.Seal())
		}
		if written {
			x.noteScopes(n, nodes[i+1:])
		}
		x.walk(n.Lines, written && n.Kind != syntax.Op)
		for _, arm := range n.Branches {
			x.walk(arm, written)
		}
	}
}

func (x *indexer) enter(head syntax.Span, sc *check.Scope) {
	x.scopes[sc.File.Path] = append(x.scopes[sc.File.Path], scopeChange{sc.File.Line(head.Start), sc})
}

func (x *indexer) noteScopes(n *check.Node, rest []check.Node) {
	for i, arm := range n.Branches {
		if len(arm) > 0 {
			x.enter(n.Arms[i].Span, arm[0].Scope)
		}
	}
	switch {
	case n.Kind == syntax.Label && len(rest) > 0:
		x.enter(n.Span, rest[0].Scope)
	case n.Kind == syntax.Op || n.Kind == syntax.Include:
	case len(n.Lines) > 0:
		x.enter(n.Span, n.Lines[0].Scope)
	case (n.Kind == syntax.Proc || n.Kind == syntax.For || n.Kind == syntax.Each) && len(n.Symbols) > 0:
		x.enter(n.Span, n.Symbols[len(n.Symbols)-1].Home)
	}
	if n.End != (syntax.Span{}) && n.End.Start < n.End.End {
		x.enter(n.End, n.Scope)
	}
}

// explore declares and walks lines that the build did not.
func (x *indexer) explore(stmts []*syntax.Stmt, sc *check.Scope) {
	nodes := x.checker.Declare(stmts, sc)
	x.checker.Expand(nodes)
	x.declareLeftOut(nodes)
	x.walk(nodes, true)
}

func (x *indexer) exploreMacro(n *check.Node) {
	if x.explored[n.Stmt] || len(n.Symbols) == 0 {
		return
	}
	x.explored[n.Stmt] = true
	inside := check.NewUse(n.Symbols[0], n)
	for _, param := range n.Decls {
		unknown := &syntax.Expr{Span: param.Name.Span, Kind: syntax.ExprList}
		s := x.checker.DefineArgument(inside, param.Name, unknown)
		x.note(s.At, s)
	}
	x.enter(n.Span, inside)
	x.explore(n.Body, inside)
}

func (x *indexer) exploreArms(n *check.Node) {
	arms := x.leftOut[n.Stmt]
	delete(x.leftOut, n.Stmt)
	for _, arm := range arms {
		x.enter(arm.head, arm.scope)
		x.checker.Expand(arm.nodes)
		x.walk(arm.nodes, true)
	}
}

// exploreRepeat walks one round, as the others have the same names.
func (x *indexer) exploreRepeat(n *check.Node) {
	x.explored[n.Stmt] = true
	round := n.Scope.Seal()
	if n.Name.Text != "" {
		x.note(n.Place(n.Name.Span), check.AddCounter(n, round, 0))
	}
	x.enter(n.Span, round)
	x.explore(n.Body, round)
	x.enter(n.End, n.Scope)
}

// line notes the names on a statement's own lines.
func (x *indexer) line(n *check.Node) {
	sc := n.Scope
	x.inFormulas = n.Formulas
	for _, s := range n.Symbols {
		if s.Kind != check.SymbolTest {
			x.note(s.At, s)
		}
		if s.Kind == check.SymbolStruct && x.aliases[s] != nil {
			for _, field := range fieldsOf(s.Type) {
				x.note(field.At, field)
			}
		}
	}
	if n.Kind != syntax.For && n.Kind != syntax.Each {
		x.parameter(n.Name, sc)
	}
	for _, decl := range n.Decls {
		if n.Kind != syntax.Struct && n.Kind != syntax.Macro {
			x.parameter(decl.Name, sc)
		}
		x.typeExpr(decl.Type, sc)
		x.expr(decl.Value, sc)
	}
	if n.Kind == syntax.Data {
		x.typeExpr(n.Type, sc)
	} else if n.Kind == syntax.Op {
		x.word(n)
	}
	for _, result := range n.Results {
		x.typeExpr(result, sc)
	}
	for _, arg := range slices.Concat(n.Targets, n.Args) {
		if arg.Kind == syntax.ExprApply && !n.Formulas && n.Keyword() == "call" {
			x.expr(arg.Args[0], sc)
		}
		x.expr(arg, sc)
	}
	x.cond(n.Cond, sc)
	x.expr(n.Test, sc)
	for _, arm := range n.Arms {
		x.cond(arm.Cond, sc)
		x.expr(arm.Test, sc)
		for _, value := range arm.Values {
			x.expr(value, sc)
		}
	}
}

// parameter notes a macro's parameter that stands where a name is defined.
func (x *indexer) parameter(name syntax.Name, sc *check.Scope) {
	if sc.Use != nil && name.Text != "" {
		if s := x.checker.Find(name.Text, sc); s != nil && s.Kind == check.SymbolArgument {
			x.note(sc.At(name.Span), s)
		}
	}
}

func (x *indexer) word(n *check.Node) {
	s := x.checker.Find(n.Word.Text, n.Scope)
	if s == nil || s.Kind != check.SymbolStruct && (s.Kind != check.SymbolArgument || isa.Lookup(n.Keyword()) != nil) {
		s = x.checker.FindMacro(n)
	}
	x.note(n.Place(n.Word.Span), s)
}

func (x *indexer) cond(cond syntax.Cond, sc *check.Scope) {
	for _, row := range cond {
		for _, c := range row {
			x.expr(c.Left, sc)
			x.expr(c.Right, sc)
		}
	}
}

func (x *indexer) typeExpr(e *syntax.Expr, sc *check.Scope) {
	for ; e != nil && (e.Kind == syntax.ExprIndex || e.Kind == syntax.ExprRef || e.Kind == syntax.ExprPool); e = e.Args[0] {
		if e.Kind == syntax.ExprIndex {
			x.expr(e.Args[1], sc)
		}
	}
	if e != nil && e.Kind == syntax.ExprName {
		if s := x.checker.Find(e.Name.Text, sc); s != nil && (s.Kind == check.SymbolStruct || s.Kind == check.SymbolArgument) {
			x.note(sc.At(e.Span), s)
		}
	}
}

func (x *indexer) expr(e *syntax.Expr, sc *check.Scope) {
	if e == nil {
		return
	}
	args := e.Args
	switch e.Kind {
	case syntax.ExprName:
		x.note(sc.At(e.Name.Span), x.checker.Find(e.Name.Text, sc))
	case syntax.ExprField:
		x.memberAt, x.foundMember = sc.At(e.Name.Span), false
		if x.inFormulas {
			x.formulas.TypeOf(e, sc)
		} else {
			x.checker.Eval(e, sc)
		}
		if !x.foundMember && sc.Use != nil && x.checker.NamedSymbol(args[0], sc) == nil {
			x.note(x.memberAt, x.fields[e.Name.Text]) // of a parameter, whose type only a use would tell
		}
	case syntax.ExprApply:
		if x.callsBuiltin(args[0], sc) {
			args = args[1:]
		}
	}
	for _, arg := range args {
		x.expr(arg, sc)
	}
}

package asm

import (
	"strings"

	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// indexer finds every mention of every name, after a build. What the build
// left out (other arms of a when, unused macros) it declares afresh, in silence.
type indexer struct {
	*Index
	*assembler
	// aliases leads from a name in an arm that was not taken to the one in force.
	aliases map[*symbol]*symbol
	// explored holds the statements that have been declared afresh.
	explored map[*syntax.Stmt]bool
	// fields holds each field's name that only one struct has, and otherwise nil.
	fields map[string]*symbol
	// foundMember is set when an evaluation finds what follows the dot at memberAt.
	memberAt    place
	foundMember bool
}

func (x *indexer) run() {
	// A limit that was passed stays passed; a surfeit of errors need not stop an editor.
	x.muted, x.stopped = true, x.stopped && len(x.reports) < MaxDiagnostics
	x.instructionLines, x.dataLines = 0, 0
	x.explored, x.fields = map[*syntax.Stmt]bool{}, map[string]*symbol{}
	for _, s := range x.symbols {
		if s.kind != symbolStruct {
			continue
		}
		x.resolve(s, s.at)
		for i := 0; s.typ != nil && i < len(s.typ.fields.list); i++ {
			field := s.typ.fields.list[i]
			if _, taken := x.fields[field.name]; taken {
				x.fields[field.name] = nil
			} else {
				x.fields[field.name] = field
			}
		}
	}
	x.onMember = func(at place, member *symbol) {
		x.foundMember = x.foundMember || at == x.memberAt
		x.note(at, member)
	}
	x.walk(x.nodes, true)
	x.onMember = nil
}

func (x *indexer) note(at place, s *symbol) {
	if alias := x.aliases[s]; alias != nil {
		s = alias
	}
	if s == nil || s.name == "" {
		return
	}
	if name, location := x.nameOf(s), withoutDot(at.location()); x.mention(location, name) {
		name.Uses = append(name.Uses, location)
	}
}

// walk indexes nodes. written is false within a macro's use, whose lines lie elsewhere.
func (x *indexer) walk(nodes []node, written bool) {
	for i := 0; i < len(nodes) && !x.stopped; i++ {
		n := &nodes[i]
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
		case n.Kind == syntax.Test && n.symbols == nil && !x.explored[n.Stmt]:
			x.explored[n.Stmt] = true
			x.explore([]*syntax.Stmt{n.Stmt}, n.scope.seal(), nil)
		}
		if written {
			x.noteScopes(n, nodes[i+1:])
		}
		x.walk(n.body, written && n.Kind != syntax.Op)
		for _, arm := range n.arms {
			x.walk(arm, written)
		}
	}
}

func (x *indexer) enter(head syntax.Span, sc *scope) {
	x.scopes[sc.file.fileKey] = append(x.scopes[sc.file.fileKey], scopeChange{sc.file.Line(head.Start), sc})
}

func (x *indexer) noteScopes(n *node, rest []node) {
	for i, arm := range n.arms {
		if len(arm) > 0 {
			x.enter(n.Arms[i].Span, arm[0].scope)
		}
	}
	switch {
	case n.Kind == syntax.Label && len(rest) > 0:
		x.enter(n.Span, rest[0].scope)
	case n.Kind == syntax.Op || n.Kind == syntax.Include:
	case len(n.body) > 0:
		x.enter(n.Span, n.body[0].scope)
	case (n.Kind == syntax.Proc || n.Kind == syntax.For) && len(n.symbols) > 0:
		x.enter(n.Span, n.symbols[len(n.symbols)-1].at.scope)
	}
	if n.End != (syntax.Span{}) && n.End.Start < n.End.End {
		x.enter(n.End, n.scope)
	}
}

// explore declares and walks lines that the build did not. Names that they
// define and that shared has too are one and the same.
func (x *indexer) explore(stmts []*syntax.Stmt, sc *scope, shared *table) {
	nodes := x.declare(stmts, sc)
	x.expand(nodes)
	for _, s := range sc.table.list {
		if shared.find(s.name) != nil {
			x.aliases[s] = shared.find(s.name)
		}
	}
	x.walk(nodes, true)
}

func (x *indexer) exploreMacro(n *node) {
	if x.explored[n.Stmt] || len(n.symbols) == 0 {
		return
	}
	x.explored[n.Stmt] = true
	inside := n.scope.seal()
	inside.use = &macroUse{macro: n.symbols[0], at: n.at(), depth: 1}
	for _, param := range n.Decls {
		unknown := &syntax.Expr{Span: param.Name.Span, Kind: syntax.ExprList}
		s := &symbol{name: param.Name.Text, kind: symbolArgument, private: true, at: place{inside, param.Name.Span}, expr: unknown, scope: n.scope}
		x.insert(s, inside.table)
		x.note(s.at, s)
	}
	x.enter(n.Span, inside)
	x.explore(n.Body, inside, nil)
}

func (x *indexer) exploreArms(n *node) {
	if x.explored[n.Stmt] {
		return
	}
	x.explored[n.Stmt] = true
	for _, arm := range n.Arms {
		if len(arm.Body) > 0 && (len(n.body) == 0 || n.body[0].Stmt != arm.Body[0]) {
			inside := n.scope.seal()
			x.enter(arm.Span, inside)
			x.explore(arm.Body, inside, n.scope.table)
		}
	}
}

// exploreRepeat walks one round, as the others have the same names.
func (x *indexer) exploreRepeat(n *node) {
	x.explored[n.Stmt] = true
	round := n.scope.seal()
	if n.Name.Text != "" {
		x.note(n.place(n.Name.Span), addCounter(n, round, 0))
	}
	x.enter(n.Span, round)
	x.explore(n.Body, round, nil)
	x.enter(n.End, n.scope)
}

// line notes the names on a statement's own lines.
func (x *indexer) line(n *node) {
	sc := n.scope
	for _, s := range n.symbols {
		if s.kind != symbolTest {
			x.note(s.at, s)
		}
	}
	if n.Kind != syntax.For {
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
	for _, arg := range n.Args {
		if arg.Kind == syntax.ExprApply && n.keyword() == "call" {
			x.expr(arg.Args[0], sc)
		}
		x.expr(arg, sc)
	}
	x.cond(n.Cond, sc)
	for _, arm := range n.Arms {
		x.cond(arm.Cond, sc)
		x.expr(arm.Test, sc)
	}
}

// parameter notes a macro's parameter that stands where a name is defined.
func (x *indexer) parameter(name syntax.Name, sc *scope) {
	if sc.use != nil && name.Text != "" {
		if s := x.find(name.Text, sc); s != nil && s.kind == symbolArgument {
			x.note(place{sc, name.Span}, s)
		}
	}
}

func (x *indexer) word(n *node) {
	s := x.find(n.Word.Text, n.scope)
	if s == nil || s.kind != symbolStruct && (s.kind != symbolArgument || isa.Lookup(n.keyword()) != nil) {
		s = x.findMacro(n)
	}
	x.note(n.place(n.Word.Span), s)
}

func (x *indexer) cond(cond syntax.Cond, sc *scope) {
	for _, row := range cond {
		for _, c := range row {
			x.expr(c.Left, sc)
			x.expr(c.Right, sc)
		}
	}
}

func (x *indexer) typeExpr(e *syntax.Expr, sc *scope) {
	for ; e != nil && e.Kind == syntax.ExprIndex; e = e.Args[0] {
		x.expr(e.Args[1], sc)
	}
	if e != nil && e.Kind == syntax.ExprName {
		if s := x.find(e.Name.Text, sc); s != nil && (s.kind == symbolStruct || s.kind == symbolArgument) {
			x.note(place{sc, e.Span}, s)
		}
	}
}

func (x *indexer) expr(e *syntax.Expr, sc *scope) {
	if e == nil {
		return
	}
	args := e.Args
	switch e.Kind {
	case syntax.ExprName:
		x.note(place{sc, e.Name.Span}, x.find(e.Name.Text, sc))
	case syntax.ExprField:
		x.memberAt, x.foundMember = place{sc, e.Name.Span}, false
		if x.eval(e, sc); !x.foundMember && sc.use != nil && x.namedSymbol(args[0], sc) == nil {
			x.note(x.memberAt, x.fields[e.Name.Text]) // of a parameter, whose type only a use would tell
		}
	case syntax.ExprApply:
		if _, builtin := functions[strings.ToLower(args[0].Name.Text)]; builtin && !x.spellsType(args[0], sc) {
			args = args[1:]
		}
	}
	for _, arg := range args {
		x.expr(arg, sc)
	}
}

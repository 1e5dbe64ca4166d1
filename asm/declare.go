package asm

import (
	"strings"

	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// node is a statement in one expansion.
type node struct {
	*syntax.Stmt
	scope *scope
	// body holds a block's lines, or what a when, a repeat, an include or a macro's use became.
	body    []node
	arms    [][]node  // of an if
	symbols []*symbol // what it declares
	// spliced is set if body stands in the node's place.
	spliced bool
	state   progress // of its unfolding
	// expanded is set if all within it has been unfolded too.
	expanded bool
}

func (n *node) at() place { return place{n.scope, n.Span} }

func (n *node) place(span syntax.Span) place { return place{n.scope, span} }

// keyword returns the line's first word in lower case.
func (n *node) keyword() string { return strings.ToLower(n.Word.Text) }

func (a *assembler) declareFile(file *sourceFile) []node {
	a.fetchIncludes(file)
	a.reportSyntax(file)
	for name := range file.Macros {
		a.mnemonicHidden = a.mnemonicHidden || isa.Lookup(name) != nil
	}
	return a.declare(file.Stmts, file.scope)
}

// declare makes nodes of statements, and declares the names that need no expansion.
func (a *assembler) declare(stmts []*syntax.Stmt, sc *scope) []node {
	nodes := make([]node, len(stmts))
	for i, stmt := range stmts {
		if a.spend(int(stmt.Size), place{sc, stmt.Span}); a.stopped {
			return nodes[:i]
		}
		n := &nodes[i]
		n.Stmt, n.scope = stmt, sc
		if stmt.Kind == syntax.Label {
			sc = a.declareLabel(n)
		} else if a.allowed(n) {
			a.declareNode(n)
		} else {
			n.spliced, n.state = true, done
		}
	}
	return nodes
}

// allowed reports whether a statement may stand where it does.
func (a *assembler) allowed(n *node) bool {
	sc, problem := n.scope, ""
	switch n.Kind {
	case syntax.Include:
		if sc.context != atTop || sc.use != nil {
			problem = "belongs at the top level, outside any block or macro"
		}
	case syntax.Proc, syntax.Test:
		if sc.context != atTop {
			problem = "belongs at the top level, outside any block"
		}
	case syntax.Local, syntax.For, syntax.Return:
		if !sc.owner.isCode() {
			problem = "works only inside a proc"
		}
	case syntax.Op, syntax.Const, syntax.Enum, syntax.When, syntax.Repeat:
	default:
		if sc.context == inData {
			problem = "cannot stand among rows of data"
		}
	}
	if problem != "" {
		a.errorf(n.place(n.Word.Span), "%s %s", n.keyword(), problem)
	}
	return a.muted || problem == "" && (n.Kind != syntax.Test || a.options.Tests && a.runsTestsOf(n.at().outermost().scope.file))
}

var declaredKinds = map[syntax.StmtKind]symbolKind{
	syntax.Const: symbolConst, syntax.Var: symbolVar, syntax.Save: symbolSave, syntax.Local: symbolLocal,
	syntax.Struct: symbolStruct, syntax.Macro: symbolMacro, syntax.Data: symbolData, syntax.Asset: symbolAsset,
}

func (a *assembler) declareNode(n *node) {
	switch n.Kind {
	case syntax.Op, syntax.When, syntax.Repeat:
		a.postpone(n)
	case syntax.Include:
		if n.spliced, n.state = true, done; !n.Bad && !a.muted {
			n.body = a.include(n.Args[0], n.scope)
		}
	case syntax.Const, syntax.Var, syntax.Save, syntax.Local:
		for _, decl := range n.Decls {
			s := a.define(n, decl.Name, declaredKinds[n.Kind], n.scope)
			s.expr, s.typeExpr = decl.Value, decl.Type
		}
	case syntax.Enum:
		a.declareEnum(n)
	case syntax.Struct, syntax.Macro:
		a.define(n, n.Name, declaredKinds[n.Kind], n.scope)
	case syntax.Data, syntax.Asset:
		s := a.define(n, n.Name, declaredKinds[n.Kind], n.scope)
		if n.Kind == syntax.Data || strings.EqualFold(n.Type.Name.Text, "data") {
			n.body = a.declare(n.Body, s.open(inData))
		}
	case syntax.Proc, syntax.Test:
		a.declareRoutine(n)
	case syntax.If:
		for _, arm := range n.Arms {
			n.arms = append(n.arms, a.declare(arm.Body, n.scope.codeBlock()))
		}
	case syntax.While, syntax.Loop, syntax.For:
		inside := n.scope.codeBlock()
		if n.Kind == syntax.For {
			a.define(n, n.Name, symbolLocal, inside).typ = swordType
		}
		n.body = a.declare(n.Body, inside)
	}
}

func (s *scope) codeBlock() *scope {
	block := s.inner()
	block.context = inCode
	return block
}

// open returns the scope of the lines inside a proc, a test, data or an asset.
func (s *symbol) open(context context) *scope {
	inside := s.scope.inner()
	inside.context, inside.owner, inside.labels = context, s, inside.table
	s.labels = inside.table
	return inside
}

func (a *assembler) declareEnum(n *node) {
	var base *syntax.Expr
	offset := 0
	for _, decl := range n.Decls {
		if decl.Value != nil {
			base, offset = decl.Value, 0
		}
		s := a.define(n, decl.Name, symbolConst, n.scope)
		s.expr, s.offset = base, offset
		offset++
	}
}

func (a *assembler) declareRoutine(n *node) {
	s := &symbol{name: `test "` + n.Name.Text + `"`, kind: symbolTest, node: n, scope: n.scope, at: n.place(n.Name.Span)}
	if n.Kind == syntax.Proc {
		s = a.define(n, n.Name, symbolProc, n.scope)
	} else {
		n.symbols = []*symbol{s}
	}
	s.routine = &routine{}
	inside := s.open(inCode)
	for _, decl := range n.Decls {
		param := a.define(n, decl.Name, symbolLocal, inside)
		param.typeExpr = decl.Type
	}
	n.body = a.declare(n.Body, inside)
	s.routine.nodes = []*node{n}
}

// declareLabel returns the scope of the lines after the label.
func (a *assembler) declareLabel(n *node) *scope {
	sc, kind := n.scope, symbolCodeLabel
	if sc.context == inData {
		kind = symbolDataLabel
	}
	s := a.define(n, n.Name, kind, sc)
	if s.owner = sc.owner; sc.owner.isCode() || isLocalLabel(s.name) || s.private {
		return sc
	}
	// Outside a proc, the local labels that follow belong to this one.
	after := *sc
	s.labels = &table{}
	after.labels = s.labels
	return &after
}

// define declares a name in a scope.
func (a *assembler) define(n *node, name syntax.Name, kind symbolKind, sc *scope) *symbol {
	// A for's counter and a proc's parameters belong to their block, whatever they are called.
	if kind != symbolLocal || n.Kind == syntax.Local {
		name, sc = nameGiven(name, sc)
	}
	into := sc.table
	if kind == symbolCodeLabel || kind == symbolDataLabel {
		into = sc.tableFor(name.Text)
	}
	s := &symbol{
		name: name.Text, kind: kind, private: into != &a.own && into != &a.library,
		at: place{sc, name.Span}, node: n, scope: n.scope,
	}
	a.insert(s, into)
	if n.symbols = append(n.symbols, s); kind != symbolLocal {
		a.symbols = append(a.symbols, s)
	}
	return s
}

func (a *assembler) insert(s *symbol, into *table) {
	switch earlier := into.find(s.name); {
	case s.name == "":
	case earlier != nil:
		notes := []Note{{earlier.at.location(), "it was first defined here"}}
		a.report(Error, s.at, notes, "%s is already defined", s.name)
	case !s.private && s.kind != symbolConst && a.defines.find(s.name) != nil:
		a.errorf(s.at, "%s is also defined by -D, which can replace only a const", s.name)
	default:
		into.add(s)
	}
}

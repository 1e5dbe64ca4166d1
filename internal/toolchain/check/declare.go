package check

import (
	"strings"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// Node is a statement in one expansion.
type Node struct {
	*syntax.Stmt
	Scope *Scope
	// Lines holds a block's lines, or what a when, a repeat, an include or a macro's use became.
	Lines    []Node
	Branches [][]Node  // of an if
	Symbols  []*Symbol // what it declares
	// Spliced is set if body stands in the node's place.
	Spliced bool
	state   Progress // of its unfolding
	// expanded is set if all within it has been unfolded too.
	expanded bool
}

func (n *Node) At() diag.Place { return n.Scope.At(n.Span) }

func (n *Node) Place(span syntax.Span) diag.Place { return n.Scope.At(span) }

// Keyword returns the line's first word in lower case.
func (n *Node) Keyword() string { return strings.ToLower(n.Word.Text) }

func (c *Checker) declareFile(file *diag.File) []Node {
	sc := &Scope{File: file, Table: &c.Own, Labels: &Table{}}
	if file.Library {
		sc.Table = &c.Library
	}
	sc.top = sc
	c.fileScopes[file] = sc
	for name := range file.Macros {
		c.expansion.mnemonicHidden = c.expansion.mnemonicHidden || isa.IsFirstMnemonic(name)
	}
	return c.Declare(file.Stmts, sc)
}

// Declare makes nodes of statements, and declares the names that need no expansion.
func (c *Checker) Declare(stmts []*syntax.Stmt, sc *Scope) []Node {
	nodes := make([]Node, len(stmts))
	for i, stmt := range stmts {
		c.Spend(int(stmt.Size), sc.At(stmt.Span))
		if c.report.Stopped {
			return nodes[:i]
		}
		n := &nodes[i]
		n.Stmt, n.Scope = stmt, sc
		c.countFuncLine(n)
		if stmt.Kind == syntax.Label {
			sc = c.declareLabel(n)
		} else if c.allowed(n) {
			c.declareNode(n)
		} else {
			n.Spliced, n.state = true, Done
		}
	}
	return nodes
}

// allowed reports whether a statement may stand where it does.
func (c *Checker) allowed(n *Node) bool {
	sc, problem := n.Scope, ""
	switch n.Kind {
	case syntax.Include:
		if sc.context != atTop || sc.Use != nil {
			problem = "belongs at the top level, outside any block or macro"
		}
	case syntax.Proc, syntax.Test:
		if sc.context != atTop {
			problem = "belongs at the top level, outside any block"
		}
	case syntax.Local, syntax.For, syntax.Each, syntax.Return:
		if !sc.Owner.IsCode() {
			problem = "works only inside a proc"
		}
	case syntax.Op, syntax.Const, syntax.Enum, syntax.When, syntax.Repeat:
	default:
		if sc.context == inData {
			problem = "cannot stand among rows of data"
		}
	}
	if problem != "" {
		c.report.Errorf(n.Place(n.Word.Span), "%s %s", n.Keyword(), problem)
	}
	return c.expansion.exploring || problem == "" && (n.Kind != syntax.Test || c.Options.Tests && c.Files.RunsTestsOf(n.At().Outermost().File))
}

var declaredKinds = map[syntax.StmtKind]SymbolKind{
	syntax.Const: SymbolConst, syntax.Var: SymbolVar, syntax.Save: SymbolSave, syntax.Local: SymbolLocal,
	syntax.Struct: SymbolStruct, syntax.Macro: SymbolMacro, syntax.Data: SymbolData, syntax.Asset: SymbolAsset,
}

func (c *Checker) declareNode(n *Node) {
	switch n.Kind {
	case syntax.Op, syntax.When, syntax.Repeat:
		c.postpone(n)
	case syntax.Include:
		n.Spliced, n.state = true, Done
		if n.Bad || n.Scope.context != atTop || n.Scope.Use != nil {
			break
		}
		if file := c.Files.Include(n.Args[0].Name.Text, n.Place(n.Args[0].Span)); file != nil {
			n.Lines = c.declareFile(file)
		}
	case syntax.Const, syntax.Var, syntax.Save, syntax.Local:
		for _, decl := range n.Decls {
			s := c.define(n, decl.Name, declaredKinds[n.Kind], n.Scope)
			s.Expr, s.typeExpr = decl.Value, decl.Type
		}
	case syntax.Enum:
		c.declareEnum(n)
	case syntax.Struct, syntax.Macro:
		c.define(n, n.Name, declaredKinds[n.Kind], n.Scope)
	case syntax.Data, syntax.Asset:
		if isSoundAsset(n.Stmt) {
			c.declareSoundAsset(n)
			break
		}
		s := c.define(n, n.Name, declaredKinds[n.Kind], n.Scope)
		if n.Kind == syntax.Data || strings.EqualFold(n.Type.Name.Text, "data") {
			n.Lines = c.Declare(n.Body, s.open(inData))
		}
	case syntax.Proc, syntax.Test:
		c.declareRoutine(n)
	case syntax.If, syntax.Match:
		for _, arm := range n.Arms {
			n.Branches = append(n.Branches, c.Declare(arm.Body, n.Scope.codeBlock()))
		}
	case syntax.While, syntax.Loop, syntax.For, syntax.Each:
		inside := n.Scope.codeBlock()
		if n.Kind == syntax.For {
			c.define(n, n.Name, SymbolLocal, inside).Type = SwordType
		} else if n.Kind == syntax.Each {
			c.define(n, n.Name, SymbolLocal, inside)
		}
		n.Lines = c.Declare(n.Body, inside)
	}
}

func (s *Scope) codeBlock() *Scope {
	block := s.inner()
	block.context = inCode
	return block
}

// open returns the scope of the lines inside a proc, a test, data or an asset.
func (s *Symbol) open(context context) *Scope {
	inside := s.Scope.inner()
	inside.context, inside.Owner, inside.Labels = context, s, inside.Table
	s.Labels = inside.Table
	return inside
}

func (c *Checker) declareEnum(n *Node) {
	var base *syntax.Expr
	offset := 0
	for _, decl := range n.Decls {
		if decl.Value != nil {
			base, offset = decl.Value, 0
		}
		s := c.define(n, decl.Name, SymbolConst, n.Scope)
		s.Expr, s.step = base, offset
		offset++
	}
}

func (c *Checker) declareRoutine(n *Node) {
	if n.Kind == syntax.Proc {
		c.define(n, n.Name, SymbolProc, n.Scope)
	} else {
		test := NewSymbol(`test "`+n.Name.Text+`"`, SymbolTest, n.Place(n.Name.Span))
		test.Node, test.Scope, test.Home = n, n.Scope, n.Scope
		n.Symbols = []*Symbol{test}
	}
	inside := n.Symbols[0].open(inCode)
	for _, decl := range n.Decls {
		param := c.define(n, decl.Name, SymbolLocal, inside)
		param.typeExpr, param.Local.Param = decl.Type, true
	}
	n.Lines = c.Declare(n.Body, inside)
}

// declareLabel returns the scope of the lines after the label.
func (c *Checker) declareLabel(n *Node) *Scope {
	sc, kind := n.Scope, SymbolCodeLabel
	if sc.context == inData {
		kind = SymbolDataLabel
	}
	s := c.define(n, n.Name, kind, sc)
	s.Owner, s.Object.Private = sc.Owner, s.Private
	if kind == SymbolDataLabel && sc.Owner.Kind == SymbolData {
		s.Object.Owner = sc.Owner.Object
	}
	if sc.Owner.IsCode() || IsLocalLabel(s.Name) || s.Private {
		return sc
	}
	// Outside a proc, the local labels that follow belong to this one.
	after := *sc
	s.Labels = &Table{}
	after.Labels = s.Labels
	return &after
}

// define declares a name in a scope.
func (c *Checker) define(n *Node, name syntax.Name, kind SymbolKind, sc *Scope) *Symbol {
	// A for's counter and a proc's parameters belong to their block, whatever they are called.
	if kind != SymbolLocal || n.Kind == syntax.Local {
		name, sc = nameGiven(name, sc)
	}
	into := sc.Table
	if kind == SymbolCodeLabel || kind == SymbolDataLabel {
		into = sc.tableFor(name.Text)
	}
	s := NewSymbol(name.Text, kind, sc.At(name.Span))
	s.Node, s.Scope, s.Home = n, n.Scope, sc
	s.Private = into != &c.Own && into != &c.Library
	c.countStorage(s)
	c.Insert(s, into)
	n.Symbols = append(n.Symbols, s)
	if kind != SymbolLocal && !c.Abridged {
		c.Symbols = append(c.Symbols, s)
	}
	return s
}

func (c *Checker) Insert(s *Symbol, into *Table) {
	switch earlier := into.Find(s.Name); {
	case s.Name == "":
	case earlier != nil:
		notes := earlier.At.Note("it was first defined here")
		c.report.Add(diag.Error, s.At, notes, "%s is already defined", s.Name)
	case !s.Private && s.Kind != SymbolConst && c.Defines.Find(s.Name) != nil:
		c.report.Errorf(s.At, "%s is also defined by -D, which can replace only a const", s.Name)
	default:
		into.add(s)
	}
}

package typed

import (
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// inInstructions reports whether some lines are those of a macro that is written as for a proc.
func inInstructions(sc *check.Scope) bool { return sc.Use != nil && !sc.Use.Symbol.Node.Formulas }

// forms are the statements that keep the form of an instruction or of a test's line.
var forms = map[string]string{
	"wait": "wait", "brk": "brk", "nop": "nop", "halt": "halt STATUS", "restart": "restart FUNC",
	"copy": "copy TO, FROM, BYTES", "fill": "fill TO, WORD, BYTES", "load": `load TO, ASSET", or "load TO, ASSET, OFFSET, BYTES`,
	"hold": "hold PAD1_BUTTONS, PAD2_BUTTONS", "frames": "frames COUNT", "pointer": "pointer X, Y, BUTTONS",
}

// directiveArgs says how many operands each of a test's lines takes.
var directiveArgs = map[string]struct{ least, most int }{"hold": {1, 2}, "frames": {1, 1}, "pointer": {2, 4}}

// operation checks a line that starts with a word that is no keyword and no macro.
func (c *Checker) operation(s *Stmt) {
	n := s.Node
	keyword, at := n.Keyword(), n.Place(n.Word.Span)
	c.addresses = !n.Formulas && keyword != "halt" && directiveArgs[keyword].most == 0
	switch {
	case keyword == "call" && !n.Formulas && len(n.Args) == 1:
		c.macroCall(s)
	case (keyword == "st" || keyword == "stb") && !n.Formulas && len(n.Args) == 2:
		c.macroStore(s)
	case forms[keyword] != "":
		c.machine(s)
	case keyword == "title" || keyword == "id" || keyword == "button" || keyword == "revision":
		c.report.Errorf(at, "%s belongs at the top level, outside any block", keyword)
	default:
		c.unknownOperation(n)
	}
	c.addresses = false
}

func (c *Checker) unknownOperation(n *check.Node) {
	at, name := n.Place(n.Word.Span), n.Word.Text
	_, isFunction := functions[n.Keyword()]
	switch s := c.names.Find(name, n.Scope); {
	case s != nil && s.Kind == check.SymbolConst && s.Node == nil && s.Value.Kind == check.Invalid: // from a when that had an error
	case s.IsCode() || isFunction && n.Formulas && isa.Lookup(n.Keyword()) == nil:
		c.report.Errorf(at, "a call needs brackets right after the name, as in %s(…)", name)
	case n.Keyword() == "call":
		c.report.Errorf(at, "a func needs no call; write the name and its brackets, as in f(x)")
	case isa.Lookup(n.Keyword()) != nil && !n.Formulas:
		c.report.Errorf(at, "%s is an instruction, which a func cannot hold; use this macro in a proc, or write it in formulas", name)
	case isa.Lookup(n.Keyword()) != nil:
		c.report.Errorf(at, "%s is an instruction, which a func cannot hold; write a formula such as x = y + 1, or put it in a proc", name)
	case s == nil && check.BuiltinType(name) != nil || s != nil && s.Kind == check.SymbolStruct:
		c.report.Errorf(at, "to declare a local, write: local name: %s", name)
	case s != nil:
		c.report.Errorf(at, "%s is %s, and does nothing by itself; to assign to it, write: %[1]s = value", name, s.Kind)
	case c.explainForeign(n.Word, n.Scope, "there is no %s; %s", foreignStatements):
	default:
		statements := []string{"local", "return", "if", "match", "while", "loop", "for", "break", "continue", "wait", "halt", "copy", "fill", "load", "expect"}
		c.names.Undefined(n.Word, n.Scope, "unknown statement %s%s", statements, check.SymbolMacro)
	}
}

func (c *Checker) machine(s *Stmt) {
	n := s.Node
	keyword, fits := n.Keyword(), false
	s.Kind = Machine
	for _, op := range isa.Lookup(keyword) {
		if len(op.Info().Operands) == len(n.Args) {
			s.Op, fits = op, true
		}
	}
	if args, isDirective := directiveArgs[keyword]; isDirective {
		c.needTests(n)
		s.Kind, s.Op, fits = Directive, isa.Brk, len(n.Args) >= args.least && len(n.Args) <= args.most
	}
	if !fits {
		c.report.Errorf(n.Place(n.Word.Span), `%s cannot take %s; write "%s"`, keyword, diag.Count(len(n.Args), "operand"), forms[keyword])
		return
	}
	for _, e := range n.Args {
		s.Values = append(s.Values, c.convertible(c.expr(e, n.Scope), check.WordType, "an operand of ", keyword))
	}
	if s.Op == isa.Copy || s.Op == isa.Load || s.Op == isa.LoadPart {
		c.checkAssetUse(s.Op, s.Values[1])
	}
	c.live = c.live && s.Op.FallsThrough()
}

// checkAssetUse catches an asset's number that is taken for an address, and the reverse.
func (c *Checker) checkAssetUse(op isa.Op, from *Expr) {
	if from.Op != Number || from.Symbol == nil {
		return
	}
	switch isAsset := from.Symbol.Kind == check.SymbolAsset; {
	case isAsset && op == isa.Copy:
		c.report.Errorf(from.at(), "%s is an asset, which has no address; load brings it in", from.Text())
	case !isAsset && op != isa.Copy:
		c.report.Errorf(from.at(), "%s is %s, not an asset; copy moves what is in memory", from.Text(), from.Symbol.Kind)
	}
}

// The rest is for the lines of macros that are written as for a proc.

func (c *Checker) macroCall(s *Stmt) {
	e, sc := s.Node.Args[0], s.Node.Scope
	if followed, _ := c.names.Follow(e, sc); followed.Kind != syntax.ExprApply {
		e = &syntax.Expr{Span: e.Span, Kind: syntax.ExprApply, Args: []*syntax.Expr{e}}
	}
	c.callLine(s, e)
}

func (c *Checker) macroStore(s *Stmt) {
	n := s.Node
	target, x := c.writable(c.expr(n.Args[0], n.Scope)), c.expr(n.Args[1], n.Scope)
	if written, _ := c.names.Follow(n.Args[0], n.Scope); target.Op == Load && written.Kind == syntax.ExprMemory {
		target.Stored, target.Type = check.WordType, check.WordType
		if n.Keyword() == "stb" {
			target.Stored = check.ByteType
		}
	}
	if target.Record {
		c.report.Errorf(target.at(), "%s stores one number, but %s is %s", n.Keyword(), target.Text(), target.described())
	} else if target.Op != Invalid {
		s.Kind, s.Targets, s.Values = Assign, []*Expr{target}, []*Expr{c.assignableTo(x, target)}
	}
}

// memory checks [address], which reads a byte if that is what lies there, and else a word.
func (c *Checker) memory(e *syntax.Expr, sc *check.Scope) *Expr {
	c.names.Spend(int(e.End-e.Start), sc.At(e.Span)) // what is inside may be checked twice
	addresses := c.addresses
	c.addresses = false
	x := c.expr(e.Args[0], sc)
	if x.Op != Load || x.scope != sc {
		c.addresses = true
		x = c.place(c.convertible(c.expr(e.Args[0], sc), check.WordType, "", "an address"), check.WordType, nil)
		x.Volatile = true
	} else if x.Kind().Wide() {
		x.Stored, x.Type = check.WordType, check.WordType
	}
	c.addresses = addresses
	return x
}

var branchOperators = map[isa.Op]syntax.TokenKind{
	isa.Beq: syntax.Equal, isa.Bne: syntax.NotEqual, isa.Bany: syntax.And, isa.Bnone: syntax.And,
	isa.Blt: syntax.Less, isa.Ble: syntax.LessEqual, isa.Bgt: syntax.Greater, isa.Bge: syntax.GreaterEqual,
	isa.Bltu: syntax.Less, isa.Bleu: syntax.LessEqual, isa.Bgtu: syntax.Greater, isa.Bgeu: syntax.GreaterEqual,
}

// procCondition checks a condition that was parsed as a proc's.
func (c *Checker) procCondition(cond syntax.Cond, sc *check.Scope) (either *Expr) {
	join := func(op syntax.TokenKind, x, y *Expr) *Expr {
		if x == nil {
			return y
		}
		return c.like(x, c.logic(op, x, y))
	}
	for _, row := range cond {
		var all *Expr
		for _, test := range row {
			x, y := c.expr(test.Left, sc), c.expr(test.Right, sc)
			if test.Branch >= isa.Bltu && test.Branch <= isa.Bgeu {
				x, y = c.convert(c.typed(x), check.WordType), c.convert(c.typed(y), check.WordType)
			}
			whole := &syntax.Expr{Span: test.Left.To(test.Right.Span)}
			result := c.binary(branchOperators[test.Branch], x, y, sc.At(whole.Span))
			result.source, result.scope = whole, sc
			if test.Branch == isa.Bnone {
				result = c.like(result, c.node(Expr{Op: Not, X: c.truth(result), Type: check.SwordType}))
			}
			all = join(syntax.AndAnd, all, result)
		}
		either = join(syntax.OrOr, either, all)
	}
	return c.truth(either)
}

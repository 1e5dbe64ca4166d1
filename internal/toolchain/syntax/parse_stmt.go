package syntax

import (
	"strings"
)

// keywords maps each word that starts a statement of its own shape to that shape.
var keywords = map[string]StmtKind{
	"include": Include, "const": Const, "enum": Enum, "var": Var, "save": Save, "local": Local,
	"data": Data, "asset": Asset, "struct": Struct, "macro": Macro, "proc": Proc, "test": Test,
	"if": If, "when": When, "while": While, "loop": Loop, "for": For, "repeat": Repeat,
	"break": Break, "continue": Continue, "return": Return, "expect": Expect,
}

// statement parses a label, a line, or a block.
func (p *parser) statement() *Stmt {
	first := p.next
	s, outer := &Stmt{Span: p.peek().Span, Parts: &noParts}, p.formulas
	var inside blockParser
	switch {
	case p.atFunc():
		inside = p.funcHead(s)
	case p.formulas:
		inside = p.formulaHead(s)
	case p.kindAt(0) == Dot && p.kindAt(1) == Ident || p.kindAt(0) == Ident && p.kindAt(1) == Colon:
		p.label(s)
		return s
	default:
		p.firstWord(s, "an instruction")
		inside = p.head(s)
	}
	s.Span, s.Formulas = p.since(s.Span), p.formulas
	if inside != nil {
		p.forgiveOpener()
	}
	p.finishLine(s, first)
	p.refuseExcess(s)
	if inside != nil {
		inside(p, s)
	}
	p.formulas = outer
	return s
}

// blockParser parses the lines of a block that follow its first.
type blockParser func(*parser, *Stmt)

// firstWord reads the word that gives a statement its kind.
func (p *parser) firstWord(s *Stmt, wanted string) {
	first := p.next
	if p.peek().Kind != Ident {
		p.failExpecting(wanted)
	}
	s.Word = p.word()
	if !p.Macros[s.Word.Text] && (p.peek().Kind != LBrace || p.formulas) {
		lower := strings.ToLower(s.Word.Text)
		s.Kind = keywords[lower]
		p.tokens[first].keyword = s.Kind != Op && !p.Macros[lower]
	}
}

func (p *parser) label(s *Stmt) {
	s.Kind, s.Size, s.Parts = Label, 1, new(Parts)
	if p.peek().Kind == Dot {
		s.Name = p.localLabel()
	} else {
		s.Name = p.newName()
	}
	p.expect(Colon)
	s.Span = p.since(s.Span)
	if p.peek().Kind == Newline {
		s.Bad = p.endLine()
	}
}

// head parses the rest of a statement's first line. For a block, it returns
// what parses the other lines.
func (p *parser) head(s *Stmt) blockParser {
	if s.Kind == Op && strings.EqualFold(s.Word.Text, "button") && p.kindAt(0) == Ident && p.kindAt(1) == String {
		s.Args = []*Expr{p.expr(), p.expr()}
		return nil
	} else if s.Kind == Op {
		p.operands(s)
		return nil
	}
	s.Parts = new(Parts)
	switch s.Kind {
	case Include:
		s.Args = []*Expr{p.stringLiteral("a file's name in quotes")}
	case Const, Enum, Var, Save, Local:
		s.Decls = p.decls(s.Kind)
	case Return, Break, Continue:
		if s.Kind == Return && p.peek().Kind != Newline && !(p.atWord("if") && p.kindAt(1) != Newline && p.kindAt(1) != Comma) {
			s.Args = p.exprs()
		}
		if p.acceptWord("if") {
			p.guard(s)
		}
	case Expect:
		p.guard(s)
	case Data:
		return p.dataHead(s)
	case Asset:
		return p.assetHead(s)
	case Struct:
		s.Name = p.newName()
		return (*parser).fields
	case If, When:
		s.Arms = []Arm{p.armHead(s.Kind)}
		return func(p *parser, s *Stmt) { p.block(s, func() { p.arms(s) }) }
	case Macro:
		p.bodyHead(s)
		return (*parser).macroBody
	default:
		p.bodyHead(s)
		return (*parser).body
	}
	return nil
}

func (p *parser) bodyHead(s *Stmt) {
	switch s.Kind {
	case Macro, Proc:
		s.Name = p.newName()
		if s.Kind == Macro && (s.Name.Text == "end" || s.Name.Text == "else" || s.Name.Text == "macro") {
			p.fail(s.Name.Span, "a macro cannot be called %s", s.Name.Text)
		}
		if p.acceptTight(LParen) && !p.accept(RParen) {
			s.Decls = p.decls(s.Kind)
			p.expect(RParen)
		}
		if s.Kind == Proc && p.accept(Arrow) {
			for more := true; more; more = p.accept(Comma) {
				s.Results = append(s.Results, p.typeExpr())
			}
		}
	case Test:
		s.Name = p.stringLiteral("the test's name in quotes").Name
	case While:
		p.guard(s)
	case For:
		if p.formulas {
			p.formulaFor(s)
			break
		}
		s.Name = p.newName()
		p.expect(Comma)
		s.Args = p.exprs()
		if len(s.Args) != 2 {
			p.fail(p.since(s.Span), "for takes a name and two bounds, as in: for i, 0, 10")
		}
	case Repeat:
		s.Args = []*Expr{p.expr()}
		if p.accept(Comma) {
			s.Name = p.newName()
		}
	}
}

// guard parses a statement's condition.
func (p *parser) guard(s *Stmt) {
	if p.formulas {
		s.Test = p.condition()
	} else {
		s.Cond = p.cond()
	}
}

func (p *parser) operands(s *Stmt) {
	if p.peek().Kind == Newline {
		return
	}
	if p.peek().Kind == LParen && p.peek().Start == s.Word.End && p.looksLikeArguments() {
		p.fail(s.Word.Span, `write "call %s(…)" for a proc, and no brackets for a macro`, s.Word.Text)
	}
	if p.peek().Kind == Assign || p.peek().Kind == Update {
		p.fail(p.peek().Span, "only a func has assignment; elsewhere mov sets a register, st a variable, and const names a value")
	}
	s.Args = p.exprs()
	if next := p.peek().Kind; next >= Ident && next <= String {
		p.failExpecting("a comma")
	}
}

// looksLikeArguments reports whether the brackets ahead hold nothing, or a list.
func (p *parser) looksLikeArguments() bool {
	for ahead := 1; p.kindAt(ahead) > Newline && p.kindAt(ahead) != LParen; ahead++ {
		if kind := p.kindAt(ahead); kind == Comma || kind == RParen {
			return kind == Comma || ahead == 1
		}
	}
	return false
}

func (p *parser) dataHead(s *Stmt) blockParser {
	s.Name = p.newName()
	if p.peek().Kind == Newline && !p.failed {
		return (*parser).body
	}
	p.expect(Colon)
	s.Type = p.typeExpr()
	p.expect(Assign)
	if !p.failed && p.kindAt(0) == Newline && p.nextLineHoldsValues() {
		p.accept(Newline)
	}
	s.Args = p.exprs()
	return nil
}

// nextLineHoldsValues tells values from a statement, so that forgotten values are one error in their own line.
func (p *parser) nextLineHoldsValues() bool {
	if p.kindAt(1) != Ident {
		return p.kindAt(1) != EOF
	}
	second := p.kindAt(2)
	if second <= Newline {
		return !strings.EqualFold(p.Source(p.tokens[p.next+1].Span), "end")
	}
	return second != Colon && (second < Ident || second > String)
}

func (p *parser) assetHead(s *Stmt) blockParser {
	s.Name = p.newName()
	p.expect(Assign)
	if p.peek().Kind != Ident {
		p.failExpecting(`a kind of asset, such as image("art.png")`)
	}
	kind := p.word()
	s.Type = &Expr{Span: kind.Span, Kind: ExprName, Name: kind}
	if p.acceptTight(LParen) {
		s.Args = p.exprsUntil(RParen)
	}
	switch strings.ToLower(kind.Text) {
	case "data":
		return (*parser).body
	case "tiles", "base64":
		return (*parser).rows
	}
	return nil
}

func (p *parser) rows(s *Stmt) {
	p.block(s, func() {
		for p.peek().Kind != EOF && p.peek().Kind != Ident {
			text := p.stringLiteral("a row in quotes")
			s.Body = append(s.Body, &Stmt{Span: text.Span, Kind: Row, Args: []*Expr{text}, Parts: &noParts})
			p.finishLine(s, p.next)
		}
	})
}

func (p *parser) fields(s *Stmt) {
	p.block(s, func() {
		for p.peek().Kind != EOF && !p.atKeyword("end") {
			if _, isKeyword := keywords[p.Source(p.peek().Span)]; isKeyword && (p.kindAt(1) == Ident || p.kindAt(1) == String) {
				return
			}
			first := p.next
			s.Decls = append(s.Decls, p.decls(Struct)...)
			p.finishLine(s, first)
		}
	})
}

// decls parses a list of names, with the types or values that their statement takes.
func (p *parser) decls(kind StmtKind) (list []Decl) {
	needsType := kind == Var || kind == Save || kind == Struct
	untyped := 0 // the first of the names that share the next type
	for more := true; more; more = p.accept(Comma) {
		var decl Decl
		if kind == Struct && p.peek().Kind == Ident {
			decl.Name = p.word()
		} else {
			decl.Name = p.newName()
		}
		if p.failed {
			return list
		}
		switch {
		case kind == Const, kind == Enum && p.peek().Kind == Assign:
			p.expect(Assign)
			decl.Value = p.expr()
		case kind != Enum && kind != Macro && p.accept(Colon):
			decl.Type = p.typeExpr()
			for ; needsType && untyped < len(list); untyped++ {
				list[untyped].Type = decl.Type
			}
			untyped = len(list) + 1
		}
		if kind == Local && p.formulas && p.accept(Assign) {
			decl.Value = p.expr()
			p.explainListOfValues(len(list) > 0 && list[len(list)-1].Value == nil)
		}
		list = append(list, decl)
	}
	if p.peek().Kind == Assign && (kind == Var || kind == Save) && untyped < len(list) {
		p.fail(p.peek().Span, `a variable takes a type and no first value, as in "var lives: sword"; it starts at 0, so set it in code`)
	} else if p.peek().Kind == Assign && (kind == Var || kind == Save || kind == Local) {
		p.fail(p.peek().Span, "a variable takes no first value: set it in code, or declare constant data with data")
	} else if needsType && untyped < len(list) {
		p.failExpecting(`":" and a type`)
	}
	return list
}

func (p *parser) word() Name {
	token := p.take()
	if token.Kind != Ident {
		return Name{Span: token.Span}
	}
	return Name{token.Span, p.Source(token.Span)}
}

// newName parses the name that a statement defines.
func (p *parser) newName() Name {
	token := p.peek()
	if token.Kind != Ident {
		p.failExpecting("a name")
	} else if _, isRegister := Register(p.Source(token.Span)); isRegister {
		p.fail(token.Span, "%s is a register, and cannot name anything else", p.Source(token.Span))
	}
	return p.word()
}

func (p *parser) localLabel() Name {
	dot := p.take()
	if p.peek().Kind != Ident || p.peek().Start != dot.End {
		p.fail(dot.Span, "expected a label's name right after the dot")
	}
	p.take()
	span := p.since(dot.Span)
	return Name{span, p.Source(span)}
}

func (p *parser) stringLiteral(wanted string) *Expr {
	if p.peek().Kind != String {
		p.failExpecting(wanted)
	}
	return p.primary()
}

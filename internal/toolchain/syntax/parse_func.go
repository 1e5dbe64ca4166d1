package syntax

import (
	"slices"
	"strings"
)

// atFunc reports whether a func or a test func starts here.
func (p *parser) atFunc() bool {
	if p.kindAt(1) != Ident || p.dialect == withoutFuncs {
		return false
	}
	return p.atWord("func") && !p.atMacro() || p.atWord("test") && p.isWord(p.next+1, "func") && p.kindAt(2) == String || p.atForeignFunc()
}

func (p *parser) atMacro() bool { return p.Macros[p.Source(p.peek().Span)] }

func (p *parser) funcHead(s *Stmt) blockParser {
	if p.atForeignFunc() {
		p.errorf(p.peek().Span, "write func, not %s", p.Source(p.peek().Span))
	}
	s.Kind, s.Parts = Proc, new(Parts)
	if p.atWord("test") {
		s.Kind = Test
	}
	p.tokens[p.next].keyword = true
	s.Word, p.formulas = p.word(), true
	if s.Kind == Test {
		p.acceptWord("func")
	}
	p.bodyHead(s)
	return (*parser).body
}

// macroBody reads a macro's lines as instructions or, if they cannot be that, as formulas.
func (p *parser) macroBody(s *Stmt) {
	before, errors := *p, len(p.Errors)
	p.body(s)
	if len(p.Errors) == errors || p.gaveUp || p.retrying || p.repairs > before.repairs || slices.ContainsFunc(p.open, isMacro) {
		return
	}
	again, file, macro := before, *p.File, *s
	file.Errors, macro.Parts = nil, new(*s.Parts)
	again.File, again.open, again.formulas, again.retrying = &file, slices.Clone(p.open), true, true
	again.body(&macro)
	// Whichever reading has fewer errors is the one that the author meant.
	if len(file.Errors) < len(p.Errors)-errors {
		p.Errors = append(p.Errors[:errors], file.Errors...)
		p.next, p.suspect = again.next, again.suspect
		*s = macro
		s.Formulas = true
	}
}

func isMacro(s *Stmt) bool { return s.Kind == Macro }

// formulaHead parses the first line of a statement in a func.
func (p *parser) formulaHead(s *Stmt) blockParser {
	p.explainLineStart()
	if p.atAssignment() || p.atCall() {
		p.assignmentOrCall(s)
		return nil
	}
	if p.kindAt(1) != Newline && !p.atMacro() && p.atWord("match") {
		s.Kind, s.Parts = Match, new(Parts)
		p.tokens[p.next].keyword = true
		s.Word = p.word()
		s.Args = []*Expr{p.expr()}
		return func(p *parser, s *Stmt) { p.block(s, func() { p.cases(s) }) }
	}
	p.firstWord(s, "a statement")
	switch s.Kind {
	case Const, Enum, Var, Save, Data, Asset, Struct, Macro, Proc, Test:
		p.formulas = false // a declaration reads the same everywhere
	}
	return p.head(s)
}

// atAssignment reports whether the line starts with a place, and not with a keyword or a macro.
func (p *parser) atAssignment() bool {
	if p.peek().Kind != Ident {
		return false
	}
	switch p.kindAt(1) {
	case Assign, Update, Comma:
		return true
	case Dot, LBracket:
		return p.touchesNext()
	case Plus, Minus:
		return p.touchesNext() && p.kindAt(2) == p.kindAt(1)
	}
	return false
}

// bracketKeywords are those that a bracket may follow at once.
var bracketKeywords = []string{"if", "while", "return", "expect", "when", "case"}

func (p *parser) atCall() bool {
	return p.peek().Kind == Ident && p.kindAt(1) == LParen && p.touchesNext() && !slices.ContainsFunc(bracketKeywords, p.atWord)
}

func (p *parser) assignmentOrCall(s *Stmt) {
	s.Word = Name{p.peek().Span, p.Source(p.peek().Span)}
	s.Kind, s.Parts = Assignment, new(Parts)
	for more := true; more; more = p.accept(Comma) {
		s.Targets = append(s.Targets, p.unary())
	}
	p.explainDoubledSign()
	s.Operator = p.peek()
	switch {
	case p.accept(Assign):
		s.Args = p.exprs()
	case p.accept(Update):
		s.Operator.Kind, _ = nextToken(strings.TrimSuffix(p.Source(s.Operator.Span), "="))
		s.Args = p.exprs()
		if len(s.Targets) > 1 || len(s.Args) > 1 {
			p.fail(s.Operator.Span, "%s takes one place and one value", p.Source(s.Operator.Span))
		}
	case len(s.Targets) == 1 && s.Targets[0].Kind == ExprApply:
		s.Kind, s.Args, s.Targets = Call, s.Targets, nil
	default:
		p.failExpecting(`"=" and a value`)
	}
}

// formulaFor parses what follows the for of a func.
func (p *parser) formulaFor(s *Stmt) {
	const forms = `write "for i, 0, 10" to count from 0 to 9, or "for t in things" to visit each element`
	if p.peek().Kind == LParen {
		p.fail(p.peek().Span, forms)
	}
	s.Name = p.newName()
	if p.acceptWord("in") {
		s.Kind = Each
		if p.kindAt(1) == LParen && (p.atWord("range") || p.atWord("pairs") || p.atWord("ipairs") || p.atWord("all")) {
			p.fail(p.peek().Span, forms)
		}
		s.Args = []*Expr{p.expr()}
		return
	}
	if !p.accept(Comma) {
		p.fail(p.peek().Span, forms)
	}
	s.Args = p.exprs()
	if len(s.Args) != 2 {
		p.fail(p.since(s.Span), forms)
	}
}

// atCase reports whether a case of the innermost block starts here.
func (p *parser) atCase() bool {
	return p.formulas && p.atKeyword("case") && len(p.open) > 0 && p.open[len(p.open)-1].Kind == Match
}

func (p *parser) cases(s *Stmt) {
	if early := p.statements(); len(early) > 0 {
		p.errorf(early[0].Span, "a match holds only cases: write \"case VALUE\" above this line")
	}
	for more := true; more && (p.atCase() || p.atKeyword("else")); {
		first, arm := p.next, Arm{Span: p.peek().Span}
		more = !p.acceptWord("else")
		if more {
			p.acceptWord("case")
			arm.Values = p.exprs()
		}
		arm.Span = p.since(arm.Span)
		p.forgiveOpener()
		p.finishLine(s, first)
		arm.Body = p.statements()
		s.Arms = append(s.Arms, arm)
	}
}

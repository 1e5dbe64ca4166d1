package syntax

import (
	"errors"
	"strings"
)

// Query is an expression that was typed into the debugger.
type Query struct {
	*File
	Expr *Expr
}

// ParseQuery reads one expression. It also takes &x, *x and x->field, and the forms of a
// condition (and, or, !&, u<), which it rewrites as plain operators.
func ParseQuery(text string) (Query, error) {
	file := &File{Text: text}
	p := parser{File: file, tokens: file.scan(), query: true}
	query := Query{file, p.expr()}
	if p.peek().Kind == Assign {
		p.fail(p.peek().Span, "a single = does not compare; did you mean ==?")
	}
	p.endLine()
	if p.peek().Kind != EOF {
		p.fail(p.peek().Span, "an expression takes one line")
	}
	if len(file.Errors) > 0 {
		return Query{}, errors.New(file.Errors[0].Message)
	}
	return query, nil
}

// CutAssignment splits "place = value" at its first = sign.
func CutAssignment(text string) (place, value string, found bool) {
	for _, token := range (&File{Text: text}).scan() {
		if token.Kind == Assign {
			return strings.TrimSpace(text[:token.Start]), strings.TrimSpace(text[token.End:]), true
		}
	}
	return text, "", false
}

// acceptArrow takes the -> by which C, and so gdb, reaches a field.
func (p *parser) acceptArrow() bool {
	return p.query && p.kindAt(1) == Greater && p.accept(Minus) && p.accept(Greater)
}

func (p *parser) alternatives() *Expr { return p.joined("or", OrOr, p.requirements) }

func (p *parser) requirements() *Expr { return p.joined("and", AndAnd, p.test) }

func (p *parser) joined(word string, op TokenKind, part func() *Expr) *Expr {
	chain := &Expr{Kind: ExprChain, Args: []*Expr{part()}}
	for p.atWord(word) {
		chain.Ops = append(chain.Ops, Token{Span: p.take().Span, Kind: op})
		chain.Args = append(chain.Args, part())
	}
	if len(chain.Ops) == 0 {
		return chain.Args[0]
	}
	chain.Span = p.since(chain.Args[0].Span)
	return chain
}

func (p *parser) test() *Expr {
	left := p.binary(1)
	if p.accept(NotAnd) {
		return withNumber(pair(left, And, p.binary(1)), Equal, 0)
	}
	if _, compares := unsignedBranches[p.kindAt(1)]; compares && p.acceptWord("u") {
		op := p.take().Kind
		return pair(withNumber(left, And, 0xFFFF), op, withNumber(p.binary(1), And, 0xFFFF))
	}
	return left
}

func pair(left *Expr, op TokenKind, right *Expr) *Expr {
	span := left.To(right.Span)
	return &Expr{Span: span, Kind: ExprChain, Args: []*Expr{left, right}, Ops: []Token{{Span: span, Kind: op}}}
}

func withNumber(left *Expr, op TokenKind, n int64) *Expr {
	return pair(left, op, &Expr{Span: left.Span, Number: n})
}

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

// ParseQuery reads one expression. It takes a func's formulas, and also [x], *x,
// x->field, registers and the u< of a proc's condition.
func ParseQuery(text string) (Query, error) { return parseQuery(text, false) }

// ParseCondition is like ParseQuery, but reads a & X | Y and its like as a proc's if does.
func ParseCondition(text string) (Query, error) { return parseQuery(text, true) }

func parseQuery(text string, openMasks bool) (Query, error) {
	file := &File{Text: text}
	p := parser{File: file, tokens: file.scan(), query: true, openMasks: openMasks}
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

// maskTest parses "a & MASK" if that is a whole part of a condition, and otherwise nothing.
func (p *parser) maskTest() *Expr {
	start := p.next
	if left := p.unary(); p.accept(And) {
		mask := p.binary(comparing + 1)
		if p.peek().Kind.precedence() != comparing && p.peek().Kind != NotAnd && !p.atWord("u") {
			return pair(left, And, mask)
		}
	}
	p.next = start
	return nil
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

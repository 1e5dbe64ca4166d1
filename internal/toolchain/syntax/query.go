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

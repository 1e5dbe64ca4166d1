package syntax

import (
	"slices"
	"strconv"
	"strings"
)

// The levels of a formula that bind more loosely than Go's operators: or, and, not.

func (p *parser) alternatives() *Expr { return p.joined("or", OrOr, (*parser).requirements) }

func (p *parser) requirements() *Expr { return p.joined("and", AndAnd, (*parser).negation) }

func (p *parser) joined(word string, op TokenKind, part func(*parser) *Expr) *Expr {
	first := part(p)
	if !p.atWord(word) && p.peek().Kind != op {
		return first
	}
	chain := &Expr{Kind: ExprChain, Args: []*Expr{first}}
	for token := p.peek(); p.acceptWord(word) || p.accept(op); token = p.peek() {
		chain.Ops = append(chain.Ops, Token{Span: token.Span, Kind: op})
		chain.Args = append(chain.Args, part(p))
	}
	chain.Span = p.since(first.Span)
	return chain
}

func (p *parser) negation() *Expr {
	token, next := p.peek(), p.kindAt(1)
	startsValue := Ident <= next && next <= String || next == LParen || next == Not || p.formulas && (next == Minus || next == Xor)
	if !startsValue || !p.acceptWord("not") {
		return p.test()
	}
	p.deeper()
	operand := p.negation()
	p.exprDepth--
	return &Expr{Span: p.since(token.Span), Kind: ExprUnary, Ops: []Token{{Span: token.Span, Kind: Not}}, Args: []*Expr{operand}}
}

// test also takes the comparisons that only a proc's condition has, and rewrites them as plain operators.
func (p *parser) test() *Expr {
	if p.openMasks && p.exprDepth == 0 {
		if test := p.maskTest(); test != nil {
			return test
		}
	}
	lowest := comparing
	if p.query {
		lowest = 1
	}
	left := p.binary(lowest)
	if p.accept(NotAnd) {
		return withNumber(pair(left, And, p.binary(lowest)), Equal, 0)
	}
	if _, compares := unsignedBranches[p.kindAt(1)]; !compares || !p.atWord("u") {
		return left
	}
	if p.formulas {
		p.fail(p.peek().Span, "a func compares true values and needs no u; to compare as unsigned, write word(a) < word(b)")
	}
	p.take()
	op := p.take().Kind
	return pair(withNumber(left, And, 0xFFFF), op, withNumber(p.binary(lowest), And, 0xFFFF))
}

func pair(left *Expr, op TokenKind, right *Expr) *Expr {
	span := left.To(right.Span)
	return &Expr{Span: span, Kind: ExprChain, Args: []*Expr{left, right}, Ops: []Token{{Span: span, Kind: op}}}
}

func withNumber(left *Expr, op TokenKind, n int64) *Expr {
	return pair(left, op, &Expr{Span: left.Span, Number: n})
}

// condition parses the formula after an if, a while or an expect.
func (p *parser) condition() *Expr {
	e := p.expr()
	if p.peek().Kind == Assign {
		p.fail(p.peek().Span, "write == to compare")
	}
	p.refuseOpenMask(e)
	return e
}

// refuseOpenMask refuses a & X | Y and its like. A proc's if takes all that follows the & as the mask.
func (p *parser) refuseOpenMask(e *Expr) {
	if e.Grouped || len(e.Ops) == 0 {
		return
	}
	switch level := e.Ops[0].Kind.precedence(); {
	case e.Kind == ExprUnary && e.Ops[0].Kind != Not:
	case level < comparing:
		for _, part := range e.Args {
			p.refuseOpenMask(part)
		}
	case level == comparing:
		p.refuseOpenMask(e.Args[0])
	case level < highestPrecedence && startsWithMask(e.Args[0]),
		startsWithMask(e) && slices.ContainsFunc(e.Ops, func(op Token) bool { return op.Kind != And && op.Kind != AndNot }):
		p.fail(e.Span, "this needs brackets, as a proc's if would read it differently: write a & (X | Y) for one mask, or (a & X) | Y")
	}
}

func startsWithMask(e *Expr) bool { return e.Kind == ExprChain && !e.Grouped && e.Ops[0].Kind == And }

func (p *parser) atFormat() bool {
	return p.kindAt(1) == String && p.Source(p.peek().Span) == "f" && p.touchesNext()
}

// touchesNext reports whether no space follows the next token.
func (p *parser) touchesNext() bool { return p.tokens[p.next].End == p.tokens[p.next+1].Start }

// format parses f"text {value} text". A brace that is text is written twice.
func (p *parser) format(e *Expr) {
	p.take()
	p.tighten()
	quoted := p.take()
	e.Kind = ExprFormat
	for at, end := quoted.Start+1, quoted.End-1; at < end && !p.failed; {
		rest := p.Text[at:end]
		length := int32(strings.IndexAny(rest, "{}"))
		if length < 0 {
			length = end - at
		}
		switch {
		case length > 0:
			e.Args = append(e.Args, p.formatText(Span{at, at + length}))
		case strings.HasPrefix(rest, "{{"), strings.HasPrefix(rest, "}}"):
			e.Args = append(e.Args, p.formatText(Span{at, at + 1}))
			length = 2
		case rest[0] == '}' || !strings.Contains(rest, "}"):
			p.fail(Span{at, at + 1}, "this brace has no partner; to show a brace, write it twice")
		default:
			length = int32(strings.IndexByte(rest, '}')) + 1
			e.Args = append(e.Args, p.insert(Span{at, at + length}))
		}
		at += length
		if len(e.Args) > MaxFuncNodes {
			p.fail(quoted.Span, TooManyFuncNodes)
		}
	}
}

func (p *parser) formatText(at Span) *Expr {
	e := &Expr{Span: at}
	p.unquoteString(e, `"`+p.Source(at)+`"`)
	return e
}

// widestInsert is the greatest width that a value in a format can ask for.
const widestInsert = 64

// insert parses {value} or {value:width}.
func (p *parser) insert(at Span) *Expr {
	e := &Expr{Span: at, Kind: ExprInsert, Name: Name{at, " "}}
	value, width, hasWidth := strings.Cut(p.Text[at.Start+1:at.End-1], ":")
	if strings.Contains(value, ";") {
		p.fail(at, "a value in a format cannot hold a ;")
		return e
	}
	inner := parser{File: p.File, tokens: p.scanPart(int(at.Start+1), int(at.Start+1)+len(value)), formulas: true, exprDepth: p.exprDepth}
	if strings.TrimSpace(value) == "" {
		p.fail(at, "write a value between the braces, as in {score}")
		return e
	}
	e.Args = []*Expr{inner.expr()}
	if inner.peek().Kind > Newline {
		inner.failExpecting(`"}"`)
	}
	p.failed = inner.failed
	p.inserted += len(inner.tokens) + inner.inserted
	if hasWidth {
		n, err := strconv.ParseUint(width, 10, 8)
		if err != nil || n > widestInsert {
			p.fail(at, "a width is a number up to %d, as in {x:5}, or {x:05} to fill with zeros", widestInsert)
		} else if width[0] == '0' {
			e.Name.Text = "0"
		}
		e.Number = int64(n)
	}
	return e
}

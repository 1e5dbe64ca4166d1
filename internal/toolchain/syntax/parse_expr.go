package syntax

import (
	"errors"
	"strconv"
	"unicode/utf8"

	"kocka/internal/text/number"
	"kocka/vm/isa"
)

func (p *parser) expr() *Expr {
	if p.query {
		return p.alternatives()
	}
	return p.binary(1)
}

func (p *parser) exprs() []*Expr {
	list := []*Expr{p.expr()}
	for p.peek().Kind == Comma {
		if comma := p.take(); p.atWord("end") && p.kindAt(1) == Newline && p.Line(p.peek().Start) > p.Line(comma.Start) {
			p.errorf(comma.Span, "this comma continues the line, but no value follows")
			// Leave the end to its block.
			p.next--
			p.tokens[p.next].Kind, p.failed = Newline, true
			break
		}
		list = append(list, p.expr())
	}
	return list
}

// exprsUntil parses a list in brackets, which may be empty or end in a comma.
func (p *parser) exprsUntil(closer TokenKind) (list []*Expr) {
	for p.peek().Kind != closer {
		list = append(list, p.expr())
		if !p.accept(Comma) {
			break
		}
	}
	p.expect(closer)
	return list
}

// binary parses operators of at least the given precedence. A run of one
// precedence makes one node, so that a long sum is not a deep tree.
func (p *parser) binary(lowest int) *Expr {
	left := p.unary()
	for level := p.peek().Kind.precedence(); level >= lowest; level = p.peek().Kind.precedence() {
		chain := &Expr{Kind: ExprChain, Args: []*Expr{left}}
		for p.peek().Kind.precedence() == level {
			if p.peek().Kind == Slash && p.kindAt(1) == Slash {
				p.failExpecting("a value")
			}
			chain.Ops = append(chain.Ops, p.take())
			chain.Args = append(chain.Args, p.binary(level+1))
		}
		chain.Span = p.since(left.Span)
		left = chain
	}
	return left
}

func (p *parser) deeper() {
	p.exprDepth++
	if p.exprDepth > MaxDepth+1 {
		p.fail(p.peek().Span, "this expression nests deeper than the limit of %d", MaxDepth)
	}
}

func (p *parser) unary() *Expr {
	outer := p.exprDepth
	p.deeper()
	var e *Expr
	switch token := p.peek(); {
	case token.Kind == Plus, token.Kind == Minus, token.Kind == Xor, token.Kind == Not, p.query && (token.Kind == And || token.Kind == Star):
		p.take()
		p.tighten()
		e = &Expr{Kind: ExprUnary, Ops: []Token{token}, Args: []*Expr{p.unary()}}
		e.Span = p.since(token.Span)
	default:
		e = p.postfix(p.primary())
	}
	p.exprDepth = outer
	return e
}

func (p *parser) postfix(e *Expr) *Expr {
	for {
		outer := Expr{}
		switch {
		case p.acceptTight(Dot), p.acceptArrow():
			if p.peek().Kind != Ident {
				p.failExpecting("a field's name")
			}
			outer = Expr{Kind: ExprField, Args: []*Expr{e}, Name: p.word()}
		case p.acceptTight(LBracket):
			outer = Expr{Kind: ExprIndex, Args: []*Expr{e, p.expr()}}
			p.expect(RBracket)
		case p.acceptTight(LParen):
			outer = Expr{Kind: ExprApply, Args: append([]*Expr{e}, p.exprsUntil(RParen)...)}
		default:
			return e
		}
		p.deeper()
		outer.Span = p.since(e.Span)
		e = &outer
	}
}

func (p *parser) typeExpr() *Expr {
	if p.peek().Kind != Ident {
		p.failExpecting("a type, such as word or byte[10]")
	}
	return p.unary()
}

func (p *parser) primary() *Expr {
	token := p.peek()
	e := &Expr{Span: token.Span}
	switch token.Kind {
	case Ident:
		e.Kind, e.Name = ExprName, p.word()
		if reg, isRegister := Register(e.Name.Text); isRegister {
			e.Kind, e.Number, p.regs = ExprRegister, int64(reg), p.regs.With(reg)
			p.tokens[p.next-1].keyword = true
		}
	case Dot:
		e.Kind, e.Name = ExprName, p.localLabel()
	case Number:
		e.Number = p.number(token.Span)
		if p.kindAt(1) == Dot && p.kindAt(2) == Number {
			p.fail(token.To(p.tokens[p.next+2].Span), "numbers are whole; for fractions count in smaller units, as fixed.kasm does")
		}
		p.take()
	case Char, String:
		p.unquote(e, token)
		p.take()
	case LParen:
		p.take()
		e = p.expr()
		if word := p.peek(); p.acceptWord("and") || p.acceptWord("or") {
			p.fail(word.Span, `brackets do not group a condition; "and" binds tighter than "or", and an inner if does the rest`)
		}
		p.expect(RParen)
	case LBracket:
		p.take()
		e.Kind, e.Args = ExprMemory, []*Expr{p.expr()}
		p.expect(RBracket)
	case LBrace:
		p.take()
		e.Kind, e.Args = ExprList, p.exprsUntil(RBrace)
	default:
		p.failExpecting("a value")
	}
	e.Span = p.since(token.Span)
	return e
}

func (p *parser) number(at Span) int64 {
	n, err := number.Int(p.Source(at))
	if errors.Is(err, strconv.ErrRange) {
		p.fail(at, "this number overflows 64 bits")
	} else if err != nil {
		p.fail(at, "%.40s is not a number; numbers look like 42, 0x2A or 0b0010_1010", p.Source(at))
	}
	return n
}

func (p *parser) unquote(e *Expr, token Token) {
	source := p.Source(token.Span)
	if !utf8.ValidString(source) {
		p.fail(token.Span, "this text is not UTF-8; save the file as UTF-8")
	} else if token.Kind == Char {
		r, _, rest, err := strconv.UnquoteChar(source[1:], '\'')
		e.Number = int64(r)
		if err != nil || rest != "'" {
			p.fail(token.Span, `single quotes hold one character, as 'A' or '\n'; a string takes double quotes`)
		}
	} else {
		text, err := strconv.Unquote(source)
		e.Kind, e.Name = ExprString, Name{token.Span, text}
		if err != nil {
			p.fail(token.Span, `this string has an unknown escape; the escapes are Go's, such as \n, \", \\ and \x7F`)
		}
	}
}

var (
	signedBranches = map[TokenKind]isa.Op{
		Equal: isa.Beq, NotEqual: isa.Bne, And: isa.Bany, NotAnd: isa.Bnone,
		Less: isa.Blt, LessEqual: isa.Ble, Greater: isa.Bgt, GreaterEqual: isa.Bge,
	}
	unsignedBranches = map[TokenKind]isa.Op{Less: isa.Bltu, LessEqual: isa.Bleu, Greater: isa.Bgtu, GreaterEqual: isa.Bgeu}
)

func (p *parser) cond() Cond {
	cond := Cond{{p.comparison()}}
	for {
		if p.acceptWord("or") {
			cond = append(cond, nil)
		} else if !p.acceptWord("and") {
			return cond
		}
		cond[len(cond)-1] = append(cond[len(cond)-1], p.comparison())
	}
}

func (p *parser) comparison() Comparison {
	c, branches := Comparison{Left: p.unary()}, signedBranches
	if p.acceptWord("u") {
		branches = unsignedBranches
		p.tighten()
	}
	var found bool
	c.Branch, found = branches[p.peek().Kind]
	switch {
	case p.peek().Kind == Assign:
		p.fail(p.peek().Span, "write == to compare")
	case p.peek().Kind == Newline:
		p.fail(c.Left.Span, "a condition is a comparison without brackets, as in: r1 != 0")
	case !found:
		p.failExpecting("a comparison (== != < <= > >= u< u<= u> u>= & !&)")
	}
	p.take()
	c.Right = p.expr()
	return c
}

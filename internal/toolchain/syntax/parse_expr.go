package syntax

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"kocka/internal/text/number"
	"kocka/vm/isa"
)

func (p *parser) expr() *Expr {
	if p.query || p.formulas {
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
			p.repairs++
			break
		}
		list = append(list, p.expr())
		p.refuseLongList(list)
	}
	return list
}

// exprsUntil parses a list in brackets, which may be empty or end in a comma.
func (p *parser) exprsUntil(closer TokenKind) (list []*Expr) {
	for p.peek().Kind != closer {
		list = append(list, p.expr())
		p.refuseLongList(list)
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
			p.explainDoubledSign()
			chain.Ops = append(chain.Ops, p.take())
			chain.Args = append(chain.Args, p.binary(level+1))
			if p.formulas && len(chain.Args) > MaxFuncNodes {
				p.fail(left.Span, TooManyFuncNodes)
			}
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
	case token.Kind == Plus, token.Kind == Minus, token.Kind == Xor, token.Kind == Not, p.formulas && token.Kind == And, p.query && (token.Kind == And || token.Kind == Star):
		p.explainDoubledSign()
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
		var outer *Expr
		switch {
		case p.acceptTight(Dot), p.query && p.accept(Arrow):
			if p.formulas && p.peek().Kind == Dot {
				p.fail(p.peek().Span, `to join text, write f"{a}{b}"; to count, write: for i, 0, 10`)
			}
			if p.peek().Kind != Ident {
				p.failExpecting("a field's name")
			}
			outer = &Expr{Kind: ExprField, Args: []*Expr{e}, Name: p.word()}
		case p.acceptTight(LBracket):
			outer = &Expr{Kind: ExprIndex, Args: []*Expr{e, p.expr()}}
			p.expect(RBracket)
		case p.acceptTight(LParen):
			outer = &Expr{Kind: ExprApply, Args: append([]*Expr{e}, p.exprsUntil(RParen)...)}
		default:
			return e
		}
		p.deeper()
		outer.Span = p.since(e.Span)
		e = outer
	}
}

func (p *parser) typeExpr() *Expr {
	if p.peek().Kind != Ident {
		p.failExpecting("a type, such as word or byte[10]")
	}
	start := p.peek().Span
	switch {
	case p.kindAt(1) == Ident && p.acceptWord("ref"):
		// So "ref Thing[4]" is four references.
		return p.postfix(&Expr{Kind: ExprRef, Args: []*Expr{p.primary()}, Span: p.since(start)})
	case p.kindAt(1) == Ident && p.acceptWord("pool"):
		room := p.unary()
		if room.Kind != ExprIndex {
			p.fail(room.Span, "a pool says how many records it has room for, as in: pool Rock[32]")
		}
		return &Expr{Kind: ExprPool, Args: []*Expr{room}, Span: p.since(start)}
	}
	return p.unary()
}

// longestReal keeps exact arithmetic on constants quick.
const longestReal = 41

func (p *parser) primary() *Expr {
	token := p.peek()
	e := &Expr{Span: token.Span}
	switch token.Kind {
	case Ident:
		if p.formulas && p.atFormat() {
			p.format(e)
			break
		}
		e.Kind, e.Name = ExprName, p.word()
		if reg, isRegister := Register(e.Name.Text); isRegister {
			if p.formulas {
				p.fail(token.Span, "%s is a register, and a func never names one; use a local, or write this part as a proc", e.Name.Text)
			}
			e.Kind, e.Number, p.regs = ExprRegister, int64(reg), p.regs.With(reg)
			p.tokens[p.next-1].keyword = true
		}
	case Real:
		e.Kind, e.Name = ExprReal, Name{token.Span, strings.ReplaceAll(p.Source(token.Span), "_", "")}
		if strings.Trim(e.Name.Text, "0123456789") != "." || len(e.Name.Text) > longestReal {
			p.fail(token.Span, "%.40s is not a number; a real looks like 1.5, with at most %d digits", p.Source(token.Span), longestReal-1)
		}
		p.take()
	case Dot:
		if p.kindAt(1) == Number {
			p.fail(token.Span, "a real needs a digit before its point, as in 0.5")
		}
		e.Kind, e.Name = ExprName, p.localLabel()
	case Number:
		e.Number = p.number(token.Span)
		p.take()
	case Char:
		p.unquoteChar(e)
		p.take()
	case String:
		p.unquoteString(e, p.Source(token.Span))
		p.take()
	case LParen:
		p.take()
		e = p.expr()
		if word := p.peek(); p.acceptWord("and") || p.acceptWord("or") {
			p.fail(word.Span, `brackets do not group a condition; "and" binds tighter than "or", and an inner if does the rest`)
		}
		p.expect(RParen)
		e.Grouped = true
	case LBracket:
		if p.formulas {
			p.fail(token.Span, "in a func a variable's name is its value, so write x and not [x]; word_at(address) and byte_at(address) read any address")
		}
		p.take()
		e.Kind, e.Args = ExprMemory, []*Expr{p.expr()}
		p.expect(RBracket)
	case LBrace:
		p.take()
		e.Kind, e.Args = ExprList, p.exprsUntil(RBrace)
	default:
		p.explainBrokenFormula()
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

func (p *parser) unquoteChar(e *Expr) {
	source := p.Source(e.Span)
	r, _, rest, err := strconv.UnquoteChar(source[1:], '\'')
	e.Number = int64(r)
	if !utf8.ValidString(source) {
		p.fail(e.Span, notUTF8)
	} else if err != nil || rest != "'" {
		p.fail(e.Span, `single quotes hold one character, as 'A' or '\n'; a string takes double quotes`)
	}
}

const notUTF8 = "this text is not UTF-8; save the file as UTF-8"

func (p *parser) unquoteString(e *Expr, quoted string) {
	text, err := strconv.Unquote(quoted)
	e.Kind, e.Name = ExprString, Name{e.Span, text}
	if !utf8.ValidString(quoted) {
		p.fail(e.Span, notUTF8)
	} else if err != nil {
		p.fail(e.Span, `this string has an unknown escape; the escapes are Go's, such as \n, \", \\ and \x7F`)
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

package syntax

import "slices"

// This file answers habits from Lua, C and Python with what to write instead.
// Where the meaning is clear, the parser goes on as if that had been written.

var (
	foreignFuncs   = []string{"function", "def", "fn", "void", "int", "float"}
	foreignElseIfs = []string{"elseif", "elif", "elsif"}
)

func (p *parser) atForeignFunc() bool {
	return p.dialect == forgiving && p.kindAt(2) == LParen && slices.ContainsFunc(foreignFuncs, p.atWord) && !p.atMacro()
}

func (p *parser) atForeignElseIf() bool {
	return p.formulas && slices.ContainsFunc(foreignElseIfs, p.atKeyword) && !p.atMacro()
}

func (p *parser) atElse() bool { return p.atKeyword("else") || p.atForeignElseIf() }

// acceptElse takes an else, and reports whether it was a word that holds an if too.
func (p *parser) acceptElse() (withIf bool) {
	if p.acceptWord("else") {
		return false
	}
	word := p.take().Span
	p.errorf(word, "write \"else if\", not %s", p.Source(word))
	return true
}

// forgiveOpener takes the then, do, colon or brace that ends the head of a block.
func (p *parser) forgiveOpener() {
	if !p.formulas || p.gaveUp {
		return
	}
	const rule = "a block starts on the next line, and stops at its end"
	switch token := p.peek(); {
	case p.atWord("then"), p.atWord("do"), token.Kind == Colon:
		p.errorf(token.Span, "leave out %q: %s", p.Source(token.Span), rule)
		p.take()
		p.failed = p.peek().Kind != Newline
		p.closeOneLiner()
	case token.Kind == LBrace:
		p.errorf(token.Span, "leave out the braces: %s", rule)
		p.replaceBraces()
	}
}

// closeOneLiner lets the end of a line such as "if a then b = 1 end" close its block.
func (p *parser) closeOneLiner() {
	last := p.next
	for p.tokens[last+1].Kind > Newline {
		last++
	}
	if p.failed && last > p.next && p.isWord(last, "end") && p.mayRepair() {
		p.tokens[last-1].Kind = Newline
	}
}

// mayRepair counts a change to the tokens. Their number is limited, as each may take a pass over the file.
func (p *parser) mayRepair() bool {
	p.repairs++
	return !p.retrying && p.repairs <= maxErrors
}

// replaceBraces makes the brace that is next a line's end, and its partner an end.
func (p *parser) replaceBraces() {
	if !p.mayRepair() {
		p.failed = true
		return
	}
	p.tokens[p.next].Kind = Newline
	for i, depth := p.next, 1; i < len(p.tokens); i++ {
		switch p.tokens[i].Kind {
		case LBrace:
			depth++
		case RBrace:
			depth--
		}
		if depth > 0 {
			continue
		}
		closer := []Token{{Span: p.tokens[i].Span, Kind: Newline}, {Span: p.tokens[i].Span, Kind: braceEnd}}
		if p.isWord(i+1, "else") {
			closer = closer[:1]
		}
		if p.tokens[i-1].Kind == Newline {
			closer = closer[1:]
		}
		p.tokens = slices.Replace(p.tokens, i, i+1, closer...)
		return
	}
}

// explainDoubledSign refuses ++, --, ** and /* in a func.
func (p *parser) explainDoubledSign() {
	token := p.peek()
	if !p.formulas || token.Kind <= Newline || !p.touchesNext() {
		return
	}
	both := token.To(p.tokens[p.next+1].Span)
	switch p.Source(both) {
	case "++":
		p.fail(both, "there is no ++; to add one, write: i += 1")
	case "--":
		p.fail(both, "there is no --; a comment starts with ; and to subtract one, write: i -= 1")
	case "**":
		p.fail(both, "there is no **; to square a number, write: x * x")
	case "/*":
		p.fail(both, "a comment starts with ; and lasts to the end of its line")
	}
}

// explainBrokenFormula refuses a formula that goes on in the next line.
func (p *parser) explainBrokenFormula() {
	if p.formulas && p.peek().Kind == Newline && p.next > 0 && (p.tokens[p.next-1].Kind.precedence() > 0 || p.isWord(p.next-1, "and") || p.isWord(p.next-1, "or")) {
		p.fail(p.peek().Span, "expected a value before the end of the line; only a comma continues a line, so keep a part of a long formula in a local")
	}
}

func (p *parser) explainLineStart() {
	p.explainDoubledSign()
	switch token := p.peek(); {
	case token.Kind == LBracket:
		p.primary()
	case token.Kind == Dot, token.Kind == Ident && p.kindAt(1) == Colon && !p.atWord("loop"):
		p.fail(token.Span, "a func has no labels: use if, while, loop, break and continue; to declare a local, write: local x: word")
	case p.atMacro(), p.atAssignment():
	case p.atWord("repeat") && p.kindAt(1) == Newline:
		p.fail(token.Span, `repeat takes a constant count; to go on until something holds, write a loop with "break if CONDITION"`)
	case p.atWord("case"):
		p.fail(token.Span, "this case belongs to no match")
	case p.atWord("call") && p.kindAt(1) == Ident:
		p.fail(token.Span, "in a func, a call is the name and its brackets: %s(…)", p.Source(p.tokens[p.next+1].Span))
	case p.kindAt(1) == Ident && p.kindAt(2) == Assign && slices.ContainsFunc([]string{"let", "int", "float", "auto", "var"}, p.atWord):
		p.fail(token.Span, "write local, not %s, to declare a variable of this func with its first value", p.Source(token.Span))
	}
}

func (p *parser) explainLineEnd() {
	switch token := p.peek(); {
	case p.atWord("if"):
		p.fail(token.Span, "only break, continue and return can end in an if; put this line inside an if block")
	case token.Kind == Arrow:
		p.fail(token.Span, "write a dot for a field, as in thing.x")
	case token.Kind == Assign && p.tokens[p.next-1].Kind != Ident && p.tokens[p.next-1].Kind > Newline:
		p.fail(token.Span, "an assignment is a statement of its own; write == to compare")
	}
}

// explainListOfValues refuses "local a, b = 1, 2". After several names it refuses a bare name
// too, since "local a, b = x, y" would declare a new y and leave a at 0.
func (p *parser) explainListOfValues(severalNames bool) {
	bare := p.kindAt(2) <= Newline || p.kindAt(2) == Comma
	declares := p.kindAt(1) == Ident && (p.kindAt(2) == Assign || p.kindAt(2) == Colon || bare && !severalNames)
	if p.peek().Kind == Comma && !declares {
		p.fail(p.peek().Span, "each local takes its own value, as in: local a = 1, b = 2")
	}
}

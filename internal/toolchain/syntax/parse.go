package syntax

import (
	"fmt"
	"strings"

	"kocka/vm/isa"
)

type parser struct {
	*File
	tokens []Token
	next   int

	// failed is set from an error to the end of its line. Meanwhile the parser
	// sees only the line's end, so that each rule finishes without more errors.
	failed    bool
	regs      isa.RegSet // those named on this line
	inserted  int        // the tokens in this line's f-strings
	exprDepth int
	query     bool // see [ParseQuery]
	openMasks bool // see [ParseCondition]
	formulas  bool // inside a func
	dialect   dialect
	// retrying is set while a macro is read again as formulas, and repairs counts the changes to tokens.
	retrying bool
	repairs  int

	open    []*Stmt // the blocks that enclose this line
	suspect *Stmt   // the first block whose end was indented less than its head
	gaveUp  bool
	tally   tally
}

// Parse reads a source file. It recovers from errors, line by line.
func Parse(source string) *File { return parse(source).File }

// dialect says which words start a func.
type dialect uint8

const (
	standard dialect = iota
	// withoutFuncs is for a source in which func is a macro from another file.
	withoutFuncs
	// forgiving also takes the words of other languages, to say what to write for them.
	forgiving
)

func parse(source string) *parser {
	text := Normalize(source)
	p := parseIn(standard, text)
	if len(p.Errors) == 0 || p.gaveUp {
		return p
	}
	// A func needs an end and a macro's use has none, so only one reading can be free of errors.
	if plain := parseIn(withoutFuncs, text); len(plain.Errors) == 0 {
		return plain
	}
	return parseIn(forgiving, text)
}

func parseIn(dialect dialect, text string) *parser {
	file := &File{Text: text, Macros: map[string]bool{}}
	p := &parser{File: file, tokens: file.scan(), dialect: dialect}
	for i, token := range p.tokens {
		if token.Kind == Newline && p.isWord(i+1, "macro") {
			p.Macros[p.Source(p.tokens[i+2].Span)] = true
		}
	}
	if p.isWord(0, "macro") {
		p.Macros[p.Source(p.tokens[1].Span)] = true
	}
	for p.peek().Kind != EOF {
		file.Stmts = append(file.Stmts, p.statements()...)
		if token := p.peek(); token.Kind != EOF {
			p.fail(token.Span, "this %s belongs to no block", strings.ToLower(p.Source(token.Span)))
			p.endLine()
		}
	}
	return p
}

func (p *parser) peek() Token {
	if p.failed {
		return Token{Span: p.tokens[p.next].Span, Kind: Newline}
	}
	return p.tokens[p.next]
}

// kindAt returns the kind of the token that lies some way ahead.
func (p *parser) kindAt(ahead int) TokenKind {
	return p.tokens[min(p.next+ahead, len(p.tokens)-1)].Kind
}

func (p *parser) take() Token {
	token := p.peek()
	if token.Kind > Newline {
		p.next++
	}
	return token
}

func (p *parser) accept(kind TokenKind) bool {
	found := p.peek().Kind == kind
	if found {
		p.next++
	}
	return found
}

func (p *parser) isWord(index int, keyword string) bool {
	token := p.tokens[index]
	return token.Kind == Ident && int(token.End-token.Start) == len(keyword) && strings.EqualFold(p.Source(token.Span), keyword)
}

func (p *parser) atWord(keyword string) bool { return !p.failed && p.isWord(p.next, keyword) }

func (p *parser) acceptWord(keyword string) bool {
	found := p.atWord(keyword)
	if found {
		p.tokens[p.next].keyword = true
		p.next++
	}
	return found
}

// acceptTight is accept for a token that clings to the one before it.
func (p *parser) acceptTight(kind TokenKind) bool {
	if p.peek().Kind == kind {
		p.tighten()
	}
	return p.accept(kind)
}

func (p *parser) tighten() { p.tokens[p.next].tight = true }

// since returns the span from start to the last token taken.
func (p *parser) since(start Span) Span {
	return Span{start.Start, max(start.End, p.tokens[max(p.next-1, 0)].End)}
}

func (p *parser) fail(at Span, format string, args ...any) {
	if !p.failed && !p.gaveUp && p.peek().Kind != Illegal {
		p.errorf(at, format, args...)
	}
	p.failed = true
}

// giveUp reports an error, and skips the rest of the file.
func (p *parser) giveUp(at Span, format string, args ...any) {
	p.fail(at, format, args...)
	p.next, p.failed, p.gaveUp = len(p.tokens)-1, false, true
}

func (p *parser) failExpecting(wanted string) {
	switch token := p.peek(); {
	case token.Kind <= Newline:
		end := p.tokens[max(p.next-1, 0)].End
		p.fail(Span{end, end}, "expected %s before the end of the line", wanted)
	case token.Kind == Slash && p.kindAt(1) == Slash:
		p.fail(token.Span, "a comment starts with ;")
	default:
		p.fail(token.Span, "expected %s, found %s", wanted, fmt.Sprintf("%.40s", p.Source(token.Span)))
	}
}

func (p *parser) expect(kind TokenKind) {
	if !p.accept(kind) {
		p.failExpecting(`"` + kind.String() + `"`)
	}
}

// endLine moves to the next line, and reports whether this one had an error.
func (p *parser) endLine() (failed bool) {
	if p.formulas {
		p.explainLineEnd()
	}
	if p.peek().Kind > Newline {
		p.failExpecting("the end of the line")
	}
	failed, p.failed = p.failed, false
	for p.peek().Kind > Newline {
		p.next++
	}
	p.accept(Newline)
	return failed
}

// finishLine ends a line that belongs to s, and began at token first.
func (p *parser) finishLine(s *Stmt, first int) {
	s.Size += int32(p.next-first+p.inserted+2) / 2
	s.Regs |= p.regs
	p.regs, p.inserted = 0, 0
	s.Bad = p.endLine() || s.Bad
}

// statements parses lines up to one that closes a block, or cannot be inside it.
func (p *parser) statements() (list []*Stmt) {
	for p.peek().Kind != EOF && !p.atKeyword("end") && !p.atElse() && !p.atCase() && !p.atOuterBlock() {
		list = append(list, p.statement())
	}
	return list
}

// atKeyword is atWord, except for a label, a field or a row of data of that name.
func (p *parser) atKeyword(keyword string) bool {
	after := p.kindAt(1)
	if p.formulas {
		return p.atWord(keyword) && !p.atAssignment() || keyword == "end" && p.peek().Kind == braceEnd
	}
	return p.atWord(keyword) && after != Colon && after != Comma && after != LBrace
}

// atOuterBlock reports whether a proc or a test starts where none can, which
// means that an end is missing.
func (p *parser) atOuterBlock() bool {
	if !(p.atWord("proc") && p.kindAt(1) == Ident || p.atWord("test") && p.kindAt(1) == String && !p.Macros["test"] || p.atFunc()) {
		return false
	}
	for _, block := range p.open {
		if block.Kind != When && block.Kind != Repeat && block.Kind != Macro {
			return true
		}
	}
	return false
}

// block parses, with inside, the lines that follow the head of s, and then its end.
func (p *parser) block(s *Stmt, inside func()) {
	if len(p.open) == MaxDepth {
		p.giveUp(s.Word.Span, "blocks nest deeper than the limit of %d", MaxDepth)
		return
	}
	if len(p.open) == 0 {
		p.suspect = nil
	}
	p.open = append(p.open, s)
	for inside(); p.atElse() || p.atCase(); p.statements() {
		if p.atCase() {
			p.fail(p.peek().Span, "the else of a match comes after its last case")
		}
		p.fail(p.peek().Span, "this else follows no if or when")
		p.endLine()
	}
	p.open = p.open[:len(p.open)-1]
	s.End = p.peek().Span
	if !p.atKeyword("end") {
		p.reportUnclosed(s)
		return
	}
	if !p.accept(braceEnd) {
		p.acceptWord("end")
	}
	p.endLine()
	if p.suspect == nil && p.indentation(s.End.Start) < p.indentation(s.Start) {
		p.suspect = s
	}
}

// reportUnclosed blames the block that, by the indentation, took another's end.
func (p *parser) reportUnclosed(s *Stmt) {
	last := p.tokens[p.next-1].End
	s.End = Span{last, last}
	if p.suspect != nil && p.suspect.Start > s.Start {
		s, p.suspect = p.suspect, nil
	}
	if !p.gaveUp && !s.Bad {
		p.errorf(s.Word.Span, "this %s is never closed: it needs an end", strings.ToLower(s.Word.Text))
	}
}

func (p *parser) body(s *Stmt) { p.block(s, func() { s.Body = p.statements() }) }

// arms parses the branches of an if or a when, whose first head is in s.Arms.
func (p *parser) arms(s *Stmt) {
	s.Arms[0].Span = s.Span
	for more := true; ; {
		s.Arms[len(s.Arms)-1].Body = p.statements()
		if !more || !p.atElse() {
			return
		}
		first, start := p.next, p.peek().Span
		var arm Arm
		more = p.acceptElse() || p.acceptWord("if") || s.Kind == When && p.acceptWord("when")
		if more {
			arm = p.armHead(s.Kind)
		}
		arm.Span = p.since(start)
		p.forgiveOpener()
		s.Arms = append(s.Arms, arm)
		p.finishLine(s, first)
	}
}

func (p *parser) armHead(kind StmtKind) Arm {
	if kind == When {
		return Arm{Test: p.expr()}
	}
	if p.formulas {
		return Arm{Test: p.condition()}
	}
	return Arm{Cond: p.cond()}
}

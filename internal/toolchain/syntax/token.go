package syntax

// Span is a range of bytes in a file's text.
type Span struct{ Start, End int32 }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }

// TokenKind tells tokens apart. Keywords are plain names, as a word is a
// keyword only where it can be one.
type TokenKind uint8

// The kinds of token.
const (
	EOF TokenKind = iota
	Newline
	Illegal // the scanner has reported it
	Ident
	Number
	Real
	Char
	String
	// Update is an operator and an = sign, such as +=.
	Update
	braceEnd // a } that was meant as an end

	Comma
	Colon
	Dot
	Assign
	Arrow
	LParen
	RParen
	LBracket
	RBracket
	LBrace
	RBrace

	Not
	NotAnd
	OrOr
	AndAnd
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	Plus
	Minus
	Or
	Xor
	Star
	Slash
	Percent
	ShiftLeft
	ShiftRight
	And
	AndNot

	numTokenKinds
)

var spellings = [numTokenKinds]string{
	Comma: ",", Colon: ":", Dot: ".", Assign: "=", Arrow: "->",
	LParen: "(", RParen: ")", LBracket: "[", RBracket: "]", LBrace: "{", RBrace: "}",
	Not: "!", NotAnd: "!&", OrOr: "||", AndAnd: "&&",
	Equal: "==", NotEqual: "!=", Less: "<", LessEqual: "<=", Greater: ">", GreaterEqual: ">=",
	Plus: "+", Minus: "-", Or: "|", Xor: "^",
	Star: "*", Slash: "/", Percent: "%", ShiftLeft: "<<", ShiftRight: ">>", And: "&", AndNot: "&^",
}

func (k TokenKind) String() string { return spellings[k] }

// The precedences that have a name.
const (
	comparing         = 3
	highestPrecedence = 5
)

// precedence is Go's, and 0 for what is no binary operator.
func (k TokenKind) precedence() int {
	switch {
	case k >= Star:
		return highestPrecedence
	case k >= Plus:
		return 4
	case k >= Equal:
		return comparing
	case k == AndAnd:
		return 2
	case k == OrOr:
		return 1
	}
	return 0
}

// Token is a word, a literal or a sign.
type Token struct {
	Span
	Kind TokenKind
	// The parser marks, for the formatter, a token that takes no space before
	// it, and one that it read as a keyword or a register.
	tight, keyword bool
}

package syntax

import (
	"strings"

	"github.com/rivo/uniseg"
)

// The columns of the style.
const (
	mnemonicWidth    = 4
	commentColumn    = 36
	lastSharedColumn = 72  // a longer line does not push its neighbours' comments right
	widestTable      = 120 // a wider one is not lined up
	deepestHang      = 48  // values that start further right continue at the left
)

// line is a line of output. One that is only a comment has no head and no cells.
type line struct {
	start
	// head is all before the operands, and cells are those, each with its comma.
	head    string
	cells   []string
	cellEnd bool
	// growing holds the head or the last cell, and filled is the width so far, so that a long line is not copied for each token.
	growing strings.Builder
	filled  int
	// columns holds where each cell starts and ends in its line of the source, in characters.
	columns [][2]int
	// first is the statement's first line, if this one continues it.
	first *line
	// hang counts the braces, and the =, that ended a line and so indent this one.
	hang int
	// open counts the brackets that were opened within the lines before, and still are.
	open, openAtEnd int
	// parens holds the columns, from the indent, just after the round brackets that are open.
	parens []int
	// under is the column of the call's arguments that this line continues, or 0.
	under int

	blankBefore bool
	comment     string
	// column and commentColumn are where its code and its comment start in the source.
	column, commentColumn int
}

func width(text string) int {
	// Plain ASCII is nearly all there is, and megabytes of it are slow to cut into graphemes.
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return len(text)
	}
	return uniseg.StringWidth(text)
}

func pad(text string, to int) string { return text + strings.Repeat(" ", max(to-width(text), 0)) }

func (l *line) isComment() bool { return l.head == "" && l.cells == nil }

func (l *line) isCall(next Token) bool {
	return l.mayCall && next.Start == l.values && next.Kind == LParen
}

func (l *line) continuation(before, next TokenKind) *line {
	c := &line{start: l.start, first: l, hang: l.hang, open: l.openAtEnd}
	if l.first != nil {
		c.first = l.first
	}
	if before == LBrace {
		c.hang, c.open = c.hang+1, c.open-1
	} else if before == Newline {
		c.hang++
	}
	if next == RBrace && c.open == 0 {
		c.hang, c.open, c.role = c.hang-1, 1, closingLine
	} else if l.role == closingLine {
		c.role = c.first.role
	}
	c.openAtEnd = c.open
	if len(l.parens) > 0 && !l.isTable() {
		c.under = l.indent() + l.parens[len(l.parens)-1]
	} else if l.openAtEnd > 0 {
		c.under = l.under
	}
	return c
}

// add appends a token. Commas outside round brackets end cells.
func (l *line) add(text string, token Token, column int, spaced, outsideParens bool) {
	switch token.Kind {
	case LParen, LBrace:
		l.openAtEnd++
	case RParen, RBrace:
		l.openAtEnd = max(l.openAtEnd-1, 0)
	}
	if spaced && !l.isComment() {
		text = " " + text
	}
	switch {
	case l.first == nil && (l.values == 0 || token.Start < l.values):
		l.head = l.grow(text)
	case l.cells == nil:
		if l.role == instructionLine && l.first == nil {
			l.head = pad(l.head, mnemonicWidth)
		}
		if strings.HasPrefix(text, " ") {
			l.head += " "
		}
		l.filled = width(l.head)
		fallthrough
	case l.cellEnd:
		l.cells, l.columns = append(l.cells, ""), append(l.columns, [2]int{column})
		text = strings.TrimPrefix(text, " ")
		l.growing.Reset()
		fallthrough
	default:
		l.cells[len(l.cells)-1] = l.grow(text)
		l.columns[len(l.cells)-1][1] = column + width(strings.TrimPrefix(text, " "))
		l.cellEnd = token.Kind == Comma && outsideParens
	}
	if token.Kind == RParen && len(l.parens) > 0 {
		l.parens = l.parens[:len(l.parens)-1]
	} else if token.Kind == LParen && !l.isTable() && len(l.cells) <= 1 {
		l.parens = append(l.parens, l.filled)
	}
}

func (l *line) grow(text string) string {
	l.growing.WriteString(text)
	l.filled += width(text)
	return l.growing.String()
}

// indent returns the column at which the line starts.
func (l *line) indent() int {
	base := l.depth * indentWidth
	switch {
	case l.first == nil:
		return base
	case l.under > 0 && l.under <= deepestHang:
		return l.under
	case l.role == closingLine:
		return base + max(l.hang, 0)*indentWidth
	case l.hang > 0:
		return base + l.hang*indentWidth + l.open
	case l.first.cells == nil || base+width(l.first.head) > deepestHang:
		return base + indentWidth
	}
	return base + width(l.first.head) + l.open
}

func (l *line) code() string {
	return strings.TrimRight(strings.Repeat(" ", l.indent())+l.head+strings.Join(l.cells, " "), " ")
}

// render places the comments, and joins the lines.
func render(lines []*line) string {
	code := make([]string, len(lines))
	for i, l := range lines {
		if !l.isComment() {
			code[i] = l.code()
		}
	}
	columns := trailingColumns(lines, code)
	indents := commentIndents(lines)
	var out strings.Builder
	for i, l := range lines {
		if l.blankBefore {
			out.WriteByte('\n')
		}
		switch {
		case l.comment == "":
			out.WriteString(code[i])
		case columns[i] > 0:
			out.WriteString(pad(code[i], columns[i]) + l.comment)
		default:
			out.WriteString(strings.Repeat(" ", indents[i]) + l.comment)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// trailingColumns returns the column of each comment that follows code, or that
// goes on from one that does. Those of one paragraph share theirs.
func trailingColumns(lines []*line, code []string) []int {
	const gap = 2
	columns := make([]int, len(lines))
	for first, end := 0, 0; first < len(lines); first = end {
		shared := commentColumn
		for end = first; end < len(lines) && (end == first || !lines[end].blankBefore); end++ {
			if needed := width(code[end]) + gap; lines[end].comment != "" && needed <= lastSharedColumn {
				shared = max(shared, needed)
			}
		}
		for i := first; i < end; i++ {
			if l := lines[i]; l.comment != "" && !l.isComment() {
				columns[i] = max(shared, width(code[i])+gap)
			} else if l.comment != "" && i > first && l.commentColumn == lines[i-1].commentColumn {
				columns[i] = columns[i-1]
			}
		}
	}
	return columns
}

// commentIndents indents each comment on a line of its own like the code that follows it.
func commentIndents(lines []*line) []int {
	indents, indent := make([]int, len(lines)), 0
	var below *line // the next line of code
	for i := len(lines) - 1; i >= 0; i-- {
		switch l := lines[i]; {
		case l.role == closingLine, l.role == caseLine && l.first == nil:
			below, indent = l, l.indent()+indentWidth
		case !l.isComment():
			below, indent = l, l.indent()
		}
		indents[i] = indent
		// One that the author has lined up with a case is about that case.
		if below != nil && below.role == caseLine && lines[i].commentColumn <= below.column {
			indents[i] = below.indent()
		}
	}
	return indents
}

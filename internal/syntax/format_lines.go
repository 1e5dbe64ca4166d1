package syntax

import (
	"regexp"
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
	// first is the statement's first line, if this one continues it.
	first *line
	// hang counts the braces, and the =, that ended a line and so indent this one.
	hang int
	// open counts the brackets that were opened within the lines before, and still are.
	open, openAtEnd int

	blankBefore   bool
	comment       string
	commentColumn int // in the source
}

func width(text string) int { return uniseg.StringWidth(text) }

func pad(text string, to int) string { return text + strings.Repeat(" ", max(to-width(text), 0)) }

func (l *line) isComment() bool { return l.head == "" && l.cells == nil }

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
	return c
}

// add appends a token. Commas outside round brackets end cells.
func (l *line) add(text string, token Token, spaced, outsideParens bool) {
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
		l.head += text
	case l.cells == nil:
		if l.role == instructionLine && l.first == nil {
			l.head = pad(l.head, mnemonicWidth)
		}
		if strings.HasPrefix(text, " ") {
			l.head += " "
		}
		fallthrough
	case l.cellEnd:
		l.cells, l.cellEnd = append(l.cells, ""), false
		text = strings.TrimPrefix(text, " ")
		fallthrough
	default:
		l.cells[len(l.cells)-1] += text
		l.cellEnd = token.Kind == Comma && outsideParens
	}
}

// indent returns the column at which the line starts.
func (l *line) indent() int {
	base := l.depth * indentWidth
	switch {
	case l.first == nil:
		return base
	case l.hang > 0 || l.role == closingLine:
		if l.role == closingLine {
			return base + max(l.hang, 0)*indentWidth
		}
		return base + l.hang*indentWidth + l.open
	case l.first.cells == nil || base+width(l.first.head) > deepestHang:
		return base + indentWidth
	}
	return base + width(l.first.head) + l.open
}

func (l *line) code() string {
	return strings.TrimRight(strings.Repeat(" ", l.indent())+l.head+strings.Join(l.cells, " "), " ")
}

// runs visits each run of lines of code that belong together. A blank line ends
// a run, and a comment does not.
func runs(lines []*line, together func(before, next *line) bool, visit func([]*line)) {
	var run []*line
	for _, l := range lines {
		if len(run) > 0 && (l.blankBefore || !l.isComment() && !together(run[len(run)-1], l)) {
			visit(run)
			run = nil
		}
		if !l.isComment() {
			run = append(run, l)
		}
	}
	if len(run) > 0 {
		visit(run)
	}
}

// alignFields lines up the types of a struct's fields.
func alignFields(lines []*line) {
	runs(lines, func(before, next *line) bool { return before.role == fieldLine && next.role == fieldLine }, func(run []*line) {
		widest := 0
		for _, l := range run {
			widest = max(widest, width(l.head[:strings.Index(l.head, ":")+1]))
		}
		for _, l := range run {
			if name, typ, found := strings.Cut(l.head, ": "); found && l.role == fieldLine {
				l.head = pad(name+":", widest) + " " + typ
			}
		}
	})
}

// sameTable reports whether two lines are rows of one shape, or parts of one list.
func sameTable(before, next *line) bool {
	switch {
	case before.role != next.role || next.role != rowLine && next.role != listLine || before.cells == nil:
		return false
	case next.first != nil:
		return next.open == before.open && (before.first == nil && next.indent() == before.indent()+width(before.head) ||
			before.first != nil && next.indent() == before.indent())
	}
	return next.role == rowLine && before.first == nil && before.depth == next.depth && len(before.cells) == len(next.cells) &&
		(before.head == next.head || len(next.cells) > 2)
}

var numberCell = regexp.MustCompile(`^(\{*)(-?[0-9]\w*)(\}*,?)$`)

// alignTables lines up columns of data: numbers to the right, all else to the left.
func alignTables(lines []*line) {
	runs(lines, sameTable, func(run []*line) {
		if len(run) < 2 {
			return
		}
		var columns [][]*line // the lines that reach each column
		headWidth := 0
		for _, l := range run {
			for len(columns) < len(l.cells) {
				columns = append(columns, nil)
			}
			for i := range l.cells {
				columns[i] = append(columns[i], l)
			}
			headWidth = max(headWidth, width(l.head))
		}
		aligned, total := make([][]string, len(columns)), headWidth
		for i, column := range columns {
			aligned[i] = alignColumn(column, i)
			total += width(aligned[i][0]) + 1
		}
		if total > widestTable {
			return
		}
		for i, column := range columns {
			for j, l := range column {
				if l.cells[i] = aligned[i][j]; l.first == nil {
					l.head = pad(l.head, headWidth)
				}
			}
		}
	})
}

func alignColumn(lines []*line, index int) []string {
	cells, parts := make([]string, len(lines)), make([][]string, len(lines))
	numeric, widest := true, 0
	for i, l := range lines {
		cells[i], parts[i] = l.cells[index], numberCell.FindStringSubmatch(l.cells[index])
		if numeric = numeric && parts[i] != nil; numeric {
			widest = max(widest, len(parts[i][1]+parts[i][2]))
		}
	}
	for i := 0; numeric && i < len(cells); i++ {
		cells[i] = pad(parts[i][1], widest-len(parts[i][2])) + parts[i][2] + parts[i][3]
	}
	widest = 0
	for _, cell := range cells {
		widest = max(widest, width(cell))
	}
	for i := range cells {
		cells[i] = pad(cells[i], widest)
	}
	return cells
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
	for i := len(lines) - 1; i >= 0; i-- {
		switch l := lines[i]; {
		case l.role == closingLine:
			indent = l.indent() + indentWidth
		case !l.isComment():
			indent = l.indent()
		}
		indents[i] = indent
	}
	return indents
}

package syntax

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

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

// alignDeclarations lines up the types of fields and variables, and the values of constants.
func alignDeclarations(lines []*line) {
	const widestName = 48
	keyword := func(l *line) string { return strings.SplitN(l.head, " ", 2)[0] }
	together := func(before, next *line) bool {
		return before.role == next.role && (next.role == fieldLine || keyword(before) == keyword(next))
	}
	runs(lines, together, func(run []*line) {
		cuts, widest := make([]int, len(run)), 0
		for i, l := range run {
			if l.role == constLine {
				cuts[i] = strings.Index(l.head, " =")
			} else if l.role == fieldLine || l.role == varLine {
				cuts[i] = strings.Index(l.head, ": ") + 1
			}
			if name := width(l.head[:cuts[i]]); name <= widestName {
				widest = max(widest, name)
			}
		}
		for i, l := range run {
			if cuts[i] > 0 {
				l.head = pad(l.head[:cuts[i]], widest) + l.head[cuts[i]:]
			}
		}
	})
}

func (l *line) isTable() bool { return l.cells != nil && (l.role == rowLine || l.role == listLine) }

// sameTable reports whether two lines are rows of one shape, or parts of one list.
func sameTable(before, next *line) bool {
	switch {
	case !before.isTable() || !next.isTable():
		return false
	case next.first != nil:
		return next.indent() == before.indent()+width(before.head)
	}
	return next.role == before.role && before.first == nil && before.depth == next.depth &&
		len(before.cells) == len(next.cells) && !strings.HasSuffix(next.cells[len(next.cells)-1], ",") &&
		(before.head == next.head || len(next.cells) > 2)
}

// alignTables lines up columns of data: numbers to the right, all else to the left.
func alignTables(lines []*line) {
	runs(lines, sameTable, func(run []*line) {
		if !run[0].isTable() {
			return
		}
		var columns [][]*line // the lines that reach each column
		headWidth := 0
		for _, l := range run {
			for i := range l.cells {
				if i == len(columns) {
					columns = append(columns, nil)
				}
				columns[i] = append(columns[i], l)
			}
			headWidth = max(headWidth, width(l.head))
		}
		if len(run) <= 2 && len(columns) <= 2 {
			return // too small to be a table
		}
		aligned, total := make([][]string, len(columns)), headWidth
		for i, endsGroup := range groupEnds(columns) {
			aligned[i] = alignColumn(columns[i], i, endsGroup)
			total += width(aligned[i][0]) + 1
			if total > widestTable {
				return
			}
		}
		for i, column := range columns {
			for j, l := range column {
				l.cells[i] = aligned[i][j]
				if l.first == nil {
					l.head = padHead(l.head, headWidth)
				}
			}
		}
	})
}

// padHead widens "data name: T = " after its colon, and any other head at its end.
func padHead(head string, to int) string {
	if name, rest, found := strings.Cut(head, ":"); found {
		return pad(name+":", to-width(rest)) + rest
	}
	return pad(head, to)
}

// groupEnds reports which columns the source sets off from the next by a wider
// gap, as between pairs. Like a blank line, such a gap is the author's to keep.
func groupEnds(columns [][]*line) []bool {
	ends := make([]bool, len(columns))
	for i := range len(columns) - 1 {
		end, next := 0, math.MaxInt
		for _, l := range columns[i] {
			end = max(end, l.columns[i][1])
		}
		for _, l := range columns[i+1] {
			next = min(next, l.columns[i+1][0])
		}
		ends[i] = next-end >= 2
	}
	if len(columns) < 4 || !slices.Contains(ends[:len(ends)-1], false) {
		clear(ends)
	}
	return ends
}

// numberCell returns a cell that holds one number, then its opening braces, the number and the rest. For any other cell, it returns nil.
func numberCell(cell string) []string {
	inner := strings.TrimLeft(cell, "{")
	number := strings.TrimRight(strings.TrimSuffix(inner, ","), "}")
	digits := strings.TrimPrefix(number, "-")
	endsWord := func(char rune) bool { return char != '_' && !unicode.IsLetter(char) && !unicode.IsDigit(char) }
	if digits == "" || digits[0] < '0' || digits[0] > '9' || strings.ContainsFunc(digits, endsWord) {
		return nil
	}
	return []string{cell, cell[:len(cell)-len(inner)], number, inner[len(number):]}
}

func alignColumn(lines []*line, index int, endsGroup bool) []string {
	const widestCell = widestTable + 1
	cells, parts := make([]string, len(lines)), make([][]string, len(lines))
	numeric, widest := true, 0
	for i, l := range lines {
		cells[i], parts[i] = l.cells[index], numberCell(l.cells[index])
		numeric = numeric && parts[i] != nil
		if numeric {
			widest = min(max(widest, len(parts[i][1]+parts[i][2])), widestCell)
		}
	}
	for i := 0; numeric && i < len(cells); i++ {
		cells[i] = pad(parts[i][1], widest-len(parts[i][2])) + parts[i][2] + parts[i][3]
	}
	widest = 0
	for i, cell := range cells {
		if index+1 < len(lines[i].cells) {
			widest = min(max(widest, width(cell)), widestCell)
		}
	}
	if endsGroup {
		widest++
	}
	for i := range cells {
		cells[i] = pad(cells[i], widest)
	}
	return cells
}

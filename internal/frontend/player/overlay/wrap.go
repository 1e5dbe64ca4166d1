package overlay

import (
	"strings"
	"unicode/utf8"
)

// columnsOf returns the width of a line of text, in characters.
func columnsOf(line string) int { return utf8.RuneCountInString(line) }

// cutRow returns the first row of text, of at most columns characters, and the
// rest. A long line breaks at a space if there is one in its second half.
func cutRow(text string, columns int) (row, rest string) {
	column, space := 0, -1
	for i, char := range text {
		if char == '\n' {
			return text[:i], text[i+1:]
		}
		if char == ' ' && column > columns/2 {
			space = i
		}
		column++
		if column <= columns {
			continue
		}
		if space < 0 {
			return text[:i], text[i:]
		}
		return text[:space], strings.TrimLeft(text[space:], " ")
	}
	return text, ""
}

// measure returns the size of text in characters, once it is wrapped.
func measure(text string, columns int) (width, rows int) {
	for row := ""; text != ""; rows++ {
		row, text = cutRow(text, columns)
		width = max(width, columnsOf(row))
	}
	return width, rows
}

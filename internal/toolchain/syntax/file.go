// Package syntax scans, parses and formats Kocka assembly. It knows one file
// at a time, and nothing of what names mean.
package syntax

import (
	"fmt"
	"slices"
	"strings"
)

// Limits on one file.
const (
	MaxDepth  = 256 // of expressions, and of blocks
	maxErrors = 101 // one more than is ever shown
)

// File is a parsed source file. After an error it holds all that could be understood.
type File struct {
	// Text has LF line ends and no byte-order mark.
	Text     string
	Stmts    []*Stmt
	Comments []Span
	Errors   []Error
	// Macros holds the names of its macros, which hide keywords.
	Macros map[string]bool

	lineStarts []int32
}

// Error is a mistake in the syntax.
type Error struct {
	Span
	Message string
}

// Normalize drops a byte-order mark, and makes every line end in LF alone.
func Normalize(source string) string {
	source = strings.ReplaceAll(strings.TrimPrefix(source, "\uFEFF"), "\r\n", "\n")
	return strings.ReplaceAll(source, "\r", "\n")
}

// Plain returns a file that is not assembly, so that a diagnostic can point into it.
func Plain(text string) *File {
	f := &File{Text: Normalize(text), lineStarts: []int32{0}}
	for i := range len(f.Text) {
		if f.Text[i] == '\n' {
			f.lineStarts = append(f.lineStarts, int32(i+1))
		}
	}
	return f
}

// Source returns the text of a span.
func (f *File) Source(s Span) string { return f.Text[s.Start:s.End] }

// Line returns the number, from 1, of the line that holds an offset.
func (f *File) Line(offset int32) int {
	index, exact := slices.BinarySearch(f.lineStarts, offset)
	if exact {
		return index + 1
	}
	return index
}

// LineSpan returns a line without its end.
func (f *File) LineSpan(line int) Span {
	if line < len(f.lineStarts) {
		return Span{f.lineStarts[line-1], f.lineStarts[line] - 1}
	}
	return Span{f.lineStarts[line-1], int32(len(f.Text))}
}

// indentation returns how many blanks begin the line that holds an offset.
func (f *File) indentation(offset int32) int {
	line := f.Source(f.LineSpan(f.Line(offset)))
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

func (f *File) errorf(at Span, format string, args ...any) {
	if len(f.Errors) < maxErrors {
		f.Errors = append(f.Errors, Error{at, fmt.Sprintf(format, args...)})
	}
}

// All yields every statement, and after each block those inside it.
func (f *File) All(yield func(*Stmt) bool) { all(f.Stmts, yield) }

func all(stmts []*Stmt, yield func(*Stmt) bool) bool {
	for _, stmt := range stmts {
		if !yield(stmt) || !all(stmt.Body, yield) {
			return false
		}
		for _, arm := range stmt.Arms {
			if !all(arm.Body, yield) {
				return false
			}
		}
	}
	return true
}

// TopLevel yields the statements that stand outside any block, except that it looks into every arm of a when.
func (f *File) TopLevel(yield func(*Stmt) bool) { topLevel(f.Stmts, yield) }

func topLevel(stmts []*Stmt, yield func(*Stmt) bool) bool {
	for _, stmt := range stmts {
		if !yield(stmt) {
			return false
		}
		for i := 0; stmt.Kind == When && i < len(stmt.Arms); i++ {
			if !topLevel(stmt.Arms[i].Body, yield) {
				return false
			}
		}
	}
	return true
}

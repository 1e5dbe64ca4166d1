package asm

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"kocka/internal/text/plain"
	"kocka/internal/toolchain/diag"
)

// Severity says whether a diagnostic stops the build.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string { return [...]string{"error", "warning"}[s] }

// Location is a stretch of one line of source.
type Location struct {
	// File is a path from the project's root or, if Library is set, within the library.
	File    string
	Library bool
	// Line counts from 1. It is 0 where the whole file is meant.
	Line int
	// Text is the line, and Text[Start:End] the stretch.
	Text       string
	Start, End int
}

// Column returns where the stretch starts, in characters from 1.
func (l Location) Column() int { return utf8.RuneCountInString(l.Text[:l.Start]) + 1 }

// String returns "file:line:column", safe to show in a terminal.
func (l Location) String() string {
	name := plain.Line(l.File)
	if l.Library {
		name = "<library>/" + name
	}
	if l.Line == 0 {
		return name
	}
	return fmt.Sprintf("%s:%d:%d", name, l.Line, l.Column())
}

// excerpt returns the line, cut short if it is long, over a caret.
func (l Location) excerpt() string {
	const margin = 120 // bytes
	if l.Line == 0 {
		return ""
	}
	before, after := l.Text[:l.Start], l.Text[l.Start:]
	if len(before) > margin {
		before = "…" + strings.ToValidUTF8(before[len(before)-margin:], "")
	}
	if len(after) > margin {
		after = strings.ToValidUTF8(after[:margin], "") + "…"
	}
	var padding []string
	for run := range strings.SplitSeq(plain.Text(before), "\t") {
		padding = append(padding, strings.Repeat(" ", uniseg.StringWidth(run)))
	}
	return plain.Text(before+after) + "\n" + strings.Join(padding, "\t") + "^\n"
}

// Diagnostic is an error or a warning.
type Diagnostic struct {
	Location
	Severity Severity
	Message  string
	// Notes point at related places, and then at the macros and includes that
	// led here, innermost first.
	Notes []Note
}

// Note is a place that helps to explain a diagnostic.
type Note struct {
	Location
	Message string
}

// String returns the diagnostic as lines that are safe to show in a terminal.
func (d Diagnostic) String() string {
	text := fmt.Sprintf("%s: %s: %s\n%s", d.Location, d.Severity, plain.Line(d.Message), d.excerpt())
	for _, note := range d.Notes {
		text += fmt.Sprintf("%s: note: %s\n", note.Location, plain.Line(note.Message))
	}
	return text
}

// Diagnostics is what a build reports, in order of file and line.
type Diagnostics []Diagnostic

// HasErrors reports whether any diagnostic is an error.
func (list Diagnostics) HasErrors() bool {
	return slices.ContainsFunc(list, func(d Diagnostic) bool { return d.Severity == Error })
}

func (list Diagnostics) String() string {
	var text strings.Builder
	for _, d := range list {
		text.WriteString(d.String())
	}
	return text.String()
}

// sorted returns what was reported, in order of file and line.
func sorted(report *diag.Reporter) (list Diagnostics) {
	for _, d := range report.Sorted() {
		public := Diagnostic{Location: Location(d.Location), Severity: Severity(d.Severity), Message: d.Message}
		for _, note := range d.Notes {
			public.Notes = append(public.Notes, Note{Location(note.Location), note.Message})
		}
		list = append(list, public)
	}
	return list
}

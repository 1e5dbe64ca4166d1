package diag

import (
	"fmt"

	"kocka/cart"
	"kocka/internal/toolchain/syntax"
)

// Path names a file of the project or of the library.
type Path struct {
	Name    string
	Library bool
}

// File is a parsed source file of a build.
type File struct {
	Path
	*syntax.File
	// Index counts the files in the order in which they were included.
	Index int
	// IncludedAt is zero for the main file.
	IncludedAt Place
}

// Place is a span of source in one expansion. A built-in name has the zero Place.
type Place struct {
	File *File
	// Use is the innermost macro that the span comes from, or nil.
	Use  *MacroUse
	Span syntax.Span
}

// MacroUse is one expansion of a macro.
type MacroUse struct {
	Macro string
	// At is the line that uses the macro, and Definition is the macro's name.
	At, Definition Place
	Depth          int
}

// Outermost returns the statement that the author wrote: the place itself, or
// the outermost use of the macro that it lies in.
func (p Place) Outermost() Place {
	for p.Use != nil {
		p = p.Use.At
	}
	return p
}

// InLibrary reports whether a line of the library led to the place.
func (p Place) InLibrary() bool { return p.File != nil && p.Outermost().File.Library }

// Location returns the part of the place that is on its first line.
func (p Place) Location() Location {
	line := p.File.Line(p.Span.Start)
	whole := p.File.LineSpan(line)
	start, end := p.Span.Start-whole.Start, min(p.Span.End, whole.End)-whole.Start
	return Location{p.File.Name, p.File.Library, line, p.File.Source(whole), int(start), int(end)}
}

// Pos returns the place's line, as debug information gives it.
func (p Place) Pos() cart.Pos { return cart.Pos{File: p.File.Index, Line: p.File.Line(p.Span.Start)} }

// Note returns the place as the only note of a diagnostic.
func (p Place) Note(message string) []Note { return []Note{{p.Location(), message}} }

// Quote returns the source of a place, cut short if it is long.
func (p Place) Quote() string {
	const most = 60
	text := p.File.Source(p.Span)
	if short := fmt.Sprintf("%.*s", most, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

// chain returns the uses of macros, and then the includes, that led to a place.
func (p Place) chain() (notes []Note) {
	for repeats := 1; p.Use != nil; p = p.Use.At {
		if outer := p.Use.At.Use; outer != nil && outer.At.Span == p.Use.At.Span && outer.Definition == p.Use.Definition {
			repeats++
			continue
		}
		message := fmt.Sprintf("in macro %s, used here", p.Use.Macro)
		if repeats > 1 {
			message += fmt.Sprintf(" %d times over", repeats)
		}
		notes = append(notes, p.Use.At.Note(message)...)
		repeats = 1
	}
	for file := p.File; file.IncludedAt.File != nil; file = file.IncludedAt.File {
		notes = append(notes, file.IncludedAt.Note(file.Name+" is included here")...)
	}
	return notes
}

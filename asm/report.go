package asm

import (
	"cmp"
	"fmt"
	"slices"

	"kocka/internal/toolchain/syntax"
)

// place is a span of source in one expansion, whose scope knows the file and
// what led there.
type place struct {
	scope *scope
	span  syntax.Span
}

// outermost returns the statement that the author wrote: the place itself, or
// the outermost use of the macro that it lies in.
func (p place) outermost() place {
	for p.scope.use != nil {
		p = p.scope.use.at
	}
	return p
}

func (p place) location() Location { return p.scope.file.location(p.span) }

// reporter gathers diagnostics.
type reporter struct {
	reports  []report
	reported map[reportKey]bool
	errors   int
	// stopped is set once a limit is passed, after which nothing more is worth doing.
	stopped bool
	// muted is set once the build is over, while an index looks at what it left out.
	muted bool
}

type report struct {
	Diagnostic
	file int
}

// reportKey allows one report for a place in each statement that the author
// wrote, however often it is repeated or evaluated.
type reportKey struct {
	file, useFile   *sourceFile
	start, useStart int32
}

func (a *assembler) errorf(at place, format string, args ...any) {
	a.report(Error, at, nil, format, args...)
}

func (a *assembler) warnf(at place, format string, args ...any) {
	a.report(Warning, at, nil, format, args...)
}

// stopf reports an error that ends the build.
func (a *assembler) stopf(at place, format string, args ...any) {
	delete(a.reported, at.reportKey())
	a.errorf(at, format, args...)
	a.stopped = true
}

func (p place) reportKey() reportKey {
	use := p.outermost()
	return reportKey{p.scope.file, use.scope.file, p.span.Start, use.span.Start}
}

// isNews reports whether a diagnostic at this place would be shown.
func (a *assembler) isNews(at place) bool {
	return !a.stopped && !a.muted && !a.reported[at.reportKey()]
}

func (a *assembler) report(severity Severity, at place, notes []Note, format string, args ...any) {
	if !a.isNews(at) {
		return
	}
	a.reported[at.reportKey()] = true
	if len(a.reports) == MaxDiagnostics {
		last := &a.reports[MaxDiagnostics-1]
		last.Notes = append(last.Notes, Note{
			Location{File: a.files[0].name},
			fmt.Sprintf("there are more, but the limit is %d diagnostics", MaxDiagnostics),
		})
		last.file, a.stopped = MaxFiles, true
		if severity == Error && a.errors == 0 {
			last.Diagnostic = Diagnostic{at.location(), Error, fmt.Sprintf(format, args...), last.Notes[len(last.Notes)-1:]}
			a.errors++
		}
		return
	}
	if severity == Error {
		a.errors++
	}
	diagnostic := Diagnostic{at.location(), severity, fmt.Sprintf(format, args...), append(notes, at.scope.chain()...)}
	a.reports = append(a.reports, report{diagnostic, at.scope.file.index})
}

// fileErrorf reports an error that belongs to no line.
func (a *assembler) fileErrorf(file, format string, args ...any) {
	if !a.stopped && len(a.reports) < MaxDiagnostics {
		a.reports = append(a.reports, report{Diagnostic: Diagnostic{Location: Location{File: file}, Message: fmt.Sprintf(format, args...)}})
		a.errors++
	}
}

// chain returns the uses of macros, and then the includes, that led to a scope.
func (s *scope) chain() (notes []Note) {
	for repeats := 1; s.use != nil; s = s.use.at.scope {
		outer := s.use.at.scope.use
		if outer != nil && outer.at.span == s.use.at.span && outer.macro == s.use.macro {
			repeats++
			continue
		}
		message := fmt.Sprintf("in macro %s, used here", s.use.macro.name)
		if repeats > 1 {
			message += fmt.Sprintf(" %d times over", repeats)
		}
		notes, repeats = append(notes, Note{s.use.at.location(), message}), 1
	}
	for file := s.file; file.includedAt.scope != nil; file = file.includedAt.scope.file {
		notes = append(notes, Note{file.includedAt.location(), file.name + " is included here"})
	}
	return notes
}

func (r *reporter) sortedDiagnostics() (list Diagnostics) {
	slices.SortStableFunc(r.reports, func(x, y report) int {
		return cmp.Or(x.file-y.file, x.Line-y.Line, x.Start-y.Start)
	})
	for _, report := range r.reports {
		list = append(list, report.Diagnostic)
	}
	return list
}

// count returns "1 thing" or "n things".
func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// quote returns the source of a place, cut short if it is long.
func (p place) quote() string {
	const most = 60
	text := p.scope.file.Source(p.span)
	if short := fmt.Sprintf("%.*s", most, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

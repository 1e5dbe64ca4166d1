package diag

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// MaxDiagnostics is how many diagnostics a build reports before it stops.
const MaxDiagnostics = 100

// Reporter gathers the diagnostics of one build. The zero value is ready to use.
type Reporter struct {
	// Errors counts the errors so far.
	Errors int
	// Stopped is set once a limit is passed, after which nothing more is worth doing.
	Stopped bool

	reports  []report
	reported map[reportKey]Severity
	muted    bool
}

type report struct {
	Diagnostic
	file int
}

// reportKey allows one report for a place in each statement that the author
// wrote, however often it is repeated or evaluated.
type reportKey struct {
	file, useFile   *File
	start, useStart int32
}

func (p Place) key() reportKey {
	use := p.Outermost()
	return reportKey{p.File, use.File, p.Span.Start, use.Span.Start}
}

// Errorf reports an error.
func (r *Reporter) Errorf(at Place, format string, args ...any) {
	r.Add(Error, at, nil, format, args...)
}

// Warnf reports a warning.
func (r *Reporter) Warnf(at Place, format string, args ...any) {
	r.Add(Warning, at, nil, format, args...)
}

// Stopf reports an error that ends the build.
func (r *Reporter) Stopf(at Place, format string, args ...any) {
	delete(r.reported, at.key())
	r.Errorf(at, format, args...)
	r.Stopped = true
}

// IsNew reports whether an error at this place would be shown. A warning never hides an error.
func (r *Reporter) IsNew(at Place) bool {
	earlier, found := r.reported[at.key()]
	return !r.Stopped && !r.muted && (!found || earlier == Warning)
}

// Silence drops later diagnostics at a place, unless they are more severe.
func (r *Reporter) Silence(at Place, severity Severity) {
	if r.reported == nil {
		r.reported = map[reportKey]Severity{}
	}
	r.reported[at.key()] = severity
}

// Add reports a diagnostic, unless its place has one already.
func (r *Reporter) Add(severity Severity, at Place, notes []Note, format string, args ...any) {
	if !r.IsNew(at) || severity == Warning && r.reported[at.key()] == Warning {
		return
	}
	r.Silence(at, severity)
	diagnostic := Diagnostic{at.Location(), severity, fmt.Sprintf(format, args...), append(notes, at.chain()...)}
	if severity == Error {
		r.Errors++
	}
	if len(r.reports) < MaxDiagnostics {
		r.reports = append(r.reports, report{diagnostic, at.File.Index})
		return
	}
	last, main := &r.reports[MaxDiagnostics-1], at.Outermost().File
	for main.IncludedAt.File != nil {
		main = main.IncludedAt.File
	}
	if severity == Error && r.Errors == 1 {
		last.Diagnostic = diagnostic // a build that fails must show an error
	}
	more := fmt.Sprintf("there are more, but the limit is %d diagnostics", MaxDiagnostics)
	last.Notes = append(last.Notes, Note{Location{File: main.Name}, more})
	last.file, r.Stopped = math.MaxInt32, true
}

// FileErrorf reports an error that belongs to no line.
func (r *Reporter) FileErrorf(file, format string, args ...any) {
	if !r.Stopped {
		r.reports = append(r.reports, report{Diagnostic: Diagnostic{Location: Location{File: file}, Message: fmt.Sprintf(format, args...)}})
		r.Errors++
	}
}

// SyntaxErrors reports what the parser found wrong with a file.
func (r *Reporter) SyntaxErrors(file *File) {
	for _, err := range file.Errors {
		r.Errorf(Place{File: file, Span: err.Span}, "%s", err.Message)
	}
}

// Mute drops all later diagnostics, so that an editor can look at what a build
// left out. Too many errors no longer stop the work, but any other limit does.
func (r *Reporter) Mute() {
	r.muted = true
	r.Stopped = r.Stopped && len(r.reports) < MaxDiagnostics
}

// Sorted returns the diagnostics in order of file and line.
func (r *Reporter) Sorted() (list []Diagnostic) {
	slices.SortStableFunc(r.reports, func(x, y report) int {
		return cmp.Or(x.file-y.file, x.Line-y.Line, x.Start-y.Start)
	})
	for _, report := range r.reports {
		list = append(list, report.Diagnostic)
	}
	return list
}

// Count returns "1 thing" or "n things".
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

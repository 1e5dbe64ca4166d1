// Package diag holds what every stage of the assembler needs to report a problem:
// places in the source, and the reporter that gathers diagnostics. Package asm
// has the public form of a diagnostic, and prints it.
package diag

// Severity says whether a diagnostic stops the build.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

// Location is the stretch Text[Start:End] of one line of source.
type Location struct {
	File       string
	Library    bool
	Line       int
	Text       string
	Start, End int
}

// Note is a message about a place.
type Note struct {
	Location
	Message string
}

// Diagnostic is an error or a warning.
type Diagnostic struct {
	Location
	Severity Severity
	Message  string
	Notes    []Note
}

package asm

import (
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/source"
	"kocka/internal/toolchain/syntax"
)

// Format returns a source file in the one style, which assembles to the same
// code and data. For a file with syntax errors it returns those instead, under
// the given name.
func Format(name string, text []byte) ([]byte, Diagnostics) {
	if len(text) > MaxSourceSize {
		return nil, Diagnostics{{Location: Location{File: name}, Message: source.ErrSourceSize.Error()}}
	}
	formatted, bad := syntax.Format(string(text))
	if bad == nil {
		return []byte(formatted), nil
	}
	var report diag.Reporter
	report.SyntaxErrors(&diag.File{Path: diag.Path{Name: name}, File: bad})
	return nil, sorted(&report)
}

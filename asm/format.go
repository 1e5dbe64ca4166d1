package asm

import (
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/source"
	"kocka/internal/toolchain/syntax"
)

// Format returns a source file in the one style, which assembles to the same
// code and data. For a file with syntax errors it returns those instead, under
// the given name.
//
// It puts mnemonics in lower case only in a whole program, which is a file with
// a main and no include. Elsewhere "Wait" could be another file's macro.
func Format(name string, text []byte) ([]byte, Diagnostics) {
	if !source.Fits(text) {
		return nil, Diagnostics{{Location: Location{File: name}, Message: source.ErrSourceSize.Error()}}
	}
	if source.IsAppleDouble(text) {
		return nil, Diagnostics{{Location: Location{File: name}, Message: source.ErrAppleDouble.Error()}}
	}
	formatted, bad := syntax.Format(string(text), false)
	if bad != nil {
		var report diag.Reporter
		report.SyntaxErrors(&diag.File{Path: diag.Path{Name: name}, File: bad})
		return nil, sorted(&report)
	}
	result := []byte(formatted)
	if !source.Fits(result) {
		return nil, Diagnostics{{Location: Location{File: name}, Message: "after formatting, " + source.ErrSourceSize.Error()}}
	}
	return result, nil
}

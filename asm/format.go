package asm

import "kocka/internal/toolchain/syntax"

// Format returns a source file in the one style, which assembles to the same
// code and data. For a file with syntax errors it returns those instead, under
// the given name.
func Format(name string, source []byte) ([]byte, Diagnostics) {
	if len(source) > MaxSourceSize {
		return nil, Diagnostics{{Location: Location{File: name}, Message: errSourceSize.Error()}}
	}
	formatted, bad := syntax.Format(string(source))
	if bad == nil {
		return []byte(formatted), nil
	}
	a := newAssembler(nil, Options{})
	a.reportSyntax(a.addFile(fileKey{name: name}, bad))
	return nil, a.sortedDiagnostics()
}

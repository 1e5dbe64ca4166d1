package service

import (
	"slices"

	"kocka/asm"
	"kocka/roms"
)

// Options returns those for any build of the project. A worker's builds share what they have parsed.
func (e *Engine) Options() asm.Options { return asm.Options{Library: roms.Library, Cache: &e.parsed} }

// FirstError returns why a build has given no cartridge.
func FirstError(list asm.Diagnostics) asm.Diagnostic {
	return list[slices.IndexFunc(list, func(d asm.Diagnostic) bool { return d.Severity == asm.Error })]
}

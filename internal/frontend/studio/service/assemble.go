package service

import (
	"fmt"
	"slices"

	"kocka/asm"
	"kocka/internal/toolchain/project"
	"kocka/roms"
)

// Options returns those for any build of the project. A worker's builds share what they have parsed.
func (e *Engine) Options() asm.Options { return asm.Options{Library: roms.Library, Cache: &e.parsed} }

// FirstError returns why a build has given no cartridge.
func FirstError(list asm.Diagnostics) asm.Diagnostic {
	return list[slices.IndexFunc(list, func(d asm.Diagnostic) bool { return d.Severity == asm.Error })]
}

// BuildTests builds the project with its tests, or returns its first error.
func (e *Engine) BuildTests() (*asm.Program, error) {
	options := e.Options()
	options.Tests = true
	program := asm.Build(e.Files.Snapshot(), project.MainFile, options)
	if program.Cartridge == nil {
		first := FirstError(program.Diagnostics)
		return nil, fmt.Errorf("%s: %s", first.Location, first.Message)
	}
	return program, nil
}

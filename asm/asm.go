// Package asm turns Kocka assembly into cartridges, and cartridges back into
// assembly. It reads sources through an [fs.FS], always from the caller's goroutine, and
// keeps no state between calls, except in a [Cache] that it is given.
package asm

import (
	"io/fs"

	"kocka/cart"
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/link"
	"kocka/internal/toolchain/lint"
	"kocka/internal/toolchain/lower"
	"kocka/internal/toolchain/regalloc"
	"kocka/internal/toolchain/source"
	"kocka/vm/isa"
)

// The limits on a source.
const (
	MaxSourceSize   = source.MaxSize // bytes, of all files together
	MaxFiles        = source.MaxFiles
	MaxIncludeDepth = source.MaxIncludeDepth
	MaxMacroDepth   = check.MaxMacroDepth
	MaxNodes        = check.MaxNodes // after expansion
	MaxDiagnostics  = diag.MaxDiagnostics
)

// Options adjusts a build. The zero value makes a normal one, without a library.
type Options struct {
	// Library holds the files that an include falls back to. It may be nil.
	Library fs.FS
	// Defines are constants from outside. Each replaces a const of its name.
	Defines map[string]int64
	// Tests keeps the test blocks, and lets the source go without a main.
	Tests bool
	// Cache, unless it is nil, spares the build from parsing the files that an earlier one has parsed.
	Cache *Cache
	// Twin asks for [Program.Twin].
	Twin bool
}

// Cache makes it quicker to build a project again and again, and changes no result.
// Its zero value is ready to use, and goroutines may share it.
type Cache struct{ files source.Cache }

// Program is all that a build finds out.
type Program struct {
	// Cartridge is nil if Diagnostics has errors.
	Cartridge   *cart.Cartridge
	Diagnostics Diagnostics
	// Inputs are the paths of the project that the build read or looked for.
	Inputs []string
	// Twin is the same program with all its code, data and assets at other addresses. A word that differs
	// between the two as they run is an address, which hot reload must know. It is nil if there is no room for it.
	Twin *cart.Cartridge

	// HasMain is false for a library that was built for its tests.
	HasMain bool
	Tests   []Test
	// Directives says what each brk that stands for an expect, a hold or a frames means.
	Directives map[isa.CodeAddr]*Directive
}

// Assemble builds the cartridge whose main file has the given path in fsys.
// The cartridge is nil if the diagnostics have errors.
func Assemble(fsys fs.FS, main string, options Options) (*cart.Cartridge, Diagnostics) {
	program := Build(fsys, main, options)
	return program.Cartridge, program.Diagnostics
}

// Build is [Assemble] for tools, which also want the tests or the files read.
func Build(fsys fs.FS, main string, options Options) *Program {
	program, _, _ := build(fsys, main, options, new(diag.Reporter))
	return program
}

// build runs the stages. Each carries on after an error, so that one build reports
// as much as it can. The image is nil if the source passed a limit.
func build(fsys fs.FS, main string, options Options, report *diag.Reporter) (*Program, *check.Checker, *link.Image) {
	var cache *source.Cache
	if options.Cache != nil {
		cache = &options.Cache.files
	}
	checkSource := func(survey bool) *check.Checker {
		*report = diag.Reporter{}
		files := source.Open(fsys, options.Library, main, cache, report)
		return check.Source(files, check.Options{Defines: options.Defines, Tests: options.Tests, Survey: survey}, report)
	}
	checked := checkSource(true)
	if checked.Abridged && !report.Stopped {
		checked = checkSource(false)
	}
	lowered := lower.Program(checked, report)
	regalloc.Program(lowered, report)
	image := link.Link(lowered, report)

	program := &Program{Inputs: checked.Files.Inputs, HasMain: lowered.Entry != nil, Directives: map[isa.CodeAddr]*Directive{}}
	if report.Errors == 0 {
		lint.Code(image, report)
		lint.Declarations(checked.Symbols, image, report)
		program.Cartridge = image.Cartridge
		program.addTests(image)
		if options.Twin {
			program.Twin = link.Twin(lowered)
		}
	}
	program.Diagnostics = sorted(report)
	return program, checked, image
}

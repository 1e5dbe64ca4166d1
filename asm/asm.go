// Package asm turns Kocka assembly into cartridges, and cartridges back into
// assembly. It reads sources through an [fs.FS], always from the caller's goroutine, and
// keeps no state between calls.
//
// The stages, in order: parse each file; declare its names;
// expand when, repeat and macros; measure code and data, with addresses still
// unknown; leave out what is unreached of the library and place the rest; emit;
// and follow the flow of the code for warnings.
package asm

import (
	"io/fs"

	"kocka/cart"
	"kocka/internal/toolchain/assets/picture"
	"kocka/internal/toolchain/assets/tiled"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// The limits on a source.
const (
	MaxSourceSize   = 4 << 20 // bytes, of all files together
	MaxFiles        = 256
	MaxIncludeDepth = 32
	MaxMacroDepth   = 64
	MaxNodes        = 4_000_000 // after expansion
	MaxDiagnostics  = 100
)

// Options adjusts a build. The zero value makes a normal one, without a library.
type Options struct {
	// Library holds the files that an include falls back to. It may be nil.
	Library fs.FS
	// Defines are constants from outside. Each replaces a const of its name.
	Defines map[string]int64
	// Tests keeps the test blocks, and lets the source go without a main.
	Tests bool
}

// Program is all that a build finds out.
type Program struct {
	// Cartridge is nil if Diagnostics has errors.
	Cartridge   *cart.Cartridge
	Diagnostics Diagnostics
	// Inputs are the paths of the project that the build read or looked for.
	Inputs []string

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
	return newAssembler(fsys, options).build(main)
}

// phase is how far a build has come.
type phase uint8

const (
	expanding phase = iota // names are still being declared
	measuring              // addresses are unknown
	emitting
)

// assembler is the state of one build.
type assembler struct {
	options Options
	phase   phase
	sources
	reporter
	names
	expansion
	evaluation
	contents
	program Program
	// onMember, if set, hears of each field or label that follows a dot.
	onMember func(at place, member *symbol)
}

func newAssembler(fsys fs.FS, options Options) *assembler {
	a := &assembler{options: options}
	a.project = fsys
	a.filesByKey = map[fileKey]*sourceFile{}
	a.reported = map[reportKey]bool{}
	a.arrays = map[arrayKey]*dataType{}
	a.texts = map[string]*symbol{}
	a.program.Directives = map[isa.CodeAddr]*Directive{}
	a.maps = map[fileKey]*tiled.Map{}
	a.failedAssets = map[*syntax.Stmt]bool{}
	a.fetched = map[fileKey]fetched{}
	a.headers = map[string]place{}
	a.pictures = map[fileKey]*picture.Picture{}
	a.cart = &cart.Cartridge{Debug: &cart.Debug{}}
	a.declareBuiltins()
	return a
}

func (a *assembler) build(main string) *Program {
	defer a.parsers.Wait()
	if file := a.openMain(main); file != nil {
		a.nodes = a.declareFile(file)
		a.expand(a.nodes)
		a.phase = measuring
		a.collect(a.nodes)
		a.measure()
		if entry := a.findMain(file); a.place() {
			a.phase = emitting
			a.emit(entry)
		}
	}
	if a.errors == 0 {
		a.checkFlow()
		a.warnUnsaved()
		a.warnUnended()
		a.describe()
		a.program.Cartridge = a.cart
	}
	a.program.Diagnostics, a.program.Inputs = a.sortedDiagnostics(), a.inputs
	return &a.program
}

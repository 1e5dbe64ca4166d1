// Package check works out what the names of a source mean. It takes parsed
// files, and leaves a tree of [Node] in which every when, repeat and macro is
// expanded, and each line has the [Scope] that it sees.
//
// A definition may come after its use, and the parts of the library that a
// cartridge does not reach are never checked. So types, constants and assets are
// worked out on demand, each once, when a front end asks the [Checker] for them.
// A [Value] names locals and addresses symbolically, and so stays true whatever
// registers and addresses the later stages choose.
package check

import (
	"kocka/internal/toolchain/assets"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/source"
	"kocka/internal/toolchain/syntax"
	"regexp"
)

// The limits on expansion.
const (
	MaxMacroDepth = 64
	MaxNodes      = 4_000_000
)

// Options is what a build adds to its source.
type Options struct {
	Defines map[string]int64
	Tests   bool
	// Survey lets a large expansion be counted and not kept, so that one past the limit is refused in little memory.
	Survey bool
}

// Checker holds an expanded source, and answers questions about it.
type Checker struct {
	Options Options
	Files   *source.Set
	// Nodes are the lines of the main file.
	Nodes []Node
	// SupportNodes are the lines of each file of run-time support that funcs have needed.
	SupportNodes [][]Node
	// Own holds the cartridge's global names, Library the library's, and Defines those from outside.
	Own, Library, Defines Table
	// Symbols holds all that was declared, except locals and macros' parameters.
	Symbols []*Symbol
	// Texts are the strings that have been given an address, in order.
	Texts []*Symbol
	// Abridged is set if a survey has dropped lines. Unless it passed a limit, check the source again without one.
	Abridged bool
	// OnMember, if set, hears of each field or label that follows a dot.
	OnMember func(at diag.Place, member *Symbol)

	report  *diag.Reporter
	builtin Table
	// later holds the built-in names that came after revision 1. They give way to every other name.
	later      Table
	fileScopes map[*diag.File]*Scope
	// libraryNames gives the file of each name in the whole library, once a hint has needed it.
	libraryNames map[string]string

	expansion  expansion
	evaluation evaluation
	imports    imports
	patterns   map[string]*regexp.Regexp
}

// Source declares the names of a source and expands it.
func Source(files *source.Set, options Options, report *diag.Reporter) *Checker {
	c := &Checker{
		Options: options, Files: files, report: report, fileScopes: map[*diag.File]*Scope{},
		evaluation: evaluation{arrays: map[arrayKey]*Type{}, texts: map[string]*Symbol{}},
		imports:    imports{Importer: assets.NewImporter(files, report), failed: map[*syntax.Stmt]bool{}},
	}
	c.declareBuiltins()
	if len(files.Files) > 0 {
		c.Nodes = c.declareFile(files.Files[0])
	}
	c.Expand(c.Nodes)
	c.expansion.finished = true
	for _, s := range c.expansion.tentative {
		s.State = NotStarted
	}
	return c
}

// FileScope returns the scope of a file's top level.
func (c *Checker) FileScope(file *diag.File) *Scope { return c.fileScopes[file] }

// Explore lets an editor declare and evaluate lines that the build left out, in silence.
func (c *Checker) Explore() {
	c.report.Mute()
	c.expansion.exploring = true
	c.expansion.instructionLines, c.expansion.dataLines = 0, 0
}

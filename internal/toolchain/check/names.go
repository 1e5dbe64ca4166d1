package check

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"

	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// TestingName is the built-in constant that is 1 in a build for tests.
const TestingName = "TESTING"

func constant(name string, n int64) *Symbol {
	return &Symbol{Name: name, State: Done, Value: number(n)}
}

func (c *Checker) declareBuiltins() {
	for _, name := range isa.Names {
		s := constant(name.Name, name.Value)
		s.Revision = name.Revision()
		if s.Revision == isa.Revision1 {
			c.builtin.add(s)
		} else {
			c.later.add(s)
		}
	}
	c.builtin.add(constant(TestingName, syntax.Truth(c.Options.Tests)))
	for _, figure := range []*ir.Object{ir.ConstEnd, ir.ConstSum, ir.ConstPlaceSum} {
		c.builtin.add(&Symbol{Name: figure.Name, Kind: SymbolSum, Object: figure})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Options.Defines)) {
		c.Defines.add(constant(name, c.Options.Defines[name]))
	}
}

// Find returns what a name means in a scope, or nil. A file sees the names of
// its own side first, so a cartridge's names hide the library's from the
// cartridge alone. A macro sees what its user sees only as a last resort.
func (c *Checker) Find(name string, sc *Scope) *Symbol {
	for user := sc; ; user = user.Use.User {
		if s := c.findAround(name, user); s != nil {
			return s
		}
		if user.Use == nil {
			break
		}
	}
	if sc.File.Library && !sc.top.isolated {
		return c.findIn(&c.Own, name)
	}
	return nil
}

func (c *Checker) findAround(name string, sc *Scope) *Symbol {
	if IsLocalLabel(name) {
		for ; sc != nil; sc = sc.Parent {
			if s := sc.Labels.Find(name); s != nil {
				return s
			}
		}
		return nil
	}
	for ; sc.Parent != nil; sc = sc.Parent {
		if s := c.findIn(sc.Table, name); s != nil {
			return s
		}
	}
	if sc.isolated {
		return cmp.Or(sc.Table.Find(name), c.builtin.Find(name))
	}
	for _, t := range [...]*Table{&c.Defines, sc.Table, &c.Library, &c.builtin} {
		if s := c.findIn(t, name); s != nil {
			return s
		}
	}
	if sc.File.Library {
		return c.later.Find(name) // before any name of the cartridge
	}
	return nil
}

// findIn expands, ahead of their turn, the nodes that may define a missing name.
func (c *Checker) findIn(t *Table, name string) *Symbol {
	s := t.Find(name)
	for s == nil && len(t.providers[name]) > 0 {
		provider := t.providers[name][0]
		t.providers[name] = t.providers[name][1:]
		c.unfold(provider)
		s = t.Find(name)
	}
	return s
}

// Lookup is Find, after bringing in the files that are included on a condition. It reports nothing.
func (c *Checker) Lookup(name string, sc *Scope) *Symbol {
	s := c.Find(name, sc)
	for s == nil && len(c.expansion.includers) > 0 {
		includer := c.expansion.includers[0]
		c.expansion.includers = c.expansion.includers[1:]
		c.unfold(includer)
		s = c.Find(name, sc)
	}
	if s == nil {
		return c.later.Find(name)
	}
	return s
}

// Port returns the port that a built-in name stands for, or nil.
func (c *Checker) Port(s *Symbol) *isa.Port {
	if s.Kind != SymbolConst || s.Value.N < int64(isa.PortsStart) || c.builtin.Find(s.Name) != s && c.later.Find(s.Name) != s {
		return nil
	}
	if port := isa.PortAt(isa.Addr(s.Value.N)); port != nil && port.Name == s.Name {
		return port
	}
	return nil
}

// lookup is Lookup for a name that must exist.
func (c *Checker) lookup(name syntax.Name, sc *Scope) *Symbol {
	s := c.Lookup(name.Text, sc)
	if s == nil {
		c.Undefined(name, sc, "%s is not defined%s", nil)
	}
	return s
}

// Undefined reports an unknown name once, however often its macro is used. Its
// hint comes from some words, and from the visible names of the given kinds, or of any.
func (c *Checker) Undefined(name syntax.Name, sc *Scope, format string, words []string, kinds ...SymbolKind) {
	at, anyUse := sc.At(name.Span), sc.top.At(name.Span)
	if c.report.IsNew(at) && c.report.IsNew(anyUse) && !c.Files.Incomplete {
		c.report.Errorf(at, format, at.Quote(), c.hint(name.Text, append(c.NamesOf(sc, kinds...), words...)))
		c.report.Silence(anyUse, diag.Error)
	}
}

func (c *Checker) hint(name string, candidates []string) string {
	for _, s := range c.Symbols {
		if s.Name == name && s.At.Use != nil {
			return "; the one in macro " + s.At.Use.Macro + " is private to each use"
		}
	}
	if file := c.libraryFileWith(name); file != "" {
		return `; it is in the library: include "` + file + `"`
	}
	return spelling.Hint(name, candidates)
}

// NamesOf returns the names that a scope sees: those of some kinds, or else all.
func (c *Checker) NamesOf(sc *Scope, kinds ...SymbolKind) (names []string) {
	for _, s := range c.Visible(sc) {
		if kinds == nil || slices.Contains(kinds, s.Kind) {
			names = append(names, s.Name)
		}
	}
	return names
}

// Visible returns the symbols that a scope can name, the nearest first.
func (c *Checker) Visible(sc *Scope) (symbols []*Symbol) {
	for ; sc != nil; sc = sc.Parent {
		symbols = append(symbols, sc.Table.List...)
		if sc.Labels != nil && sc.Labels != sc.Table {
			symbols = append(symbols, sc.Labels.List...)
		}
	}
	return slices.Concat(symbols, c.Defines.List, c.Library.List, c.builtin.List, c.later.List)
}

// libraryFileWith returns the library file, not yet included, that defines a name.
func (c *Checker) libraryFileWith(name string) string {
	if c.libraryNames == nil && c.Files.Library != nil {
		c.libraryNames = map[string]string{}
		files, _ := fs.Glob(c.Files.Library, "*.kasm") // fails only for a malformed pattern
		for _, file := range files {
			text, _ := fs.ReadFile(c.Files.Library, file) // no file, no hint
			for _, stmt := range syntax.Parse(string(text)).Stmts {
				eachDefinedName(stmt, func(name string) { c.libraryNames[name] = file })
			}
		}
	}
	if file := c.libraryNames[name]; c.Files.File(diag.Path{Name: file, Library: true}) == nil {
		return file
	}
	return ""
}

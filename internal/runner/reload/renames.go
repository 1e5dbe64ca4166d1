package reload

import (
	"regexp"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/runner/savefile"
	"kocka/internal/toolchain/syntax"
	"kocka/vm"
)

// The name of a variable in a block, a macro or the library is the way to it. So an edit
// can change it, although the author has left the variable alone.

const libraryPrefix = "library."

// underNewNames returns an old build with the names that its variables and data have in a new one.
func underNewNames(old, next *cart.Cartridge) *cart.Cartridge {
	if old.Debug == nil || next.Debug == nil {
		return old
	}
	renames := libraryRenames(old.Debug, next.Debug)
	was, now := families(old.Debug, next.Debug), families(next.Debug, old.Debug)
	for family, names := range was {
		for i := 0; i < len(names) && len(names) == len(now[family]); i++ {
			renames[names[i]] = now[family][i]
		}
	}
	renamed, debug := *old, *old.Debug
	renamed.Debug, debug.Symbols = &debug, slices.Clone(debug.Symbols)
	for i, symbol := range debug.Symbols {
		if name, found := renames[symbol.Name]; found {
			debug.Symbols[i].Name = name
		}
	}
	return &renamed
}

// carrySave returns a console's SAVE, laid out for a new build.
func carrySave(m *vm.Machine, to *cart.Cartridge) []byte {
	return savefile.Carry(m.SaveData(), underNewNames(m.Cartridge(), to), to)
}

func namesInMemory(d *cart.Debug) map[string]bool {
	names := map[string]bool{}
	for _, symbol := range d.Symbols {
		if symbol.InMemory() {
			names[symbol.Name] = true
		}
	}
	return names
}

// libraryRenames follows the library's variables that the cartridge has begun or ceased to hide.
func libraryRenames(old, next *cart.Debug) map[string]string {
	renames, was, now := map[string]string{}, namesInMemory(old), namesInMemory(next)
	for name := range now {
		if plain, hidden := strings.CutPrefix(name, libraryPrefix); hidden && !was[name] && was[plain] && !declares(old, plain) {
			renames[plain] = name
		}
	}
	for name := range was {
		if plain, hidden := strings.CutPrefix(name, libraryPrefix); hidden && !now[name] && now[plain] && !declares(next, plain) {
			renames[name], renames[plain] = plain, "the cartridge's own "+plain
		}
	}
	return renames
}

// declares reports whether a build's own files declare a global variable or data.
func declares(d *cart.Debug, name string) bool {
	found := func(stmt *syntax.Stmt) bool {
		if stmt.Kind == syntax.Var || stmt.Kind == syntax.Save {
			return slices.ContainsFunc(stmt.Decls, func(decl syntax.Decl) bool { return decl.Name.Text == name })
		}
		return stmt.Kind == syntax.Data && stmt.Name.Text == name
	}
	return slices.ContainsFunc(d.Files, func(file cart.File) bool {
		return !file.Library && strings.Contains(file.Text, name) && slices.ContainsFunc(slices.Collect(syntax.Parse(file.Text).TopLevel), found)
	})
}

var (
	// A name that is wanted again gets a number.
	repetition = regexp.MustCompile(`_\d+$`)
	// What an edit may change in a path is a macro's arguments, and whether there is a block.
	incidental = regexp.MustCompile(`\B_[^.]*\.|\bblock\.`)
)

// families groups the paths of a build that differ only in what is incidental, in
// the order of the source. It leaves out those that plainly are in the other build too.
func families(d, other *cart.Debug) map[string][]string {
	own, others, groups := namesInMemory(d), namesInMemory(other), map[string][]string{}
	for _, symbol := range d.Symbols {
		name := symbol.Name
		if !symbol.InMemory() || !strings.Contains(name, ".") {
			continue
		}
		if first := repetition.ReplaceAllString(name, ""); own[first] {
			name = first
		}
		repeated := own[name+"_2"] || others[name+"_2"]
		if repeated || !others[name] {
			family := strings.ReplaceAll(incidental.ReplaceAllString(name, "."), "..", ".")
			groups[family] = append(groups[family], symbol.Name)
		}
	}
	return groups
}

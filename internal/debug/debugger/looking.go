package debugger

import (
	"fmt"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/toolchain/syntax"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// keepPlace returns a function that puts the session back as it is now.
func (s *Session) keepPlace() func() {
	at, stop, selected := s.Timeline.Now(), s.stop, s.selected
	return func() {
		s.returnTo(at, stop)
		s.selected = selected
	}
}

// Look calls a function with the console at each of some moments of the history, and then comes back.
func (s *Session) Look(moments []timeline.Position, look func(*vm.Machine)) {
	defer s.keepPlace()()
	for _, at := range moments {
		s.seek(at)
		look(s.Machine)
	}
}

// InLibrary reports whether an instruction is the library's or run-time support, and so not the author's.
func (p *Program) InLibrary(addr isa.CodeAddr) bool {
	line, found := p.Debug.LineAt(addr)
	return found && p.Debug.Files[line.File].Library || inspect.InSupport(p.Cartridge, addr)
}

// IsLibraryVariable reports whether the library declares the variable of this full name at its top level.
func (p *Program) IsLibraryVariable(name string) bool {
	if p.libraryVariables == nil && p.Debug != nil {
		p.libraryVariables = map[string]bool{}
		for _, file := range p.Debug.Files {
			if file.Library {
				p.noteLibraryVariables(file.Text)
			}
		}
	}
	return p.libraryVariables[name]
}

func (p *Program) noteLibraryVariables(source string) {
	for stmt := range syntax.Parse(source).TopLevel {
		for i := 0; stmt.Kind == syntax.Var && i < len(stmt.Decls); i++ {
			name := stmt.Decls[i].Name.Text
			// The cartridge may have taken the plain name for a variable of its own.
			if _, hidden := p.Debug.Symbol("library." + name); hidden {
				name = "library." + name
			}
			p.libraryVariables[name] = true
		}
	}
}

// OwnLevel returns the innermost call that is in the cartridge's own code, or 0 if none is.
func (s *Session) OwnLevel() int {
	return max(0, slices.IndexFunc(s.Machine.Backtrace(), func(addr isa.CodeAddr) bool { return !s.InLibrary(addr) }))
}

// RowText returns a value as a tree of variables shows it.
func RowText(v inspect.Value) string {
	switch {
	case v.Type.Kind == cart.KindRef:
		return v.Summary()
	case v.IsPointer():
		return fmt.Sprintf("%d %s", v.Int(), v.Summary())
	}
	return v.Brief()
}

// PartExpression returns the expression for one of the [inspect.Value.Parts] of another.
func PartExpression(whole, part string) string {
	if strings.Contains(whole, " ") || strings.HasPrefix(whole, "&") || strings.HasPrefix(whole, "*") {
		whole = "(" + whole + ")"
	}
	if strings.HasPrefix(part, "[") {
		return whole + part
	}
	return whole + "." + part
}

package console

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"kocka/cart"
	"kocka/internal/toolchain/syntax"
)

// outline holds what a build's own sources define, by name.
type outline struct {
	cartridge *cart.Cartridge
	// parsed holds each source by its text.
	parsed      map[string]*syntax.File
	definitions map[string]statement
}

// statement is a line or a whole block of a source.
type statement struct {
	*syntax.Stmt
	path string
	file *syntax.File
}

// outlineOf parses only the sources that an earlier outline lacks.
func outlineOf(c *cart.Cartridge, earlier outline) outline {
	o := outline{c, map[string]*syntax.File{}, map[string]statement{}}
	if c.Debug == nil {
		return o
	}
	for _, source := range c.Debug.Files {
		if source.Library {
			continue
		}
		file := earlier.parsed[source.Text]
		if file == nil {
			file = syntax.Parse(source.Text)
		}
		o.parsed[source.Text] = file
		for stmt := range file.TopLevel {
			switch stmt.Kind {
			case syntax.Const, syntax.Enum:
				for _, decl := range stmt.Decls {
					o.definitions[decl.Name.Text] = statement{stmt, source.Name, file}
				}
			case syntax.Data, syntax.Asset, syntax.Macro, syntax.Proc:
				o.definitions[stmt.Name.Text] = statement{stmt, source.Name, file}
			}
		}
	}
	return o
}

// split cuts a routine's body before its last loop. Both parts are empty if it has none.
func (o outline) split(routine string) (setUp, loop []statement) {
	whole, found := o.definitions[routine]
	if !found {
		return nil, nil
	}
	for _, stmt := range whole.Body {
		if stmt.Kind == syntax.Loop || stmt.Kind == syntax.While {
			setUp, loop = append(setUp, loop...), nil
		}
		loop = append(loop, statement{stmt, whole.path, whole.file})
	}
	if len(loop) == 0 || loop[0].Kind != syntax.Loop && loop[0].Kind != syntax.While {
		return nil, nil
	}
	return setUp, loop
}

// reach calls visit with each definition that a statement uses, at any depth, except for those in seen, to which it adds them.
func (o outline) reach(from statement, seen map[string]bool, visit func(name string)) {
	for name := range strings.FieldsFuncSeq(from.code(), func(r rune) bool { return r != '_' && !unicode.In(r, unicode.L, unicode.M, unicode.Nd) }) {
		if definition, found := o.definitions[name]; found && !seen[name] {
			seen[name] = true
			visit(name)
			o.reach(definition, seen, visit)
		}
	}
}

// usedBy returns the names of the definitions that some statements use, at any depth.
func (o outline) usedBy(statements []statement) map[string]bool {
	used := map[string]bool{}
	for _, s := range statements {
		o.reach(s, used, func(string) {})
	}
	return used
}

// definesAs reports whether another build has the same definition of a name. What is painted
// in a picture or a map does not count, since a reload shows that wherever it was loaded.
func (o outline) definesAs(other outline, name string) bool {
	own := o.definitions[name]
	theirs, found := other.definitions[name]
	switch {
	case !found || own.code() != theirs.code():
		return false
	case own.Kind != syntax.Asset:
		return true
	}
	switch own.Type.Name.Text {
	case "objects":
		return bytes.Equal(o.asset(name), other.asset(name))
	case "image", "map":
		return len(o.asset(name)) == len(other.asset(name))
	}
	return true
}

func (o outline) asset(name string) []byte {
	for _, symbol := range o.cartridge.Debug.Symbols {
		if symbol.Kind == cart.SymbolAsset && symbol.Name == name {
			return o.cartridge.Assets[symbol.Value]
		}
	}
	return nil
}

func (s statement) line() int { return s.file.Line(s.Start) }

// code returns the text without its comments and its layout.
func (s statement) code() string {
	start, end, comments := s.Start, max(s.Span.End, s.End.End), s.file.Comments
	first, _ := slices.BinarySearchFunc(comments, start, func(comment syntax.Span, at int32) int { return int(comment.Start - at) })
	var words []string
	for _, comment := range comments[first:] {
		if comment.Start >= end {
			break
		}
		words = append(words, strings.Fields(s.file.Text[start:comment.Start])...)
		start = comment.End
	}
	return strings.Join(append(words, strings.Fields(s.file.Text[min(start, end):end])...), " ")
}

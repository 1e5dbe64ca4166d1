package lsp

import (
	"slices"
	"strings"

	"kocka/asm"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/words"
)

// A line that is being typed seldom parses, so what surrounds the cursor is read from its text.

var (
	labels   = lazyPattern(`^\s*(\.?` + namePattern + `:\s*)*`)
	literals = lazyPattern(`^([^"';]*)("(\\.|[^"\\])*"|'(\\.|[^'\\])*')`)
	// openInsert matches an f-string up to a value that is not yet closed.
	openInsert = lazyPattern(`^([^"';]*)\bf"(?:\\.|\{\{|\{[^{}"]*\}|[^"\\{])*\{([^{}":]*)$`)
)

// withoutLiterals replaces each whole string or character before a comment by a 0.
func withoutLiterals(line string) string {
	var plain strings.Builder
	for parts := literals().FindStringSubmatch(line); parts != nil; parts = literals().FindStringSubmatch(line) {
		plain.WriteString(parts[1] + " 0")
		line = line[len(parts[0]):]
	}
	return plain.String() + line
}

// statement returns the statement up to the cursor, without its labels and with its
// literals emptied. inCode is false within a comment or a literal, except in the braces of an f-string.
func (c cursor) statement() (before string, inCode bool) {
	before = openInsert().ReplaceAllString(withoutLiterals(c.Text[:c.Start]), "$1 {$2")
	return labels().ReplaceAllString(c.continued()+before, ""), !strings.ContainsAny(before, `;"'`)
}

// continued returns the lines above that end in a comma, which are part of the same statement.
func (c cursor) continued() (lines string) {
	const mostLines = 16
	above := strings.TrimSuffix(syntax.Normalize(c.above), "\n")
	for range mostLines {
		start := strings.LastIndex(above, "\n")
		code, _, _ := strings.Cut(withoutLiterals(above[start+1:]), ";")
		if !strings.HasSuffix(strings.TrimSpace(code), ",") {
			break
		}
		lines, above = code+lines, above[:max(start, 0)]
	}
	return lines
}

// vocabulary is the built-in words that differ between instructions and formulas.
type vocabulary struct {
	formulas                           bool
	instructions, registers, functions []words.Entry
	// calls are the functions that can start a line.
	calls []words.Entry
}

// hides reports whether a name is the library's, and gives way to a built-in function.
func (v vocabulary) hides(name *asm.Name) bool {
	return name.Definition.Library && words.Find(name.Name, v.calls) != nil
}

func (w *workspace) vocabularyAt(c cursor) vocabulary {
	file := syntax.Parse(w.text(c.path))
	if !holdsFormulas(file, file.Stmts, c.Line) {
		return vocabulary{instructions: words.Instructions, registers: words.Registers, functions: words.Functions}
	}
	return vocabulary{formulas: true, instructions: words.FuncInstructions, functions: slices.Concat(words.FuncFunctions, words.Functions), calls: words.FuncFunctions}
}

// holdsFormulas reports whether a line lies in a func, or in a macro for funcs.
func holdsFormulas(file *syntax.File, stmts []*syntax.Stmt, line int) bool {
	for _, s := range stmts {
		// A block that is never closed takes the blank lines after it too.
		if unclosed := s.End.Start > 0 && s.End.Start == s.End.End; line <= file.Line(s.Start) || line > file.Line(s.End.Start) && !unclosed {
			continue
		}
		if s.Formulas || holdsFormulas(file, s.Body, line) || slices.ContainsFunc(s.Arms, func(arm syntax.Arm) bool { return holdsFormulas(file, arm.Body, line) }) {
			return true
		}
	}
	return false
}

// selectedPath returns the names that lead to a dot at the end of a text: p and body for "f(p[i + 1].body."
func selectedPath(text string) (path []string) {
	for {
		rest, dotted := strings.CutSuffix(text, ".")
		if !dotted {
			return path
		}
		inside := ""
		for strings.HasSuffix(rest, "]") || strings.HasSuffix(rest, ")") {
			open := openings(rest[:len(rest)-1])
			start := open[len(open)-1].at
			rest, inside = rest[:start], rest[min(start+1, len(rest)-1):len(rest)-1]
		}
		name := wordEnd().FindString(rest)
		if inside != "" && (name == "" || name == "new") {
			// (p) has the fields of p, and so has new(p).
			return append(selectedPath(inside+"."), path...)
		}
		path, text = append([]string{name}, path...), strings.TrimSuffix(rest, name)
	}
}

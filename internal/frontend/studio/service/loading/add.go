package loading

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"kocka/internal/toolchain/project"
	"kocka/internal/toolchain/syntax"
)

// Lines are what a new file needs in the source.
type Lines struct {
	// Includes are names of files. One that the main file includes already is left out.
	Includes []string `json:"includes"`
	// Declarations go after the main file's assets.
	Declarations []string `json:"declarations"`
	// Setup goes into main, before its loop. It is written as in a func.
	Setup []string `json:"setup"`
}

// Edits are in the order in which to make them, so that none moves the line of a later one.
type Edits struct {
	Insertions []Insertion `json:"insertions"`
}

// Insertion is lines that go after a line of a file, or after 0 at its start.
type Insertion struct {
	Path  string   `json:"path"`
	After int      `json:"after"`
	Lines []string `json:"lines"`
}

func add(files fstest.MapFS, lines Lines) (Edits, error) {
	sources := sourcesOf(files)
	if len(sources) == 0 || sources[0].path != project.MainFile {
		return Edits{}, errors.New("the project has no " + project.MainFile)
	}
	insertions := []Insertion{sources[0].include(lines.Includes), sources[0].declare(lines.Declarations)}
	if len(lines.Setup) > 0 {
		setup, found := setUp(sources, lines.Setup)
		if !found {
			return Edits{}, errors.New("the source has no main")
		}
		insertions = append(insertions, setup)
	}
	insertions = slices.DeleteFunc(insertions, func(in Insertion) bool { return len(in.Lines) == 0 })
	slices.SortStableFunc(insertions, func(a, b Insertion) int { return a.After - b.After })
	slices.Reverse(insertions)
	return Edits{insertions}, nil
}

func (s source) include(names []string) Insertion {
	var lines []string
	for _, name := range names {
		if !slices.Contains(project.Includes(s.path, s.Text), name) {
			lines = append(lines, "include "+strconv.Quote(name))
		}
	}
	return s.beside(syntax.Include, lines, func(stmt *syntax.Stmt) bool { return stmt.Kind != syntax.Op })
}

func (s source) declare(lines []string) Insertion {
	return s.beside(syntax.Asset, lines, func(stmt *syntax.Stmt) bool {
		return !slices.Contains([]syntax.StmtKind{syntax.Op, syntax.Include, syntax.Const, syntax.Enum}, stmt.Kind)
	})
}

// beside puts lines after the last statement of a kind. Without one, they
// become a paragraph before the first statement that should follow them.
func (s source) beside(kind syntax.StmtKind, lines []string, follows func(*syntax.Stmt) bool) Insertion {
	if len(lines) == 0 {
		return Insertion{}
	}
	for _, stmt := range slices.Backward(s.Stmts) {
		if stmt.Kind == kind {
			return Insertion{s.path, s.Line(max(stmt.Start, stmt.End.Start)), lines}
		}
	}
	if first := slices.IndexFunc(s.Stmts, follows); first >= 0 {
		return Insertion{s.path, s.lineBefore(s.Stmts[first]), append(slices.Clip(lines), "")}
	}
	return Insertion{s.path, s.Line(int32(max(0, len(s.Text)-1))), lines}
}

// lineBefore returns the last line before a statement and its comment.
func (s source) lineBefore(stmt *syntax.Stmt) int {
	line := s.Line(stmt.Start) - 1
	for line > 0 && strings.HasPrefix(strings.TrimSpace(s.Source(s.LineSpan(line))), ";") {
		line--
	}
	return line
}

func setUp(sources []source, lines []string) (Insertion, bool) {
	for _, s := range sources {
		for _, stmt := range s.Stmts {
			if stmt.Kind == syntax.Proc && stmt.Name.Text == "main" {
				return s.insideMain(stmt, lines), true
			}
		}
	}
	return Insertion{}, false
}

func (s source) insideMain(main *syntax.Stmt, lines []string) Insertion {
	in := Insertion{Path: s.path, After: s.Line(main.Start)}
	isLoop := func(stmt *syntax.Stmt) bool { return stmt.Kind == syntax.Loop || stmt.Kind == syntax.While }
	if loop := slices.IndexFunc(main.Body, isLoop); loop >= 0 {
		in.After = s.lineBefore(main.Body[loop])
	}
	call := regexp.MustCompile(`^\w+\(`)
	for _, line := range lines {
		if !main.Formulas && call.MatchString(line) {
			line = "call " + line
		}
		in.Lines = append(in.Lines, "    "+line)
	}
	return in
}

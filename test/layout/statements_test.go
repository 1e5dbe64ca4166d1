package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

// goFiles parses every Go file of the project, by its path. Reading them here,
// and not in a subprocess, tells Go's test cache that the test depends on them.
func goFiles(t *testing.T, positions *token.FileSet) map[string]*ast.File {
	t.Helper()
	project, parsed := os.DirFS(root), map[string]*ast.File{}
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" || entry.Name() == "testdata"):
			return fs.SkipDir
		case path.Ext(name) != ".go":
			return nil
		}
		text, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		parsed[name], err = parser.ParseFile(positions, name, text, parser.SkipObjectResolution)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// The header of an if or a switch may declare what it tests, or take an error. Anything else gets its own line.
func TestOneStatementALine(t *testing.T) {
	positions := token.NewFileSet()
	for _, file := range goFiles(t, positions) {
		for node := range ast.Preorder(file) {
			var first ast.Stmt
			switch s := node.(type) {
			case *ast.IfStmt:
				first = s.Init
			case *ast.SwitchStmt:
				first = s.Init
			}
			if first != nil && !declaresOrTakesError(first) {
				t.Errorf("%s: this header hides a statement; give it its own line", positions.Position(first.Pos()))
			}
		}
	}
}

func declaresOrTakesError(s ast.Stmt) bool {
	assignment, assigns := s.(*ast.AssignStmt)
	return assigns && (assignment.Tok == token.DEFINE || types.ExprString(assignment.Lhs[len(assignment.Lhs)-1]) == "err")
}

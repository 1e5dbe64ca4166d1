package lsp_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"go.lsp.dev/protocol"

	"kocka/internal/frontend/lsp"
)

func wantParts(t *testing.T, got []byte, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(got), part) {
			t.Errorf("%s is not in %s", part, got)
		}
	}
}

func TestEmbeddedServerFollowsItsFiles(t *testing.T) {
	files := fstest.MapFS{mainFile: {Data: []byte(mainText)}, ballFile: {Data: []byte(ballText)}}
	server := lsp.NewEmbedded(files)
	ask := func(method, path string, line, character int, more string) []byte {
		t.Helper()
		params := fmt.Sprintf(`{"textDocument": {"uri": "file:///%s"}, "position": {"line": %d, "character": %d}%s}`, path, line, character, more)
		result, err := server.Answer(t.Context(), "textDocument/"+method, []byte(params))
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	check := func(sources ...string) []byte {
		t.Helper()
		findings, err := server.Check(sources...)
		if err != nil {
			t.Fatal(err)
		}
		return findings.Diagnostics
	}
	if got := check(); string(got) != "[]" {
		t.Errorf("a good project has the diagnostics %s", got)
	}
	wantParts(t, ask("definition", "project/main.kasm", 14, 10, ""), `"file:///project/parts/ball.kasm"`, `"line":6`)
	var inLibrary []protocol.Location
	if err := protocol.Unmarshal(ask("definition", "project/main.kasm", 15, 10, ""), &inLibrary); err != nil || len(inLibrary) != 1 {
		t.Fatalf("the definitions are %v (%v)", inLibrary, err)
	}
	at := inLibrary[0].Range.Start
	wantParts(t, ask("references", "library/text.kasm", int(at.Line), int(at.Character), `, "context": {"includeDeclaration": true}`),
		`"file:///project/main.kasm"`, `"file:///library/text.kasm"`)
	wantParts(t, ask("completion", "project/main.kasm", 0, 9, ""), `"parts/"`, `"game.kasm"`)
	wantParts(t, ask("rename", "project/"+ballFile, 8, 14, `, "newName": "GROUND"`), `"file:///project/main.kasm"`, `"GROUND"`)

	// The size stays the same.
	files[ballFile].Data = []byte(strings.Replace(ballText, "FLOOR", "FLOUR", 1))
	files["spare.kasm"] = &fstest.MapFile{Data: []byte("const A = B\n")}
	wantParts(t, check("spare.kasm"), "FLOUR is not defined", "B is not defined")

	// The editor shows no byte-order mark, and shows other bytes than UTF-8 as Latin-1.
	files["spare.kasm"].Data = []byte("\uFEFFconst A = 1\n")
	wantParts(t, ask("hover", "project/spare.kasm", 0, 6, ""), "const A")
	files["spare.kasm"].Data = []byte("const  A = 1   ; caf\xe9  \n")
	wantParts(t, ask("formatting", "project/spare.kasm", 0, 0, `, "options": {"tabSize": 4, "insertSpaces": true}`), "café")
}

// countingFS counts how often a file is read.
type countingFS struct {
	fs.FS
	name  string
	reads int
}

func (c *countingFS) Open(name string) (fs.File, error) {
	if name == c.name {
		c.reads++
	}
	return c.FS.Open(name)
}

func TestTypingInOneLineNeedsNoNewAnalysis(t *testing.T) {
	main := &fstest.MapFile{}
	files := &countingFS{FS: fstest.MapFS{mainFile: main, ballFile: {Data: []byte(ballText)}}, name: ballFile}
	server := lsp.NewEmbedded(files)
	complete := func(constant, typed string) (offered []byte, reads int) {
		t.Helper()
		main.Data = fmt.Appendf(nil, "include %q\nconst %s = 1\nfunc main\n%s\nend\n", ballFile, constant, typed)
		params := fmt.Appendf(nil, `{"textDocument": {"uri": "file:///project/main.kasm"}, "position": {"line": 3, "character": %d}}`, len(typed))
		files.reads = 0
		offered, err := server.Answer(t.Context(), "textDocument/completion", params)
		if err != nil {
			t.Fatal(err)
		}
		return offered, files.reads
	}
	complete("FLOOR", "local x")
	offered, whileTyping := complete("FLOOR", "local x = FL")
	wantParts(t, offered, `"FLOOR"`, `"character":10`)
	offered, afterAnEdit := complete("FLOUR", "local x = FL")
	wantParts(t, offered, `"FLOUR"`)
	if whileTyping >= afterAnEdit {
		t.Errorf("the include is opened %d times for a key, and %d times for an analysis", whileTyping, afterAnEdit)
	}
}

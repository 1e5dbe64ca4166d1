package lsp_test

import (
	"fmt"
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

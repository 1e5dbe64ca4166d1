package lsp_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"kocka/internal/frontend/lsp"
)

// The editor speaks plain JSON, so that the tests see what any client sees.
type (
	object   = map[string]any
	position struct{ Line, Character int }
	span     struct{ Start, End position }
	location struct {
		URI   uri.URI
		Range span
	}
	diagnostic struct {
		Range    span
		Severity int
		Message  string
	}
)

type editor struct {
	*testing.T
	conn       jsonrpc2.Conn
	folder     string
	texts      map[string]string // as the editor has them
	served     chan error
	registered chan string

	mutex       sync.Mutex // guards diagnostics
	diagnostics map[string][]diagnostic
}

// startEditor writes files from pairs of a name and a text, and starts a server on them.
func startEditor(t *testing.T, pairs ...string) *editor { return startEditorWith(t, nil, pairs...) }

// startEditorWith also gives the server initialization options.
func startEditorWith(t *testing.T, options object, pairs ...string) *editor {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	near, far := pipes(t)
	e := &editor{
		T: t, conn: jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(near)), folder: filepath.Join(t.TempDir(), "môj projekt"),
		texts: map[string]string{}, served: make(chan error, 1), registered: make(chan string, 1), diagnostics: map[string][]diagnostic{},
	}
	for i := 0; i < len(pairs); i += 2 {
		path := filepath.Join(e.folder, pairs[i])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(pairs[i+1]), 0o666)); err != nil {
			t.Fatal(err)
		}
		e.texts[pairs[i]] = pairs[i+1]
	}
	go func() { e.served <- lsp.Serve(t.Context(), far, "test") }()
	e.conn.Go(t.Context(), e.hear)
	t.Cleanup(func() { e.conn.Close() })
	capabilities := object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}}}
	e.ask("initialize", object{"processId": nil, "rootUri": uri.File(e.folder), "capabilities": capabilities, "initializationOptions": options}, nil)
	e.tell("initialized", object{})
	return e
}

// pipes connects two ends as standard input and output would. Both may write at once, which net.Pipe does not allow.
func pipes(t *testing.T) (near, far io.ReadWriteCloser) {
	type end struct {
		io.ReadCloser
		io.Writer
	}
	nearIn, farOut, nearErr := os.Pipe()
	farIn, nearOut, farErr := os.Pipe()
	if err := errors.Join(nearErr, farErr); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = errors.Join(nearOut.Close(), farOut.Close()) })
	return end{nearIn, nearOut}, end{farIn, farOut}
}

func (e *editor) hear(_ context.Context, request *jsonrpc2.Request) (any, error) {
	if request.Method() == "client/registerCapability" {
		e.registered <- string(request.Params())
		return nil, nil
	}
	var params struct {
		URI         uri.URI
		Diagnostics []diagnostic
	}
	if err := json.Unmarshal(request.Params(), &params); err != nil || params.Diagnostics == nil {
		e.Errorf("%s %s: %v", request.Method(), request.Params(), err)
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.diagnostics[e.nameOf(params.URI)] = params.Diagnostics
	return nil, nil
}

func (e *editor) nameOf(address uri.URI) string {
	return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(address.FsPath(), e.folder)), "/")
}

func (e *editor) document(name string) object {
	return object{"uri": uri.File(filepath.Join(e.folder, name)), "version": 1, "languageId": "kasm", "text": e.texts[name]}
}

func (e *editor) tell(method string, params object) {
	e.Helper()
	if err := e.conn.Notify(e.Context(), method, params); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) try(method string, params object, result any) error {
	var raw jsonrpc2.RawMessage
	if _, err := e.conn.Call(e.Context(), method, params, &raw); err != nil || result == nil || raw == nil {
		return err
	}
	return json.Unmarshal(raw, result)
}

func (e *editor) ask(method string, params object, result any) {
	e.Helper()
	if err := e.try(method, params, result); err != nil {
		e.Fatalf("%s: %v", method, err)
	}
}

func (e *editor) open(name string) {
	e.tell("textDocument/didOpen", object{"textDocument": e.document(name)})
}

// find returns the position of the | in a piece of a file.
func (e *editor) find(name, piece string) object {
	e.Helper()
	start := strings.Index(e.texts[name], strings.Replace(piece, "|", "", 1))
	if start < 0 {
		e.Fatalf("%s has no %q", name, piece)
	}
	before := e.texts[name][:start+strings.Index(piece, "|")]
	line := before[strings.LastIndex(before, "\n")+1:]
	return object{"line": strings.Count(before, "\n"), "character": len(utf16.Encode([]rune(line)))}
}

func (e *editor) at(name, piece string) object {
	e.Helper()
	return object{"textDocument": e.document(name), "position": e.find(name, piece)}
}

// replace edits a file without saving it.
func (e *editor) replace(name, old, new string) {
	e.Helper()
	change := object{"range": object{"start": e.find(name, "|"+old), "end": e.find(name, old+"|")}, "text": new}
	e.texts[name] = strings.Replace(e.texts[name], old, new, 1)
	e.tell("textDocument/didChange", object{"textDocument": e.document(name), "contentChanges": []object{change}})
}

// show returns "file:line:text" for a range within one line.
func (e *editor) show(name string, s span) string {
	line := utf16.Encode([]rune(strings.Split(e.texts[name], "\n")[s.Start.Line]))
	return fmt.Sprintf("%s:%d:%s", name, s.Start.Line+1, string(utf16.Decode(line[s.Start.Character:s.End.Character])))
}

// problems returns a file's diagnostics, once the server has caught up.
func (e *editor) problems(name string) (shown []string) {
	e.ask("workspace/symbol", object{"query": "nothing"}, nil)
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, d := range e.diagnostics[name] {
		shown = append(shown, fmt.Sprintf("%s %d %s", e.show(name, d.Range), d.Severity, d.Message))
	}
	return shown
}

func (e *editor) places(method string, params object) (shown []string) {
	e.Helper()
	var locations []location
	e.ask(method, params, &locations)
	for _, l := range locations {
		shown = append(shown, e.show(e.nameOf(l.URI), l.Range))
	}
	return shown
}

func (e *editor) want(got []string, want ...string) {
	e.Helper()
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		e.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

package lsp

import (
	"context"
	"hash/maphash"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"kocka/asm"
	"kocka/internal/toolchain/project"
)

// Embedded is the server for an editor that writes each edit to its files at once, as the studio does.
// It needs no notifications and sends none: it analyzes again when it is asked something and a file has changed.
// The project's files are under file:///project/, and the library's under file:///library/.
type Embedded struct {
	s server
	// analyzed holds the texts of the files that have been asked about, as the present analysis saw them.
	analyzed map[string]string
}

// NewEmbedded returns a server for the project that starts from the main.kasm of a file system.
func NewEmbedded(files fs.FS) *Embedded {
	e := &Embedded{analyzed: map[string]string{}}
	e.s.workspace = newWorkspace(mounted{files, maphash.MakeSeed()})
	e.s.folders, e.s.library = []string{filepath.FromSlash(projectFolder)}, e.s.storage.library()
	e.s.onlyMain = filepath.Join(e.s.folders[0], project.MainFile)
	return e
}

type handler func(s *server, ctx context.Context, params []byte) (any, error)

func decoding[Params, Result any](method func(*server, context.Context, *Params) (Result, error)) handler {
	return func(s *server, ctx context.Context, encoded []byte) (any, error) {
		params := new(Params)
		if err := protocol.Unmarshal(encoded, params); err != nil {
			return nil, err
		}
		return method(s, ctx, params)
	}
}

var requests = map[string]handler{
	protocol.MethodInitialize:                decoding((*server).Initialize),
	protocol.MethodTextDocumentCompletion:    decoding((*server).Completion),
	protocol.MethodTextDocumentDefinition:    decoding((*server).Definition),
	protocol.MethodTextDocumentFormatting:    decoding((*server).Formatting),
	protocol.MethodTextDocumentHover:         decoding((*server).Hover),
	protocol.MethodTextDocumentPrepareRename: decoding((*server).PrepareRename),
	protocol.MethodTextDocumentReferences:    decoding((*server).References),
	protocol.MethodTextDocumentRename:        decoding((*server).Rename),
	protocol.MethodTextDocumentSignatureHelp: decoding((*server).SignatureHelp),
	protocol.MethodWorkspaceSymbol:           decoding((*server).Symbols),
}

// Answer returns the result of one of the protocol's requests. Both are JSON.
func (e *Embedded) Answer(ctx context.Context, method string, params []byte) ([]byte, error) {
	handle := requests[method]
	if handle == nil {
		return nil, jsonrpc2.ErrMethodNotFound
	}
	e.s.lock.Lock()
	defer e.s.lock.Unlock()
	var at protocol.TextDocumentPositionParams
	typing := method == protocol.MethodTextDocumentCompletion || method == protocol.MethodTextDocumentSignatureHelp
	if typing && protocol.Unmarshal(params, &at) == nil {
		e.catchUpAround(pathOf(at.TextDocument.URI), at.Position.Line)
	} else {
		e.catchUp()
	}
	result, err := handle(&e.s, ctx, params)
	if err != nil {
		return nil, err
	}
	return protocol.Marshal(result)
}

// catchUp forgets what is out of date, and notes the texts of some files.
func (e *Embedded) catchUp(paths ...string) {
	if e.s.outOfDate("") {
		e.s.forget()
		clear(e.analyzed)
	}
	for _, path := range paths {
		e.analyzed[path] = e.s.text(path)
	}
}

// catchUpAround keeps the analysis if only the line that is being typed has changed. Completion
// and signature help read that line from its text, and they are asked for at nearly every key.
func (e *Embedded) catchUpAround(path string, line uint32) {
	around := func(text string) [2]string {
		start, end := lineAt(text, line)
		return [2]string{text[:start], text[end:]}
	}
	if before, known := e.analyzed[path]; !known || around(before) != around(e.s.text(path)) || e.s.outOfDate(path) {
		e.catchUp(path)
	}
}

// Findings are what is known of a whole project.
type Findings struct {
	// Program is that of main.kasm, with its tests.
	Program *asm.Program
	// Diagnostics is JSON: for each file that has any, the parameters of textDocument/publishDiagnostics.
	Diagnostics []byte
}

// Check analyzes the project. Of the named sources, it also checks those that main.kasm does not include.
func (e *Embedded) Check(sources ...string) (Findings, error) {
	e.s.lock.Lock()
	defer e.s.lock.Unlock()
	paths := []string{e.s.onlyMain}
	for _, name := range sources {
		paths = append(paths, filepath.Join(e.s.folders[0], name))
	}
	e.catchUp(paths...)
	byPath, list := e.s.diagnose(paths), []protocol.PublishDiagnosticsParams{}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		list = append(list, protocol.PublishDiagnosticsParams{URI: e.s.uriOf(path), Diagnostics: byPath[path]})
	}
	diagnostics, err := protocol.Marshal(list)
	return Findings{e.s.analyze(e.s.onlyMain).Program, diagnostics}, err
}

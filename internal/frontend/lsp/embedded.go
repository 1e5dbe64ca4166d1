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
type Embedded struct{ s server }

// NewEmbedded returns a server for the project that starts from the main.kasm of a file system.
func NewEmbedded(files fs.FS) *Embedded {
	e := new(Embedded)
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
	defer e.begin()()
	result, err := handle(&e.s, ctx, params)
	if err != nil {
		return nil, err
	}
	return protocol.Marshal(result)
}

// begin takes the lock and forgets what is out of date. It returns the function that unlocks.
func (e *Embedded) begin() func() {
	e.s.lock.Lock()
	if e.s.outOfDate() {
		e.s.forget()
	}
	return e.s.lock.Unlock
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
	defer e.begin()()
	paths := []string{e.s.onlyMain}
	for _, name := range sources {
		paths = append(paths, filepath.Join(e.s.folders[0], name))
	}
	byPath, list := e.s.diagnose(paths), []protocol.PublishDiagnosticsParams{}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		list = append(list, protocol.PublishDiagnosticsParams{URI: e.s.uriOf(path), Diagnostics: byPath[path]})
	}
	diagnostics, err := protocol.Marshal(list)
	return Findings{e.s.analyze(e.s.onlyMain).Program, diagnostics}, err
}

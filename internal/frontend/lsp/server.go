// Package lsp is the language server for Kocka assembly.
//
// One goroutine reads the messages and answers each before the next, so edits
// keep their order. Another sees to the files on disk, and ends with Serve.
package lsp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

type server struct {
	protocol.UnimplementedServer
	lock sync.Mutex // guards the rest
	workspace
	client  protocol.Client
	version string
	// published holds the files that have diagnostics on show.
	published map[string]bool

	// canWatch is set if the editor offers to report changes on disk.
	canWatch bool
	// ready is closed by markReady, once the editor may be sent requests.
	ready     chan struct{}
	markReady func()

	initialized, shutDown bool
	exit                  func()
}

// Serve answers an editor until it says exit or hangs up.
func Serve(ctx context.Context, editor io.ReadWriteCloser, version string) error {
	conn := jsonrpc2.NewConn(tolerantStream{jsonrpc2.NewHeaderStream(editor)}, jsonrpc2.WithCodec(codec{}))
	exited := make(chan bool, 1)
	s := &server{client: protocol.ClientDispatcher(conn), version: version, published: map[string]bool{}, ready: make(chan struct{})}
	s.workspace = newWorkspace(disk{})
	s.markReady = sync.OnceFunc(func() { close(s.ready) })
	s.exit = sync.OnceFunc(func() { exited <- s.shutDown })
	conn.Go(ctx, s.guard(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go s.watch(ctx)
	var orderly bool
	select {
	case orderly = <-exited:
	case <-conn.Done():
		if err := conn.Err(); err != nil && !errors.Is(err, io.EOF) && len(exited) == 0 {
			return err
		}
		orderly = len(exited) == 0 || <-exited
	}
	if !orderly {
		return errors.New("the editor said exit without shutdown")
	}
	return nil
}

// tolerantStream answers a message that is not JSON-RPC, where the library would hang up.
type tolerantStream struct{ jsonrpc2.Stream }

func (s tolerantStream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := s.Stream.Read(ctx)
		if !errors.Is(err, jsonrpc2.ErrParse) && !errors.Is(err, jsonrpc2.ErrInvalidRequest) {
			return message, size, err
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)); err != nil {
			return nil, 0, err
		}
	}
}

// codec encodes the protocol's unions, which plain JSON cannot.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// guard refuses requests outside the session, and keeps a notification that
// fails, or that we do not know, from ending the connection.
func (s *server) guard(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		s.lock.Lock()
		defer s.lock.Unlock()
		switch method := request.Method(); {
		case !s.initialized && method != protocol.MethodInitialize && method != protocol.MethodExit:
			err = jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
		case s.shutDown && method != protocol.MethodExit:
			err = jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
		default:
			if request.IsCall() {
				s.catchUp(ctx)
			}
			// The library parses the parameters of a method before it finds that it has none such.
			if result, err = handle(ctx, request); len(request.Params()) == 0 && errors.Is(err, jsonrpc2.ErrParse) {
				err = jsonrpc2.ErrMethodNotFound
			}
		}
		if !request.IsCall() {
			return nil, nil
		}
		return result, err
	}
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	//lint:ignore SA1019 Some editors send no workspace folders.
	if root := params.RootURI; root != nil {
		s.folders = append(s.folders, pathOf(*root))
	}
	folders, _ := params.WorkspaceFolders.Get()
	for _, folder := range folders {
		s.folders = append(s.folders, pathOf(folder.URI))
	}
	if w := params.Capabilities.Workspace; w != nil && w.DidChangeWatchedFiles != nil {
		s.canWatch = w.DidChangeWatchedFiles.DynamicRegistration != nil && *w.DidChangeWatchedFiles.DynamicRegistration
	}
	// An empty table of Lua's arrives as a list.
	if options := params.InitializationOptions; bytes.HasPrefix(options, []byte("{")) {
		if err := json.Unmarshal(options, &s.settings); err != nil {
			return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "the initialization options are wrong: %v", err)
		}
	}
	s.initialized = true
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "kocka", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes,
			},
			DefinitionProvider: yes, ReferencesProvider: yes, DocumentHighlightProvider: yes, HoverProvider: yes,
			DocumentSymbolProvider: yes, WorkspaceSymbolProvider: yes, DocumentFormattingProvider: yes,
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
			},
			RenameProvider:        &protocol.RenameOptions{PrepareProvider: new(true)},
			CompletionProvider:    &protocol.CompletionOptions{TriggerCharacters: []string{".", `"`}},
			SignatureHelpProvider: &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ",", " "}},
		},
	}, nil
}

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	s.markReady()
	return nil
}

func (s *server) Shutdown(context.Context) error {
	s.shutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	s.exit()
	return nil
}

func (s *server) DidOpen(ctx context.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	s.documents[pathOf(item.URI)] = &document{item.URI, item.Text, item.Version}
	return s.refresh(ctx)
}

func (s *server) DidChange(ctx context.Context, params *protocol.DidChangeTextDocumentParams) error {
	doc := s.documents[pathOf(params.TextDocument.URI)]
	if doc == nil {
		return nil
	}
	doc.version = params.TextDocument.Version
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			doc.text = change.Text
		case *protocol.TextDocumentContentChangePartial:
			start := offsetOf(doc.text, change.Range.Start)
			doc.text = doc.text[:start] + change.Text + doc.text[max(start, offsetOf(doc.text, change.Range.End)):]
		}
	}
	return s.refresh(ctx)
}

func (s *server) DidClose(ctx context.Context, params *protocol.DidCloseTextDocumentParams) error {
	delete(s.documents, pathOf(params.TextDocument.URI))
	return s.refresh(ctx)
}

func (s *server) DidSave(ctx context.Context, _ *protocol.DidSaveTextDocumentParams) error {
	return s.refresh(ctx)
}

func (s *server) DidChangeWorkspaceFolders(ctx context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, removed := range params.Event.Removed {
		s.folders = slices.DeleteFunc(s.folders, func(folder string) bool { return folder == pathOf(removed.URI) })
	}
	for _, added := range params.Event.Added {
		s.folders = append(s.folders, pathOf(added.URI))
	}
	return s.refresh(ctx)
}

// uriOf returns a file's address, spelled as the editor spells it.
func (w *workspace) uriOf(path string) uri.URI {
	if doc := w.documents[path]; doc != nil {
		return doc.uri
	}
	return uri.File(path)
}

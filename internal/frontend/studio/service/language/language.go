// Package language gives the studio's editor the language server, and the library's sources.
package language

import (
	"context"
	"io/fs"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"kocka/internal/frontend/lsp"
	"kocka/internal/frontend/studio/service"
	"kocka/roms"
)

type request struct {
	Method string         `json:"method"`
	Params jsontext.Value `json:"params"`
}

type checkParams struct {
	// Sources are checked even if main.kasm does not include them.
	Sources []string `json:"sources"`
}

type findings struct {
	// Diagnostics are in the protocol's form, by file.
	Diagnostics jsontext.Value `json:"diagnostics"`
	// Inputs are the files that main.kasm needs.
	Inputs []string `json:"inputs"`
	// Tests are known only if it builds.
	Builds bool   `json:"builds"`
	Tests  []test `json:"tests"`
}

type test struct {
	Name  string        `json:"name"`
	Place service.Place `json:"place"`
}

// Register adds language.request, language.check and language.library.
func Register(e *service.Engine) {
	server := sync.OnceValue(func() *lsp.Embedded { return lsp.NewEmbedded(e.Files) })
	service.Handle(e, "language.request", func(ctx context.Context, r request) (jsontext.Value, error) {
		return server().Answer(ctx, r.Method, r.Params)
	})
	service.Handle(e, "language.check", func(_ context.Context, p checkParams) (findings, error) {
		checked, err := server().Check(p.Sources...)
		program := checked.Program
		found := findings{Diagnostics: checked.Diagnostics, Inputs: program.Inputs, Builds: program.Cartridge != nil}
		if found.Builds {
			for _, t := range program.Tests {
				file := program.Cartridge.Debug.Files[t.Pos.File]
				found.Tests = append(found.Tests, test{t.Name, service.Place{Path: service.PathOf(file.Name, file.Library), Line: t.Pos.Line}})
			}
		}
		return found, err
	})
	service.Handle(e, "language.library", library)
}

// library returns the text of each of the library's files, by its path.
func library(context.Context, service.None) (map[string]string, error) {
	names, _ := fs.Glob(roms.Library, "*.kasm") // fails only for a malformed pattern
	texts := map[string]string{}
	for _, name := range names {
		text, err := fs.ReadFile(roms.Library, name)
		if err != nil {
			return nil, err
		}
		texts[service.PathOf(name, true)] = string(text)
	}
	return texts, nil
}

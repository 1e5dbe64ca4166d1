package lsp

import (
	"context"
	"io/fs"
	"path"
	"slices"

	"go.lsp.dev/protocol"

	"kocka/asm"
	"kocka/roms"
)

var includeLine = lazyPattern(`^\s*(?i:include)\s+"([^"]*)("?)`)

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	c := s.cursorAt(params.TextDocumentPositionParams)
	var target asm.Location
	if name, _ := c.At(c.Location); name != nil {
		target = name.Definition
	} else if parts := includeLine().FindStringSubmatch(c.Text); parts != nil {
		if beside := (asm.Location{File: path.Join(path.Dir(c.File), parts[1])}); beside.File != c.File && s.text(s.pathAt(c.program, beside)) != "" {
			target = beside
		} else if _, err := fs.Stat(roms.Library, parts[1]); err == nil {
			target = asm.Location{File: parts[1], Library: true}
		}
	}
	return protocol.LocationSlice(s.locate(c.program, target)), nil
}

func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	c := s.cursorAt(params.TextDocumentPositionParams)
	found := []protocol.Location{}
	if name, _ := c.At(c.Location); name != nil {
		for _, m := range s.reachOf(c.program, name).mentions {
			if m.path != "" && (params.Context.IncludeDeclaration || !m.defines) {
				found = append(found, protocol.Location{URI: s.uriOf(m.path), Range: s.rangeOf(m.path, m.Location)})
			}
		}
	}
	return found, nil
}

func mentions(name *asm.Name) []asm.Location {
	return slices.Concat([]asm.Location{name.Definition}, name.Uses)
}

func (s *server) DocumentHighlight(_ context.Context, params *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	c, highlights := s.cursorAt(params.TextDocumentPositionParams), []protocol.DocumentHighlight{}
	if name, _ := c.At(c.Location); name != nil {
		for _, l := range mentions(name) {
			if l.File == c.File && !l.Library {
				highlights = append(highlights, protocol.DocumentHighlight{Range: s.rangeOf(c.path, l), Kind: protocol.DocumentHighlightKindText})
			}
		}
	}
	return highlights, nil
}

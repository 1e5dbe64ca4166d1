package lsp

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"kocka/asm"
	"kocka/internal/toolchain/syntax"
)

func refusal(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), format, args...)
}

// renamable returns the name at a cursor, or why it cannot be renamed.
func (s *server) renamable(c cursor) (*asm.Name, asm.Location, error) {
	name, at := c.At(c.Location)
	switch {
	case name == nil:
		return nil, at, refusal("there is no name here")
	case name.Definition.File != "" && s.library != "" && isInside(s.library, c.path):
		return nil, at, refusal(inLibrary, name.Name)
	}
	return name, at, checkOwn(name)
}

const inLibrary = "%s belongs to the built-in library"

func checkOwn(name *asm.Name) error {
	switch {
	case name.Definition.File == "":
		return refusal("%s is built in", name.Name)
	case slices.ContainsFunc(mentions(name), func(l asm.Location) bool { return l.Library }):
		return refusal(inLibrary, name.Name)
	}
	return nil
}

func (s *server) PrepareRename(_ context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	c := s.cursorAt(params.TextDocumentPositionParams)
	_, at, err := s.renamable(c)
	if err != nil {
		return nil, err
	}
	return new(s.rangeOf(c.path, at)), nil
}

func (s *server) Rename(_ context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	c := s.cursorAt(params.TextDocumentPositionParams)
	name, _, err := s.renamable(c)
	if err != nil {
		return nil, err
	}
	spelling := params.NewName
	if strings.HasPrefix(name.Name, ".") {
		spelling = strings.TrimPrefix(spelling, ".")
	}
	if !syntax.IsName(spelling) {
		return nil, refusal("%q cannot be a name", params.NewName)
	}
	r := s.reachOf(c.program, name)
	edit := &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{}}
	for _, m := range r.mentions {
		address := s.uriOf(m.path)
		edit.Changes[address] = append(edit.Changes[address], protocol.TextEdit{Range: s.rangeOf(m.path, m.Location), NewText: spelling})
	}
	edited, err := s.respell(r.mentions, spelling)
	if err != nil {
		return nil, err
	}
	for _, m := range r.meanings {
		if err := cmp.Or(checkOwn(m.name), checkRename(m, s.build(m.root, m.main, edited), spelling)); err != nil {
			return nil, err
		}
	}
	return edit, nil
}

// respell returns, by path, the texts that a rename would leave.
func (s *server) respell(mentions []mention, spelling string) (map[string]string, error) {
	edited := map[string]string{}
	for len(mentions) > 0 {
		path := mentions[0].path
		var text strings.Builder
		for i, line := range strings.SplitAfter(syntax.Normalize(s.text(path)), "\n") {
			copied := 0
			for ; len(mentions) > 0 && mentions[0].path == path && mentions[0].Line == i+1 && mentions[0].End <= len(line); mentions = mentions[1:] {
				text.WriteString(line[copied:mentions[0].Start] + spelling)
				copied = mentions[0].End
			}
			text.WriteString(line[copied:])
		}
		if len(mentions) > 0 && mentions[0].path == path {
			return nil, refusal("%s has just changed on disk; try again", mentions[0].File)
		}
		edited[path] = text.String()
	}
	return edited, nil
}

// checkRename compares a program with what it would become, and refuses a name that clashes with another or hides one.
func checkRename(before meaning, after *program, spelling string) error {
	p, name := before.program, before.name
	for _, d := range after.Diagnostics {
		sameLine := func(old asm.Diagnostic) bool {
			return old.File == d.File && old.Line == d.Line && old.Severity == d.Severity
		}
		if d.Severity == asm.Error && !slices.ContainsFunc(p.Diagnostics, sameLine) {
			return refusal("that would be an error at %s: %s", d.Location, d.Message)
		}
	}
	// The cartridges tell nothing of a source with errors, nor of lines that a build leaves out.
	keepsItsUses := slices.ContainsFunc(after.Names, func(renamed *asm.Name) bool {
		return strings.TrimPrefix(renamed.Name, ".") == spelling && slices.EqualFunc(mentions(renamed), mentions(name), onOneLine)
	})
	if !keepsItsUses || p.Cartridge != nil && after.Cartridge != nil && !reflect.DeepEqual(p.Cartridge.Stripped(), after.Cartridge.Stripped()) {
		return refusal("that would change the program: %s would hide another name, or main would be lost", spelling)
	}
	return nil
}

func onOneLine(x, y asm.Location) bool { return x.File == y.File && x.Line == y.Line }

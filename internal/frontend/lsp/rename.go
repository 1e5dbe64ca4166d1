package lsp

import (
	"context"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"kocka/asm"
	"kocka/internal/toolchain/syntax"
	"kocka/roms"
)

func refusal(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), format, args...)
}

// renamable returns the name at a cursor, or why it cannot be renamed.
func (s *server) renamable(c cursor) (*asm.Name, asm.Location, error) {
	switch name, at := c.At(c.Location); {
	case name == nil:
		return nil, at, refusal("there is no name here")
	case name.Definition.File == "":
		return nil, at, refusal("%s is built in", name.Name)
	case slices.ContainsFunc(mentions(name), func(l asm.Location) bool { return l.Library }) || s.library != "" && strings.HasPrefix(c.path, s.library):
		return nil, at, refusal("%s belongs to the built-in library", name.Name)
	default:
		return name, at, nil
	}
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
	edit, byPath := &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{}}, map[string][]asm.Location{}
	for _, l := range mentions(name) {
		path := s.pathAt(c.program, l)
		byPath[path] = append(byPath[path], l)
		edit.Changes[s.uriOf(path)] = append(edit.Changes[s.uriOf(path)], protocol.TextEdit{Range: s.rangeOf(path, l), NewText: spelling})
	}
	if err := s.tryRename(c.program, name, byPath, spelling); err != nil {
		return nil, err
	}
	return edit, nil
}

// tryRename builds the project as it would be, and refuses a name that clashes
// with another or hides one.
func (s *server) tryRename(p *program, name *asm.Name, byPath map[string][]asm.Location, spelling string) error {
	edited := map[string]string{}
	for path, places := range byPath {
		lines := strings.Split(syntax.Normalize(s.text(path)), "\n")
		slices.SortFunc(places, func(x, y asm.Location) int { return y.Start - x.Start })
		for _, l := range places {
			if l.Line > len(lines) || l.End > len(lines[l.Line-1]) {
				return refusal("%s has changed on disk; save a file, and try again", l.File)
			}
			lines[l.Line-1] = lines[l.Line-1][:l.Start] + spelling + lines[l.Line-1][l.End:]
		}
		edited[path] = strings.Join(lines, "\n")
	}
	var after *asm.Index
	s.withFiles(p, edited, func(source fs.FS) {
		after = asm.Analyze(source, p.nameOf(p.main), asm.Options{Library: roms.Library})
	})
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

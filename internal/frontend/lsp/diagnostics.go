package lsp

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"go.lsp.dev/protocol"

	"kocka/asm"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
)

// refresh builds the project of each open file again, and shows its diagnostics.
func (s *server) refresh(ctx context.Context) error {
	s.forget()
	open := slices.Sorted(maps.Keys(s.documents))
	byPath := s.diagnose(open)
	for _, path := range slices.AppendSeq(open, maps.Keys(s.published)) {
		if byPath[path] == nil {
			byPath[path] = []protocol.Diagnostic{}
		}
	}
	clear(s.published)
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		params := &protocol.PublishDiagnosticsParams{URI: s.uriOf(path), Diagnostics: byPath[path]}
		if doc := s.documents[path]; doc != nil {
			params.Version = protocol.NewOptional(doc.version)
		}
		if len(params.Diagnostics) > 0 {
			s.published[path] = true
		}
		if err := s.client.PublishDiagnostics(ctx, params); err != nil {
			return err
		}
	}
	return nil
}

// diagnose returns the diagnostics of the projects of some files.
func (s *server) diagnose(paths []string) map[string][]protocol.Diagnostic {
	byPath, seen := map[string][]protocol.Diagnostic{}, map[*program]bool{}
	for _, path := range paths {
		p := s.projectOf(path)
		if !seen[p] {
			seen[p] = true
			built := cmp.Or(p.confined, p)
			s.addDiagnostics(built, built.Diagnostics, byPath)
		}
		// The build has not read a file that only a false when includes.
		if path != p.main {
			s.addDiagnostics(p, syntaxErrors(p.nameOf(path), s.text(path)), byPath)
		}
	}
	return byPath
}

func syntaxErrors(name, text string) (list asm.Diagnostics) {
	file := &diag.File{Path: diag.Path{Name: name}, File: syntax.Parse(text)}
	for _, err := range file.Errors {
		list = append(list, asm.Diagnostic{Location: asm.Location(diag.Place{File: file, Span: err.Span}.Location()), Message: err.Message})
	}
	return list
}

func (s *server) addDiagnostics(p *program, diagnostics asm.Diagnostics, byPath map[string][]protocol.Diagnostic) {
	for _, d := range diagnostics {
		// An error inside a library's macro shows where the macro is used.
		at, notes := d.Location, d.Notes
		if own := slices.IndexFunc(notes, func(n asm.Note) bool { return !n.Library }); at.Library && own >= 0 {
			at, notes = notes[own].Location, append([]asm.Note{{Location: at, Message: "it is found here"}}, notes[:own]...)
		}
		path := s.pathAt(p, at)
		shown := protocol.Diagnostic{
			Range: s.rangeOf(path, at), Severity: protocol.DiagnosticSeverityError,
			Source: protocol.NewOptional("kocka"), Message: protocol.String(d.Message),
		}
		if d.Severity == asm.Warning {
			shown.Severity = protocol.DiagnosticSeverityWarning
		}
		for _, note := range notes {
			for _, location := range s.locate(p, note.Location) {
				shown.RelatedInformation = append(shown.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: location, Message: note.Message})
			}
		}
		// Two programs may share a file.
		if !slices.ContainsFunc(byPath[path], func(other protocol.Diagnostic) bool {
			return other.Range == shown.Range && other.Message == shown.Message
		}) {
			byPath[path] = append(byPath[path], shown)
		}
	}
}

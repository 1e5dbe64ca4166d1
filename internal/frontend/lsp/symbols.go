package lsp

import (
	"context"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"kocka/asm"
	"kocka/internal/toolchain/syntax"
)

// kinds gives each kind of name its icons.
var kinds = map[asm.NameKind]struct {
	symbol     protocol.SymbolKind
	completion protocol.CompletionItemKind
}{
	asm.NameConst:  {protocol.SymbolKindConstant, protocol.CompletionItemKindConstant},
	asm.NameLocal:  {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable},
	asm.NameMacro:  {protocol.SymbolKindOperator, protocol.CompletionItemKindOperator},
	asm.NameStruct: {protocol.SymbolKindStruct, protocol.CompletionItemKindStruct},
	asm.NameField:  {protocol.SymbolKindField, protocol.CompletionItemKindField},
	asm.NameVar:    {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable},
	asm.NameData:   {protocol.SymbolKindArray, protocol.CompletionItemKindValue},
	asm.NameAsset:  {protocol.SymbolKindFile, protocol.CompletionItemKindFile},
	asm.NameLabel:  {protocol.SymbolKindFunction, protocol.CompletionItemKindReference},
	asm.NameProc:   {protocol.SymbolKindFunction, protocol.CompletionItemKindFunction},
}

var declaredKinds = map[syntax.StmtKind]asm.NameKind{
	syntax.Const: asm.NameConst, syntax.Enum: asm.NameConst, syntax.Var: asm.NameVar, syntax.Save: asm.NameVar,
	syntax.Data: asm.NameData, syntax.Asset: asm.NameAsset, syntax.Struct: asm.NameStruct, syntax.Macro: asm.NameMacro,
	syntax.Proc: asm.NameProc, syntax.Test: asm.NameProc, syntax.Label: asm.NameLabel,
}

// outliner lists a file's declarations from its syntax alone, so that errors elsewhere do not matter.
type outliner struct {
	*workspace
	*syntax.File
	path string
}

func (s *server) DocumentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	path := pathOf(params.TextDocument.URI)
	o := outliner{&s.workspace, syntax.Parse(s.text(path)), path}
	return append(protocol.DocumentSymbolSlice{}, o.outline(o.Stmts)...), nil
}

func (o outliner) outline(stmts []*syntax.Stmt) (symbols []protocol.DocumentSymbol) {
	for _, stmt := range stmts {
		inner := o.outline(stmt.Body)
		for _, arm := range stmt.Arms {
			inner = append(inner, o.outline(arm.Body)...)
		}
		kind, declares := declaredKinds[stmt.Kind]
		if !declares {
			symbols = append(symbols, inner...)
			continue
		}
		if stmt.Kind == syntax.Struct {
			inner = o.decls(stmt.Decls, asm.NameField)
		}
		if strings.TrimSpace(stmt.Name.Text) != "" {
			symbol := o.symbol(stmt.Name, kind, syntax.Span{Start: stmt.Start, End: max(stmt.Span.End, stmt.End.End)})
			symbol.Children = inner
			if stmt.Kind == syntax.Proc && !stmt.Bad {
				symbol.Detail = new(strings.Join(strings.Fields(o.Source(syntax.Span{Start: stmt.Name.End, End: stmt.Span.End})), " "))
			} else if stmt.Kind == syntax.Test {
				symbol.Kind, symbol.Detail = protocol.SymbolKindEvent, new("test")
			}
			symbols = append(symbols, symbol)
		} else if kind == asm.NameConst || kind == asm.NameVar {
			symbols = append(symbols, o.decls(stmt.Decls, kind)...)
		}
	}
	return symbols
}

func (o outliner) decls(decls []syntax.Decl, kind asm.NameKind) (symbols []protocol.DocumentSymbol) {
	for _, decl := range decls {
		symbols = append(symbols, o.symbol(decl.Name, kind, decl.Name.Span))
	}
	return symbols
}

func (o outliner) symbol(name syntax.Name, kind asm.NameKind, whole syntax.Span) protocol.DocumentSymbol {
	return protocol.DocumentSymbol{Name: name.Text, Kind: kinds[kind].symbol, Range: o.span(whole), SelectionRange: o.span(name.Span)}
}

func (o outliner) span(s syntax.Span) protocol.Range {
	position := func(offset int32) protocol.Position {
		line := o.Line(offset)
		column := int(offset - o.LineSpan(line).Start)
		return o.rangeOf(o.path, asm.Location{Line: line, Text: o.Source(o.LineSpan(line)), Start: column, End: column}).Start
	}
	return protocol.Range{Start: position(s.Start), End: position(s.End)}
}

// Symbols searches the projects of the open files.
func (s *server) Symbols(_ context.Context, params *protocol.WorkspaceSymbolParams) (protocol.WorkspaceSymbolResult, error) {
	found, seen := protocol.SymbolInformationSlice{}, map[spot]bool{}
	paths := slices.Sorted(maps.Keys(s.documents))
	if s.onlyMain != "" {
		paths = append(paths, s.onlyMain)
	}
	for _, path := range paths {
		p := s.projectOf(path)
		for _, name := range p.Names {
			if name.Kind == asm.NameLocal || seen[s.spotOf(p, name.Definition)] || !strings.Contains(strings.ToLower(name.Name), strings.ToLower(params.Query)) {
				continue
			}
			seen[s.spotOf(p, name.Definition)] = true
			for _, location := range s.locate(p, name.Definition) {
				base := protocol.BaseSymbolInformation{Name: name.Name, Kind: kinds[name.Kind].symbol}
				found = append(found, protocol.SymbolInformation{BaseSymbolInformation: base, Location: location})
			}
		}
	}
	return found, nil
}

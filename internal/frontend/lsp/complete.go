package lsp

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"kocka/asm"
	"kocka/internal/toolchain/project"
	"kocka/internal/toolchain/words"
	"kocka/roms"
)

// typePosition matches what a type may follow.
var typePosition = lazyPattern(`(:\s*|->\s*(` + namePattern + `(\[[^\]]*\])*\s*,\s*)*)((?i:ref|pool)\s+)*$`)

// offers gathers completions, best first.
type offers struct {
	items protocol.CompletionItemSlice
	// typed is the start of the word, and replaced its range.
	typed    string
	replaced protocol.Range
}

func (o *offers) add(item protocol.CompletionItem) {
	item.SortText = protocol.NewOptional(fmt.Sprintf("%05d", len(o.items)))
	item.TextEdit = &protocol.TextEdit{Range: o.replaced, NewText: item.Label}
	o.items = append(o.items, item)
}

func (o *offers) words(kind protocol.CompletionItemKind, list []words.Entry) {
	for i, e := range list {
		if !slices.ContainsFunc(list[:i], func(earlier words.Entry) bool { return earlier.Word == e.Word }) {
			o.add(protocol.CompletionItem{Label: e.Word, Kind: kind, Detail: protocol.NewOptional(e.Form), Documentation: markdown(e.Meaning)})
		}
	}
}

// names offers those that are wanted, except for the library's private ones.
func (o *offers) names(list []*asm.Name, wanted func(*asm.Name) bool) {
	for _, name := range list {
		if private := name.Definition.Library && strings.HasPrefix(name.Name, "_"); wanted(name) && (!private || strings.HasPrefix(o.typed, "_")) {
			o.add(protocol.CompletionItem{
				Label: strings.TrimPrefix(name.Name, "."), Kind: kinds[name.Kind].completion,
				Detail: protocol.NewOptional(name.Signature), Documentation: markdown(inert(name.Doc)),
			})
		}
	}
}

func isLocalLabel(name *asm.Name) bool { return strings.HasPrefix(name.Name, ".") }

func ofKind(wanted ...asm.NameKind) func(*asm.Name) bool {
	return func(name *asm.Name) bool { return slices.Contains(wanted, name.Kind) && !isLocalLabel(name) }
}

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	c := s.cursorAt(params.TextDocumentPositionParams)
	before, inCode := c.statement()
	o := offers{items: protocol.CompletionItemSlice{}, typed: wordEnd().FindString(before)}
	included := includeLine().FindStringSubmatch(c.Text[:c.Start])
	if included != nil {
		o.typed = included[1][strings.LastIndex(included[1], "/")+1:]
	}
	word := c.Location
	word.Start -= len(o.typed)
	o.replaced = s.rangeOf(c.path, word)
	if included != nil && included[2] == "" {
		o.files(s.storage, c.path, strings.TrimSuffix(included[1], o.typed))
	} else if inCode && included == nil {
		o.code(c, s.vocabularyAt(c), strings.TrimSuffix(before, o.typed))
	}
	return o.items, nil
}

// code offers what may follow the start of a statement.
func (o *offers) code(c cursor, v vocabulary, before string) {
	visible := c.Visible(c.Location)
	declaresField := before == "" && strings.HasSuffix(strings.TrimSpace(strings.TrimSuffix(c.Text[:c.Start], o.typed)), ":")
	isValue := func(name *asm.Name) bool { return name.Kind != asm.NameMacro && !isLocalLabel(name) && !v.hides(name) }
	switch path := selectedPath(before); {
	case len(path) == 1 && path[0] == "":
		o.names(visible, isLocalLabel)
	case path != nil:
		o.names(membersOf(path, visible), func(*asm.Name) bool { return true })
	case declaresField || typePosition().MatchString(before):
		o.words(protocol.CompletionItemKindTypeParameter, words.Types)
		o.names(visible, ofKind(asm.NameStruct))
		o.words(protocol.CompletionItemKindKeyword, words.TypePrefixes)
	case before == "" && v.formulas:
		o.names(visible, func(name *asm.Name) bool { return isValue(name) || name.Kind == asm.NameMacro })
		o.words(protocol.CompletionItemKindKeyword, slices.Concat(words.Statements, v.instructions))
		o.words(protocol.CompletionItemKindFunction, v.calls)
	case before == "":
		o.words(protocol.CompletionItemKindKeyword, slices.Concat(words.Instructions, words.Statements))
		o.names(visible, ofKind(asm.NameMacro, asm.NameStruct))
		o.words(protocol.CompletionItemKindTypeParameter, words.Types)
	case assetHead().MatchString(before):
		o.words(protocol.CompletionItemKindFunction, words.AssetKinds)
	case v.formulas:
		o.names(visible, isValue)
		o.words(protocol.CompletionItemKindFunction, v.functions)
		o.words(protocol.CompletionItemKindTypeParameter, words.Types)
		o.words(protocol.CompletionItemKindKeyword, words.Connectives)
	case strings.EqualFold(strings.TrimSpace(before), "call"):
		o.names(visible, ofKind(asm.NameProc, asm.NameLabel, asm.NameLocal))
	default:
		o.names(visible, isValue)
		o.words(protocol.CompletionItemKindVariable, words.Registers)
		o.words(protocol.CompletionItemKindFunction, words.Functions)
	}
}

func named(text string, names []*asm.Name) *asm.Name {
	if i := slices.IndexFunc(names, func(name *asm.Name) bool { return name.Name == text }); i >= 0 {
		return names[i]
	}
	return nil
}

// membersOf follows a path such as p.score from the visible names.
func membersOf(path []string, names []*asm.Name) []*asm.Name {
	for _, part := range path {
		name := named(part, names)
		if name == nil {
			return nil
		}
		names = name.Members
	}
	return names
}

// files offers what an include in a file can name within a folder.
func (o *offers) files(stored storage, includer, folder string) {
	entries := stored.entries(filepath.Join(filepath.Dir(includer), folder))
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return folder == "" && entry.Name() == filepath.Base(includer) })
	own := len(entries)
	if folder == "" {
		library, _ := fs.ReadDir(roms.Library, ".") // it is embedded
		entries = append(entries, library...)
	}
	for i, entry := range entries {
		item := protocol.CompletionItem{Label: entry.Name(), Kind: protocol.CompletionItemKindFile}
		if i >= own {
			item.Detail = protocol.NewOptional("built-in library")
		}
		if entry.IsDir() && i < own && !strings.HasPrefix(entry.Name(), ".") {
			o.add(protocol.CompletionItem{Label: entry.Name() + "/", Kind: protocol.CompletionItemKindFolder})
		} else if project.IsSource(entry.Name()) {
			o.add(item)
		}
	}
}

package lsp

import (
	"context"
	"strings"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"kocka/internal/toolchain/syntax"
)

func (s *server) Formatting(_ context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	path := pathOf(params.TextDocument.URI)
	text := s.text(path)
	formatted, diagnostics := s.storage.format(path, text)
	if diagnostics != nil {
		return []protocol.TextEdit{}, nil
	}
	return lineEdits(text, string(formatted)), nil
}

// lineEdits returns edits that stay within their lines, so that breakpoints and
// marks keep their places. The formatter only changes blanks and letter case,
// drops blank lines and splits others, so counting the rest pairs the lines up.
func lineEdits(text, formatted string) []protocol.TextEdit {
	old, fresh := strings.Split(syntax.Normalize(text), "\n"), strings.Split(formatted, "\n")
	if strings.HasPrefix(text, byteOrderMark) {
		old[0] = byteOrderMark + old[0]
	}
	lineEnd := "\n"
	if strings.Contains(text, "\r\n") {
		lineEnd = "\r\n"
	}
	edits := []protocol.TextEdit{}
	for i, line := range old {
		taken := 0
		switch wanted := printed(line); {
		case i == len(old)-1:
			taken = len(fresh)
		case wanted == 0 && len(fresh) > 1 && fresh[0] == "":
			taken = 1
		default:
			for ; wanted > 0 && taken < len(fresh)-1; taken++ {
				wanted -= printed(fresh[taken])
			}
		}
		if taken == 0 {
			edits = append(edits, protocol.TextEdit{Range: protocol.Range{Start: protocol.Position{Line: uint32(i)}, End: protocol.Position{Line: uint32(i + 1)}}})
		} else if replacement := strings.Join(fresh[:taken], lineEnd); replacement != line {
			edits = append(edits, lineEdit(uint32(i), line, replacement))
		}
		fresh = fresh[taken:]
	}
	return edits
}

// printed counts the bytes of a line that the formatter keeps.
func printed(line string) int {
	return len(strings.TrimPrefix(line, byteOrderMark)) - strings.Count(line, " ") - strings.Count(line, "\t")
}

// lineEdit leaves out what both texts start and end with.
func lineEdit(line uint32, old, fresh string) protocol.TextEdit {
	start := uint32(0)
	for old != "" {
		_, size := utf8.DecodeRuneInString(old)
		if !strings.HasPrefix(fresh, old[:size]) {
			break
		}
		start, old, fresh = start+units(old[:size]), old[size:], fresh[size:]
	}
	for old != "" {
		_, size := utf8.DecodeLastRuneInString(old)
		if !strings.HasSuffix(fresh, old[len(old)-size:]) {
			break
		}
		old, fresh = old[:len(old)-size], fresh[:len(fresh)-size]
	}
	return protocol.TextEdit{NewText: fresh, Range: protocol.Range{
		Start: protocol.Position{Line: line, Character: start}, End: protocol.Position{Line: line, Character: start + units(old)},
	}}
}

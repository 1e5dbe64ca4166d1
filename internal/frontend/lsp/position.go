package lsp

import (
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"kocka/asm"
)

const byteOrderMark = "\uFEFF"

// units returns a text's length as the protocol counts, in UTF-16.
func units(text string) (n uint32) {
	for _, r := range text {
		n += uint32(utf16.RuneLen(r))
	}
	return n
}

// ruler measures from the place that it measured last, so that all the places of a long line cost one pass.
type ruler struct {
	line   string
	offset int
	units  uint32
}

func (r *ruler) measure(line string, offset int) uint32 {
	switch {
	case line != r.line:
		r.units = units(line[:offset])
	case offset < r.offset:
		r.units -= units(line[offset:r.offset])
	default:
		r.units += units(line[r.offset:offset])
	}
	r.line, r.offset = line, offset
	return r.units
}

// lineAt returns where a line starts and ends. One past the last is empty.
func lineAt(text string, line uint32) (start, end int) {
	for {
		end = len(text)
		if length := strings.IndexAny(text[start:], "\r\n"); length >= 0 {
			end = start + length
		}
		if line == 0 {
			return start, end
		} else if end == len(text) {
			return end, end
		}
		start, line = end+1, line-1
		if strings.HasPrefix(text[end:], "\r\n") {
			start++
		}
	}
}

// offsetOf returns the byte at a position, or at the end of its line if that is shorter.
func offsetOf(text string, at protocol.Position) int {
	start, end := lineAt(text, at.Line)
	passed := uint32(0)
	for i, r := range text[start:end] {
		if passed >= at.Character {
			return start + i
		}
		passed += uint32(utf16.RuneLen(r))
	}
	return end
}

// cursor is a place that the editor asks about. Its Location is empty, at the cursor.
type cursor struct {
	*program
	asm.Location
	path string
	// above is the file up to the cursor's line.
	above string
}

func (w *workspace) cursorAt(at protocol.TextDocumentPositionParams) cursor {
	path := pathOf(at.TextDocument.URI)
	text := w.text(path)
	start, end := lineAt(text, at.Position.Line)
	if start == 0 && strings.HasPrefix(text, byteOrderMark) {
		start = len(byteOrderMark)
	}
	column := max(offsetOf(text, at.Position)-start, 0)
	p, l := w.fileIn(path)
	l.Line, l.Text, l.Start, l.End = int(at.Position.Line)+1, text[start:end], column, column
	return cursor{p, l, path, text[:start]}
}

// rangeOf returns the range of a location in a file.
func (w *workspace) rangeOf(path string, l asm.Location) protocol.Range {
	line, start := uint32(max(l.Line-1, 0)), w.ruler.measure(l.Text, l.Start)
	if doc := w.documents[path]; l.Line == 1 && doc != nil && strings.HasPrefix(doc.text, byteOrderMark) {
		start++
	}
	return protocol.Range{
		Start: protocol.Position{Line: line, Character: start},
		End:   protocol.Position{Line: line, Character: start + units(l.Text[l.Start:l.End])},
	}
}

// locate returns a location as an editor opens it, or none if it is in no file.
func (w *workspace) locate(p *program, l asm.Location) []protocol.Location {
	if path := w.pathAt(p, l); path != "" && l.File != "" {
		return []protocol.Location{{URI: w.uriOf(path), Range: w.rangeOf(path, l)}}
	}
	return []protocol.Location{}
}

// Package plain keeps untrusted text from steering a terminal.
package plain

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text returns s with each control character but tab and newline, and each
// byte that is not UTF-8, written as a Go escape.
func Text(s string) string {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\n' || r == '\t':
			out.WriteRune(r)
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case steers(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
		s = s[size:]
	}
	return out.String()
}

func steers(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// JSON returns JSON text of the same meaning, with the control characters that JSON leaves bare escaped too.
func JSON(text []byte) []byte {
	escaped := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if r >= unicode.MaxASCII && steers(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}

// WholeLength returns the length of text without an unfinished character at its end.
func WholeLength(text []byte) int {
	for start := len(text) - 1; start >= max(0, len(text)-utf8.UTFMax); start-- {
		if utf8.RuneStart(text[start]) {
			if !utf8.FullRune(text[start:]) {
				return start
			}
			break
		}
	}
	return len(text)
}

// Line is like [Text], but also escapes newlines, for a title or a name.
func Line(s string) string { return strings.ReplaceAll(Text(s), "\n", `\n`) }

// Writer escapes what passes through it as [Text] does. It holds back the start
// of a character until the rest arrives.
type Writer struct {
	To      io.Writer
	pending []byte
}

func (w *Writer) Write(data []byte) (int, error) {
	w.pending = append(w.pending, data...)
	whole := WholeLength(w.pending)
	_, err := io.WriteString(w.To, Text(string(w.pending[:whole])))
	w.pending = append(w.pending[:0], w.pending[whole:]...)
	return len(data), err
}

package plain

import (
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"Kôcka 🎲\n\tx":      "Kôcka 🎲\n\tx",
		"\x1b]0;title\a\r":  `\x1b]0;title\x07\x0d`,
		"\u009b2J\u202eabc": `\u009b2J\u202eabc`,
		"\x9b\xff\xc3x\x7f": `\x9b\xff\xc3x\x7f`,
	} {
		var bytewise strings.Builder
		w := Writer{To: &bytewise}
		for i := range len(text) {
			if _, err := w.Write([]byte{text[i]}); err != nil {
				t.Fatal(err)
			}
		}
		if Text(text) != want || bytewise.String() != want {
			t.Errorf("%q gives %q, and byte by byte %q; want %q", text, Text(text), bytewise.String(), want)
		}
	}
}

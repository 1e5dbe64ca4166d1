package script

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

const sample = `# A comment
pozdrav = Dobrý deň,
    "kôň"!\f

	Page two
Anna: a = b
= E = mc2
empty =
tile\x80\\ \u00e9
`

func TestAFileMeansTheSameHoweverItIsSaved(t *testing.T) {
	want := &Script{
		[]String{{"Dobrý deň, \"kôň\"!\fPage two", 2}, {"Anna: a = b", 6}, {"E = mc2", 7}, {"", 8}, {"tile\x80\\ é", 9}},
		map[string]int{"pozdrav": 0, "empty": 3},
	}
	windows := strings.ReplaceAll(sample, "\n", "  \r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for _, file := range []string{sample, "\uFEFF" + windows, wide, norm.NFD.String(sample), strings.TrimSpace(sample), strings.ReplaceAll(sample, "\n", "\r")} {
		if got, err := Parse([]byte(file)); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v", file, got, err)
		}
	}
}

func TestAnErrorNamesItsLine(t *testing.T) {
	for file, want := range map[string]string{
		"# none\n":         "it has no strings",
		"a = 1\n\na = 2":   "line 3: a is already the name of the string on line 1",
		"\n  indented":     "line 2: an indented line",
		"ok\ncaf\xE9":      "line 2: this text is not UTF-8",
		"\uFEFFok\nd\xE9b": "line 2: this text is not UTF-8",
		"o\x00k\x00":       "line 1: this text is not UTF-8",
		`C:\games`:         "line 1: this text has an unknown escape",
		`zero\x00`:         "line 1: a string cannot hold a zero",

		"a\n " + strings.Repeat("b", MaxStringSize-1): "line 2: the string is longer than the limit",
		strings.Repeat("a\n", MaxStrings+1):           "line 13108: there are more strings than the limit",
	} {
		if _, err := Parse([]byte(file)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q gives %v, want %s", file, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, file []byte) {
		s, err := Parse(file)
		for i := 0; err == nil && i < len(s.Strings); i++ {
			if text := s.Strings[i].Text; len(text) > MaxStringSize || strings.Contains(text, "\x00") {
				t.Errorf("the library cannot hold %q", text)
			}
		}
	})
}

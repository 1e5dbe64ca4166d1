package header

import (
	"errors"
	"fmt"
	"testing"
)

func TestCut(t *testing.T) {
	format := Format{Name: "save", Magic: "\x89KSV", Version: 2}
	for file, want := range map[string]string{
		string(format.Begin(1)) + "body": "1 body",
		string(format.Begin(2)):          "2 ",
		string(format.Begin(3)):          "the save is from a newer version of Kocka-16: its format is version 3, and this program reads up to 2",
		"\x89KS":                         "the save is cut short: its header ends after 3 bytes",
		"hello, world":                   "this is not a Kocka-16 save",
	} {
		version, rest, err := format.Cut([]byte(file))
		got := fmt.Sprintf("%d %s", version, rest)
		if err != nil {
			got = err.Error()
		}
		if got != want || errors.Is(err, ErrNewer) != (file == string(format.Begin(3))) {
			t.Errorf("%q gives %q, not %q", file, got, want)
		}
	}
}

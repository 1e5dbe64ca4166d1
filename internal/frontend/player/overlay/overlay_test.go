package overlay

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestRowsBreakAtSpacesAndLineEnds(t *testing.T) {
	for text, want := range map[string][]string{
		"one two three":    {"one two", "three"},
		"0123456789":       {"0123456789"},
		"0123456789\nab":   {"0123456789", "ab"},
		"a 23456789éé":     {"a 23456789", "éé"},
		"  x\n\n      ^":   {"  x", "", "      ^"},
		"0123456789 then ": {"0123456789", "then "},
	} {
		var got []string
		for row, rest := "", text; rest != ""; got = append(got, row) {
			row, rest = cutRow(rest, 10)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q wraps as %q, want %q", text, got, want)
		}
	}
}

// TestLooks compares with testdata. With UPDATE=1 it writes the pictures there.
func TestLooks(t *testing.T) {
	meter := Meter{Budget: 200_000}
	for frame := range int64(meterFrames) {
		meter.Add(frame * 1200)
	}
	for name, content := range map[string]Content{
		"play": {Status: "PAUSED", Messages: [MaxMessages]string{"State 1 saved", strings.Repeat("a long message ", 6)}, Meter: meter},
		"panel": {Panel: Panel{
			Title: "THE BUILD FAILED", Footer: strings.Repeat("footer ", 12), Alarm: true,
			Text: strings.Repeat("main.kasm:3:9: error: there is no name scroe; did you mean score?\n    ld r1, [scroe] ; é\n            ^~~~~\n", 9),
		}},
		"help": {Sheet: &Sheet{Title: "CONTROLS", Note: strings.Repeat("a long note ", 12), Warning: true, Footer: "←↑↓→ move", Cells: []Cell{
			{Text: "This game", Width: 9, Style: OpenTab},
			{Text: "Otočiť kocku doľava o štvrť", Row: 2, Width: 20},
			{Text: "✕", Row: 2, Column: 23, Width: 10, Style: Binding, Selected: true},
			{Text: "none", Row: SheetRows - 1, Column: 45, Width: 10, Style: Missing},
		}}},
	} {
		got, path := NewPainter().Paint(&content, image.Pt(480, 270)), filepath.Join("testdata", name+".png")
		if os.Getenv("UPDATE") == "1" {
			var file bytes.Buffer
			if err := errors.Join(png.Encode(&file, got), os.WriteFile(path, file.Bytes(), 0o666)); err != nil {
				t.Fatal(err)
			}
		}
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		for y := range got.Rect.Dy() {
			for x := range got.Rect.Dx() {
				if got.At(x, y) != want.At(x, y) {
					t.Fatalf("%s differs at %d, %d", path, x, y)
				}
			}
		}
	}
}

func TestAnyTextPaintsWithoutAllocating(t *testing.T) {
	p := NewPainter()
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.String().Draw(t, "text"), rapid.IntRange(0, 50).Draw(t, "times"))
		content := Content{Status: text, Messages: [MaxMessages]string{text}, Panel: Panel{Title: text, Text: text, Footer: text}}
		// The count is an average, rounded down, so a stray allocation of the runtime's does not show.
		if n := testing.AllocsPerRun(10, func() { p.Paint(&content, image.Pt(320, 180)) }); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

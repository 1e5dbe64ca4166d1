package sound

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"kocka/internal/toolchain/syntax"
)

func sample(t testing.TB) string {
	text, err := os.ReadFile("testdata/version1.ksound")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func parse(t *testing.T, text string) *File {
	t.Helper()
	f, errors := Parse(text)
	if f == nil {
		t.Fatalf("%v in:\n%s", errors, text)
	}
	return f
}

func expectText(t *testing.T, f *File, want string) {
	t.Helper()
	if d := diff.Diff("want", []byte(want), "got", []byte(f.Text())); d != nil {
		t.Errorf("%s", d)
	}
}

func TestAFileComesBackFromThePageAsItWas(t *testing.T) {
	encoded, err := json.Marshal(parse(t, sample(t)))
	if err != nil {
		t.Fatal(err)
	}
	var f File
	if err := json.Unmarshal(encoded, &f); err != nil {
		t.Fatal(err)
	}
	expectText(t, &f, sample(t))
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	text := sample(t)
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	for _, c := range []struct{ name, saved, want string }{
		{"CRLF", crlf, crlf},
		{"CR", strings.ReplaceAll(text, "\n", "\r"), text},
		{"BOM", "\uFEFF" + text, text},
		{"tabs", strings.ReplaceAll(text, "    ", "\t"), text},
		{"trailing spaces", strings.ReplaceAll(text, "\n", " \t\n"), text},
		{"no last line end", strings.TrimSpace(text), text},
		{"more blank lines", "\n\n" + strings.ReplaceAll(text, "\n\n", "\n\n\n") + "\n\n", text},
	} {
		t.Run(c.name, func(t *testing.T) { expectText(t, parse(t, c.saved), c.want) })
	}
}

func TestWhatMayBeLeftOutByHand(t *testing.T) {
	expectText(t, parse(t, "ksound 1\ninstrument a\nend\npattern p\nDb4 a|Cb1 a 2\nE4\n||.|off\nend\nsong s\nplay p\nend\neffect e\nsaw C4 1 2 fade glide\nend"), `ksound 1

instrument a
    wave square
    volume 160
end

pattern p
    C#4 a         | B0  a       2 | .             | .
    E4  a         | .             | .             | .
    .             | .             | .             | off
end

song s
    tempo 120
    play p
end

effect e
    voice 3
    priority 1
    saw      C4    1   2 glide fade
end
`)
}

func TestAnEditChangesOnlyItsOwnLines(t *testing.T) {
	f := parse(t, sample(t))
	f.Patterns[0].Rows[1].Cells[1] = Cell{Note: 60, Instrument: "organ"}
	f.Instruments = append(f.Instruments, Instrument{Block: Block{Name: "new"}, Wave: "saw"})
	f.Songs[0].Loop = NoLoop
	expectText(t, f, strings.NewReplacer(
		"3 | .             | .  ", "3 | C4  organ     | .  ",
		"pattern intro", "instrument new\n    wave saw\n    volume 0\nend\n\npattern intro",
		"    play intro\n    ; The intro is heard once.\n    loop\n", "    ; The intro is heard once.\n    play intro\n",
	).Replace(sample(t)))
}

func TestMistakes(t *testing.T) {
	const start = "ksound 1\ninstrument lead\nend\npattern verse\n.\nend\n"
	many := func(format string, count int) (text string) {
		for i := range count {
			text += fmt.Sprintf(format, i)
		}
		return text
	}
	// The mistake is at the », and is the only one.
	for text, want := range map[string]string{
		"»":                      "the file is empty",
		"»song a":                "starts with the line: ksound 1",
		"ksound »2 fancy\nwhat?": "has version 2, and this Kocka-16 reads up to version 1",
		"»\xFF\xFEk\x00":         "not UTF-8",

		start + "»patern a\n.\nend":                                   "did you mean pattern?",
		start + "pattern »a\n.\nsong s\nplay a\nend":                  "has no end",
		start + "pattern »verse\n.\nend":                              "already taken",
		start + "pattern »2nd\n.\nend":                                "does not start with a digit",
		start + "pattern »a\nend":                                     "at least one row",
		start + "pattern a\n»H4\nend":                                 `"H4" is not a note`,
		start + "pattern a\n»Cb0 lead\nend":                           "from C0 to B8",
		start + "pattern a\n»C4\nend":                                 "needs an instrument",
		start + "pattern a\nC4 »laed\nC4 laed\nend":                   "did you mean lead?",
		start + "pattern a\nC4 »5\nend":                               "a volume comes third",
		start + "pattern a\noff »lead\nend":                           "needs a note",
		start + "pattern a\nC4 lead »10\nend":                         "from 1 to 9",
		start + "pattern a\nC4 lead 9 »C4\nend":                       "put | before",
		start + "pattern a\n.|.|.|.»|.\nend":                          "4 voices",
		start + "song a\nplay »vers\nend":                             "did you mean verse?",
		start + "song a\n»tmepo 1\nplay verse\nend":                   "did you mean tempo?",
		start + "song a\ntempo »fast\nplay verse\nend":                "from 20 to 400",
		start + "song a\nbeat 3\n»beat 4\nplay verse\nend":            "has a beat already",
		start + "song a\nplay verse\n»loop\nend":                      "goes before a play",
		start + "song a\nplay verse »2\nplay verse\nend":              "one word too many",
		start + "song »a\nend":                                        "at least one line",
		start + "instrument a\nwave »sqare\nend":                      "did you mean square?",
		start + "effect »a\nend":                                      "at least one step",
		start + "effect a\nsaw C4 »1\nend":                            "WAVE NOTE FRAMES VOLUME",
		start + "effect a\nsaw C4 »0 1\nend":                          "from 1 to 255",
		start + "effect a\nsaw C4 1 1 »glid\nend":                     "did you mean glide?",
		start + "song a\nplay verse\nend\neffect »a\nsaw C4 1 1\nend": "already taken",

		start + "pattern a\n" + strings.Repeat(".\n", 128) + "».\n.\n.\nend": "the limit is 128 rows",
		start + many("instrument i%d\nend\n", 31) + "instrument »a\nend":     "up to 32 instruments",
	} {
		before, after, _ := strings.Cut(text, "»")
		_, errors := Parse(before + after)
		if len(errors) != 1 || int(errors[0].Start) != len(before) || !strings.Contains(errors[0].Message, want) {
			t.Errorf("%q gives %v, want %q at %d", text, errors, want, len(before))
		}
	}
}

func TestASongPastTheLimitIsRefused(t *testing.T) {
	f := File{Instruments: []Instrument{{Block: Block{Name: "a"}}}}
	song := Song{Beat: 4}
	for i := range maxPlays {
		rows := make([]Row, maxRows)
		rows[i].Cells[0] = Cell{Note: 60, Instrument: "a"}
		f.Patterns = append(f.Patterns, Pattern{Block{Name: fmt.Sprint("p", i)}, rows})
		song.Order = append(song.Order, Play{Pattern: f.Patterns[i].Name})
	}
	if _, err := f.SongData(&song); err == nil || !strings.Contains(err.Error(), "the limit for one song") {
		t.Error(err)
	}
	song.Order = slices.Repeat(song.Order[:1], maxPlays)
	if data, err := f.SongData(&song); len(data) != songHeaderSize+maxPlays*orderEntrySize+2*maxRows+11 {
		t.Errorf("one pattern, played often, takes %d bytes (%v)", len(data), err)
	}
}

func commentsIn(text string) (comments []string) {
	for line := range strings.Lines(syntax.Normalize(text)) {
		if _, comment, found := strings.Cut(line, ";"); found {
			comments = append(comments, strings.TrimRight(comment, " \t\n"))
		}
	}
	slices.Sort(comments)
	return comments
}

// dataOf returns all that a file puts into a cartridge.
func dataOf(f *File) (data []byte) {
	for _, song := range f.Songs {
		bytes, _ := f.SongData(&song) // one that is too large has none
		data = append(data, bytes...)
	}
	for _, effect := range f.Effects {
		data = append(data, effect.Data()...)
	}
	return data
}

func FuzzParse(f *testing.F) {
	f.Add(sample(f))
	f.Add("ksound 1\r\ninstrument a\nend\npattern p\nDb4 a|Cb1 a 2\nE4\n||.|off\nend\nsong s\nplay p\nend;x")
	f.Fuzz(func(t *testing.T, text string) {
		file, errors := Parse(text)
		for _, e := range errors {
			if e.Start < 0 || e.End < e.Start || int(e.End) > len(syntax.Normalize(text)) {
				t.Errorf("%v lies outside the file", e)
			}
		}
		if (file == nil) != (len(errors) > 0) {
			t.Fatalf("file %v, errors %v", file, errors)
		} else if file == nil {
			return
		}
		written := file.Text()
		again := parse(t, written)
		expectText(t, again, written)
		if !slices.Equal(commentsIn(text), commentsIn(written)) || !slices.Equal(dataOf(file), dataOf(again)) {
			t.Errorf("it has changed to:\n%s", written)
		}
	})
}

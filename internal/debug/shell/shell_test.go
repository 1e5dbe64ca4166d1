package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"kocka/cart"
	"kocka/internal/debug/debugger"
	"kocka/internal/toolchain/project"
	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
)

func open(t testing.TB, path string, strip bool, out io.Writer) *Shell {
	t.Helper()
	result, err := project.Cartridge(path, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c := map[bool]*cart.Cartridge{false: result.Cartridge, true: result.Cartridge.Stripped()}[strip]
	line, err := timeline.New(c, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	return New(debugger.New(line), out)
}

var typed = regexp.MustCompile(`(?m)^\(kocka\) (.*)$`)

// replay types a transcript's commands, and returns the transcript that they give now.
func replay(t *testing.T, sh *Shell, out *strings.Builder, transcript string) string {
	for _, command := range typed.FindAllStringSubmatch(transcript, -1) {
		fmt.Fprintln(out, command[0])
		if err := sh.Serve(t.Context(), strings.NewReader(command[1]), out); err != nil {
			t.Fatal(err)
		}
	}
	defer out.Reset()
	return out.String()
}

// TestTranscripts runs testdata/*.txt on game.kasm or funcs.kasm. With UPDATE=1 it rewrites their answers.
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "*.txt"))
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var out strings.Builder
			source := "game.kasm"
			if strings.Contains(path, "funcs") {
				source = "funcs.kasm"
			}
			got := replay(t, open(t, filepath.Join("testdata", source), strings.Contains(path, "stripped"), &out), &out, string(want))
			if os.Getenv("UPDATE") == "1" {
				err = os.WriteFile(path, []byte(got), 0o666)
			} else if got != string(want) {
				err = errors.New("the transcript is now:\n" + got)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}

var docs = filepath.Join("..", "..", "..", "docs")

func manual(t *testing.T) string {
	text, err := os.ReadFile(filepath.Join(docs, "debugger.md"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheWalkThroughRunsAsWritten(t *testing.T) {
	var out strings.Builder
	sh := open(t, filepath.Join(docs, "examples", "comet.kasm"), false, &out)
	blocks := regexp.MustCompile("(?s)```text\n(\\(kocka\\) .*?)```").FindAllStringSubmatch(manual(t), -1)
	if len(blocks) == 0 {
		t.Fatal("the manual has no transcript")
	}
	for _, block := range blocks {
		if got := replay(t, sh, &out, block[1]); got != block[1] {
			t.Errorf("the manual says:\n%s\nbut the debugger says:\n%s", block[1], got)
		}
	}
}

func TestTheManualHasEveryCommand(t *testing.T) {
	text := manual(t)
	for _, name := range commandNames() {
		if !regexp.MustCompile("`" + name + "[` /\\[]").MatchString(text) {
			t.Errorf("the manual leaves out %s", name)
		}
	}
}

func TestCompletion(t *testing.T) {
	sh := open(t, filepath.Join("testdata", "game.kasm"), false, io.Discard)
	if err := sh.Execute(t.Context(), "until hit"); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string][]string{
		"reverse-f":          {"reverse-finish", "reverse-frames"},
		"rev fi":             {"finish"},
		"b hi":               {"hit"},
		"break ga":           {"game.kasm:"},
		"break hit if da":    {"damage"},
		"p/x 1+who.h":        {"who.health"},
		"watch heroes[1].":   {"heroes[1].health", "heroes[1].x"},
		"view s":             {"screen", "source", "sprites"},
		"nonsense something": nil,
	} {
		if _, got := sh.Complete(line); !slices.Equal(got, want) {
			t.Errorf("%q completes to %q, not %q", line, got, want)
		}
	}
}

func FuzzCommands(f *testing.F) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "*.txt"))
	for _, path := range paths {
		transcript, _ := os.ReadFile(path)
		var lines []string
		for _, command := range typed.FindAllStringSubmatch(string(transcript), -1) {
			lines = append(lines, command[1])
		}
		f.Add(strings.Join(lines, "\n"), strings.Contains(path, "stripped"))
	}
	game, _ := filepath.Abs(filepath.Join("testdata", "game.kasm"))
	f.Fuzz(func(t *testing.T, lines string, strip bool) {
		var out strings.Builder
		sh := open(t, game, strip, &out)
		for line := range strings.Lines(lines) {
			word, _ := cutWord(strings.TrimSpace(line))
			if c, _ := find(strings.Split(word, "/")[0]); c.name == "record" || strings.Contains(strings.ToLower(line), ".png") {
				continue // these write files
			}
			sh.Complete(line)
			// A changed program may never end.
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			_ = sh.Execute(ctx, line)
			cancel()
		}
		if strings.ContainsRune(out.String(), '\x1b') {
			t.Errorf("an escape has reached the terminal: %q", &out)
		}
	})
}

// answers returns what some commands print for a source.
func answers(t *testing.T, source, commands string) string {
	var out strings.Builder
	stored, err := cart.Encode(harness.Source(source).Cartridge(t))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "game.k16")
	if err := os.WriteFile(path, stored, 0o666); err != nil {
		t.Fatal(err)
	}
	if err := open(t, path, false, &out).Serve(t.Context(), strings.NewReader(commands), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFinishShowsTheResultsThatAProcStates(t *testing.T) {
	got := answers(t, "proc two() -> long, sword\nreturn 1, 2, -1\nend\nproc main\ncall two()\nend", "break two\ncontinue\nfinish\n")
	if !strings.Contains(got, "Returned 131073 (long), -1 (sword).") {
		t.Error(got)
	}
}

func TestCatchUninitLeavesTheLibraryItsZeros(t *testing.T) {
	const source = "include \"text.kasm\"\nvar _text_ink: byte[2]\nproc main\ncall text_print(1, 1, \"a\")\ncall text_print(1, 1, _text_ink)\nend"
	got := answers(t, source, "catch uninit\ncontinue\n")
	if !strings.Contains(got, "an uninitialised read of _text_ink[0]") {
		t.Error(got)
	}
}

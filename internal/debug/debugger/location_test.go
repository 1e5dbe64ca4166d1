package debugger

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"kocka/asm"
	"kocka/timeline"
	"kocka/vm"
)

const located = `var score: long

macro bump(r)
    add  r, 1
end

proc main
    local outer
    mov  outer, 77
    call inner(outer)
end

proc inner(i)
    local count
    mov  count, -1
    bump r1
.here:
    brk
end
`

func TestLocations(t *testing.T) {
	c, diagnostics := asm.Assemble(fstest.MapFS{"game/main.kasm": {Data: []byte(located)}}, "game/main.kasm", asm.Options{})
	line, err := timeline.New(c, vm.Boot{})
	if err != nil {
		t.Fatal(diagnostics, err)
	}
	s := New(line)
	s.Move(t.Context(), s.PlanFrames(1, Forward)) // to the brk
	for text, want := range map[string]string{
		"inner":                   "mov  count, -1",
		"13":                      "mov  count, -1",
		"main.kasm:8":             "mov  outer, 77",
		"/home/game/main.kasm:16": "bump r1",
		"game/main.kasm:4":        "add  r, 1",
		"main.kasm:inner":         "mov  count, -1",
		"mian.kasm:inner":         "the cartridge has no file mian.kasm; did you mean main.kasm?",
		"+0":                      "brk",
		"-2":                      "bump r1",
		".here":                   "brk",
		"inner.here":              "brk",
		"*main":                   "proc main",
		"iner":                    "there is no proc or label iner; did you mean inner?",
		"score":                   "score is not code; to stop when it is written, use watch score",
		"mian.kasm:3":             "the cartridge has no file mian.kasm; did you mean main.kasm?",
		"main.kasm":               "a file needs a line, as in main.kasm:10",
		"20":                      "there is no code at or after game/main.kasm:20",
		"*0":                      fmt.Sprint("there is no instruction 0; the code is 1-", len(s.Code)),
	} {
		location, err := s.Locate(text)
		got := fmt.Sprint(err)
		if err == nil {
			got = strings.TrimSpace(s.Debug.SourceLine(location.Pos))
		}
		if got != want {
			t.Errorf("%s is %q, not %q", text, got, want)
		}
	}
}

package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"kocka/internal/toolchain/typed"
	"kocka/internal/toolchain/words"
	"kocka/test/harness"
)

const funcsText = `include "fixed.kasm"

const SPEED = 1.5, DEBUG = 0

struct Spot
    x, y: real
end

struct Rock
    at:   Spot
    next: ref Rock
    size: byte
end

var rocks: pool Rock[8]
var order: byte[8]
var score: long

macro grow(rock)
    rock.size += 1
end

; The rock that is nearest.
func nearest(x: real, limit) -> Rock, real
    for rock in rocks
        return rock, x if abs(rock.at.x - x) < limit
    end
    return 0, 0
end

func main
    local r = new(rocks), step = SPEED * 2
    r.next = r
    match r.size
    case DEBUG, 1
        score += sword(clamp(step, 0, 1))
    end
    when DEBUG
        local other = r.next
        other.size = 2
    end
    grow r
    local near, far = nearest(step, 3)
    print(f"{score:05} {near.next.size} {far}")
    wait
end
`

func startFuncs(t *testing.T) *editor {
	e := startEditor(t, mainFile, funcsText)
	e.open(mainFile)
	return e
}

func TestRenameInFuncs(t *testing.T) {
	e := startFuncs(t)
	e.want(e.problems(mainFile))
	for piece, lines := range map[string]string{
		"|size:": "12 20 34 40 44", "{|score": "17 36 44", "|next:": "11 33 39 44", "struct |Rock": "11 15 24 9", "|DEBUG": "3 35 38",
		"for |rock": "25 26 26", "at.|x": "26 6", "|nearest(x": "24 43", "{|far": "43 44", "|other": "39 40", "|rocks:": "15 25 32",
	} {
		var got []string
		for _, change := range e.rename(piece, "z") {
			got = append(got, strings.Split(change+":", ":")[1])
		}
		slices.Sort(got)
		if strings.Join(got, " ") != lines {
			t.Errorf("%s: got %v, want the lines %s", piece, e.rename(piece, "z"), lines)
		}
	}
	e.want(e.places("textDocument/definition", e.at(mainFile, "near.next.si|ze")), "main.kasm:12:size")
	e.want(e.places("textDocument/definition", e.at(mainFile, "cl|amp")))
}

func TestHoverInFuncs(t *testing.T) {
	e := startFuncs(t)
	for piece, want := range map[string]string{
		"local |r ": "local r: ref Rock", "|step =": "local step: real", "{|far": "local far: real", "for |rock": "local rock: ref Rock",
		"< |limit": "local limit: sword", "|other.": "local other: ref Rock", "|SPEED *": "const SPEED = 1.5", "new(|rocks": "var rocks: pool Rock[8]",
		"= |nearest": "func nearest(x: real, limit) -> Rock, real", "|clamp": "clamp(x, low, high)", "|abs": "without its sign",
		"|print": "standard output", "|pool": "Room for N", "|ref": "0 for none", "|match": "first case", "y: |real": "fraction",
	} {
		var hover struct{ Contents struct{ Value string } }
		e.ask("textDocument/hover", e.at(mainFile, piece), &hover)
		if !strings.Contains(hover.Contents.Value, want) {
			t.Errorf("%s: got %q, want %q", piece, hover.Contents.Value, want)
		}
	}
}

func TestEveryFunctionOfAFuncHasHelp(t *testing.T) {
	if explained := words.Names(words.Functions, words.FuncFunctions); !slices.Equal(explained, typed.FunctionNames()) {
		t.Errorf("the table of words has %v, and the compiler %v", explained, typed.FunctionNames())
	}
}

// typeLine puts a line in the place of the wait, and returns the position at its end.
func (e *editor) typeLine(line string) object {
	e.texts[mainFile] = strings.Replace(funcsText, "    wait\n", "    "+line+"\n", 1)
	e.open(mainFile)
	return e.at(mainFile, `{far}")`+"\n    "+line+"|")
}

func TestCompletionInFuncs(t *testing.T) {
	e := startFuncs(t)
	for _, c := range []struct{ typed, wanted, unwanted string }{
		{"", "r step score nearest grow match wait free", "mov r1 rock limit"},
		{"score = ", "near far SPEED sqrt sword not BTN_A", "r1 grow wait"},
		{"r.", "at next size", "x score"},
		{"if near.next.next.at.", "x y", "size"},
		{"step = abs(rocks[order[r.size]].n", "next", "near"},
		{"local n = new(rocks).", "size", "x"},
		{"score = Rock(0x100).", "size", "x"},
		{"score = nearest(1, 2).at.", "y", "size"},
		{`print(f"it's {far}; {r.`, "size", "far"},
		{`print(f"{sc`, "score", "size"},
		{`print(f"sc`, "", "score"},
		{`print(f"{{sc`, "", "score"},
		{"step = 1.", "", "score size"},
		{"local t: ref ", "Rock real", "score"},
		{"for t in rocks\n t.", "size", "x"},
	} {
		var items []struct{ Label string }
		e.ask("textDocument/completion", e.typeLine(c.typed), &items)
		for _, label := range strings.Fields(c.wanted + " " + c.unwanted) {
			if offered := slices.Contains(items, struct{ Label string }{label}); offered != slices.Contains(strings.Fields(c.wanted), label) {
				t.Errorf("after %q, %s offered: %v", c.typed, label, offered)
			}
		}
	}
}

func TestSignatureHelpInFuncs(t *testing.T) {
	e := startFuncs(t)
	for typed, want := range map[string]string{
		"nearest(": "x: real", "r = nearest(min(1, 2), ": "limit", "nearest(1, ; far\n ": "limit",
		"step = clamp(1, 2, ": "high", `print(f"a, {wrap(1, `: "n", "if angle(1, ": "y", "grow ": "rock",
	} {
		var help struct {
			Signatures []struct {
				Label      string
				Parameters []struct{ Label [2]int }
			}
			ActiveParameter int
		}
		e.ask("textDocument/signatureHelp", e.typeLine(typed), &help)
		if len(help.Signatures) == 0 {
			t.Errorf("%s: no help", typed)
			continue
		}
		signature := help.Signatures[0]
		if label := signature.Parameters[help.ActiveParameter].Label; signature.Label[label[0]:label[1]] != want {
			t.Errorf("%s: %+v", typed, help)
		}
	}
}

// While any one line is half typed, every request is answered, and the other declarations stay in the outline.
func TestHalfTypedLines(t *testing.T) {
	e := startFuncs(t)
	source := strings.TrimPrefix(funcsText, `include "fixed.kasm"`)
	for cut := 0; cut < len(source); cut += harness.Effort(13, 1) {
		e.texts[mainFile] = source[:cut] + source[cut+strings.Index(source[cut:], "\n"):]
		e.open(mainFile)
		for _, method := range []string{"completion", "hover", "signatureHelp", "definition", "documentHighlight"} {
			e.ask("textDocument/"+method, e.at(mainFile, source[:cut]+"|"), nil)
		}
		var outline []struct{ Name string }
		e.ask("textDocument/documentSymbol", object{"textDocument": e.document(mainFile)}, &outline)
		if cut > strings.Index(source, "    local r") && !slices.Contains(outline, struct{ Name string }{"nearest"}) {
			t.Errorf("after %q the outline is %v", source[:cut], outline)
		}
	}
}

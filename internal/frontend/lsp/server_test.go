package lsp_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"kocka/internal/frontend/lsp"
)

const mainText = `include "parts/ball.kasm"
include "text.kasm"

const FLOOR = 170 + 2               ; where balls turn
var balls: Ball[4]

macro unused(b)
    ld   r1, [b.speed + FLOOR]
end

proc main
    local rounds
    mov  rounds, len("🙂 žltý") + FLOOR
.again:
    call step(balls[1], rounds)
    call text_ink(PAL1)
    when FLOOR < 0
        st   [balls.speed], FLOOR
    end
    jmp  .again
end
`

const ballText = `struct Ball
    y:     sword
    speed: sword
end

; Moves a ball <one> step.
proc step(ball: Ball, rounds)
    ld   r1, [ball.speed]
    min  r1, FLOOR
    st   [ball.y], r1
end
`

const (
	mainFile = "main.kasm"
	ballFile = "parts/ball.kasm"
)

func startGame(t *testing.T) *editor {
	e := startEditor(t, mainFile, mainText, ballFile, ballText)
	e.open(mainFile)
	return e
}

func TestDiagnosticsFollowUnsavedText(t *testing.T) {
	e := startEditor(t, mainFile, mainText, ballFile, ballText)
	e.open(ballFile)
	e.want(e.problems(ballFile)) // FLOOR comes from the file that includes it

	e.replace(ballFile, "speed:", "pace:")
	e.want(e.problems(ballFile), "parts/ball.kasm:8:speed 1 Ball has no field speed")
	e.replace(ballFile, "pace:", "speed:")
	e.replace(ballFile, ", rounds", "")
	e.want(e.problems(ballFile))
	e.want(e.problems(mainFile), "main.kasm:15:step 1 step(ball) takes 1 argument, not 2")

	e.tell("textDocument/didClose", object{"textDocument": e.document(ballFile)})
	e.want(e.problems(mainFile))

	e.open(mainFile)
	e.replace(mainFile, `žltý") + FLOOR`, `žltý") + FLOR`)
	e.want(e.problems(mainFile), "main.kasm:13:FLOR 1 FLOR is not defined; did you mean FLOOR?")
	e.replace(mainFile, "FLOR", "rounds")
	e.want(e.problems(mainFile), `main.kasm:13:len("🙂 žltý") + rounds 1 expected a register or a constant, found len("🙂 žltý") + rounds; work it out in a register first`)
	e.replace(mainFile, `len("🙂 žltý") + `, "")
	e.want(e.problems(mainFile), "main.kasm:13:mov  rounds, rounds 2 local rounds is read before it is written")
}

func TestAFileThatIsOnNoDisk(t *testing.T) {
	e := startEditor(t)
	e.texts["new.kasm"] = "\uFEFFconst A = B\r\nconst C = A"
	e.open("new.kasm")
	e.want(e.problems("new.kasm"), "new.kasm:1:B 1 B is not defined")
	e.want(e.places("textDocument/definition", e.at("new.kasm", "C = |A")), "new.kasm:1:A")

	untitled := object{"uri": "untitled:Untitled-1", "version": 1, "languageId": "kasm", "text": "const A = 1\nconst B = A"}
	e.tell("textDocument/didOpen", object{"textDocument": untitled})
	var found []location
	e.ask("textDocument/definition", object{"textDocument": untitled, "position": object{"line": 1, "character": 10}}, &found)
	if len(found) != 1 || found[0].URI != "untitled:Untitled-1" {
		t.Errorf("definition: %v", found)
	}
}

func TestDefinition(t *testing.T) {
	e := startGame(t)
	for piece, want := range map[string]string{
		`žltý") + |FLOOR`: "main.kasm:4:FLOOR", "call step|(": "parts/ball.kasm:7:step", "balls: B|all": "parts/ball.kasm:1:Ball",
		"], ro|unds)": "main.kasm:12:rounds", "jmp  .ag|ain": "main.kasm:14:again", "[|b.speed": "main.kasm:7:b",
		"balls.sp|eed": "parts/ball.kasm:3:speed", "parts/|ball": "parts/ball.kasm:1:",
	} {
		e.want(e.places("textDocument/definition", e.at(mainFile, piece)), want)
	}
	e.want(e.places("textDocument/definition", e.at(mainFile, "P|AL1")))

	var found []location
	e.ask("textDocument/definition", e.at(mainFile, "text_|ink"), &found)
	text, err := os.ReadFile(found[0].URI.FsPath())
	if err != nil || !strings.HasPrefix(strings.Split(string(text), "\n")[found[0].Range.Start.Line], "proc text_ink") {
		t.Errorf("the library's definition is at %v: %v", found, err)
	}
}

func TestReferencesReachLinesThatABuildLeavesOut(t *testing.T) {
	e := startGame(t)
	params := e.at(mainFile, "const F|LOOR")
	params["context"] = object{"includeDeclaration": false}
	e.want(e.places("textDocument/references", params),
		"main.kasm:8:FLOOR", "main.kasm:13:FLOOR", "main.kasm:17:FLOOR", "main.kasm:18:FLOOR", "parts/ball.kasm:9:FLOOR")
	params = e.at(mainFile, "local |rounds")
	params["context"] = object{"includeDeclaration": true}
	e.want(e.places("textDocument/references", params), "main.kasm:12:rounds", "main.kasm:13:rounds", "main.kasm:15:rounds")
}

func (e *editor) rename(piece, to string) (shown []string) {
	params := e.at(mainFile, piece)
	params["newName"] = to
	var edit struct {
		Changes map[uri.URI][]struct {
			Range   span
			NewText string
		}
	}
	if err := e.try("textDocument/rename", params, &edit); err != nil {
		return []string{err.Error()}
	}
	for address, edits := range edit.Changes {
		for _, change := range edits {
			shown = append(shown, e.show(e.nameOf(address), change.Range)+" "+change.NewText)
		}
	}
	slices.Sort(shown)
	return shown
}

func TestRename(t *testing.T) {
	e := startGame(t)
	e.want(e.rename("balls.|speed", "pace"), "main.kasm:18:speed pace", "main.kasm:8:speed pace", "parts/ball.kasm:3:speed pace", "parts/ball.kasm:8:speed pace")
	e.want(e.rename("jmp  .|again", ".top"), "main.kasm:14:again top", "main.kasm:20:again top")
	e.want(e.rename("const |FLOOR", "balls"), "that would be an error at main.kasm:5:5: balls is already defined")
	e.want(e.rename("const |FLOOR", "PAL1"), "that would change the program: PAL1 would hide another name, or main would be lost")
	e.want(e.rename("const |FLOOR", "r1"), `"r1" cannot be a name`)
	e.want(e.rename("|PAL1", "x"), "PAL1 is built in")
	e.want(e.rename("|text_ink", "x"), "text_ink belongs to the built-in library")
}

func TestRenameHidesNoNameWhereNothingIsBuilt(t *testing.T) {
	const refused = "that would change the program: %s would hide another name, or main would be lost"
	e := startGame(t)
	e.want(e.rename("unused(|b)", "FLOOR"), fmt.Sprintf(refused, "FLOOR"))
	e.replace(mainFile, "jmp  .again", "jmp  .agian")
	e.want(e.rename("local |rounds", "PAL1"), fmt.Sprintf(refused, "PAL1"))
	e.want(e.rename("const |FLOOR", "PAL1"), fmt.Sprintf(refused, "PAL1"))
	e.want(e.rename("unused(|b)", "ball"), "main.kasm:7:b ball", "main.kasm:8:b ball")
}

func TestHover(t *testing.T) {
	e := startGame(t)
	for piece, want := range map[string]string{
		"+ |FLOOR":    "const FLOOR = 172\n```\n0xAC\n\nwhere balls turn",
		"mov  |round": "local rounds\n```\nin r5",
		"m|ov":        "mov d, x\n```\nd = x. Costs 1 cycle.",
		"call |step":  "proc step(ball: Ball, rounds)\n```\n8 instructions; saves r5, r6\n\nMoves a ball \\<one> step.",
		"(|balls":     "var balls: Ball[4]\n```\n16 bytes at 0x",
		"s.|speed":    "speed: sword\n```\n2 bytes at offset 2",
		"|PAL1":       "map word: use palette 1",
		"|r1":         "Any call may change it",
		"wh|en":       "when constant",
		"|len(":       "len(x)",
		"; wh|ere":    "",
	} {
		var hover struct{ Contents struct{ Value string } }
		e.ask("textDocument/hover", e.at(mainFile, piece), &hover)
		if got := hover.Contents.Value; !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", piece, got, want)
		}
	}
}

func TestCompletion(t *testing.T) {
	e := startGame(t)
	line := "    call text_ink(PAL1)"
	for _, c := range []struct{ typed, wanted, unwanted string }{
		{"    mo", "mov while unused", "FLOOR"},
		{"    mov  r1, ", "rounds FLOOR balls BTN_A r2 sizeof", "ball mov unused"},
		{"    call ", "step text_ink", "FLOOR"},
		{"    ld   r1, [balls[2].", "y speed", "FLOOR"},
		{"    ld   r1, [Ball.sp", "speed", "sp"},
		{"    jmp  .", "again", "main"},
		{"    local b: ", "Ball sword", "FLOOR"},
		{`include "`, "parts/ text.kasm", "main.kasm"},
		{"    nop ; ", "", "mov"},
	} {
		e.replace(mainFile, "rounds)\n"+line, "rounds)\n"+c.typed)
		line = c.typed
		var items []struct{ Label string }
		e.ask("textDocument/completion", e.at(mainFile, "rounds)\n"+line+"|"), &items)
		for _, label := range strings.Fields(c.wanted + " " + c.unwanted) {
			offered := slices.Contains(items, struct{ Label string }{label})
			if offered != slices.Contains(strings.Fields(c.wanted), label) {
				t.Errorf("after %q, %s offered: %v", c.typed, label, offered)
			}
		}
	}
}

func TestSignatureHelp(t *testing.T) {
	e := startGame(t)
	e.replace(mainFile, "call text_ink(PAL1)", `call step(rgb(1, 2, 3) + len(","), `)
	for piece, want := range map[string]string{
		"step(|balls": "ball: Ball", `","), |`: "rounds", "rgb(1, |": "green", "mov  rounds, |": "x", "st   |[": "[m]",
	} {
		var help struct {
			Signatures []struct {
				Label      string
				Parameters []struct{ Label [2]int }
			}
			ActiveParameter int
		}
		e.ask("textDocument/signatureHelp", e.at(mainFile, piece), &help)
		signature := help.Signatures[0]
		if label := signature.Parameters[help.ActiveParameter].Label; signature.Label[label[0]:label[1]] != want {
			t.Errorf("%s: %+v", piece, help)
		}
	}
}

func TestSymbols(t *testing.T) {
	e := startGame(t)
	type symbol struct {
		SelectionRange span
		Children       []symbol
		Location       location
	}
	var outline, found []symbol
	var shown []string
	e.ask("textDocument/documentSymbol", object{"textDocument": e.document(mainFile)}, &outline)
	for _, s := range append(outline, outline[len(outline)-1].Children...) {
		shown = append(shown, e.show(mainFile, s.SelectionRange))
	}
	e.want(shown, "main.kasm:4:FLOOR", "main.kasm:5:balls", "main.kasm:7:unused", "main.kasm:11:main", "main.kasm:14:.again")
	e.ask("workspace/symbol", object{"query": "floo"}, &found)
	e.want([]string{e.show(mainFile, found[0].Location.Range)}, "main.kasm:4:FLOOR")
}

func TestSessionSurvivesStrangeMessagesAndEnds(t *testing.T) {
	e := startGame(t)
	e.tell("$/setTrace", object{"value": "off"})
	e.tell("unheard/of", object{})
	e.tell("textDocument/didChange", object{"textDocument": 5})
	if e.try("unheard/of", object{}, nil) == nil || e.try("textDocument/hover", object{"position": "x"}, nil) == nil {
		t.Error("a bad request got no error")
	}
	for _, method := range []string{"hover", "completion", "definition", "signatureHelp", "documentHighlight"} {
		for _, name := range []string{mainFile, "missing.kasm"} {
			e.ask("textDocument/"+method, object{"textDocument": e.document(name), "position": object{"line": 999, "character": 999}}, nil)
		}
	}
	e.ask("shutdown", nil, nil)
	e.tell("exit", nil)
	if err := <-e.served; err != nil {
		t.Error(err)
	}
}

func TestAMalformedMessageGetsAnAnswer(t *testing.T) {
	var input, output bytes.Buffer
	for _, message := range []string{
		`{"jsonrpc":"2.0","id":1,"method":"shutdown"}`, `{"jsonrpc":"2.0","id":2,"method":"initialize","params":{"capabilities":{}}}`,
		`{bad}`, `{"jsonrpc":"2.0","id":3,"method":"unheard/of"}`, `{"jsonrpc":"2.0","method":"exit"}`,
	} {
		fmt.Fprintf(&input, "Content-Length: %d\r\n\r\n%s", len(message), message)
	}
	editor := struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(&input), &output}
	if err := lsp.Serve(t.Context(), editor, "test"); err == nil {
		t.Error("an exit without a shutdown is an error")
	}
	for _, want := range []string{`"id":1,"error":{"code":-32002`, `"id":null,"error":{"code":-32700`, `"id":3,"error":{"code":-32601`} {
		if !strings.Contains(output.String(), want) {
			t.Errorf("no %s in %s", want, &output)
		}
	}
}

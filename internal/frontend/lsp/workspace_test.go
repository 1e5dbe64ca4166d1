package lsp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRenameReachesWhatAFalseWhenLeavesOut(t *testing.T) {
	e := startEditor(t, mainFile, `const DEBUG = 0
var n: word
when DEBUG
    include "debug.kasm"
    var count: word
else
    include "quiet.kasm"
end
proc main
    when DEBUG
        st [count], 1
        call dump()
    end
    call log()
end
`, "debug.kasm", "proc dump\n ld r1, [n]\n st [count], r1\nend\nproc log\nend\nstruct S\n x: word\nend\n",
		"quiet.kasm", "proc log\nend\nstruct S\n x: byte\nend\nconst X = S.x\n")
	e.open("debug.kasm")
	e.want(e.problems("debug.kasm"))
	e.want(e.rename("var |n", "m"), "debug.kasm:2:n m", "main.kasm:2:n m")
	e.want(e.rename("var |count", "c"), "debug.kasm:3:count c", "main.kasm:11:count c", "main.kasm:5:count c")
	e.want(e.rename("call |dump", "d"), "debug.kasm:1:dump d", "main.kasm:12:dump d")
	e.want(e.rename("call |log", "l"), "debug.kasm:5:log l", "main.kasm:14:log l", "quiet.kasm:1:log l")
	params := e.at("quiet.kasm", "S.|x")
	params["context"] = object{"includeDeclaration": true}
	e.want(e.places("textDocument/references", params), "debug.kasm:8:x", "quiet.kasm:4:x", "quiet.kasm:6:x")
	e.replace("debug.kasm", "[n]", "[n")
	e.want(e.problems("debug.kasm"), `debug.kasm:2: 1 expected "]" before the end of the line`)
}

func TestRenameReachesEveryProgramThatSharesAFile(t *testing.T) {
	e := startEditor(t, mainFile, "include \"shared.kasm\"\nconst SPEED = 1\nproc main\n call step()\nend\n",
		"shared.kasm", "proc step\n mov r1, SPEED\nend\n",
		"demo/main.kasm", "include \"../shared.kasm\"\nconst SPEED = 2, taken = 3\nproc main\n call step()\nend\n",
		"checks.kasm", "include \"main.kasm\"\ntest \"t\"\n call step()\nend\n",
		"other/main.kasm", "const SPEED = 3\nproc main\nend\n")
	e.open(mainFile)
	e.want(e.rename("|step", "go"), "checks.kasm:3:step go", "demo/main.kasm:4:step go", "main.kasm:4:step go", "shared.kasm:1:step go")
	e.want(e.rename("|SPEED", "V"), "demo/main.kasm:2:SPEED V", "main.kasm:2:SPEED V", "shared.kasm:2:SPEED V")
	e.want(e.rename("|SPEED", "taken"), "that would be an error at demo/main.kasm:2:18: taken is already defined")
}

func TestTheRootIsThatOfABuild(t *testing.T) {
	const game = "game/main.kasm"
	files := []string{game, "include \"../shared.kasm\"\nproc main\n mov r1, SPEED + BONUS\nend\n", "shared.kasm", "const SPEED = 1\n"}
	e := startEditor(t, files...)
	e.open(game)
	if problems := e.problems(game); len(problems) != 1 || !strings.Contains(problems[0], "outside the project") {
		t.Errorf("problems: %q", problems)
	}
	e.want(e.places("textDocument/definition", e.at(game, "|SPEED")), "shared.kasm:1:SPEED")

	e = startEditorWith(t, object{"root": ".", "defines": object{"BONUS": 2}}, files...)
	e.open(game)
	e.want(e.problems(game))
}

func TestChangesOnDiskAreSeen(t *testing.T) {
	e := startGame(t)
	if watcher := <-e.registered; !strings.Contains(watcher, "workspace/didChangeWatchedFiles") || !strings.Contains(watcher, `"globPattern":"**/*"`) {
		t.Errorf("the server registered %s", watcher)
	}
	e.want(e.problems(mainFile))
	e.texts[ballFile] = "\n" + strings.Replace(ballText, ", rounds", "", 1)
	if err := os.WriteFile(filepath.Join(e.folder, ballFile), []byte(e.texts[ballFile]), 0o666); err != nil {
		t.Fatal(err)
	}
	e.want(e.rename("|step(", "go"), "main.kasm:15:step go", "parts/ball.kasm:8:step go")
	e.want(e.problems(mainFile), "main.kasm:15:step 1 step(ball) takes 1 argument, not 2")
}

func TestAMainFileIsFoundHoweverItIsSaved(t *testing.T) {
	for _, text := range []string{"\uFEFFproc main\nend\ninclude \"part.kasm\"\nconst A = 1\n", "const A = 1\rproc main\rend\rINCLUDE \"part.kasm\"\r"} {
		e := startEditor(t, "game.kasm", text, "part.kasm", "const B = A\n")
		e.open("part.kasm")
		e.want(e.problems("part.kasm"))
	}
}

func TestALongLineOfUses(t *testing.T) {
	const uses = 20_000
	e := startEditor(t, mainFile, "const Ž = 1\ndata d: byte = Ž"+strings.Repeat(", Ž", uses-1)+"\nproc main\nend\n")
	e.open(mainFile)
	params := e.at(mainFile, "|Ž")
	params["context"] = object{"includeDeclaration": false}
	var found []location
	e.ask("textDocument/references", params, &found)
	if len(found) != uses || found[uses-1].Range.Start.Character != 15+3*(uses-1) {
		t.Errorf("%d uses, the last at %v", len(found), found[len(found)-1])
	}
}

package studio

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kocka/test/browser"
)

const codeMain = `include "game.kasm"
include "parts/rules.kasm"

var score: sword

func main
    loop
        score = double(21)
        end_frame()
    end
end

test func "doubles"
    expect double(2) == 4
end
`

// codeRules is as an old editor on Windows saves it: Latin-1 and CRLF, with no last newline.
const codeRules = "; Twice <img src=x onerror=alert(1)> as much caf\xe9.\r\n" +
	"func double(n) -> sword\r\n    if n < 0\r\n        return 0\r\n    end\r\n    return n * 2\r\nend"

const codeRulesFile = "parts/rules.kasm"

// codeAt puts the cursor at the end of a line of the file on show.
func (s *studio) codeAt(line int) {
	s.Helper()
	s.Click(".cm-content")
	s.Press("Ctrl+Home")
	for range line - 1 {
		s.Press("ArrowDown")
	}
	s.Press("End")
}

func (s *studio) codeAwaitCursor(path, place string) {
	s.Helper()
	s.Await("document.activeElement.matches('.cm-content') && document.activeElement.ariaLabel === %q", path)
	s.AwaitShown(".status-line >> text*=" + place)
}

func TestCode(t *testing.T) {
	project := files{"main.kasm": codeMain, codeRulesFile: codeRules, "blob.bin": "\x00\x01"}
	inStudio(t, project, func(s *studio) {
		s.awaitNumber("score", 42)
		s.AwaitShown(".manual >> text=Your first game")
		codeNavigates(s)
		codeRenames(s)
		codeTests(s)
		codeTypes(s)
		codeFollowsTheDisk(s)
		codeManagesFiles(s)
		codeReadsTheManual(s)
		s.build()
		codeStopsAndDebugsTests(s)
	})
}

func codeNavigates(s *studio) {
	s.AwaitText("No problems")
	s.Hover(".cm-content >> text=double")
	s.AwaitShown(".cm-tooltip >> text*=Twice <img src=x onerror=alert(1)> as much caf")
	s.Photograph("hover")

	s.Click(".cm-content >> text=end_frame")
	s.Press("F12")
	s.AwaitText("part of the built-in library")
	s.Await("find('.cm-activeLine')?.textContent.includes('end_frame')")
	s.Type("zzz")
	s.Press("Shift+F12")
	s.AwaitShown(".matches >> text=main.kasm")
	s.Photograph("library")
	if strings.Contains(s.TextOf(".cm-activeLine"), "zzz") {
		s.Error("the library can be edited")
	}
	s.Press("Alt+ArrowLeft")
	s.codeAwaitCursor("main.kasm", "Line 9,")

	s.Press("Ctrl+Shift+O")
	s.Type("doub")
	s.AwaitShown("dialog >> text=parts/rules.kasm:2")
	s.Photograph("symbols")
	s.Press("Enter")
	s.codeAwaitCursor(codeRulesFile, "Line 2, column 6")
}

func codeRenames(s *studio) {
	s.Press("F2")
	s.answer("twice")
	s.awaitExactFile(codeRulesFile, strings.Replace(codeRules, "double", "twice", 1))
	s.awaitExactFile("main.kasm", strings.ReplaceAll(codeMain, "double(", "twice("))
	s.Press("Ctrl+Z")
	s.awaitExactFile(codeRulesFile, codeRules)
	s.awaitExactFile("main.kasm", codeMain)

	s.Press("F2")
	s.answer("score")
	s.AwaitText("That would be an error at")
	s.Click(".notice.failure >> label=Dismiss")
}

func codeTests(s *studio) {
	s.codeAt(6)
	s.Press("Shift+ArrowLeft")
	s.Type("3")
	s.awaitNumber("score", 63)
	s.awaitExactFile(codeRulesFile, strings.Replace(codeRules, "* 2", "* 3", 1))

	s.Press("Alt+T")
	s.AwaitText("0 passed, 1 failed")
	s.Await("findAll('.test-margin .missed').length > 0 && findAll('.test-margin .reached').length === 2")
	s.Photograph("coverage")
	s.Click(".tests >> text=doubles")
	s.codeAwaitCursor("main.kasm", "Line 14,")
	s.AwaitShown(".failure-note >> text*=double(2) is 6")
	s.Photograph("failure")

	// The other file has kept its history.
	s.Press("Ctrl+P")
	s.answer("rules")
	s.codeAwaitCursor(codeRulesFile, "Line 6,")
	s.Press("Ctrl+Z")
	s.AwaitText("before your last edit")
	s.Click("label=Open files >> text=main.kasm")
	s.Click("label=Run this test")
	s.AwaitShown(".test-margin .verdict.passed")
	s.AwaitGone(".failure-note")
}

func codeTypes(s *studio) {
	s.codeAt(8)
	s.Type("\nif score>1\nscore = doub")
	s.AwaitShown(".cm-completionInfo >> text*=Twice")
	s.Photograph("completion")
	s.Press("Enter")
	s.Type("(")
	s.AwaitShown(".cm-lsp-active-parameter")
	s.Photograph("signature")
	s.Type("scor)")
	s.Click("label=Beside the code >> label=Problems")
	s.Click(".problems >> text*=scor is not defined")
	s.AwaitShown("label=Files >> .item.error")
	s.codeAwaitCursor("main.kasm", "Line 10, column 28")
	s.Photograph("problem")
	s.Press("End", "ArrowLeft")
	s.Type("e")
	s.awaitNumber("score", 84)
	s.Press("Alt+Shift+F")
	s.awaitFileText("main.kasm", "double(21)\n        if score > 1\n            score = double(score)\n        end\n        end_frame()")
}

func codeFollowsTheDisk(s *studio) {
	s.codeAt(8)
	s.Press("Ctrl+/")
	text := s.awaitFileText("main.kasm", "; score = double(21)")
	s.AwaitText("Saved")
	s.writeFile("main.kasm", "; One.\n; Two.\n"+strings.Replace(text, "end_frame()", "print(f\"<b>{score}\")\n        end_frame()", 1))
	s.codeAwaitCursor("main.kasm", "Line 10,")
	s.Press("Ctrl+Z")
	s.awaitFile("main.kasm", func(data []byte) bool {
		return strings.HasPrefix(string(data), "; One.") && strings.Contains(string(data), "    score = double(21)")
	})
	s.Click("label=Beside the code >> label=Output")
	s.AwaitShown(".code-side >> text*=<b>84")

	s.showPane("Sound")
	s.showPane("Code")
	s.codeAwaitCursor("main.kasm", "Line 10,")
	s.Press("Ctrl+F")
	s.Fill(".cm-search [name=search]", "21")
	s.Fill(".cm-search [name=replace]", "10")
	s.Photograph("replace")
	s.Click(".cm-search [name=replaceAll]")
	s.awaitNumber("score", 40)
	s.Click(".cm-search [name=close]")

	s.Press("Ctrl+Shift+F")
	s.Fill("input[aria-label='Search the project']", "café")
	s.Click(".matches .item")
	s.codeAwaitCursor(codeRulesFile, "Line 1,")
}

func codeManagesFiles(s *studio) {
	s.Click("label=New file")
	s.answer("levels")
	s.awaitFileText("main.kasm", `include "levels.kasm"`)
	s.codeAwaitCursor("levels.kasm", "Line 1,")
	s.Type("const LEVELS = 3")
	s.awaitExactFile("levels.kasm", "const LEVELS = 3")

	s.RightClick("[role=tree] >> label=parts")
	s.Photograph("files")
	s.Click(".menu >> label=Rename or move")
	s.answer("game")
	s.awaitExactFile("game/rules.kasm", codeRules)
	s.awaitNoFile(codeRulesFile)
	s.awaitFileText("main.kasm", `include "game/rules.kasm"`)

	s.Click("[role=tree] >> label=blob.bin")
	s.AwaitText("is not text")
	s.Press("Delete")
	s.awaitNoFile("blob.bin")
	s.Click("label=Restore blob.bin")
	s.awaitExactFile("blob.bin", "\x00\x01")

	notes := filepath.Join(s.TempDir(), "notes.txt")
	s.Check(os.WriteFile(notes, []byte("\xff\xfea\x00"), 0o666))
	s.Upload(func() { s.Click("label=Add files from the computer") }, notes)
	s.Click("[role=tree] >> label=notes.txt")
	s.codeAwaitCursor("notes.txt", "Line 1,")
	s.Type("b")
	s.awaitExactFile("notes.txt", "\xff\xfeb\x00a\x00")
}

func codeStopsAndDebugsTests(s *studio) {
	source := "test func \"fails\"\n    expect score == -1\nend\n"
	for i := range 200 {
		source += fmt.Sprintf("test \"spins %d\"\n    loop\n    end\nend\n", i)
	}
	s.writeFile("levels.kasm", source)
	s.Click("label=Beside the code >> label=Tests")
	s.AwaitShown(".tests >> text=spins 0")
	s.Click("label=Run all tests")
	s.AwaitShown(".test.failed >> text=fails")
	s.Click("label=Stop the tests")
	s.AwaitText("not run")
	s.Click(`label=Debug "fails"`)
	s.AwaitShown("main[data-pane=debugger] >> text*=expect score == -1")
}

func codeReadsTheManual(s *studio) {
	s.Click(".code-bar >> label=Tutorial")
	s.AwaitShown(".code-manual .manual-code .syntax-keyword")
	s.Await("find('.manual-page img').naturalWidth > 0")
	s.Fill("label=Search the manual", "sprite_draw")
	s.AwaitShown(".manual-hits")
	s.Photograph("manual-search")
	s.Click(".manual-hits .item")
	s.Await("find('.manual select').value === 'library' && find('.manual-page').scrollTop > 0")
	s.Photograph("manual")
	s.Click("label=Back in the manual")
	s.AwaitShown(".manual >> text=Your first game")

	link := `.manual-page a[href*="library.md#"]`
	anchor := browser.Evaluate[string](s.Tab, "find(%q).hash.slice(1)", link)
	s.Click(link)
	s.Await("Math.abs(find('[data-anchor=%q]').offsetTop - find('.manual-page').scrollTop) < 2", anchor)
}

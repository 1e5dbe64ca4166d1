package studio

import (
	"strings"
	"testing"

	"kocka/test/browser"
)

const debuggedSource = `include "game.kasm"
struct Ball
    x, y: sword
end
var ball: Ball
var count, jumps, divisor: word
func main
    fill TILES + 128 * TILE_SIZE, 0x5555, TILE_SIZE
    fill MAP_BACK + 20 * MAP_ROW, 128, MAP_ROW
    ball.x, ball.y, divisor = 100, 50, 1
    loop
        advance(1)
        if PAD1_PRESSED & BTN_A
            jumps += 1
        end
        sprite_draw(ball.x, ball.y, 128, SIZE_8X8)
        end_frame()
    end
end
func advance(by)
    count += by / divisor
end
test func "it counts to nine"
    frames 3
    expect count == 9
end
`

// debuggerAwaitLine waits until the source marks the line that has this text as the current one.
func (s *studio) debuggerAwaitLine(text string) {
	s.Helper()
	s.Await(`find(".debug-current-line").textContent.includes(%q)`, text)
}

// debuggerPointAt returns where the source shows the first character of a text.
func (s *studio) debuggerPointAt(text string) browser.Point {
	s.Helper()
	return browser.Evaluate[browser.Point](s.Tab, `((text) => {
		const line = findAll(".cm-line").find((line) => line.textContent.includes(text));
		const range = document.createRange();
		range.selectNodeContents(line);
		const {left, top, width, height} = range.getBoundingClientRect();
		return {X: left + width * (line.textContent.indexOf(text) + 0.5) / line.textContent.length, Y: top + height / 2};
	})(%q)`, text)
}

func debuggerRow(expression string) string { return `[data-expression="` + expression + `"]` }

func (s *studio) debuggerSet(expression, value string) {
	s.Helper()
	s.Click(debuggerRow(expression) + " .debug-shown")
	s.AwaitShown("label=New value of " + expression)
	s.Type(value)
	s.Press("Enter")
	s.AwaitGone("label=New value of " + expression)
}

func TestDebuggerLeadsFromAPixelToItsLine(t *testing.T) {
	inStudio(t, files{"main.kasm": debuggedSource}, func(s *studio) {
		s.showPane("Debugger")
		s.Await("kocka.game.frame() > 40")
		s.ClickAt(s.gamePoint(104, 54))
		s.debuggerAwaitLine("sprite_draw(ball.x")
		s.AwaitText("is part of sprite 0")
		s.AwaitShown(".debug-held .debug-outline")
		s.Click("text=Who loaded it?")
		s.debuggerAwaitLine("fill TILES")
		// The console stands before anything was drawn, and the click still means the picture that is on show.
		s.ClickAt(s.gamePoint(36, 164))
		s.AwaitText("is part of cell 4, 20 of MAP_BACK")
		s.debuggerAwaitLine("fill MAP_BACK")

		// The timeline, by mouse and keys.
		track := s.BoxOf(".debug-track")
		s.Drag(browser.Left, track.At(0.01, 0.5), track.At(0.9, 0.5), track.At(0, 0.5))
		s.Await("kocka.game.frame() === 0")
		s.AwaitGone(".debug-held")
		s.Press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
		s.Await("kocka.game.frame() === 3")
		s.AwaitShown(debuggerRow("count") + " >> text=3")
		s.AwaitText("cycles,")

		s.Click("label=Profile")
		s.AwaitShown("label=Profile >> text=advance")
		s.AwaitShown(".debug-heat")
		s.Down("Shift")
		s.Drag(browser.Left, track.At(0, 0.5), track.At(0.05, 0.5))
		s.Up("Shift")
		s.AwaitText("Frames 0 to ")

		s.Click("label=Views >> text=Sprites")
		s.Hover(".debug-video")
		s.AwaitText("at 100, 50: 8x8, tile 128")
		s.Click(".debug-video")
		s.debuggerAwaitLine("sprite_draw(ball.x")

		// An edit starts the history anew, and the floor is older than that.
		s.Press("F5")
		s.awaitReload(func() { s.writeFile("main.kasm", "\n"+strings.Replace(debuggedSource, "advance(1)", "advance(2)", 1)) })
		s.ClickAt(s.gamePoint(36, 164))
		s.AwaitText("before your last edit")
		s.Await(`find(".debug-found-line").textContent.includes("fill MAP_BACK")`)
	})
}

func TestDebuggerStopsStepsAndChanges(t *testing.T) {
	inStudio(t, files{"main.kasm": debuggedSource}, func(s *studio) {
		// A breakpoint that is set in the Code pane follows an edit.
		margin := s.BoxOf(".debug-gutter").Centre()
		margin.Y = s.debuggerPointAt("jumps += 1").Y
		s.ClickAt(margin)
		s.AwaitShown(".debug-breakpoint")
		s.Click(".cm-line")
		s.Press("Ctrl+Home", "Enter")
		s.awaitFileText("main.kasm", "\ninclude")
		// A stop just after an edit leaves the author in the Code pane.
		s.Await("kocka.game.settled()")
		s.Await("kocka.game.frame() > %d", browser.Evaluate[int](s.Tab, "kocka.game.frame()")+70)
		s.ClickAt(s.gamePoint(10, 10))
		s.Press("X")
		s.AwaitShown("main[data-pane=debugger]")
		s.debuggerAwaitLine("jumps += 1")

		for _, step := range [][2]string{
			{"F10", "sprite_draw("}, {"F11", "end_frame("}, {"Alt+F10", "sprite_draw("}, {"Alt+F5", "jumps += 1"},
			{"Alt+F10", "if PAD1_PRESSED"}, {"Alt+F10", "advance(1)"}, {"F11", "count +="},
		} {
			s.Press(step[0])
			s.debuggerAwaitLine(step[1])
		}
		s.AwaitShown(debuggerRow("by") + " >> text=1")
		s.Click("label=Calls >> text=main")
		s.debuggerAwaitLine("advance(1)")
		s.Mouse(s.debuggerPointAt("mps += 1"), 0)
		s.AwaitShown(".debug-value >> text=jumps = 0")
		s.Photograph("breakpoint")

		s.Click("label=Breakpoints")
		s.Click("label=Stop here only if…")
		s.AwaitShown("dialog")
		s.Type("ball.x == 7")
		s.Press("Enter")
		s.Fill("label=Add a watch", "ball.x + 1")
		s.Press("Enter")
		s.AwaitShown(debuggerRow("ball.x + 1") + " >> text=101") // which moves the rows below it
		s.Click(debuggerRow("ball") + " .debug-name")
		s.debuggerSet("ball.x", "200")
		s.AwaitShown(debuggerRow("ball.x + 1") + " >> text=201")

		// The breakpoint's condition no longer holds, and the watchpoint stops the game just after that line.
		s.Hover(debuggerRow("jumps"))
		s.Click(debuggerRow("jumps") + " >> label=Stop when it changes")
		s.AwaitText("When jumps changes")
		s.Press("F5")
		s.AwaitText("jumps was written at main.kasm:15")
		s.Press("F5")
		s.awaitPixel(204, 54, s.pixel(36, 164))

		s.debuggerSet("divisor", "0")
		s.AwaitText("The game has crashed: division by zero")
		s.debuggerAwaitLine("count +=")
		s.Photograph("fault")
		s.AwaitShown(debuggerRow("by"))
		s.Hover(debuggerRow("divisor"))
		s.Click(debuggerRow("divisor") + " >> label=Who wrote this?")
		s.AwaitText("You changed it in the debugger")

		s.open()
		s.AwaitShown(".debug-breakpoint.conditional")
		s.Click("label=Beside the code >> label=Tests")
		s.Hover("text=it counts to nine")
		s.Click(`label=Debug "it counts to nine"`)
		s.AwaitText("The test has failed.")
		s.debuggerAwaitLine("expect count == 9")
		s.Photograph("failed-test")
		s.AwaitShown(debuggerRow("ball.x + 1") + " >> text=101")
		s.Click(".debug-banner >> text=Back to the game")
		s.AwaitText("The game is running.")
	})
}

package studio

import (
	"strings"
	"testing"

	"kocka/test/browser"
)

// The line that is typed on is the last.
const gameSource = `save best: word
var frames_played: word
var jumps: word
var zero: word
var clicked_x: word
func main
    loop
        frames_played += 1
        if PAD1_PRESSED & BTN_A
            jumps += 1
            best = max(best, jumps)
        end
        if POINTER_PRESSED
            clicked_x = POINTER_X
        end
        if PAD1_PRESSED & BTN_B
            jumps /= zero
        end
        word_at(PALETTE) = rgb(RED, 0, 0) + 0 * (1 / (zero + DIVISOR))
        wait
    end
end
id "test"
const RED = 0
const DIVISOR = 1`

// gameSpies keeps the page's workers by their names, and stands in for a gamepad.
const gameSpies = `
	globalThis.workers = {};
	globalThis.Worker = class extends Worker {
		constructor(url, options) { super(url, options); workers[options.name] = this; }
	};
	globalThis.gamepad = null;
	navigator.getGamepads = () => [gamepad];`

func (s *studio) gameAwaitReason(reason string) {
	s.Helper()
	s.Await("kocka.game.reason() === %q", reason)
}

func (s *studio) gameFrame() int { return browser.Evaluate[int](s.Tab, "kocka.game.frame()") }

func (s *studio) gameAwaitPlay() {
	s.Helper()
	s.Await("kocka.game.frame() > %d", s.gameFrame()+2)
}

func TestTheGameBesideTheEditor(t *testing.T) {
	inBrowsers(t, func(b *browser.Tab) {
		b.Prepare(gameSpies)
		s := openStudio(b, files{"game.kasm": gameSource})
		s.AwaitText("There is no main.kasm")
		s.awaitReload(func() { s.writeFile("main.kasm", gameSource) })

		// The keys are the game's only while it has the focus.
		s.Click(".cm-content")
		s.Press("Ctrl+End", "F6")
		s.AwaitText("The game has the keys")
		s.Press("X")
		s.awaitNumber("jumps", 1)
		s.ClickAt(s.gamePoint(100, 50))
		s.Await(`Math.abs(await kocka.game.number("clicked_x") - 100) <= 1`)
		s.Do(`gamepad = {index: 0, id: "Pad", connected: true, mapping: "standard", axes: [], buttons: [{pressed: true}]}`)
		s.awaitNumber("jumps", 2)
		s.Do(`gamepad = null`)

		// Half a line leaves the game running, and one that faults does not take the pane.
		s.Press("Escape", "Backspace")
		s.AwaitShown(".game-notice >> text*=main.kasm:25")
		s.gameAwaitPlay()
		s.Type("0")
		s.gameAwaitReason("faulted")
		s.AwaitShown(".game-notice >> text*=main.kasm:19: division by zero")
		s.AwaitShown("main[data-pane=code]")
		s.awaitReload(func() { s.Type("+2") })
		s.gameAwaitPlay()
		s.awaitNumber("jumps", 2)

		// A paused game stays where it is, and shows an edit.
		s.Press("F8")
		s.gameAwaitReason("paused")
		paused := s.gameFrame()
		s.Press("ArrowUp", "End", "Backspace")
		s.Type("255")
		s.awaitPixel(5, 5, "#ff0000")
		s.Press("F7")
		s.gameAwaitReason("step")
		if frame, played := s.gameFrame(), s.number("frames_played"); frame != paused+1 || played != frame {
			s.Errorf("one frame after frame %d is frame %d, and the game has counted %d", paused, frame, played)
		}
		s.awaitFileText("main.kasm", "const RED = 255\nconst DIVISOR = 0+2")
		s.build()

		// An edit above the loop offers a restart.
		s.Press("Ctrl+Enter")
		s.awaitNumber("jumps", 0)
		s.Press("F8")
		s.gameAwaitReason("paused")
		source := strings.Replace(gameSource, "    loop\n", "    clicked_x = 7\n    loop\n", 1)
		s.writeFile("main.kasm", source)
		s.Click(".game-notice >> text=Restart now")
		s.awaitNumber("clicked_x", 7)

		// The save outlasts a restart, a crash and the page, until it is cleared.
		s.AllowErrors(`(?s).*`) // Go prints its panic, line by line
		s.Do(`workers.console.postMessage({kind: "cancel", id: "no number"})`)
		s.AwaitText("The console crashed")
		s.gameAwaitPlay()
		s.awaitNumber("best", 2)
		s.open()
		s.awaitNumber("best", 2)
		s.Click("label=More for the game")
		s.Click("label=Clear the game's save…")
		s.Click("dialog >> text=Clear")
		s.awaitNumber("best", 0)

		// An edit that the game cannot go on in says so.
		s.awaitReload(func() {
			s.writeFile("main.kasm", strings.Replace(source, "wait", "rest()", 1)+"\nfunc rest()\nwait\nend\n")
		})
		s.AwaitText("Restarted, because the wait in main at which it stood is gone.")

		// A fault in play opens in the Debugger.
		s.Await("kocka.game.frame() > 70")
		s.Click(gameScreen)
		s.Press("Z")
		s.AwaitShown("main[data-pane=debugger]")
	})
}

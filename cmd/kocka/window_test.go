//go:build cgo && linux

package main

import (
	"bufio"
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"kocka/internal/runner/launch"
	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// desktopKocka is a kocka with an X server of its own.
type desktopKocka struct {
	*liveKocka
	window string
}

func newDesktopKocka(t *testing.T) *desktopKocka {
	harness.Need(t, "Xvfb", "xdotool")
	t.Parallel()
	k := &desktopKocka{liveKocka: newLiveKocka(t)}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset")
	numbers, err := server.StdoutPipe()
	k.check(err)
	k.check(server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM) // so that it removes its socket
		_ = server.Wait()
	})
	display, err := bufio.NewReader(numbers).ReadString('\n')
	k.check(err)
	k.env = append(k.env, "DISPLAY=:"+strings.TrimSpace(display), "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy")
	return k
}

func (k *desktopKocka) tool(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Env = k.env
	output, err := cmd.Output()
	return strings.TrimSpace(string(output)), err
}

func (k *desktopKocka) xdotool(args ...string) {
	k.t.Helper()
	_, err := k.tool("xdotool", args...)
	k.check(err)
}

// open starts kocka, and gives its window the focus, as no window manager will.
func (k *desktopKocka) open(args ...string) {
	k.start(args...)
	k.await("the window", func() bool {
		k.window, _ = k.tool("xdotool", "search", "--onlyvisible", "--name", "Kocka-16") // it fails until there is one
		return k.window != ""
	})
	k.xdotool("windowfocus", "--sync", k.window)
}

// playerField reads a field of Tetris's p1 from a recording's first state.
func playerField(state *timeline.Recording, name string) uint16 {
	debug := state.Cartridge.Debug
	p1, _ := debug.Symbol("p1")
	field, _ := debug.Type(p1.Type).Field(name)
	return state.Start.Word(isa.Addr(int(p1.Value) + field.Offset))
}

func TestRealKeysLockTetrisPieces(t *testing.T) {
	k := newDesktopKocka(t)
	k.open("run", "tetris", "--arg", "steady", "--record", "game.krec")
	// The key that saves a state is the test's way to look inside.
	awaitField := func(name string, wanted func(uint16) bool) {
		k.await("p1."+name, func() bool {
			k.xdotool("key", "F5")
			state, err := timeline.ReadFile(filepath.Join(k.folder, "kocka", "states", "builtin", "tetris-1.kstate"))
			return err == nil && wanted(playerField(state, name))
		})
	}
	awaitField("piece", func(piece uint16) bool { return piece != 0 })
	for locked := range uint16(3) {
		k.xdotool("key", "Left", "x", "space")
		awaitField("pieces", func(pieces uint16) bool { return pieces == locked+1 })
	}
	awaitField("score", func(score uint16) bool { return score > 3*2*5 }) // only hard drops score
	k.xdotool("key", "ctrl+q")
	k.awaitExit(0)

	k.start("run", "--headless", "--replay", "game.krec")
	k.awaitExit(0) // a replay checks its last state
}

// echoPads prints each change of pad 1, and faults at START.
const echoPads = `
proc main
    local before, now
    mov  before, -1
    loop
        ld   now, [PAD1]
        if now != before
            st   [OUT_NUM], now
            st   [OUT_CHAR], ' '
        end
        mov  before, now
        if now & BTN_START
            ld   r1, [r0]
        end
        wait
    end
end
`

func TestRealKeysGoByPositionAndAreReleasedWithTheFocus(t *testing.T) {
	k := newDesktopKocka(t)
	// The first key makes the server take up xdotool's keyboard, whose layout is then set.
	k.xdotool("key", "shift")
	_, err := k.tool("setxkbmap", "fr")
	k.check(err)
	k.save("main.kasm", echoPads)
	k.open("run", ".")
	k.awaitOutput("0 ")
	k.xdotool("key", "--delay", "0", "w") // AZERTY has it in the place of Z, which is B
	k.awaitOutput("0 32 0 ")

	k.xdotool("keydown", "Left")
	k.awaitOutput("0 32 0 4 ")
	k.xdotool("windowunmap", "--sync", k.window, "keyup", "Left", "windowmap", "--sync", k.window, "windowfocus", "--sync", k.window)
	k.awaitOutput("0 32 0 4 0 ")
}

func TestAFaultInAWindowLeadsToTheDebugger(t *testing.T) {
	k := newDesktopKocka(t)
	k.save("main.kasm", echoPads)
	k.open("run", ".")
	k.awaitOutput("0 ")
	k.xdotool("key", "Return")
	k.awaitOutput(".krec")
	k.xdotool("key", "Escape")
	k.awaitExit(launch.StatusFault)
	if output := k.output(); strings.Count(output, "main.kasm:13: fault: bad address") != 1 {
		t.Errorf("the output is:\n%s", output)
	}

	_, command, _ := strings.Cut(k.output(), "    kocka ")
	k.check(os.Remove(filepath.Join(k.folder, "main.kasm")))
	k.start(append(strings.Fields(command), "--headless")...)
	k.awaitOutput("main.kasm:13")
}

func TestAKeyBreaksIntoTheDebugger(t *testing.T) {
	k := newDesktopKocka(t)
	k.save("main.kasm", echoPads)
	k.open("run", ".")
	k.awaitOutput("0 ")
	k.xdotool("key", "F8")
	_, err := k.stdin.Write([]byte("print before\nquit\n"))
	k.check(err)
	k.awaitOutput("before = 0")
	k.awaitExit(0)
}

func TestAWindowWhoseCartridgeNeverWaitsCloses(t *testing.T) {
	k := newDesktopKocka(t)
	k.save("main.kasm", "proc main\nst [OUT_CHAR], '!'\nloop\nend\nend")
	k.open("run", ".", "--clock", "1200000000")
	k.awaitOutput("!")
	k.xdotool("key", "ctrl+q")
	k.awaitExit(0)
}

func TestTheDebuggersWindowIsLiveAndGoesBackwards(t *testing.T) {
	k := newDesktopKocka(t)
	k.save("main.kasm", counter)
	k.open("debug", ".")
	k.tell("break count if PAD1 & BTN_START\ncontinue")
	k.awaitOutput("!")
	k.xdotool("key", "Return")
	k.awaitOutput("Breakpoint 1 is reached")
	k.tell("delete\nframes 9\ngoto frame 5")
	k.awaitOutput("frame 5\n")

	k.xdotool("key", "F12")
	var shot image.Image
	k.await("a screenshot", func() bool {
		if paths, _ := filepath.Glob(filepath.Join(k.folder, "*.png")); paths != nil {
			file, _ := os.ReadFile(paths[0])
			shot, _ = png.Decode(bytes.NewReader(file))
		}
		return shot != nil
	})
	r, g, b := vm.Color(5).RGB()
	if got := color.RGBAModel.Convert(shot.At(0, 0)); got != (color.RGBA{r, g, b, 255}) {
		t.Errorf("the window shows the colour %v, which is not that of frame 5", got)
	}

	k.tell("continue\nquit")
	k.await("the break key", func() bool {
		k.xdotool("key", "F8")
		return strings.Contains(k.output(), "Interrupted.")
	})
	k.awaitExit(0)
}

// echoClicks prints where each click is, and which button it is.
const echoClicks = `
macro print(port, after)
    ld   r1, [port]
    st   [OUT_NUM], r1
    st   [OUT_CHAR], after
end
proc main
    st   [OUT_CHAR], '!'
    loop
        ld   r1, [POINTER_PRESSED]
        if r1 != 0
            print POINTER_X, ','
            print POINTER_Y, ','
            print POINTER_PRESSED, ','
            print ASSISTED, ';'
        end
        wait
    end
end
`

func TestTheRealMouseInPlayAndBesideTheDebugger(t *testing.T) {
	k := newDesktopKocka(t)
	k.save("main.kasm", echoClicks)
	k.open("run", ".")
	k.awaitOutput("!")
	k.xdotool("mousemove", "--window", k.window, "639", "101", "click", "1")
	k.awaitOutput("319,50,1,0;")
	k.xdotool("key", "F8")
	k.tell("set r2 = 1\ncontinue")
	k.await("a click after the debugger's write", func() bool {
		k.xdotool("mousemove", "--window", k.window, "20", "359", "click", "3")
		return strings.Contains(k.output(), "10,179,2,1;")
	})
}

func TestTheMenuLeadsFromGameToGame(t *testing.T) {
	k := newDesktopKocka(t)
	awaitTitle := func(title string, keys ...string) {
		k.await("the title "+title, func() bool {
			shown, _ := k.tool("xdotool", "getwindowname", k.window)
			if !strings.HasPrefix(shown, title) {
				k.xdotool(append([]string{"key"}, keys...)...)
			}
			return strings.HasPrefix(shown, title)
		})
	}
	k.open("menu")
	awaitTitle("Tetris", "Return")
	awaitTitle("Kocka-16", "F10")
	awaitTitle("Tetris", "Return")
	k.xdotool("key", "ctrl+q")
	k.awaitExit(0)
}

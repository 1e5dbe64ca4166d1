//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"kocka/test/harness"
)

// counter shows in the backdrop's colour how many frames it has run, and never ends.
const counter = `title "Counter"
var n: word

proc main
    st   [OUT_CHAR], '!'
    loop
        call count(1)
        wait
    end
end

proc count(by)
    ld   r1, [n]
    add  r1, by
    st   [n], r1
    st   [PALETTE], r1
end
`

func (k *liveKocka) tell(lines string) {
	k.t.Helper()
	_, err := k.stdin.Write([]byte(lines + "\n"))
	k.check(err)
}

func TestCtrlCInterruptsTheCartridgeAndNotTheDebugger(t *testing.T) {
	t.Parallel()
	k := newLiveKocka(t)
	k.save("main.kasm", counter)
	k.start("debug", ".", "--headless")
	k.tell("continue")
	k.awaitOutput("!")
	k.check(k.cmd.Process.Signal(os.Interrupt))
	k.tell("print n - n + 7\nquit")
	k.awaitExit(0)
	if output := k.output(); !strings.Contains(output, "Interrupted.\nmain.kasm:") || !strings.HasSuffix(output, "= 7\n") {
		t.Errorf("the output is:\n%s", output)
	}
}

func TestTheFullScreenViewInATerminal(t *testing.T) {
	t.Parallel()
	harness.Need(t, "tmux")
	k := newLiveKocka(t)
	k.save("main.kasm", counter)
	k.save("output", "")
	tmux := func(args ...string) string {
		// The socket is named from the folder, as a whole path may be too long for one.
		command := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", "socket"}, args...)...)
		command.Dir, command.Env = k.folder, append(k.env, "LC_ALL=C.UTF-8", "SHELL=/bin/sh")
		output, _ := command.CombinedOutput() // a failure shows as the screen
		return string(output)
	}
	press := func(keys string, wanted ...string) {
		t.Helper()
		tmux(append([]string{"send-keys"}, strings.Split(keys, ",")...)...)
		for _, text := range wanted {
			k.await(text, func() bool {
				k.save("output", tmux("capture-pane", "-p"))
				return strings.Contains(k.output(), text)
			})
		}
	}
	tmux("new-session", "-d", "-x", "100", "-y", "30", "kocka debug . --headless; echo ended with $?; read line")
	t.Cleanup(func() { tmux("kill-server") })

	press("", "Backtrace", "▶     st   [OUT_CHAR]")
	press("bre,Tab,Tab", "break  breakpoints")
	press(" cou,Tab,Enter,display n,Enter,F5", "●  13 ▶", "by = 1", "count(by=1)", "n = 0")
	press("F5", "frame 1 of 1", "n = 1")
	press("S-F5", "PAST", "frame 0 of 1")
	press("F9", "Breakpoint 1 is deleted")
	press("-l,\x1b[<0;5;9M\x1b[<0;5;9m", "Breakpoint 2 at main.kasm:7") // a click on that line's number
	press("step,Enter,Enter", "15 ▶")
	press("Up,Up,BSpace,m,Enter", "there is no m here")
	press("F2", "Code", "st   [n], r1")
	press("F2", "▀▀▀▀")
	press("d,Enter,F5", "RUNNING")
	press("C-c", "Interrupted.", "STOPPED")
	press("C-d", "ended with 0")
}

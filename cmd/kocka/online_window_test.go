//go:build cgo && linux

package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestAHostInAWindowPlaysOnWithTheNextGuest(t *testing.T) {
	k := newDesktopKocka(t)
	k.save("main.kasm", echoPads)
	k.open("host", ".", "--listen", "127.0.0.1:0")
	k.awaitOutput("--code ")
	invitation := regexp.MustCompile(`kocka join (\S+) --code (\S+)`).FindStringSubmatch(k.output())

	first := startGuest(t, invitation[1], invitation[2])
	first.Await(&first.Out, "^0 ")
	k.xdotool("key", "z")
	first.Await(&first.Out, "^0 32 0 ")
	first.Process.Kill()
	k.awaitOutput("pad 2 is free")

	second := startGuest(t, invitation[1], invitation[2])
	k.await("the second guest", func() bool {
		k.xdotool("key", "j") // online, player 2's keys work one's own pad too
		return strings.Contains(second.Out.String(), "4 0 ")
	})
	k.xdotool("key", "ctrl+q")
	k.awaitExit(0)
	if last := second.Finish(0); !strings.HasSuffix(k.output(), "\n"+last+"\n") {
		t.Errorf("the guest ends in %s, but the host says:\n%s", last, k.output())
	}
}

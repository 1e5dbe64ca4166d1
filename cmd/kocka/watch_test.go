//go:build unix

package main

import (
	"kocka/internal/runner/launch"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestWatchKeepsTheGameGoing(t *testing.T) {
	t.Parallel()
	const source = `
var count: word
proc main
    loop
        ld   r1, [count]
        add  r1, 1
        st   [count], r1
        st   [OUT_CHAR], MARK
        st   [OUT_NUM], r1
        st   [OUT_CHAR], '\n'
        wait
    end
end
`
	k := newLiveKocka(t)
	k.save("main.kasm", source)
	k.start("run", ".", "--watch", "--headless")
	k.awaitOutput("the game starts once you save a fix")
	k.save("main.kasm", "const MARK = '<'"+source)
	k.awaitOutput("<3\n")
	k.save("main.kasm", `include "mark.kasm"`+source)
	k.awaitOutput("the last good one plays on\n<")
	k.save("mark.kasm", "const MARK = '>'\nvar first: byte[3]")
	k.awaitOutput("rebuilt and reloaded\n>")
	for i, line := range regexp.MustCompile(`(?m)^[<>]\d+\n`).FindAllString(k.output(), -1) {
		if line[1:] != strconv.Itoa(i+1)+"\n" {
			t.Fatalf("frame %d prints %q", i+1, line)
		}
	}
	k.save("main.kasm", "const MARK = '+'"+strings.Replace(source, "wait", "halt 3", 1))
	k.awaitOutput("rebuilt and restarted, because the wait in main at which it stood is gone\n+1\nkocka: halted with status 3")
	k.check(k.cmd.Process.Signal(os.Interrupt))
	k.awaitExit(launch.StatusInterrupted)
}

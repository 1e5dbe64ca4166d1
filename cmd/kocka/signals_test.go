//go:build unix

package main

import (
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"kocka/internal/runner/launch"
	"kocka/timeline"
)

// recordedFrames returns the length of game.krec, beside which no draft may be left.
func (k *liveKocka) recordedFrames() uint64 {
	k.t.Helper()
	if drafts, _ := filepath.Glob(filepath.Join(k.folder, ".kocka-*")); drafts != nil {
		k.t.Errorf("drafts are left: %v", drafts)
	}
	recording, err := timeline.ReadFile(filepath.Join(k.folder, "game.krec"))
	k.check(err)
	return recording.End.Frame
}

const printer = "proc main\nloop\nst [OUT_CHAR], '!'\nwait\nend\nend"

func TestASignalKeepsTheRecording(t *testing.T) {
	for _, c := range []struct{ command, input, ready string }{
		{"run . --headless --gif game.gif", "", "!!!!!"},
		{"drive .", "{\"frames\": 5}\n", `"frame":5`},
		{"debug . --headless", "frames 5\n", "!!!!!"},
	} {
		for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
			t.Run(c.command+" "+signal.String(), func(t *testing.T) {
				k := newLiveKocka(t)
				k.save("main.kasm", printer)
				k.start(append(strings.Fields(c.command), "--record", "game.krec")...)
				_, err := io.WriteString(k.stdin, c.input)
				k.check(err)
				k.awaitOutput(c.ready)
				k.check(k.cmd.Process.Signal(signal))
				k.awaitExit(launch.StatusInterrupted)
				if frames := k.recordedFrames(); frames < 4 {
					t.Errorf("the recording has %d frames", frames)
				}
			})
		}
	}
}

func TestAClosedPipeKeepsTheRecording(t *testing.T) {
	for _, line := range []string{"kocka run . --headless", `yes '{"frames":1}' | kocka drive .`, "yes frames 1 | kocka debug . --headless"} {
		k := newLiveKocka(t)
		k.save("main.kasm", printer)
		pipeline := exec.Command("sh", "-c", line+" --record game.krec | head -c 500")
		pipeline.Dir, pipeline.Env = k.folder, k.env
		k.check(pipeline.Run())
		if k.recordedFrames() == 0 {
			t.Errorf("%s records nothing", line)
		}
	}
}

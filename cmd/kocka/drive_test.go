package main

import (
	"io"
	"path/filepath"
	"syscall"
	"testing"

	"kocka/timeline"
)

func TestATerminatedDriveKeepsItsRecording(t *testing.T) {
	k := newLiveKocka(t)
	k.start("drive", "puffer", "--record", "bot.krec")
	_, err := io.WriteString(k.stdin, "{\"frames\": 5}\n")
	k.check(err)
	k.awaitOutput(`"frame":5`)
	k.check(k.cmd.Process.Signal(syscall.SIGTERM))
	k.awaitExit(statusInterrupted)
	recording, err := timeline.ReadFile(filepath.Join(k.folder, "bot.krec"))
	k.check(err)
	if recording.End != timeline.FrameStart(5) {
		t.Errorf("the recording ends at %+v", recording.End)
	}
}

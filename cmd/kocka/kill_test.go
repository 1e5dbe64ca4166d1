package main

import (
	"bytes"
	"path/filepath"
	"testing"

	"kocka/internal/runner/savefile"
)

func TestAKilledRunLeavesAWholeSave(t *testing.T) {
	t.Parallel()
	k := newLiveKocka(t)
	k.save("main.kasm", "proc main\nloop\nld r1, [RANDOM]\nor r1, 1\nfill SAVE, r1, 3840\nwait\nend\nend")
	k.start("run", ".", "--headless", "--save", "game.sav")
	// Every look, while it runs and after the kill, must find the words of a single frame.
	whole := func() savefile.Data {
		data, err := savefile.Read(filepath.Join(k.folder, "game.sav"))
		k.check(err)
		if !bytes.Equal(data.Data[2:], data.Data[:len(data.Data)-2]) {
			t.Fatal("the save mixes two frames")
		}
		return data.Data
	}
	k.await("a save", func() bool { return whole() != savefile.Data{} })
	first := whole()
	k.await("another", func() bool { return whole() != first })
	k.check(k.cmd.Process.Kill())
	<-k.exited
	if whole() == (savefile.Data{}) {
		t.Error("the save is gone")
	}
}

package promises

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kocka/internal/frontend/player/settings"
	"kocka/internal/runner/savefile"
)

// games are the runs that a release stores, and today's code opens.
var games = []struct{ cartridge, arg, reads string }{
	{"hello", "", `"FRAME"`},
	{"puffer", "", `"fish", "score"`},
	{"pentomino", "", `"PAD1"`},
	{"wickling", "", `"PAD1"`},
	{"tetris", "", `"p1.score"`},
	{"tetris", "steady", `"p1"`},
	{"tetris", "versus", `"p1", "p2.x"`},
}

// randomPlay returns drive requests that press buttons at random, and read some names.
func randomPlay(reads string) string {
	var requests strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		fmt.Fprintf(&requests, `{"pads": [%d, %d], "frames": %d, "read": [%s]}`+"\n",
			1<<random.IntN(11), 1<<random.IntN(8), 1+random.IntN(20), reads)
	}
	return requests.String()
}

func TestCartridgesAndRecordingsPlayTheSame(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old released) {
		for _, game := range games {
			t.Run(game.cartridge+"/"+game.arg, func(t *testing.T) {
				folder, requests := t.TempDir(), randomPlay(game.reads)
				drive := []string{"drive", "game.k16", "--seed", "7", "--arg", game.arg}
				old.kocka.run(t, folder, "", "build", game.cartridge, "-o", "game.k16")
				want := old.kocka.run(t, folder, requests, append(drive, "--record", "game.krec", "--save", "old.sav")...)
				if strings.Contains(want, `"error"`) {
					t.Fatal(want)
				}
				if got := today.run(t, folder, requests, drive...); got != want {
					t.Errorf("drive answers\n%s\nand the release answered\n%s", got, want)
				}
				replaysAlike(t, old, filepath.Join(folder, "game.krec"))
			})
		}
		for _, sample := range samples(t, old, ".krec", ".kstate") {
			t.Run(filepath.Base(sample), func(t *testing.T) { replaysAlike(t, old, sample) })
		}
	})
}

// replaysAlike compares pictures and sound. A replay checks the last state by itself.
func replaysAlike(t *testing.T, old released, recording string) {
	t.Helper()
	before, after := t.TempDir(), t.TempDir()
	args := []string{"run", "--headless", "--replay", recording, "--screenshot", "last.png", "--wav", "sound.wav"}
	want := old.kocka.try(t, before, "", args...)
	got := today.try(t, after, "", args...)
	if got.out != want.out || got.status != want.status {
		t.Errorf("the replay gives %+v, and gave %+v", got, want)
	}
	for _, name := range []string{"last.png", "sound.wav"} {
		if !bytes.Equal(read(t, after, name), read(t, before, name)) {
			t.Errorf("%s differs from the release's", name)
		}
	}
}

// samples returns the release's own samples of a stored format.
func samples(t *testing.T, old released, extensions ...string) (paths []string) {
	t.Helper()
	err := filepath.WalkDir(old.Folder, func(path string, _ os.DirEntry, err error) error {
		if slices.Contains(extensions, filepath.Ext(path)) && filepath.Base(filepath.Dir(path)) == "testdata" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil || len(paths) == 0 {
		t.Fatalf("the release has no sample of %v (%v)", extensions, err)
	}
	return paths
}

func TestSavesOpenWhole(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old released) {
		const (
			source = "save best: long\nsave name: byte[3]\nproc main\n    loop\n        wait\n    end\nend\n"
			write  = `{"write": {"best": 123456, "name": [1, 2, 3]}, "frames": 1}` + "\n"
			want   = `{"frame":1,"values":{"best":123456,"name":[1,2,3]}}` + "\n"
		)
		folder := t.TempDir()
		err := os.WriteFile(filepath.Join(folder, "main.kasm"), []byte(source), 0o666)
		if err != nil {
			t.Fatal(err)
		}
		old.kocka.run(t, folder, write, "drive", "main.kasm", "--save", "game.sav")
		for range 2 { // the second run reads what the first one wrote
			got := today.run(t, folder, `{"frames": 1, "read": ["best", "name"]}`+"\n", "drive", "main.kasm", "--save", "game.sav")
			if got != want {
				t.Errorf("the save holds %s, want %s", got, want)
			}
		}
		if _, err := savefile.Decode(read(t, old.path("internal/savefile/testdata/v1.sav"))); err != nil {
			t.Error(err)
		}
	})
}

func TestSettingsOpen(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old released) {
		for _, sample := range samples(t, old, ".toml") {
			if _, err := settings.Load(sample); err != nil {
				t.Error(err)
			}
		}
	})
}

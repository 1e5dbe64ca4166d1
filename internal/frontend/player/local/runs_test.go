package local

import (
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/settings"
	"kocka/internal/runner/launch"
	"kocka/internal/runner/runs"
	"kocka/test/devicetest"
	"kocka/test/harness"
	"kocka/vm/isa"
)

// stopwatch has a run from power-on or B until A, and counts the finished ones in its save.
const stopwatch = `
id "stopwatch"
include "input.kasm"
include "run.kasm"
save finished: word
var luck: word
func main
    loop
        run_start("watch", "watch")
        luck = RANDOM
        local started = FRAME
        wait_for_press(BTN_A)
        run_end_time(FRAME - started)
        finished += 1
        wait_for_press(BTN_B)
    end
end
`

// scripted is a computer on which a script runs between the window's ticks, whichever scene it shows.
type scripted struct {
	*devicetest.Device
	resume, paused chan struct{}
}

func (s *scripted) Sleep(wait time.Duration) {
	s.Device.Sleep(wait)
	s.resume <- struct{}{}
	<-s.paused
}

// pass taps keys, and lets ticks pass after each.
func (s *scripted) pass(ticks int, keys ...string) {
	for _, key := range keys {
		s.Tap(key)
		s.pass(3)
	}
	for range ticks {
		s.paused <- struct{}{}
		<-s.resume
	}
}

func (s *scripted) click(at image.Point) {
	s.Send(device.Event{Kind: device.MouseChanged, At: at, Buttons: isa.PointerLeft}, device.Event{Kind: device.MouseChanged, At: at})
	s.pass(3)
}

// awaitFiles waits until so many files match, and none of them is still empty.
func awaitFiles(t *testing.T, pattern string, count int) []string {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == count {
			if info, err := os.Stat(paths[count-1]); err == nil && info.Size() > 0 {
				return paths
			}
		}
	}
	t.Fatalf("there are not %d files %s", count, pattern)
	return nil
}

func TestARunIsKeptWatchedSavedAndRaced(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, home)
	}
	save := filepath.Join(home, "test.sav")
	run, err := launch.Start(launch.Config{Cart: "stopwatch.k16", Cartridge: harness.Source(stopwatch).Cartridge(t), Save: save})
	if err != nil {
		t.Fatal(err)
	}
	defer run.Process.StopListening()
	s := &scripted{devicetest.New(), make(chan struct{}), make(chan struct{})}
	options := player.Options{Settings: settings.Default(), Notify: func(string) {}}
	options.Settings.Captures = home
	window, err := player.Open(func(device.Config) (device.Device, error) { return s, nil }, options)
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		Play(run, window, Options{})
		window.Close()
		close(s.resume)
	}()
	<-s.resume
	kept := func(count int) []runs.Entry {
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			if entries, _ := run.Shelf.List(); len(entries) == count {
				return entries
			}
		}
		t.Fatalf("%d runs are not kept", count)
		return nil
	}

	s.pass(200)
	s.pass(0, "X")
	first := kept(1)[0]
	s.pass(0, "T", "Right", "Right", "Enter")
	if saved, err := launch.ReadRun(awaitFiles(t, filepath.Join(home, "*.krun"), 1)[0]); err != nil || saved.Summary != first.Summary || first.Standing != runs.Unassisted {
		t.Errorf("%+v is saved as %+v, %v", first, saved, err)
	}

	// The middle of the seek bar, and then a moment of play from there.
	s.pass(0, "Left", "Left", "Enter", "Space")
	if want := image.Rect(160, 30, 1120, 570); s.Picture.Place != want {
		t.Errorf("the viewer's picture is at %v", s.Picture.Place)
	}
	s.click(image.Pt(640, 614))
	s.pass(30, "Enter")
	s.pass(0, "Escape", "X")
	for _, entry := range kept(2) {
		if entry.Name != first.Name && (entry.Standing != runs.Assisted || entry.Figure < 100 || entry.Figure > 110) {
			t.Errorf("playing from the middle gives %+v", entry)
		}
	}

	s.pass(10, "T", "Escape", "Right", "Enter")
	if s.Rival.Place != image.Rect(960, 270, 1280, 450) || run.Machine.Frame > 20 || run.Machine.Boot().Seed != first.Seed {
		t.Errorf("the race has its rival at %v, in frame %d", s.Rival.Place, run.Machine.Frame)
	}
	s.pass(3, "T", "Left", "Left", "Enter")
	if !s.Rival.Place.Empty() || run.Course() != nil || s.Picture.Place.Dx() != 1280 {
		t.Error("the race has not ended")
	}

	s.Send(device.Event{Kind: device.Closed})
	s.pass(1)
	if err := run.Finish(nil); err != nil || recordIn(t, save) != 1 {
		t.Errorf("the save counts %d runs, %v", recordIn(t, save), err)
	}
}

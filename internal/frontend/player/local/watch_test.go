package local

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kocka/cart"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/runner"
	"kocka/internal/runner/reload"
	"kocka/internal/runner/savefile"
	"kocka/internal/toolchain/project"
)

// watchedRig returns a game of counter, and a function that saves a new source and lets a tick pass.
func watchedRig(t *testing.T, prepare func(*setup)) (r *rig, edit func(source string)) {
	return watching(t, counter, prepare)
}

func watching(t *testing.T, source string, prepare func(*setup)) (r *rig, edit func(source string)) {
	path := filepath.Join(t.TempDir(), "main.kasm")
	build := func(source string) reload.Build {
		if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
		return <-reload.Watch(t.Context(), path, project.Options{})
	}
	builds := make(chan reload.Build, 1)
	r = newRig(t, source, func(o *setup) {
		first := build(source)
		o.from.Cartridge = first.Cartridge
		o.run.Builds, o.run.Session = builds, &reload.Session{Build: first}
		prepare(o)
	})
	return r, func(source string) {
		builds <- build(source)
		r.run(1)
	}
}

// byTens is counter with other addresses, and another step.
var byTens = "var first: word\nsave other: word\n" + strings.Replace(counter, "add  r1, 1", "add  r1, 10", 1)

func TestAnErrorShowsOverTheLastGoodBuild(t *testing.T) {
	r, edit := watchedRig(t, func(*setup) {})
	r.run(5)
	edit(counter + "oops")
	r.expect("frames", 6)
	if !strings.Contains(r.buildError.Text, "oops") {
		t.Errorf("the panel is %+v", r.buildError)
	}
	edit(byTens)
	r.expect("frames", 16)
	if r.buildError != (overlay.Panel{}) {
		t.Errorf("the panel is still %+v", r.buildError)
	}
	r.run(1, "F2")
	r.run(1, "F2")
	r.expect("frames", 10)
}

func TestAStateIsLoadedIntoTheLatestBuild(t *testing.T) {
	r, edit := watchedRig(t, func(*setup) {})
	r.run(5)
	r.run(20, "F5")
	edit(byTens)
	r.run(1, "F7")
	r.expect("frames", 15)
	edit(counter)
	r.expect("frames", 16)
}

func TestSavedVariablesThatMoveDoSoOnTheDisk(t *testing.T) {
	var path string
	r, edit := watchedRig(t, func(o *setup) { path = keepSave(t, o) })
	r.run(4)
	r.run(1, "X")
	edit(byTens)
	r.expect("record", 5)
	other := r.record(path)
	if save, err := savefile.Read(path); other != 0 || save.Data[2] != 5 {
		t.Errorf("the save starts with %v (%v)", save.Data[:4], err)
	}
}

func TestASavedVariableThatComesBackHasItsValue(t *testing.T) {
	r, edit := watchedRig(t, func(o *setup) { keepSave(t, o) })
	r.run(4)
	r.run(1, "X")
	edit(strings.ReplaceAll(counter, "record", "renamed"))
	r.expect("renamed", 0)
	edit(counter)
	r.expect("record", 5)
}

var renamed = strings.Replace(counter, `id "test"`, `id "other"`, 1)

func TestANewIDBringsItsOwnSave(t *testing.T) {
	folder := t.TempDir()
	r, edit := watchedRig(t, func(o *setup) {
		o.game.SaveByID = true
		o.game.OpenSave = func(c *cart.Cartridge, _ bool) (savefile.Save, runner.Keeper, error) {
			save := savefile.Of(map[string][]byte{"other": {99}}[c.ID]).For(c)
			return save, savefile.Keep(filepath.Join(folder, c.ID), save, func(m string) { t.Error(m) }), nil
		}
	})
	r.run(4)
	r.run(1, "X")
	edit(renamed)
	r.expectPrinted("a new id means another save")
	r.expect("record", 99)
	r.run(1, "X")
	edit(renamed + "var more: word")
	r.expect("frames", 3)
	if before, after := r.record(filepath.Join(folder, "test")), recordIn(t, filepath.Join(folder, "other")); before != 5 || after != 2 {
		t.Errorf("the old id's record is %d, and the new one's %d", before, after)
	}
}

func TestANamedSaveOutlivesTheID(t *testing.T) {
	var path string
	r, edit := watchedRig(t, func(o *setup) { path = keepSave(t, o) })
	r.run(4)
	edit(renamed)
	r.run(1, "X")
	if got := r.record(path); got != 6 {
		t.Errorf("the record is %d", got)
	}
}

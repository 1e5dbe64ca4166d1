package local

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kocka/internal/frontend/player/overlay"
	"kocka/internal/runner/reload"
	"kocka/internal/runner/savefile"
	"kocka/internal/toolchain/project"
	"kocka/timeline"
	"kocka/vm"
)

// watchedRig returns a game of counter, and a function that saves a new source and lets a tick pass.
func watchedRig(t *testing.T, prepare func(*Options)) (r *rig, edit func(source string)) {
	path := filepath.Join(t.TempDir(), "main.kasm")
	build := func(source string) reload.Build {
		if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
		return <-reload.Watch(t.Context(), path, project.Options{})
	}
	builds := make(chan reload.Build, 1)
	r = newRig(t, counter, func(o *Options) {
		first := build(counter)
		o.Timeline, _ = timeline.New(first.Cartridge, vm.Boot{})
		o.Builds, o.Session = builds, reload.Start(first, o.Timeline)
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
	r, edit := watchedRig(t, func(*Options) {})
	r.run(5)
	edit(counter + "oops")
	if r.expect("frames", 6); !strings.Contains(r.buildError.Text, "oops") {
		t.Errorf("the panel is %+v", r.buildError)
	}
	edit(byTens)
	if r.expect("frames", 16); r.buildError != (overlay.Panel{}) {
		t.Errorf("the panel is still %+v", r.buildError)
	}
	r.run(1, "F2")
	r.run(1, "F2")
	r.expect("frames", 10)
}

func TestAStateIsLoadedIntoTheLatestBuild(t *testing.T) {
	r, edit := watchedRig(t, func(*Options) {})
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
	var firstWord func() uint16
	r, edit := watchedRig(t, func(o *Options) { path, firstWord = keepSave(t, o) })
	r.run(4)
	r.run(1, "X")
	edit(byTens)
	r.expect("record", 5)
	if other, kept := firstWord(), recordIn(t, path+".backup"); other != 0 || kept != 5 {
		t.Errorf("the save starts with %d, and its backup with %d", other, kept)
	}
}

var renamed = strings.Replace(counter, `id "test"`, `id "other"`, 1)

func TestANewIDBringsItsOwnSave(t *testing.T) {
	var oldRecord, newRecord func() uint16
	r, edit := watchedRig(t, func(o *Options) {
		_, oldRecord = keepSave(t, o)
		o.SwitchSave = func(id string) (savefile.Data, *savefile.Keeper, error) {
			if id != "other" {
				t.Errorf("the save of %q was asked for", id)
			}
			var next Options
			_, newRecord = keepSave(t, &next)
			return savefile.Data{99}, next.Keeper, nil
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
	if before, after := oldRecord(), newRecord(); before != 5 || after != 2 {
		t.Errorf("the old id's record is %d, and the new one's %d", before, after)
	}
}

func TestANamedSaveOutlivesTheID(t *testing.T) {
	var record func() uint16
	r, edit := watchedRig(t, func(o *Options) { _, record = keepSave(t, o) })
	r.run(4)
	edit(renamed)
	r.run(1, "X")
	if got := record(); got != 6 {
		t.Errorf("the record is %d", got)
	}
}

//go:build js

package main

import (
	"bytes"
	"errors"
	"syscall/js"
	"time"

	"kocka/internal/runner/gifs"
	"kocka/internal/runner/runs"
	"kocka/internal/text/plain"
	"kocka/timeline"
	"kocka/vm"
)

const (
	// shelfRoom is how many bytes one cartridge's kept runs may take.
	shelfRoom = 16 << 20
	// maxWaiting is how many runs can wait to be kept.
	maxWaiting = 16
)

// library has the runs of the page's cartridge.
type library struct {
	// own is the player's game, which waits while a run is watched.
	own *local
	// shelf is nil if the page keeps nothing.
	shelf *runs.Shelf
	// opened is the run of the last file that was opened.
	opened   *runs.Run
	selected *runs.Run
	// viewer is at some frame of the selected run.
	viewer *runs.Viewer
}

// openLibrary(files, kept) reports whether the cartridge marks runs. Unless
// files is null, each run is kept there from now on, and then given to kept.
func (e *engine) openLibrary(args []js.Value) any {
	own, ok := e.game.(*local)
	if !ok || !own.console.Latest().MarksRuns() {
		return false
	}
	e.library.own = own
	if !args[0].IsNull() {
		e.library.shelf = &runs.Shelf{Store: runFiles{args[0]}, Room: shelfRoom}
		own.console.RunEnded = e.startKeeper(args[1])
		own.console.Keep = snapshotsFor(own.console)
	}
	return true
}

func (e *engine) startKeeper(kept js.Value) func(vm.Run, *timeline.Recording) {
	waiting := make(chan func(), maxWaiting)
	go func() {
		for keep := range waiting {
			keep()
		}
	}()
	return func(run vm.Run, clip *timeline.Recording) {
		when := time.Now().Unix()
		select {
		case waiting <- func() { e.keep(run, clip, when, kept) }:
		default:
			e.page.Call("say", "Runs end faster than they can be kept")
		}
	}
}

func (e *engine) keep(run vm.Run, clip *timeline.Recording, when int64, kept js.Value) {
	var entry runs.Entry
	cut, err := runs.Cut(run, clip, when, inSlices())
	if err == nil {
		entry, err = e.library.shelf.Keep(cut)
	}
	if err != nil {
		e.page.Call("say", plain.Line("The run is not kept: "+err.Error()))
		return
	}
	kept.Invoke(describe(entry))
}

func describe(entry runs.Entry) any {
	return map[string]any{
		"name": entry.Name, "category": plain.Line(entry.Category.String()), "result": entry.Result(),
		"standing": entry.Standing.String(), "when": entry.When, "place": entry.Place, "amongBest": entry.Place <= runs.BestKept,
	}
}

// listRuns() promises the kept runs, the latest first.
func (e *engine) listRuns([]js.Value) any {
	return promise(func() (any, error) {
		list := []any{}
		if e.library.shelf == nil {
			return list, nil
		}
		entries, err := e.library.shelf.List()
		for _, entry := range entries {
			list = append(list, describe(entry))
		}
		return list, err
	})
}

// openRunFile(file) replays a run of this game to check it, and promises its entry, whose name is "".
func (e *engine) openRunFile(args []js.Value) any {
	file := bytesFrom(args[0])
	return promise(func() (any, error) {
		run, err := runs.Open(file, inSlices())
		if err != nil {
			return nil, err
		}
		if _, err := runs.NewRace(run, e.library.own.console.Latest()); err != nil {
			return nil, err
		}
		if runs.IsRun(file) { // a recording has just been replayed
			if err := run.Verify(inSlices()); err != nil {
				return nil, err
			}
		}
		e.library.opened = run
		return describe(runs.Entry{Summary: run.Summary}), nil
	})
}

// selectRun(name) reads the run that runFile, runGIF, watch and race then use.
func (e *engine) selectRun(args []js.Value) any {
	l, name := &e.library, args[0].String()
	return promise(func() (_ any, err error) {
		run := l.opened
		if name != "" {
			if run, err = l.shelf.Open(name); err != nil {
				return nil, err
			}
		}
		viewer, err := runs.NewViewer(run)
		if err == nil {
			l.selected, l.viewer = run, viewer
		}
		return nil, err
	})
}

// runFile() promises the selected run as a file.
func (e *engine) runFile([]js.Value) any {
	run := e.library.selected
	return promise(func() (any, error) {
		file, err := run.Encode()
		return arrayFrom(file), err
	})
}

// runGIF() promises the selected run as a GIF.
func (e *engine) runGIF([]js.Value) any {
	run := e.library.selected
	return promise(func() (any, error) {
		var file bytes.Buffer
		err := gifs.Write(&file, run.Recording, timeline.FrameStart(run.FirstFrame), e.prompts, inSlices())
		return arrayFrom(file.Bytes()), err
	})
}

// runFiles is a [runs.Store] in the page's scripts. Its methods wait.
type runFiles struct{ js.Value }

func (f runFiles) Names() (names []string, err error) {
	list, err := await(f.Call("names"))
	if err != nil {
		return nil, err
	}
	for i := range list.Length() {
		names = append(names, list.Index(i).String())
	}
	return names, nil
}

func (f runFiles) Read(name string) ([]byte, error) {
	file, err := await(f.Call("read", name))
	if err != nil {
		return nil, err
	}
	if !file.InstanceOf(js.Global().Get("Uint8Array")) {
		return nil, errors.New("the run is no longer kept")
	}
	return bytesFrom(file), nil
}

func (f runFiles) Write(name string, file []byte) error {
	_, err := await(f.Call("write", name, arrayFrom(file)))
	return err
}

func (f runFiles) Remove(name string) error {
	_, err := await(f.Call("remove", name))
	return err
}

// Package replays keeps the runs that are played in a window, and has the scenes that list and show them.
package replays

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/runner/runs"
	"kocka/internal/text/plain"
	"kocka/timeline"
	"kocka/vm"
)

// maxWaiting is how many runs can wait to be kept.
const maxWaiting = 16

// Library is one cartridge's runs in a window. It belongs to the main goroutine.
type Library struct {
	shelf  *runs.Shelf
	window *player.Window
	// running ends when the program is told to stop.
	running context.Context

	// waiting feeds the goroutine keeper, which ends at Close.
	waiting chan func()
	keeper  sync.WaitGroup
	// changed is set when the list should be read again.
	changed atomic.Bool
	// news is the outcome of the last file that the list has saved.
	news atomic.Pointer[string]

	list list
	// watched is the viewer that Browse goes back to, or nil.
	watched *runs.Viewer
}

// Open returns a library, which must be closed.
func Open(running context.Context, shelf *runs.Shelf, window *player.Window) *Library {
	l := &Library{shelf: shelf, window: window, running: running, waiting: make(chan func(), maxWaiting)}
	l.keeper.Go(func() {
		for keep := range l.waiting {
			keep()
		}
	})
	return l
}

// Close waits until every run has been kept.
func (l *Library) Close() {
	close(l.waiting)
	l.keeper.Wait()
}

// Keep serves as [runner.Options.RunEnded]. It does its work on another goroutine, so that no frame is dropped.
func (l *Library) Keep(run vm.Run, clip *timeline.Recording) {
	when, key := time.Now().Unix(), l.window.KeyName(controls.Runs)
	select {
	case l.waiting <- func() { l.keep(run, clip, when, key) }:
	default:
		l.window.Say("Runs end faster than they can be kept")
	}
}

func (l *Library) keep(run vm.Run, clip *timeline.Recording, when int64, key string) {
	var entry runs.Entry
	cut, err := runs.Cut(run, clip, when, nil)
	if err == nil {
		entry, err = l.shelf.Keep(cut)
	}
	l.changed.Store(true)
	if err != nil {
		l.window.Tell(fmt.Sprintf("the run is not kept: %v", err))
	} else if entry.Place == 1 && entry.Standing != runs.Assisted && key != "" {
		l.window.Say(fmt.Sprintf("Best run kept. %s lists your runs", key))
	}
}

// Choice is what the player wants to do after browsing. The zero value goes back to the game.
type Choice struct {
	Race    *runs.Run
	EndRace bool
	// PlayFrom is at the frame to play from. The next Browse goes back to it.
	PlayFrom *runs.Viewer
}

// Browse shows the list and the viewer, until the player leaves them.
func (l *Library) Browse(racing bool) Choice {
	defer l.window.IgnoreHeld()
	if l.watched == nil {
		l.list = list{Library: l, racing: racing}
	}
	for !l.stopped() {
		if l.watched != nil && l.watch(l.watched) {
			return Choice{PlayFrom: l.watched}
		}
		l.watched = nil
		if choice := l.list.show(); l.watched == nil {
			return choice
		}
	}
	return Choice{}
}

func (l *Library) stopped() bool { return l.window.Closed() || l.running.Err() != nil }

// Describe returns a run's category and result, with its standing unless it is unassisted.
func Describe(run *runs.Summary) string {
	text := plain.Line(run.Category.String()) + "  " + run.Result()
	if run.Standing != runs.Unassisted {
		text += "  " + run.Standing.String()
	}
	return text
}

//go:build js

package main

import (
	"errors"
	"fmt"
	"syscall/js"

	"kocka/internal/runner/savefile"
	"kocka/timeline"
	"kocka/vm"
)

// local is the game of an exported page.
type local struct {
	*engine
	console *timeline.Timeline
	// replay is the recording that is being played, or nil.
	replay *timeline.Recording
	// saved is SAVE as the page last had it.
	saved savefile.Data
	over  bool
}

// open(recording, seed, save) powers on. A seed or a save file that is not null replaces the recording's.
func (e *engine) open(args []js.Value) any {
	if err := e.powerOn(args[0], args[1], args[2]); err != nil {
		e.page.end("The game cannot start", err.Error(), true)
	}
	return nil
}

func (e *engine) powerOn(recording, seed, save js.Value) error {
	r, err := timeline.Decode(bytesFrom(recording))
	if err != nil {
		return err
	}
	if !seed.IsNull() {
		r.Boot.Seed = uint64(seed.Float())
	}
	if !save.IsNull() {
		data, err := savefile.Decode(bytesFrom(save))
		if err != nil {
			return err
		}
		r.Boot.Save = data[:]
	}
	console, err := timeline.Open(r)
	if err != nil {
		return err
	}
	console.Keep, console.Output = timeline.KeepNone, &e.output
	game := &local{engine: e, console: console, saved: savefile.Data(console.Machine.SaveData())}
	if console.InPast() {
		game.replay = r
	}
	e.game = game
	return nil
}

// checkSave(file) returns null for a good save, or else {problem, newer}.
func checkSave(args []js.Value) any {
	if _, err := savefile.Decode(bytesFrom(args[0])); err != nil {
		return map[string]any{"problem": err.Error(), "newer": errors.Is(err, savefile.ErrNewer)}
	}
	return nil
}

func (l *local) shown() *vm.Machine { return l.console.Machine }

func (l *local) step() bool {
	if l.over {
		return false
	}
	m, limit := l.console.Machine, timeline.Forever
	if l.replay != nil {
		limit = l.replay.End
	}
	l.console.RunUntil(l.takePads(), limit)
	if save := (*savefile.Data)(m.SaveData()); *save != l.saved {
		l.saved = *save
		l.page.Call("save", arrayFrom(savefile.Encode(save)))
	}
	if l.over = m.Ended(); l.over {
		l.endOf(m)
	} else if l.replay != nil && !l.console.InPast() {
		l.endReplay()
	}
	return !l.over
}

func (l *local) endReplay() {
	if err := l.replay.Verify(l.console.Machine); err != nil {
		l.over = true
		l.page.end("The replay has gone astray", err.Error(), true)
		return
	}
	l.page.Call("pause", "The recording has ended", fmt.Sprintf("Its last state is %016x, as recorded.", l.replay.Checksum))
	l.replay = nil
}

// Package online plays a game over the network from this computer, as its host or as a guest.
package online

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"kocka/internal/frontend/desktop"
	"kocka/internal/frontend/player"
	"kocka/internal/netplay"
	"kocka/internal/netplay/socket"
	"kocka/internal/runner/launch"
	"kocka/timeline"
	"kocka/vm"
)

// online is what a host and a guest have in common.
type online struct {
	// run holds the console that has run only on confirmed pads. It is netplay that advances it.
	run     *launch.Run
	game    netplay.Game
	wake    <-chan struct{}
	options netplay.Options
	// seat is the index of the local player's pad.
	seat     int
	watching bool
	// invitation tells a host's user how others join.
	invitation string
	// replay and window may be nil.
	replay *timeline.Recording
	window *player.Window
	// inLine is set while the last line that the cartridge printed is unfinished.
	inLine bool
}

func newOnline(run *launch.Run, seat int) (o *online, err error) {
	o = &online{run: run, seat: seat}
	o.options = netplay.Options{Last: netplay.NoEnd, Paced: run.Live, Output: o, Notify: o.tell}
	if path := run.Config.Pads; path != "" {
		if o.replay, err = timeline.ReadFile(path); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(o.replay.Inputs, func(input timeline.Input) bool { return input.Value().Player(seat) != vm.PlayerInput{} }) {
			launch.Notify(fmt.Sprintf("%s: pad %d, which is yours, presses nothing in this recording", path, seat+1))
		}
		if !run.Live {
			o.options.Last = o.replay.End.FramesStarted()
		}
	}
	if run.Frames != nil {
		o.options.Last = *run.Frames
	}
	return o, nil
}

func (o *online) interrupted() bool { return o.run.Process.Context.Err() != nil }

func (o *online) tell(message string) {
	launch.Notify(message)
	if o.window != nil {
		o.window.Say(message)
	}
}

// pad gives the recording's input while it lasts, and then the player's, from whichever keys or gamepad.
func (o *online) pad(frame uint64) (input vm.PlayerInput) {
	if o.window != nil {
		input = o.window.InputAsOne()
	}
	if o.replay != nil && frame < o.replay.End.FramesStarted() {
		input = o.replay.InputAt(frame).Player(o.seat)
	}
	return input
}

// play runs a game that has its cartridge, to the end.
func (o *online) play() (err error) {
	if o.run.Live {
		if o.window, err = desktop.OpenWindow(o.game.Shown().Cartridge().Title, launch.Notify); err != nil {
			return err
		}
		defer o.closeWindow()
		o.window.PlayAsOne()
		o.run.OnSaveNews(o.window.Tell)
	}
	if o.invitation != "" {
		fmt.Fprintln(&o.run.Process, o.invitation)
	}
	if o.run.Live {
		o.window.Run(o)
	} else {
		socket.PlayUntil(o.game, o.pad, o.wake, func() bool {
			o.run.Publish()
			return o.interrupted()
		})
	}
	left := !o.game.Over()
	if left {
		o.closeWindow()
		o.leave()
	}
	// The ending is told now, so that it comes before the checksum, and while the window is still open.
	ending := launch.Report(o.finish(left))
	if err := o.printChecksum(); err != nil && ending.Status != launch.StatusFailed {
		return err
	}
	if o.window != nil && o.run.Frames == nil {
		o.showEnding(ending)
	}
	if ending.Status == 0 {
		return o.run.Process.Interrupted()
	}
	return launch.Exit{Status: ending.Status}
}

// leave gives the other player a moment to agree on the last frame.
func (o *online) leave() {
	deadline := time.Now().Add(1500 * time.Millisecond)
	o.game.Leave()
	socket.PlayUntil(o.game, o.pad, o.wake, func() bool { return time.Now().After(deadline) })
}

// finish says how the game went, writes the files, and returns how the command ends.
func (o *online) finish(left bool) error {
	m, stats, err := o.run.Machine, o.game.Stats(), o.game.Err()
	o.run.Publish()
	launch.Notify(fmt.Sprintf("%d frames, %s, %d rollbacks of up to %d frames", m.Frame, stats.PingText(), stats.Rollbacks, stats.Deepest))
	if mismatch, ok := errors.AsType[*netplay.Mismatch](err); ok {
		err = keepRecordings(mismatch, o.seat, o.watching)
	} else if err == nil && !left && !m.Ended() && m.Frame < o.options.Last {
		launch.Notify(o.whoEnded())
		if o.run.Frames != nil {
			err = fmt.Errorf("the game has had only %d of its %d frames", m.Frame, o.options.Last)
		}
	}
	return cmp.Or(o.run.Finish(err), o.run.Outcome())
}

// whoEnded names who has ended a game that ended well, and not by this user's choice.
func (o *online) whoEnded() string {
	if guest, ok := o.game.(*netplay.Guest); ok && o.watching {
		return guest.News().String()
	}
	return "the other player has ended the game"
}

// printChecksum prints the last state's checksum as a line of its own.
func (o *online) printChecksum() error {
	if o.inLine {
		fmt.Fprintln(o.run.Printed)
	}
	fmt.Fprintf(o.run.Printed, "%016x\n", o.run.Machine.Checksum())
	if err := o.run.Printed.Flush(); err != nil {
		return fmt.Errorf("standard output: %w", err)
	}
	return nil
}

// keepRecordings writes what each console made of the game into a new folder, and says so.
func keepRecordings(mismatch *netplay.Mismatch, seat int, watching bool) error {
	folder, err := os.MkdirTemp(".", "mismatch-")
	if err != nil {
		return fmt.Errorf("%w, and the recordings cannot be written: %w", mismatch, err)
	}
	names := [2]string{"host", "guest"}
	if watching {
		names[seat] = "watcher"
	}
	var told error = mismatch
	for i, r := range []*timeline.Recording{mismatch.Own, mismatch.Other} {
		if r != nil {
			name := names[(seat+i)%2]
			path := filepath.Join(folder, name+".krec")
			if err := r.WriteFile(path); err != nil {
				return errors.Join(told, err)
			}
			told = fmt.Errorf("%w\n  the %s's recording is %s", told, name, path)
		}
	}
	return told
}

// Write takes what the cartridge prints.
func (o *online) Write(text []byte) (int, error) {
	if len(text) > 0 {
		o.inLine = text[len(text)-1] != '\n'
	}
	return o.run.Printed.Write(text)
}

package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"kocka/internal/frontend/player"
	"kocka/internal/netplay"
	"kocka/internal/netplay/socket"
	"kocka/internal/runner/savefile"
	"kocka/timeline"
	"kocka/vm/isa"
)

// onlineFlags are those of host and join, for the player of this pad.
func onlineFlags(pad int) []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "headless", Usage: "open no window, and run as fast as the other side does", DisableDefaultText: true},
		&cli.StringFlag{Name: "frames", Usage: "end the game after `N` frames"},
		&cli.StringFlag{Name: "replay", Usage: fmt.Sprintf("press what pad %d presses in the recording `FILE`", pad), TakesFile: true},
		&cli.StringFlag{Name: "screenshot", Usage: "write the last frame to the PNG `FILE`", TakesFile: true},
		recordFlag(),
	}
}

// online is what host and join have in common.
type online struct {
	game    netplay.Game
	wake    <-chan struct{}
	options netplay.Options
	// seat is the index of the local player's pad.
	seat               int
	headless, watching bool
	// invitation tells a host's user how others join.
	invitation string
	// replay, keeper and window may be nil.
	replay *timeline.Recording
	keeper *savefile.Keeper
	window *player.Window
	output lineWriter
}

func newOnline(ctx *cli.Context, seat int) (o *online, err error) {
	o = &online{seat: seat, headless: ctx.Bool("headless"), output: lineWriter{to: cartridgeOutput()}}
	o.options = netplay.Options{Last: netplay.NoEnd, Paced: !o.headless, Output: &o.output, Notify: o.tell}
	if ctx.IsSet("replay") {
		if o.replay, err = timeline.ReadFile(ctx.String("replay")); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(o.replay.Inputs, func(input timeline.Input) bool { return input.Pads[seat] != 0 }) {
			notify(fmt.Sprintf("%s: pad %d, which is yours, presses nothing in this recording", ctx.String("replay"), seat+1))
		}
		if o.headless {
			o.options.Last = o.replay.End.FramesStarted()
		}
	}
	o.options.Last, err = numberFlag(ctx, "frames", o.options.Last, 0, math.MaxInt64)
	return o, err
}

func (o *online) tell(message string) {
	notify(message)
	if o.window != nil {
		o.window.Say(message)
	}
}

// pad gives the recording's buttons while it lasts, and then the player's, from whichever keys or gamepad.
func (o *online) pad(frame uint64) (buttons isa.Buttons) {
	if o.window != nil {
		pads := o.window.Pads()
		buttons = pads[0] | pads[1]
	}
	if o.replay != nil && frame < o.replay.End.FramesStarted() {
		buttons = o.replay.PadsAt(frame)[o.seat]
	}
	return buttons
}

// play runs a game that has its cartridge, to the end.
func (o *online) play(ctx *cli.Context) (err error) {
	if !o.headless {
		if o.window, err = openWindow(o.game.Shown().Cartridge().Title); err != nil {
			return err
		}
		defer o.closeWindow()
	}
	interrupted, stopListening := signal.NotifyContext(ctx.Context, os.Interrupt, syscall.SIGTERM)
	defer stopListening()
	if o.invitation != "" {
		fmt.Println(o.invitation)
	}
	if o.headless {
		socket.PlayUntil(o.game, o.pad, o.wake, func() bool {
			o.passOn()
			return interrupted.Err() != nil
		})
	} else {
		o.window.Run(&onlineScene{online: o, interrupted: interrupted})
	}
	left := !o.game.Over()
	if left {
		o.closeWindow()
		o.leave()
	}
	// The ending is told now, so that it comes before the checksum, and while the window is still open.
	ending := tellExit(o.finish(ctx, left))
	if err := o.printChecksum(); err != nil {
		return err
	}
	if o.window != nil && !ctx.IsSet("frames") {
		o.showEnding(interrupted, ending)
	}
	if ending.status == 0 && interrupted.Err() != nil {
		ending.status = statusInterrupted
	}
	return &exitError{status: ending.status}
}

// passOn gives what is confirmed to the save and to standard output.
func (o *online) passOn() {
	o.keeper.Update(o.game.Confirmed().Machine.SaveData())
	o.output.to.Flush() // the writer keeps its error for printChecksum
}

// leave gives the other player a moment to agree on the last frame.
func (o *online) leave() {
	deadline := time.Now().Add(1500 * time.Millisecond)
	o.game.Leave()
	socket.PlayUntil(o.game, o.pad, o.wake, func() bool { return time.Now().After(deadline) })
}

// finish says how the game went, writes the files, and returns how the command ends.
func (o *online) finish(ctx *cli.Context, left bool) error {
	console, stats := o.game.Confirmed(), o.game.Stats()
	m, err := console.Machine, o.game.Err()
	o.passOn()
	notify(fmt.Sprintf("%d frames, %s, %d rollbacks of up to %d frames", m.Frame, stats.PingText(), stats.Rollbacks, stats.Deepest))
	if mismatch, ok := errors.AsType[*netplay.Mismatch](err); ok {
		err = keepRecordings(mismatch, o.seat, o.watching)
	} else if err == nil && !left && !m.Ended() && !o.watching && m.Frame < o.options.Last {
		if notify("the other player has ended the game"); ctx.IsSet("frames") {
			err = fmt.Errorf("the game has had only %d of its %d frames", m.Frame, o.options.Last)
		}
	}
	if err = errors.Join(err, writeLastFiles(ctx, console)); err != nil {
		return err
	}
	return outcome(m)
}

// printChecksum prints the last state's checksum as a line of its own.
func (o *online) printChecksum() error {
	if o.output.inLine {
		fmt.Fprintln(o.output.to)
	}
	fmt.Fprintf(o.output.to, "%016x\n", o.game.Confirmed().Machine.Checksum())
	if err := o.output.to.Flush(); err != nil {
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

// lineWriter knows whether its last line is unfinished.
type lineWriter struct {
	to     *bufio.Writer
	inLine bool
}

func (w *lineWriter) Write(text []byte) (int, error) {
	if len(text) > 0 {
		w.inLine = text[len(text)-1] != '\n'
	}
	return w.to.Write(text)
}

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/urfave/cli/v2"

	"kocka/internal/runner/capture"
	"kocka/timeline"
	"kocka/vm"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "play a cartridge in a window, or headless at full speed",
		ArgsUsage: "CART",
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "headless", Usage: "open no window, and run at full speed", DisableDefaultText: true},
			&cli.StringFlag{Name: "frames", Usage: "stop after `N` frames"},
			&cli.StringFlag{Name: "screenshot", Usage: "write the last frame to the PNG `FILE`", TakesFile: true},
			&cli.StringFlag{Name: "wav", Usage: "write the sound to the WAV `FILE`", TakesFile: true},
			&cli.StringFlag{Name: "gif", Usage: "write the run to the animated GIF `FILE`", TakesFile: true},
			&cli.BoolFlag{Name: "watch", Usage: "rebuild when a source or an asset is saved, and go on with the game", DisableDefaultText: true},
			recordFlag(),
			replayFlag(),
		}, bootFlags(), sourceFlags()),
		Action: runCartridge,
	}
}

// run is what a window and a headless run have in common.
type run struct {
	*console
	// frames is nil without --frames.
	frames    *uint64
	output    *bufio.Writer
	recorders []capture.Recorder
	watch
	// interrupted ends at a signal to stop, and at stopListening.
	interrupted   context.Context
	stopListening func()
	// debugged is set once the debugger has had the console.
	debugged bool
}

func runCartridge(ctx *cli.Context) error {
	r := &run{output: cartridgeOutput()}
	frames, err := numberFlag(ctx, "frames", 0, 0, math.MaxInt64)
	if err != nil {
		return err
	} else if ctx.IsSet("frames") {
		r.frames = &frames
	}
	r.interrupted, r.stopListening = signal.NotifyContext(ctx.Context, os.Interrupt, syscall.SIGTERM)
	defer r.stopListening()

	headless := ctx.Bool("headless")
	if ctx.Bool("watch") {
		r.console, err = r.watch.start(ctx, r.interrupted, !headless)
	} else {
		r.console, err = powerOn(ctx, !headless)
	}
	if err != nil {
		return err
	}
	r.Output = r.output

	defer r.discardRecorders()
	live := !headless || ctx.Bool("watch")
	if err = r.startRecorders(ctx); err == nil && live {
		err = r.playLive(ctx)
	} else if err == nil {
		err = r.playHeadless()
	}
	if err == nil {
		err = r.writeFiles(ctx)
	}
	if err = errors.Join(err, r.output.Flush(), r.keeper.Close()); err != nil {
		return err
	}
	switch {
	case r.debugged:
		return nil
	case r.interrupted.Err() != nil:
		return &exitError{status: statusInterrupted}
	case live && r.Machine.Phase == vm.HasFaulted:
		return &exitError{status: statusFault} // it was reported as it happened
	}
	return outcome(r.Machine)
}

func (r *run) playHeadless() error {
	last := timeline.Forever
	if r.frames != nil {
		last = timeline.FrameStart(r.Start().Frame + *r.frames)
	} else if r.replay != nil {
		last = r.replay.End
	}
	r.Keep = timeline.KeepNone
	for r.interrupted.Err() == nil && !r.Machine.Ended() && r.Now().Before(last) {
		if stop := r.RunUntil(vm.Pads{}, last); stop != vm.Stepped {
			r.keeper.Update(r.Machine.SaveData())
			if err := r.frameEnded(r.Machine); err != nil {
				return err
			}
		}
	}
	if r.replay != nil && r.Now() == r.replay.End {
		return r.replay.Verify(r.Machine)
	}
	return nil
}

// frameEnded passes a frame on to everything that keeps a part of it.
func (r *run) frameEnded(m *vm.Machine) error {
	for _, recorder := range r.recorders {
		if err := recorder.Add(m); err != nil {
			return err
		}
	}
	if err := r.output.Flush(); err != nil {
		return fmt.Errorf("standard output: %w", err)
	}
	return nil
}

func (r *run) startRecorders(ctx *cli.Context) error {
	if err := checkFolders(ctx, "record", "screenshot"); err != nil {
		return err
	}
	for _, kind := range []struct {
		flag  string
		start func(path string) (capture.Recorder, error)
	}{
		{"wav", capture.WAV},
		{"gif", capture.GIF},
	} {
		if ctx.IsSet(kind.flag) {
			recorder, err := kind.start(ctx.String(kind.flag))
			if err != nil {
				return err
			}
			r.recorders = append(r.recorders, recorder)
		}
	}
	return nil
}

func (r *run) discardRecorders() {
	for _, recorder := range r.recorders {
		recorder.Discard()
	}
}

func (r *run) writeFiles(ctx *cli.Context) error {
	var errs []error
	for _, recorder := range r.recorders {
		errs = append(errs, recorder.Close())
	}
	return errors.Join(append(errs, writeLastFiles(ctx, r.Timeline))...)
}

// writeLastFiles writes the --screenshot and the --record of a run that has ended.
func writeLastFiles(ctx *cli.Context, t *timeline.Timeline) error {
	var errs []error
	if ctx.IsSet("screenshot") {
		errs = append(errs, capture.Screenshot(t.Machine, ctx.String("screenshot")))
	}
	if ctx.IsSet("record") {
		errs = append(errs, t.Recording().WriteFile(ctx.String("record")))
	}
	return errors.Join(errs...)
}

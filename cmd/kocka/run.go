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

	"kocka/internal/capture"
	"kocka/internal/timeline"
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
			recordFlag(),
			replayFlag(),
		}, bootFlags(), sourceFlags()),
		Action: runCartridge,
	}
}

// run is what a window and a headless run have in common.
type run struct {
	*console
	// last is where the run stops by itself.
	last      timeline.Position
	output    *bufio.Writer
	recorders []capture.Recorder
}

func runCartridge(ctx *cli.Context) error {
	frames, err := numberFlag(ctx, "frames", 0, 0, math.MaxInt64)
	if err != nil {
		return err
	}
	headless := ctx.Bool("headless")
	console, err := powerOn(ctx, !headless)
	if err != nil {
		return err
	}
	r := &run{console: console, last: timeline.Forever, output: cartridgeOutput()}
	r.Output = r.output
	if ctx.IsSet("frames") {
		r.last = timeline.FrameStart(r.Start().Frame + frames)
	} else if headless && r.replay != nil {
		r.last = r.replay.End
	}
	interrupted, stopListening := signal.NotifyContext(ctx.Context, os.Interrupt, syscall.SIGTERM)
	defer stopListening()

	defer r.discardRecorders()
	if err = r.startRecorders(ctx); err == nil && headless {
		err = r.playHeadless(interrupted)
	} else if err == nil {
		err = errors.New("this build has no window; use --headless")
	}
	if err == nil {
		err = r.writeFiles(ctx)
	}
	if err = errors.Join(err, r.output.Flush(), r.keeper.Close()); err != nil {
		return err
	}
	if interrupted.Err() != nil {
		return &exitError{status: statusInterrupted}
	}
	return outcome(r.Machine)
}

func (r *run) playHeadless(interrupted context.Context) error {
	r.Keep = timeline.KeepNone
	for interrupted.Err() == nil && !r.Machine.Ended() && r.Now().Before(r.last) {
		if stop := r.RunUntil(vm.Pads{}, r.last); stop != vm.Stepped {
			if err := r.frameEnded(); err != nil {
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
func (r *run) frameEnded() error {
	r.keeper.Update(r.Machine.SaveData())
	for _, recorder := range r.recorders {
		if err := recorder.Add(r.Machine); err != nil {
			return err
		}
	}
	if err := r.output.Flush(); err != nil {
		return fmt.Errorf("standard output: %w", err)
	}
	return nil
}

func (r *run) startRecorders(ctx *cli.Context) error {
	for _, kind := range []struct {
		flag  string
		start func(path string) (capture.Recorder, error)
	}{
		{"wav", capture.WAV},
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
	if ctx.IsSet("screenshot") {
		errs = append(errs, capture.Screenshot(r.Machine, ctx.String("screenshot")))
	}
	if ctx.IsSet("record") {
		errs = append(errs, r.Recording().WriteFile(ctx.String("record")))
	}
	return errors.Join(errs...)
}

package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"slices"

	"github.com/urfave/cli/v2"

	"kocka/internal/debug/profile"
	"kocka/internal/files"
	"kocka/timeline"
	"kocka/vm/isa"
)

func profileCommand() *cli.Command {
	return &cli.Command{
		Name:      "profile",
		Usage:     "count a run's cycles by proc and by line",
		ArgsUsage: "CART",
		Description: "It runs the cartridge headless, and counts every cycle. To profile real play, record it with\n" +
			"`kocka run --record FILE`, and pass that to --replay.",
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "frames", Usage: "stop after `N` frames", DefaultText: "3600, or the whole recording"},
			&cli.StringFlag{Name: "top", Usage: "list the dearest `N` procs and lines", DefaultText: "20"},
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "also write the profile to `FILE`, for go tool pprof", TakesFile: true},
			&cli.BoolFlag{Name: "headless", Hidden: true}, // it always is; this lets a line of kocka run be reused
			replayFlag(),
		}, bootFlags(), sourceFlags()),
		Action: profileCartridge,
	}
}

func profileCartridge(ctx *cli.Context) error {
	const usualFrames, usualTop = 60 * isa.FramesPerSecond, 20
	frames, err := numberFlag(ctx, "frames", usualFrames, 0, math.MaxInt64)
	if err != nil {
		return err
	}
	if err := checkFolders(ctx, "output"); err != nil {
		return err
	}
	top, err := numberFlag(ctx, "top", usualTop, 1, isa.MaxInstructions)
	if err != nil {
		return err
	}
	console, err := powerOn(ctx, false)
	if err != nil {
		return err
	} else if err := console.keeper.Close(); err != nil { // a profile reads the save, and leaves it as it is
		return err
	}
	last := timeline.FrameStart(console.Start().Frame + frames)
	if console.InPast() && !ctx.IsSet("frames") {
		last = console.End()
	}
	interrupted, stopListening := signal.NotifyContext(ctx.Context, os.Interrupt)
	defer stopListening()

	result := profile.Run(interrupted, console.Timeline, last)
	_, err = fmt.Print(result.Text(int(top)))
	if path := ctx.String("output"); ctx.IsSet("output") {
		file, encodeErr := result.Pprof()
		if encodeErr == nil {
			encodeErr = files.Write(path, file)
		}
		err = errors.Join(err, encodeErr)
	}
	switch {
	case err != nil:
		return err
	case interrupted.Err() != nil:
		return &exitError{status: statusInterrupted}
	}
	return outcome(console.Machine)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"kocka/internal/runner/reload"
	"kocka/internal/text/plain"
	"kocka/internal/toolchain/project"
)

// watch is the part of a run that --watch adds. Without the flag it is zero.
type watch struct {
	builds  <-chan reload.Build
	session *reload.Session
}

// start is powerOn for a project that is watched until interrupted ends. It waits for a build without errors.
func (w *watch) start(ctx *cli.Context, interrupted context.Context, windowed bool) (*console, error) {
	if ctx.IsSet("replay") {
		return nil, usageError(ctx, "--watch does not go with --replay, as a recording holds its own cartridge")
	}
	name, err := oneArgument(ctx, "CART")
	if err != nil {
		return nil, err
	}
	boot, bootErr := bootSettings(ctx, windowed)
	options, err := sourceOptions(ctx)
	if err = errors.Join(bootErr, err); err != nil {
		return nil, err
	}
	w.builds = reload.Watch(interrupted, name, options)
	for {
		var build reload.Build
		select {
		case <-interrupted.Done():
			return nil, &exitError{status: statusInterrupted}
		case build = <-w.builds:
		}
		_, mendable := errors.AsType[*project.SourceError](build.Err)
		if _, err := os.Stat(name); mendable && err == nil {
			fmt.Fprintln(os.Stderr, plain.Text(build.Err.Error()))
			notify("the build failed; the game starts once a save mends it")
			continue
		}
		switch {
		case mendable:
			return nil, &exitError{statusBadFile, build.Err.Error()}
		case build.Err != nil:
			return nil, build.Err
		case build.Builtin:
			return nil, usageError(ctx, "%s is built in, so it has no files to watch", name)
		}
		fmt.Fprint(os.Stderr, build.Diagnostics)
		if err := checkOutputs(ctx, build.Files, consoleOutputs...); err != nil {
			return nil, err
		}
		console, err := powerOnWith(ctx, build.Cartridge, false, boot, windowed)
		if err == nil {
			w.session = reload.Start(build, console.Timeline)
		}
		return console, err
	}
}

package main

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/local"
	"kocka/internal/frontend/player/settings"
	"kocka/internal/runner/capture"
	"kocka/internal/runner/savefile"
	"kocka/roms"
)

// playLive plays in real time: in a window or, for a headless --watch, in the likeness of one.
func (r *run) playLive(ctx *cli.Context) (err error) {
	options := local.Options{
		Timeline: r.Timeline, Replay: r.replay, Keeper: r.keeper, Frames: r.frames, FrameEnded: r.frameEnded,
		NewSeeds: !ctx.IsSet("seed"), Recorded: ctx.IsSet("record"), CanDebug: hasCommands(os.Stdin),
		Terminal: os.Stderr, Builds: r.builds, Session: r.session,
	}
	if !ctx.Bool("headless") && ctx.String("save") == "" {
		options.SwitchSave = r.switchSave
	}
	var window *player.Window
	if ctx.Bool("headless") {
		window, err = player.Open(device.OpenNone, player.Options{Settings: settings.Default(), Notify: notify})
	} else if window, err = openWindow(r.Machine.Cartridge().Title); err == nil {
		if folder, err := settings.Folder(); err == nil {
			options.States, options.Faults = filepath.Join(folder, "states", r.statesName(ctx)), filepath.Join(folder, "faults")
		}
	}
	if err != nil {
		return err
	}
	defer window.Close()

	result, err := local.Play(r.interrupted, window, options)
	if r.Timeline = result.Timeline; err != nil || !result.Debug {
		return err
	}
	// Ctrl-C now belongs to the debugger, whose changes must not reach the save.
	r.stopListening()
	if err := r.keeper.Close(); err != nil {
		notify(err.Error())
	}
	r.keeper, r.debugged = nil, true
	return debugInWindow(ctx, r.console, window)
}

// switchSave is [local.Options.SwitchSave].
func (r *run) switchSave(id string) (save savefile.Data, _ *savefile.Keeper, err error) {
	if err := r.keeper.Close(); err != nil {
		notify(err.Error())
	}
	save, r.keeper, err = openSave(savePath(id, false), len(r.Machine.Boot().Defects) == 0)
	return save, r.keeper, err
}

// hasCommands reports whether a debugger could read its commands from the file.
func hasCommands(file *os.File) bool {
	info, err := file.Stat()
	return term.IsTerminal(int(file.Fd())) || err == nil && info.Mode()&fs.ModeNamedPipe != 0
}

// statesName keeps the saved states of different cartridges apart: by their id, as saves are, or else by their path.
func (r *run) statesName(ctx *cli.Context) string {
	c, name := r.Machine.Cartridge(), cmp.Or(ctx.String("replay"), ctx.Args().First())
	if _, builtin := roms.Source(name); builtin && r.replay == nil {
		return filepath.Join("builtin", name)
	}
	if c.ID != "" && r.replay == nil {
		return "state-" + c.ID
	}
	path, _ := filepath.Abs(name) // fails only where the file could not have been read
	return filepath.Join("by-path", fmt.Sprintf("%s-%08x", capture.SafeName(filepath.Base(path)), crc32.ChecksumIEEE([]byte(path))))
}

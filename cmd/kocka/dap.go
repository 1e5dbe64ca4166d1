package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"kocka/internal/debug/dap"
	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/player"
	"kocka/roms"
)

func dapCommand() *cli.Command {
	return &cli.Command{
		Name:  "dap",
		Usage: "serve the debugger to an editor",
		Description: "It speaks the Debug Adapter Protocol on standard input and output. A launch takes program, stopOnEntry,\n" +
			"headless, replay, cwd, root, defines, and the boot settings: seed, arg, clock, save and fault.",
		Action: serveDAP,
	}
}

func serveDAP(ctx *cli.Context) error {
	if ctx.NArg() != 0 {
		return usageError(ctx, "dap takes no arguments: the editor names the cartridge")
	}
	var window *player.Window
	server := dap.New(os.Stdin, os.Stdout)
	session, err := server.AwaitLaunch(func(launch dap.Launch, tell func(string)) (target dap.Target, err error) {
		if err := os.Chdir(cmp.Or(launch.Cwd, ".")); err != nil {
			return target, err
		}
		// A launch means just what its command line would.
		app := &cli.App{
			HideHelp: true, DisableSliceFlagSeparator: true, Writer: io.Discard, Flags: debugCommand().Flags,
			HelpName: "kocka debug", OnUsageError: onUsageError,
			Action: func(ctx *cli.Context) error {
				console, opened, err := powerOnToDebug(ctx, tell)
				if window = opened; err == nil {
					target.Opening, target.Root = console.opening(), sourceRoot(launch)
					target.Session = debugger.New(console.Timeline)
				}
				return err
			},
		}
		err = app.Run(append([]string{"debug"}, launch.CommandLine()...))
		return target, err
	})
	if session == nil {
		return err
	} else if window == nil {
		return server.Serve(nil)
	}
	defer window.Close()
	return besideWindow(window, session, func() error { return server.Serve(window.Done()) })
}

// sourceRoot returns the folder in which to look for a launch's source files, or "".
func sourceRoot(launch dap.Launch) string {
	root := launch.Root
	if _, builtin := roms.Source(launch.Program); root == "" && !builtin {
		if root = launch.Program; !isFolder(root) {
			root = filepath.Dir(root)
		}
	}
	if root == "" {
		return ""
	}
	absolute, _ := filepath.Abs(root) // without it, the sources are served from the cartridge
	return absolute
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Kocka is the Kocka-16 fantasy console and its tools. Without arguments it plays Tetris.
package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"kocka/internal/frontend/standalone"
	"kocka/internal/runner/launch"
)

var commands = []*cli.Command{
	runCommand, menuCommand, dailyCommand, verifyCommand, listCommand, newCommand, studioCommand, buildCommand, infoCommand, disasmCommand, testCommand, fmtCommand, lspCommand,
	driveCommand, exportCommand, hostCommand, joinCommand, debugCommand, dapCommand, profileCommand, burninCommand,
	completionCommand, manualCommand,
}

func main() { os.Exit(kocka(os.Args)) }

// kocka runs a command line, and returns its exit status.
func kocka(args []string) int {
	app, results := newApp(), &checkedWriter{to: os.Stdout}
	game, err := standalone.Game()
	if game != nil {
		app = gameApp(game)
	} else if err == nil {
		args, err = arrange(app, args)
	}
	if err == nil {
		app.Writer = results
		err = app.Run(args)
	}
	return launch.Report(cmp.Or(err, results.err)).Status
}

// checkedWriter keeps its first error, so that no command succeeds with its results lost.
type checkedWriter struct {
	to  io.Writer
	err error
}

func (w *checkedWriter) Write(data []byte) (int, error) {
	n, err := w.to.Write(data)
	w.err = cmp.Or(w.err, err)
	return n, err
}

func newApp() *cli.App {
	app := &cli.App{
		Name:      "kocka",
		Usage:     "the Kocka-16 fantasy console",
		UsageText: "kocka                         play Tetris\nkocka menu                    pick a built-in game\nkocka COMMAND [CART] [FLAGS]",
		Description: "CART is a built-in name such as tetris, a .k16 file, a .kasm file, or a folder with a main.kasm.\n" +
			"Flags go before or after it. `kocka COMMAND --help` lists a command's flags.",
		Version:                   version(),
		Commands:                  commands,
		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
		OnUsageError:              onUsageError,
	}
	for _, command := range app.Commands {
		command.HideHelpCommand = true
		command.OnUsageError = onUsageError
		action := command.Action
		command.Action = func(ctx *cli.Context) error {
			err := action(ctx)
			if usage, ok := err.(launch.Usage); ok {
				return onUsageError(ctx, usage, false)
			}
			return err
		}
	}
	return app
}

func onUsageError(ctx *cli.Context, err error, _ bool) error {
	return badUsage(ctx.Command.HelpName, err)
}

// badUsage reports a bad command line, and points to a command's help.
func badUsage(command string, err error) error {
	return launch.Exit{Status: launch.StatusBadUsage, Message: fmt.Sprintf("kocka: %v\nSee `%s --help`.", err, command)}
}

// commit is set by the Makefile, which also knows it where Go does not stamp builds.
var commit string

func version() string {
	if commit != "" {
		return commit
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return "unknown (build with make to name the commit)"
}

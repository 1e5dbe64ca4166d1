// Kocka is the Kocka-16 fantasy console and its tools. Without arguments it plays Tetris.
package main

import (
	"os"

	"github.com/urfave/cli/v2"
)

func commands() []*cli.Command {
	return []*cli.Command{
		runCommand(),
		listCommand(),
		newCommand(),
		buildCommand(),
		infoCommand(),
		disasmCommand(),
		testCommand(),
		fmtCommand(),
		lspCommand(),
		driveCommand(),
		exportCommand(),
		hostCommand(),
		joinCommand(),
		debugCommand(),
		dapCommand(),
		profileCommand(),
		burninCommand(),
		completionCommand(),
		manualCommand(),
	}
}

func main() { os.Exit(kocka(os.Args)) }

// kocka runs a command line, and returns its exit status.
func kocka(args []string) int {
	app := newApp()
	args, err := arrange(app, args)
	if err == nil {
		err = app.Run(args)
	}
	return tellExit(err).status
}

func newApp() *cli.App {
	app := &cli.App{
		Name:      "kocka",
		Usage:     "the Kocka-16 fantasy console",
		UsageText: "kocka                         play Tetris\nkocka COMMAND [CART] [FLAGS]",
		Description: "CART is a built-in name such as tetris, a .k16 file, a .kasm file, or a folder with a main.kasm.\n" +
			"Flags go before or after it. `kocka COMMAND --help` lists a command's flags.",
		Version:                   version(),
		Commands:                  commands(),
		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
		OnUsageError:              onUsageError,
	}
	for _, command := range app.Commands {
		command.HideHelpCommand = true
		command.OnUsageError = onUsageError
	}
	return app
}

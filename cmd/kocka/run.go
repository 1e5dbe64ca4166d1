package main

import (
	"github.com/urfave/cli/v2"

	"kocka/internal/frontend/drive"
	"kocka/internal/frontend/play"
	"kocka/internal/runner/launch"
	"kocka/vm/isa"
)

var playFlags = []cli.Flag{
	switchFlag("headless", "open no window, and run at full speed"),
	&cli.StringFlag{Name: "frames", Usage: "stop after `N` frames"},
	screenshotFlag,
	fileFlag("wav", "write the sound to the WAV `FILE`"),
	fileFlag("gif", "write the run to the animated GIF `FILE`"),
	switchFlag("watch", "rebuild when a source or an asset is saved, and go on with the game"),
	recordFlag,
	replayFlag,
	fileFlag("race", "race the run in `FILE`, which plays beside your game"),
}

var runCommand = &cli.Command{
	Name:      "run",
	Usage:     "play a cartridge in a window, or headless at full speed",
	ArgsUsage: "CART",
	Flags:     gameFlags(playFlags...),
	Action:    onRun(func(_ *cli.Context, run *launch.Run) error { return play.Run(run) }),
}

var menuCommand = &cli.Command{
	Name:  "menu",
	Usage: "pick a built-in cartridge in a window, and play it",
	Action: func(ctx *cli.Context) error {
		if ctx.NArg() != 0 {
			return launch.Usagef("menu takes no arguments, but got %d", ctx.NArg())
		}
		return play.Menu()
	},
}

var driveCommand = &cli.Command{
	Name:      "drive",
	Usage:     "let another program play, through lines of JSON",
	ArgsUsage: "CART",
	Description: "Each line of standard input is a JSON object, answered by one line. Its keys act in this order:\n" +
		`{"load": 1, "write": {"p1.x": 3}, "pads": [16, 0], "frames": 60, "read": ["p1.y"], "screenshot": "f.png", "save": 2}`,
	Flags:  gameFlags(recordFlag),
	Action: onRun(func(_ *cli.Context, run *launch.Run) error { return drive.Run(run) }, headless),
}

var debugCommand = &cli.Command{
	Name:      "debug",
	Usage:     "step through a cartridge, forwards and backwards",
	ArgsUsage: "CART",
	Description: "In a terminal it fills the screen; from a pipe it reads a command on each line. The commands are those\n" +
		"of gdb and Delve, each also in reverse, and `who EXPR`, which names the last write to a place. `help` lists them.",
	Flags: gameFlags(
		switchFlag("headless", "leave the game's window closed, and run at full speed"),
		switchFlag("plain", "read plain lines in a terminal too"),
		switchFlag("uninit", "stop at each read of a variable that nothing has written"),
		&cli.StringFlag{Name: "test", Usage: "debug the test block `NAME` in place of main"},
		recordFlag,
		replayFlag,
	),
	Action: onRun(func(ctx *cli.Context, run *launch.Run) error {
		return play.Debug(run, play.DebugOptions{Plain: ctx.Bool("plain"), Uninit: ctx.Bool("uninit")})
	}, readOnlySave),
}

var dapCommand = &cli.Command{
	Name:  "dap",
	Usage: "serve the debugger to an editor",
	Description: "It speaks the Debug Adapter Protocol on standard input and output. A launch takes program, stopOnEntry,\n" +
		"headless, test, replay, cwd, root, defines, engine, and the boot settings: seed, arg, clock, save and fault.",
	Flags: []cli.Flag{engineFlag},
	Action: func(ctx *cli.Context) error {
		if ctx.NArg() != 0 {
			return launch.Usage("dap takes no arguments: the editor names the cartridge")
		}
		return play.ServeEditor(ctx.App.Writer)
	},
}

var profileCommand = &cli.Command{
	Name:      "profile",
	Usage:     "count a run's cycles by proc and by line",
	ArgsUsage: "CART",
	Description: "It runs the cartridge headless, and counts every cycle. To profile real play, record it with\n" +
		"`kocka run --record FILE`, and pass that to --replay.",
	Flags: gameFlags(
		&cli.StringFlag{Name: "frames", Usage: "stop after `N` frames", DefaultText: "3600, or the whole recording"},
		&cli.StringFlag{Name: "top", Usage: "list the `N` most expensive procs and lines", DefaultText: "20"},
		&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "also write the profile to `FILE`, for go tool pprof", TakesFile: true},
		&cli.BoolFlag{Name: "headless", Hidden: true}, // it always is; this lets a line of kocka run be reused
		replayFlag,
	),
	Action: onRun(func(ctx *cli.Context, run *launch.Run) error {
		top, err := numberFlag(ctx, "top", 20, 1, isa.MaxInstructions)
		if err != nil {
			return err
		}
		return play.Profile(run, int(top))
	}, headless, readOnlySave),
}

package main

import (
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"kocka/cart"
	"kocka/internal/frontend/play"
	"kocka/internal/runner"
	"kocka/internal/runner/launch"
	"kocka/internal/runner/runs"
	"kocka/internal/text/plain"
	"kocka/internal/toolchain/project"
	"kocka/roms"
)

var verifyCommand = &cli.Command{
	Name:      "verify",
	Usage:     "replay a run, and print its result and whether it was assisted",
	ArgsUsage: "FILE",
	Description: "FILE is a .krun file, or a recording, of which the last run counts. It fails if the file has been changed.\n" +
		"It proves that these buttons give this result on this cartridge. It cannot prove that a person pressed them.",
	Flags: []cli.Flag{engineFlag},
	Action: func(ctx *cli.Context) error {
		path, err := oneArgument(ctx, "FILE")
		if err != nil {
			return err
		}
		run, err := launch.ReadRun(path)
		if err != nil {
			return err
		}
		return describeRun(ctx.App.Writer, run)
	},
}

func describeRun(out io.Writer, run *runs.Run) error {
	c := run.Recording.Cartridge
	source, err := describeCartridge(c)
	if err != nil {
		return err
	}
	result := run.Result()
	if run.InFrames {
		result += fmt.Sprintf(" (%d frames)", run.Figure)
	}
	standing := run.Standing.String() + ": it replays from power-on, with no help"
	if _, reason := runs.Judge(&run.Run, run.Recording); reason != "" {
		standing = run.Standing.String() + ": " + reason
	}
	save := "the result is the same with an empty one"
	if run.Recording.Start != nil {
		save = "part of the stored state"
	} else if run.NeedsSave(nil) {
		save = "the result depends on it, as it does on a player's options; only the cartridge checks what it holds"
	}
	for _, line := range [][2]string{
		{"cartridge", c.Title + ", " + source}, {"category", run.Category.String()}, {"result", result},
		{"standing", standing}, {"seed", fmt.Sprint(run.Seed)}, {"save", save},
	} {
		fmt.Fprintf(out, "%-10s %s\n", line[0], plain.Line(line[1]))
	}
	return nil
}

func describeCartridge(c *cart.Cartridge) (string, error) {
	if _, isBuiltin := roms.Source(c.ID); !isBuiltin {
		return "not a built-in one", nil
	}
	builtin, err := project.Cartridge(c.ID, project.Options{})
	if err != nil {
		return "", err
	}
	if !launch.SameProgram(c, builtin.Cartridge) {
		return "NOT the built-in one: it has been changed, or is from another release", nil
	}
	return "the built-in one", nil
}

var dailyCommand = &cli.Command{
	Name:        "daily",
	Usage:       "play today's sprint of Tetris, which has the same pieces for everyone",
	Description: "The seed is the date in UTC, such as 20270131. Each retry has the same pieces.",
	Flags:       slices.Concat(without(playFlags, "watch", "replay", "race"), bootFlags("seed", "arg", "clock", "fault")),
	Action: func(ctx *cli.Context) error {
		if ctx.NArg() != 0 {
			return launch.Usagef("daily takes no arguments, but got %d", ctx.NArg())
		}
		config, err := configure(ctx)
		if err != nil {
			return err
		}
		year, month, day := time.Now().UTC().Date()
		config.Cart, config.Course = "tetris", &runner.Course{Seed: uint64(year*10000 + int(month)*100 + day), Arg: "sprint"}
		launch.Notify(fmt.Sprintf("today's sprint has the seed %d", config.Course.Seed))
		return playConfig(config)
	},
}

func playConfig(config launch.Config) error {
	run, err := launch.Start(config)
	if err != nil {
		return err
	}
	defer run.Discard()
	return play.Run(run)
}

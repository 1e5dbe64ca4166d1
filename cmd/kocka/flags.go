package main

import (
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"kocka/internal/runner/launch"
	"kocka/internal/toolchain/project"
)

func fileFlag(name, usage string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, TakesFile: true}
}

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

var (
	recordFlag     = fileFlag("record", "write the run to the recording `FILE`")
	screenshotFlag = fileFlag("screenshot", "write the last frame to the PNG `FILE`")
	replayFlag     = fileFlag("replay", "play the recording or saved state `FILE`, which holds its own cartridge")
)

// bootFlags are taken wherever a console starts, except for those that are named.
func bootFlags(except ...string) []cli.Flag {
	const category = "Boot settings"
	return without([]cli.Flag{
		&cli.StringFlag{Category: category, Name: "seed", Usage: "seed the RANDOM port with `N`", DefaultText: "random in a window, else 0"},
		&cli.StringFlag{Category: category, Name: "arg", Usage: "put `TEXT` at BOOT_ARG"},
		&cli.StringFlag{Category: category, Name: "clock", Usage: "run `HZ` cycles a second, from 60 to 1200000000", DefaultText: "12000000"},
		&cli.StringFlag{Category: category, Name: "save", Usage: "keep SAVE in `FILE`", DefaultText: "only a window keeps saves", TakesFile: true},
		&cli.StringSliceFlag{Category: category, Name: "fault", Usage: "break a part of the console, as in `SPEC` ram:0x200:3:1"},
		engineFlag,
	}, except...)
}

func without(flags []cli.Flag, names ...string) []cli.Flag {
	return slices.DeleteFunc(slices.Clone(flags), func(flag cli.Flag) bool { return slices.Contains(names, flag.Names()[0]) })
}

// sourceFlags are taken wherever a source is assembled.
var sourceFlags = []cli.Flag{
	&cli.StringSliceFlag{Category: "Assembling", Name: "D", Usage: "define a constant, as `NAME=VALUE`"},
	&cli.StringFlag{Category: "Assembling", Name: "root", Usage: "let the source read any file inside `DIR`", DefaultText: "the main file's folder", TakesFile: true},
}

// gameFlags returns a command's own flags, with those of a console and of a source.
func gameFlags(own ...cli.Flag) []cli.Flag { return slices.Concat(own, bootFlags(), sourceFlags) }

// configure turns a command line into a configuration. A flag that the command lacks counts as not given.
func configure(ctx *cli.Context) (launch.Config, error) {
	c := launch.Config{
		Source: project.Options{Root: ctx.String("root")}, Save: ctx.String("save"),
		Headless: ctx.Bool("headless"), Watch: ctx.Bool("watch"), Test: ctx.String("test"),
	}
	c.Boot.Arg = ctx.String("arg")
	for name, path := range map[string]*string{"replay": &c.Replay, "race": &c.Race, "record": &c.Record, "screenshot": &c.Screenshot, "wav": &c.WAV, "gif": &c.GIF} {
		*path = ctx.String(name)
		if ctx.IsSet(name) && *path == "" {
			return c, fmt.Errorf("--%s needs the name of a file", name)
		}
	}
	if ctx.IsSet("frames") {
		frames, err := numberFlag(ctx, "frames", 0, 0, math.MaxInt64)
		if err != nil {
			return c, err
		}
		c.Frames = &frames
	}
	given := func(name string) []string {
		if !ctx.IsSet(name) {
			return nil
		}
		return []string{ctx.String(name)}
	}
	err := c.Parse(launch.Texts{Seed: given("seed"), Clock: given("clock"), Faults: ctx.StringSlice("fault"), Defines: ctx.StringSlice("D")})
	return c, err
}

// onCart makes the action of a command whose argument is a cartridge. The adjustments are what the command means without a flag.
func onCart(action func(*cli.Context, launch.Config) error, adjustments ...func(*launch.Config)) cli.ActionFunc {
	return func(ctx *cli.Context) error {
		config, err := configure(ctx)
		if err != nil {
			return err
		}
		for _, adjust := range adjustments {
			adjust(&config)
		}
		config.Cart = ctx.Args().First()
		if config.Replay == "" && config.Race == "" {
			config.Cart, err = oneArgument(ctx, ctx.Command.ArgsUsage)
		} else if ctx.NArg() > 1 {
			err = launch.Usagef("%s takes at most one CART, but got %d", ctx.Command.Name, ctx.NArg())
		}
		if err != nil {
			return err
		}
		return action(ctx, config)
	}
}

// onRun is onCart for a command that runs the game.
func onRun(action func(*cli.Context, *launch.Run) error, adjustments ...func(*launch.Config)) cli.ActionFunc {
	return onCart(func(ctx *cli.Context, config launch.Config) error {
		config.Profile = ctx.String("output")
		run, err := launch.Start(config)
		if err != nil {
			return err
		}
		defer run.Discard()
		return action(ctx, run)
	}, adjustments...)
}

func headless(c *launch.Config)     { c.Headless = true }
func readOnlySave(c *launch.Config) { c.ReadOnlySave = true }

// replayIsPads is for online play, where a recording gives only the player's buttons.
func replayIsPads(c *launch.Config) { c.Pads, c.Replay = c.Replay, "" }

func numberFlag(ctx *cli.Context, name string, unset, least, greatest uint64) (uint64, error) {
	if !ctx.IsSet(name) {
		return unset, nil
	}
	return launch.ParseNumber(name, ctx.String(name), least, greatest)
}

// oneArgument returns the command's only argument, which its usage calls what.
func oneArgument(ctx *cli.Context, what string) (string, error) {
	if _, err := os.Stat(project.MainFile); err == nil && ctx.NArg() == 0 && (what == "CART" || what == "SRC") {
		return "", launch.Usagef("%s takes one %s; for the game in this folder, use `kocka %[1]s .`", ctx.Command.Name, what)
	}
	if ctx.NArg() != 1 {
		return "", launch.Usagef("%s takes one %s, but got %d", ctx.Command.Name, what, ctx.NArg())
	}
	return ctx.Args().First(), nil
}

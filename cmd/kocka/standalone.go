package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
)

// gameApp is the whole command line of a program that `kocka export --native` wrote.
func gameApp(game *launch.Config) *cli.App {
	return &cli.App{
		Name:            game.Name(),
		HelpName:        game.Name(),
		Usage:           "play " + cmp.Or(plain.Line(game.Cartridge.Title), "the game"),
		UsageText:       game.Name() + " [FLAGS]",
		Description:     "In the window, F1 lists the controls and lets you change them.",
		Flags:           append(without(playFlags, "watch"), bootFlags("fault", "clock")...),
		HideHelpCommand: true,
		ExitErrHandler:  func(*cli.Context, error) {},
		OnUsageError:    onUsageError,
		Action:          func(ctx *cli.Context) error { return playGame(ctx, game) },
	}
}

func playGame(ctx *cli.Context, game *launch.Config) error {
	config, err := configure(ctx)
	if ctx.NArg() > 0 {
		err = launch.Usagef("this game takes only flags, but got %q", ctx.Args().First())
	}
	if err != nil {
		return onUsageError(ctx, err, false)
	}
	config.Cart, config.Cartridge = game.Cart, game.Cartridge
	if config.Replay == "" {
		config.Boot.Clock = game.Boot.Clock
	}
	if config.Replay == "" && config.Race == "" {
		if !ctx.IsSet("arg") {
			config.Boot.Arg = game.Boot.Arg
		}
		if !config.SeedGiven {
			config.Boot.Seed, config.SeedGiven = game.Boot.Seed, game.SeedGiven
		}
	}
	return playConfig(config)
}

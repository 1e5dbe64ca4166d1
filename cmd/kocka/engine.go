package main

import (
	"github.com/urfave/cli/v2"

	"kocka/internal/runner/launch"
)

var engineFlag = &cli.StringFlag{
	Name:        "engine",
	Usage:       "run the cartridge's code with the engine `NAME`: interpreter or native",
	DefaultText: "native where it can run",
	Action: func(ctx *cli.Context, name string) error {
		if err := launch.UseEngine(name); err != nil {
			return onUsageError(ctx, err, false)
		}
		return nil
	},
}

package main

import (
	"github.com/urfave/cli/v2"

	"kocka/internal/burnin"
	"kocka/internal/runner/launch"
	"kocka/internal/toolchain/project"
)

var burninCommand = &cli.Command{
	Name:  "burnin",
	Usage: "test the console with Tetris",
	Description: "Runs the cartridge's self-test and stress test, and times this host. With --campaign it breaks\n" +
		"the console instead, in one random place at a time, and counts what the self-test finds.\n" +
		"--seed picks the faults. A --save file is read, but never written.",
	Flags: append([]cli.Flag{
		&cli.StringFlag{Name: "campaign", Usage: "inject `N` random faults, an equal share of each kind"},
		switchFlag("json", "print the results as JSON"),
	}, bootFlags("arg")...), // each test has its own argument
	Action: burnIn,
}

func burnIn(ctx *cli.Context) error {
	faults, err := numberFlag(ctx, "campaign", 0, 1, burnin.MaxFaults)
	switch {
	case err != nil:
		return err
	case ctx.NArg() > 0:
		return launch.Usagef("burnin takes no CART: it always runs the built-in Tetris")
	case faults > 0 && ctx.IsSet("fault"):
		return launch.Usagef("--campaign picks its own faults, so it takes no --fault")
	}
	config, err := configure(ctx)
	if err != nil {
		return err
	}
	boot := config.Boot
	tetris, err := project.Cartridge("tetris", project.Options{})
	if err != nil {
		return err
	}
	save := launch.ReadSave(config.Save, tetris.Cartridge)
	boot.Save = save.Data[:]
	if faults > 0 {
		return burnin.ReportCampaign(tetris.Cartridge, boot, int(faults), ctx.Bool("json"))
	}
	passed, err := burnin.ReportConsole(tetris.Cartridge, boot, ctx.Bool("json"))
	if err == nil && !passed {
		return launch.Exit{Status: launch.StatusFailed}
	}
	return err
}

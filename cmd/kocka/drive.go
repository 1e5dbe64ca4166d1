package main

import (
	"errors"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"kocka/internal/drive"
)

func driveCommand() *cli.Command {
	return &cli.Command{
		Name:      "drive",
		Usage:     "let another program play, through lines of JSON",
		ArgsUsage: "CART",
		Description: "Each line of standard input is a JSON object, answered by one line. Its keys act in this order:\n" +
			`{"load": 1, "write": {"p1.x": 3}, "pads": [16, 0], "frames": 60, "read": ["p1.y"], "screenshot": "f.png", "save": 2}`,
		Flags:  slices.Concat([]cli.Flag{recordFlag()}, bootFlags(), sourceFlags()),
		Action: driveCartridge,
	}
}

func driveCartridge(ctx *cli.Context) error {
	if err := checkFolders(ctx, "record"); err != nil {
		return err
	}
	console, err := powerOn(ctx, false)
	if err != nil {
		return err
	}
	driver := drive.New(console.Machine)
	driver.Keeper, driver.Notify, driver.Record = console.keeper, notify, ctx.IsSet("record")
	err = driver.Serve(os.Stdin, os.Stdout)
	if driver.Record {
		err = errors.Join(err, driver.Recording().WriteFile(ctx.String("record")))
	}
	return errors.Join(err, console.keeper.Close())
}

package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/urfave/cli/v2"

	"kocka/internal/frontend/drive"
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
	var requests io.Reader = os.Stdin
	if driver.Record || driver.Keeper != nil {
		requests = untilSignal(ctx.Context, requests)
	}
	err = driver.Serve(requests, os.Stdout)
	unwritten := console.keeper.Close()
	if driver.Record {
		unwritten = errors.Join(unwritten, driver.Recording().WriteFile(ctx.String("record")))
	}
	return cmp.Or(unwritten, err)
}

// untilSignal returns a reader that a signal to stop makes fail, so that files
// can still be written. A second signal kills. Its goroutine ends with the input or the process.
func untilSignal(ctx context.Context, in io.Reader) io.Reader {
	interrupted, stopListening := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	reader, writer := io.Pipe()
	context.AfterFunc(interrupted, func() {
		stopListening()
		writer.CloseWithError(&exitError{status: statusInterrupted})
	})
	go func() {
		_, err := io.Copy(writer, in)
		writer.CloseWithError(err)
	}()
	return reader
}

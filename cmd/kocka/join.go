package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"kocka/internal/netplay"
	"kocka/internal/netplay/socket"
)

func joinCommand() *cli.Command {
	return &cli.Command{
		Name:      "join",
		Usage:     "play pad 2 of a friend's game, or watch it",
		ArgsUsage: "ADDRESS",
		Description: "ADDRESS is what `kocka host` printed: HOST:PORT, or its link, which holds the code too.\n" +
			"The cartridge and the boot settings come from the host. A guest writes no save.",
		Flags:  append([]cli.Flag{&cli.StringFlag{Name: "code", Usage: "the `CODE` that the host printed"}}, onlineFlags(2)...),
		Action: join,
	}
}

func join(ctx *cli.Context) error {
	text, err := oneArgument(ctx, "ADDRESS")
	if err != nil {
		return err
	}
	address, err := socket.ParseAddress(text)
	if err != nil {
		return usageError(ctx, "%v", err)
	}
	code := cmp.Or(ctx.String("code"), address.Code)
	if code == "" {
		return usageError(ctx, "join needs the --code that the host printed")
	}
	o, err := newOnline(ctx, 1)
	if err != nil {
		return err
	}
	link, wake, err := socket.Dial(ctx.Context, address)
	if err != nil {
		return fmt.Errorf("cannot reach %s: %w", text, err)
	}
	defer link.Wait()
	defer link.Close()
	guest := netplay.NewGuest(time.Now(), link, code, o.options)
	o.game, o.wake = guest, wake
	socket.PlayUntil(guest, nil, wake, func() bool { return guest.Shown() != nil })
	if guest.Shown() == nil {
		return guest.Err()
	}
	if o.watching = guest.Watching(); o.watching {
		notify("both pads are taken, so you are watching")
	}
	return o.play(ctx)
}

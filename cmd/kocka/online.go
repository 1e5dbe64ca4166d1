package main

import (
	"cmp"
	"fmt"

	"github.com/urfave/cli/v2"

	"kocka/internal/frontend/online"
	"kocka/internal/netplay/socket"
	"kocka/internal/runner/launch"
)

// onlineFlags are those of host and join, for the player of this pad.
func onlineFlags(pad int, own cli.Flag) []cli.Flag {
	return []cli.Flag{
		own,
		switchFlag("headless", "open no window, and run as fast as the other side does"),
		&cli.StringFlag{Name: "frames", Usage: "end the game after `N` frames"},
		fileFlag("replay", fmt.Sprintf("press what pad %d presses in the recording `FILE`", pad)),
		screenshotFlag,
		recordFlag,
	}
}

var listenFlag = &cli.StringFlag{Name: "listen", Usage: "listen at `ADDRESS`: HOST, HOST:PORT or :PORT; port 0 takes a free one", DefaultText: "port " + socket.DefaultPort + " of every interface"}

var hostCommand = &cli.Command{
	Name:      "host",
	Usage:     "play pad 1 of a cartridge, and let a friend join over the network",
	ArgsUsage: "CART",
	Description: "It prints the command that joins the game, and a link that does so from a browser.\n" +
		"The first guest plays pad 2, and later ones watch.",
	Flags:  gameFlags(onlineFlags(1, listenFlag)...),
	Action: onRun(func(ctx *cli.Context, run *launch.Run) error { return online.Host(run, ctx.String("listen")) }, replayIsPads),
}

var joinCommand = &cli.Command{
	Name:      "join",
	Usage:     "play pad 2 of a friend's game, or watch it",
	ArgsUsage: "ADDRESS",
	Description: "ADDRESS is what `kocka host` printed: HOST:PORT, or its link, which holds the code too.\n" +
		"The cartridge and the boot settings come from the host. A guest writes no save.",
	Flags:  append(onlineFlags(2, &cli.StringFlag{Name: "code", Usage: "the `CODE` that the host printed"}), engineFlag),
	Action: join,
}

func join(ctx *cli.Context) error {
	text, err := oneArgument(ctx, "ADDRESS")
	if err != nil {
		return err
	}
	address, err := socket.ParseAddress(text)
	if err != nil {
		return launch.Usagef("%v", err)
	}
	address.Code = cmp.Or(ctx.String("code"), address.Code)
	if address.Code == "" {
		return launch.Usage("join needs the --code that the host printed")
	}
	config, err := configure(ctx)
	if err != nil {
		return err
	}
	replayIsPads(&config)
	return online.Join(config, text, address)
}

package main

import (
	"errors"
	"fmt"
	"net"
	"slices"

	"github.com/urfave/cli/v2"

	"kocka/internal/frontend/web"
	"kocka/internal/netplay"
	"kocka/internal/netplay/socket"
)

func hostCommand() *cli.Command {
	return &cli.Command{
		Name:      "host",
		Usage:     "play pad 1 of a cartridge, and let a friend join over the network",
		ArgsUsage: "CART",
		Description: "It prints the command that joins the game, and a link that does so from a browser.\n" +
			"The first guest plays pad 2, and later ones watch.",
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "listen", Usage: "listen at `ADDRESS`: HOST, HOST:PORT or :PORT; port 0 takes a free one", DefaultText: "port " + socket.DefaultPort + " of every interface"},
		}, onlineFlags(1), bootFlags(), sourceFlags()),
		Action: host,
	}
}

func host(ctx *cli.Context) error {
	o, err := newOnline(ctx, 0)
	if err != nil {
		return err
	}
	boot, err := bootSettings(ctx, !o.headless)
	if err != nil {
		return err
	}
	c, builtin, err := openCartridge(ctx)
	if err != nil {
		return err
	}
	console, err := powerOnWith(ctx, c, builtin, boot, !o.headless && o.replay == nil)
	if err != nil {
		return err
	}
	o.keeper = console.keeper
	return errors.Join(o.host(ctx, console), o.keeper.Close())
}

func (o *online) host(ctx *cli.Context, console *console) error {
	lobby, noLobby := web.Lobby()
	server, err := socket.Listen(socket.ListenAddress(ctx.String("listen")), lobby)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer server.Close()
	game, err := netplay.NewHost(console.Timeline, server.Guests, o.options)
	if err != nil {
		return err
	}
	game.Stay = !o.headless
	o.game, o.wake = game, server.Wake

	interfaces, _ := net.InterfaceAddrs() // without them, the invitation names loopback
	address := socket.Reachable(server.Addr(), interfaces)
	o.invitation = fmt.Sprintf("A friend joins with\n  kocka join %s --code %s", address, server.Code)
	if noLobby == nil {
		o.invitation += fmt.Sprintf("\nor in a browser, at\n  http://%s/#%s", address, server.Code)
	} else {
		notify(fmt.Sprintf("no browser can join: %v", noLobby))
	}
	return o.play(ctx)
}

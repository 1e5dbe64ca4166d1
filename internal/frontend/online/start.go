package online

import (
	"cmp"
	"fmt"
	"net"
	"time"

	"kocka/internal/frontend/web"
	"kocka/internal/netplay"
	"kocka/internal/netplay/socket"
	"kocka/internal/runner/launch"
)

// Host plays pad 1, and lets others join at an address.
func Host(run *launch.Run, listen string) error {
	o, err := newOnline(run, 0)
	if err != nil {
		return err
	}
	lobby, noLobby := web.Lobby()
	server, err := socket.Listen(socket.ListenAddress(listen), lobby)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer server.Close()
	game, err := netplay.NewHost(run.Timeline, server.Guests, o.options)
	if err != nil {
		return err
	}
	game.Stay = run.Live
	o.game, o.wake = game, server.Wake

	interfaces, _ := net.InterfaceAddrs() // without them, the invitation names loopback
	address := socket.Reachable(server.Addr(), interfaces)
	o.invitation = fmt.Sprintf("A friend joins with\n  kocka join %s --code %s", address, server.Code)
	if noLobby == nil {
		o.invitation += fmt.Sprintf("\nor in a browser, at\n  http://%s/#%s", address, server.Code)
	} else {
		launch.Notify(fmt.Sprintf("no browser can join: %v", noLobby))
	}
	return o.play()
}

// Join plays pad 2 of a host's game, or watches it. The user wrote the address as name.
func Join(config launch.Config, name string, address socket.Address) error {
	run, err := launch.StartGuest(config)
	if err != nil {
		return err
	}
	o, err := newOnline(run, 1)
	if err != nil {
		return err
	}
	link, wake, err := socket.Dial(run.Process.Context, address)
	if err != nil {
		return cmp.Or(run.Process.Interrupted(), fmt.Errorf("cannot reach %s: %w", name, err))
	}
	defer link.Wait()
	defer link.Close()
	guest := netplay.NewGuest(time.Now(), link, netplay.Hello{Code: netplay.CodeIn(address.Code)}, o.options)
	socket.PlayUntil(guest, nil, wake, func() bool { return guest.Shown() != nil || o.interrupted() })
	if guest.Shown() == nil {
		return cmp.Or(run.Process.Interrupted(), guest.Err())
	}
	run.Timeline = guest.Confirmed()
	o.game, o.wake, o.watching = guest, wake, guest.Watching()
	if o.watching {
		launch.Notify("both pads are taken, so you are watching")
	}
	return o.play()
}

package netplay

import (
	"errors"
	"fmt"
	"time"

	"kocka/timeline"
	"kocka/vm"
)

// Guest gets the game from a host, which it does not trust, and then plays pad 2 or watches.
type Guest struct {
	host    *peer
	options Options

	welcome  welcomeMessage
	transfer *transfer
	// moved is when the last part came.
	moved time.Time

	// Once the game has come, there is a console, and a match or a watch.
	console *timeline.Timeline
	match   *match
	watch   *watch

	// over and err are for an end before that.
	over bool
	err  error
}

// NewGuest asks for the game at the other end of link.
func NewGuest(now time.Time, link Link, hello Hello, options Options) *Guest {
	link.Send(hello.encode())
	return &Guest{host: newPeer(now, link, "the host"), options: options, moved: now}
}

// Poll implements [Game].
func (g *Guest) Poll(now time.Time) {
	switch {
	case g.match != nil:
		g.match.poll(now)
	case g.watch != nil:
		g.watch.poll(now)
	case !g.over:
		g.err = g.host.poll(now, func(m message) error { return g.load(now, m) })
		if g.err == nil {
			g.err = g.host.dropIfIdle(now, g.moved)
		}
		g.over = g.err != nil
	}
}

func (g *Guest) load(now time.Time, received message) (err error) {
	switch received := received.(type) {
	case welcomeMessage:
		if g.transfer != nil || max(received.GameSize, received.StateSize) > maxTransferSize {
			return errUnexpected
		}
		g.welcome = received
		g.transfer, err = expectTransfer(received.GameSize + received.StateSize)
	case partMessage:
		err = g.transfer.add(received)
	default:
		err = errUnexpected
	}
	g.moved = now
	if err != nil || !g.transfer.complete() {
		return err
	}
	if err := g.start(now, g.transfer.data[:g.welcome.GameSize], g.transfer.data[g.welcome.GameSize:]); err != nil {
		return fmt.Errorf("the host's game cannot be played: %w", err)
	}
	g.transfer = nil
	return errEnough
}

func (g *Guest) start(now time.Time, game, state []byte) error {
	console, err := openGame(game, state)
	if err != nil {
		return err
	}
	console.Output, console.Keep = g.options.Output, timeline.KeepNone
	if !g.welcome.Seated {
		g.watch = &watch{console: console, host: g.host, options: g.options}
	} else if g.match, err = newMatch(now, console, 1, g.host, g.options); err != nil {
		return err
	}
	g.console = console
	return nil
}

// openGame takes only the cartridge and the boot settings from the host's recording.
func openGame(game, state []byte) (*timeline.Timeline, error) {
	sent, err := timeline.Decode(game)
	if err != nil {
		return nil, err
	}
	if err := checkClock(sent.Boot); err != nil {
		return nil, err
	}
	r := &timeline.Recording{Cartridge: sent.Cartridge, Boot: sent.Boot}
	if len(state) > 0 {
		r.Start = new(vm.State)
		if err := r.Start.UnmarshalBinary(state); err != nil {
			return nil, err
		}
		if r.Start.Phase != vm.BetweenFrames {
			return nil, errors.New("its state is not between two frames")
		}
	}
	return timeline.Open(r)
}

// Step implements [Game].
func (g *Guest) Step(pad Pad) bool {
	return g.match != nil && g.match.step(pad) || g.watch != nil && g.watch.step()
}

// Leave implements [Game].
func (g *Guest) Leave() {
	switch {
	case g.match != nil:
		g.match.stopAt(0)
	case g.watch != nil:
		g.watch.leave()
	default:
		g.over = true
		g.host.link.Close()
	}
}

// Watching reports whether the game has come without a seat.
func (g *Guest) Watching() bool { return g.watch != nil }

// News returns the last that a watcher has heard of the players. A player's game is only ever ended by the host.
func (g *Guest) News() News {
	switch {
	case g.watch != nil:
		return g.watch.news
	case g.Over():
		return HostQuit
	}
	return SeatTaken
}

// Shown implements [Game].
func (g *Guest) Shown() *vm.Machine {
	switch {
	case g.match != nil:
		return g.match.machine()
	case g.watch != nil:
		return g.console.Machine
	}
	return nil
}

// Confirmed implements [Game]. It is nil until the cartridge has come.
func (g *Guest) Confirmed() *timeline.Timeline { return g.console }

// Status implements [Game].
func (g *Guest) Status() string {
	switch {
	case g.match != nil:
		return g.match.status()
	case g.News() == SeatKept:
		return "watching, pad 2 is away"
	case g.News() == SeatFree:
		return "watching, pad 2 is free"
	case g.watch != nil:
		return "watching, " + g.Stats().PingText()
	}
	return "loading"
}

// Stats implements [Game].
func (g *Guest) Stats() Stats {
	if g.match != nil {
		return g.match.statistics()
	}
	return Stats{Ping: g.host.ping()}
}

// Over implements [Game].
func (g *Guest) Over() bool {
	return g.over || g.match != nil && g.match.over || g.watch != nil && g.watch.over
}

// Err implements [Game].
func (g *Guest) Err() error {
	switch {
	case g.match != nil:
		return g.match.err
	case g.watch != nil:
		return g.watch.err
	}
	return g.err
}

package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"kocka/timeline"
	"kocka/vm"
)

// Host plays pad 1. It gives pad 2 to the first guest, and lets the others watch.
type Host struct {
	// Stay keeps the game open when the guest has gone, for the next one to take up.
	Stay bool

	console *timeline.Timeline
	// game is the recording of power-on that every guest gets.
	game     []byte
	guests   <-chan Visitor
	options  Options
	audience audience
	// match is nil while nobody plays pad 2.
	match *match
	// ticket is that of the last player of pad 2.
	ticket Ticket
	// absence is nil unless pad 2 is kept for that player.
	absence *absence
	stats   Stats

	leaving, over bool
	err           error
}

// absence is a lost player's time to come back.
type absence struct {
	until time.Time
	cause error
}

// NewHost hosts a console that has just been powered on, for the guests that have shown the code.
func NewHost(console *timeline.Timeline, guests <-chan Visitor, options Options) (*Host, error) {
	if err := checkClock(console.Machine.Boot()); err != nil {
		return nil, err
	}
	game, err := console.Recording().Encode()
	if err != nil {
		return nil, err
	}
	console.Output = options.Output
	return &Host{console: console, game: game, guests: guests, options: options}, nil
}

// Poll implements [Game].
func (h *Host) Poll(now time.Time) {
	if h.over {
		return
	}
	if h.match != nil {
		h.match.poll(now)
		if h.match.over {
			h.matchEnded(now)
		}
	}
	if h.absence != nil && !now.Before(h.absence.until) {
		h.guestGone(fmt.Errorf("%w, and it has not come back within %v", h.absence.cause, seatKeptFor), h.Stay)
	}
	h.audience.poll(now, h.options.Notify)
	if h.over {
		return
	}
	select {
	case visitor := <-h.guests:
		h.admit(now, visitor)
	default:
	}
}

func (h *Host) admit(now time.Time, visitor Visitor) {
	link := visitor.Link
	returning := visitor.Ticket != 0 && visitor.Ticket == h.ticket
	// A player may be back before its old connection is seen to close.
	if returning && h.match != nil && h.match.mismatch == nil && !h.leaving {
		h.match.peer.send(byeMessage("you have joined again from another tab"))
		h.match.end(nil)
		h.match = nil
	}
	switch {
	case h.match == nil && (h.absence == nil || returning):
		h.seat(now, visitor)
	case len(h.audience.watchers) < MaxWatchers && !h.console.Machine.Ended():
		watcher := newPeer(now, link, "a watcher")
		h.audience.add(watcher)
		h.welcome(watcher, false)
		if h.absence != nil {
			watcher.send(newsMessage{SeatKept})
		}
		h.options.Notify(fmt.Sprintf("a guest is watching (%v)", link))
	default:
		link.Send(Bye(fmt.Sprintf("there is no room: the game is over, or has its limit of %d watchers", MaxWatchers)))
		link.Close()
	}
}

func (h *Host) seat(now time.Time, visitor Visitor) {
	guest := newPeer(now, visitor.Link, "the guest")
	h.welcome(guest, true)
	h.audience.send(newsMessage{SeatTaken})
	match, err := newMatch(now, h.console, 0, guest, h.options)
	if err != nil {
		h.end(guest.drop(err), GuestLost)
		return
	}
	match.audience = &h.audience
	h.match, h.ticket, h.absence = match, visitor.Ticket, nil
	h.options.Notify(fmt.Sprintf("%v (%v)", SeatTaken, visitor.Link))
}

func (h *Host) welcome(guest *peer, seated bool) {
	var state []byte
	if h.console.Machine.Frame > 0 {
		state, _ = h.console.Machine.AppendBinary(nil) // a state always encodes
	}
	guest.send(welcomeMessage{seated, uint32(len(h.game)), uint32(len(state))})
	guest.sendParts(slices.Concat(h.game, state))
}

// matchEnded ends the game, unless it was the guest who went, and that guest or another may yet play on.
func (h *Host) matchEnded(now time.Time) {
	m := h.match
	h.match, h.stats = nil, m.statistics()
	_, breach := errors.AsType[Breach](m.err)
	finished := h.leaving || m.final != nil && m.settled >= h.options.Last || h.console.Machine.Ended()
	switch {
	case m.mismatch != nil:
		h.end(m.err, PlayersDiffer)
	case finished:
		h.end(m.err, HostQuit)
	case m.err != nil && !breach && h.ticket != 0:
		h.absence = &absence{now.Add(seatKeptFor), m.err}
		h.options.Notify(fmt.Sprintf("%v; pad 2 is kept for it for %v", m.err, seatKeptFor))
		h.audience.send(newsMessage{SeatKept})
	default:
		h.guestGone(m.err, h.Stay || m.err != nil && (breach || !m.begun))
	}
}

// guestGone frees pad 2 if the host stays, and otherwise ends the game. The cause is nil if the guest chose to leave.
func (h *Host) guestGone(cause error, stay bool) {
	h.absence, h.ticket = nil, 0
	switch {
	case stay || h.console.Machine.Frame == 0 && cause != nil:
		h.options.Notify(fmt.Sprintf("%v; pad 2 is free", cmp.Or(cause, errors.New("the guest has left"))))
		h.audience.send(newsMessage{SeatFree})
	case cause == nil:
		h.end(nil, GuestQuit)
	default:
		h.end(cause, GuestLost)
	}
}

func (h *Host) end(err error, why News) {
	h.over, h.err = true, err
	h.audience.send(newsMessage{why})
	h.audience.dismiss(checkOf(h.console))
}

// Step implements [Game]. The host starts when the guest has.
func (h *Host) Step(pad Pad) bool { return h.match != nil && h.match.begun && h.match.step(pad) }

// Leave implements [Game].
func (h *Host) Leave() {
	h.leaving = true
	if h.match != nil {
		h.match.stopAt(0)
	} else if !h.over {
		h.end(nil, HostQuit)
	}
}

// Waiting reports whether pad 2 is free.
func (h *Host) Waiting() bool { return h.match == nil && h.absence == nil && !h.over }

// Shown implements [Game].
func (h *Host) Shown() *vm.Machine {
	if h.match == nil {
		return h.console.Machine
	}
	return h.match.machine()
}

// Confirmed implements [Game].
func (h *Host) Confirmed() *timeline.Timeline { return h.console }

// Status implements [Game].
func (h *Host) Status() string {
	status := "waiting for a guest"
	if h.match != nil {
		status = h.match.status()
	} else if h.absence != nil {
		status = "waiting for the guest to come back"
	}
	if watchers := len(h.audience.watchers); watchers > 0 {
		status += fmt.Sprintf(", %d watching", watchers)
	}
	return status
}

// Stats implements [Game].
func (h *Host) Stats() Stats {
	if h.match == nil {
		return h.stats
	}
	return h.match.statistics()
}

// Over implements [Game].
func (h *Host) Over() bool { return h.over }

// Err implements [Game].
func (h *Host) Err() error { return h.err }

package netplay

import (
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
	guests   <-chan Link
	options  Options
	audience audience
	// match is nil while pad 2 is free.
	match *match
	stats Stats

	leaving, over bool
	err           error
}

// NewHost hosts a console that has just been powered on, for the guests that have shown the code.
func NewHost(console *timeline.Timeline, guests <-chan Link, options Options) (*Host, error) {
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
			h.matchEnded()
		}
	}
	h.audience.poll(now, h.options.Notify)
	if h.over {
		return
	}
	select {
	case link := <-h.guests:
		h.admit(now, link)
	default:
	}
}

func (h *Host) admit(now time.Time, link Link) {
	switch {
	case h.match == nil:
		guest := newPeer(now, link, "the guest")
		h.welcome(guest, true)
		match, err := newMatch(now, h.console, 0, guest, h.options)
		if err != nil {
			h.end(guest.drop(err))
			return
		}
		h.match, match.audience = match, &h.audience
		h.options.Notify(fmt.Sprintf("a guest plays pad 2 (%v)", link))
	case len(h.audience.watchers) < MaxWatchers && !h.console.Machine.Ended():
		watcher := newPeer(now, link, "a watcher")
		h.audience.add(watcher)
		h.welcome(watcher, false)
		h.options.Notify(fmt.Sprintf("a guest is watching (%v)", link))
	default:
		link.Send(Bye(fmt.Sprintf("there is no room: the game is over, or has its limit of %d watchers", MaxWatchers)))
		link.Close()
	}
}

func (h *Host) welcome(guest *peer, seated bool) {
	var state []byte
	if h.console.Machine.Frame > 0 {
		state, _ = h.console.Machine.AppendBinary(nil) // a state always encodes
	}
	guest.send(welcomeMessage{seated, uint32(len(h.game)), uint32(len(state))})
	guest.sendParts(slices.Concat(h.game, state))
}

// matchEnded ends the game, or frees pad 2 if it was the guest who went.
func (h *Host) matchEnded() {
	m := h.match
	h.match, h.stats = nil, m.statistics()
	_, breach := errors.AsType[Breach](m.err)
	finished := h.leaving || m.mismatch != nil || m.final != nil && m.settled >= h.options.Last || h.console.Machine.Ended()
	switch {
	case finished:
		h.end(m.err)
	case m.err == nil && h.Stay:
		h.options.Notify("the guest has left; pad 2 is free")
	case m.err != nil && (h.Stay || breach || !m.begun):
		h.options.Notify(m.err.Error() + "; pad 2 is free")
	default:
		h.end(m.err)
	}
}

func (h *Host) end(err error) {
	h.over, h.err = true, err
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
		h.end(nil)
	}
}

// Waiting reports whether pad 2 is free.
func (h *Host) Waiting() bool { return h.match == nil && !h.over }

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

package netplay

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"kocka/internal/text/plain"
)

// Link carries messages whole and in order. None of its methods waits.
type Link interface {
	Send(message []byte)
	// Receive returns the next arrival, if there is one.
	Receive() (Arrival, bool)
	// Close ends the link after what has been sent.
	Close()
	// String returns the other end's address.
	String() string
}

// Arrival is a message and the time at which it came or, last of all, an error.
type Arrival struct {
	Data []byte
	At   time.Time
	Err  error
}

const (
	pulseInterval = 250 * time.Millisecond
	// Messages that take the game no further may come at this rate a second, and this many at once.
	chatterRate, chatterBurst = 20, 200
	// mostInPoll keeps one peer from holding up the rest.
	mostInPoll = 256
)

// peer is the other end of a link: it decodes what comes, measures the ping and notices silence.
type peer struct {
	link Link
	// name is "the host", "the guest" or "a watcher", for messages.
	name    string
	chatter *rate.Limiter

	met, heard, pulsed time.Time
	// lastPulse came at lastPulseAt.
	lastPulse   pulseMessage
	lastPulseAt time.Time
	trips       []time.Duration
}

func newPeer(now time.Time, link Link, name string) *peer {
	return &peer{link: link, name: name, chatter: rate.NewLimiter(chatterRate, chatterBurst), met: now, heard: now}
}

func (p *peer) send(m message) { p.link.Send(encode(m)) }

// sendParts sends the bytes that the message before has announced.
func (p *peer) sendParts(data []byte) {
	for part := range slices.Chunk(data, partSize) {
		p.send(partMessage(part))
	}
}

// errEnough, from a handler, leaves the other arrivals for a later poll.
var errEnough = errors.New("enough")

// poll passes the game's messages to handle. After an error, which is worded for people, the link is closed.
func (p *peer) poll(now time.Time, handle func(message) error) error {
	for range mostInPoll {
		arrival, ok := p.link.Receive()
		if !ok {
			break
		}
		p.heard = now
		if err := p.take(now, arrival, handle); err == errEnough {
			return nil
		} else if err != nil {
			return p.drop(err)
		}
	}
	if now.Sub(p.heard) >= Silence {
		return p.drop(fmt.Errorf("%s is lost: nothing has come for %v", p.name, Silence))
	}
	if now.Sub(p.pulsed) >= pulseInterval {
		p.pulse(now)
	}
	return nil
}

func (p *peer) take(now time.Time, arrival Arrival, handle func(message) error) error {
	if breach, ok := errors.AsType[Breach](arrival.Err); ok {
		return breach
	} else if arrival.Err != nil {
		return fmt.Errorf("%s is lost: %w", p.name, arrival.Err)
	}
	m, err := decode(arrival.Data)
	if err != nil {
		return err
	}
	switch m := m.(type) {
	case byeMessage:
		if len(m) == 0 {
			return fmt.Errorf("%s has left", p.name)
		}
		return fmt.Errorf("%s has closed the connection: %s", p.name, plain.Line(fmt.Sprintf("%.200s", m)))
	case keepaliveMessage:
		return p.countChatter(now)
	case pulseMessage:
		p.hearPulse(m, arrival.At)
		return p.countChatter(now)
	}
	return handle(m)
}

func (p *peer) countChatter(now time.Time) error {
	if !p.chatter.AllowN(now, 1) {
		return ErrFlood
	}
	return nil
}

// drop closes the link because of err, and returns err as it should be told.
func (p *peer) drop(err error) error {
	if breach, ok := errors.AsType[Breach](err); ok {
		p.send(byeMessage("you sent " + breach))
		err = fmt.Errorf("%s is dropped: it sent %w", p.name, breach)
	}
	p.link.Close()
	return err
}

// dropIfIdle drops a peer that has taken the game no further since then.
func (p *peer) dropIfIdle(now, since time.Time) error {
	if now.Sub(since) < patience {
		return nil
	}
	p.send(byeMessage(fmt.Sprintf("you held up the game for %v", patience)))
	return p.drop(fmt.Errorf("%s has held up the game for %v", p.name, patience))
}

func (p *peer) pulse(now time.Time) {
	pulse := pulseMessage{Sent: now.Sub(p.met).Microseconds(), Echo: -1}
	if !p.lastPulseAt.IsZero() {
		pulse.Echo = p.lastPulse.Sent + max(0, now.Sub(p.lastPulseAt).Microseconds())
	}
	p.send(pulse)
	p.pulsed = now
}

func (p *peer) hearPulse(pulse pulseMessage, at time.Time) {
	if p.lastPulseAt.IsZero() {
		p.pulsed = time.Time{} // answer the first at once, so that even a short game has a ping
	}
	p.lastPulse, p.lastPulseAt = pulse, at
	if came := at.Sub(p.met).Microseconds(); pulse.Echo >= 0 && pulse.Echo <= came {
		const kept = 15
		p.trips = append(p.trips[max(0, len(p.trips)+1-kept):], time.Duration(came-pulse.Echo+1)*time.Microsecond)
	}
}

// ping returns the median of the last round trips, which a stall does not sway.
func (p *peer) ping() time.Duration {
	if len(p.trips) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(p.trips))[len(p.trips)/2]
}

// transfer collects bytes that arrive in parts. It allocates memory only as they arrive.
type transfer struct {
	data    []byte
	missing int
}

func expectTransfer(size uint32) (*transfer, error) {
	if size > maxTransferSize {
		return nil, ErrOversized
	}
	return &transfer{missing: int(size)}, nil
}

func (p *transfer) complete() bool { return p != nil && p.missing == 0 }

func (p *transfer) add(part partMessage) error {
	if p == nil || p.complete() || len(part) != min(p.missing, partSize) {
		return errUnexpected
	}
	p.data, p.missing = append(p.data, part...), p.missing-len(part)
	return nil
}

package netplay

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"kocka/cart"
	"kocka/test/nettest"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

const frameTime = time.Second / isa.FramesPerSecond

var (
	duel     = nettest.Duel()
	duelBoot = vm.Boot{Seed: 5, Arg: "duel", Save: []byte{100}}
	calm     = nettest.Weather{RoundTrip: 100 * time.Millisecond}
)

// world is a host and its guests on a simulated network, in simulated time.
type world struct {
	*testing.T
	weather nettest.Weather
	random  *rand.Rand
	elapsed time.Duration
	script  []vm.Pads
	// input, unless it is nil, takes the place of script.
	input func(frame uint64) vm.Input

	host    *Host
	door    chan Visitor
	members []*member
	notes   []string
}

// member ticks a game by its own clock.
type member struct {
	Game
	seat         int
	period, next time.Duration
	output       bytes.Buffer
	// link is a guest's end of its connection.
	link *wire
	// satOut counts the ticks that played no frame.
	satOut int
	notes  []string
}

func newWorld(t *testing.T, weather nettest.Weather, script []vm.Pads, last uint64) *world {
	w := newWorldOf(t, duel, duelBoot, weather, last)
	w.script = script
	return w
}

func newWorldOf(t *testing.T, c *cart.Cartridge, boot vm.Boot, weather nettest.Weather, last uint64) *world {
	w := &world{T: t, weather: weather, random: rand.New(rand.NewPCG(1, 1)), door: make(chan Visitor, 32)}
	console, err := timeline.New(c, boot)
	if err != nil {
		t.Fatal(err)
	}
	m := &member{period: frameTime}
	notify := func(message string) { w.notes = append(w.notes, message) }
	if w.host, err = NewHost(console, w.door, Options{Last: last, Paced: true, Output: &m.output, Notify: notify}); err != nil {
		t.Fatal(err)
	}
	m.Game, w.members = w.host, []*member{m}
	return w
}

func (w *world) now() time.Time { return time.Unix(1e9, 0).Add(w.elapsed) }

func (w *world) pair() (near, far *wire) {
	near, far = &wire{world: w}, &wire{world: w}
	near.far, far.far = far, near
	return near, far
}

// connect returns the far end of a link that the host has admitted.
func (w *world) connect() *wire { return w.connectWith(0) }

func (w *world) connectWith(ticket Ticket) *wire {
	near, far := w.pair()
	w.door <- Visitor{far, ticket}
	return near
}

func (w *world) join(last uint64) *member { return w.joinWith(0, last) }

func (w *world) joinWith(ticket Ticket, last uint64) *member {
	m := &member{seat: 1, period: frameTime, next: w.elapsed + w.weather.RoundTrip/3, link: w.connectWith(ticket)}
	notify := func(message string) { m.notes = append(m.notes, message) }
	m.Game = NewGuest(w.now(), m.link, Hello{}, Options{Last: last, Paced: true, Output: &m.output, Notify: notify})
	m.link.far.inbox = nil // the server takes the hello
	w.members = append(w.members, m)
	return m
}

// tick lets the member whose turn it is play, and checks what must hold in every frame.
func (w *world) tick() {
	m := slices.MinFunc(w.members, func(a, b *member) int { return int(a.next - b.next) })
	w.elapsed, m.next = m.next, m.next+m.period
	m.Poll(w.now())
	var pressed *vm.PlayerInput
	played := m.Step(func(frame uint64) vm.PlayerInput {
		if w.input != nil {
			pressed = new(w.input(frame).Player(m.seat))
		} else {
			pressed = &vm.PlayerInput{Buttons: w.script[frame%uint64(len(w.script))][m.seat]}
		}
		return *pressed
	})
	if !played {
		m.satOut++
	}
	if shown := m.Shown(); pressed != nil && !shown.Ended() {
		if shown.Held[m.seat] != pressed.Buttons || shown.Cartridge().ReadsPointer() && shown.Pointer(m.seat) != pressed.Pointer {
			w.Fatalf("frame %d shows the pad %#x and %+v, not the input %+v", shown.Frame, shown.Held[m.seat], shown.Pointer(m.seat), *pressed)
		}
		if ahead := shown.Frame - m.Confirmed().Machine.Frame; ahead > MaxRollback {
			w.Fatalf("frame %d is %d ahead of the confirmed one", shown.Frame, ahead)
		}
	}
}

func (w *world) until(done func() bool) {
	w.Helper()
	for limit := w.elapsed + time.Hour; !done(); w.tick() {
		if w.elapsed > limit {
			w.Fatalf("nothing happens; the host has said %q", w.notes)
		}
	}
}

func (w *world) wait(d time.Duration) {
	end := w.elapsed + d
	w.until(func() bool { return w.elapsed >= end })
}

func (w *world) finish() {
	w.Helper()
	w.until(func() bool { return !slices.ContainsFunc(w.members, func(m *member) bool { return !m.Over() }) })
}

// expectEnd checks that these members have ended well, where one console gets to in so many frames.
func (w *world) expectEnd(frames int, members ...*member) {
	w.Helper()
	var output bytes.Buffer
	alone := nettest.PlayAlone(duel, duelBoot, w.script[:frames], &output).Machine
	for i, m := range members {
		switch got := m.Confirmed().Machine; {
		case m.Err() != nil:
			w.Errorf("member %d: %v", i, m.Err())
		case got.State != alone.State || m.Shown().State != alone.State:
			w.Errorf("member %d ends at frame %d in another state than one console at frame %d", i, got.Frame, alone.Frame)
		case !bytes.HasSuffix(output.Bytes(), m.output.Bytes()) || m.Confirmed().Start().Frame == 0 && m.output.Len() != output.Len():
			w.Errorf("member %d printed %.80q, not %.80q", i, &m.output, &output)
		}
	}
}

func (w *world) expectNote(text string) {
	w.Helper()
	if !strings.Contains(strings.Join(w.notes, "\n"), text) {
		w.Errorf("the host has said %q, but not %q", w.notes, text)
	}
}

func expectError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("the error is %v, not %q", err, text)
	}
}

// wire is one end of a simulated link.
type wire struct {
	world  *world
	far    *wire
	inbox  []Arrival
	closed bool
	// tamper, if it is set, changes what this end sends, or drops it by returning nil.
	tamper func([]byte) []byte
}

func (l *wire) Send(message []byte) {
	if l.tamper != nil {
		message = l.tamper(message)
		if message == nil {
			return
		}
	}
	l.deliver(Arrival{Data: message})
}

func (l *wire) deliver(arrival Arrival) {
	if w := l.world; !l.closed {
		arrival.At = w.now().Add(w.weather.Arrival(w.elapsed, w.random) - w.elapsed)
		if n := len(l.far.inbox); n > 0 && arrival.At.Before(l.far.inbox[n-1].At) {
			arrival.At = l.far.inbox[n-1].At
		}
		l.far.inbox = append(l.far.inbox, arrival)
	}
}

func (l *wire) Receive() (arrival Arrival, ok bool) {
	ok = len(l.inbox) > 0 && !l.inbox[0].At.After(l.world.now())
	if ok {
		arrival, l.inbox = l.inbox[0], l.inbox[1:]
	}
	return arrival, ok
}

func (l *wire) Close() {
	l.deliver(Arrival{Err: errors.New("closed")})
	l.closed = true
}

// cut makes everything vanish, both ways.
func (l *wire) cut() { l.closed, l.far.closed = true, true }

func (l *wire) String() string { return "a wire" }

package netplay

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"kocka/test/nettest"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

func encodeAll(messages ...message) (all [][]byte) {
	for _, m := range messages {
		all = append(all, encode(m))
	}
	return all
}

func padsUpTo(frames uint64) (all [][]byte) {
	for frame := range frames {
		all = append(all, encode(padMessage{Frame: frame}))
	}
	return all
}

var badMessages = map[string]struct {
	messages [][]byte
	breach   Breach
}{
	"empty":               {[][]byte{{}}, errMalformed},
	"an unknown kind":     {[][]byte{{200, 1, 2}}, errMalformed},
	"cut short":           {[][]byte{encode(padMessage{})[:5]}, errMalformed},
	"too long for a kind": {[][]byte{append(encode(pulseMessage{}), 0)}, errMalformed},
	"oversized":           {[][]byte{make([]byte, MaxMessageSize+1)}, ErrOversized},
	"a second hello":      {[][]byte{Hello{}.encode()}, errMalformed},
	"a welcome":           {encodeAll(welcomeMessage{}), errUnexpected},
	"a stray part":        {encodeAll(partMessage("x")), errUnexpected},
	"a pad out of order":  {encodeAll(padMessage{Frame: 5}), errUnexpected},
	"many keepalives":     {slices.Repeat(encodeAll(keepaliveMessage{}), 1000), ErrFlood},
	"many pulses":         {slices.Repeat(encodeAll(pulseMessage{math.MaxInt64, math.MaxInt64}), 1000), ErrFlood},
}

func TestABadWatcherIsDroppedAlone(t *testing.T) {
	for name, test := range badMessages {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, calm, nettest.Mash(1, 120), 120)
			w.join(NoEnd)
			w.join(NoEnd)
			bad := w.connect()
			for _, message := range test.messages {
				bad.Send(message)
			}
			w.finish()
			w.expectEnd(120, w.members...)
			w.expectNote("a watcher is dropped: it sent " + string(test.breach))
		})
	}
}

func TestABadPlayerLosesTheSeat(t *testing.T) {
	try := func(name string, messages [][]byte, note string) {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, calm, nettest.Mash(1, 120), 120)
			bad := w.connect()
			for _, message := range messages {
				bad.Send(message)
			}
			w.wait(time.Second)
			w.expectNote(note + "; pad 2 is free")
			w.join(NoEnd)
			w.finish()
			w.expectEnd(120, w.members...)
		})
	}
	for name, test := range badMessages {
		try(name, test.messages, string(test.breach))
	}
	try("pads far ahead", padsUpTo(100), string(ErrFlood))
	try("no such button", encodeAll(padMessage{PlayerInput: vm.PlayerInput{Buttons: 1 << 15}}), string(errMalformed))
	try("no such button of a mouse", encodeAll(padMessage{PlayerInput: vm.PlayerInput{Pointer: vm.Pointer{Buttons: 8}}}), string(errMalformed))
	try("a stop in the past", append(padsUpTo(3), encode(stopMessage{1})), string(errUnexpected))
	try("many stops", slices.Repeat(encodeAll(stopMessage{1000}), 1000), string(ErrFlood))
}

func TestAPlayerMustSendItsChecks(t *testing.T) {
	w := newWorld(t, calm, nettest.Mash(1, 120), NoEnd)
	guest := w.join(NoEnd)
	guest.link.tamper = func(data []byte) []byte {
		if kind(data[0]) == kindCheck {
			return nil
		}
		return data
	}
	w.until(guest.Over)
	expectError(t, guest.Err(), "the host has closed the connection: you sent a message out of turn")
}

func TestAPlayerWhoNeverPlaysLosesTheSeat(t *testing.T) {
	w := newWorld(t, calm, nettest.Mash(1, 120), NoEnd)
	idle := w.connect()
	for range 31 {
		idle.Send(Keepalive())
		w.wait(time.Second)
	}
	w.expectNote("the guest has held up the game for 30s; pad 2 is free")
}

func TestWatchersAreLimited(t *testing.T) {
	w := newWorld(t, calm, nettest.Mash(1, 120), 120)
	for range 1 + MaxWatchers {
		w.join(NoEnd)
	}
	extra := w.join(NoEnd)
	w.finish()
	expectError(t, extra.Err(), "its limit of 16 watchers")
	w.expectEnd(120, w.members[:2+MaxWatchers]...)
}

// welcomeTo returns what a host sends of a game and a state.
func welcomeTo(t testing.TB, seated bool, r *timeline.Recording, state []byte) [][]byte {
	game, err := r.Encode()
	if err != nil {
		t.Fatal(err)
	}
	all := encodeAll(welcomeMessage{seated, uint32(len(game)), uint32(len(state))})
	for part := range slices.Chunk(append(game, state...), partSize) {
		all = append(all, encode(partMessage(part)))
	}
	return all
}

// guestOf returns a guest after a host has sent it these messages, and then nothing.
func guestOf(t *testing.T, messages [][]byte) Game {
	w := &world{T: t, script: make([]vm.Pads, 1), random: rand.New(rand.NewPCG(1, 1))}
	near, far := w.pair()
	w.members = []*member{{Game: NewGuest(w.now(), near, Hello{}, Options{Last: NoEnd, Notify: func(string) {}}), seat: 1, period: 10 * frameTime}}
	for _, message := range messages {
		far.Send(message)
	}
	w.finish()
	return w.members[0]
}

func TestAGuestDoesNotTrustItsHost(t *testing.T) {
	good := &timeline.Recording{Cartridge: duel}
	stateIn := func(change func(*vm.State)) []byte {
		var state vm.State
		change(&state)
		data, _ := state.AppendBinary(nil)
		return data
	}
	for name, test := range map[string]struct {
		messages [][]byte
		want     string
	}{
		"text that steers a terminal": {encodeAll(byeMessage("\x1b]0;x\a\nkocka: " + strings.Repeat("y", 9000))), `: \x1b]0;x\x07\nkocka: yyy`},
		"a huge game":                 {encodeAll(welcomeMessage{GameSize: maxTransferSize, StateSize: 1}), string(ErrOversized)},
		"sizes that wrap":             {encodeAll(welcomeMessage{GameSize: math.MaxUint32, StateSize: 2}), string(errUnexpected)},
		"no game":                     {encodeAll(welcomeMessage{}), "cannot be played: the recording is cut short"},
		"not a game":                  {encodeAll(welcomeMessage{GameSize: 4}, partMessage("junk")), "cannot be played: this is not"},
		"a game by drops":             {encodeAll(welcomeMessage{GameSize: 4}, partMessage("j")), string(errUnexpected)},
		"a pad before the game":       {padsUpTo(1), string(errUnexpected)},
		"a clock too fast":            {welcomeTo(t, true, &timeline.Recording{Cartridge: duel, Boot: vm.Boot{Clock: isa.MaxClock}}, nil), "the limit for online play"},
		"an argument too long":        {welcomeTo(t, true, &timeline.Recording{Cartridge: duel, Boot: vm.Boot{Arg: strings.Repeat("a", 99)}}, nil), "the limit is 31"},
		"an impossible state":         {welcomeTo(t, true, good, stateIn(func(s *vm.State) { s.Depth = 999 })), "no console can be in"},
		"a state inside a frame":      {welcomeTo(t, true, good, stateIn(func(s *vm.State) { s.Phase = vm.InFrame })), "not between two frames"},
		"pads far ahead":              {append(welcomeTo(t, true, good, nil), padsUpTo(100)...), string(ErrFlood)},
		"news of no kind":             {append(welcomeTo(t, false, good, nil), encode(newsMessage{numNews})), string(errMalformed)},
		"frames without end":          {append(welcomeTo(t, false, good, nil), slices.Repeat(encodeAll(make(framesMessage, 800)), 1400)...), "too fast"},
	} {
		t.Run(name, func(t *testing.T) {
			err := guestOf(t, test.messages).Err()
			expectError(t, err, test.want)
			if err != nil && len(err.Error()) > 400 {
				t.Errorf("the error has %d bytes", len(err.Error()))
			}
		})
	}
}

// The bytes are those in docs/online.md. If they change, so must Version.
func TestMessagesKeepTheirLayout(t *testing.T) {
	const eight = "\x02\x01\x00\x00\x00\x00\x00\x00"
	const ten = "\x10\x00\xff\xff\x03\x00\x01\x00\x35\x00"
	input := vm.PlayerInput{Buttons: isa.BtnA, Pointer: vm.Pointer{X: -1, Y: 3, Buttons: isa.PointerLeft}, Order: 0x35}
	for want, m := range map[string]message{
		"\x00":   keepaliveMessage{},
		"\x02no": byeMessage("no"),
		"\x03\x01\x02\x00\x00\x00\x03\x00\x00\x00": welcomeMessage{true, 2, 3},
		"\x04ab": partMessage("ab"),
		"\x05" + eight + strings.Repeat("\xff", 8): pulseMessage{258, -1},
		"\x06" + eight + ten + "\xfe":              padMessage{258, input, -2},
		"\x07" + ten + strings.Repeat("\x00", 10):  framesMessage{{0: input}},
		"\x08" + eight + eight:                     checkMessage{258, 258},
		"\x09" + eight:                             stopMessage{258},
		"\x0a" + eight + eight:                     endMessage{258, 258},
		"\x0b\x05\x00\x00\x00":                     mismatchMessage{5},
		"\x0c\x02":                                 newsMessage{SeatFree},
	} {
		if back, err := decode([]byte(want)); string(encode(m)) != want || err != nil || string(encode(back)) != want {
			t.Errorf("%T is %q, not %q, and comes back as %v, %v", m, encode(m), want, back, err)
		}
	}
	if hello, err := ReadHello([]byte("\x01\x02\x00" + eight + "CODE")); hello != (Hello{258, "CODE"}) || err != nil {
		t.Errorf("a hello gives %v, %v", hello, err)
	}
	_, err := ReadHello([]byte("\x01\x01\x00CODE"))
	expectError(t, err, "the host speaks version 2 of the protocol, and you version 1")
}

// FuzzMessages sends a host and both kinds of guest any messages. Each must come to an end.
func FuzzMessages(f *testing.F) {
	separator := []byte{0xA5, 0x5A}
	f.Add(bytes.Join(append(padsUpTo(8), encodeAll(stopMessage{8}, endMessage{8, 0}, mismatchMessage{1}, partMessage("x"))...), separator))
	f.Add(bytes.Join(encodeAll(make(framesMessage, 40), checkMessage{30, 0}, pulseMessage{1, 1}, newsMessage{GuestLost}, endMessage{40, 0}), separator))
	game := &timeline.Recording{Cartridge: nettest.Sketch().Stripped()}
	seated, watching := welcomeTo(f, true, game, nil), welcomeTo(f, false, game, nil)
	f.Fuzz(func(t *testing.T, data []byte) {
		messages := bytes.Split(data, separator)
		_, _ = ReadHello(data)
		CodeIn(string(data))
		guestOf(t, messages)
		guestOf(t, slices.Concat(seated, messages))
		guestOf(t, slices.Concat(watching, messages))
		w := newWorld(t, calm, make([]vm.Pads, 1), NoEnd)
		guest := w.connectWith(Ticket(len(data) % 2))
		for _, message := range messages {
			guest.Send(message)
		}
		w.wait(time.Second)
		w.until(func() bool { return w.host.Over() || w.host.Waiting() })
	})
}

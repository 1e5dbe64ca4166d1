package netplay

import (
	"errors"
	"math"
	"math/rand/v2"
	"regexp"
	"testing"
	"time"

	"kocka/test/nettest"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

func TestTheShownConsoleIsTheBestGuess(t *testing.T) {
	for seed := range uint64(10) {
		random, seat := rand.New(rand.NewPCG(seed, 0)), int(seed%2)
		script := nettest.Mash(seed, 150)
		script[100][0], script[100][1] = isa.BtnStart, isa.BtnStart // for pad 1, a fault until pad 2 is heard
		r, err := NewRollback(nettest.PlayAlone(duel, duelBoot, nil, nil), seat)
		if err != nil {
			t.Fatal(err)
		}
		for played, heard := 0, 0; played < len(script); {
			for range random.IntN(2) * random.IntN(5) {
				if heard < min(played+MaxRollback, len(script)) {
					r.Hear(vm.PlayerInput{Buttons: script[heard][1-seat]})
					heard++
				}
			}
			if !r.full() {
				r.Press(vm.PlayerInput{Buttons: script[played][seat]})
				played++
			}
			for _, ran := r.Confirm(); ran; _, ran = r.Confirm() {
			}
			if depth := r.Show(); depth > MaxRollback {
				t.Fatalf("seed %d: a rollback of %d frames", seed, depth)
			}
			guess := append([]vm.Pads(nil), script[:played]...)
			for frame := heard; frame < played; frame++ {
				guess[frame][1-seat] = 0
				if heard > 0 {
					guess[frame][1-seat] = script[heard-1][1-seat]
				}
			}
			if r.shown.State != nettest.PlayAlone(duel, duelBoot, guess, nil).Machine.State {
				t.Fatalf("seed %d: with %d pads played and %d heard, the shown console is wrong", seed, played, heard)
			}
		}
	}
}

func TestTenMinutesInBadWeather(t *testing.T) {
	const frames = 10 * 60 * isa.FramesPerSecond
	w := newWorld(t, nettest.Bad, nettest.Mash(1, frames), frames)
	guest, early := w.join(NoEnd), w.join(NoEnd)
	w.wait(5 * time.Minute)
	late := w.join(NoEnd)
	w.wait(5 * time.Second)
	if behind := w.host.Confirmed().Machine.Frame - late.Shown().Frame; behind > 30 {
		t.Errorf("a late watcher is %d frames behind", behind)
	}
	if status := w.host.Status(); !regexp.MustCompile(`^ping \d+ ms, 2 watching$`).MatchString(status) {
		t.Errorf("the host's status is %q", status)
	}
	w.finish()
	w.expectEnd(frames, w.members[0], guest, early, late)
	for _, player := range w.members[:2] {
		if stats := player.Stats(); stats.Rollbacks < frames/20 || stats.Deepest != MaxRollback {
			t.Errorf("a player has had %+v", stats)
		}
	}
	// The stalls take a tenth of the time. Little more may be lost.
	if most := frames * frameTime * 115 / 100; w.elapsed > most {
		t.Errorf("the game took %v, more than %v", w.elapsed, most)
	}
}

func TestPointersAndTheOrderOfPressesRollBack(t *testing.T) {
	const frames = 900
	alone := nettest.Scribble(1, frames)
	w := newWorldOf(t, nettest.Sketch(), vm.Boot{}, nettest.Bad, frames)
	w.input = alone.Log().InputAt
	guest := w.join(NoEnd)
	w.wait(5 * time.Second)
	w.join(NoEnd) // this watcher gets the canvas in a state
	w.finish()
	for i, m := range w.members {
		if m.Err() != nil || m.Shown().State != alone.Machine.State {
			t.Errorf("member %d ends in another state than one console (%v)", i, m.Err())
		}
	}
	if stats := guest.Stats(); stats.Rollbacks < frames/10 {
		t.Errorf("the guest has had %+v", stats)
	}
}

func TestAPointerThatNobodyReadsCostsNoRollback(t *testing.T) {
	w := newWorld(t, calm, make([]vm.Pads, 120), 120)
	w.input = func(frame uint64) vm.Input {
		return vm.Input{Pointers: [2]vm.Pointer{1: {X: int16(frame)}}, Order: [2]vm.PressOrder{1: 0x21}}
	}
	w.join(NoEnd)
	w.finish()
	w.expectEnd(120, w.members...)
	if stats := w.host.Stats(); stats.Rollbacks > 0 {
		t.Errorf("the host has had %+v", stats)
	}
}

func TestClocksAreKeptTogether(t *testing.T) {
	for _, guestSpeed := range []float64{1, 1.02, 0.98, 59.94 / 60} {
		w := newWorld(t, nettest.Weather{RoundTrip: 100 * time.Millisecond, Jitter: 30 * time.Millisecond}, nettest.Mash(2, 600), NoEnd)
		host, guest := w.members[0], w.join(NoEnd)
		guest.period = time.Duration(float64(frameTime) / guestSpeed)
		w.wait(5 * time.Second)
		host.satOut, guest.satOut = 0, 0
		for range 60 {
			w.wait(time.Second)
			if skew := int(host.Shown().Frame - guest.Shown().Frame); skew < -2 || skew > 2 {
				t.Fatalf("at speed %v, the host is %d frames ahead", guestSpeed, skew)
			}
		}
		if needed, satOut := int(math.Abs(guestSpeed-1)*3600), host.satOut+guest.satOut; satOut > needed+3 {
			t.Errorf("at speed %v, %d frames were sat out, where %d were needed", guestSpeed, satOut, needed)
		}
	}
}

func TestPlayIsSmoothAtAPingOf200(t *testing.T) {
	w := newWorld(t, nettest.Weather{RoundTrip: 200 * time.Millisecond}, nettest.Mash(2, 600), NoEnd)
	host, guest := w.members[0], w.join(NoEnd)
	w.wait(5 * time.Second)
	host.satOut, guest.satOut = 0, 0
	w.wait(time.Minute)
	if host.satOut+guest.satOut > 0 {
		t.Errorf("the host has waited for %d frames, and the guest for %d", host.satOut, guest.satOut)
	}
}

func TestPingLeavesOutTheWaitForATick(t *testing.T) {
	w := newWorld(t, calm, nettest.Mash(3, 600), NoEnd)
	w.join(NoEnd)
	w.join(NoEnd)
	w.wait(2 * time.Second)
	for i, want := range []string{"ping 100 ms, 1 watching", "ping 100 ms", "watching, ping 100 ms"} {
		if got := w.members[i].Status(); got != want {
			t.Errorf("the status of member %d is %q, not %q", i, got, want)
		}
	}
}

func TestEndings(t *testing.T) {
	both := func(buttons isa.Buttons) vm.Pads { return vm.Pads{buttons, buttons} }
	for name, test := range map[string]struct {
		hostLast, guestLast uint64
		atFrame100          vm.Pads
		frames              int
	}{
		"the host's limit":              {200, NoEnd, vm.Pads{}, 200},
		"the guest's limit":             {NoEnd, 121, vm.Pads{}, 121},
		"the lower limit":               {203, 200, vm.Pads{}, 200},
		"no frames":                     {0, NoEnd, vm.Pads{}, 0},
		"a halt":                        {NoEnd, NoEnd, both(isa.BtnSelect), 101},
		"a fault":                       {NoEnd, NoEnd, vm.Pads{isa.BtnStart, 0}, 101},
		"a fault that was only guessed": {200, NoEnd, both(isa.BtnStart), 200},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, calm, nettest.Mash(4, 300), test.hostLast)
			w.script[100] = test.atFrame100
			w.join(test.guestLast)
			w.join(NoEnd)
			w.finish()
			w.expectEnd(test.frames, w.members...)
		})
	}
}

func TestLeavingEndsEveryConsoleAtOneFrame(t *testing.T) {
	for _, leavers := range [][]int{{0}, {1}, {0, 1}} {
		w := newWorld(t, nettest.Bad, nettest.Mash(5, 300), NoEnd)
		w.join(NoEnd)
		w.join(NoEnd)
		w.wait(2 * time.Second)
		for _, leaver := range leavers {
			w.members[leaver].Leave()
		}
		w.finish()
		w.expectEnd(int(w.host.Shown().Frame), w.members...)
	}
}

func TestAWatcherStopsAtItsOwnLimit(t *testing.T) {
	w := newWorld(t, calm, nettest.Mash(5, 300), 300)
	guest, watcher := w.join(NoEnd), w.join(77)
	w.finish()
	w.expectEnd(300, w.members[0], guest)
	w.expectEnd(77, watcher)
	w.expectNote("a watcher has left")
}

func TestALostPeerIsReportedWithinFiveSeconds(t *testing.T) {
	w := newWorld(t, calm, nettest.Mash(6, 300), NoEnd)
	guest, watcher := w.join(NoEnd), w.join(NoEnd)
	w.wait(2 * time.Second)
	guest.link.cut()
	watcher.link.cut()
	w.wait(time.Second)
	if status := guest.Status(); status != "waiting for the host" {
		t.Errorf("the guest's status is %q", status)
	}
	w.wait(3500 * time.Millisecond)
	expectError(t, w.host.Err(), "the guest is lost")
	expectError(t, guest.Err(), "the host is lost")
	expectError(t, watcher.Err(), "the host is lost")
	// The host had guessed 8 frames further, but none of that may stay.
	frames := int(w.host.Shown().Frame)
	if w.host.Shown().State != nettest.PlayAlone(duel, duelBoot, w.script[:frames], nil).Machine.State {
		t.Error("the host's last state is not a confirmed one")
	}
}

func TestAnotherGuestTakesUpTheGame(t *testing.T) {
	w := newWorld(t, calm, nettest.Mash(7, 900), 900)
	w.host.Stay = true
	first, watcher := w.join(NoEnd), w.join(NoEnd)
	w.wait(2 * time.Second)
	first.link.cut()
	w.until(w.host.Waiting)
	second := w.join(300)
	w.until(second.Over)
	w.until(w.host.Waiting)
	third := w.join(NoEnd)
	w.finish()
	w.expectEnd(300, second)
	w.expectEnd(900, w.members[0], watcher, third)
	w.expectNote("the guest is lost: nothing has come for 4s; pad 2 is free")
	w.expectNote("the guest has left; pad 2 is free")
}

func TestAMismatchLeavesBothRecordings(t *testing.T) {
	for _, test := range []struct{ corrupted, last, found uint64 }{{100, NoEnd, 120}, {100, 110, 110}} {
		w := newWorld(t, calm, nettest.Mash(8, 300), test.last)
		guest := w.join(NoEnd)
		guest.link.tamper = func(data []byte) []byte {
			m, _ := decode(data)
			if pad, ok := m.(padMessage); ok && pad.Frame == test.corrupted {
				pad.Buttons ^= isa.BtnB
				return encode(pad)
			}
			return data
		}
		w.finish()
		atHost, _ := errors.AsType[*Mismatch](w.host.Err())
		atGuest, _ := errors.AsType[*Mismatch](guest.Err())
		if atHost == nil || atGuest == nil || atHost.Frame != test.found || atGuest.Frame != test.found {
			t.Fatalf("the game ends with %v and %v, not with a mismatch at frame %d", w.host.Err(), guest.Err(), test.found)
		}
		if atHost.Own.Checksum != atGuest.Other.Checksum || atHost.Other.Checksum != atGuest.Own.Checksum || atHost.Own.Checksum == atHost.Other.Checksum {
			t.Error("the players do not have each other's recordings")
		}
		for _, r := range []*timeline.Recording{atHost.Other, atGuest.Other} {
			replay, err := timeline.Open(r)
			if err != nil {
				t.Fatal(err)
			}
			replay.Seek(r.End)
			if r.End.Frame != test.found || r.Verify(replay.Machine) != nil {
				t.Errorf("a recording ends at frame %d: %v", r.End.Frame, r.Verify(replay.Machine))
			}
		}
	}
}

func TestAWatcherThatDiffersStopsAlone(t *testing.T) {
	w := newWorld(t, calm, nettest.Mash(9, 300), 300)
	guest, watcher := w.join(NoEnd), w.join(NoEnd)
	w.wait(time.Second)
	watcher.Confirmed().Machine.Mem[0x7000] ^= 1
	w.finish()
	w.expectEnd(300, w.members[0], guest)
	expectError(t, watcher.Err(), "the consoles differ at frame 60")
}

package netplay

import (
	"slices"
	"testing"
	"time"

	"kocka/test/nettest"
)

func TestAPlayerWhoReloadsKeepsTheSeat(t *testing.T) {
	for name, test := range map[string]struct {
		vanish func(*wire)
		away   time.Duration
		news   []News
	}{
		"the connection closes":       {(*wire).Close, 20 * time.Second, []News{SeatKept, SeatTaken}},
		"the connection falls silent": {(*wire).cut, 20 * time.Second, []News{SeatKept, SeatTaken}},
		"the host has not noticed":    {(*wire).cut, time.Second, []News{SeatTaken}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, calm, nettest.Mash(1, 400), 400)
			before, early := w.joinWith(7, NoEnd), w.join(NoEnd)
			w.wait(2 * time.Second)
			test.vanish(before.link)
			w.wait(test.away / 2)
			late := w.joinWith(8, NoEnd)
			w.wait(test.away / 2)
			after := w.joinWith(7, NoEnd)
			w.finish()
			w.expectEnd(400, w.members[0], early, late, after)
			if after.Game.(*Guest).Watching() || !late.Game.(*Guest).Watching() {
				t.Error("another guest has taken the seat")
			}
			for _, watcher := range []*member{early, late} {
				if !slices.EqualFunc(watcher.notes, test.news, func(note string, news News) bool { return note == news.String() }) {
					t.Errorf("a watcher is told %q, not %q", watcher.notes, test.news)
				}
			}
		})
	}
}

func TestAKeptSeatIsGivenUpInTime(t *testing.T) {
	for _, stay := range []bool{false, true} {
		w := newWorld(t, calm, nettest.Mash(1, 400), 400)
		w.host.Stay = stay
		guest, watcher := w.joinWith(7, NoEnd), w.join(NoEnd)
		w.wait(2 * time.Second)
		guest.link.Close()
		w.wait(seatKeptFor + time.Second)
		if !stay {
			expectError(t, w.host.Err(), "it has not come back within 30s")
			expectError(t, watcher.Err(), "the player of pad 2 is lost")
			continue
		}
		if status := watcher.Status(); status != "watching, pad 2 is free" {
			t.Errorf("the watcher's status is %q", status)
		}
		next := w.joinWith(8, NoEnd)
		w.finish()
		w.expectEnd(400, w.members[0], watcher, next)
	}
}

func TestAWatcherIsToldWhyTheGameEnds(t *testing.T) {
	for want, end := range map[News]func(host, guest *member){
		HostQuit:      func(host, _ *member) { host.Leave() },
		GuestQuit:     func(_, guest *member) { guest.Leave() },
		GuestLost:     func(_, guest *member) { guest.link.cut() },
		PlayersDiffer: func(_, guest *member) { guest.Confirmed().Machine.Mem[0x7000] ^= 1 },
	} {
		w := newWorld(t, calm, nettest.Mash(1, 400), NoEnd)
		guest, watcher := w.join(NoEnd), w.join(NoEnd)
		w.wait(time.Second)
		end(w.members[0], guest)
		w.finish()
		if got := watcher.Game.(*Guest).News(); got != want || (watcher.Err() == nil) != (w.host.Err() == nil) {
			t.Errorf("the watcher hears %q, not %q, and ends with %v where the host has %v", got, want, watcher.Err(), w.host.Err())
		}
	}
}

func TestACodeIsFoundInWhateverIsPasted(t *testing.T) {
	for _, text := range []string{
		"RXWGUA3ILU7K", " rxwgua3ilu7k\n", "#RXWGUA3ILU7K", "RXWGUA3ILU7K%20", "`RXWGUA3ILU7K`.", "the code is RXWGUA3ILU7K",
		"http://192.168.1.20:1984/#RXWGUA3ILU7K", "<https://example.org/a/#RXWGUA3ILU7K>, see you", "http://h/%23RXWGUA3ILU7K",
		"kocka join 192.168.1.20:1984 --code RXWGUA3ILU7K or in a browser", "kocka join --code=RXWGUA3ILU7K h:1984",
	} {
		if got := CodeIn(text); got != "RXWGUA3ILU7K" {
			t.Errorf("the code in %q is %q", text, got)
		}
	}
}

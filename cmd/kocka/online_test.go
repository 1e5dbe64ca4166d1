package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"kocka/internal/runner/launch"
	"kocka/internal/runner/savefile"
	"kocka/test/harness"
	"kocka/test/nettest"
	"kocka/vm"
	"kocka/vm/isa"
)

func startGuest(t *testing.T, address, code string, args ...string) *nettest.Process {
	return nettest.Start(t, "kocka", append([]string{"join", address, "--code", code, "--headless"}, args...)...)
}

// Two players and a watcher come to the state of one console, and in
// truth roll back. With KOCKA_PROVE=1 the game lasts ten minutes of console time.
func TestVersusThroughABadNetwork(t *testing.T) {
	t.Parallel()
	frames, weather := 600, nettest.Bad
	if harness.Proving() {
		frames = 10 * 60 * isa.FramesPerSecond
	} else {
		weather.StallEvery = 3 * weather.Stall
	}
	alone, tally := nettest.Versus(frames)
	if tally.Pieces < frames/30 {
		t.Fatalf("%d frames hold too little play: %+v", frames, tally)
	}
	_, recording := nettest.Files(t, alone)
	both := []string{"--frames", strconv.Itoa(frames), "--replay", recording}
	host, address, code := nettest.Host(t, "kocka", append(both, nettest.VersusArgs...)...)
	relay := nettest.NewRelay(t, address, weather)
	guest := startGuest(t, relay.Address, code, both...)
	host.Await(&host.Err, "a guest plays pad 2")
	watcher := startGuest(t, relay.Address, code)

	for name, p := range map[string]*nettest.Process{"host": host, "guest": guest, "watcher": watcher} {
		if got, want := p.Finish(0), nettest.Checksum(alone); got != want {
			t.Errorf("the %s ends in %s, and one console in %s", name, got, want)
		}
	}
	for _, player := range []*nettest.Process{host, guest} {
		t.Log(player.Await(&player.Err, `\d+ frames, ping \d{2,} ms, [1-9]\d* rollbacks of up to [5-8] frames`)[0])
	}
	t.Logf("after %+v, all end in %s", tally, nettest.Checksum(alone))
}

func TestOnlyConfirmedFramesLeaveTheConsole(t *testing.T) {
	t.Parallel()
	script := nettest.Mash(1, 200)
	script[50] = vm.Pads{isa.BtnStart, isa.BtnStart} // the host will guess a fault
	script[199] = vm.Pads{isa.BtnSelect, isa.BtnSelect}
	var printed bytes.Buffer
	alone := nettest.PlayAlone(nettest.Duel(), vm.Boot{Seed: 9, Clock: 600_000, Arg: "x"}, script, &printed)
	cartridge, recording := nettest.Files(t, alone)

	host, address, code := nettest.Host(t, "kocka", cartridge, "--seed", "9", "--clock", "600000", "--arg", "x", "--replay", recording, "--save", "duel.sav")
	invitation := host.Out.String()
	relay := nettest.NewRelay(t, address, nettest.Weather{RoundTrip: nettest.Bad.RoundTrip / 4})
	guest := nettest.Start(t, "kocka", "join", "http://"+relay.Address+"/#"+code, "--headless", "--replay", recording, "--record", "guest.krec")
	host.Finish(7)
	guest.Finish(7)

	want := printed.String() + "\n" + nettest.Checksum(alone) + "\n"
	if host.Out.String() != invitation+want || guest.Out.String() != want {
		t.Errorf("the host prints\n%s\nand the guest\n%s\nnot\n%s", &host.Out, &guest.Out, want)
	}
	if save, err := savefile.Read(filepath.Join(host.Dir, "duel.sav")); err != nil || !bytes.Equal(save.Data[:], alone.Machine.SaveData()) {
		t.Errorf("the host's save is not that of one console: %v", err)
	}
	if left, _ := os.ReadDir(guest.Dir); len(left) != 1 {
		t.Errorf("the guest has written %v", left)
	}
	nettest.Start(t, "kocka", "run", "--headless", "--replay", filepath.Join(guest.Dir, "guest.krec")).Finish(7)
}

// startEndlessGame returns once both players have printed, which they do when A is pressed.
func startEndlessGame(t *testing.T) (host, guest *nettest.Process, relay *nettest.Relay) {
	cartridge, recording := nettest.Files(t, nettest.PlayAlone(nettest.Duel(), vm.Boot{}, []vm.Pads{{0, isa.BtnA}}, nil))
	host, address, code := nettest.Host(t, "kocka", cartridge)
	relay = nettest.NewRelay(t, address, nettest.Weather{RoundTrip: nettest.Bad.RoundTrip})
	guest = startGuest(t, relay.Address, code, "--replay", recording, "--frames", "1000000000")
	host.Await(&host.Out, `\n\d+ `)
	guest.Await(&guest.Out, `\d+ `)
	return host, guest, relay
}

func TestACutConnectionEndsBothPlayers(t *testing.T) {
	t.Parallel()
	host, guest, relay := startEndlessGame(t)
	relay.Cut()
	host.Finish(1)
	guest.Finish(1)
	host.Await(&host.Err, "the guest is lost: nothing has come for 4s")
	guest.Await(&guest.Err, "the host is lost: nothing has come for 4s")
}

func TestAWatcherFailsWhenAPlayerIsLost(t *testing.T) {
	t.Parallel()
	host, guest, relay := startEndlessGame(t)
	watcher := startGuest(t, relay.Address, host.Await(&host.Out, `--code (\S+)`)[1])
	watcher.Await(&watcher.Err, "you are watching")
	guest.Process.Kill()
	watcher.Finish(1)
	watcher.Await(&watcher.Err, "the player of pad 2 is lost")
}

func TestAKilledHostEndsItsGuest(t *testing.T) {
	t.Parallel()
	host, guest, _ := startEndlessGame(t)
	host.Process.Kill()
	guest.Finish(1)
	guest.Await(&guest.Err, "the host is lost: the connection was closed")
}

func TestAnInterruptEndsBothAtOneFrame(t *testing.T) {
	t.Parallel()
	host, guest, _ := startEndlessGame(t)
	guest.Process.Signal(os.Interrupt)
	if atHost, atGuest := host.Finish(0), guest.Finish(launch.StatusInterrupted); atHost != atGuest {
		t.Errorf("the host ends in %s, and the guest in %s", atHost, atGuest)
	}
	host.Await(&host.Err, "the other player has ended the game")
}

func TestAWrongCodeGetsNothing(t *testing.T) {
	t.Parallel()
	cartridge, _ := nettest.Files(t, nettest.PlayAlone(nettest.Duel(), vm.Boot{}, nil, nil))
	host, address, code := nettest.Host(t, "kocka", cartridge, "--frames", "10")
	stranger := startGuest(t, address, "WRONG")
	if last := stranger.Finish(1); last != "" || !strings.Contains(stranger.Err.String(), "the code is wrong") {
		t.Errorf("a stranger gets %q and %q", last, &stranger.Err)
	}
	// A guest that wants more frames than the host gives has failed.
	guest := startGuest(t, address, code, "--frames", "20")
	if host.Finish(0) != guest.Finish(1) {
		t.Error("the players end in different states")
	}
	guest.Await(&guest.Err, "the game has had only 10 of its 20 frames")
}

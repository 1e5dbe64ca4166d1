package web

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"kocka/internal/netplay"
	"kocka/internal/netplay/socket"
	"kocka/test/browser"
	"kocka/test/harness"
	"kocka/test/nettest"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// linkTo returns a host's link under a name that is not a secure context.
func linkTo(address, code string) string {
	return fmt.Sprintf("http://%s/#%s", strings.Replace(address, "127.0.0.1", browser.PlainHost, 1), code)
}

// visit opens a host's link, and waits until it can join.
func (b *tab) visit(address, code string) {
	b.Helper()
	b.Navigate(linkTo(address, code))
	b.awaitText("Online game")
}

func (b *tab) pressJoin() { b.Click("#panel-button") }

// With KOCKA_PROVE=1 the game lasts a minute of console time.
func TestVersusAgainstChromium(t *testing.T) {
	frames, weather := 300, nettest.Bad
	if harness.Proving() {
		frames = 60 * isa.FramesPerSecond
	} else {
		weather.StallEvery = 4 * weather.Stall
	}
	script, _ := nettest.Versus(frames)
	_, recording := nettest.Files(t, script)
	host, address, code := nettest.Host(t, kocka(t), append([]string{"--frames", strconv.Itoa(frames), "--replay", recording, "--record", "game.krec"}, nettest.VersusArgs...)...)
	b := newChromiumTab(t)
	b.visit(nettest.NewRelay(t, address, weather).Address, code)
	b.Photograph("lobby")
	b.pressJoin()
	b.awaitText("You play pad 2")
	b.Await(`/^ping \d+ ms$/.test(element("status").innerText)`)
	at := func(name string) isa.Addr { return nettest.AddressOf(nettest.Tetris(), name) }
	for keys := 0; evaluate[bool](b, `element("panel").hidden`); keys++ {
		key := []string{"ArrowLeft", "KeyX", "Space", "ArrowRight", "ArrowRight", "Space"}[keys%6]
		if evaluate[bool](b, "kocka.word(%d) + kocka.word(%d) > 0", at("p1.over"), at("p2.over")) {
			key = []string{"KeyP", "ArrowDown", "ArrowDown", "ArrowDown"}[keys%4] // the next round
		}
		b.Press(key)
		b.Await(`kocka.frame() >= %d || !element("panel").hidden`, evaluate[int](b, "kocka.frame()")+8)
	}
	b.awaitText("The host has ended the game")
	b.Photograph("ended")
	if strings.Contains(b.Text(), evaluate[string](b, "kocka.checksum()")) {
		t.Error("a guest is shown a checksum")
	}
	if inBrowser, native := evaluate[string](b, "kocka.checksum()"), host.Finish(0); inBrowser != native {
		t.Errorf("the browser ends in %s, and the host in %s", inBrowser, native)
	}
	played, err := timeline.ReadFile(filepath.Join(host.Dir, "game.krec"))
	b.Check(err)
	replay, err := timeline.Open(played)
	b.Check(err)
	locks := 0
	for replay.InPast() {
		before := replay.Machine.Word(at("p2.pieces"))
		replay.RunFrame(vm.Pads{})
		if replay.Machine.Word(at("p2.pieces")) > before {
			locks++
		}
	}
	if locks == 0 || played.End.Frame != uint64(frames) {
		t.Errorf("in %d frames, the host has seen the browser lock %d pieces", played.End.Frame, locks)
	}
	t.Logf("the browser has locked %d pieces; the host says: %s", locks, &host.Err)
}

func TestABrowserNeedsTheCodeAndTrustsNoText(t *testing.T) {
	host, address, code := nettest.Host(t, kocka(t), fileOf(t, marked()))
	host.Await(&host.Out, "http://"+address+"/#"+code+"\n")
	response, err := http.Get("http://" + address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), `"game":null`) || strings.Contains(string(page), "owned") || strings.Contains(string(page), code) {
		t.Error("the page that anyone may fetch holds something of the game")
	}

	b := newPhone(t)
	b.visit(address, "WRONG")
	b.pressJoin()
	b.awaitText("the code is wrong")
	b.Photograph("wrong-code")

	// A new link in the same tab brings its code.
	b.Do(`location.hash = "NEW"`)
	b.Await(`element("code").value === "NEW"`)

	// So does a whole link in the field.
	b.Do(`element("code").select(); document.execCommand("insertText", false, %q)`, linkTo(address, strings.ToLower(code)))
	b.pressJoin()
	b.awaitText("You play pad 2")
	b.expectMarkupAsText()

	// A hidden page gets no refreshes, and must play on without them.
	b.Do(`requestAnimationFrame = () => {}`)
	b.Press("KeyX")
	b.Await("kocka.word(%d) === 1 && kocka.frame() > %d", isa.Save, evaluate[int](b.tab, "kocka.frame()")+30)
	if stored := evaluate[int](b.tab, "localStorage.length"); stored != 0 {
		t.Errorf("a guest has stored %d things", stored)
	}
	host.Process.Kill()
	b.awaitText("The host is lost")
}

func TestABrowserWatchesFromTheMiddle(t *testing.T) {
	cartridge, recording := nettest.Files(t, nettest.PlayAlone(duel, vm.Boot{}, nettest.Mash(1, 100_000), nil))
	host, address, code := nettest.Host(t, kocka(t), cartridge, "--replay", recording)
	b := newChromiumTab(t)
	b.visit(address, code)
	guest := nettest.Start(t, kocka(t), "join", nettest.NewRelay(t, address, nettest.Weather{RoundTrip: nettest.Bad.RoundTrip}).Address, "--code", code, "--headless", "--replay", recording)
	guest.Await(&guest.Out, `\d+ `)
	b.pressJoin()
	b.awaitText("watching, ping")
	b.Await("kocka.frame() > %d", evaluate[int](b, "kocka.frame()")+60)
	host.Process.Signal(os.Interrupt)
	b.awaitText("The host has ended the game")
	if inBrowser, native := evaluate[string](b, "kocka.checksum()"), guest.Finish(0); inBrowser != native {
		t.Errorf("the browser ends in %s, and the guest in %s", inBrowser, native)
	}
}

func TestAGuestReloadsBehindABadNetwork(t *testing.T) {
	inBrowsers(t, func(b *tab) {
		host, address, code := nettest.Host(b.TB, kocka(b.TB), fileOf(b.TB, duel))
		weather := nettest.Bad
		weather.StallEvery = 5 * weather.Stall
		link := linkTo(nettest.NewRelay(b.TB, address, weather).Address, code)
		b.Navigate(link)
		b.awaitText("Online game")
		b.Press("Enter")
		b.awaitText("You play pad 2")
		b.pressA(1)
		host.Await(&host.Out, `\n\d+ `)

		// Whoever comes while the guest is away only watches.
		b.Navigate("about:blank")
		host.Await(&host.Err, "pad 2 is kept")
		watcher := nettest.Start(b.TB, kocka(b.TB), "join", address, "--code", link, "--headless")
		watcher.Await(&watcher.Err, "you are watching")
		b.Navigate(link)
		b.awaitText("You play pad 2")
		b.pressA(2)
		host.Await(&host.Out, `\n\d+ \d+ `)

		b.Reload()
		b.awaitText("You play pad 2")
		b.pressA(3)
		host.Process.Signal(os.Interrupt)
		b.awaitText("The host has ended the game")
		if inBrowser, native := evaluate[string](b, "kocka.checksum()"), watcher.Finish(0); inBrowser != native {
			b.Errorf("the browser ends in %s, and the watcher in %s", inBrowser, native)
		}
		watcher.Await(&watcher.Err, "(?s)pad 2 is away.*a guest plays pad 2.*the host has ended the game")
	})
}

func TestAWatcherIsOfferedAFreePad(t *testing.T) {
	host, address, code := nettest.Host(t, kocka(t), fileOf(t, duel))
	b := newChromiumTab(t)
	b.visit(address, code)

	// This guest takes pad 2, but goes before it has played.
	parsed, err := socket.ParseAddress(address)
	b.Check(err)
	link, _, err := socket.Dial(t.Context(), parsed)
	b.Check(err)
	netplay.NewGuest(time.Now(), link, netplay.Hello{Code: code}, netplay.Options{})
	host.Await(&host.Err, "a guest plays pad 2")
	b.pressJoin()
	b.awaitText("you are watching")
	link.Close()
	b.awaitText("Play pad 2")
	b.Photograph("free-pad")
	b.pressJoin()
	b.awaitText("You play pad 2")
	b.pressA(1)

	b.Press("F1")
	b.awaitText("An online game cannot be paused")
	if text := b.Text(); strings.Contains(text, "Esc") {
		t.Errorf("the help offers a pause: %q", text)
	}
}

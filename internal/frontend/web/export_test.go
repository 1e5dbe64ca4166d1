package web

import (
	"bytes"
	"errors"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"kocka/cart"
	"kocka/internal/frontend/player/controls"
	"kocka/test/nettest"
	"kocka/vm"
	"kocka/vm/isa"
)

var (
	duel = nettest.Duel()
	// bothSelect halts it.
	bothSelect = vm.Pads{isa.BtnSelect, isa.BtnSelect}
)

func fileOf(t testing.TB, c *cart.Cartridge) string {
	file, _ := nettest.Files(t, nettest.PlayAlone(c, vm.Boot{}, nil, nil))
	return file
}

func TestABuildWithoutTheEngineSaysHowToGetIt(t *testing.T) {
	if _, err := render(fstest.MapFS{}, false); !errors.Is(err, ErrNotBuilt) || !strings.Contains(err.Error(), "`make`") {
		t.Errorf("the error is %v", err)
	}
}

func TestTetrisPlaysFromOneSmallPage(t *testing.T) {
	t.Parallel()
	path := export(t, "tetris", "--arg", "marathon")
	if file, err := os.ReadFile(path); err != nil || len(file) > 2176<<10 {
		t.Errorf("the page has %d bytes, over 2,176 KiB (%v)", len(file), err)
	}
	var served nettest.Text
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		served.Write([]byte(r.URL.Path + "\n"))
		http.ServeFile(w, r, path)
	}))
	defer server.Close()

	b, tetris := newChromiumTab(t), nettest.Tetris()
	b.Navigate(server.URL + "/game.html")
	for locked := 1; locked <= 4; locked++ {
		b.Await("kocka.word(%d)", nettest.AddressOf(tetris, "p1.piece"))
		b.Press("KeyX", "ArrowLeft", "Space")
		b.Await("kocka.word(%d) === %d", nettest.AddressOf(tetris, "p1.pieces"), locked)
	}
	requests := b.Requests()
	if served.String() != "/game.html\n" || len(requests) != 1 || requests[0] != server.URL+"/game.html" {
		t.Errorf("the page has asked for\n%s\nand the server has served\n%s", requests, &served)
	}
}

func TestARecordedGameEndsAsOnTheNativeConsole(t *testing.T) {
	t.Parallel()
	native := nettest.PlayAlone(nettest.Tetris(), vm.Boot{Seed: 1<<63 + 7, Arg: "marathon"}, nettest.Mash(1, 3600), nil)
	_, recording := nettest.Files(t, native)
	path := export(t, "--replay", recording)
	inBrowsers(t, func(b *tab) {
		b.Resize(1000, 600)
		b.play(path)
		b.Do("kocka.run(10000)")
		b.awaitText("as recorded")
		if got, want := evaluate[string](b, "kocka.checksum()"), nettest.Checksum(native); got != want {
			b.Errorf("the browser ends in %s, and the native console in %s", got, want)
		}
		if stored := evaluate[int](b, "localStorage.length"); stored != 0 {
			b.Errorf("a replay has stored %d things", stored)
		}

		// On the screen, each of the console's pixels is a block of just its colour.
		b.Click("#panel-close")
		b.Await(`element("screen").offsetWidth === 960`)
		screen := b.boxOf("#screen")
		shown, err := png.Decode(bytes.NewReader(b.Screenshot()))
		b.Check(err)
		var picture vm.Picture
		native.Machine.DrawWith(&picture, standardPrompts())
		want := picture.Image()
		const scale = 3
		for y := range scale * isa.ScreenHeight {
			for x := range scale * isa.ScreenWidth {
				if got := want.ColorModel().Convert(shown.At(int(screen.Left)+x, int(screen.Top)+y)); got != want.At(x/scale, y/scale) {
					b.Fatalf("at %d, %d the screen shows %v, not %v", x, y, got, want.At(x/scale, y/scale))
				}
			}
		}
	})
}

// standardPrompts are those of the default keys on a US keyboard.
func standardPrompts() *vm.Prompts {
	var labels vm.Labels
	for player, buttons := range controls.Default().Keyboard {
		for bit, keys := range buttons {
			labels[player][bit] = keys[0].Prompt("")
		}
	}
	return vm.NewPrompts(labels)
}

const markup = `</title></script><img src=x onerror="document.title='owned'"><!-- {{.}} &amp;`

// marked returns a cartridge with markup in all its texts.
func marked() *cart.Cartridge {
	c, debug := *duel, *duel.Debug
	debug.Files = slices.Clone(debug.Files)
	c.Title, c.Debug, debug.Files[0].Name = markup, &debug, markup
	return &c
}

func (b *tab) expectMarkupAsText() {
	b.Helper()
	if !evaluate[bool](b, `document.title === %[1]q && element("title").innerText === %[1]q && document.images.length === 1`, markup) {
		b.Errorf("the page's title is %q", evaluate[string](b, "document.title"))
	}
}

func TestAFaultIsShownAndTextStaysText(t *testing.T) {
	t.Parallel()
	path := export(t, fileOf(t, marked()))
	inBrowsers(t, func(b *tab) {
		b.Resize(1280, 720)
		b.play(path)
		b.Press("Enter")
		b.awaitText(markup + ":42: fault: bad address")
		b.awaitText("ld   r1, [0]")
		b.expectMarkupAsText()
		b.Photograph("fault")

		// Enter presses Restart.
		b.Press("Enter")
		b.Await(`element("panel").hidden`)
		b.Down("KeyZ")
		b.awaitPads(isa.BtnB, 0)
	})
}

func TestAHaltShowsWhatWasPrinted(t *testing.T) {
	t.Parallel()
	b := newChromiumTab(t)
	b.play(export(t, "tetris", "--arg", "<b>no</b>"))
	b.awaitText("halted with status 2")
	b.awaitText("marathon")
}

func TestExportKeepsItsInputs(t *testing.T) {
	t.Parallel()
	file := fileOf(t, duel)
	p := nettest.Start(t, kocka(t), "export", file, "-o", file)
	p.Finish(1)
	if !strings.Contains(p.Err.String(), "does not overwrite it") {
		t.Errorf("export says %q", &p.Err)
	}
	p = nettest.Start(t, kocka(t), "export", file, "--strip")
	p.Finish(0)
	if _, err := os.Stat(filepath.Join(p.Dir, "game.html")); err != nil {
		t.Error(err)
	}
}

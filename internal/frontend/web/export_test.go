package web

import (
	"bytes"
	"encoding/base64"
	"errors"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"kocka/cart"
	"kocka/internal/runner/savefile"
	"kocka/test/nettest"
	"kocka/vm"
	"kocka/vm/isa"
)

var duel = nettest.Duel()

func fileOf(t *testing.T, c *cart.Cartridge) string {
	file, _ := nettest.Files(t, nettest.PlayAlone(c, vm.Boot{}, nil, nil))
	return file
}

func TestABuildWithoutTheEngineSaysHowToGetIt(t *testing.T) {
	if _, err := render(fstest.MapFS{}, "", config{}); !errors.Is(err, ErrNotBuilt) || !strings.Contains(err.Error(), "`make`") {
		t.Errorf("the error is %v", err)
	}
}

func TestTetrisPlaysFromOneSmallPage(t *testing.T) {
	path := export(t, "tetris", "--arg", "marathon")
	if file, err := os.ReadFile(path); err != nil || len(file) > 2<<20 {
		t.Errorf("the page has %d bytes, over 2 MiB (%v)", len(file), err)
	}
	var served nettest.Text
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		served.Write([]byte(r.URL.Path + "\n"))
		http.ServeFile(w, r, path)
	}))
	defer server.Close()

	b, tetris := newTab(t), nettest.Tetris()
	b.do(chromedp.Navigate(server.URL + "/game.html"))
	for locked := 1; locked <= 4; locked++ {
		b.await("kocka.word(%d)", nettest.AddressOf(tetris, "p1.piece"))
		b.tap("KeyX", "ArrowLeft", "Space")
		b.await("kocka.word(%d) === %d", nettest.AddressOf(tetris, "p1.pieces"), locked)
	}
	if served.String() != "/game.html\n" || b.requests.String() != server.URL+"/game.html\n" {
		t.Errorf("the page has asked for\n%s\nand the server has served\n%s", &b.requests, &served)
	}
}

func TestARecordedGameEndsAsOnTheNativeConsole(t *testing.T) {
	native := nettest.PlayAlone(nettest.Tetris(), vm.Boot{Seed: 1<<63 + 7, Arg: "marathon"}, nettest.Mash(1, 3600), nil)
	_, recording := nettest.Files(t, native)
	b := newTab(t)
	b.do(chromedp.EmulateViewport(1000, 600))
	b.play(export(t, "--replay", recording))
	b.run("kocka.run(10000)")
	b.awaitText("as recorded")
	if got, want := evaluate[string](b, "kocka.checksum()"), nettest.Checksum(native); got != want {
		t.Errorf("the browser ends in %s, and the native console in %s", got, want)
	}
	if stored := evaluate[int](b, "localStorage.length"); stored != 0 {
		t.Errorf("a replay has stored %d things", stored)
	}

	// On the screen, each of the console's pixels is a block of just its colour.
	b.run(`view.hidePanel(); view.say("")`)
	shot, err := chromedp.Run(b.ctx, chromedp.Screenshot(chromedp.CSS("#screen")))
	b.check(err)
	shown, err := png.Decode(bytes.NewReader(shot))
	b.check(err)
	var picture vm.Picture
	native.Machine.Draw(&picture)
	want := picture.Image()
	const scale = 3
	if shown.Bounds().Size() != want.Rect.Size().Mul(scale) {
		t.Fatalf("the picture's size is %v", shown.Bounds().Size())
	}
	for y := range scale * isa.ScreenHeight {
		for x := range scale * isa.ScreenWidth {
			if got := want.ColorModel().Convert(shown.At(x, y)); got != want.At(x/scale, y/scale) {
				t.Fatalf("at %d, %d the screen shows %v, not %v", x, y, got, want.At(x/scale, y/scale))
			}
		}
	}
}

const markup = `</title></script><img src=x onerror="document.title='owned'"><!-- {{.}} &amp;`

// marked returns a cartridge with markup in all its texts.
func marked() *cart.Cartridge {
	c := nettest.Duel()
	c.Title, c.Debug.Files[0].Name = markup, markup
	return c
}

func (b *tab) expectMarkupAsText() {
	b.Helper()
	if !evaluate[bool](b, `document.title === %[1]q && element("title").innerText === %[1]q && document.images.length === 1`, markup) {
		b.Errorf("the page's title is %q", evaluate[string](b, "document.title"))
	}
}

func TestAFaultIsShownAndTextStaysText(t *testing.T) {
	b := newTab(t)
	b.play(export(t, fileOf(t, marked())))
	b.tap("Enter")
	b.awaitText(markup + ":42: fault: bad address")
	b.awaitText("ld   r1, [0]")
	b.expectMarkupAsText()
	b.photograph("fault")
}

func TestAHaltShowsWhatWasPrinted(t *testing.T) {
	b := newTab(t)
	b.play(export(t, "tetris", "--arg", "<b>no</b>"))
	b.awaitText("halted with status 2")
	b.awaitText("marathon")
}

func TestSaves(t *testing.T) {
	const stored = `localStorage["kocka/saves/duel"]`
	b, path := newTab(t), export(t, fileOf(t, duel))
	pressA := func(presses int) {
		t.Helper()
		b.tap("KeyX")
		b.await("kocka.word(%d) === %d", isa.Save, presses)
	}
	b.play(path)
	pressA(1)
	pressA(2)
	b.play(path)
	pressA(3)

	// Another cartridge has its own.
	other := nettest.Duel()
	other.ID = "other"
	b.play(export(t, fileOf(t, other)))
	pressA(1)

	// It is the file that the native console keeps.
	file, err := base64.StdEncoding.DecodeString(evaluate[string](b, stored))
	if data, damage := savefile.Decode(file); err != nil || damage != nil || data.Data[0] != 3 {
		t.Errorf("the stored save has %d presses: %v, %v", data.Data[0], err, damage)
	}

	b.run("%s = %[1]s.slice(0, 100)", stored)
	b.play(path)
	b.awaitText("the save is cut short")
	b.await(`Object.entries(localStorage).some(([name, text]) => name.includes("duel.damaged") && text.length === 100)`)
	pressA(1)

	file[4]++ // the version
	newer := base64.StdEncoding.EncodeToString(file)
	b.await(stored)
	b.run("%s = %q", stored, newer)
	b.play(path)
	b.awaitText("from a newer version")
	pressA(1)
	b.await("%s === %q", stored, newer)

	b.run(`localStorage.clear()`)
	b.prepare(`Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }`)
	b.play(path)
	pressA(1)
	b.awaitText("does not let this page save")
	pressA(2)
}

func TestExportKeepsItsInputs(t *testing.T) {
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

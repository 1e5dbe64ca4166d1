package web

import (
	"bytes"
	"encoding/base64"
	"errors"
	"image/png"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"kocka/internal/runner/launch"
	"kocka/test/browser"
	"kocka/test/nettest"
	"kocka/vm"
	"kocka/vm/isa"
)

var sketch = nettest.Sketch()

// awaitWord waits until a variable of sketch.kasm has a value.
func (b *tab) awaitWord(name string, value int) {
	b.Helper()
	b.Await("kocka.word(%d) === %d", nettest.AddressOf(sketch, name), uint16(value))
}

// pixel returns the middle of one of the console's pixels.
func (b *tab) pixel(x, y float64) point {
	screen := b.boxOf("#screen")
	scale := (screen.Right - screen.Left) / isa.ScreenWidth
	return point{X: screen.Left + (x+0.5)*scale, Y: screen.Top + (y+0.5)*scale}
}

func (b *tab) awaitPointer(player string, x, y int, buttons isa.PointerButtons) {
	b.Helper()
	b.awaitWord("strokes["+player+"].x1", x)
	b.awaitWord("strokes["+player+"].y1", y)
	if player == "0" {
		b.awaitWord("buttons", int(buttons))
	}
}

// awaitPrompts waits until the row of prompts in sketch.kasm is as the native console paints these labels.
func (b *tab) awaitPrompts(a, x, left, start, secondA string) {
	b.Helper()
	var picture vm.Picture
	labels := vm.Labels{{2: left, 4: a, 6: x, 10: start}, {4: secondA}}
	nettest.PlayAlone(sketch, vm.Boot{}, make([]vm.Pads, 1), nil).Machine.DrawWith(&picture, vm.NewPrompts(labels))
	want := picture.Image()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		file, err := base64.StdEncoding.DecodeString(evaluate[string](b, `element("screen").toDataURL().split(",")[1]`))
		shown, notPNG := png.Decode(bytes.NewReader(file))
		b.Check(errors.Join(err, notPNG))
		same := true
		for i := range 16 * isa.ScreenWidth {
			x, y := i%isa.ScreenWidth, i/isa.ScreenWidth
			same = same && want.ColorModel().Convert(shown.At(x, y)) == want.At(x, y)
		}
		if same {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("the prompts are not %q", labels)
		}
	}
}

// pressTogether presses and releases keys between two frames.
func (b *tab) pressTogether(codes string) {
	b.Do(`for (const type of ["keydown", "keyup"]) for (const code of %q.split(" ")) document.body.dispatchEvent(new KeyboardEvent(type, {code, bubbles: true}))`, codes)
}

func orderOf(first, second isa.Buttons) int { return int(vm.PressOrder(0).Then(first).Then(second)) }

func TestTheMouseAndTheOrderOfPresses(t *testing.T) {
	path := export(t, fileOf(t, sketch))
	inBrowsers(t, func(b *tab) {
		b.Resize(1280, 720)
		b.play(path)
		for _, step := range []vm.Pointer{
			{X: 100, Y: 50}, {X: 100, Y: 50, Buttons: isa.PointerLeft}, {X: -10, Y: 179, Buttons: isa.PointerLeft},
			{X: 319, Y: 20}, {X: 319, Y: 20, Buttons: isa.PointerRight}, {X: 0, Y: 0},
		} {
			b.Mouse(b.pixel(float64(step.X), float64(step.Y)), browser.Buttons(step.Buttons))
			b.awaitPointer("0", int(step.X), int(step.Y), step.Buttons)
		}
		b.awaitWord("clicks", 2)

		b.pressTogether("KeyX ArrowLeft")
		b.awaitWord("order", orderOf(isa.BtnA, isa.BtnLeft))
		b.Do("kocka.run(2)")
		b.pressTogether("ArrowLeft KeyX")
		b.awaitWord("order", orderOf(isa.BtnLeft, isa.BtnA))
	})
}

func TestPromptsShowWhatThePlayerHas(t *testing.T) {
	b := newChromiumTab(t)
	b.Prepare(fakeGamepads)
	b.Resize(1280, 720)
	b.play(export(t, fileOf(t, sketch)))
	b.awaitPrompts("X", "Space", "←", "Enter", "O")
	b.Photograph("prompts")

	b.Press("F1")
	if rows := evaluate[[]string](b, `[...element("keys").rows].map((row) => row.cells[0].innerText)`); len(rows) != 8 || rows[5] != sketch.Buttons[6] {
		t.Errorf("the help lists %q", rows)
	}
	b.Click("#keyboard-0-4")
	b.Press("Space")
	b.awaitText("Space is now “Turn right”. It was taken from “" + sketch.Buttons[6] + "”, which now has no key.")
	b.awaitPrompts("Space", "none", "←", "Enter", "O")
	b.Photograph("named-help")
	b.Click("#keyboard-0-6")
	b.Do(`document.body.dispatchEvent(new KeyboardEvent("keydown", {code: "KeyQ", key: "й", bubbles: true}))`)
	b.awaitText("Й is now")
	b.Press("Escape")
	b.awaitPrompts("Space", "Q", "←", "Enter", "O")

	b.Do(`plug(0, 0, [], {id: "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)"})`)
	b.awaitPrompts("✕", "□", "←", "Options", "O")
	b.Do(`plug(1, 0, [], {id: "057e-2009-Pro Controller"})`)
	b.awaitPrompts("✕", "□", "←", "Options", "B")
	b.Photograph("gamepad-prompts")
	b.Press("ArrowLeft")
	b.awaitPrompts("Space", "Q", "←", "Enter", "B")
	b.Do("pads[1] = null")
	b.awaitPrompts("Space", "Q", "←", "Enter", "O")
}

func TestAPhoneHasNamedButtonsAndAPointer(t *testing.T) {
	p := newPhone(t)
	p.play(export(t, fileOf(t, sketch)))
	p.awaitPrompts("A", "X", "←", "START", "O")
	if text := p.Text(); !strings.Contains(text, "Turn right") || !strings.Contains(text, sketch.Buttons[6]) || strings.Contains(text, "SELECT") {
		t.Errorf("the touch pad says %q", text)
	}

	// A thumb on the pad leaves the pointer to another finger.
	thumb := p.placeOf("B")
	p.touchAt(land, thumb)
	p.awaitWord("order", int(vm.PressOrder(0).Then(isa.BtnB)))
	p.touchAt(land, thumb, p.pixel(40, 60))
	p.awaitPointer("0", 40, 60, isa.PointerLeft)
	p.touchAt(slide, thumb, p.pixel(200, 150))
	p.awaitPointer("0", 200, 150, isa.PointerLeft)
	p.expectLayout(size{390, 664, 390}, "named")
	p.touchAt(lift)
	p.awaitPointer("0", 200, 150, 0)
	p.Click("#show-help")
	p.awaitText("Touch")
	p.Photograph("phone-named-help")
	p.Click("#help .primary")
	p.Resize(844, 340)
	p.expectLayout(size{844, 340, 510}, "named")

	p.Resize(568, 360)
	p.play(export(t, fileOf(t, nettest.PointerSketch())))
	p.expectLayout(size{568, 360, 568}, "pointer")
	if evaluate[bool](p.tab, `[...document.querySelectorAll("[data-button]")].some((button) => button.checkVisibility({visibilityProperty: true}))`) {
		t.Error("a cartridge that uses only the pointer has a touch pad")
	}
}

func TestPointerAndCanvasEndTheSameEverywhere(t *testing.T) {
	const frames = 180
	alone := nettest.Scribble(1, frames)
	cartridge, recording := nettest.Files(t, alone)
	both := []string{"--frames", strconv.Itoa(frames), "--replay", recording}
	host, address, code := nettest.Host(t, kocka(t), append(both, cartridge)...)
	weather := nettest.Bad
	weather.StallEvery = 3 * weather.Stall
	relay := nettest.NewRelay(t, address, weather)
	guest := nettest.Start(t, kocka(t), append([]string{"join", relay.Address, "--code", code, "--headless"}, both...)...)

	path := export(t, "--replay", recording)
	inBrowsers(t, func(b *tab) {
		b.play(path)
		b.Do("kocka.run(%d)", frames)
		b.awaitText("as recorded")
		if got := evaluate[string](b, "kocka.checksum()"); got != nettest.Checksum(alone) {
			b.Errorf("the browser ends in %s, and the native console in %s", got, nettest.Checksum(alone))
		}
	})
	for _, player := range []*nettest.Process{host, guest} {
		if got := player.Finish(0); got != nettest.Checksum(alone) {
			t.Errorf("%v ends in %s, and one console in %s", player.Args, got, nettest.Checksum(alone))
		}
		player.Await(&player.Err, `[1-9]\d* rollbacks`)
	}
}

func TestAGuestHasItsOwnPointerAndPrompts(t *testing.T) {
	host, address, code := nettest.Host(t, kocka(t), fileOf(t, sketch))
	b := newChromiumTab(t)
	b.Resize(1280, 720)
	b.visit(nettest.NewRelay(t, address, nettest.Weather{RoundTrip: nettest.Bad.RoundTrip}).Address, code)
	b.pressJoin()
	b.awaitText("You play pad 2")
	b.awaitPrompts("X", "Space", "←", "Enter", "X")
	b.Mouse(b.pixel(30, 40), 1)
	b.awaitPointer("1", 30, 40, isa.PointerLeft)
	b.pressTogether("KeyX ArrowLeft")
	b.awaitWord("order", orderOf(isa.BtnA, isa.BtnLeft))

	host.Process.Signal(os.Interrupt)
	b.awaitText("The host has ended the game")
	if inBrowser, native := evaluate[string](b, "kocka.checksum()"), host.Finish(launch.StatusInterrupted); inBrowser != native {
		t.Errorf("the browser ends in %s, and the host in %s", inBrowser, native)
	}
}

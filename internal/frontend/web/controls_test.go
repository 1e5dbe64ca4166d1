package web

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"kocka/test/nettest"
	"kocka/vm"
	"kocka/vm/isa"
)

// awaitPads waits until duel.kasm sees these buttons.
func (b *tab) awaitPads(one, two isa.Buttons) {
	b.Helper()
	pads := nettest.AddressOf(duel, "pads")
	b.await("kocka.word(%d) === %d && kocka.word(%d) === %d", pads, one, pads+2, two)
}

func TestKeyboard(t *testing.T) {
	b, path := newTab(t), export(t, fileOf(t, duel))
	b.do(chromedp.EmulateViewport(1100, 720))
	b.play(path)
	b.awaitText("X is button A, Z is button B, Enter is button START, F1 lists the keys")
	b.down("KeyZ")
	b.down("KeyJ")
	b.awaitPads(isa.BtnB, isa.BtnLeft)

	// Losing the focus lets go of the keys and pauses. The key that goes on presses nothing.
	b.run(`dispatchEvent(new Event("blur"))`)
	b.awaitText("Paused")
	if moved := evaluate[int](b, `(async (from) => { await new Promise((go) => setTimeout(go, 100)); return kocka.frame() - from; })(kocka.frame())`); moved != 0 {
		t.Errorf("%d frames ran in a pause", moved)
	}
	b.tap("KeyX")
	b.awaitPads(0, 0)

	// Two taps within one frame both count.
	b.run(`for (const type of ["keydown", "keyup", "keydown", "keyup"]) document.body.dispatchEvent(new KeyboardEvent(type, {code: "KeyX", bubbles: true}))`)
	b.await("kocka.word(%d) === 2", isa.Save)

	b.tap("F1")
	b.awaitText("Click a key to change it")
	b.do(chromedp.Click(chromedp.CSS("#keys tr:first-child button")))
	b.photograph("help")
	b.tap("KeyW")
	b.play(path)
	b.down("ArrowUp")
	b.down("KeyC")
	b.awaitPads(isa.BtnL, 0)
	b.down("KeyW")
	b.awaitPads(isa.BtnL|isa.BtnUp, 0)

	// The stored form of version 1, with B of player 1 on Q.
	b.prepare(`localStorage["kocka/keys"] = '{"version":1,"keys":[[[],[],[],[],[],["KeyQ"],[],[],[],[],[],[]],[[],[],[],[],[],[],[],[],[],[],[],[]]]}'`)
	b.play(path)
	b.awaitText("Q is button B, F1 lists the keys")
	b.down("KeyQ")
	b.awaitPads(isa.BtnB, 0)
}

// Chromium cannot emulate a gamepad, so these stand in for the browser's list.
func TestGamepadsComeAndGo(t *testing.T) {
	b := newTab(t)
	b.prepare(`pads = [null, null, null]; navigator.getGamepads = () => pads;
		plug = (index, button, axes) => pads[index] = {index, connected: true, axes, buttons: Array.from({length: 17}, (_, i) => ({pressed: i === button}))};`)
	b.play(export(t, fileOf(t, duel)))
	b.run("plug(2, 0, [-0.9, 0.2])")
	b.awaitPads(isa.BtnA|isa.BtnLeft, 0)
	b.run("plug(0, 13, [])")
	b.awaitPads(isa.BtnA|isa.BtnLeft, isa.BtnDown)
	b.run("pads[2] = null")
	b.awaitPads(0, isa.BtnDown)
	b.run("plug(1, 7, [0, -1])")
	b.awaitPads(isa.BtnR|isa.BtnUp, isa.BtnDown)
}

func phone(width, height int64) chromedp.Action[chromedp.Void] {
	return chromedp.EmulateViewport(width, height, chromedp.EmulateScale(3), chromedp.EmulateMobile, chromedp.EmulateTouch)
}

// touch puts one finger on each of these buttons, and lifts the rest.
func (b *tab) touch(kind input.DispatchTouchEventType, buttons ...string) {
	b.Helper()
	points := []*input.TouchPoint{}
	for finger, button := range buttons {
		at := evaluate[[2]float64](b, `(({x, y, width, height}) => [x + width / 2, y + height / 2])(document.querySelector("[data-button=%s]").getBoundingClientRect())`, button)
		points = append(points, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(finger))})
	}
	_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	b.check(err)
}

func TestTouch(t *testing.T) {
	b := newTab(t)
	b.do(phone(390, 664))
	b.play(export(t, fileOf(t, duel)))
	b.touch(input.DispatchTouchEventTypeTouchStart, "LEFT", "B")
	b.awaitPads(isa.BtnLeft|isa.BtnB, 0)
	b.touch(input.DispatchTouchEventTypeTouchMove, "DOWN", "A")
	b.awaitPads(isa.BtnDown|isa.BtnA, 0)
	b.touch(input.DispatchTouchEventTypeTouchEnd)
	b.down("KeyP") // START on pad 2 keeps pad 1's from a fault
	for bit, name := range isa.ButtonNames {
		b.awaitPads(0, isa.BtnStart)
		b.touch(input.DispatchTouchEventTypeTouchStart, name)
		b.awaitPads(1<<bit, isa.BtnStart)
		b.touch(input.DispatchTouchEventTypeTouchEnd)
	}
}

func TestLayouts(t *testing.T) {
	_, recording := nettest.Files(t, nettest.PlayAlone(nettest.Tetris(), vm.Boot{Arg: "marathon"}, nettest.Mash(3, 300), nil))
	b, path := newTab(t), export(t, "--replay", recording)
	b.play(path)
	b.run(`kocka.run(300); view.hidePanel(); view.say("")`)
	for _, test := range []struct {
		width, height int64
		touch         bool
		// leastPicture is in CSS pixels across.
		leastPicture int
	}{
		{1400, 800, false, 1280}, {1280, 720, false, 1280}, {500, 400, false, 320},
		{390, 664, true, 390}, {320, 520, true, 320}, {844, 340, true, 510}, {568, 300, true, 320}, {820, 1100, true, 820},
	} {
		b.do(chromedp.EmulateViewport(test.width, test.height))
		if test.touch {
			b.do(phone(test.width, test.height))
			b.run(`dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch"}))`)
		}
		b.await(`innerWidth === %d && (({width, right, bottom}) => width >= %d && right < innerWidth + 1 && bottom < innerHeight + 1)(element("screen").getBoundingClientRect())`,
			test.width, test.leastPicture)
		b.photograph(fmt.Sprintf("%dx%d", test.width, test.height))
		if !test.touch {
			continue
		}
		trouble := evaluate[[]string](b, `{
			const parts = [...document.querySelectorAll("#screen, .cluster, .shoulder, #middle > *, #bar button")].map((part) => [part.id || part.innerText, part.getBoundingClientRect()]);
			const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
			const outside = (a) => a.left < 0 || a.top < 0 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1;
			parts.filter(([, a]) => a.height < 32 || outside(a) || parts.some(([, b]) => a !== b && overlap(a, b))).map(([name]) => name);
		}`)
		if len(trouble) > 0 {
			t.Errorf("at %d × %d, these are too small, cut off or covered: %v", test.width, test.height, trouble)
		}
	}
}

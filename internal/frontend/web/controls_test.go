package web

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"kocka/internal/files/header"
	"kocka/test/nettest"
	"kocka/vm/isa"
)

// awaitPads waits until duel.kasm sees these buttons.
func (b *tab) awaitPads(one, two isa.Buttons) {
	b.Helper()
	pads := nettest.AddressOf(duel, "pads")
	b.Await("kocka.word(%d) === %d && kocka.word(%d) === %d", pads, one, pads+2, two)
}

func (b *tab) expectStill() {
	b.Helper()
	if moved := evaluate[int](b, `(async (from) => { await new Promise((go) => setTimeout(go, 100)); return kocka.frame() - from; })(kocka.frame())`); moved != 0 {
		b.Errorf("%d frames ran in a pause", moved)
	}
}

func TestKeyboard(t *testing.T) {
	path := export(t, fileOf(t, duel))
	inBrowsers(t, func(b *tab) {
		b.Resize(1280, 720)
		b.play(path)
		b.awaitText("X is button A, Z is button B, Enter is button START, F1 lists the keys")
		b.Down("KeyZ")
		b.Down("KeyJ")
		b.awaitPads(isa.BtnB, isa.BtnLeft)

		// Losing the focus lets go of the keys and pauses. The key that goes on presses nothing.
		b.Do(`dispatchEvent(new Event("blur"))`)
		b.awaitText("Paused")
		b.expectStill()
		b.Press("KeyX")
		b.awaitPads(0, 0)

		// Two taps within one frame both count.
		b.Do(`for (const type of ["keydown", "keyup", "keydown", "keyup"]) document.body.dispatchEvent(new KeyboardEvent(type, {code: "KeyX", bubbles: true}))`)
		b.Await("kocka.word(%d) === 2", isa.Save)

		b.Press("F4", "F1")
		b.expectStill()
		b.Click("#keyboard-0-0")
		b.Press("F4")
		b.awaitText("F4 is the key for mute")
		b.Press("KeyA")
		b.awaitText("A is now “UP”. It was taken from “Y”, which now has no key.")
		b.Photograph("help")
		b.Press("Escape")
		b.Down("KeyA")
		b.awaitPads(isa.BtnUp, 0)
		b.Up("KeyA")

		// The keys and the mute are remembered.
		b.play(path)
		b.Await(`element("mute").ariaPressed === "true"`)
		b.Down("ArrowUp")
		b.Down("KeyC")
		b.awaitPads(isa.BtnL, 0)
		b.Down("KeyA")
		b.awaitPads(isa.BtnL|isa.BtnUp, 0)
	})
}

func TestReleasedStorageStillOpens(t *testing.T) {
	b := newChromiumTab(t)
	file, err := os.ReadFile("../../runner/savefile/testdata/v1.sav")
	b.Check(err)
	b.Prepare(fmt.Sprintf("%s = %q", storedSave, base64.StdEncoding.EncodeToString(file)))
	b.Prepare(`localStorage["kocka/keys"] = '{"version":1,"keys":[[[],[],[],[],[],["KeyQ"],[],[],[],[],[],[]],[[],[],[],[],[],[],[],[],[],[],[],[]]]}';
		localStorage["kocka/gamepads"] = '{"version":1,"layouts":{"standard":[7]}}'; localStorage["kocka/layout"] = "null"`)
	b.play(export(t, fileOf(t, duel)))
	b.awaitText("Q is button B, F1 lists the keys")
	b.Down("KeyQ")
	b.awaitPads(isa.BtnB, 0)
	save := file[header.Size:][:isa.SaveSize]
	if words := evaluate[[]uint16](b, "Array.from({length: %d}, (_, i) => kocka.word(%d + 2 * i))", len(save)/2, isa.Save); !slices.Equal(littleEndian(words), save) {
		t.Error("SAVE is not as it was stored")
	}

	// A French keyboard has A in that place.
	b.Do(`document.body.dispatchEvent(new KeyboardEvent("keydown", {code: "KeyQ", key: "a", bubbles: true}))`)
	b.Press("F1")
	b.Await(`element("keyboard-0-5").innerText === "A"`)
}

func littleEndian(words []uint16) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, words)
	return data
}

// No browser can emulate a gamepad, so these stand in for its list.
const fakeGamepads = `pads = [null, null, null]; navigator.getGamepads = () => pads;
	plug = (index, button, axes = [], {count = 17, ...rest} = {}) => pads[index] = {
		index, id: "Pad", connected: true, mapping: "standard", axes, buttons: Array.from({length: count}, (_, i) => ({pressed: i === button})), ...rest};`

func TestGamepads(t *testing.T) {
	b, path := newChromiumTab(t), export(t, fileOf(t, duel))
	b.Prepare(fakeGamepads)
	b.play(path)
	b.Down("KeyP") // START on pad 2 keeps pad 1's from a fault
	b.awaitPads(0, isa.BtnStart)
	const xbox, hat = `{id: "Xbox on Linux", mapping: "", count: 11}`, `{id: "With a hat", mapping: "", count: 12}`
	for _, step := range []struct {
		script   string
		one, two isa.Buttons
	}{
		{"plug(2, 0, [-0.9, 0.2])", isa.BtnA | isa.BtnLeft, 0},
		{"plug(0, 13)", isa.BtnA | isa.BtnLeft, isa.BtnDown},
		{"pads[2] = null", 0, isa.BtnDown},
		{"plug(1, 7, [0, -1])", isa.BtnR | isa.BtnUp, isa.BtnDown},
		{"pads[0] = null; plug(1, 7, [0, 0, -1, 0, 0, -1, 1, 0], " + xbox + ")", isa.BtnStart | isa.BtnRight, 0},
		{"plug(1, 0, [0, 0, 0, 0, 0, 0, 0, 0, 0, 3/7], " + hat + ")", isa.BtnA | isa.BtnDown | isa.BtnLeft, 0},
		{"plug(1, -1, [0, 0, 0, 0, 0, 0, 0, 0, 0, 9/7], " + hat + ")", 0, 0},
	} {
		b.Do("%s", step.script)
		b.awaitPads(step.one, step.two|isa.BtnStart)
	}

	// A change holds for that model alone, also after a reload.
	b.Press("F1")
	b.Click("#gamepad-0-4")
	b.Do("plug(1, 1, [], %s)", hat)
	b.awaitText("2 is now “A”. It was taken from “B”, which now has no button.")
	b.play(path)
	b.Do("plug(0, 1, [], %s); plug(1, 1)", hat)
	b.awaitPads(isa.BtnA, isa.BtnB)
}

func TestTouch(t *testing.T) {
	p := newPhone(t)
	p.play(export(t, fileOf(t, duel)))
	p.Click("#show-help")
	p.awaitText("Play with both thumbs")
	p.Photograph("phone-help")
	if text := p.Text(); strings.Contains(text, "Enter") || strings.Contains(text, "Esc") {
		t.Errorf("the help on a phone names keys: %q", text)
	}
	p.Click("#help .primary")
	p.Await(`!element("help").open`)

	p.touch(land, "LEFT", "B")
	p.awaitPads(isa.BtnLeft|isa.BtnB, 0)
	p.touch(slide, "DOWN", "A")
	p.awaitPads(isa.BtnDown|isa.BtnA, 0)
	p.touch(lift, "DOWN")
	p.awaitPads(isa.BtnA, 0)
	p.touch(lift)
	p.Down("KeyP") // START on pad 2 keeps pad 1's from a fault
	for bit, name := range isa.ButtonNames {
		p.awaitPads(0, isa.BtnStart)
		p.touch(land, name)
		p.awaitPads(1<<bit, isa.BtnStart)
		p.touch(lift)
	}
}

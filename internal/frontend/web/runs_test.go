package web

import (
	"bytes"
	"image/gif"
	"path/filepath"
	"testing"

	"kocka/internal/runner/runs"
)

// finishDash presses A three times, each in a frame of its own.
func (b *tab) finishDash() {
	for range 3 {
		b.Down("KeyX")
		b.Do("kocka.run(2)")
		b.Up("KeyX")
		b.Do("kocka.run(2)")
	}
}

// download presses a button of the first run, and returns the file that the page offers.
func (b *tab) download(button int) []byte {
	b.Helper()
	b.Do("offered = null; URL.createObjectURL = (blob) => { offered = blob; return '' }; HTMLAnchorElement.prototype.click = () => {}")
	b.pressInList(button)
	b.Await("offered")
	return evaluate[[]byte](b, "offered.arrayBuffer().then((file) => btoa(String.fromCharCode(...new Uint8Array(file))))")
}

func (b *tab) pressInList(button int) {
	b.Await("document.querySelector('#run-list button')")
	b.Do("document.querySelector('#run-list button').focus()")
	for range button {
		b.Press("ArrowRight")
	}
	b.Press("Space")
}

// pick gives the file picker the first bytes of the last download.
func (b *tab) pick(size int) {
	b.Do(`{ const picked = new DataTransfer(); picked.items.add(new File([offered.slice(0, %d)], "friend.krun"));
		element("run-file").files = picked.files; element("run-file").dispatchEvent(new Event("change")) }`, size)
}

func TestARunIsKeptWatchedAndRaced(t *testing.T) {
	t.Parallel()
	const watch, race, saveFile, saveGIF = 0, 1, 2, 3
	source, _ := filepath.Abs("testdata/dash.kasm")
	b, path := newChromiumTab(t), export(t, source)
	b.play(path)
	b.Do("kocka.run(60)")
	b.finishDash()
	b.awaitText("Best run kept. T lists your runs")

	b.play(path)
	b.Press("KeyT")
	b.awaitText("<b>dash</b>")
	if animation, err := gif.DecodeAll(bytes.NewReader(b.download(saveGIF))); err != nil || animation.Config.Width != 320 {
		t.Errorf("the GIF does not decode: %v", err)
	}
	file := b.download(saveFile)
	run, err := runs.Decode(file)
	b.Check(err)
	b.Check(run.Verify(nil))
	if run.Standing != runs.Unassisted {
		t.Errorf("the run is %s", run.Standing)
	}

	b.pressInList(watch)
	b.awaitText("Play from here")
	b.Press("ArrowLeft", "ArrowUp")
	b.awaitText("2x")
	b.Do(`element("seek").value = element("seek").max; element("seek").dispatchEvent(new Event("input"))`)
	b.Await("kocka.frame() === %d && document.querySelector('#pressed .down')?.textContent === 'A'", run.LastFrame+1)
	b.Press("ArrowLeft")
	b.Await("kocka.frame() === %d && !document.querySelector('#pressed .down')", run.LastFrame)
	b.Press("Enter")
	b.awaitText("Your turn")
	b.Press("Enter")
	b.finishDash()
	b.Press("KeyT", "Escape")
	b.Await("element('run-list').innerText.includes('assisted')")

	b.pick(len(file) - 1)
	b.awaitText("friend.krun does not open: the run has been changed")
	b.pick(len(file))
	b.awaitText("from a file")
	b.pressInList(race)
	b.awaitText("The run to beat: <b>dash</b> · " + run.Result())
	if own, rival := b.boxOf("#screen"), b.boxOf("#rival-screen"); overlap(own, rival) {
		t.Errorf("the rival at %v covers the game at %v", rival, own)
	}
	b.Do(`said = ""; IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") }`)
	b.Do("kocka.run(%d)", run.Figure)
	b.finishDash()
	b.awaitText("You lose by 0:")
	b.awaitText("The run is not kept: the browser's storage is full")

	b.Do("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
	b.Press("KeyT")
	b.awaitText("the browser does not let this page store runs")
}

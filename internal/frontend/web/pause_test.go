package web

import (
	"strings"
	"testing"

	"kocka/vm/isa"
)

func TestAGamesOwnPauseReplacesThePages(t *testing.T) {
	b := newChromiumTab(t)
	b.play(export(t, "tetris", "--arg", "marathon"))
	await := func(state int) { b.await("kocka.word(%d) === %d", isa.OwnPause, state) }
	await(isa.PauseReady)
	b.tap("Escape")
	await(isa.PauseShown)
	if text := b.text(); strings.Contains(text, "Paused") {
		t.Errorf("the page says %q", text)
	}
	b.await("kocka.word(%d) === 0", isa.Pad1)
	b.tap("Escape")
	await(isa.PauseReady)
	b.await("kocka.word(%d) === 0", isa.Pad1)
	b.run(`dispatchEvent(new Event("blur")); dispatchEvent(new Event("blur"))`)
	await(isa.PauseShown)
}

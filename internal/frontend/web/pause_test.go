package web

import (
	"strings"
	"testing"

	"kocka/vm/isa"
)

func TestAGamesOwnPauseReplacesThePages(t *testing.T) {
	b := newChromiumTab(t)
	b.play(export(t, "tetris", "--arg", "marathon"))
	await := func(state int) { b.Await("kocka.word(%d) === %d", isa.OwnPause, state) }
	await(isa.PauseReady)
	b.Press("Escape")
	await(isa.PauseShown)
	if text := b.Text(); strings.Contains(text, "Paused") {
		t.Errorf("the page says %q", text)
	}
	b.Await("kocka.word(%d) === 0", isa.Pad1)
	b.Press("Escape")
	await(isa.PauseReady)
	b.Await("kocka.word(%d) === 0", isa.Pad1)
	b.Do(`dispatchEvent(new Event("blur")); dispatchEvent(new Event("blur"))`)
	await(isa.PauseShown)
}

package local

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"kocka/cart"
	"kocka/internal/runner/capture"
	"kocka/timeline"
	"kocka/vm/isa"
)

const numSlots = 9

func (g *game) statePath() string { return fmt.Sprintf("%s-%d.kstate", g.States, g.slot) }

func (g *game) nextSlot() {
	g.writing.Wait()
	g.slot = g.slot%numSlots + 1
	holds := "is empty"
	if info, err := os.Stat(g.statePath()); err == nil {
		holds = "is from " + info.ModTime().Format("2 Jan 15:04")
	}
	g.window.Say(fmt.Sprintf("State %d %s", g.slot, holds))
}

func (g *game) saveState() {
	g.writing.Wait()
	state, path, slot := g.Timeline.SavedState(), g.statePath(), g.slot
	if g.Session != nil {
		g.Session.Saved(slot, g.Timeline)
	}
	g.writing.Go(func() {
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = state.WriteFile(path)
		}
		if err != nil {
			g.window.Tell(fmt.Sprintf("state %d is not saved: %v", slot, err))
			return
		}
		g.window.Say(fmt.Sprintf("State %d saved", slot))
	})
}

func (g *game) loadState() {
	g.writing.Wait()
	var t *timeline.Timeline
	state, err := timeline.ReadFile(g.statePath())
	if err == nil {
		t, err = timeline.Open(state)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		g.window.Say(fmt.Sprintf("State %d is empty", g.slot))
		return
	case err != nil:
		g.window.Tell(fmt.Sprintf("state %d is not loaded: %v", g.slot, err))
		return
	}
	because := ""
	if g.Session != nil {
		if t, err = g.Session.Loaded(g.slot, t); err != nil {
			because = ", because " + err.Error()
		}
	}
	if sameProgram(t.Machine.Cartridge(), g.cartridge) {
		g.window.Say(fmt.Sprintf("State %d loaded", g.slot))
	} else {
		g.window.Say(fmt.Sprintf("State %d loaded, with the build that it was saved from%s", g.slot, because))
	}
	g.switchTo(t)
}

func sameProgram(a, b *cart.Cartridge) bool {
	fileA, errA := cart.Encode(a.Stripped())
	fileB, errB := cart.Encode(b.Stripped())
	return errA == nil && errB == nil && bytes.Equal(fileA, fileB)
}

// saveGIF plays the last seconds again, off to the side, so that play need keep no pictures.
func (g *game) saveGIF() {
	now := g.Timeline.Now().Frame
	first := timeline.FrameStart(now - min(now, uint64(g.window.Settings().GIFSeconds*isa.FramesPerSecond)))
	clip := g.Timeline.Clip(first)
	g.window.Capture(".gif", func(path string) error { return capture.GIFOf(clip, first, path) })
}

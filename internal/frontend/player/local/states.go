package local

import (
	"errors"
	"fmt"
	"io/fs"

	"kocka/internal/runner"
	"kocka/internal/runner/capture"
	"kocka/internal/runner/launch"
	"kocka/timeline"
	"kocka/vm/isa"
)

func (g *game) nextSlot() {
	g.writing.Wait()
	g.slot = g.slot%runner.NumSlots + 1
	g.window.Say(fmt.Sprintf("State %d %s", g.slot, g.Slots.Describe(g.slot)))
}

func (g *game) saveState() {
	g.writing.Wait()
	slot, write := g.slot, g.SaveState(g.slot)
	g.writing.Go(func() {
		if err := write(); err != nil {
			g.Tell(fmt.Sprintf("state %d is not saved: %v", slot, err))
			return
		}
		g.window.Say(fmt.Sprintf("State %d saved", slot))
	})
}

func (g *game) loadState() {
	g.writing.Wait()
	stale, err := g.LoadState(g.slot)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		g.window.Say(fmt.Sprintf("State %d is empty", g.slot))
	case err != nil:
		g.Tell(fmt.Sprintf("state %d is not loaded: %v", g.slot, err))
	case launch.SameProgram(g.Machine.Cartridge(), g.Latest()):
		g.window.Say(fmt.Sprintf("State %d loaded", g.slot))
	case stale != nil:
		g.window.Say(fmt.Sprintf("State %d loaded, with the build that it was saved from, because %v", g.slot, stale))
	default:
		g.window.Say(fmt.Sprintf("State %d loaded, with the build that it was saved from", g.slot))
	}
	if err == nil {
		g.arrive()
	}
}

// saveGIF plays the last seconds again, off to the side, so that play need keep no pictures.
func (g *game) saveGIF() {
	now := g.Now().Frame
	first := timeline.FrameStart(now - min(now, uint64(g.window.GIFSeconds()*isa.FramesPerSecond)))
	clip, prompts := g.Clip(first), g.window.Prompts()
	g.window.Capture(".gif", func(path string) error { return capture.GIFOf(clip, first, prompts, path) })
}

package local

import (
	"fmt"

	"kocka/internal/plain"
	"kocka/internal/player/overlay"
	"kocka/internal/reload"
)

// takeBuild waits for a rewind to arrive, as the console is then at no moment that the user saw.
func (g *game) takeBuild() {
	if g.seeking {
		return
	}
	select {
	case build := <-g.Builds:
		if build.Err != nil {
			g.showBuildError(build.Err)
		} else {
			g.reload(build)
		}
	default:
	}
}

func (g *game) showBuildError(err error) {
	text := plain.Text(err.Error())
	fmt.Fprintf(g.Terminal, "%s\nkocka: the build failed; the last good one plays on\n", text)
	g.buildError = overlay.Panel{Title: "THE BUILD FAILED", Text: text, Footer: "The last good build plays on.", Alarm: true}
	g.drawPanel()
}

func (g *game) reload(build reload.Build) {
	fmt.Fprint(g.Terminal, build.Diagnostics)
	inStep := !g.saves.behind && !g.Timeline.InPast() && !g.Timeline.Machine.Ended()
	t, restart, err := g.Session.Reload(g.Timeline, build)
	if g.err = err; err != nil {
		return
	}
	g.cartridge, g.buildError = build.Cartridge, overlay.Panel{}
	g.switchTo(t)
	if inStep {
		// If the saved variables have moved, the next run must find them in their new places.
		g.saves.write(t.Machine.SaveData())
	}
	if restart != nil {
		g.window.Tell(fmt.Sprintf("rebuilt and restarted, because %v", restart))
	} else {
		g.window.Tell("rebuilt and reloaded")
	}
}

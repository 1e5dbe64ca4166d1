package local

import (
	"fmt"

	"kocka/internal/frontend/player/overlay"
	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
)

// takeBuild goes on with a new build, or shows its errors. It waits for a rewind to arrive.
func (g *game) takeBuild() {
	if g.Seeking() {
		return
	}
	select {
	case build := <-g.Builds:
		if build.Err != nil {
			text := plain.Text(build.Err.Error())
			fmt.Fprintf(g.Terminal, "%s\nkocka: the build failed; the last good one plays on\n", text)
			g.buildError = overlay.Panel{Title: "THE BUILD FAILED", Text: text, Footer: "The last good build plays on.", Alarm: true}
			g.drawPanel()
			return
		}
		fmt.Fprint(g.Terminal, build.Diagnostics)
		g.Guard.Protect(launch.FromCartridge, build.Files...)
		g.Session.Build, g.buildError = build, overlay.Panel{}
		if restart := g.Reload(build.Cartridge); restart != nil {
			g.Tell(fmt.Sprintf("rebuilt and restarted, because %v", restart))
		} else if !g.Over() {
			g.Tell("rebuilt and reloaded")
		}
		g.arrive()
	default:
	}
}

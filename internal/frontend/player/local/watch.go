package local

import (
	"fmt"

	"kocka/internal/frontend/player/overlay"
	"kocka/internal/runner/reload"
	"kocka/internal/text/plain"
	"kocka/timeline"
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
	if g.SwitchSave != nil && build.Cartridge.ID != g.saves.id {
		g.err = g.restartWithItsSave(build)
		return
	}
	g.saves.id = build.Cartridge.ID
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

// restartWithItsSave starts a build whose id is new. Going on would carry one game's records into another's save.
func (g *game) restartWithItsSave(build reload.Build) error {
	save, keeper, err := g.SwitchSave(build.Cartridge.ID)
	if err != nil {
		return err
	}
	g.saves = saves{keeper: keeper, id: build.Cartridge.ID, tell: g.saves.tell, onDisk: save}
	boot := g.boot
	boot.Save = save[:]
	t, err := timeline.New(build.Cartridge, boot)
	if err != nil {
		return err
	}
	g.cartridge, g.buildError, g.Session = build.Cartridge, overlay.Panel{}, reload.Start(build, t)
	g.switchTo(t)
	g.window.Tell("rebuilt and restarted, because a new id means another save")
	return nil
}

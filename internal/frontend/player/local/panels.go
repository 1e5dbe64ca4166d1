package local

import (
	"fmt"
	"slices"
	"strings"

	"kocka/inspect"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/runner/capture"
	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
	"kocka/vm"
	"kocka/vm/isa"
)

// ended deals with a halt or a fault that has just happened. The window stays
// if it has something to show and someone is there to see it.
func (g *game) ended() {
	m := g.Machine
	g.closing = g.Frames != nil
	if fault := m.Fault(); fault != nil {
		fmt.Fprintln(g.Terminal, inspect.FaultReport(m.Cartridge(), fault))
		g.leaveRecording()
	} else if g.Builds != nil {
		g.window.Tell(fmt.Sprintf("halted with status %d; save a file to run again", m.Status))
	} else if refused := m.Status != 0 && m.Frame < isa.FramesPerSecond; refused || isBlank(m) {
		g.closing = true
	} else {
		g.window.Say(g.hints(hint{controls.Restart, "restarts"}, hint{controls.Pause, "closes"}))
	}
	g.drawPanel()
}

func isBlank(m *vm.Machine) bool {
	var picture vm.Picture
	m.Draw(&picture)
	for y := range picture {
		if slices.ContainsFunc(picture[y][:], func(color vm.Color) bool { return color != picture[0][0] }) {
			return false
		}
	}
	return true
}

func (g *game) leaveRecording() {
	if g.Faults == "" {
		return
	}
	path, err := capture.WriteNew(g.Faults, g.Machine.Cartridge().Title, ".krec", g.Recording().WriteFile)
	if err != nil {
		g.window.Tell(fmt.Sprintf("no recording of the fault is kept: %v", err))
		return
	}
	fmt.Fprintf(g.Terminal, "The run is recorded. To debug it, from the faulting line:\n    kocka debug --replay %s\n", plain.ShellWord(path))
}

func (g *game) endStatus() string {
	if g.Machine.Phase == vm.HasHalted {
		return "HALTED"
	}
	return ""
}

// drawPanel shows the error of the last build, or else the console's fault.
func (g *game) drawPanel() {
	panel, m := g.buildError, g.Machine
	if fault := m.Fault(); fault != nil && panel == (overlay.Panel{}) {
		hints := []hint{{controls.Rewind, "rewinds"}, {controls.Restart, "restarts"}, {controls.Break, "debugs"}}
		if g.Builds == nil {
			hints = append(hints, hint{controls.Pause, "closes"})
		}
		panel = overlay.Panel{Title: "THE CARTRIDGE HAS FAULTED", Text: inspect.FaultReport(m.Cartridge(), fault), Footer: g.hints(hints...), Alarm: true}
	}
	g.window.SetPanel(panel)
}

// hint says what an action's key will do.
type hint struct {
	action controls.Action
	effect string
}

// hints leaves out the actions that have no key, or that would do nothing.
func (g *game) hints(hints ...hint) string {
	var parts []string
	for _, h := range hints {
		if key := g.window.KeyName(h.action); key != "" && g.Actions().Has(h.action) {
			parts = append(parts, key+" "+h.effect)
		}
	}
	return strings.Join(parts, ", ")
}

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

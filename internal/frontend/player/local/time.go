package local

import (
	"fmt"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

const (
	fastForwardSpeed = 4
	// Rewinding gains a frame a tick with each second that its key is held, up to this.
	topRewindSpeed = 8
	// sliceCycles is how far the console runs between two looks at the clock.
	sliceCycles = 250_000
)

// advance plays frames while the tick's time lasts, and reports whether any ended.
func (g *game) advance(frames int) bool {
	t, before := g.Timeline, g.played
	if t.InPast() && !g.replaying {
		t.Branch()
		g.saves.jump(t.Machine)
	}
	for g.played-before < uint64(frames) && !g.finished() && !t.Machine.Ended() && !g.replayEnds() {
		if g.runSlice() != vm.Stepped {
			g.frameEnded()
		}
		if g.window.Now() >= g.deadline {
			break
		}
	}
	if g.played == before {
		return false
	}
	g.window.Show(t.Machine)
	g.drawMeter()
	if t.Machine.Ended() {
		g.ended()
	} else {
		g.window.Play(t.Machine)
	}
	return true
}

func (g *game) runSlice() vm.Stop {
	m := g.Timeline.Machine
	var pads vm.Pads
	if m.Phase == vm.BetweenFrames {
		pads = g.window.Pads()
	}
	limit := timeline.Position{Frame: m.Frame, Cycles: m.Cycles + sliceCycles, Phase: vm.InFrame}
	if g.replaying && g.Replay.End.Before(limit) {
		limit = g.Replay.End
	}
	return g.Timeline.RunUntil(pads, limit)
}

func (g *game) frameEnded() {
	m := g.Timeline.Machine
	g.played++
	g.meter.Add(int64(m.Cycles - g.frameStart))
	g.frameStart = m.Cycles
	g.saves.update(m.SaveData())
	if g.Session != nil {
		g.Session.Follow(g.Timeline)
	}
	if g.err = g.FrameEnded(m); g.err == nil && g.replaying && g.Timeline.Now() == g.Replay.End {
		g.err = g.Replay.Verify(m)
	}
}

// replayEnds hands the console to the user, paused, once the recording has run out.
func (g *game) replayEnds() bool {
	if !g.replaying || g.Timeline.Now().Before(g.Replay.End) {
		return false
	}
	if g.replaying = false; g.Frames != nil {
		return false
	}
	g.paused = true
	g.window.Say(fmt.Sprintf("The recording ends here. %s plays on", g.window.KeyName(controls.Pause)))
	return true
}

func (g *game) drawMeter() {
	if !g.showMeter {
		g.window.SetMeter(&overlay.Meter{})
		return
	}
	g.meter.Budget = int64(g.Timeline.Machine.Boot().Clock / isa.FramesPerSecond)
	g.window.SetMeter(&g.meter)
}

// rewinder is the state of going back.
type rewinder struct {
	heldTicks uint64
	// seeking is set while the console is on its way from a snapshot to target.
	seeking bool
	target  timeline.Position
}

// rewind goes back while the key is held, and reports whether it has the tick.
func (g *game) rewind(held bool) bool {
	t := g.Timeline
	if !held {
		g.heldTicks = 0
	} else if g.heldTicks++; !g.seeking {
		speed := min(1+g.heldTicks/isa.FramesPerSecond, topRewindSpeed)
		if g.target = timeline.FrameStart(t.Now().Frame - min(speed, t.Now().Frame)); g.target.Before(t.Start()) {
			g.target = t.Start()
		}
		t.Seek(t.SnapshotBefore(timeline.FrameStart(g.target.Frame + 1)))
		g.seeking, g.stepping = true, false
	}
	if !g.seeking {
		return false
	}
	for t.Now().Before(g.target) {
		if g.window.Now() >= g.deadline {
			return true
		}
		t.Seek(timeline.FrameStart(t.Now().Frame + 1))
	}
	g.seeking = false
	g.arrive()
	return true
}

package player

import (
	"time"

	"kocka/vm/isa"
)

const (
	// FrameTime is the time from one tick to the next, rounded down.
	FrameTime = time.Second / isa.FramesPerSecond
	// maxLag is the longest stall that is made up for. After a longer one, such
	// as a laptop's sleep, the game would race out of the player's hands.
	maxLag = 150 * time.Millisecond
)

// pacer deals out 60 ticks a second. It counts each from the start, so that no error adds up.
type pacer struct {
	start time.Duration
	ticks time.Duration
}

func (p *pacer) due() time.Duration { return p.start + p.ticks*time.Second/isa.FramesPerSecond }

// wait returns the time until the next tick.
func (p *pacer) wait(now time.Duration) time.Duration { return max(0, p.due()-now) }

// take reports whether a tick is due, and counts it.
func (p *pacer) take(now time.Duration) bool {
	switch lag := now - p.due(); {
	case lag < 0:
		return false
	case lag > maxLag:
		*p = pacer{start: now}
	}
	p.ticks++
	return true
}

package netplay

import (
	"kocka/internal/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Rollback runs a cartridge twice. The confirmed console waits for both pads,
// so that all it prints and saves is final. The shown console takes the local
// pad at once, guesses that the other has not changed, and goes back on its
// timeline when the guess was wrong.
type Rollback struct {
	confirmed, shown *timeline.Timeline
	// seat is the index of the local player's pad.
	seat int
	// settled counts the frames that the confirmed console has started.
	settled uint64
	// own and other hold the pads from frame settled on.
	own, other []isa.Buttons
	guess      isa.Buttons
	// The shown console has had the right pads in the frames before checked.
	checked uint64
	stats   Stats
}

// NewRollback plays pad seat+1 from where a console is, between two frames.
func NewRollback(confirmed *timeline.Timeline, seat int) (*Rollback, error) {
	shown, err := timeline.Open(confirmed.SavedState())
	if err != nil {
		return nil, err
	}
	confirmed.Keep, shown.Keep = timeline.KeepNone, timeline.KeepRecent
	frame := confirmed.Machine.Frame
	return &Rollback{confirmed: confirmed, shown: shown, seat: seat, settled: frame, checked: frame}, nil
}

// played and heard return the first frame without a local pad, and without the other's.
func (r *Rollback) played() uint64 { return r.settled + uint64(len(r.own)) }
func (r *Rollback) heard() uint64  { return r.settled + uint64(len(r.other)) }

// full reports whether one more local pad would run too far ahead.
func (r *Rollback) full() bool { return len(r.own) >= MaxRollback }

// Press takes the local pad for its next frame.
func (r *Rollback) Press(buttons isa.Buttons) { r.own = append(r.own, buttons) }

// Hear takes the other player's pad for its next frame.
func (r *Rollback) Hear(buttons isa.Buttons) { r.other, r.guess = append(r.other, buttons), buttons }

// Confirm runs the confirmed console's next frame, if both its pads are known.
func (r *Rollback) Confirm() (pads vm.Pads, ran bool) {
	if len(r.own) == 0 || len(r.other) == 0 || r.confirmed.Machine.Ended() {
		return pads, false
	}
	pads = r.padsAt(r.settled)
	r.confirmed.RunFrame(pads)
	r.settled, r.own, r.other = r.settled+1, r.own[1:], r.other[1:]
	return pads, true
}

// Show brings the shown console up to the last local pad, and reports how many frames it went back for that.
func (r *Rollback) Show() (depth int) {
	m, started := r.shown.Machine, r.shown.Now().FramesStarted()
	for frame := r.checked; frame < started; frame++ {
		if r.shown.Log().PadsAt(frame) != r.padsAt(frame) {
			r.shown.Seek(timeline.FrameStart(frame))
			r.shown.Branch()
			depth = int(started - frame)
			r.stats.Rollbacks, r.stats.Deepest = r.stats.Rollbacks+1, max(r.stats.Deepest, depth)
			break
		}
	}
	for m.Frame < r.played() && !m.Ended() {
		r.shown.RunFrame(r.padsAt(m.Frame))
	}
	r.checked = r.settled
	return depth
}

// padsAt returns the best knowledge of a frame that has a local pad.
func (r *Rollback) padsAt(frame uint64) (pads vm.Pads) {
	if frame < r.settled {
		return r.confirmed.Log().PadsAt(frame)
	}
	ahead := int(frame - r.settled)
	pads[r.seat], pads[1-r.seat] = r.own[ahead], r.guess
	if ahead < len(r.other) {
		pads[1-r.seat] = r.other[ahead]
	}
	return pads
}

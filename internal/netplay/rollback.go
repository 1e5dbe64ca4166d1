package netplay

import (
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Rollback runs ahead of a timeline. The timeline's own console waits for both
// pads, so that all it logs, prints and saves is final. The shown console takes
// the local pad at once, and guesses that the other has not changed. When a
// guess proves wrong, it goes back to the timeline's end and runs again.
type Rollback struct {
	confirmed *timeline.Timeline
	shown     *vm.Machine
	// seat is the index of the local player's pad.
	seat int
	// settled counts the frames that the timeline has started.
	settled uint64
	// own and other hold the pads from frame settled on.
	own, other []isa.Buttons
	guess      isa.Buttons
	// mispredicted counts the frames that the shown console has run on a wrong guess.
	mispredicted int
	stats        Stats
}

// NewRollback plays pad seat+1 from where a timeline is, between two frames.
func NewRollback(confirmed *timeline.Timeline, seat int) (*Rollback, error) {
	m := confirmed.Machine
	shown, err := vm.New(m.Cartridge(), m.Boot())
	if err != nil {
		return nil, err
	}
	shown.State, confirmed.Keep = m.State, timeline.KeepNone
	return &Rollback{confirmed: confirmed, shown: shown, seat: seat, settled: m.Frame}, nil
}

// played and heard return the first frame without a local pad, and without the other's.
func (r *Rollback) played() uint64 { return r.settled + uint64(len(r.own)) }
func (r *Rollback) heard() uint64  { return r.settled + uint64(len(r.other)) }

// full reports whether one more local pad would run too far ahead.
func (r *Rollback) full() bool { return len(r.own) >= MaxRollback }

// Press takes the local pad for its next frame. Show must follow before the next Hear.
func (r *Rollback) Press(buttons isa.Buttons) { r.own = append(r.own, buttons) }

// Hear takes the other player's pad for its next frame.
func (r *Rollback) Hear(buttons isa.Buttons) {
	if buttons != r.guess {
		r.mispredicted = max(r.mispredicted, len(r.own)-len(r.other))
	}
	r.other, r.guess = append(r.other, buttons), buttons
}

// Confirm runs the timeline's next frame, if both its pads are known.
func (r *Rollback) Confirm() (pads vm.Pads, ran bool) {
	if len(r.own) == 0 || len(r.other) == 0 || r.confirmed.Machine.Ended() {
		return pads, false
	}
	pads = r.padsAt(r.settled)
	r.confirmed.RunFrame(pads)
	r.settled, r.own, r.other = r.settled+1, r.own[1:], r.other[1:]
	return pads, true
}

// Show brings the shown console up to the last local pad, and reports how many frames that has put right.
func (r *Rollback) Show() (depth int) {
	depth, r.mispredicted = r.mispredicted, 0
	if depth > 0 {
		r.stats.Rollbacks, r.stats.Deepest = r.stats.Rollbacks+1, max(r.stats.Deepest, depth)
	}
	if depth > 0 || r.shown.Frame < r.settled {
		r.shown.State = r.confirmed.Machine.State
	}
	for r.shown.Frame < r.played() && !r.shown.Ended() {
		r.shown.RunFrame(r.padsAt(r.shown.Frame))
	}
	return depth
}

// padsAt returns the best knowledge of a frame that has a local pad, and is not yet settled.
func (r *Rollback) padsAt(frame uint64) (pads vm.Pads) {
	ahead := int(frame - r.settled)
	pads[r.seat], pads[1-r.seat] = r.own[ahead], r.guess
	if ahead < len(r.other) {
		pads[1-r.seat] = r.other[ahead]
	}
	return pads
}

package netplay

import (
	"kocka/timeline"
	"kocka/vm"
)

// players holds the inputs of one frame. No online game is assisted.
type players [vm.NumPlayers]vm.PlayerInput

func (p players) input() (input vm.Input) {
	for player, part := range p {
		input.SetPlayer(player, part)
	}
	return input
}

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
	own, other []vm.PlayerInput
	guess      vm.PlayerInput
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
func (r *Rollback) Press(input vm.PlayerInput) { r.own = append(r.own, input) }

// Hear takes the other player's pad for its next frame.
func (r *Rollback) Hear(input vm.PlayerInput) {
	if input != r.guess {
		r.mispredicted = max(r.mispredicted, len(r.own)-len(r.other))
	}
	r.other, r.guess = append(r.other, input), input
	r.guess.Order = 0 // buttons that stay as they are have no order
}

// Confirm runs the timeline's next frame, if both its pads are known.
func (r *Rollback) Confirm() (frame players, ran bool) {
	if len(r.own) == 0 || len(r.other) == 0 || r.confirmed.Machine.Ended() {
		return frame, false
	}
	frame = r.playersAt(r.settled)
	r.confirmed.RunFrameWith(frame.input())
	r.settled, r.own, r.other = r.settled+1, r.own[1:], r.other[1:]
	return frame, true
}

// Show brings the shown console up to the last local pad, and reports how many frames that has put right.
func (r *Rollback) Show() (depth int) {
	depth, r.mispredicted = r.mispredicted, 0
	if depth > 0 {
		r.stats.Rollbacks, r.stats.Deepest = r.stats.Rollbacks+1, max(r.stats.Deepest, depth)
	}
	if depth > 0 || r.shown.Frame < r.settled {
		r.shown.CopyFrom(&r.confirmed.Machine.State)
	}
	for r.shown.Frame < r.played() && !r.shown.Ended() {
		r.shown.RunFrameWith(r.playersAt(r.shown.Frame).input())
	}
	return depth
}

// playersAt returns the best knowledge of a frame that has a local pad, and is not yet settled.
func (r *Rollback) playersAt(frame uint64) (pads players) {
	ahead := int(frame - r.settled)
	pads[r.seat], pads[1-r.seat] = r.own[ahead], r.guess
	if ahead < len(r.other) {
		pads[1-r.seat] = r.other[ahead]
	}
	return pads
}

package runs

import (
	"fmt"
	"sort"

	"kocka/cart"
	"kocka/internal/runner"
	"kocka/vm"
)

// Race plays a run on a second console, in step with the player's. The player's game gets
// the run's mode and seed from [Summary.Course], through [runner.Game.SetCourse] and a restart.
type Race struct {
	// Rival shows the run that is raced.
	Rival *Viewer

	// start is the frame in which the player's attempt started, if racing is set.
	start  uint64
	racing bool
	// finish is the player's attempt, if finished is set.
	finish   vm.Run
	finished bool
	// ourPauses are the paused frames of the attempt, and theirPauses those of the rival that have been seen.
	ourPauses, theirPauses frames
}

// NewRace prepares a race against a run, for a player who has this cartridge.
func NewRace(run *Run, c *cart.Cartridge) (*Race, error) {
	if theirs := run.Recording.Cartridge; theirs.ID != c.ID || c.ID == "" && theirs.Title != c.Title {
		return nil, fmt.Errorf("the run is from %q, which is another game than %q", theirs.Title, c.Title)
	}
	rival, err := NewViewer(run)
	if err != nil {
		return nil, err
	}
	rival.Paused = true
	return &Race{Rival: rival}, nil
}

// Follow brings the rival to the moment of its run that the player's console has come to in theirs. Frames in
// the cartridge's own pause count for neither. Call it once a tick. It reports whether the rival has a new frame to show.
func (r *Race) Follow(player *vm.Machine, budget runner.Budget) bool {
	r.watch(player)
	for rival := r.Rival; ; {
		rival.Seek(r.rivalFrame(player))
		if !rival.Tick(budget) {
			return false
		}
		frame := uint64(rival.Frame())
		if !r.racing || !rival.Machine().InOwnPause() || rival.Frame() == rival.Length() || !r.theirPauses.add(frame) {
			return true
		}
		if budget != nil && budget() {
			return false
		}
	}
}

// watch notes what has become of the player's attempt.
func (r *Race) watch(player *vm.Machine) {
	runs := &player.Runs
	if runs.UnderWay {
		r.start, r.racing = runs.Current.FirstFrame, runs.Current.Category == r.Rival.Run.Category
	} else if player.Frame <= r.start {
		r.racing = false
	}
	r.finish = runs.Last
	r.finished = r.racing && !runs.UnderWay && runs.Finished > 0 && runs.Last.FirstFrame == r.start
	// A restart or a rewind takes pauses back, and a new attempt has none.
	r.ourPauses = r.ourPauses[r.ourPauses.upTo(r.start):r.ourPauses.upTo(max(r.start, player.Frame))]
	if r.racing && player.InOwnPause() {
		r.ourPauses.add(player.Frame)
	}
}

func (r *Race) rivalFrame(player *vm.Machine) int {
	if !r.racing {
		return 0
	}
	frame := int(r.Rival.Run.FirstFrame+player.Frame-r.start-r.Rival.first) - len(r.ourPauses)
	// Pause number i has pauses[i]-i frames of play before it.
	return frame + sort.Search(len(r.theirPauses), func(i int) bool { return int(r.theirPauses[i])-i > frame })
}

// frames is a rising list of frames.
type frames []uint64

// add reports whether the frame is later than all in the list, and so has been added.
func (f *frames) add(frame uint64) bool {
	isLater := len(*f) == 0 || (*f)[len(*f)-1] < frame
	if isLater {
		*f = append(*f, frame)
	}
	return isLater
}

// upTo counts the frames that are not after one.
func (f frames) upTo(frame uint64) int {
	return sort.Search(len(f), func(i int) bool { return f[i] > frame })
}

// Outcome says how the player's attempt has ended, such as "You win by 0:01.25". Until it has, it is "".
func (r *Race) Outcome() string {
	if !r.finished {
		return ""
	}
	ours, theirs := r.finish, r.Rival.Run.Run
	gap, outcome := ours, "You lose by "
	gap.Figure = max(ours.Figure, theirs.Figure) - min(ours.Figure, theirs.Figure)
	if ours.Beats(&theirs) {
		outcome = "You win by "
	}
	outcome += Figure(&gap)
	if gap.Figure == 0 {
		outcome = "A draw"
	}
	if ours.Assisted {
		outcome += ", assisted"
	}
	return outcome
}

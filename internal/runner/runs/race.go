package runs

import (
	"fmt"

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

// Follow brings the rival to the moment of its run that the player's console has come to in
// theirs. Call it once a tick. It reports whether the rival has a new frame to show.
func (r *Race) Follow(player *vm.Machine, budget runner.Budget) bool {
	runs, rival := &player.Runs, r.Rival
	if runs.UnderWay {
		r.start, r.racing = runs.Current.FirstFrame, runs.Current.Category == rival.Run.Category
	} else if player.Frame <= r.start {
		r.racing = false
	}
	r.finish = runs.Last
	r.finished = r.racing && !runs.UnderWay && runs.Finished > 0 && runs.Last.FirstFrame == r.start
	rival.Seek(0)
	if r.racing {
		rival.Seek(int(rival.Run.FirstFrame + player.Frame - r.start - rival.first))
	}
	return rival.Tick(budget)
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

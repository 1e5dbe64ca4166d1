package runs

import (
	"errors"
	"fmt"
	"slices"

	"kocka/timeline"
	"kocka/vm"
)

// Open reads a run's file. It also takes a recording, which it replays to find the last run in it.
func Open(file []byte, yield Yield) (*Run, error) {
	if !timeline.IsRecording(file) {
		return Decode(file)
	}
	r, err := timeline.Decode(file)
	if err != nil {
		return nil, err
	}
	last, end, err := lastRun(r, yield)
	if err != nil {
		return nil, err
	}
	// What follows the run is no part of it.
	r.End, r.Checksum = end.End, end.Checksum
	r.Inputs = slices.DeleteFunc(r.Inputs, func(in timeline.Input) bool { return in.Frame > last.LastFrame })
	r.Writes = slices.DeleteFunc(r.Writes, func(w timeline.Write) bool { return r.End.Before(w.At) })
	standing, _ := Judge(&last, r)
	return &Run{Summary{Run: last, Standing: standing}, r}, nil
}

// lastRun replays a recording, and returns the last run that ends in it, with the state after that.
func lastRun(r *timeline.Recording, yield Yield) (last vm.Run, end *timeline.Recording, err error) {
	if err := checkLength(r); err != nil {
		return last, nil, err
	}
	err = replay(r, yield, func(run vm.Run, t *timeline.Timeline) { last, end = run, t.SavedState() })
	if err == nil && end == nil {
		err = errors.New("no run ends in this recording")
	}
	return last, end, err
}

// Verify replays a run, and returns an error unless it comes to the state, the result and the standing that it claims.
func (r *Run) Verify(yield Yield) error {
	last, _, err := lastRun(r.Recording, yield)
	if err != nil {
		return err
	}
	if last != r.Run {
		return fmt.Errorf("the file claims another run than its replay gives, which is %q in %s", last.Category, Figure(&last))
	}
	if standing, _ := Judge(&last, r.Recording); standing != r.Standing {
		return fmt.Errorf("the file claims to be %s, but it is %s", r.Standing, standing)
	}
	return nil
}

// NeedsSave reports whether the run has another result on a console whose save is empty.
func (r *Run) NeedsSave(yield Yield) bool {
	if !slices.ContainsFunc(r.Recording.Boot.Save, func(b byte) bool { return b != 0 }) {
		return false
	}
	bare, same := *r.Recording, false
	bare.Boot.Save = nil
	// The last state holds the save, so it always differs.
	_ = replay(&bare, yield, func(run vm.Run, _ *timeline.Timeline) { same = run == r.Run })
	return !same
}

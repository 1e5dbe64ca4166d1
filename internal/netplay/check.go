package netplay

import (
	"slices"

	"kocka/timeline"
)

// checkInterval is the number of frames from one checksum to the next.
const checkInterval = 30

// checkDue reports whether a console that has just run a frame owes a checksum.
func checkDue(t *timeline.Timeline) bool {
	return t.Machine.Frame%checkInterval == 0 && !t.Machine.Ended()
}

func checkOf(t *timeline.Timeline) checkMessage {
	return checkMessage{t.Machine.Frame, t.Machine.Checksum()}
}

// mismatchAt returns the mismatch of a console whose check own was not the
// other's. The console may have run on since.
func mismatchAt(t *timeline.Timeline, own checkMessage) *Mismatch {
	r := t.Recording()
	if own.Sum != r.Checksum {
		r.End, r.Checksum = timeline.FrameStart(own.Frame), own.Sum
		r.Inputs = slices.DeleteFunc(r.Inputs, func(input timeline.Input) bool { return input.Frame >= own.Frame })
	}
	return &Mismatch{Frame: own.Frame, Own: r}
}

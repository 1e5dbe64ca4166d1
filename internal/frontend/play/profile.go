package play

import (
	"cmp"
	"errors"
	"io"

	"kocka/internal/debug/profile"
	"kocka/internal/files"
	"kocka/internal/runner/launch"
	"kocka/timeline"
	"kocka/vm/isa"
)

// Profile counts a game's cycles, and prints its top procs and lines.
func Profile(run *launch.Run, top int) error {
	const usualFrames = 60 * isa.FramesPerSecond
	last := timeline.FrameStart(run.Start().Frame + usualFrames)
	if run.Frames != nil {
		last = timeline.FrameStart(run.Start().Frame + *run.Frames)
	} else if run.InPast() {
		last = run.End()
	}
	result := profile.Run(run.Process.Context, run.Timeline, last)
	_, err := io.WriteString(&run.Process, result.Text(top))
	if path := run.Config.Profile; path != "" {
		file, unwritten := result.Pprof()
		if unwritten == nil {
			unwritten = files.Write(path, file)
		}
		err = errors.Join(err, unwritten)
	}
	return cmp.Or(run.Finish(err), run.Process.Interrupted(), run.Outcome())
}

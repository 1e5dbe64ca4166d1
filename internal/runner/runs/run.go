// Package runs keeps, shows, races and verifies the runs that a cartridge marks.
// Like the runner it uses no OS, so the window and the page share it.
package runs

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"kocka/internal/files/header"
	"kocka/internal/runner"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Extension ends the name of a run's file.
const Extension = ".krun"

// MaxFrames is the longest recording that is taken as a run: 12 hours.
const MaxFrames = 12 * 60 * 60 * isa.FramesPerSecond

// Standing says how much a result counts; less is better. Its values are a stored format.
type Standing uint8

// The standings.
const (
	// Unassisted runs replay from power-on on a standard console, with nothing but the players' inputs.
	Unassisted Standing = iota
	// Unproven runs show no help, but start from a stored state, which could hold anything.
	Unproven
	Assisted
)

func (s Standing) String() string { return [...]string{"unassisted", "unproven", "assisted"}[s] }

// Summary is what a list shows of a run. The order of its fields is a stored format.
type Summary struct {
	vm.Run
	Standing Standing
	// When is the time at which it ended, in seconds since 1970, or 0.
	When int64
}

// Result returns the run's figure as text.
func (s *Summary) Result() string { return Figure(&s.Run) }

// Course returns the boot settings that start the same run.
func (s *Summary) Course() *runner.Course { return &runner.Course{Seed: s.Seed, Arg: s.Arg.String()} }

// Figure returns a run's figure as a time or as a number.
func Figure(run *vm.Run) string {
	if run.InFrames && run.Figure >= 0 {
		return Clock(int(run.Figure))
	}
	return fmt.Sprint(run.Figure)
}

// Clock returns a number of frames as a time, such as 1:02.50.
func Clock(frames int) string {
	seconds := frames / isa.FramesPerSecond
	return fmt.Sprintf("%d:%02d.%02d", seconds/60, seconds%60, frames%isa.FramesPerSecond*100/isa.FramesPerSecond)
}

// Run is a run with its recording, which ends with the run's last frame.
type Run struct {
	Summary
	Recording *timeline.Recording
}

// Judge returns the standing of a run in a recording and, unless it is unassisted, the reason.
func Judge(run *vm.Run, r *timeline.Recording) (Standing, string) {
	switch {
	case len(r.Writes) > 0:
		return Assisted, "memory or a register was written from outside"
	case len(r.Boot.Defects) > 0:
		return Assisted, "the console had injected faults"
	case r.Boot.Clock != 0 && r.Boot.Clock != isa.DefaultClock:
		return Assisted, fmt.Sprintf("the clock was %d Hz, not %d", r.Boot.Clock, isa.DefaultClock)
	case run.Assisted:
		return Assisted, "it used rewind, a loaded state, frame steps or a changed speed"
	case r.Start != nil:
		return Unproven, "it starts from a stored state, not from power-on"
	}
	return Unassisted, ""
}

// A file is the header, the summary, a recording's file, and the CRC of all of those.
var format = header.Format{Name: "run", Magic: "\x89KRN", Version: 1}

// IsRun reports whether a file starts as a run does.
func IsRun(file []byte) bool {
	return len(file) >= len(format.Magic) && string(file[:len(format.Magic)]) == format.Magic
}

// Encode returns the run as a file.
func (r *Run) Encode() ([]byte, error) {
	recording, err := r.Recording.Encode()
	if err != nil {
		return nil, err
	}
	file, err := binary.Append(format.Begin(format.Version), binary.LittleEndian, r.Summary)
	file = append(file, recording...)
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)), err
}

// Decode reads what Encode wrote. The summary is only a claim until [Verify] has checked it.
func Decode(file []byte) (*Run, error) {
	summary, rest, err := decodeSummary(file)
	if err != nil {
		return nil, err
	}
	r, err := timeline.Decode(rest)
	if err != nil {
		return nil, err
	}
	if summary.LastFrame+1 != r.End.FramesStarted() || summary.FirstFrame > summary.LastFrame {
		return nil, errors.New("the run does not end where its recording does")
	}
	return &Run{summary, r}, checkLength(r)
}

func decodeSummary(file []byte) (summary Summary, recording []byte, err error) {
	_, rest, err := format.Cut(file)
	if err != nil {
		return Summary{}, nil, err
	}
	used, err := binary.Decode(rest, binary.LittleEndian, &summary)
	end := len(file) - crc32.Size
	if err != nil || len(rest) < used+crc32.Size || crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]) || summary.Standing > Assisted {
		return Summary{}, nil, errors.New("the run has been changed, damaged or cut short")
	}
	return summary, rest[used : len(rest)-crc32.Size], nil
}

func checkLength(r *timeline.Recording) error {
	if r.End.Frame-firstFrame(r) > MaxFrames {
		return errors.New("the recording is longer than the limit of 12 hours")
	}
	return nil
}

func firstFrame(r *timeline.Recording) uint64 {
	if r.Start == nil {
		return 0
	}
	return r.Start.Frame
}

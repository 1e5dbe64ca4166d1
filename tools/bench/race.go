package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// command is a process to time.
type command struct {
	args  []string
	input string
}

// run returns what the command prints, and the processor time that it takes.
func (c command) run() (string, time.Duration, error) {
	process := exec.Command(c.args[0], c.args[1:]...)
	process.Stdin = strings.NewReader(c.input)
	out, err := process.Output()
	if err != nil {
		return "", 0, fmt.Errorf("%v: %w", c.args, err)
	}
	return string(out), process.ProcessState.UserTime() + process.ProcessState.SystemTime(), nil
}

// runner is a command that does some work, and one that only gets ready for it.
type runner struct {
	work, start command
	// ownWords is set if it need not print the same as its peers.
	ownWords bool
}

// headless runs a cartridge. Its start includes assembling.
func headless(kocka string, args ...string) runner {
	args = append([]string{kocka, "run", "--headless"}, args...)
	return runner{work: command{args: args}, start: command{args: slices.Concat(args, []string{"--frames", "0"})}}
}

// race runs each in turn, several times, and returns the least time of its work
// less the least time of its start. They must all print the same.
func race(rounds int, runners ...runner) ([]time.Duration, error) {
	works := slices.Repeat([]time.Duration{math.MaxInt64}, len(runners))
	starts, printed := slices.Clone(works), make([]string, len(runners))
	for range rounds {
		for i, r := range runners {
			_, start, err := r.start.run()
			if err != nil {
				return nil, err
			}
			out, work, err := r.work.run()
			if err != nil {
				return nil, err
			}
			works[i], starts[i], printed[i] = min(works[i], work), min(starts[i], start), out
			if out != printed[0] && !r.ownWords {
				return nil, fmt.Errorf("%v printed %q, and %v printed %q", r.work.args, out, runners[0].work.args, printed[0])
			}
		}
	}
	for i := range works {
		works[i] -= starts[i]
	}
	return works, nil
}

func inTemporaryFolder(work func(folder string) error) error {
	folder, err := os.MkdirTemp("", "kocka-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	return work(folder)
}

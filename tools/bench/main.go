// Bench measures each of the project's speed and memory targets beside its
// peer, in one run. `make bench` runs it; arguments choose sections by name.
package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"kocka/vm/isa"
)

// kockaPath is the program that `make` builds.
const kockaPath = "bin/kocka"

// frameTime is the peer of whatever must fit in a frame.
const frameTime = time.Second / isa.FramesPerSecond

var sections = map[string]func() error{
	"canvas": measureCanvas, "debugger": measureDebugger, "translation": measureTranslation, "browser": measureBrowser, "workloads": measureWorkloads,
	"picture": measurePicture, "rollback": measureRollback, "studio": measureStudio, "tetris": measureTetris,
}

func main() {
	names := os.Args[1:]
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(sections))
	}
	for _, name := range names {
		measure, ok := sections[name]
		if !ok {
			fmt.Fprintf(os.Stderr, "bench: there is no section %q; the sections are %v\n", name, slices.Sorted(maps.Keys(sections)))
			os.Exit(2)
		}
		fmt.Printf("\n== %s\n", name)
		if err := measure(); err != nil {
			fmt.Fprintf(os.Stderr, "bench: %s: %v\n", name, err)
			os.Exit(1)
		}
	}
}

// figure prints a measurement that has no target.
func figure(what, format string, args ...any) {
	fmt.Printf("%-7s %-44s %s\n", "", what, fmt.Sprintf(format, args...))
}

// target prints a measurement beside its peer, and whether it meets its target.
func target(met bool, what, format string, args ...any) {
	verdict := "MISSED"
	if met {
		verdict = "met"
	}
	fmt.Printf("%-7s %-44s %s\n", verdict, what, fmt.Sprintf(format, args...))
}

// fastest returns the shortest of several runs, which the machine's other work disturbs least.
func fastest(runs int, work func()) time.Duration {
	times := make([]time.Duration, runs)
	for i := range times {
		start := time.Now()
		work()
		times[i] = time.Since(start)
	}
	return slices.Min(times)
}

// short returns a duration to three figures or so.
func short(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}

// peakMemory runs kocka, and returns its peak memory in MiB. It asks GNU time, because
// a child of this program would report the program's own peak, if that were higher.
func peakMemory(input string, args ...string) (mib float64, err error) {
	var report strings.Builder
	command := exec.Command("time", append([]string{"-f", "%M", kockaPath}, args...)...)
	command.Stdin, command.Stderr = strings.NewReader(input), &report
	if err := command.Run(); err != nil {
		return 0, fmt.Errorf("%w: %s", err, &report)
	}
	kib, err := strconv.Atoi(strings.TrimSpace(report.String()))
	return float64(kib) / 1024, err
}

// Bench measures each of the project's speed and memory targets beside its
// peer, in one run. `make bench` runs it; arguments choose sections by name.
package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"kocka/vm/isa"
)

// kockaPath is the program that `make` builds.
const kockaPath = "bin/kocka"

// frameTime is the peer of whatever must fit in a frame.
const frameTime = time.Second / isa.FramesPerSecond

// sections is filled by each file's init.
var sections = map[string]func() error{}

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

//go:build js

// Busyframes times the pentomino search, whose frames use all their cycles, in a browser. It
// prints the mean time of a frame and the worst time to roll back 8, both in nanoseconds.
// This file also builds against the release.
package main

import (
	"fmt"
	"log"
	"slices"
	"syscall/js"
	"time"

	"kocka/asm"
	"kocka/roms"
	"kocka/vm"
)

const (
	rolledBack = 8
	rollbacks  = 25
	rounds     = 5
)

func main() {
	source, _ := roms.Source("pentomino")
	c, diagnostics := asm.Assemble(source, "main.kasm", asm.Options{Library: roms.Library})
	if c == nil {
		log.Fatal(diagnostics)
	}
	m, err := vm.New(c, vm.Boot{Arg: "count 6x10"})
	if err != nil {
		log.Fatal(err)
	}
	// A second of play, at the pace of a page, gives the browser time to compile.
	for range 60 {
		m.RunFrame(vm.Pads{})
		time.Sleep(time.Second / 60)
	}
	start, confirmed := new(m.State), new(vm.State)
	best := slices.Repeat([]time.Duration{time.Hour}, rollbacks)
	for range rounds {
		*confirmed = *start
		for i := range best {
			began := now()
			m.State = *confirmed
			for range rolledBack {
				m.RunFrame(vm.Pads{})
			}
			best[i], *confirmed = min(best[i], now()-began), m.State
		}
	}
	if m.Ended() || m.CyclesAtWait != start.CyclesAtWait {
		log.Fatal("the search did not use every cycle")
	}
	var total time.Duration
	for _, took := range best {
		total += took
	}
	fmt.Println(int64(total/(rollbacks*rolledBack)), int64(slices.Max(best)))
}

// now is finer than Go's clock in a browser.
func now() time.Duration {
	return time.Duration(js.Global().Get("performance").Call("now").Float() * float64(time.Millisecond))
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/toolchain/project"
	"kocka/roms"
)

func init() { sections["assembler"] = measureAssembler }

// sourcePart has a little of everything. Each copy gets its own names, and calls the next.
const sourcePart = `
const SPEED# = 2 * (# % 7) + 1

struct Ball#
    y:     sword
    speed: sbyte
end

var ball#: Ball#
data steps#: byte = SPEED#, 2, 3

macro turn#(place)
    ldsb r1, place
    sub  r1, 0, r1
    stb  place, r1
end

; Moves a ball, and returns 1 if it bounced.
proc step#(ball: Ball#, floor)
    local y
    ld   y, [ball.y]
    for i, 0, len(steps#)
        ldb  r1, [steps# + i]
        add  y, r1
        break if y u> floor or y == SPEED#
    end
    if y <= floor
        call step@(ball#, [ball.y])
        return 0
    end
    turn# [ball.speed]
    return 1
end
`

// generate returns a source of some copies of a part.
func generate(part string, parts int) fstest.MapFS {
	var source strings.Builder
	for i := range parts {
		source.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint((i+1)%parts)).Replace(part))
	}
	return fstest.MapFS{"main.kasm": {Data: []byte(source.String() + "main: halt 0\n")}}
}

func measureAssembler() error {
	tetris, _ := roms.Source("tetris")
	small, large := generate(sourcePart, 200), generate(sourcePart, 2000)
	var lines [3]int
	for i, source := range []fs.FS{tetris, small, large} {
		c, diagnostics := assemble(source)
		if c == nil {
			return errors.New(diagnostics.String())
		}
		for _, file := range c.Debug.Files {
			lines[i] += strings.Count(file.Text, "\n")
		}
	}
	// As --watch does it.
	took := fastest(30, func() { project.Cartridge("tetris", project.Options{}) })
	target(took < 3*frameTime, "assembling Tetris", "%v for %d lines, %.1f frames (target: 3)", short(took), lines[0], took.Seconds()/frameTime.Seconds())

	var err error
	whole := fastest(30, func() { err = cmp.Or(err, exec.Command(kockaPath, "info", "roms/tetris").Run()) })
	if err != nil {
		return err
	}
	figure("the same as a new process, `kocka info`", "%v, %.1f frames", short(whole), whole.Seconds()/frameTime.Seconds())

	smallTook, largeTook := timeTenfold(small, large)
	target(largeTook <= 15*smallTook, "ten times the source", "%v for %d lines, %v for %d: %.1f times (target: 15)",
		short(smallTook), lines[1], short(largeTook), lines[2], largeTook.Seconds()/smallTook.Seconds())
	return nil
}

// timeTenfold times the builds of a source and of one ten times as large. Ten small
// builds in a row make as much garbage, and meet as much noise, as one large one.
func timeTenfold(small, large fs.FS) (smallTook, largeTook time.Duration) {
	times := inTurn(func() {
		for range 10 {
			assemble(small)
		}
	}, func() { assemble(large) })
	return times[0] / 10, times[1]
}

// inTurn returns the fastest time of each job. They take turns, as the
// machine's speed drifts, and each starts from a collected heap.
func inTurn(jobs ...func()) []time.Duration {
	times := slices.Repeat([]time.Duration{time.Hour}, len(jobs))
	for range 20 {
		for i, job := range jobs {
			runtime.GC()
			times[i] = min(times[i], fastest(1, job))
		}
	}
	return times
}

func assemble(source fs.FS) (*cart.Cartridge, asm.Diagnostics) {
	return asm.Assemble(source, "main.kasm", asm.Options{Library: roms.Library})
}

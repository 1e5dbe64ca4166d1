package main

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strings"
	"testing/fstest"
	"time"

	"kocka/asm"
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

func generatedSource(parts int) fstest.MapFS {
	var source strings.Builder
	for i := range parts {
		source.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint((i+1)%parts)).Replace(sourcePart))
	}
	return fstest.MapFS{"main.kasm": {Data: []byte(source.String() + "main: halt 0\n")}}
}

func measureAssembler() error {
	var failure error
	measure := func(source fs.FS) (took time.Duration, lines int) {
		const runs = 15
		took = time.Hour
		for range runs {
			runtime.GC() // so that no run pays for the garbage of the one before
			start := time.Now()
			c, diagnostics := asm.Assemble(source, "main.kasm", asm.Options{Library: roms.Library})
			if took, lines = min(took, time.Since(start)), 0; c == nil {
				failure = errors.New(diagnostics.String())
				break
			}
			for _, file := range c.Debug.Files {
				lines += strings.Count(file.Text, "\n")
			}
		}
		return took, lines
	}
	tetris, _ := roms.Source("tetris")
	took, lines := measure(tetris)
	small, smallLines := measure(generatedSource(200))
	large, largeLines := measure(generatedSource(2000))
	if failure != nil {
		return failure
	}
	target(took < 3*frameTime, "assembling Tetris", "%v for %d lines, %.1f frames (target: 3)", short(took), lines, took.Seconds()/frameTime.Seconds())
	target(large <= 12*small, "assembling ten times the source", "%v for %d lines, %v for %d: %.1f times (target: 12)",
		short(small), smallLines, short(large), largeLines, large.Seconds()/small.Seconds())
	return nil
}

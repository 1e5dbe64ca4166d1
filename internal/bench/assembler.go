package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing/fstest"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/load"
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
	tetris, _ := roms.Source("tetris")
	small, large := generatedSource(200), generatedSource(2000)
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
	// As every command does it.
	took := fastest(30, func() { load.Cartridge("tetris", load.Options{}) })
	target(took < 3*frameTime, "assembling Tetris", "%v for %d lines, %.1f frames (target: 3)", short(took), lines[0], took.Seconds()/frameTime.Seconds())

	// Ten small builds in a row make as much garbage, and meet as much noise, as one large one.
	tenSmall := fastest(10, func() {
		for range 10 {
			assemble(small)
		}
	})
	smallTook, largeTook := tenSmall/10, fastest(10, func() { assemble(large) })
	target(largeTook <= 12*smallTook, "assembling ten times the source", "%v for %d lines, %v for %d: %.1f times (target: 12)",
		short(smallTook), lines[1], short(largeTook), lines[2], largeTook.Seconds()/smallTook.Seconds())
	return nil
}

func assemble(source fs.FS) (*cart.Cartridge, asm.Diagnostics) {
	return asm.Assemble(source, "main.kasm", asm.Options{Library: roms.Library})
}

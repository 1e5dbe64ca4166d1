package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing/fstest"

	"kocka/asm"
	"kocka/internal/toolchain/project"
	"kocka/vm"
	"kocka/vm/isa"
)

func init() { sections["funcs"] = measureFuncs }

func measureFuncs() error {
	names, product := []string{"sieve", "fib", "sort", "crc"}, 1.0
	for _, name := range names {
		byHand, want, handErr := cyclesOf(name + ".kasm")
		compiled, got, err := cyclesOf("funcs/" + name + ".kasm")
		if err := errors.Join(handErr, err); err != nil {
			return err
		} else if got != want {
			return fmt.Errorf("%s prints %q as funcs, and %q by hand", name, got, want)
		}
		ratio := float64(compiled) / float64(byHand)
		product *= ratio
		figure(name, "%d cycles as funcs, %d by hand (%.2f×)", compiled, byHand, ratio)
	}
	mean := math.Pow(product, 1/float64(len(names)))
	target(mean <= 1.5, "cycles of funcs, geometric mean", "%.2f× (target: 1.5×)", mean)
	return measureCompiler()
}

// cyclesOf runs a workload to its end.
func cyclesOf(name string) (cycles uint64, printed string, err error) {
	c, diagnostics := asm.Assemble(os.DirFS(workloads), name, asm.Options{})
	if c == nil {
		return 0, "", errors.New(diagnostics.String())
	}
	m, err := vm.New(c, vm.Boot{Clock: isa.MaxClock})
	if err != nil {
		return 0, "", err
	}
	var out strings.Builder
	m.Output = &out
	for !m.Ended() {
		m.RunFrame(vm.Pads{})
	}
	return m.Cycles, out.String(), nil
}

// funcsPart is 40 lines of a game. Each copy gets its own names, and calls the next.
// 50,000 such lines come close to the console's 65,535 instructions.
const funcsPart = `
const SPEED# = 0.25 * (# % 7) + 1

struct Ball#
    y:     real
    speed: sbyte
end

var ball#: Ball#
data steps#: byte = 1, 2, 3

; Moves a ball, and returns 1 if it bounced.
func step#(ball: Ball#, floor) -> word
    local y = ball.y + SPEED#
    for i, 0, len(steps#)
        y += steps#[i]
        break if y >= floor
    end
    if y < floor
        ball.y = y
        return turn@(ball.speed)
    end
    ball.speed = -ball.speed
    return 1
end

; Chooses what a ball does next.
func turn#(speed) -> word
    match speed
    case 0
        return step#(ball#, 172)
    else
        while speed > 8
            speed /= 2
        end
    end

    return speed
end

`

func generatedFuncs(lines int) fstest.MapFS {
	return generate(funcsPart, lines/strings.Count(funcsPart, "\n"))
}

func measureCompiler() error {
	const smallLines, largeLines = 5000, 50_000
	small, large := generatedFuncs(smallLines), generatedFuncs(largeLines)
	c, diagnostics := assemble(large)
	if c == nil {
		return errors.New(diagnostics.String())
	}
	folder, err := os.MkdirTemp("", "kocka-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := os.CopyFS(folder, small); err != nil {
		return err
	}
	// As every command does it.
	took := fastest(30, func() { project.Cartridge(folder, project.Options{}) })
	target(took < 3*frameTime, "compiling funcs", "%v for %d lines, %.1f frames (target: 3)", short(took), smallLines, took.Seconds()/frameTime.Seconds())
	smallTook, largeTook := timeTenfold(small, large)
	target(largeTook <= 15*smallTook, "ten times the funcs", "%v for %d lines, %v for %d (%d instructions): %.1f times (target: 15)",
		short(smallTook), smallLines, short(largeTook), largeLines, len(c.Code), largeTook.Seconds()/smallTook.Seconds())
	return nil
}

package main

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"kocka/internal/toolchain/project"
	"kocka/vm"
	"kocka/vm/isa"
)

func init() { sections["tetris"] = measureTetris }

// measureTetris plays `steady`. Left alone, a game soon ends, and its results
// screen would flatter the figure; so only frames of play are timed.
func measureTetris() error {
	tetris, err := project.Cartridge("tetris", project.Options{})
	if err != nil {
		return err
	}
	m, err := vm.New(tetris.Cartridge, vm.Boot{Arg: "steady"})
	if err != nil {
		return err
	}
	const frames = isa.FramesPerSecond * 60
	start := m.State
	play := func() {
		for m.State = start; m.Frame < frames && !m.Ended(); {
			m.RunFrame(vm.Pads{[...]isa.Buttons{isa.BtnLeft, 0, isa.BtnA, isa.BtnRight, 0}[m.Frame/12%5]})
		}
	}
	took := fastest(20, play)
	if m.Ended() {
		return fmt.Errorf("the game stopped in frame %d: %v", m.Frame, m.Fault())
	}
	speed := frames * frameTime.Seconds() / took.Seconds()
	target(speed >= 500, "a minute of steady, in play", "%v, %.0f× real time, %d cycles a frame (target: 500×)", short(took), speed, m.Cycles/frames)

	var (
		picture vm.Picture
		samples vm.Samples
	)
	m.State = start
	allocations := testing.AllocsPerRun(1, func() {
		for range frames / 2 {
			m.RunFrame(vm.Pads{})
			m.Draw(&picture)
			m.Sound(&samples)
		}
	})
	target(allocations == 0, "allocations in 1,800 frames, drawn and heard", "%.0f (target: 0)", allocations)
	return measureHeadlessHour()
}

// measureHeadlessHour asks GNU time for the memory. A child of this program
// would report the program's own peak, if that were higher.
func measureHeadlessHour() error {
	frames := strconv.Itoa(int(time.Hour / frameTime))
	start := time.Now()
	out, err := exec.Command("time", "-f", "%M", kockaPath, "run", "tetris", "--headless", "--arg", "steady", "--frames", frames).CombinedOutput()
	took := time.Since(start)
	if err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	kib, err := strconv.Atoi(strings.TrimSpace(string(out)))
	if err != nil {
		return err
	}
	target(time.Hour/took >= 500, "an hour of steady by `kocka run`, untouched", "%v, %d× real time (target: 500×)", short(took), int(time.Hour/took))
	target(kib < 50<<10, "its peak memory", "%.1f MiB (target: 50 MiB)", float64(kib)/1024)
	return nil
}

package main

import (
	"fmt"
	"testing"
	"time"

	"kocka/internal/toolchain/project"
	"kocka/vm"
	"kocka/vm/isa"
)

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
	// A translation that was still under way would count among the allocations.
	if err := m.SetEngine(vm.Native); err != nil {
		figure("the console is interpreted", "%v", err)
	}
	const frames = isa.FramesPerSecond * 60
	start := m.State
	play := func() {
		m.State = start
		for m.Frame < frames && !m.Ended() {
			m.RunFrame(vm.Pads{[...]isa.Buttons{isa.BtnLeft, 0, isa.BtnA, isa.BtnRight, 0}[m.Frame/12%5]})
		}
	}
	took := fastest(20, play)
	if m.Ended() {
		return fmt.Errorf("the game stopped in frame %d: %v", m.Frame, m.Fault())
	}
	speed := frames * frameTime.Seconds() / took.Seconds()
	target(speed >= 500, "a minute of steady, in play", "%v, %.0f× real time, %d cycles a frame (target: 500×)", short(took), speed, m.Cycles/frames)

	var picture vm.Picture
	var samples vm.Samples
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

func measureHeadlessHour() error {
	start := time.Now()
	mib, err := peakMemory("", "run", "tetris", "--headless", "--arg", "steady", "--frames", fmt.Sprint(hourFrames))
	if err != nil {
		return err
	}
	took := time.Since(start)
	target(time.Hour/took >= 500, "an hour of steady by `kocka run`, untouched", "%v, %d× real time (target: 500×)", short(took), int(time.Hour/took))
	target(mib < 50, "its peak memory", "%.1f MiB (target: 50 MiB)", mib)
	return nil
}

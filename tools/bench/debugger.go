package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"kocka/cart"
	"kocka/internal/debug/debugger"
	"kocka/internal/debug/profile"
	"kocka/internal/debug/shell"
	"kocka/internal/toolchain/project"
	"kocka/timeline"
	"kocka/vm"
)

const (
	hourFrames = uint64(time.Hour / frameTime)
	// earlyValue is written as the cartridge starts, and never again.
	earlyValue = "[TILES + 'A' * TILE_SIZE]"
)

var forever = vm.Boot{Arg: "forever"}

// measureDebugger debugs an hour of `forever`. Its peer is the bare console, which keeps no history.
func measureDebugger() error {
	tetris, err := project.Cartridge("tetris", project.Options{})
	if err != nil {
		return err
	}
	bare, err := vm.New(tetris.Cartridge, forever)
	if err != nil {
		return err
	}
	powerOn := bare.State
	hour := fastest(2, func() { runBare(bare, &powerOn, hourFrames) })
	if bare.Ended() {
		return fmt.Errorf("the game stopped in frame %d: %v", bare.Frame, bare.Fault())
	}
	figure("an hour of forever on the bare console", "%v, %d cycles a frame", short(hour), bare.Cycles/hourFrames)

	sh, err := newShell(tetris.Cartridge)
	if err != nil {
		return err
	}
	var failures error
	run := func(line string) { failures = errors.Join(failures, sh.Execute(context.Background(), line)) }
	figure("the same hour in the debugger", "%v", short(fastest(1, func() { run(fmt.Sprint("frames ", hourFrames)) })))

	var write *debugger.Access
	who := fastest(2, func() { write, err = sh.Who(context.Background(), sh.Scope(), earlyValue, false) })
	if err != nil || write == nil || write.At.Frame != 0 {
		return fmt.Errorf("%s was not last written in frame 0: %+v, %v", earlyValue, write, err)
	}
	target(who <= 2*hour, "who, on a value last written in frame 0", "%v, %.2f× the run (target: 2×)", short(who), who.Seconds()/hour.Seconds())

	hourOld := bare.State
	measureStepsBack(run, fastest(50, func() { runBare(bare, &hourOld, 200) }))
	return errors.Join(failures, measureIdleBreakpoints(tetris.Cartridge), measureDebuggerMemory())
}

func runBare(m *vm.Machine, from *vm.State, frames uint64) {
	last := from.Frame + frames
	m.State = *from
	for m.Frame < last && !m.Ended() {
		m.RunFrame(vm.Pads{})
	}
}

func newShell(c *cart.Cartridge) (*shell.Shell, error) {
	t, err := timeline.New(c, forever)
	if err != nil {
		return nil, err
	}
	return shell.New(debugger.New(t), io.Discard), nil
}

// measureStepsBack steps back from the start of each of many frames in a row, which takes in the one
// that is furthest from a snapshot. Before each try it steps back elsewhere, twice, which replaces every recent state.
func measureStepsBack(run func(string), peer time.Duration) {
	const frames, tries = 128, 3
	for _, command := range []string{"reverse-stepi", "reverse-step", "reverse-next"} {
		var times []time.Duration
		for frame := hourFrames - frames; frame < hourFrames; frame++ {
			best := time.Hour
			for range tries {
				run("goto frame 4096")
				run("reverse-stepi")
				run("goto frame 8192")
				run("reverse-stepi")
				run(fmt.Sprint("goto frame ", frame))
				best = min(best, fastest(1, func() { run(command) }))
			}
			times = append(times, best)
		}
		slices.Sort(times)
		worst := times[len(times)-1]
		target(worst <= peer, command+" after an hour", "worst %v, median %v (target: 200 frames, %v)", short(worst), short(times[len(times)/2]), short(peer))
	}
}

// measureIdleBreakpoints takes turns with its peer in short parts, and adds up the
// best time of each part, so that the machine's other work slows neither.
func measureIdleBreakpoints(c *cart.Cartridge) error {
	const parts, frames, turns, most = 15, 240, 20, 50
	idle, err := idleProcs(c, parts*frames)
	if err != nil {
		return err
	}
	idle = idle[:min(most, len(idle))]
	var bareTimes, debugTimes [parts][]time.Duration
	for range turns {
		bare, _ := vm.New(c, forever) // idleProcs has made one
		sh, err := newShell(c)
		for _, name := range idle {
			err = errors.Join(err, sh.Execute(context.Background(), "break "+name))
		}
		for part := range parts {
			bareTimes[part] = append(bareTimes[part], fastest(1, func() { runBare(bare, &bare.State, frames) }))
			debugTimes[part] = append(debugTimes[part], fastest(1, func() { sh.Move(context.Background(), sh.PlanFrames(frames, debugger.Forward)) }))
		}
		if err != nil || sh.Machine.Frame != bare.Frame {
			return fmt.Errorf("the run with breakpoints stopped in frame %d: %v", sh.Machine.Frame, err)
		}
	}
	var peer, with time.Duration
	for part := range parts {
		peer, with = peer+slices.Min(bareTimes[part]), with+slices.Min(debugTimes[part])
	}
	slower := 100 * (with.Seconds()/peer.Seconds() - 1)
	target(slower < 10, fmt.Sprintf("a minute with %d breakpoints, none hit", len(idle)), "%v, %+.1f%% on the bare console's %v (target: under 10%%)", short(with), slower, short(peer))
	return nil
}

// idleProcs returns the procs that do not run in the first frames.
func idleProcs(c *cart.Cartridge, frames uint64) (names []string, err error) {
	t, err := timeline.New(c, forever)
	if err != nil {
		return nil, err
	}
	busy := profile.Run(context.Background(), t, timeline.FrameStart(frames)).Procs()
	for _, proc := range c.Debug.Procs {
		if !slices.ContainsFunc(busy, func(total profile.Total) bool { return total.Name == proc.Name }) {
			names = append(names, proc.Name)
		}
	}
	return names, nil
}

func measureDebuggerMemory() error {
	commands := fmt.Sprintf("frames %d\nreverse-step\nwho %s\nreverse-continue\n", hourFrames, earlyValue)
	mib, err := peakMemory(commands, "debug", "tetris", "--headless", "--arg", "forever")
	if err == nil {
		target(mib <= 256, "peak memory of `kocka debug` over the hour", "%.1f MiB (target: 256 MiB)", mib)
	}
	return err
}

package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"kocka/test/inbrowser"
	"kocka/test/release"
)

// lastInterpreter is the last release that had no translator.
const lastInterpreter release.Commit = "8c68d6c"

func besideRelease(measure func(folder string, released release.Checkout) error) error {
	return inTemporaryFolder(func(folder string) error {
		released, err := lastInterpreter.Extract(filepath.Join(folder, "released"))
		if err != nil {
			return err
		}
		return measure(folder, released)
	})
}

// measureTranslation builds both programs in the same way. They run the release's Tetris, so they do the same work.
func measureTranslation() error {
	return besideRelease(func(folder string, released release.Checkout) error {
		now, tetris := filepath.Join(folder, "kocka"), filepath.Join(folder, "tetris.k16")
		before, err := released.Build()
		if err == nil {
			err = release.BuildHeadless(".", now)
		}
		if err == nil {
			_, _, err = command{args: []string{before, "build", "tetris", "-o", tetris}}.run()
		}
		if err != nil {
			return err
		}
		demo := []string{tetris, "--arg", "demo", "--frames", "36000"}
		times, err := race(5, headless(now, demo...), headless(before, demo...))
		if err != nil {
			return err
		}
		fasterBy(3, "ten minutes of demo, headless", times[0], times[1])

		if times, err = race(2, whoAfterAnHour(now, tetris), whoAfterAnHour(before, tetris)); err != nil {
			return err
		}
		fasterBy(2.5, "who, over an hour of forever", times[0], times[1])
		return measureStart(now, before)
	})
}

func fasterBy(wanted float64, what string, now, before time.Duration) {
	speed := ratio(before, now)
	target(speed >= wanted, what, "%v, released %v: %.2f× (target: %v×)", short(now), short(before), speed, wanted)
}

func whoAfterAnHour(kocka, tetris string) runner {
	args, hour := []string{kocka, "debug", tetris, "--headless", "--arg", "forever"}, fmt.Sprintln("frames", hourFrames)
	return runner{work: command{args, hour + "who " + earlyValue + "\n"}, start: command{args, hour}, ownWords: true}
}

// measureStart goes by the clock, since what is done in the background delays nothing.
// The kocka that make builds has Tetris assembled already, and that of a plain go build has not.
func measureStart(plain, before string) (err error) {
	times := [3]time.Duration{math.MaxInt64, math.MaxInt64, math.MaxInt64}
	for range 30 {
		for i, kocka := range []string{kockaPath, before, plain} {
			times[i] = min(times[i], fastest(1, func() { _, _, err = headless(kocka, "tetris", "--frames", "1").work.run() }))
			if err != nil {
				return err
			}
		}
	}
	later := 100 * (ratio(times[0], times[1]) - 1)
	target(later <= 10, "starting Tetris, to its first frame", "%v, released %v: %+.0f%% (target: +10%%)", short(times[0]), short(times[1]), later)
	figure("the same after a plain `go build`", "%v: %+.0f%%", short(times[2]), 100*(ratio(times[2], times[1])-1))
	return nil
}

const busyFrames = "tools/bench/busyframes"

// measureBrowser runs one program in Chromium, built with today's console and with the release's.
func measureBrowser() error {
	return besideRelease(func(folder string, released release.Checkout) error {
		copied := filepath.Join(released.Folder, busyFrames)
		if err := os.CopyFS(copied, os.DirFS(busyFrames)); err != nil {
			return err
		}
		if err := os.Remove(filepath.Join(copied, "native.go")); err != nil {
			return err
		}
		frame, rollback, err := timeBusyFrames(folder, busyFrames)
		if err != nil {
			return err
		}
		frameBefore, rollbackBefore, err := timeBusyFrames(released.Folder, copied)
		if err != nil {
			return err
		}
		fasterBy(5, "a frame that uses all its cycles", frame, frameBefore)
		target(rollback <= frameTime/2, "rolling back 8 of them, worst", "%v, released %v (target: half a frame, %v)", short(rollback), short(rollbackBefore), short(frameTime/2))
		return nil
	})
}

func timeBusyFrames(folder, source string) (frame, rollback time.Duration, err error) {
	program, err := inbrowser.Build(folder, source, "build")
	if err != nil {
		return 0, 0, err
	}
	output, err := program.Run(context.Background(), nil)
	if err == nil {
		_, err = fmt.Sscan(output, &frame, &rollback)
	}
	return frame, rollback, err
}

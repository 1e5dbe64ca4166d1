package main

import (
	"fmt"
	"slices"
	"time"

	"kocka/internal/netplay"
	"kocka/test/nettest"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// measureRollback plays a minute of Tetris versus in which pad 2 is always 8
// frames late and always a surprise, and times each of the rollbacks.
func measureRollback() error {
	const frames, runs = 60 * isa.FramesPerSecond, 5
	game, _ := nettest.Versus(frames)
	costs := slices.Repeat([]time.Duration{time.Hour}, frames-netplay.MaxRollback)
	for range runs {
		if err := lowerRollbackCosts(game, costs); err != nil {
			return err
		}
	}
	slices.Sort(costs)
	worst := costs[len(costs)-1]
	figure("rolling back 8 frames of versus, median", "%v", short(costs[len(costs)/2]))
	target(worst < frameTime/10, "rolling back 8 frames of versus, worst", "%v, %.1f%% of a frame (target: 10%%)", short(worst), 100*worst.Seconds()/frameTime.Seconds())
	return nil
}

// lowerRollbackCosts plays the game once, and keeps each frame's shortest time.
func lowerRollbackCosts(game *timeline.Timeline, costs []time.Duration) error {
	console, err := timeline.New(game.Machine.Cartridge(), game.Machine.Boot())
	if err != nil {
		return err
	}
	r, err := netplay.NewRollback(console, 0)
	if err != nil {
		return err
	}
	press := func(frame uint64) {
		r.Press(game.Log().InputAt(frame).Player(0))
		r.Show()
	}
	for frame := range uint64(netplay.MaxRollback) {
		press(frame)
	}
	for frame := range uint64(len(costs)) {
		// Y does nothing unless an option says so, but it makes the guess wrong.
		surprise := isa.BtnY * isa.Buttons(1-frame%2)
		start := time.Now()
		r.Hear(vm.PlayerInput{Buttons: game.Log().PadsAt(frame)[1] | surprise})
		r.Confirm()
		depth := r.Show()
		costs[frame] = min(costs[frame], time.Since(start))
		if depth != netplay.MaxRollback {
			return fmt.Errorf("the rollback at frame %d was of %d frames", frame, depth)
		}
		press(frame + netplay.MaxRollback)
	}
	return nil
}

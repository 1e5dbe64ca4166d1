package tetris

import (
	"fmt"
	"slices"
	"testing"

	"kocka/vm"
	"kocka/vm/isa"
)

// dropUntilTheRunEnds returns the run that hard drops alone make of the game that has begun.
func dropUntilTheRunEnds(t *testing.T, c *Console) vm.Run {
	t.Helper()
	for range 1000 {
		c.Tap(isa.BtnX)
		if c.Runs.Finished > 0 {
			return c.Runs.Last
		}
	}
	t.Fatal("the run never ended")
	return vm.Run{}
}

func TestARunsSeedAndArgumentStartTheSameGame(t *testing.T) {
	c := Start(t, vm.Boot{Seed: 7})
	c.Run(30, 0)
	c.Tap(isa.BtnStart, isa.BtnRight, isa.BtnRight, isa.BtnStart)
	queue := c.Queue("p1")
	run := dropUntilTheRunEnds(t, c)
	if run.Category.String() != "marathon 3" || int(run.Figure) != c.Get("p1.score") || !run.MoreIsBetter || run.InFrames {
		t.Fatalf("the run is %+v", run)
	}
	again := Start(t, vm.Boot{Seed: run.Seed, Arg: run.Arg.String()})
	again.Run(1, 0)
	if !slices.Equal(again.Queue("p1"), queue) || again.Get("p1.level") != 3 {
		t.Errorf("level %d and %v, not 3 and %v", again.Get("p1.level"), again.Queue("p1"), queue)
	}
	if figure := dropUntilTheRunEnds(t, again).Figure; figure != run.Figure {
		t.Errorf("the score is %d, not %d", figure, run.Figure)
	}
}

func TestASprintIsARunOnlyIfItIsWon(t *testing.T) {
	for won := range 2 {
		c := Playing(t, "sprint")
		c.Run(10, 0)
		c.Set("p1.won", won)
		c.Set("p1.over", 1)
		c.Run(2, 0)
		if int(c.Runs.Finished) != won || c.Runs.UnderWay {
			t.Errorf("won %d: %+v", won, c.Runs)
		}
		if run := c.Runs.Last; won == 1 && (!run.InFrames || run.MoreIsBetter || int(run.Figure) != c.Get("p1.frames") || run.Arg.String() != "sprint") {
			t.Errorf("the run is %+v", run)
		}
	}
}

func TestMatchesAndShowsAreNoRuns(t *testing.T) {
	for _, mode := range []string{"versus", "cpu", "demo", "forever", "practice", "finesse"} {
		if Playing(t, mode).Runs.UnderWay {
			t.Errorf("%s started a run", mode)
		}
	}
}

func TestADigFromTheMenuIsTheDigOfItsArgument(t *testing.T) {
	for rights, name := range []string{"dig 18", "dig 100", "dig 10"} {
		c := menu(t, nil)
		c.Set("menu_cursor", slices.Index(modeNames(c), "dig"))
		c.Tap(slices.Repeat([]isa.Buttons{isa.BtnRight}, rights)...)
		c.Tap(isa.BtnStart)
		run := c.Runs.Current
		if !c.Runs.UnderWay || run.Category.String() != name || name != fmt.Sprint("dig ", c.Get("dig.left")) {
			t.Fatalf("%d rows in the run %+v", c.Get("dig.left"), run)
		}
		again := Start(t, vm.Boot{Seed: run.Seed, Arg: run.Arg.String()})
		again.Run(2, 0)
		if again.Player("p1") != c.Player("p1") || !slices.Equal(again.Queue("p1"), c.Queue("p1")) || again.Get("dig.left") != c.Get("dig.left") {
			t.Errorf("%s starts as %v, not %v", name, again.Player("p1"), c.Player("p1"))
		}
		plain := Start(t, vm.Boot{Arg: "dig", Save: c.SaveData()})
		plain.Run(2, 0)
		if rows := plain.Get("dig.left"); rows != 18 {
			t.Errorf("after %s in the menu, dig has %d rows", name, rows)
		}
	}
}

// A race leaves out the frames of a pause, so they must be just those in which the game's clock stands.
func TestThePauseLastsUntilTheClockRunsAgain(t *testing.T) {
	c := Playing(t, "sprint")
	c.Run(5, 0)
	start, clock, paused := c.Frame, c.Get("p1.frames"), 0
	for frame := range 400 {
		var buttons isa.Buttons
		if frame == 0 || frame == 50 {
			buttons = isa.BtnStart
		}
		c.Run(1, buttons)
		if c.InOwnPause() {
			paused++
		}
	}
	if still := int(c.Frame-start) - (c.Get("p1.frames") - clock); still < 100 || paused < still-2 || paused > still+2 {
		t.Errorf("the clock stood for %d frames, and the pause took %d", still, paused)
	}
}

package tetris

import (
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// followAdvice plays one piece with the pad, as the screen tells a person to.
func followAdvice(c *Console) {
	if c.Get("needs_hold") != 0 {
		c.Tap(isa.BtnL)
	}
	for range c.Get("method.hands.turns") {
		c.Tap(isa.BtnA)
	}
	for range 2 * Columns {
		left := Columns
		for _, cell := range c.Player("p1").Falling.Cells() {
			left = min(left, cell.X)
		}
		if column := c.Get("method.hands.column"); left > column {
			c.Tap(isa.BtnLeft)
		} else if left < column {
			c.Tap(isa.BtnRight)
		}
	}
	if last := isa.Buttons(c.Get("method.hands.last")); last != 0 {
		c.Run(90, isa.BtnDown)
		c.Tap(last)
	}
	c.Tap(isa.BtnX)
	c.Run(30, 0)
}

func TestAPlayerWhoFollowsTheAdviceEmptiesTheBoard(t *testing.T) {
	for seed := range uint64(harness.Effort(2, 100)) {
		c := Start(t, vm.Boot{Arg: "learn", Seed: seed})
		c.Run(600, 0)
		holds := 0
		for pieces := range loopPieces {
			holds += c.Get("needs_hold")
			before := c.Player("p1")
			followAdvice(c)
			if pieces%9 == 3 {
				c.Tap(isa.BtnY)
				if got := c.Player("p1"); got != before {
					t.Fatalf("seed %d: taking piece %d back gives %+v, want %+v", seed, pieces, got, before)
				}
				followAdvice(c)
			}
			if got := c.Get("p1.pieces"); got != pieces+1 {
				t.Fatalf("seed %d: piece %d was refused", seed, pieces)
			}
		}
		if end := c.Player("p1"); end.Board.Height() != 0 || end.Lines != loopLines || c.Get("p1.won") == 0 || holds == 0 {
			t.Errorf("seed %d ends after %d holds with %+v", seed, holds, end)
		}
	}
}

package tetris

import (
	"testing"

	"kocka/vm/isa"
)

func TestTheReviewPutsThePlayerBackAtAMistake(t *testing.T) {
	c := Playing(t, "steady")
	var before []State
	for range 9 { // a tower in the middle
		before = append(before, c.Player("p1"))
		c.Tap(isa.BtnX)
		c.Run(10, 0)
	}
	c.Set("p1.over", 1)
	c.Run(300, 0)
	c.Tap(isa.BtnStart) // accepts the initials
	c.Tap(isa.BtnX, isa.BtnRight, isa.BtnA)

	if c.Get("mistakes[0].loss") < c.Get("mistakes[1].loss") || c.Get("mistakes[2].loss") <= 0 {
		t.Fatal("the review does not list three placements, the worst first")
	}
	got, want := c.Player("p1"), before[c.Get("mistakes[1].number")-1]
	if got.Over || got.Board != want.Board || got.Falling.Piece != want.Falling.Piece || got.Hold != want.Hold {
		t.Errorf("the second mistake starts at %+v, want %+v", got, want)
	}
}

package tetris

import (
	"math"
	"slices"
	"testing"

	"kocka/vm/isa"
)

// Each case is a board that is solid except for the piece and one place that it may turn to.
func TestEveryKick(t *testing.T) {
	c := Playing(t, "steady")
	start, won := c.State, 0
	for piece := I; piece <= Z; piece++ {
		for rot := range 4 {
			for quarters, button := range map[int]isa.Buttons{Clockwise: isa.BtnA, Anticlockwise: isa.BtnB} {
				from := Pose{piece, rot, 3, 5}
				kicks := from.Kicks(quarters)
				for n, to := range append(kicks, from) {
					board := carved(from, to)
					want := from
					if first := slices.IndexFunc(kicks, board.Fits); first >= 0 {
						want = kicks[first]
					}
					if want == to && n < len(kicks) {
						won++
					}
					c.State = start
					c.SetBoard("p1", board)
					c.SetPose("p1", from)
					c.Run(1, button)
					if got := c.Player("p1").Falling; got != want {
						t.Errorf("%v, %v: got %v, want %v%v", from, button, got, want, board)
					}
				}
			}
		}
	}
	// Of the 6 × 8 × 5 + 8 kicks, a few of the T's can never win: where they fit, so does an earlier one.
	if want := 248 - 4; won != want {
		t.Errorf("%d kicks were the first to fit, want %d", won, want)
	}
}

func carved(poses ...Pose) Board {
	board := ParseBoard(slices.Repeat([]string{"##########"}, 14)...)
	for _, pose := range poses {
		for _, cell := range pose.Cells() {
			board[cell.Y][cell.X] = None
		}
	}
	return board
}

func TestGravityFollowsItsFormula(t *testing.T) {
	c := Playing(t, "marathon")
	start := c.State
	for level := 1; level <= 22; level++ {
		c.State = start
		c.Set("p1.level", level)
		c.SetPose("p1", Pose{O, 0, 0, 38})
		for frame := 1; c.Get("p1.y") > 0; frame++ {
			c.Run(1, 0)
			exact := min(float64(frame)/60/RowSeconds(level), 38)
			// Gravity's clock counts in whole ticks, which may move a row by a hair.
			if got := float64(38 - c.Get("p1.y")); got < math.Floor(exact*0.998) || got > exact*1.006 {
				t.Fatalf("level %d: %v rows after %d frames, want %.3f", level, got, frame, exact)
			}
		}
	}
}

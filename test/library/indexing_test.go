package library

import (
	"fmt"
	"testing"
)

func TestAChanceIsItsPercentOfAllDraws(t *testing.T) {
	// Among 2,000 draws, a chance of 1 in 100 goes both ways.
	const count = "st [n.lo], 0 | for draw, 0, 2000 | call random_chance([a]) | ld r2, [n.lo] | add r2, r1 | st [n.lo], r2 | end | ld r1, [n.lo]"
	console := startBench(t, count)
	for percent, want := range map[int]int{-32768: 0, -1: 0, 0: 0, 1: 20, 50: 1000, 99: 1980, 100: 2000, 32767: 2000} {
		console.Set("a", int(uint16(percent)))
		console.Run(1, 0)
		leeway := min(want, 2000-want, 100) * 3 / 4
		if got := console.Get("first"); got < want-leeway || got > want+leeway {
			t.Errorf("a chance of %d came %d times in 2,000", percent, got)
		}
	}
}

func TestEveryShuffleIsEquallyLikely(t *testing.T) {
	console := startBench(t, `copy n, "abcd", 4 | call random_shuffle(n, 4)`)
	const orders, each = 24, 200
	seen := map[int]int{}
	for range orders * each {
		console.Run(1, 0)
		seen[console.Get("n")]++
	}
	for order, times := range seen {
		if len(seen) != orders || times < each*3/4 || times > each*5/4 {
			t.Errorf("order %x, one of %d, came %d times", order, len(seen), times)
		}
	}
}

func TestAnAnimationShowsEachPictureInTurn(t *testing.T) {
	console := startBench(t, "call sprite_animate([a], [b], [c], [d]) | ld r2, [FRAME]")
	for _, args := range [][4]int{{128, 3, 4, 7}, {0, 1, 1, 1}, {0xFC00, 1023, 1, 1}, {5, 2, 16, 40_000}, {5, 40_000, 1, 1}} {
		for i, arg := range args {
			console.Set("abcd"[i:i+1], arg)
		}
		for range 70 {
			console.Run(601, 0)
			if frame := console.Get("second"); console.Get("first") != args[0]+frame/args[3]%args[1]*args[2] {
				t.Fatalf("with %v, frame %d shows tile %d", args, frame, console.Get("first"))
			}
		}
	}
}

func TestTheLargestLevelsAreIndexedWhole(t *testing.T) {
	for _, size := range [][2]int{{181, 181}, {4095, 8}, {8, 4095}} {
		columns, rows := size[0], size[1]
		open := fmt.Sprintf(`asset level = data | repeat %[1]d * %[2]d, i | word i + 1 | end | end
			ld r1, [n.lo] | if r1 == 0 | st [n.lo], 1 | call map_open(MAP_BACK, level, %[1]d, %[2]d) | end |`, columns, rows)
		// Counting from the far corner reaches the highest offsets.
		cell := fmt.Sprintf("ld r1, [a] | ld r2, [b] | call map_tile(%d - r1, %d - r2)", columns-1, rows-1)
		eachWords(t, open+cell, func(a, b, _, _ word) any {
			return truth(a.u() < columns && b.u() < rows) * (columns*rows - b.u()*columns - a.u())
		})
	}
}

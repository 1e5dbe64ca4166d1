package pentomino

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

func TestRandomDragsKeepThePiecesWhole(t *testing.T) {
	mostPlaced := 0
	for seed := range harness.Effort(4, 60) {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		c := powerOn(t, vm.Boot{})
		c.choose(seed * 7 % 20)
		c.tap(isa.BtnA)
		var input vm.Input
		for range 8000 {
			input.Pointers[0] = vm.Pointer{X: int16(random.IntN(360) - 20), Y: int16(16 + random.IntN(150)), Buttons: isa.PointerButtons(random.IntN(8))}
			input.Pads[0] = 0
			if random.IntN(8) == 0 {
				input.Pads[0] = 1 << random.IntN(10) // any button but START and SELECT
			}
			c.RunInput(input)
			placed := c.Get("puzzle.placed")
			mostPlaced = max(mostPlaced, placed)
			grid := c.Bytes("puzzle.grid")
			free := bytes.Count(grid, []byte{byte(c.Get("WALL"))}) + bytes.Count(grid, []byte{byte(c.Get("EMPTY"))})
			if covered := len(grid) - free; covered != 5*placed {
				t.Fatalf("seed %d: %d pieces cover %d cells", seed, placed, covered)
			}
		}
	}
	if mostPlaced < 3 {
		t.Errorf("only %d pieces were ever placed", mostPlaced)
	}
}

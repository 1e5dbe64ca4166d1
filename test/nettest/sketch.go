package nettest

import (
	_ "embed"
	"math/rand/v2"
	"strings"

	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

//go:embed sketch.kasm
var sketch string

// Sketch returns the cartridge sketch.kasm.
var Sketch = built(harness.Source(sketch))

// PointerSketch returns one that uses nothing but the pointers.
var PointerSketch = built(harness.Source(strings.Replace(sketch, "PADS = 1", "PADS = 0", 1)))

// Scribble plays Sketch with two players who wave and click their mice, and press several buttons in a frame.
func Scribble(seed uint64, frames int) *timeline.Timeline {
	random := rand.New(rand.NewPCG(seed, 1984))
	run := PlayAlone(Sketch(), vm.Boot{}, nil, nil)
	var input vm.Input
	for range frames {
		for player := range vm.NumPlayers {
			part := input.Player(player)
			part.Order = 0
			if random.IntN(4) == 0 {
				part.Pointer = vm.Pointer{
					X: int16(random.IntN(isa.ScreenWidth+40) - 20), Y: int16(random.IntN(isa.ScreenHeight+40) - 20),
					Buttons: isa.PointerButtons(random.IntN(4)),
				}
			}
			if random.IntN(8) == 0 {
				part.Buttons = 0
				for range 3 {
					button := isa.BtnUp << random.IntN(10)
					part.Buttons, part.Order = part.Buttons|button, part.Order.Then(button)
				}
			}
			input.SetPlayer(player, part)
		}
		run.RunFrameWith(input)
	}
	return run
}

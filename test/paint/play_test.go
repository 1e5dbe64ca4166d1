// Package paint holds the tests that play the cartridge from outside.
package paint

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

var project = harness.Builtin("paint")

// point holds the pointer until the cartridge has seen it and has answered.
func point(c *harness.Console, x, y int, buttons isa.PointerButtons) {
	c.T.Helper()
	var input vm.Input
	input.Pointers[0] = vm.Pointer{X: int16(x), Y: int16(y), Buttons: buttons}
	for range 30 {
		c.RunInput(input)
		if !c.Late() {
			return
		}
	}
	c.T.Fatal("the cartridge has stopped answering")
}

func TestUndoRetracesRandomStrokes(t *testing.T) {
	for seed := range uint64(harness.Effort(20, 500)) {
		random := rand.New(rand.NewPCG(seed, 1))
		c := project.PowerOn(t, vm.Boot{})
		point(c, 0, 0, 0)
		var pictures [][]byte
		for range 4 {
			pictures = append(pictures, bytes.Clone(c.Bytes("picture")))
			c.Set("tool", random.IntN(c.Get("TOOLS")))
			c.Set("size", random.IntN(4))
			c.Set("colour", 1+random.IntN(16))
			point(c, 40+random.IntN(280), random.IntN(156), isa.PointerLeft)
			point(c, random.IntN(600)-140, random.IntN(400)-110, isa.PointerLeft)
			point(c, random.IntN(320), random.IntN(180), 0)
		}
		for step := len(pictures) - 1; step >= 0; step-- {
			point(c, 10, 140, isa.PointerLeft) // the undo key
			point(c, 10, 140, 0)
			if !bytes.Equal(c.Bytes("picture"), pictures[step]) {
				t.Fatalf("seed %d: undo did not bring back picture %d", seed, step)
			}
		}
	}
}

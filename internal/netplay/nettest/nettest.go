// Package nettest has what the tests of online play share: a cartridge, games to replay, and a bad network.
package nettest

import (
	"embed"
	"fmt"
	"io"
	"math/rand/v2"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

//go:embed duel.kasm
var source embed.FS

// Duel returns the cartridge duel.kasm.
func Duel() *cart.Cartridge {
	c, diagnostics := asm.Assemble(source, "duel.kasm", asm.Options{})
	if c == nil {
		panic(fmt.Sprint(diagnostics))
	}
	return c
}

// Mash returns the pads of two players who each change a button about eight
// times a second, but keep off START and SELECT.
func Mash(seed uint64, frames int) []vm.Pads {
	random := rand.New(rand.NewPCG(seed, 1984))
	script := make([]vm.Pads, frames)
	var pads vm.Pads
	for frame := range script {
		for player := range pads {
			if random.IntN(8) == 0 {
				pads[player] ^= isa.BtnUp << random.IntN(10)
			}
		}
		script[frame] = pads
	}
	return script
}

// PlayAlone runs a script on one console, which is what every online game must come to.
func PlayAlone(c *cart.Cartridge, boot vm.Boot, script []vm.Pads, output io.Writer) *timeline.Timeline {
	t, err := timeline.New(c, boot)
	if err != nil {
		panic(err)
	}
	t.Keep, t.Output = timeline.KeepNone, output
	for _, pads := range script {
		t.RunFrame(pads)
	}
	return t
}

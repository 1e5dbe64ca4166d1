// Package nettest has what the tests of online play share: a cartridge, games to replay, and a bad network.
package nettest

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"kocka/cart"
	"kocka/inspect"
	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

//go:embed duel.kasm
var source string

// Duel returns the cartridge duel.kasm.
var Duel = built(harness.Source(source))

// Tetris returns the built-in cartridge.
var Tetris = built(harness.Builtin("tetris"))

func built(project harness.Project) func() *cart.Cartridge {
	return func() *cart.Cartridge {
		c, diagnostics := project()
		if c == nil {
			panic(diagnostics)
		}
		return c
	}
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

// Files writes a run's cartridge and its recording into a temporary folder.
func Files(t testing.TB, run *timeline.Timeline) (cartridge, recording string) {
	folder := t.TempDir()
	cartridge, recording = filepath.Join(folder, "game.k16"), filepath.Join(folder, "game.krec")
	file, err := cart.Encode(run.Machine.Cartridge())
	if err = errors.Join(err, os.WriteFile(cartridge, file, 0o666), run.Recording().WriteFile(recording)); err != nil {
		t.Fatal(err)
	}
	return cartridge, recording
}

// Checksum returns a run's checksum as the commands print it.
func Checksum(run *timeline.Timeline) string { return fmt.Sprintf("%016x", run.Machine.Checksum()) }

// AddressOf returns where a variable, or a part of one, lies.
func AddressOf(c *cart.Cartridge, path string) isa.Addr {
	v, err := inspect.Globals(PlayAlone(c, vm.Boot{}, nil, nil).Machine).Evaluate(path)
	if err != nil {
		panic(err)
	}
	return v.Addr
}

// Package vista holds the tests that play the cartridge from outside.
package vista

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

var project = harness.Builtin("vista")

// play runs frames, each of which must reach its wait in time.
func play(c *harness.Console, frames int, held isa.Buttons) {
	c.T.Helper()
	for range frames {
		c.Run(1, held)
		if c.Late() {
			c.T.Fatalf("frame %d is late", c.Frame)
		}
	}
}

func TestNoFrameIsLateUnderRandomInput(t *testing.T) {
	for scene, name := range []string{"gallery", "maze", "flight"} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(harness.Effort(2, 20)) {
				random := rand.New(rand.NewPCG(seed, 1))
				c := project.PowerOn(t, vm.Boot{Seed: seed})
				play(c, 5, 0)
				c.Set("chosen", scene)
				play(c, 1, isa.BtnA)
				for range 60 {
					play(c, 1+random.IntN(30), isa.Buttons(random.Uint32())&(isa.BtnStart-1))
				}
				play(c, 5, isa.BtnStart)
			}
		})
	}
}

// setReal writes a real, given in 65,536ths.
func setReal(c *harness.Console, name string, value int) {
	c.Set(name+".hi", value>>16)
	c.Set(name+".lo", value&0xFFFF)
}

// A random walk stays near the start, so this looks all round from each room.
func TestNoViewOfTheMazeIsLate(t *testing.T) {
	const one = 1 << 16
	for seed := range uint64(harness.Effort(2, 40)) {
		c := project.PowerOn(t, vm.Boot{Seed: seed, Arg: "maze"})
		play(c, 5, 0)
		rooms := c.Get("ROOMS")
		gems := bytes.Clone(c.Bytes("gems"))
		for room := range rooms * rooms {
			for eighth := range 8 {
				copy(c.Bytes("gems"), gems)
				c.Set("clock", 0) // the help is shown at first
				setReal(c, "eye.x", room%rooms*2*one+3*one/2)
				setReal(c, "eye.y", room/rooms*2*one+3*one/2)
				setReal(c, "eye.heading", eighth*one/8)
				play(c, 1, 0)
			}
		}
	}
}

func TestARunsSeedAndArgumentStartTheSameMaze(t *testing.T) {
	played := project.PowerOn(t, vm.Boot{Seed: 5})
	play(played, 5, 0)
	played.Set("chosen", 2) // the flight, which draws random numbers
	for _, button := range []isa.Buttons{isa.BtnA, isa.BtnStart, isa.BtnUp, isa.BtnA} {
		play(played, 5, button)
	}
	run := played.Runs.Current
	again := project.PowerOn(t, vm.Boot{Seed: run.Seed, Arg: run.Arg.String()})
	play(again, 5, 0)
	for _, name := range []string{"grid", "gems"} {
		if !bytes.Equal(played.Bytes(name), again.Bytes(name)) {
			t.Errorf("%s differs", name)
		}
	}
}

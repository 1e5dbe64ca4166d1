package manual

import (
	"slices"

	"kocka/inspect"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// game is a step of the tutorial, running.
type game struct{ *harness.Console }

// value returns a word such as "score" or "fish.x", or 0 if the step does not have it yet.
func (g game) value(path string) int {
	v, _ := inspect.Globals(g.Machine).Evaluate(path)
	return int(int16(v.Int()))
}

func (g game) shows(column, row int, text string) bool {
	for i, character := range text {
		if g.Word(isa.MapFront+isa.Addr(2*(row*isa.MapWidth+column+i))) != uint16(character) {
			return false
		}
	}
	return true
}

func (g game) sounding() bool {
	var samples vm.Samples
	g.Sound(&samples)
	return slices.Max(samples[:]) > 0
}

func holding(buttons isa.Buttons) func(game) isa.Buttons {
	return func(game) isa.Buttons { return buttons }
}

var idle = holding(0)

// gather swims at the pearl, and now and then presses START and A.
func gather(g game) isa.Buttons {
	toward := func(axis string, less, more isa.Buttons) isa.Buttons {
		if g.value("pearl."+axis) < g.value("fish."+axis)+g.value("fish.speed_"+axis)/32 {
			return less
		}
		return more
	}
	buttons := toward("x", isa.BtnLeft, isa.BtnRight) | toward("y", isa.BtnUp, isa.BtnDown)
	if g.Frame%200 == 1 {
		buttons |= isa.BtnStart | isa.BtnA
	}
	return buttons
}

// playOnce gathers until the fish is stung.
func playOnce(g game) isa.Buttons {
	if g.value("stung") != 0 {
		return 0
	}
	return gather(g)
}

package burnin

import (
	"fmt"
	"slices"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

// Plain play is a match against the cartridge, with a glance at it now and then.
const (
	playMode       = "cpu"
	playSeconds    = 30
	framesToGlance = 10
)

// glance is what a player sees and hears in a frame.
type glance struct{ picture, sound uint16 }

// beginner returns the buttons of a player who puts a piece down every two seconds, wherever.
func beginner(frame uint64) isa.Buttons {
	const framesToPiece, framesToTap = 120, 8
	left, right, turn := isa.BtnLeft, isa.BtnRight, isa.BtnA
	moves := [][]isa.Buttons{
		{left, left, left}, {right, right, right, right}, {turn, turn}, {turn, left, left, left, left}, {isa.BtnL, turn, right, right},
	}
	taps := slices.Concat(moves[frame/framesToPiece%uint64(len(moves))], []isa.Buttons{isa.BtnDown, isa.BtnX})
	if tap := frame % framesToPiece / framesToTap; tap < uint64(len(taps)) && frame%framesToTap < framesToTap/2 {
		return taps[tap]
	}
	return 0
}

// play returns the glances up to the first that differs from healthy's, or to a crash.
func play(tetris *cart.Cartridge, boot vm.Boot, healthy []glance) (glances []glance, exposed bool, err error) {
	boot.Arg = playMode
	m, err := vm.New(tetris, boot)
	if err != nil {
		return nil, false, err
	}
	for i := range playSeconds * isa.FramesPerSecond / framesToGlance {
		for range framesToGlance {
			m.RunFrame(vm.Pads{beginner(m.Frame)})
		}
		glances = append(glances, glance{m.Peek(isa.VideoSum), m.Peek(isa.AudioSum)})
		if m.Ended() || healthy != nil && glances[i] != healthy[i] {
			return glances, true, nil
		}
	}
	return glances, false, nil
}

func playHealthy(tetris *cart.Cartridge, boot vm.Boot) ([]glance, error) {
	glances, ended, err := play(tetris, boot, nil)
	if ended {
		return nil, fmt.Errorf("the mode %q stops on a healthy console", playMode)
	}
	return glances, err
}

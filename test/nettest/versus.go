package nettest

import (
	"math"
	"math/rand/v2"
	"slices"

	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// VersusArgs start the game that Versus plays.
var VersusArgs = []string{"tetris", "--arg", "versus", "--seed", "1984"}

// Tally counts what has happened in a game of Tetris, for both players together.
type Tally struct{ Pieces, Lines, Garbage, Rounds int }

// Versus plays round after round of Tetris between two fast, careless players.
func Versus(frames int) (*timeline.Timeline, Tally) {
	run := PlayAlone(Tetris(), vm.Boot{Arg: "versus", Seed: 1984}, nil, nil)
	m, trial := run.Machine, PlayAlone(Tetris(), vm.Boot{}, nil, nil).Machine
	random := rand.New(rand.NewPCG(1, 1))
	wells := [2]well{wellOf("p1"), wellOf("p2")}
	var (
		tally Tally
		plans [2][]isa.Buttons
		idle  int
	)
	for range frames {
		var pads vm.Pads
		ended := m.Word(wells[0].over)|m.Word(wells[1].over) != 0
		for player, w := range wells {
			if len(plans[player]) == 0 && m.Word(w.piece) != 0 && !ended {
				plans[player], idle = w.choose(m, trial, player, random), 0
			}
			if len(plans[player]) > 0 {
				pads[player], plans[player] = plans[player][0], plans[player][1:]
			}
		}
		idle++
		if (ended || idle > 150) && idle%30 == 0 {
			pads[0] = isa.BtnStart
		}
		before := m.State
		run.RunFrame(pads)
		growth := func(addr isa.Addr) int { return max(0, int(m.Word(addr))-int(before.Word(addr))) }
		for _, w := range wells {
			tally = Tally{tally.Pieces + growth(w.pieces), tally.Lines + growth(w.lines), tally.Garbage + growth(w.sent), tally.Rounds + growth(w.over)}
		}
	}
	return run, tally
}

// well holds the addresses of a player's variables.
type well struct{ board, piece, pieces, lines, sent, over isa.Addr }

func wellOf(player string) well {
	at := func(field string) isa.Addr { return AddressOf(Tetris(), player+"."+field) }
	return well{at("board"), at("piece"), at("pieces"), at("lines"), at("sent"), at("over")}
}

// choose tries every turn and shift on another console, and returns the pads of the best, or now and then of any.
func (w well) choose(m, trial *vm.Machine, player int, random *rand.Rand) (best []isa.Buttons) {
	taps := func(button isa.Buttons, count int) []isa.Buttons {
		return slices.Repeat([]isa.Buttons{button, 0}, max(0, count))
	}
	least, careless := math.MaxInt, random.IntN(30) == 0
	for turns := range 4 {
		for shift := -5; shift <= 5; shift++ {
			plan := slices.Concat(taps(isa.BtnA, turns), taps(isa.BtnLeft, -shift), taps(isa.BtnRight, shift), taps(isa.BtnX, 1))
			trial.State = m.State
			for _, buttons := range plan {
				var pads vm.Pads
				pads[player] = buttons
				trial.RunFrame(pads)
			}
			cost := untidiness(trial.Mem[w.board:][:400])
			if careless {
				cost = random.Int()
			}
			if cost < least {
				least, best = cost, plan
			}
		}
	}
	return best
}

// untidiness weighs the heights of a board's blocks against its holes.
func untidiness(board []byte) (cost int) {
	const columns = 10
	for cell, block := range board[:len(board)-columns] {
		if block != 0 {
			cost += cell / columns
		} else if board[cell+columns] != 0 {
			cost += 12
		}
	}
	return cost
}

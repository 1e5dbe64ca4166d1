package tetris

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"kocka/vm"
	"kocka/vm/isa"
)

type (
	piece = Piece
	board = Board
)

const (
	bagSize    = 7
	previews   = 5
	queueSize  = 14
	loopBags   = 20
	loopPieces = loopBags * bagSize
	loopLines  = 56
)

var sortedBag = []piece{I, J, L, O, S, T, Z}

func shuffledBag(random *rand.Rand) []piece {
	bag := slices.Clone(sortedBag)
	random.Shuffle(len(bag), func(i, j int) { bag[i], bag[j] = bag[j], bag[i] })
	return bag
}

// game is a bot's game under a referee, who is told nothing but the deal and the
// buttons that the bot holds down.
type game struct {
	*Console
	referee Referee
	// pad names the variable that holds those buttons.
	pad string
}

func startGame(t *testing.T, boot vm.Boot, pad string) *game {
	g := &game{Console: Start(t, boot), pad: pad}
	g.Await("p1.queued", 0)
	g.seatReferee(g.Queue("p1"))
	return g
}

func (g *game) seatReferee(queue []piece) {
	g.referee = Referee{State: g.Player("p1"), Queue: queue, Delay: g.Get("p1.delay"), FixedLevel: true}
}

// showQueue writes the referee's five previews, and behind them pieces that lie.
func (g *game) showQueue(random *rand.Rand) {
	queue := g.Bytes("p1.queue")
	for i := range queue {
		queue[i] = byte(sortedBag[random.IntN(bagSize)])
		if i < previews {
			queue[i] = byte(g.referee.Queue[i])
		}
	}
	g.Set("p1.queued", queueSize)
}

// step plays a frame on the console and by the rules.
func (g *game) step() error {
	g.Run(1, 0)
	held := isa.Buttons(g.Get(g.pad))
	g.referee.Step(held)
	if got := g.Player("p1"); got != g.referee.State {
		return fmt.Errorf("frame %d, with %v held, breaks the rules:\ncartridge %+v\nreferee %+v", g.Frame, held, got, g.referee.State)
	}
	if g.referee.Over {
		return fmt.Errorf("the game is lost after %d pieces:%v", g.referee.Pieces, g.referee.Board)
	}
	return nil
}

// playDealt plays until so many pieces have locked, on bags of the test's own.
func (g *game) playDealt(t *testing.T, pieces int, deal func() []piece, random *rand.Rand) {
	t.Helper()
	for start := g.Frame; g.referee.Pieces < pieces; {
		for len(g.referee.Queue) <= bagSize {
			g.referee.Queue = append(g.referee.Queue, deal()...)
		}
		g.showQueue(random)
		if err := g.step(); err != nil {
			t.Fatal(err)
		}
		if g.Late() {
			t.Fatalf("frame %d ran out of cycles", g.Frame)
		}
		if g.Frame-start > 300*uint64(pieces) {
			t.Fatalf("play has stalled after %d pieces", g.referee.Pieces)
		}
	}
}

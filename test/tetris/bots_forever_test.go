package tetris

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

const methodPad = "method.hands.down"

func always(letters string) func() []piece {
	return func() (bag []piece) {
		for _, letter := range letters {
			bag = append(bag, sortedBag[strings.IndexRune("IJLOSTZ", letter)])
		}
		return bag
	}
}

func TestForeverUnderAReferee(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for _, c := range []struct {
		name  string
		deal  func() []piece
		loops int
	}{
		{"random bags", func() []piece { return shuffledBag(random) }, harness.Effort(10, 500)},
		{"T waits for the last two", always("TJOLISZ"), 2},
		{"spins and slides", always("SZLOJIT"), 2},
		{"the other spin and slide", always("ZSJOLIT"), 2},
		{"no hold is needed", always("IJLOTSZ"), 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := startGame(t, vm.Boot{Arg: "forever"}, methodPad)
			g.referee.Queue = nil
			for loop := 1; loop <= c.loops; loop++ {
				g.playDealt(t, loop*loopPieces, c.deal, random)
				if r := g.referee; r.Board.Height() != 0 || r.Lines != loop*loopLines || g.Get("method.loops") != loop-1 {
					t.Fatalf("loop %d ends with %d lines, %d loops counted and the board%v", loop, r.Lines, g.Get("method.loops"), r.Board)
				}
			}
			pace := float64(g.Frame) / float64(g.referee.Pieces)
			t.Logf("%.1f frames a piece", pace)
			if pace > 20 {
				t.Error("that is more than 20")
			}
		})
	}
}

// playOwnDeal plays on the cartridge's deal, and checks that it is in bags and stays as it was shown.
func playOwnDeal(t *testing.T, g *game, pieces int) {
	for dealt := 0; g.referee.Pieces < pieces; {
		if err := g.step(); err != nil {
			t.Fatal(err)
		}
		queue, known := g.Queue("p1"), g.referee.Queue
		if !slices.Equal(queue[:len(known)], known) {
			t.Fatalf("frame %d: the queue %v has become %v", g.Frame, known, queue)
		}
		if bag := queue[len(known):]; len(bag) > 0 && !slices.Equal(slices.Sorted(slices.Values(bag)), sortedBag) {
			t.Fatalf("frame %d: %v is not a bag", g.Frame, bag)
		}
		g.referee.Queue = queue
		dealt++
		if dealt > 20*pieces {
			t.Fatal("it takes more than 20 frames a piece")
		}
	}
}

func TestForeverGetsTheDealOfSteady(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		g := startGame(t, vm.Boot{Arg: "forever", Seed: seed}, methodPad)
		if want := startGame(t, vm.Boot{Arg: "steady", Seed: seed}, methodPad).Queue("p1"); !slices.Equal(g.Queue("p1"), want) {
			t.Errorf("seed %d deals %v, but %v to a person", seed, g.Queue("p1"), want)
		}
		playOwnDeal(t, g, 2*loopPieces)
		if g.referee.Board.Height() != 0 {
			t.Errorf("seed %d ends on the board%v", seed, g.referee.Board)
		}
	}
}

func TestLessonEndsOnAnEmptyBoard(t *testing.T) {
	t.Parallel()
	g := startGame(t, vm.Boot{Arg: "lesson"}, methodPad)
	playOwnDeal(t, g, loopPieces)
	g.Run(600, 0)
	end := g.Player("p1")
	if end.Board.Height() != 0 || end.Pieces != loopPieces || end.Lines != loopLines || end.Hold != None || end.Over {
		t.Errorf("it ends with %+v", end)
	}
	g.Tap(isa.BtnStart)
	if g.Get("p1.pieces") != 0 || g.Get("p1.over") != 0 {
		t.Error("START does not begin it again")
	}
}

func runToPiece(t *testing.T, c *Console, pieces int) {
	t.Helper()
	for start := c.Frame; c.Get("p1.pieces") < pieces; c.Run(1, 0) {
		if c.Frame-start > 300*uint64(pieces) || c.Late() {
			t.Fatalf("frame %d is late, or play has stalled after %d pieces", c.Frame, c.Get("p1.pieces"))
		}
	}
}

func TestEveryPacePlaysTheSameGame(t *testing.T) {
	t.Parallel()
	var want State
	var faster uint64
	left, right := isa.BtnLeft, isa.BtnRight
	for i, presses := range [][]isa.Buttons{{right}, {}, {left}, {left, left}, {left, left, left}} {
		c := Start(t, vm.Boot{Arg: "forever", Seed: 5})
		c.Await("p1.queued", 0)
		c.Tap(presses...)
		runToPiece(t, c, loopPieces)
		got := c.Player("p1")
		got.Falling = (Pose{})
		if i == 0 {
			want = got
		}
		if got != want || got.Board.Height() != 0 || c.Frame <= faster {
			t.Errorf("after %v, a loop takes %d frames (the pace above, %d) and ends with %+v", presses, c.Frame, faster, got)
		}
		faster = c.Frame
	}
}

func TestStepPlaysOnePieceAndWaits(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"lesson", "forever"} {
		c := Playing(t, mode)
		for pieces := 1; pieces <= 2*bagSize; pieces++ {
			c.Tap(isa.BtnA)
			c.Run(200, 0)
			waiting := c.Player("p1")
			c.Run(200, 0)
			if waiting.Pieces != pieces || c.Player("p1") != waiting {
				t.Fatalf("%s: after %d steps, %+v becomes %+v", mode, pieces, waiting, c.Player("p1"))
			}
		}
		c.Tap(isa.BtnStart, isa.BtnStart, isa.BtnRight, isa.BtnRight, isa.BtnRight, isa.BtnRight)
		runToPiece(t, c, loopPieces)
		if c.Get("p1.lines") != loopLines {
			t.Errorf("%s does not go on to an empty board", mode)
		}
	}
}

func TestForeverOutlastsItsCounters(t *testing.T) {
	t.Parallel()
	c := Playing(t, "forever")
	longs := []string{"p1.score", "p1.lines", "p1.pieces", "p1.frames", "method.loops"}
	for _, name := range longs {
		c.Set(name, math.MaxUint32-1)
	}
	c.Set("p1.bags", math.MaxUint16-1)
	c.Tap(isa.BtnRight)
	for loops := 0; loops < 4; loops++ {
		for _, bag := range []int{loopBags - 1, 0} {
			for ; c.Get("method.bag") != bag; c.Run(1, 0) {
				if c.Get("p1.over") != 0 || c.Frame > 10_000 {
					t.Fatalf("it has stopped in bag %d", c.Get("method.bag")+1)
				}
			}
		}
	}
	for _, name := range longs {
		if c.Get(name) != math.MaxUint32 {
			t.Errorf("%s is %d", name, c.Get(name))
		}
	}
}

func TestForeverLetsGoOfAFalseDeal(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	for range 20 {
		c := Start(t, vm.Boot{Arg: "forever"})
		c.Await("p1.queued", 0)
		for i := range c.Bytes("p1.queue") {
			c.Bytes("p1.queue")[i] = byte(random.IntN(12))
		}
		c.Run(300, 0)
		if c.Get("method.lost") != 1 || c.Get(methodPad) != 0 {
			t.Errorf("it plays on, with %v to come", c.Queue("p1"))
		}
	}
}

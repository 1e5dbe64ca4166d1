package tetris

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// side follows one player: it presses their buttons at random, and keeps a referee in step.
type side struct {
	Referee
	name    string
	random  *rand.Rand
	pad     isa.Buttons
	calm    int // frames before the pad changes again
	maxCalm int // how rarely this game presses a button
	locks   int
	unaided bool // no board is arranged
}

func newSide(c *Console, name string, random *rand.Rand) *side {
	s := &side{name: name, random: random, maxCalm: 2 + random.IntN(20), unaided: random.IntN(2) == 0}
	s.State, s.Delay = c.Player(name), c.Get(name+".delay")
	s.HalfTurn, s.EarlyKeys, s.CutDelay = random.IntN(2) == 0, random.IntN(2) == 0, random.IntN(2)*random.IntN(8)
	for field, on := range map[string]bool{".handling.half_turn": s.HalfTurn, ".handling.early_press": s.EarlyKeys} {
		if on {
			c.Set(name+field, 1)
		}
	}
	c.Set(name+".cut_delay", s.CutDelay)
	return s
}

func (s *side) buttons() isa.Buttons {
	s.calm--
	if s.calm > 0 {
		return s.pad
	}
	s.calm = 1 + s.random.IntN(s.maxCalm)
	choices := []isa.Buttons{
		isa.BtnLeft, isa.BtnRight, isa.BtnDown, isa.BtnDown, isa.BtnA, isa.BtnA, isa.BtnB, isa.BtnB,
		isa.BtnUp, isa.BtnX, isa.BtnX, isa.BtnY, isa.BtnL, isa.BtnR,
	}
	s.pad &= isa.Buttons(s.random.Uint32())
	for range s.random.IntN(4) {
		s.pad ^= choices[s.random.IntN(len(choices))]
	}
	return s.pad
}

// order returns some presses in a random order, or nothing if they are to come together.
func (s *side) order(pressed isa.Buttons) (order []isa.Buttons) {
	if s.random.IntN(2) == 0 {
		return nil
	}
	for _, bit := range s.random.Perm(len(isa.ButtonNames)) {
		if pressed&(1<<bit) != 0 {
			order = append(order, 1<<bit)
		}
	}
	return order
}

// arrange sometimes gives a new piece a board on which random buttons can
// score: rows that are full except for the piece's way into them.
func (s *side) arrange(c *Console) {
	if s.Falling.Piece == None || s.Pieces == s.locks || s.unaided || s.random.IntN(4) == 0 {
		return
	}
	s.locks = s.Pieces
	var board Board
	piece := []Piece{s.Falling.Piece, T, T, I}[s.random.IntN(4)]
	start := board.Dropped(Pose{piece, s.random.IntN(4), 1 + s.random.IntN(6), 10})
	open := []Pose{start}
	if s.random.IntN(2) == 0 {
		start.Y++
		kicks := start.Kicks(Clockwise + 2*s.random.IntN(2))
		if to := kicks[s.random.IntN(len(kicks))]; board.Fits(to) {
			open = []Pose{start, to}
		}
	}
	height := 0
	for _, cell := range open[len(open)-1].Cells() {
		height = max(height, cell.Y+1)
	}
	for y := range height + s.random.IntN(2) {
		board[y] = ParseBoard("##########")[0]
	}
	for _, pose := range open {
		for _, cell := range pose.Cells() {
			board[cell.Y][cell.X] = None
		}
	}
	damaged := s.random.IntN(5) == 0
	for y := range board {
		if !slices.Contains(board[y][:], None) || damaged {
			board[y][s.random.IntN(Columns)] = None
		}
	}
	if !board.Fits(start) || start == s.Falling {
		return
	}
	s.Board = board
	s.Place(start)
	c.SetBoard(s.name, board)
	c.SetPose(s.name, start)
}

// deal takes in the bags that the cartridge has appended, and checks the queue.
func (s *side) deal(t *testing.T, c *Console) {
	queue := c.Queue(s.name)
	if len(queue) <= 7 || !slices.Equal(queue[:min(len(s.Queue), len(queue))], s.Queue) {
		t.Fatalf("frame %d: %s's queue is %v after %v", c.Frame, s.name, queue, s.Queue)
	}
	for bag := range slices.Chunk(queue[len(s.Queue):], 7) {
		if !s.Original && !isBag(bag) {
			t.Fatalf("frame %d: %v is not a bag", c.Frame, bag)
		}
	}
	s.Queue = queue
}

func isBag(bag []Piece) bool {
	return slices.Equal(slices.Sorted(slices.Values(bag)), []Piece{I, J, L, O, S, T, Z})
}

const attackSize = 3 // bytes of the cartridge's Attack

// receive passes garbage on. Only its hole is the cartridge's choice.
func (s *side) receive(c *Console, lines int) {
	const mostAttacks = 8
	if last := len(s.Waiting) - 1; lines > 0 && last == mostAttacks-1 {
		s.Waiting[last].Lines, s.Waiting[last].Arrives = min(s.Waiting[last].Lines+lines, Rows), s.frame+travelFrames
	} else if lines > 0 {
		s.Waiting = append(s.Waiting, Attack{lines, int(c.Bytes(s.name + ".attacks")[attackSize*len(s.Waiting)+1]), s.frame + travelFrames})
	}
}

const allSpinRule = 1 << 2

// follow referees one game, notes the kinds of lock in it, and returns its frames.
func follow(t *testing.T, mode string, seed uint64, seen map[string]int) int {
	c, random := Start(t, vm.Boot{Arg: mode, Seed: seed}), rand.New(rand.NewPCG(seed, 0))
	c.Run(1, 0)
	if mode == "marathon" {
		c.Set("p1.level", 1+random.IntN(21))
	}
	sides := []*side{newSide(c, "p1", random)}
	if mode == "versus" {
		sides = append(sides, newSide(c, "p2", random))
	}
	for _, s := range sides {
		s.FixedLevel, s.Original = mode == "steady", mode == "1984"
		if mode == "versus" && seed%8 == 3 {
			s.AllSpin = true
			c.Set(s.name+".rules", allSpinRule)
		}
		s.deal(t, c)
	}
	for c.Frame < 4000 && !slices.ContainsFunc(sides, func(s *side) bool { return s.Over }) {
		var input vm.Input
		pads := &input.Pads
		for i, s := range sides {
			s.arrange(c)
			pads[i] = s.buttons()
			pieces, rising := s.Pieces, len(s.Waiting) > 0
			order := s.order(pads[i] &^ s.held)
			for _, button := range order {
				input.Order[i] = input.Order[i].Then(button)
			}
			s.Step(pads[i], order...)
			if s.Pieces != pieces {
				note(seen, s, rising)
			}
		}
		c.RunInput(input)
		for i, s := range sides {
			s.deal(t, c)
			if got := c.Player(s.name); got != s.State {
				t.Fatalf("%s, seed %d, frame %d, %s holds %v:\ncartridge %+v\nreferee %+v", mode, seed, c.Frame, s.name, pads[i], got, s.State)
			}
		}
		if mode == "versus" {
			balance := sides[0].Sent - sides[1].Sent
			sides[0].Sent, sides[1].Sent = 0, 0
			sides[0].receive(c, -balance)
			sides[1].receive(c, balance)
		}
	}
	return int(c.Frame)
}

func note(seen map[string]int, s *side, rising bool) {
	last := s.Last
	seen[fmt.Sprintf("%s %d", [...]string{"plain", "mini", "T-spin"}[last.Spin], last.Lines)]++
	for kind, happened := range map[string]bool{
		"back to back": last.BackToBack, "empty board": last.Emptied, "combo": last.Combo > 1,
		"garbage rose": rising && last.Lines == 0, "garbage met": rising && last.Lines > 1, "game over": s.Over,
	} {
		if happened {
			seen[kind]++
		}
	}
}

func TestRefereeAgreesInEveryFrame(t *testing.T) {
	t.Parallel()
	modes := []string{"marathon", "steady", "1984", "versus"}
	seen, frames := map[string]int{}, 0
	for seed := uint64(0); frames < harness.Effort(80_000, 2_000_000); seed++ {
		frames += follow(t, modes[seed%4], seed, seen)
	}
	t.Log(frames, "frames:", seen)
	for _, kind := range []string{
		"plain 1", "plain 2", "plain 3", "plain 4", "mini 1", "T-spin 0", "T-spin 1", "T-spin 2",
		"back to back", "empty board", "combo", "garbage rose", "garbage met", "game over",
	} {
		if seen[kind] == 0 {
			t.Errorf("the games held no %s, so they do not check it", kind)
		}
	}
}

package tetris

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"kocka/cart"
	"kocka/test/harness"
	"kocka/vm"
)

// position is the game between two bags.
type position struct {
	memory carried
	board  boardID
	// holding is set if the hold has the first piece of the next bag. Otherwise it is empty.
	holding bool
}

// walk visits every position that the table method can reach.
type walk struct {
	planner *planner
	mover   *mover
	// orders gives the bags to try from a position.
	orders func() [][]piece

	positions []position
	// ways holds, for each position, the most frames that it takes to get to each next one.
	ways   map[position]map[position]int
	boards map[int]boardID // by the state's place in the table
	rows   map[string]bool // of the table, that were used
	cases  int
	mind   []byte
}

func newWalk(t *testing.T, cartridge *cart.Cartridge, orders func() [][]piece) *walk {
	start := func() *Console {
		c := Start(t, vm.Boot{Arg: "forever"})
		if cartridge != nil {
			c.Console = harness.Start(t, cartridge, c.Boot())
			c.MustRun = true
		}
		c.Await("p1.queued", 0)
		return c
	}
	return &walk{
		planner: newPlanner(start()), mover: newMover(start()), orders: orders,
		ways: map[position]map[position]int{}, boards: map[int]boardID{}, rows: map[string]bool{},
	}
}

// run returns the first thing that goes wrong.
func (w *walk) run() error {
	if err := w.reach(position{memory: w.planner.carried()}); err != nil {
		return err
	}
	for i := 0; i < len(w.positions); i++ {
		from := w.positions[i]
		for _, order := range w.orders() {
			if err := w.playBag(from, order); err != nil {
				return fmt.Errorf("%w\nafter %+v, on the bag %v and the board%v", err, from, order, w.mover.boards[from.board])
			}
		}
	}
	return nil
}

func (w *walk) reach(to position) error {
	if w.ways[to] != nil {
		return nil
	}
	if to.memory.bag == loopBags-1 && to.board != emptyBoard {
		return fmt.Errorf("the loop ends on the board%v", w.mover.boards[to.board])
	}
	if known, ok := w.boards[to.memory.stateOffset]; ok && known != to.board {
		return fmt.Errorf("one state stands for two boards:%v\nand%v", w.mover.boards[known], w.mover.boards[to.board])
	}
	w.boards[to.memory.stateOffset] = to.board
	w.ways[to] = map[position]int{}
	w.positions = append(w.positions, to)
	return nil
}

// turn is a moment within a bag.
type turn struct {
	board  boardID
	hold   piece
	dealt  []piece // the falling piece, and the rest of the bag
	frames int
}

func (w *walk) playBag(from position, order []piece) error {
	w.planner.recall(from.memory, byte(w.cases))
	now := turn{board: from.board, dealt: order}
	if from.holding {
		now.hold, now.dealt = order[0], order[1:]
	}
	for range bagSize - 1 {
		if err := w.playPiece(&now); err != nil {
			return err
		}
	}
	w.rows[string(w.planner.plan)] = true

	// Only now can the next bag matter: its first piece falls if the last of this one is held.
	mind := w.planner.appendMind(nil)
	for _, following := range sortedBag {
		setMind(w.planner.Console, mind)
		last := now
		if now.hold != None {
			last.dealt = []piece{following}
		}
		if err := w.playPiece(&last); err != nil {
			return err
		}
		to := position{w.planner.carried(), last.board, last.hold != None}
		if to.holding && last.hold != following {
			return fmt.Errorf("%v stays in the hold when its bag is over", last.hold)
		}
		if played := from.memory.placed != 0; played && to.memory.bag != (from.memory.bag+1)%loopBags {
			return errors.New("the count of bags is wrong")
		}
		if err := w.reach(to); err != nil {
			return err
		}
		w.ways[from][to] = max(w.ways[from][to], last.frames)
		w.cases++
	}
	return nil
}

func (w *walk) playPiece(now *turn) error {
	s := sight{now.dealt[0], now.hold, now.dealt[1:]}
	w.mind = w.planner.appendMind(w.mind[:0])
	decided, err := w.planner.decide(s)
	if err != nil {
		return err
	}
	key := move{decided, now.board, s.falling, s.hold, s.falling}
	now.dealt = s.coming
	if decided.swap {
		key.played, now.hold = s.hold, s.falling
	}
	if key.played == None {
		if len(s.coming) == 0 {
			return errors.New("it plays a piece of the next bag")
		}
		key.played, now.dealt = s.coming[0], s.coming[1:]
	}
	result, err := w.mover.outcome(key, s, w.mind)
	now.board, now.frames = result.board, now.frames+result.frames
	return err
}

// slowestLoop returns the most frames that any deal makes 20 bags take.
func (w *walk) slowestLoop() (slowest int) {
	frames := map[position]int{}
	for _, p := range w.positions {
		if p.memory.stateOffset == 0 {
			frames[p] = 0
		}
	}
	for range loopBags {
		next := map[position]int{}
		for from, spent := range frames {
			for to, more := range w.ways[from] {
				next[to] = max(next[to], spent+more)
			}
		}
		frames = next
	}
	for _, spent := range frames {
		slowest = max(slowest, spent)
	}
	return slowest
}

// permutations returns every order of some pieces.
func permutations(pieces []piece) (orders [][]piece) {
	if len(pieces) == 0 {
		return [][]piece{nil}
	}
	for i, last := range pieces {
		for _, order := range permutations(slices.Concat(pieces[:i], pieces[i+1:])) {
			orders = append(orders, append(slices.Clip(order), last))
		}
	}
	return orders
}

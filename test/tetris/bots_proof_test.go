package tetris

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"kocka/cart"
	"kocka/roms"
	"kocka/test/harness"
)

// someOrders gives, at each call, so many of the 24 orders of I, J, L and O in
// turn, with S, T and Z put in at random.
func someOrders(count int) func() [][]piece {
	random, shared, next := rand.New(rand.NewPCG(1, 2)), permutations(sortedBag[:4]), 0
	return func() (orders [][]piece) {
		for range count {
			order := slices.Clone(shared[next%len(shared)])
			for _, other := range sortedBag[4:] {
				order = slices.Insert(order, random.IntN(len(order)+1), other)
			}
			orders, next = append(orders, order), next+1
		}
		return orders
	}
}

func TestNoDealStopsTheTableMethod(t *testing.T) {
	t.Parallel()
	every := permutations(sortedBag)
	orders, whole := someOrders(4), harness.Proving()
	if whole {
		orders = func() [][]piece { return every }
	}
	w := newWalk(t, nil, orders)
	if err := w.run(); err != nil {
		t.Fatal(err)
	}
	slowest := w.slowestLoop()
	t.Logf("%d states, %d rows of the table, %d positions, %d cases, %d distinct moves on %d boards; highest stack %d; slowest loop %d frames",
		len(w.boards), len(w.rows), len(w.positions), w.cases, len(w.mover.outcomes), len(w.mover.boards), w.mover.highest, slowest)

	if rows := w.planner.Get("sizeof(plans)") / len(w.planner.plan); whole && len(w.rows) != rows {
		t.Errorf("only %d of the table's %d rows are used", len(w.rows), rows)
	}
	if slowest == 0 || slowest > 20*loopPieces {
		t.Error("a loop must take at most 20 frames a piece")
	}
	if w.mover.highest > 14 {
		t.Errorf("the stack gets %d rows high", w.mover.highest)
	}
}

// edited assembles the cartridge with one change to a file under bots/.
func edited(t *testing.T, file, old, replacement string) *cart.Cartridge {
	source, _ := roms.Source("tetris")
	files := fstest.MapFS{}
	err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = new(fstest.MapFile)
			files[path].Data, err = fs.ReadFile(source, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	target := files["bots/"+file]
	if strings.Count(string(target.Data), old) != 1 {
		t.Fatalf("%s does not have %q just once", file, old)
	}
	target.Data = []byte(strings.Replace(string(target.Data), old, replacement, 1))
	return harness.From(files).Cartridge(t)
}

func TestProofCatchesMistakes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, file, old, replacement string
		orders                       int
		want                         string
	}{
		{"a wrong column", "plans.kasm", "01, ORDER_A,  14, 38, 16, 07", "01, ORDER_A,  14, 38, 16, 06", 24, "two boards"},
		{"a wrong last row", "plans.kasm", "92, ORDER_N,  15", "92, ORDER_N,  14", 2, "the loop ends on the board"},
		{"an order in the wrong set", "orders.kasm", "ORDER_A = 0b000000_001101_001101_000101", "ORDER_A = 0b000000_001101_001101_000111", 24, "two boards"},
		{"a piece that does not wait", "method.kasm", "{12, 32, 10, PIECE_T", "{12, 32, 10, EMPTY", 24, "two boards"},
		{"no spin", "method.kasm", "10 + THEN_CCW", "00", 24, "two boards"},
		{"a sixth preview", "method.kasm", "sub  r3, PREVIEWS, count", "sub  r3, PREVIEWS + 1, count", 1, "touches what it may not"},
		{"hands that never drop", "hands.kasm", "BTN_X, HANDS_FREE", "BTN_Y, HANDS_DROP", 1, "do not come to rest"},
	} {
		t.Run(c.name, func(t *testing.T) {
			err := newWalk(t, edited(t, c.file, c.old, c.replacement), someOrders(c.orders)).run()
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

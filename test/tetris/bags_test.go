package tetris

import (
	"math"
	"testing"

	"kocka/vm"
)

// Emptying the queue makes the cartridge deal two bags in the next frame. Each
// 500 of them come from a new seed, so the first bags of a game are tried too.
func TestBagsAreFairPermutations(t *testing.T) {
	t.Parallel()
	const bags, orders = 100_000, 5040
	counts := map[[7]Piece]float64{}
	for seed := range uint64(bags / 500) {
		c := Start(t, vm.Boot{Arg: "steady", Seed: seed})
		for range 500 / 2 {
			c.Set("p1.queued", 0)
			c.Set("p1.delay", 2) // so that no piece leaves the queue
			c.Run(1, 0)
			queue := c.Queue("p1")
			if len(queue) != 14 || !isBag(queue[:7]) || !isBag(queue[7:]) {
				t.Fatalf("seed %d: %v is not two bags", seed, queue)
			}
			counts[[7]Piece(queue)]++
			counts[[7]Piece(queue[7:])]++
		}
	}
	const expected = float64(bags) / orders
	chiSquared := float64(orders-len(counts)) * expected
	for _, count := range counts {
		chiSquared += (count - expected) * (count - expected) / expected
	}
	// With so many degrees of freedom the statistic is close to normal. Too even a deal fails too.
	deviations := (chiSquared - (orders - 1)) / math.Sqrt(2*(orders-1))
	t.Logf("chi-squared is %.0f with %d degrees of freedom", chiSquared, orders-1)
	if math.Abs(deviations) > 3.3 {
		t.Errorf("chi-squared is %.1f standard deviations from its mean", deviations)
	}
}

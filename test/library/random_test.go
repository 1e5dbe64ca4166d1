package library

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
)

// shuffler shuffles 0 to 6 once a frame, with the generator that it is given.
const shuffler = `
include "random.kasm"
var own: Rng
var bag: byte[7]
proc main
    call rng_seed(own, 0, 0)
    loop
        copy bag, "0123456", 7
        call rng_shuffle(%s, bag, 7)
        wait
    end
end`

func TestEveryOrderIsEquallyLikely(t *testing.T) {
	const shuffles, orders = 100_000, 5040
	for name, generator := range map[string]string{"port": "0", "seeded": "own"} {
		t.Run(name, func(t *testing.T) {
			c := harness.Source(fmt.Sprintf(shuffler, generator)).PowerOn(t, vm.Boot{})
			bag := c.Mem[c.Value("bag").Addr:][:7]
			counts := map[string]float64{}
			for range shuffles {
				c.Run(1, 0)
				counts[string(bag)]++
			}
			if len(counts) != orders {
				t.Fatalf("%d orders came up", len(counts))
			}
			const expected = float64(shuffles) / orders
			chiSquared := 0.0
			for order, count := range counts {
				if string(slices.Sorted(slices.Values([]byte(order)))) != "0123456" {
					t.Fatalf("%q is not a permutation", order)
				}
				chiSquared += (count - expected) * (count - expected) / expected
			}
			// With so many degrees of freedom it is nearly normal; 3.3 deviations is p = 0.001.
			deviations := (chiSquared - (orders - 1)) / math.Sqrt(2*(orders-1))
			t.Logf("chi-squared %.0f, %.2f deviations from its mean", chiSquared, deviations)
			if math.Abs(deviations) > 3.3 {
				t.Fail()
			}
		})
	}
}

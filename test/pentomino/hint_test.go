package pentomino

import (
	"math/rand/v2"
	"slices"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// scatter puts pieces down at random, as a player without a plan would.
func (c *console) scatter(random *rand.Rand, pieces int) {
	c.T.Helper()
	width, height := int(c.Bytes("puzzle.width")[0]), int(c.Bytes("puzzle.height")[0])
	for int(c.Bytes("puzzle.placed")[0]) < pieces {
		c.Bytes("hand.x")[0], c.Bytes("hand.y")[0] = byte(random.IntN(width)), byte(random.IntN(height))
		c.tap([]isa.Buttons{isa.BtnB, isa.BtnX, isa.BtnR}[random.IntN(3)])
		c.tap(isa.BtnA)
	}
}

func TestHintsAnswerAnyPosition(t *testing.T) {
	const patience = 60 * isa.FramesPerSecond
	perForm := 1
	if harness.Proving() {
		perForm = 20
	}
	random := rand.New(rand.NewPCG(5, 5))
	perSet := powerOn(t, vm.Boot{}).Get("FORMS_PER_SET")
	for set := range 2 {
		var waits []uint64
		for game := range perSet * perForm {
			c := powerOn(t, vm.Boot{})
			c.choose(set*perSet + game%perSet)
			c.tap(isa.BtnA)
			c.scatter(random, 1+random.IntN(4))
			start := c.Frame
			c.takeHint(patience)
			waits = append(waits, c.Frame-start)
			if c.shows("can go there") {
				c.solveWithHints()
				c.checkTiling(set == 1)
			} else if !c.shows("undo a move") {
				t.Errorf("set %d, game %d: no answer", set, game)
			}
		}
		slices.Sort(waits)
		n := len(waits)
		t.Logf("set %d: median %d frames, 90%% within %d, 95%% within %d, most %d", set, waits[n/2], waits[n*90/100], waits[n*95/100], waits[n-1])
	}
}

func TestPlayGoesOnWhileThinking(t *testing.T) {
	const threeByThirty = 13
	c := powerOn(t, vm.Boot{})
	c.choose(threeByThirty)
	c.tap(isa.BtnA)
	c.takeHint(5)
	x := c.Bytes("hand.x")[0]
	c.tap(isa.BtnLeft)
	if !c.shows("Thinking") || c.Bytes("hand.x")[0] != x-1 {
		t.Fatal("the cursor does not move during the search")
	}
	c.tap(isa.BtnA)
	if c.shows("Thinking") || c.Bytes("puzzle.placed")[0] != 1 {
		t.Fatal("a move does not drop the hint")
	}
}

// solutionOf returns the shape, x and y of each piece in a solution of a form.
func solutionOf(t *testing.T, form int) [][]byte {
	c := powerOn(t, vm.Boot{})
	c.choose(form)
	c.tap(isa.BtnA)
	c.solveWithHints()
	pieces := int(c.Bytes("puzzle.placed")[0])
	return slices.Collect(slices.Chunk(c.Bytes("puzzle.places"), 3))[:pieces]
}

func (c *console) put(places [][]byte) {
	c.T.Helper()
	for _, place := range places {
		c.Bytes("hand.shape")[0], c.Bytes("hand.x")[0], c.Bytes("hand.y")[0] = place[0], place[1], place[2]
		c.tap(isa.BtnA)
	}
}

func TestPartOfASolutionIsNoDeadEnd(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	perSet := powerOn(t, vm.Boot{}).Get("FORMS_PER_SET")
	for form := range 2 * perSet {
		solution := solutionOf(t, form)
		for kept := range 4 {
			random.Shuffle(len(solution), func(i, j int) { solution[i], solution[j] = solution[j], solution[i] })
			c := powerOn(t, vm.Boot{})
			c.choose(form)
			c.tap(isa.BtnA)
			c.put(solution[:kept+1])
			c.solveWithHints()
			c.checkTiling(form >= perSet)
		}
	}
}

func TestSolvingAloneEarnsTheHigherRank(t *testing.T) {
	c := powerOn(t, vm.Boot{})
	c.choose(0)
	c.tap(isa.BtnA)
	c.put(solutionOf(t, 0))
	if !c.shows("your best time") {
		t.Fatal("the game did not end")
	}
	c.tap(isa.BtnA)
	if !c.shows("Solved in 0:00") {
		t.Error("the menu does not show the record")
	}
}

package pentomino

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// takeHint asks for a hint and waits some frames at most for the answer. Every
// frame of thinking must reach its wait.
func (c *console) takeHint(patience int) {
	c.T.Helper()
	buttons := isa.BtnSelect
	for range patience {
		if !c.frame(buttons) {
			c.T.Fatalf("frame %d ran out of cycles", c.Frame)
		}
		if buttons == 0 && !c.shows("Thinking") {
			return
		}
		buttons = 0
	}
}

func (c *console) solveWithHints() {
	c.T.Helper()
	for range byte(c.Get("piece_count")) - c.Bytes("puzzle.placed")[0] {
		c.takeHint(20 * isa.FramesPerSecond)
	}
	if !c.shows("Solved") {
		c.T.Fatal("the hints did not solve it")
	}
}

// checkTiling fails unless the board is wholly covered by each piece once. It
// trusts nothing of the cartridge's but the grid.
func (c *console) checkTiling(oneSided bool) {
	c.T.Helper()
	stride, wall := c.Get("GRID_STRIDE"), c.Get("WALL")
	regions := map[byte][][2]int{}
	for i, mark := range c.Bytes("puzzle.grid") {
		if int(mark) != wall {
			regions[mark] = append(regions[mark], [2]int{i % stride, i / stride})
		}
	}
	kinds := map[string]bool{}
	for mark, cells := range regions {
		if len(cells) != 5 || !connected(cells) {
			c.T.Fatalf("region %d is no pentomino: %v", mark, cells)
		}
		kinds[kindOf(cells, oneSided)] = true
	}
	// There are just so many pentominoes, so as many different ones are all of them.
	if want := map[bool]int{false: 12, true: 18}[oneSided]; len(kinds) != want || len(regions) != want {
		c.T.Fatalf("%d pieces of %d kinds, want %d", len(regions), len(kinds), want)
	}
}

func connected(cells [][2]int) bool {
	reached := [][2]int{cells[0]}
	for i := 0; i < len(reached); i++ {
		for _, cell := range cells {
			dx, dy := cell[0]-reached[i][0], cell[1]-reached[i][1]
			if dx*dx+dy*dy == 1 && !slices.Contains(reached, cell) {
				reached = append(reached, cell)
			}
		}
	}
	return len(reached) == len(cells)
}

// kindOf names a shape by the least of its turns, and of its flips unless oneSided.
func kindOf(cells [][2]int, oneSided bool) string {
	var names []string
	for turn := range 8 {
		places := make([]int, len(cells))
		for i, cell := range cells {
			x, y := cell[0], cell[1]
			if turn == 4 && !oneSided {
				x = -x
			}
			cells[i] = [2]int{-y, x}
			places[i] = x*100 - y
		}
		slices.Sort(places)
		var name strings.Builder
		for _, place := range places {
			fmt.Fprint(&name, place-places[0], " ")
		}
		names = append(names, name.String())
	}
	return slices.Min(names)
}

func TestHintsSolveEveryFormWithoutStalling(t *testing.T) {
	perSet := powerOn(t, vm.Boot{}).Get("FORMS_PER_SET")
	for form := range 2 * perSet {
		t.Run(fmt.Sprint(form), func(t *testing.T) {
			c := powerOn(t, vm.Boot{})
			c.choose(form)
			c.tap(isa.BtnA)
			start := c.Frame
			c.solveWithHints()
			c.checkTiling(form >= perSet)
			t.Logf("%d frames", c.Frame-start)
		})
	}
}

func TestWatchingMeetsEveryCopyOfEachSolution(t *testing.T) {
	const threeByTwenty = 3
	c := powerOn(t, vm.Boot{})
	c.choose(threeByTwenty)
	c.tap(isa.BtnX)
	for range 5 {
		c.tap(isa.BtnRight)
	}
	for !c.shows("every solution") {
		if !c.frame(isa.BtnA) {
			t.Fatalf("frame %d ran out of cycles", c.Frame)
		}
	}
	if !c.shows("Solved 8") {
		t.Errorf("found %d, want the 2 solutions in 4 copies", c.Bytes("search.solutions")[0])
	}
}

// sampleSave is the start of a save of version 1, with the first form solved.
const sampleSave = "01000000010006000301010800041303001c02042105052803032d0502310801" +
	"3608033b09053d06003e0603ffffffffffffffffffffffffffffffffffff"

func TestSolutionSurvivesPowerOff(t *testing.T) {
	c := powerOn(t, vm.Boot{})
	c.choose(0)
	c.tap(isa.BtnA)
	c.solveWithHints()
	fresh := c.Mem[isa.Save:isa.PortsStart]
	version1, err := hex.DecodeString(sampleSave)
	if err != nil {
		t.Fatal(err)
	}
	for _, save := range [][]byte{fresh, version1} {
		c := powerOn(t, vm.Boot{Save: save})
		c.choose(0)
		c.checkTiling(false)
		if !c.shows("With hints") {
			t.Error("the menu does not show the record")
		}
	}
}

func TestRandomButtonsAndSavesCauseNoFault(t *testing.T) {
	seeds := uint64(4)
	if harness.Proving() {
		seeds = 100
	}
	for seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 0))
		save := make([]byte, isa.SaveSize)
		for i := range save {
			save[i] = byte(random.UintN(256) >> random.UintN(8))
		}
		save[0], save[1] = 1, 0 // the version
		c := powerOn(t, vm.Boot{Save: save})
		for range 2000 {
			c.frame(isa.Buttons(random.Uint32()&random.Uint32()&random.Uint32()) & isa.AllButtons)
		}
	}
}

func TestMenuKeepsUp(t *testing.T) {
	c := powerOn(t, vm.Boot{})
	c.settle()
	for _, button := range slices.Repeat([]isa.Buttons{isa.BtnDown, isa.BtnRight, isa.BtnLeft}, c.Get("FORMS_PER_SET")) {
		if !c.frame(button) {
			t.Fatalf("frame %d ran out of cycles", c.Frame)
		}
	}
}

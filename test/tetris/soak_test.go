package tetris

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// mash presses buttons as a player would, but without sense. START and SELECT
// come rarely, so that games last until they are lost.
func mash(random *rand.Rand, held isa.Buttons) isa.Buttons {
	held &^= isa.BtnStart | isa.BtnSelect
	switch n := random.IntN(2000); {
	case n < 8:
		return isa.BtnStart
	case n < 9:
		return isa.BtnSelect
	case n < 600:
		return held ^ 1<<random.IntN(10)
	case n < 700:
		return 0
	}
	return held
}

// wave moves the pointer in small steps and in jumps, also far off the screen, and clicks and drags.
func wave(random *rand.Rand, p vm.Pointer) vm.Pointer {
	switch n := random.IntN(200); {
	case n < 1:
		p.X, p.Y = int16(random.Uint32()), int16(random.Uint32())
	case n < 20:
		p.X, p.Y = int16(random.IntN(isa.ScreenWidth)), int16(random.IntN(isa.ScreenHeight))
	case n < 60:
		p.X, p.Y = p.X+int16(random.IntN(17)-8), p.Y+int16(random.IntN(17)-8)
	case n < 64:
		p.Buttons ^= 1 << random.IntN(3)
	case n < 84:
		p.Buttons = 0
	}
	return p
}

// runWithinBudget fails the test unless the frame ends in a wait, and returns its cycles.
func runWithinBudget(t *testing.T, c *Console, input vm.Input) uint64 {
	before := c.Cycles
	c.RunInput(input)
	if c.CyclesAtWait != c.Cycles {
		t.Fatalf("%+v: frame %d ran out of cycles", c.Boot(), c.Frame)
	}
	return c.Cycles - before
}

func TestRandomButtonsAndPointerNeverFaultOrOverrun(t *testing.T) {
	t.Parallel()
	const frames = 2500
	modes := append(slices.DeleteFunc(modeNames(Start(t, vm.Boot{})), testsHardware), "dig 10", "dig 100", "practice", "", "", "")
	var busiest uint64
	for seed := range harness.Effort(60_000, 1_020_000) / frames {
		c := Start(t, vm.Boot{Arg: modes[seed%len(modes)], Seed: uint64(seed)})
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		c.Set("menu_cursor", random.IntN(len(modeNames(c))+2))
		var input vm.Input
		for range frames {
			input.Pads = vm.Pads{mash(random, input.Pads[0]), mash(random, input.Pads[1])}
			input.Pointers[0] = wave(random, input.Pointers[0])
			if random.IntN(1000) == 0 { // a long press of B leaves a pause
				c.Run(40, isa.BtnB)
			}
			avoidHardwareTests(c)
			busiest = max(busiest, runWithinBudget(t, c, input))
		}
	}
	t.Log("the busiest frame took", busiest, "cycles")
}

func modeNames(c *Console) (names []string) {
	table := c.Value("modes").Type
	for mode := range slices.Chunk(c.Bytes("modes"), table.Size/table.Len) {
		name, _, _ := bytes.Cut(c.Mem[binary.LittleEndian.Uint16(mode):], []byte{0})
		names = append(names, string(name))
	}
	return names
}

// The self-test and the stress test overrun frames on purpose.
func testsHardware(mode string) bool { return mode == "selftest" || mode == "stress" }

// avoidHardwareTests moves the menu's cursor on from them.
func avoidHardwareTests(c *Console) {
	if at := c.Get("menu_cursor"); at > 0 {
		if names := modeNames(c); at < len(names) && testsHardware(names[at]) {
			c.Set("menu_cursor", len(names))
		}
	}
}

func TestAnyWriteToAPlayerIsSurvived(t *testing.T) {
	t.Parallel()
	fields := []string{"board", "piece", "rot", "x", "y", "hold", "queue", "queued", "score", "lines", "pieces", "level", "over"}
	modes := []string{"marathon", "sprint", "1984", "versus", "cpu", "ultra", "dig", "practice", "finesse"}
	for seed := range harness.Effort(18, 300) {
		c := Start(t, vm.Boot{Arg: modes[seed%len(modes)]})
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		var pads vm.Pads
		for range 1500 {
			if random.IntN(8) == 0 {
				player, limit := []string{"p1.", "p2."}[random.IntN(2)], []int{1, 2, 9, 256}[random.IntN(4)]
				field := c.Bytes(player + fields[random.IntN(len(fields))])
				for i := range field {
					field[i] = byte(random.IntN(limit))
				}
			} else if random.IntN(4) == 0 {
				c.Set("p1.over", 0)
				c.Set("p2.over", 0)
			}
			pads = vm.Pads{mash(random, pads[0]), mash(random, pads[1])}
			avoidHardwareTests(c)
			runWithinBudget(t, c, vm.Input{Pads: pads})
		}
	}
}

func TestAnOrdinaryFrameIsCheap(t *testing.T) {
	c := Playing(t, "steady")
	c.SetBoard("p1", ParseBoard("LL.....SS.", "L...T.SSZ.", "OO.TTTJZZ.", "OOJJJ.JZI.", "SSZZJLJJI.", "IIIIZLLLI."))
	const frames = 600
	before := c.Cycles
	for range frames / 4 {
		c.Tap(isa.BtnLeft, isa.BtnRight)
	}
	if mean := (c.Cycles - before) / frames; mean > 5000 {
		t.Errorf("a frame takes %d cycles", mean)
	} else {
		t.Log(mean, "cycles")
	}
}

package wickling

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"kocka/vm"
	"kocka/vm/isa"
)

var update = flag.Bool("update", false, "search for new routes through the levels, and store them")

// route returns the stored route through the level that has just begun.
func (c *console) route(level int) []byte {
	name := fmt.Sprintf("testdata/level%d.route", level+1)
	if *update {
		before := c.State
		lines := slices.Collect(slices.Chunk(c.findRoute(), 80))
		c.State = before
		if err := os.WriteFile(name, append(bytes.Join(lines, []byte("\n")), '\n'), 0o644); err != nil {
			c.T.Fatal(err)
		}
	}
	text, err := os.ReadFile(name)
	if err != nil {
		c.T.Fatal(err)
	}
	return bytes.Join(bytes.Fields(text), nil)
}

// record returns a level's best time and most sparks.
func (c *console) record(level int) (time, sparks int) {
	record := c.Value(fmt.Sprintf("records[%d]", level)).Parts()
	return int(record[0].Int()), int(record[1].Int())
}

func TestEveryLevelCanBeFinishedWithEverySpark(t *testing.T) {
	c := powerOn(t, vm.Boot{})
	for level := range c.Get("LEVEL_COUNT") {
		c.start()
		for i, step := range c.route(level) {
			c.hold(steps[step], stepFrames)
			if c.heroIs("SNUFFED") {
				t.Fatalf("level %d: snuffed at step %d; after a change to a level or a rule, run with -update", level+1, i)
			}
		}
		c.hold(0, c.Get("CHEER_FRAMES"))
		time, sparks := c.record(level)
		if !c.inside("results_card") || time != c.Get("level_clock") || sparks != c.Get("sparks_in_level") {
			t.Fatalf("level %d: the record is %d frames and %d of %d sparks", level+1, time, sparks, c.Get("sparks_in_level"))
		}
		t.Logf("level %d: %d sparks in %d frames", level+1, sparks, time)
	}
	c.start()
	c.hold(0, c.Get("DAWN_FRAMES"))
	if !c.inside("ending_screen") {
		t.Error("no ending")
	}
	c.start()
	if !c.inside("title_screen") {
		t.Error("no title after the ending")
	}
	t.Logf("the busiest frame took %d cycles", c.busiest)
}

// Each run follows a route for a while, so that random buttons meet every part of each level.
func TestRandomButtonsCauseNoFaultAndNoLateFrame(t *testing.T) {
	c := powerOn(t, vm.Boot{})
	random := rand.New(rand.NewPCG(3, 4))
	for level := range c.Get("LEVEL_COUNT") {
		c.start()
		for i, step := range c.route(level) {
			c.hold(steps[step], stepFrames)
			if i%40 != 0 {
				continue
			}
			onRoute := c.State
			for range 60 {
				buttons := isa.Buttons(random.Uint32()) & (isa.BtnSelect<<1 - 1)
				if random.IntN(8) > 0 {
					buttons &^= isa.BtnStart
				}
				c.hold(buttons, 1+random.IntN(20))
			}
			c.State = onRoute
		}
		c.hold(0, c.Get("CHEER_FRAMES"))
	}
	t.Logf("the busiest frame took %d cycles", c.busiest)
}

func TestASaveOfVersion1Opens(t *testing.T) {
	save, err := os.ReadFile("testdata/version1.sav")
	if err != nil {
		t.Fatal(err)
	}
	c := powerOn(t, vm.Boot{Save: save})
	c.start()
	if time, sparks := c.record(0); time != 2345 || sparks != 21 || c.Get("level_number") != 1 {
		t.Errorf("%d frames, %d sparks, level %d", time, sparks, c.Get("level_number")+1)
	}
}

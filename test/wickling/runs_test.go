package wickling

import (
	"fmt"
	"testing"

	"kocka/vm"
)

func TestALevelIsARunThatItsArgumentStarts(t *testing.T) {
	for level, name := range []string{"Moth Meadow", "Drip Hollow", "Last Light"} {
		arg := fmt.Sprint("level ", level+1)
		c := powerOn(t, vm.Boot{Arg: arg})
		// The routes begin where start leaves a level, after the title has faded.
		for c.Get("level_clock") < 40-c.Get("FADE_FRAMES") {
			c.Run(1, 0)
		}
		for _, step := range c.route(level) {
			c.hold(steps[step], stepFrames)
		}
		run := c.Runs.Last
		if c.Runs.Finished != 1 || run.Category.String() != name || run.Arg.String() != arg || !run.InFrames || int(run.Figure) != c.Get("level_clock") {
			t.Errorf("%s: %+v", arg, c.Runs)
		}
	}
}

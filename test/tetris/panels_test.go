package tetris

import (
	"strings"
	"testing"

	"kocka/vm"
	"kocka/vm/isa"
)

// shownAfter returns the picture that a write gives in the next frame, and takes both back.
func shownAfter(c *Console, name string, value int) *vm.Picture {
	start := c.State
	defer func() { c.State = start }()
	c.Set(name, value)
	c.Run(1, 0)
	return picture(c)
}

func TestEveryModeThatIsPlayedShowsItsCounters(t *testing.T) {
	for mode, players := range map[string][]string{
		"steady": {"p1"}, "sprint": {"p1"}, "ultra": {"p1"}, "1984": {"p1"}, "versus": {"p1", "p2"}, "cpu": {"p1", "p2"},
	} {
		c := Playing(t, mode)
		for _, p := range players {
			for _, field := range []string{".score", ".lines", ".level"} {
				if *shownAfter(c, p+field, 2) == *shownAfter(c, p+field, 3) {
					t.Errorf("%s does not show %s", mode, p+field)
				}
			}
		}
	}
}

func TestAMatchShortensOnlyNumbersThatDoNotFit(t *testing.T) {
	c := Playing(t, "versus")
	for _, test := range []struct {
		a, b  int
		alike bool
	}{
		{1, 1 + 1<<16, false}, {99_998, 99_999, false},
		{100_000, 100_999, true}, {100_000, 100, false}, {9_998_000, 9_999_000, false},
		{10_000_000, 10_999_999, true}, {100_000_000, 100_000, false}, {4_294_000_000, 1<<32 - 1, true},
	} {
		if alike := *shownAfter(c, "p2.score", test.a) == *shownAfter(c, "p2.score", test.b); alike != test.alike {
			t.Errorf("%d and %d look alike: %v", test.a, test.b, alike)
		}
	}
}

func TestALongNumberLeavesNothingBehind(t *testing.T) {
	for _, mode := range []string{"marathon", "1984"} {
		for _, name := range []string{"p1.score", "p1.lines"} {
			c := Playing(t, mode)
			want := screenText(c)
			c.Set(name, 1<<32-1)
			c.Run(1, 0)
			expectText(t, c, " 4294967295")
			c.Set(name, 0)
			c.Run(1, 0)
			if screenText(c) != want {
				t.Errorf("%s, %s:\n%s", mode, name, screenText(c))
			}
		}
	}
}

func TestThePauseListsJustTheKeysThatAct(t *testing.T) {
	for _, test := range []struct{ mode, option, listed, unlisted string }{
		{"marathon", "", "TURN BACK  [B]", "HALF TURN"},
		{"marathon", "p1.handling.half_turn", "HALF TURN  [Y]", "2P"},
		{"marathon", "p1.handling.up_drops", "HARD DROP  [X][UP]", "[A][UP]"},
		{"1984", "", "TURN       [A][UP]", "TURN BACK"},
		{"1984", "p1.handling.half_turn", "HARD DROP", "HALF TURN"},
		{"1984", "", "SOFT DROP", "[L]"},
		{"versus", "p2.handling.half_turn", "HALF TURN          [Y2]", "[Y]"},
		{"cpu", "", "HOLD       [L]", "2P"},
		{"forever", "", "RETRY", "SHIFT"},
	} {
		c := Playing(t, test.mode)
		if test.option != "" {
			c.Set(test.option, 1)
		}
		c.Tap(isa.BtnStart)
		if screen := screenText(c); !strings.Contains(screen, test.listed) || strings.Contains(screen, test.unlisted) {
			t.Errorf("%+v:\n%s", test, screen)
		}
	}
}

func TestARoundThatEndsDuringAClearShowsTheWinnersRealBoard(t *testing.T) {
	c := Playing(t, "versus")
	c.SetBoard("p2", ParseBoard("###....###"))
	c.SetPose("p2", Spawn(I))
	c.RunPads(vm.Pads{0, isa.BtnX})
	c.Set("p1.over", 1)
	c.Run(resultsDelay, 0)
	if *shownAfter(c, "p2.delay", 0) != *shownAfter(c, "p2.delay", c.Get("p2.delay")) {
		t.Error("the cleared row is still on the screen")
	}
}

func TestTheTerminalNamesWhatUpDoes(t *testing.T) {
	c := Playing(t, "1984")
	expectText(t, c, "[UP] poworot")
	c.Set("p1.handling.up_drops", 1)
	c.Tap(isa.BtnStart, isa.BtnStart)
	expectText(t, c, "[A] poworot", "[UP] sbrositx")
}

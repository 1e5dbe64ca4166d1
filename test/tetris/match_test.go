package tetris

import (
	"bytes"
	"testing"

	"kocka/vm"
	"kocka/vm/isa"
)

// lastRound starts a match that one round decides.
func lastRound(t *testing.T) *Console {
	c := Playing(t, "versus")
	c.Set("saved.options.rounds", 1)
	return c
}

func TestRetryGivesUpTheRound(t *testing.T) {
	for player, want := range [][]byte{{0, 0, 1, 0}, {1, 0, 0, 0}} {
		c := lastRound(t)
		c.RunPads(vm.Pads{isa.BtnX, isa.BtnX})
		c.Tap(isa.BtnStart)
		var pads vm.Pads
		pads[player] = isa.BtnSelect
		c.RunPads(pads)
		c.Run(2*resultsDelay, 0)
		if wins := c.Bytes("wins"); !bytes.Equal(wins, want) {
			t.Errorf("player %d gives up, and the wins are %v", player+1, wins)
		}
		expectText(t, c, "1 ---")
	}
}

func TestAWinWithNoPiecePlacedIsNoRecord(t *testing.T) {
	c := lastRound(t)
	lose(c)
	c.Run(2*resultsDelay, 0)
	expectText(t, c, "FASTEST WINS", "1 ---")
}

func TestOnlyTheWinnersPadSigns(t *testing.T) {
	c := lastRound(t)
	c.RunPads(vm.Pads{0, isa.BtnX})
	lose(c)
	c.Run(2*resultsDelay, 0)
	c.Tap(isa.BtnUp, isa.BtnUp, isa.BtnStart, isa.BtnStart, isa.BtnB)
	c.RunPads(vm.Pads{0, isa.BtnUp})
	expectText(t, c, "1 BAA", "[START2] DONE")
}

func TestBothPlayersHaveTheRulesOfTheMatch(t *testing.T) {
	for _, mode := range []string{"versus", "cpu"} {
		c := Playing(t, mode)
		c.Set("saved.options.profiles[0].handling.clear_frames", 0)
		c.Set("saved.options.match_clear", 2)
		c.Set("saved.options.all_spin", 1)
		c.Set("p1.over", 1)
		c.Run(resultsDelay, 0)
		c.Tap(isa.BtnStart)
		for _, p := range []string{"p1", "p2"} {
			if frames, rules := c.Get(p+".handling.clear_frames"), c.Get(p+".rules"); frames != 16 || rules&allSpinRule == 0 {
				t.Errorf("%s: %s has a clear time of %d, and the rules %b", mode, p, frames, rules)
			}
		}
	}
}

func TestANewMatchIsNotAssisted(t *testing.T) {
	c := lastRound(t)
	c.Assist()
	lose(c)
	c.Run(2*resultsDelay, 0)
	c.Tap(isa.BtnStart)
	if c.Word(isa.Assisted) != 0 {
		t.Error("the help of the last match still counts")
	}
}

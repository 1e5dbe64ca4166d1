package burnin

import (
	"strings"
	"sync/atomic"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

func TestCampaign(t *testing.T) {
	faults := 36
	if harness.Proving() {
		faults = 3000
	}
	var done atomic.Int64
	c, err := RunCampaign(tetris.Cartridge(t), vm.Boot{}, faults, func() { done.Add(1) })
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range c.Kinds {
		if kind.Faults != faults/len(c.Kinds) || kind.NamedRightly != kind.Faults {
			t.Errorf("%+v; not named: %+v", kind, c.NotNamed)
		}
	}
	if exposed := c.Total.ExposedByPlay; exposed == 0 || exposed == faults || done.Load() != int64(faults) {
		t.Errorf("play exposed %d of %d faults, and %d were reported done", exposed, faults, done.Load())
	}
}

func TestTheSeedPicksTheFaults(t *testing.T) {
	specs := func(seed uint64) (text string) {
		for _, trial := range drawTrials(tetris.Cartridge(t), seed, 600) {
			text += trial.defect.String() + " "
			if isHarmless(tetris.Cartridge(t), trial.defect) || trial.defect.Validate() != nil {
				t.Errorf("%v was drawn", trial.defect)
			}
		}
		return text
	}
	if first := specs(1); first != specs(1) || first == specs(2) {
		t.Error("the faults do not follow the seed")
	}
}

// The real self-test gets everything right, so poor ones stand in for it here.
func TestEachOutcomeIsToldApart(t *testing.T) {
	const say = "macro say(text)\nrepeat len(text), i\nst [OUT_CHAR], text[i]\nend\nend\nmain:\n"
	var trials []Trial
	for want, code := range map[Outcome]string{
		NamedRightly: "say \"FAIL audio voice 2\\n\"\nhalt 1",
		NamedWrongly: "say \"FAIL audio voice 1\\n\"\nhalt 1",
		Missed:       "say \"PASS\\n\"\nhalt 0",
		Crashed:      "say \"FAIL audio voice 2\\n\"\nld r1, [r0]\nhalt 1",
		Hung:         "wait\njmp main",
	} {
		trial := Trial{defect: vm.Defect{Part: vm.PartAudio, Voice: 2}, leftOut: 1}
		if err := trial.run(harness.Source(say+code).Cartridge(t), vm.Boot{}, nil); err != nil || trial.Outcome != want {
			t.Errorf("%q: %s and %v, want %s", code, trial.Outcome, err, want)
		}
		trials = append(trials, trial)
	}
	c := summarise(0, trials)
	if want := (Tally{"audio", 5, 1, 1, 1, 1, 1, 4, 5}); c.Kinds[vm.PartAudio] != want {
		t.Errorf("the tally is %+v, want %+v", c.Kinds[vm.PartAudio], want)
	}
	var table strings.Builder
	if err := c.WriteTable(&table); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"caught 80.0% and named 20.0% rightly", "--fault audio:2: named wrongly (FAIL audio voice 1)"} {
		if !strings.Contains(table.String(), want) {
			t.Errorf("%q is not in\n%s", want, &table)
		}
	}
}

func stress(t *testing.T, clock int) (games int, limit string) {
	t.Helper()
	r, err := runMode(tetris.Cartridge(t), vm.Boot{Clock: clock}, "stress", stressSeconds)
	if err != nil || !r.halted(0) {
		t.Fatalf("at %d Hz: %v, %s", clock, err, r.verdict())
	}
	result, err := readStress(r)
	if err != nil {
		t.Fatal(err)
	}
	return result.Games, result.Limit
}

func TestTheStressTestGrowsWithTheClockUntilMemoryIsFull(t *testing.T) {
	t.Parallel()
	usual, _ := stress(t, isa.DefaultClock)
	if usual < 40 {
		t.Errorf("the usual console sustains only %d games", usual)
	}
	for _, quarters := range []int{1, 2, 4, 8, 16} {
		games, limit := stress(t, isa.DefaultClock/4*quarters)
		if want := usual * quarters / 4; limit != "cycles" || max(games-want, want-games) > 1+want/20 {
			t.Errorf("%d/4 of the clock gives %d games, limited by %s; want about %d", quarters, games, limit, want)
		}
	}
	if games, limit := stress(t, isa.MaxClock); limit != "memory" || games < 4*usual {
		t.Errorf("the fastest console has %d games, limited by %s", games, limit)
	}
	if games, limit := stress(t, isa.MinClock); limit != "cycles" || games != 0 {
		t.Errorf("the slowest console has %d games, limited by %s", games, limit)
	}
}

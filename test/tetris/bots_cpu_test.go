package tetris

import (
	"math/rand/v2"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

const (
	cpuPad    = "cpu.hands.down"
	strengths = 4
)

func setStrength(c *Console, strength int) {
	c.Set("cpu.strength", c.Get("&strengths")+strength*len(c.Bytes("strengths"))/strengths)
}

func TestMasterSurvivesAlone(t *testing.T) {
	t.Parallel()
	pieces := harness.Effort(300, 10_000)
	for seed := range uint64(harness.Effort(2, 10)) {
		g, highest := startGame(t, vm.Boot{Arg: "demo", Seed: seed}, cpuPad), 0
		var mostCycles uint64
		for g.referee.Pieces < pieces {
			before := g.Cycles
			if err := g.step(); err != nil || g.Late() {
				t.Fatalf("seed %d: frame %d is late, or %v", seed, g.Frame, err)
			}
			g.referee.Queue = g.Queue("p1")
			highest, mostCycles = max(highest, g.referee.Board.Height()), max(mostCycles, g.Cycles-before)
		}
		t.Logf("seed %d: %d lines, %d tetrises, %d sent; highest stack %d; at most %d cycles in a frame",
			seed, g.referee.Lines, g.Get("p1.tetrises"), g.referee.Sent, highest, mostCycles)
		if g.referee.Sent < pieces/3 {
			t.Errorf("seed %d: it sends only %d lines", seed, g.referee.Sent)
		}
	}
}

func TestCPUSeesOnlyFivePreviews(t *testing.T) {
	t.Parallel()
	var ends [2]State
	for lies := range ends {
		g, dealer := startGame(t, vm.Boot{Arg: "demo"}, cpuPad), rand.New(rand.NewPCG(7, 8))
		g.referee.Queue = nil
		g.playDealt(t, 100, func() []piece { return shuffledBag(dealer) }, rand.New(rand.NewPCG(uint64(lies), 0)))
		ends[lies] = g.referee.State
	}
	if ends[0] != ends[1] {
		t.Errorf("what lies behind the previews changes its game:\n%+v\n%+v", ends[0], ends[1])
	}
}

// underFire plays until the CPU loses or has placed some pieces. Every tenth piece
// brings it three lines of garbage.
func underFire(t *testing.T, strength int, seed uint64, pieces int) *Console {
	c, random := Start(t, vm.Boot{Arg: "demo", Seed: seed}), rand.New(rand.NewPCG(seed, 9))
	c.Await("p1.queued", 0)
	setStrength(c, strength)
	for next := 10; c.Get("p1.pieces") < pieces && c.Get("p1.over") == 0; c.Run(1, 0) {
		if c.Get("p1.pieces") == next {
			waiting := c.Get("p1.attacked")
			copy(c.Bytes("p1.attacks")[attackSize*waiting:], []byte{3, byte(random.IntN(Columns)), 0})
			c.Set("p1.attacked", waiting+1)
			next += 10
		}
	}
	return c
}

func TestEachStrengthOutdoesTheLast(t *testing.T) {
	t.Parallel()
	games, most := harness.Effort(2, 10), harness.Effort(150, 1000)
	var lastSpeed, lastAttack float64
	for strength := range strengths {
		var pieces, frames, sent int
		for seed := range uint64(games) {
			c := underFire(t, strength, seed, most)
			pieces, frames, sent = pieces+c.Get("p1.pieces"), frames+c.Get("p1.frames"), sent+c.Get("p1.sent")
		}
		seconds := float64(frames) / isa.FramesPerSecond
		speed, attack := float64(pieces)/seconds, float64(sent)/seconds*60
		t.Logf("strength %d: %.2f pieces a second, %.1f lines sent a minute, lasts %d pieces of %d", strength, speed, attack, pieces/games, most)
		if speed < 1.25*lastSpeed || attack < 1.25*lastAttack {
			t.Errorf("strength %d is not a quarter better than the last", strength)
		}
		lastSpeed, lastAttack = speed, attack
	}
}

func TestCPUKeepsUpOnSlowConsoles(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		mode        string
		clock, late int
	}{
		{"cpu", isa.DefaultClock, 0},
		{"cpu", 2_400_000, 0},
		{"demo", 1_800_000, 0},
		{"demo", 1_000_000, 10}, // it learns from its first late frames
	} {
		console := Start(t, vm.Boot{Arg: c.mode, Clock: c.clock})
		console.Await("p1.piece", 0)
		setStrength(console, strengths-1)
		lateFrames := 0
		for range 1200 {
			console.Run(1, 0)
			if console.Late() {
				lateFrames++
			}
		}
		if lines := console.Get("p1.lines") + console.Get("p2.lines"); lateFrames > c.late || lines < 4 {
			t.Errorf("%s at %d Hz: %d late frames, %d lines", c.mode, c.clock, lateFrames, lines)
		}
	}
}

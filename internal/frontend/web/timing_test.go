package web

import (
	"math"
	"os/exec"
	"testing"

	"kocka/test/harness"
)

// simulations returns testdata/timing.ts with the page's classes that it tries.
func simulations(t *testing.T) string {
	harness.DependOnSources(t)
	script, err := exec.Command("go", "tool", "esbuild", "--bundle", "testdata/timing.ts").Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(script)
}

func TestSixtyFramesASecondOnAnyDisplay(t *testing.T) {
	t.Parallel()
	b := newChromiumTab(t)
	b.Do("%s", simulations(t))
	for _, hertz := range []float64{30, 50, 59.94, 60, 60.05, 75, 120, 144, 240} {
		got := evaluate[struct{ Frames, Uneven float64 }](b, "simulateDisplay(%v, 600)", hertz)
		if math.Abs(got.Frames-600*60) > 2 {
			t.Errorf("at %v Hz, ten minutes have %v frames", hertz, got.Frames)
		}
		if needed := math.Abs(hertz-60) * 600; needed < 100 && got.Uneven > needed+2 {
			t.Errorf("at %v Hz, %v refreshes have not one frame, where %.0f must", hertz, got.Uneven, needed)
		}
	}
}

func TestSoundHasNoCrackle(t *testing.T) {
	t.Parallel()
	script := simulations(t)
	inBrowsers(t, func(b *tab) {
		b.Do("%s", script)
		for _, test := range []struct {
			name                  string
			speed, stall, seconds float64
		}{{"a fast picture", 1.004, 0, 11}, {"a slow picture", 0.996, 0, 11}, {"a stall", 1, 0.3, 3}} {
			got := evaluate[struct{ Jump, Silence, Latency float64 }](b, "simulateSound(%v, %v, %v)", test.speed, test.stall, test.seconds)
			// The tone's own steepest step is 0.0144, and a fade may add 0.0052.
			if got.Jump > 0.021 || got.Silence > test.stall+0.001 || got.Latency > 0.085 || (test.stall > 0) != (got.Silence > 0.1) {
				b.Errorf("%s: %+v", test.name, got)
			}
		}
	})
}

func TestTheGameIsHeard(t *testing.T) {
	t.Parallel()
	b := newChromiumTab(t)
	b.Prepare(`navigator.audioSession = {type: "auto"}; loudest = 0; const start = AudioBufferSourceNode.prototype.start;
		AudioBufferSourceNode.prototype.start = function (when) { loudest = Math.max(loudest, ...this.buffer.getChannelData(1)); start.call(this, when); };`)
	b.play(export(t, "tetris", "--arg", "marathon"))
	b.Press("Space")
	b.Await("loudest > 0.01 && loudest <= 1")
	b.Await(`navigator.audioSession.type === "playback"`) // or an iPhone's silent switch mutes it
}

func TestTheGameGoesOnWithoutSound(t *testing.T) {
	t.Parallel()
	b := newChromiumTab(t)
	b.Prepare(`AudioContext = function () { throw new Error("no device"); }`)
	b.play(export(t, fileOf(t, duel)))
	b.Press("KeyX")
	b.awaitText("no sound device")
	b.Await("kocka.word(0xF000) === 1")
}

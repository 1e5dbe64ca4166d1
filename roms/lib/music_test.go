package lib

import (
	"fmt"
	"math"
	"testing"

	"kocka/vm"
	"kocka/vm/isa"
)

// player plays one string of notes on a steady square wave, a quarter to a second.
const player = `
include "music.kasm"
data organ: Instrument = {WAVE_SQUARE, 200}
data tune: Tune = {60, track}
data track
    use_instrument organ
    notes %q
    end_track
end
proc main
    call music_play(tune)
    loop
        call music_update()
        wait
    end
end`

func TestNotesSoundAtTheirPitch(t *testing.T) {
	c := powerOn(t, fmt.Sprintf(player, "A4 C4 - F#5 Bb2"), vm.Boot{})
	for _, hertz := range []float64{440, 261.63, 0, 739.99, 116.54, 0} {
		var samples vm.Samples
		var rises float64
		var before int16
		for range isa.FramesPerSecond {
			c.run(1, vm.Pads{})
			c.Sound(&samples)
			for i := 0; i < len(samples); i += 2 {
				if before < 0 && samples[i] >= 0 {
					rises++
				}
				before = samples[i]
			}
		}
		if math.Abs(rises-hertz) > 1.5 {
			t.Errorf("heard %v Hz, want %v", rises, hertz)
		}
	}
}

func TestMistakesInNotesAreShown(t *testing.T) {
	for notes, want := range map[string]string{
		"C4 H4 D4": "music: expected a note, a rest or a drum at: H4 D4\n",
		"C# D4":    "music: a note needs an octave, 0 to 8, at: C# D4\n",
		"C4:0":     "music: a length is 1 to 64, at: :0\n",
		"C4:":      "music: a length is 1 to 64, at: :\n",
	} {
		c := powerOn(t, fmt.Sprintf(player, notes), vm.Boot{})
		c.run(200, vm.Pads{})
		if c.Status != 1 || c.output.String() != want {
			t.Errorf("%q: status %d, output %q", notes, c.Status, c.output.String())
		}
	}
}

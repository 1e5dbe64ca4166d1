package library

import (
	"fmt"
	"math"
	"testing"

	"kocka/test/harness"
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
	c := harness.Source(fmt.Sprintf(player, "A4 C4 - F#5 Bb2")).PowerOn(t, vm.Boot{})
	for _, hertz := range []float64{440, 261.63, 0, 739.99, 116.54, 0} {
		var samples vm.Samples
		var rises float64
		var before int16
		for range isa.FramesPerSecond {
			c.Run(1, 0)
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
		c := harness.Source(fmt.Sprintf(player, notes)).PowerOn(t, vm.Boot{})
		c.Run(200, 0)
		if c.Status != 1 || c.Printed.String() != want {
			t.Errorf("%q: status %d, output %q", notes, c.Status, c.Printed.String())
		}
	}
}

func TestSoundAndFadesGoOnWhileTheLibraryWaits(t *testing.T) {
	const source = `
include "input.kasm"
include "music.kasm"
include "palette.kasm"
include "sfx.kasm"
data tune: Tune = {120, track}
data track
    notes "C4"
    end_track
end
data blip
    effect 1, 0
    tone WAVE_SAW, C4, 5, 100
    end_effect
end
proc main
    call music_play(tune)
    call sfx_play(blip)
    call palette_fade_out(10)
    call %s
    call music_playing()
    st   [OUT_NUM], r1
    call sfx_playing(1)
    st   [OUT_NUM], r1
    ld   r1, [PALETTE + 2]
    st   [OUT_NUM], r1
end`
	for _, wait := range []string{"wait_frames(60)", "wait_for_press(BTN_A)"} {
		c := harness.Source(fmt.Sprintf(source, wait)).PowerOn(t, vm.Boot{})
		c.Run(60, 0)
		c.Run(2, isa.BtnA)
		if c.Printed.String() != "000" {
			t.Errorf("after %s, the music, the effect and white are %q", wait, c.Printed.String())
		}
	}
}

package library

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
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
		c := harness.Start(t, harness.Source(fmt.Sprintf(player, notes)).Cartridge(t), vm.Boot{})
		c.Run(200, 0)
		if c.Status != 1 || c.Printed.String() != want {
			t.Errorf("%q: status %d, output %q", notes, c.Status, c.Printed.String())
		}
	}
}

func TestAWrongNoteIsPointedOut(t *testing.T) {
	_, warnings := harness.Source(fmt.Sprintf(player, "C4 D4:65 E4"))()
	if want := `main.kasm:7:15: warning: "D4:65" is not a note`; !strings.HasPrefix(warnings.String(), want) {
		t.Errorf("got:\n%s\nwant %s", warnings, want)
	}
}

func TestNotesWarnExactlyWhenTheyWouldHalt(t *testing.T) {
	pieces := strings.Split("C4,Bb0,F#8,k,o,-,~, , ,|,:4,:64,:016,:8.,:65,:0,:,.,H4,c4,A9,G,#,b,1,\t", ",")
	random, halts := rand.New(rand.NewPCG(5, 6)), 0
	for range harness.Effort(150, 5000) {
		notes := pieces[random.IntN(7)] + pieces[random.IntN(len(pieces))] + pieces[random.IntN(len(pieces))]
		project := harness.Source(strings.Replace(fmt.Sprintf(player, notes), "call music_play(tune)", "call track_length(track)", 1))
		c := harness.Start(t, project.Cartridge(t), vm.Boot{})
		c.Run(1, 0)
		if _, warnings := project(); (len(warnings) > 0) != (c.Status == 1) {
			t.Fatalf("%q: status %d, and warnings:\n%s", notes, c.Status, warnings)
		}
		halts += truth(c.Status == 1)
	}
	if halts == 0 {
		t.Error("no sample had a mistake")
	}
}

func TestEachRoundSoundsAsTheFirst(t *testing.T) {
	const phrase = "notes \"C4 D4\"\ntranspose 5\nuse_instrument organ\nnotes \"E4:8 F4\"\nend_track\nend\n"
	for _, rows := range []string{"loop_from_here\n" + phrase, "play_pattern phrase, 2\nend_track\nend\ndata phrase\n" + phrase} {
		before, rest, _ := strings.Cut(player, "    use_instrument")
		_, after, _ := strings.Cut(rest, "end\n")
		c := harness.Source(before+rows+after).PowerOn(t, vm.Boot{})
		var rounds [2][]int
		for frame := range 360 {
			c.Run(1, 0)
			rounds[frame/180] = append(rounds[frame/180], c.Get("_music_tracks[0].pitch"), c.Get("_music_tracks[0].sound"), c.Get("_music_tracks[0].age"))
		}
		if !slices.Equal(rounds[0], rounds[1]) {
			t.Errorf("the rounds differ in:\n%s", rows)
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

package library

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"kocka/asm"
	"kocka/cart"
	"kocka/roms"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

const soundAsset = "asset sounds = sound(\"audio/all.ksound\")\n"

// withSounds returns a project that has the sample of the format's version 1.
func withSounds(t *testing.T, main string) fstest.MapFS {
	sample, err := os.ReadFile("../../internal/toolchain/assets/sound/testdata/version1.ksound")
	if err != nil {
		t.Fatal(err)
	}
	return fstest.MapFS{"main.kasm": {Data: []byte(main)}, "audio/all.ksound": {Data: sample}}
}

func playing(t *testing.T, call string) *harness.Console {
	return harness.From(withSounds(t, soundAsset+"func main\n"+call+"\nloop\nend_frame()\nend\nend\n")).PowerOn(t, vm.Boot{})
}

// listen runs some frames, and returns the right channel.
func listen(c *harness.Console, frames int) (heard []int16) {
	for range frames {
		c.Run(1, 0)
		var samples vm.Samples
		c.Sound(&samples)
		for i := 1; i < len(samples); i += 2 {
			heard = append(heard, samples[i])
		}
	}
	return heard
}

// noteOf returns the pitch of a plain wave, as a MIDI number, from the times at which it rises through 0.
func noteOf(heard []int16) float64 {
	var rises []int
	for i := 1; i < len(heard); i++ {
		if heard[i-1] < 0 && heard[i] >= 0 {
			rises = append(rises, i)
		}
	}
	hertz := 48000 * float64(len(rises)-1) / float64(rises[len(rises)-1]-rises[0])
	return 69 + 12*math.Log2(hertz/440)
}

func TestASongSoundsAsItIsWritten(t *testing.T) {
	c := playing(t, "music_play(sounds.theme)\nsong_jump(1, 0)")
	const full = 180 * 16384 / 1024 // the top of a square wave at the instrument's volume
	for round := range 3 {
		for row, want := range []struct{ note, peak float64 }{{72, full}, {73, full * 6 / 9}} {
			heard := listen(c, 6)
			if note, peak := noteOf(heard), float64(slices.Max(heard)); math.Abs(note-want.note) > 0.02 || math.Abs(peak-want.peak) > 2 {
				t.Errorf("round %d, row %d has note %.2f and peak %v, want %v", round, row, note, peak, want)
			}
		}
	}
}

func TestInstrumentsVolumesAndRests(t *testing.T) {
	c := playing(t, "music_play(sounds.theme)")
	const last = 3 * isa.VoiceSize
	for _, want := range []struct {
		frames int
		port   isa.Addr
		value  int
	}{
		{1, isa.VoicePitch, 69 * 256}, {0, isa.VoiceVolume, 180},
		{0, isa.VoicePitch + last, 48 * 256}, {0, isa.VoiceVolume + last, 60}, {0, isa.VoicePan + last, -64}, {0, isa.VoiceWave + last, int(isa.WaveSaw)},
		{5, isa.VoiceVolume, 180}, {0, isa.VoiceVolume + last, 45}, {0, isa.VoicePitch + last, 48*256 - 5*16},
		{1, isa.VoiceVolume, 60}, {0, isa.VoicePitch, 69 * 256},
	} {
		c.Run(want.frames, 0)
		if got := int(int16(c.Word(want.port))); got != want.value {
			t.Errorf("frame %d: %s is %d, want %d", c.Frame, isa.PortAt(want.port).Name, got, want.value)
		}
	}
	if slices.Max(listen(c, 5)[4*isa.SamplesPerFrame:]) == 0 || slices.Max(listen(c, 6)) != 0 {
		t.Error("the third row is not the silent one")
	}
}

func TestASongWithoutALoopEndsOnTime(t *testing.T) {
	// Two rows, at three rows a second.
	heard := listen(playing(t, "music_play(sounds.waltz)"), 50)
	const end = 40 * isa.SamplesPerFrame
	if slices.Max(heard[end-100:end]) == 0 || slices.Max(heard[end:]) != 0 {
		t.Error("the song does not end after 40 frames")
	}
}

func TestAnEffectGlidesWithoutAClickAndGivesItsVoiceBack(t *testing.T) {
	c := playing(t, "sfx_play(sounds.jump)")
	heard := listen(c, 4)
	for frame, want := range []float64{60, 63, 66, 69} {
		if note := noteOf(heard[frame*isa.SamplesPerFrame:][:isa.SamplesPerFrame]); math.Abs(note-want) > 0.1 {
			t.Errorf("frame %d has note %.2f, want %v", frame, note, want)
		}
	}
	before := c.Voices[1].Phase
	if note := noteOf(listen(c, 2)); math.Abs(note-72) > 0.1 || c.Voices[1].Phase <= before {
		t.Errorf("the second step has note %.2f, and its wave went from %d to %d", note, before, c.Voices[1].Phase)
	}
	if slices.Max(listen(c, 8)) == 0 || slices.Max(listen(c, 2)) != 0 || c.Voices[1].Envelope != 0 {
		t.Error("the effect does not last for 15 frames")
	}
}

func TestSoundAssetInASource(t *testing.T) {
	const proc = "proc main\ncall music_play(sounds.theme)\ncall sfx_play_with(sounds.jump, 2, 0)\nend\n"
	for _, c := range []struct{ source, want string }{
		{proc + soundAsset, ""},
		{"include \"music.kasm\"\nwhen 1\n" + soundAsset + "end\nasset again = sound(\"audio/all.ksound\")\n" + proc, ""},
		{soundAsset + "data all: word = sounds.theme, sounds.waltz\nassert sizeof(sounds.jump) == 35 && sizeof(sounds.waltz) == 37\n" + proc, ""},
		{soundAsset + "func main\nsfx_play_with(sounds.jump, 2, 0)\nmusic_tempo(sounds.theme.tempo)\nend\n", ""},
		{soundAsset + "func main\nsfx_play(sounds.jmup)\nend\n", "main.kasm:3:17: error: audio/all.ksound has no song or effect called jmup; did you mean jump?"},
		{soundAsset + "func main\nmusic_play(sounds.jump)\nend\n", "music_play cannot play sounds.jump; write sfx_play(sounds.jump)"},
		{soundAsset + "func main\nsfx_play(sounds.theme)\nend\n", "write music_play(sounds.theme)"},
		{soundAsset + "proc main\nload TILES, sounds\nend\n", "sounds is a whole sound file"},
		{"proc main\n" + soundAsset + "end\n", "belongs at the top level"},
		{"asset sounds = sound(\"bad.ksound\")\n" + proc, "bad.ksound:3:9: error: \"X4\" is not a note from C0 to B8, such as C4, F#5 or Bb3\n    saw X4 1 1\n        ^"},
	} {
		project := withSounds(t, c.source)
		project["song.kasm"] = &fstest.MapFile{Data: []byte("the project's own file does not hide the library's")}
		project["bad.ksound"] = &fstest.MapFile{Data: []byte("\uFEFFksound 1\r\neffect a\r\n    saw X4 1 1\r\nend\r\n")}
		_, diagnostics := asm.Assemble(project, "main.kasm", asm.Options{Library: roms.Library})
		if len(diagnostics) != min(len(c.want), 1) || !strings.Contains(fmt.Sprint(diagnostics), c.want) {
			t.Errorf("%s\ngives %v\nwant %s", c.source, diagnostics, c.want)
		}
	}
}

func TestAnEditorKnowsTheSounds(t *testing.T) {
	index := asm.Analyze(withSounds(t, soundAsset+"func main\nmusic_play(sounds.theme)\nend\n"), "main.kasm", asm.Options{Library: roms.Library})
	theme, _ := index.At(asm.Location{File: "main.kasm", Line: 3, Start: 19})
	if theme == nil || theme.Signature != "song sounds.theme" || theme.Doc != "The tune." || theme.Definition.File != "audio/all.ksound" || theme.Definition.Line != 5 {
		t.Errorf("sounds.theme is %+v", theme)
	}
	if asset, _ := index.At(asm.Location{File: "main.kasm", Line: 3, Start: 12}); asset == nil || len(asset.Members) != 3 {
		t.Errorf("sounds is %+v", asset)
	}
}

func TestOnlyTheSoundsThatAreNamedTakeRoom(t *testing.T) {
	build := func(line string) *cart.Cartridge {
		return harness.From(withSounds(t, soundAsset+"proc main\n"+line+"\nend\n")).Cartridge(t)
	}
	none, one := build(""), build("mov r1, sounds.waltz")
	if len(none.Const) != 0 || len(one.Const) != 37 || len(one.Assets) != 0 {
		t.Errorf("%d and %d bytes, %d assets", len(none.Const), len(one.Const), len(one.Assets))
	}
	text := asm.Disassemble(one)
	if again := harness.Source(text).Cartridge(t); !bytes.Equal(again.Const, one.Const) {
		t.Errorf("the disassembly has other data:\n%s", text)
	}
}

func TestASongIsNotAnEffect(t *testing.T) {
	c := playing(t, "local any = word(sounds.theme)\nsfx_play(any)")
	if c.RunFrame(vm.Pads{}) != vm.Halted {
		t.Error("the cartridge went on")
	}
}

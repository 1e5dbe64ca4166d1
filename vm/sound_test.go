package vm

import (
	"math"
	"slices"
	"testing"

	"kocka/vm/isa"
)

// listen plays one note on voice 2, and returns each channel of some frames.
func listen(t *testing.T, frames int, ports map[isa.Addr]uint16) (left, right []int16) {
	t.Helper()
	const voice = 2 * isa.VoiceSize
	m := running(t, Boot{}, store(isa.VoiceTrigger+voice, 1), wait, isa.Instr{Op: isa.Jmp, X: isa.K(2)})
	for i := range isa.WaveTableSize {
		m.Mem[0x200+i] = byte(int8(127 * math.Sin(2*math.Pi*(float64(i)+0.5)/isa.WaveTableSize)))
	}
	m.SetWord(isa.VoiceTable+voice, 0x200)
	m.SetWord(isa.VoicePitch+voice, 69*256)
	m.SetWord(isa.VoiceVolume+voice, 255)
	for port, word := range ports {
		m.SetWord(port+voice, word)
	}
	for range frames {
		var samples Samples
		m.RunFrame(Pads{})
		m.Sound(&samples)
		if m.Peek(isa.AudioSum) != sumOf(&samples) {
			t.Errorf("AUDIO_SUM is %#x, want %#x", m.Peek(isa.AudioSum), sumOf(&samples))
		}
		for pair := range slices.Chunk(samples[:], 2) {
			left, right = append(left, pair[0]), append(right, pair[1])
		}
	}
	return left, right
}

func TestEachWaveIsInTuneAndLeavesRoomForFour(t *testing.T) {
	for wave := range isa.WaveTable + 1 {
		for _, pitch := range []uint16{33 * 256, 60*256 + 128, 69 * 256, 90*256 + 1} {
			left, _ := listen(t, isa.FramesPerSecond, map[isa.Addr]uint16{isa.VoiceWave: uint16(wave), isa.VoicePitch: pitch})
			rises, sum := 0.0, 0.0
			for i, sample := range left[1:] {
				rises += float64(asBit(left[i] <= 0 && sample > 0))
				sum += float64(sample)
			}
			if want := 440 * math.Pow(2, (float64(pitch)/256-69)/12); wave != isa.WaveNoise && math.Abs(rises-want) > 1.01 {
				t.Errorf("wave %d at pitch %d has %v periods a second, want %.1f", wave, pitch, rises, want)
			}
			if low, high := slices.Min(left), slices.Max(left); low < -8192 || high > 8191 || high-low < 6000 || math.Abs(sum/isa.SampleRate) > 200 {
				t.Errorf("wave %d at pitch %d runs from %d to %d about %.0f", wave, pitch, low, high, sum/isa.SampleRate)
			}
		}
	}
}

func TestPanAndDecay(t *testing.T) {
	left, right := listen(t, 6, map[isa.Addr]uint16{isa.VoicePan: 500, isa.VoiceDecay: 65535/4 + 1})
	if slices.Max(left) != 0 {
		t.Error("a voice panned right sounds on the left")
	}
	var peaks []int16
	for frame := range slices.Chunk(right, isa.SamplesPerFrame) {
		peaks = append(peaks, (slices.Max(frame)+512)/1024)
	}
	if want := []int16{4, 3, 2, 1, 0, 0}; !slices.Equal(peaks, want) {
		t.Errorf("the frames peak at %v quarters, want %v", peaks, want)
	}
}

func TestNoPortValueOverflowsAVoice(t *testing.T) {
	for seed := range 200 {
		random, ports := seeded(seed), map[isa.Addr]uint16{}
		for port := isa.VoiceWave; port < isa.VoiceTrigger; port += 2 {
			ports[port] = uint16(random.Uint32())
		}
		if left, _ := listen(t, 2, ports); slices.Min(left) < -8192 || slices.Max(left) > 8191 {
			t.Errorf("%v runs from %d to %d", ports, slices.Min(left), slices.Max(left))
		}
	}
}

package vm

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/bits"

	"kocka/vm/isa"
)

// Voice is the part of a voice's state that its ports do not hold.
type Voice struct {
	// Phase counts the wave's periods since the trigger, with 32 bits of fraction.
	Phase    uint64
	Envelope uint16
}

// Samples is a frame of sound: left, right, left, right and so on.
type Samples [2 * isa.SamplesPerFrame]int16

const (
	pitchesInOctave = 12 * 256
	topOctave       = math.MaxInt16 / pitchesInOctave
)

// topOctaveSteps holds what each pitch of the top octave adds to the phase in a sample.
var topOctaveSteps = func() (steps [pitchesInOctave]uint32) {
	const (
		lowest = 3217426564159819446 // 440 Hz × 2^(51/12) / 48,000 Hz, times 2^64
		growth = 4162679448473824    // 2^(1/3072) - 1, times 2^64
	)
	step := uint64(lowest)
	for i := range steps {
		steps[i] = uint32(step >> 32)
		more, _ := bits.Mul64(step, growth)
		step += more
	}
	return steps
}()

func voicePort(voice int, port isa.Addr) isa.Addr { return port + isa.Addr(voice*isa.VoiceSize) }

func (s *State) pitch(voice int) int {
	return int(min(s.Word(voicePort(voice, isa.VoicePitch)), math.MaxInt16))
}

func (s *State) phaseStep(voice int) uint32 {
	pitch := s.pitch(voice)
	return topOctaveSteps[pitch%pitchesInOctave] >> (topOctave - pitch/pitchesInOctave)
}

// decay returns what the voice's envelope loses in this frame.
func (s *State) decay(voice int) uint16 {
	return min(s.Voices[voice].Envelope, s.Word(voicePort(voice, isa.VoiceDecay)))
}

func (s *State) advanceVoices() {
	for n := range s.Voices {
		voice := &s.Voices[n]
		if voice.Envelope == 0 {
			continue
		}
		voice.Phase += uint64(s.phaseStep(n)) * isa.SamplesPerFrame
		voice.Envelope -= s.decay(n)
		if slide := int(int16(s.Word(voicePort(n, isa.VoiceSlide)))); slide != 0 {
			s.SetWord(voicePort(n, isa.VoicePitch), uint16(min(max(s.pitch(n)+slide, 0), math.MaxInt16)))
		}
	}
}

// Sound computes the frame of sound that the present state gives.
func (m *Machine) Sound(samples *Samples) {
	clear(samples[:])
	dead := m.damage().dead
	for n, voice := range m.Voices {
		if voice.Envelope != 0 && !dead[n] {
			m.mixVoice(n, samples)
		}
	}
}

func (s *State) mixVoice(n int, samples *Samples) {
	var (
		wave   = isa.Wave(s.Word(voicePort(n, isa.VoiceWave)) & 7)
		table  = isa.Addr(s.Word(voicePort(n, isa.VoiceTable)))
		volume = int64(min(s.Word(voicePort(n, isa.VoiceVolume)), 255))
		pan    = int64(min(max(int16(s.Word(voicePort(n, isa.VoicePan))), -128), 128))

		left, right     = volume * min(128, 128-pan), volume * min(128, 128+pan)
		phase, step     = s.Voices[n].Phase, s.phaseStep(n)
		envelope, decay = int64(s.Voices[n].Envelope), int64(s.decay(n))
	)
	// Of envelope, volume and pan, and a quarter of the range for each voice.
	const fullScale = 1 << (16 + 8 + 7 + 2)
	for i := range int64(isa.SamplesPerFrame) {
		level := int64(s.waveLevel(wave, table, phase, step)) * (envelope - decay*i/isa.SamplesPerFrame)
		samples[2*i] += int16(level * left / fullScale)
		samples[2*i+1] += int16(level * right / fullScale)
		phase += uint64(step)
	}
}

// waveLevel returns the height of a wave, within the range of a signed word.
func (s *State) waveLevel(wave isa.Wave, table isa.Addr, phase uint64, step uint32) int32 {
	at := uint32(phase)
	switch wave {
	case isa.WaveTriangle:
		rising := int32(at + 1<<30)
		return (rising^rising>>31)>>15 - 1<<15
	case isa.WaveSaw:
		return saw(at, step) * 3 / 2
	case isa.WaveNoise:
		return int32(int16(scramble((phase>>28+1)*randomStep))) * 3 / 4
	case isa.WaveTable:
		return int32(int8(s.deviceByte(table+isa.Addr(at>>27)))) << 8
	}
	// The difference of two saws is a pulse with no offset, so it starts without a thump.
	return saw(at-1<<31>>wave, step) - saw(at, step)
}

// saw runs from -16384 to 16384. Its edge is rounded over one sample on
// either side, which keeps high notes from aliasing.
func saw(at, step uint32) int32 {
	level := int32(at>>17) - 1<<14
	rounding := func(distance uint32) int32 {
		nearness := int32(uint64(step-distance) << 14 / uint64(step))
		return nearness * nearness >> 14
	}
	switch {
	case at < step:
		level += rounding(at)
	case -at < step:
		level -= rounding(-at)
	}
	return level
}

func (m *Machine) audioSum() uint16 {
	var samples Samples
	m.Sound(&samples)
	for i, sample := range &samples {
		binary.LittleEndian.PutUint16(m.scratch[2*i:], uint16(sample))
	}
	return foldSum(crc32.ChecksumIEEE(m.scratch[:]))
}

package vm

import (
	"math"
	"strconv"

	"kocka/internal/translate"
	"kocka/vm/isa"
)

// randomStep is what SplitMix64 adds to its state for each result.
const randomStep = translate.RandomStep

// scramble is SplitMix64's output function, cut to its top 16 bits.
func scramble(z uint64) uint16 {
	z = (z ^ z>>30) * translate.RandomFirst
	z = (z ^ z>>27) * translate.RandomSecond
	return uint16((z ^ z>>31) >> 48)
}

func (m *Machine) portAt(addr isa.Addr) *isa.Port { return m.cart.Revision.PortAt(addr) }

// Peek returns the word that a load from addr would give, ports included, and
// changes nothing. It never faults.
func (m *Machine) Peek(addr isa.Addr) uint16 {
	port := m.portAt(addr)
	if port == nil {
		return m.Word(addr)
	}
	switch port.Addr {
	case isa.Pad1, isa.Pad2:
		return uint16(m.Held[(addr-isa.Pad1)/2])
	case isa.Pad1Pressed, isa.Pad2Pressed:
		return uint16(m.Pressed[(addr-isa.Pad1Pressed)/2])
	case isa.Frame:
		return uint16(m.Frame)
	case isa.CyclesLo:
		return uint16(m.Cycles)
	case isa.CyclesHi:
		return uint16(m.Cycles >> 16)
	case isa.FrameCycles:
		return uint16(min((m.Cycles-m.CyclesAtWait)/16, math.MaxUint16))
	case isa.Random:
		return scramble(m.Random + randomStep)
	case isa.VideoSum:
		return m.videoSum()
	case isa.AudioSum:
		return m.audioSum()
	case isa.VoiceTrigger:
		return m.Voices[voiceAt(addr)].Envelope
	}
	return m.Word(addr)
}

func (m *Machine) writePort(addr isa.Addr, word uint16) {
	switch isa.PortAt(addr).Addr {
	case isa.OutChar:
		m.output(append(m.scratch[:0], byte(word)))
	case isa.OutNum:
		m.output(strconv.AppendUint(m.scratch[:0], uint64(word), 10))
	case isa.VoiceTrigger:
		m.Voices[voiceAt(addr)] = Voice{Envelope: flag(word != 0) * math.MaxUint16}
	case isa.RunMark:
		m.markRun(word)
	default:
		m.SetWord(addr, word)
	}
}

func (m *Machine) output(text []byte) {
	if m.Output != nil {
		// A failing host must not change the run; its writer keeps the error.
		_, _ = m.Output.Write(text)
	}
}

func voiceAt(port isa.Addr) int { return int(port-isa.VoiceWave) / isa.VoiceSize }

// deviceByte reads memory as the picture and the voices do.
func (s *State) deviceByte(addr isa.Addr) byte {
	if addr >= isa.PortsStart {
		return 0
	}
	return s.Mem[addr]
}

func foldSum(crc uint32) uint16 { return uint16(crc ^ crc>>16) }

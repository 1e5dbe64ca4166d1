package isa

import "slices"

// The ports. Those of voice n lie n × [VoiceSize] above those of voice 0.
const (
	Pad1        Addr = 0xFF00
	Pad2        Addr = 0xFF02
	Pad1Pressed Addr = 0xFF04
	Pad2Pressed Addr = 0xFF06
	Frame       Addr = 0xFF08
	CyclesLo    Addr = 0xFF0A
	CyclesHi    Addr = 0xFF0C
	FrameCycles Addr = 0xFF0E
	Random      Addr = 0xFF10
	OutChar     Addr = 0xFF12
	OutNum      Addr = 0xFF14
	VideoSum    Addr = 0xFF16
	AudioSum    Addr = 0xFF18

	BackX      Addr = 0xFF20
	BackY      Addr = 0xFF22
	FrontX     Addr = 0xFF24
	FrontY     Addr = 0xFF26
	BackLines  Addr = 0xFF28
	FrontLines Addr = 0xFF2A

	VoiceWave    Addr = 0xFF40
	VoicePitch   Addr = 0xFF42
	VoiceVolume  Addr = 0xFF44
	VoiceDecay   Addr = 0xFF46
	VoiceSlide   Addr = 0xFF48
	VoicePan     Addr = 0xFF4A
	VoiceTable   Addr = 0xFF4C
	VoiceTrigger Addr = 0xFF4E
)

// Direction says which ways a port goes.
type Direction uint8

// The directions.
const (
	Readable Direction = 1 << iota
	Writable
	ReadWrite = Readable | Writable
)

// Port is one row of the port table.
type Port struct {
	Name      string
	Addr      Addr
	Direction Direction
	// ReadCycles is what a load from the port costs, where that is not 1.
	ReadCycles int
	Meaning    string
	// Revision is the first that has the port.
	Revision Revision
	// Signed is set for a port of revision 2 that holds a coordinate.
	Signed bool
}

// PerVoice reports whether each voice has a port like this one.
func (p Port) PerVoice() bool { return p.Addr >= VoiceWave && p.Addr <= VoiceTrigger }

func port(name string, addr Addr, direction Direction, meaning string) Port {
	return Port{Name: name, Addr: addr, Direction: direction, Meaning: meaning}
}

func (p Port) costing(cycles int) Port {
	p.ReadCycles = cycles
	return p
}

// Ports lists the ports by revision and then by address, the voices' only for voice 0.
var Ports = slices.Concat(firstPorts, secondPorts)

var firstPorts = []Port{
	port("PAD1", Pad1, Readable, "buttons held on pad 1 in this frame"),
	port("PAD2", Pad2, Readable, "buttons held on pad 2 in this frame"),
	port("PAD1_PRESSED", Pad1Pressed, Readable, "buttons of pad 1 that went down since the last wait"),
	port("PAD2_PRESSED", Pad2Pressed, Readable, "buttons of pad 2 that went down since the last wait"),
	port("FRAME", Frame, Readable, "frames since power-on, low word"),
	port("CYCLES_LO", CyclesLo, Readable, "cycles executed since power-on, low word"),
	port("CYCLES_HI", CyclesHi, Readable, "cycles executed since power-on, second word"),
	port("FRAME_CYCLES", FrameCycles, Readable, "cycles since the last wait, in units of 16, at most 65535"),
	port("RANDOM", Random, Readable, "the next word of a generator seeded at boot"),
	port("OUT_CHAR", OutChar, Writable, "write a byte to the host's standard output"),
	port("OUT_NUM", OutNum, Writable, "write a word to the host's standard output, as unsigned decimal"),
	port("VIDEO_SUM", VideoSum, Readable, "checksum of the picture that the present state gives").costing(100_000),
	port("AUDIO_SUM", AudioSum, Readable, "checksum of the frame of sound that the present state gives").costing(5_000),
	port("BACK_X", BackX, ReadWrite, "the pixel column of MAP_BACK at the screen's left edge"),
	port("BACK_Y", BackY, ReadWrite, "the pixel row of MAP_BACK at the screen's top edge"),
	port("FRONT_X", FrontX, ReadWrite, "the pixel column of MAP_FRONT at the screen's left edge"),
	port("FRONT_Y", FrontY, ReadWrite, "the pixel row of MAP_FRONT at the screen's top edge"),
	port("BACK_LINES", BackLines, ReadWrite, "address of 180 words, each added to BACK_X on its line; 0 for none"),
	port("FRONT_LINES", FrontLines, ReadWrite, "address of 180 words, each added to FRONT_X on its line; 0 for none"),
	port("VOICE_WAVE", VoiceWave, ReadWrite, "the waveform: one of WAVE_*"),
	port("VOICE_PITCH", VoicePitch, ReadWrite, "the pitch in 1/256 semitones; 69 * 256 is 440 Hz"),
	port("VOICE_VOLUME", VoiceVolume, ReadWrite, "the loudness, 0 to 255, which the envelope scales"),
	port("VOICE_DECAY", VoiceDecay, ReadWrite, "what the envelope loses each frame, of 65535; 0 holds the note"),
	port("VOICE_SLIDE", VoiceSlide, ReadWrite, "added to VOICE_PITCH each frame while the voice sounds, signed"),
	port("VOICE_PAN", VoicePan, ReadWrite, "-128 left, 0 centre, 128 right"),
	port("VOICE_TABLE", VoiceTable, ReadWrite, "address of the 32 signed bytes that WAVE_TABLE plays"),
	port("VOICE_TRIGGER", VoiceTrigger, ReadWrite, "write 1 to start the note and 0 to end it; reads as the envelope"),
}

var portsByOffset = func() (table [256]*Port) {
	for i, port := range Ports {
		table[uint8(port.Addr)] = &Ports[i]
		for voice := 1; voice < NumVoices && port.PerVoice(); voice++ {
			table[int(uint8(port.Addr))+voice*VoiceSize] = &Ports[i]
		}
	}
	return table
}()

// PortAt returns the port at an address in any revision, or nil. For any voice's
// port it returns the row of voice 0.
func PortAt(addr Addr) *Port {
	if addr < PortsStart {
		return nil
	}
	return portsByOffset[uint8(addr)]
}

// PortAt is like the function [PortAt], but finds only the ports that this revision has.
func (r Revision) PortAt(addr Addr) *Port {
	if port := PortAt(addr); port != nil && port.Revision <= r {
		return port
	}
	return nil
}

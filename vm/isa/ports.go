package isa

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
}

// PerVoice reports whether each voice has a port like this one.
func (p Port) PerVoice() bool { return p.Addr >= VoiceWave && p.Addr <= VoiceTrigger }

// Ports lists the ports by address, the voices' only for voice 0.
var Ports = []Port{
	{"PAD1", Pad1, Readable, 0, "buttons held on pad 1 in this frame"},
	{"PAD2", Pad2, Readable, 0, "buttons held on pad 2 in this frame"},
	{"PAD1_PRESSED", Pad1Pressed, Readable, 0, "buttons of pad 1 that went down since the last wait"},
	{"PAD2_PRESSED", Pad2Pressed, Readable, 0, "buttons of pad 2 that went down since the last wait"},
	{"FRAME", Frame, Readable, 0, "frames since power-on, low word"},
	{"CYCLES_LO", CyclesLo, Readable, 0, "cycles executed since power-on, low word"},
	{"CYCLES_HI", CyclesHi, Readable, 0, "cycles executed since power-on, second word"},
	{"FRAME_CYCLES", FrameCycles, Readable, 0, "cycles since the last wait, in units of 16, at most 65535"},
	{"RANDOM", Random, Readable, 0, "the next word of a generator seeded at boot"},
	{"OUT_CHAR", OutChar, Writable, 0, "write a byte to the host's standard output"},
	{"OUT_NUM", OutNum, Writable, 0, "write a word to the host's standard output, as unsigned decimal"},
	{"VIDEO_SUM", VideoSum, Readable, 100_000, "checksum of the picture that the present state gives"},
	{"AUDIO_SUM", AudioSum, Readable, 5_000, "checksum of the frame of sound that the present state gives"},
	{"BACK_X", BackX, ReadWrite, 0, "the pixel column of MAP_BACK at the screen's left edge"},
	{"BACK_Y", BackY, ReadWrite, 0, "the pixel row of MAP_BACK at the screen's top edge"},
	{"FRONT_X", FrontX, ReadWrite, 0, "the pixel column of MAP_FRONT at the screen's left edge"},
	{"FRONT_Y", FrontY, ReadWrite, 0, "the pixel row of MAP_FRONT at the screen's top edge"},
	{"BACK_LINES", BackLines, ReadWrite, 0, "address of 180 words, each added to BACK_X on its line; 0 for none"},
	{"FRONT_LINES", FrontLines, ReadWrite, 0, "address of 180 words, each added to FRONT_X on its line; 0 for none"},
	{"VOICE_WAVE", VoiceWave, ReadWrite, 0, "the waveform: one of WAVE_*"},
	{"VOICE_PITCH", VoicePitch, ReadWrite, 0, "the pitch in 1/256 semitones; 69 * 256 is 440 Hz"},
	{"VOICE_VOLUME", VoiceVolume, ReadWrite, 0, "the loudness, 0 to 255, which the envelope scales"},
	{"VOICE_DECAY", VoiceDecay, ReadWrite, 0, "what the envelope loses each frame, of 65535; 0 holds the note"},
	{"VOICE_SLIDE", VoiceSlide, ReadWrite, 0, "added to VOICE_PITCH each frame while the voice sounds, signed"},
	{"VOICE_PAN", VoicePan, ReadWrite, 0, "-128 left, 0 centre, 128 right"},
	{"VOICE_TABLE", VoiceTable, ReadWrite, 0, "address of the 32 signed bytes that WAVE_TABLE plays"},
	{"VOICE_TRIGGER", VoiceTrigger, ReadWrite, 0, "write 1 to start the note and 0 to end it; reads as the envelope"},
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

// PortAt returns the port at an address, or nil. For any voice's port it
// returns the row of voice 0.
func PortAt(addr Addr) *Port {
	if addr < PortsStart {
		return nil
	}
	return portsByOffset[uint8(addr)]
}

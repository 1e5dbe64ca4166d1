package isa

// The memory map.
const (
	DataStart   Addr = 0x0100 // constant data, then variables
	Tiles       Addr = 0x8000
	MapBack     Addr = 0xC000
	MapFront    Addr = 0xD000
	Sprites     Addr = 0xE000
	Palette     Addr = 0xE400
	StackBottom Addr = 0xE500
	StackTop    Addr = 0xF000
	Save        Addr = 0xF000
	PortsStart  Addr = 0xFF00
	BootArg     Addr = 0xFFE0
)

// Sizes, in bytes.
const (
	MemorySize  = 1 << 16
	DataSize    = int(Tiles - DataStart)
	SaveSize    = int(PortsStart - Save)
	BootArgSize = 32
	TileSize    = 32
	SpriteSize  = 8
	PaletteSize = 32
	VoiceSize   = 16
)

// The picture's figures.
const (
	ScreenWidth  = 320
	ScreenHeight = 180
	MapWidth     = 64 // in tiles
	MapHeight    = 32
	NumTiles     = 512
	NumSprites   = 128
	NumPalettes  = 8
)

// The bits of a map word.
const (
	TileMask     = NumTiles - 1
	PaletteShift = 9
	FlipX        = 1 << 12
	FlipY        = 1 << 13
)

// The bits of a sprite's flags. Width and height hold the size in tiles, less one.
const (
	SpriteVisible     = 1 << 0
	SpriteWidthShift  = 1
	SpriteHeightShift = 3
	SpriteFront       = 1 << 5
)

// The sound's figures.
const (
	NumVoices       = 4
	SampleRate      = 48000
	SamplesPerFrame = SampleRate / FramesPerSecond
	WaveTableSize   = 32
)

// Wave is a voice's waveform.
type Wave uint16

// The waveforms.
const (
	WaveSquare Wave = iota
	WavePulse25
	WavePulse12
	WavePulse6
	WaveTriangle
	WaveSaw
	WaveNoise
	WaveTable
)

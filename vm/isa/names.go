package isa

import "fmt"

// Name is a constant that every source file can use.
type Name struct {
	Name    string
	Value   int64
	Meaning string
}

// Names lists the built-in constants: addresses, ports, buttons and figures.
// The assembler adds CONST_END and CONST_SUM, which depend on the cartridge.
var Names = func() []Name {
	names := []Name{
		{"TILES", int64(Tiles), "512 tiles of 8x8 pixels, 4 bits a pixel"},
		{"MAP_BACK", int64(MapBack), "64x32 map words, drawn under the sprites"},
		{"MAP_FRONT", int64(MapFront), "64x32 map words, drawn over the sprites"},
		{"SPRITES", int64(Sprites), "128 sprites of four words: x, y, map word, flags"},
		{"PALETTE", int64(Palette), "8 palettes of 16 colours, 0RRRRRGGGGGBBBBB"},
		{"STACK_BOTTOM", int64(StackBottom), "the lowest address of the data stack"},
		{"STACK_TOP", int64(StackTop), "where sp starts"},
		{"SAVE", int64(Save), "3,840 bytes that survive power-off"},
		{"BOOT_ARG", int64(BootArg), "32 read-only bytes: the --arg text, zero-terminated"},

		{"SCREEN_WIDTH", ScreenWidth, "pixels across the screen"},
		{"SCREEN_HEIGHT", ScreenHeight, "pixels down the screen"},
		{"TILE_SIZE", TileSize, "bytes in a tile"},
		{"MAP_ROW", MapWidth * 2, "bytes in a row of a map"},
		{"MAP_SIZE", MapWidth * MapHeight * 2, "bytes in a map"},
		{"SPRITE_SIZE", SpriteSize, "bytes in a sprite"},
		{"SPRITE_COUNT", NumSprites, "the number of sprites"},
		{"PALETTE_SIZE", PaletteSize, "bytes in one palette"},
		{"SAVE_SIZE", int64(SaveSize), "bytes in SAVE"},
		{"VOICE_SIZE", VoiceSize, "bytes from one voice's ports to the next's"},

		{"TILE_MASK", TileMask, "map word: the bits that hold the tile"},
		{"FLIP_X", FlipX, "map word: mirror left to right"},
		{"FLIP_Y", FlipY, "map word: mirror top to bottom"},
		{"SPRITE_VISIBLE", SpriteVisible, "sprite flags: draw it"},
		{"SPRITE_FRONT", SpriteFront, "sprite flags: draw it over MAP_FRONT"},

		{"WAVE_SQUARE", int64(WaveSquare), "a pulse that is high half the time"},
		{"WAVE_PULSE25", int64(WavePulse25), "a pulse that is high a quarter of the time"},
		{"WAVE_PULSE12", int64(WavePulse12), "a pulse that is high an eighth of the time"},
		{"WAVE_PULSE6", int64(WavePulse6), "a pulse that is high a sixteenth of the time"},
		{"WAVE_TRIANGLE", int64(WaveTriangle), "a triangle wave"},
		{"WAVE_SAW", int64(WaveSaw), "a saw wave"},
		{"WAVE_NOISE", int64(WaveNoise), "noise, brighter at a higher pitch"},
		{"WAVE_TABLE", int64(WaveTable), "the wave at VOICE_TABLE"},
	}
	for n := range int64(NumPalettes) {
		names = append(names, Name{fmt.Sprint("PAL", n), n << PaletteShift, fmt.Sprint("map word: use palette ", n)})
	}
	for n := int64(1); n <= 4; n++ {
		names = append(names,
			Name{fmt.Sprint("SPRITE_W", n), (n - 1) << SpriteWidthShift, fmt.Sprintf("sprite flags: %d pixels wide", 8*n)},
			Name{fmt.Sprint("SPRITE_H", n), (n - 1) << SpriteHeightShift, fmt.Sprintf("sprite flags: %d pixels high", 8*n)})
	}
	for bit, button := range ButtonNames {
		names = append(names, Name{"BTN_" + button, 1 << bit, "the pad's " + button + " button"})
	}
	names = append(names, secondNames...)
	for _, port := range Ports {
		names = append(names, Name{port.Name, int64(port.Addr), port.Meaning})
	}
	return names
}()

var isSecondName = func() map[string]bool {
	set := map[string]bool{}
	for _, name := range secondNames {
		set[name.Name] = true
	}
	for _, port := range secondPorts {
		set[port.Name] = true
	}
	return set
}()

// Revision returns the first revision in which the name means something.
func (n Name) Revision() Revision {
	if isSecondName[n.Name] {
		return Revision2
	}
	return Revision1
}

package isa

// The ports of revision 2.
const (
	Pad1Order Addr = 0xFF1A
	Pad2Order Addr = 0xFF1C
	Assisted  Addr = 0xFF1E

	BackYLines  Addr = 0xFF2C
	FrontYLines Addr = 0xFF2E
	ColorLines  Addr = 0xFF30
	LinesColor  Addr = 0xFF32
	ShowGlyphs  Addr = 0xFF34
	CanvasLayer Addr = 0xFF36

	PointerX        Addr = 0xFF80
	PointerY        Addr = 0xFF82
	PointerHeld     Addr = 0xFF84
	PointerPressed  Addr = 0xFF86
	Pointer2X       Addr = 0xFF88
	Pointer2Y       Addr = 0xFF8A
	Pointer2Held    Addr = 0xFF8C
	Pointer2Pressed Addr = 0xFF8E

	RunCategory Addr = 0xFF90
	RunArg      Addr = 0xFF92
	RunSeed     Addr = 0xFF94
	RunFigureLo Addr = 0xFF96
	RunFigureHi Addr = 0xFF98
	RunMark     Addr = 0xFF9A
	OwnPause    Addr = 0xFF9C

	CanvasX      Addr = 0xFFA0
	CanvasY      Addr = 0xFFA2
	CanvasLeft   Addr = 0xFFA4
	CanvasTop    Addr = 0xFFA6
	CanvasRight  Addr = 0xFFA8
	CanvasBottom Addr = 0xFFAA
	CanvasResult Addr = 0xFFAC

	TextureMode   Addr = 0xFFB0
	TextureAsset  Addr = 0xFFB2
	TextureStart  Addr = 0xFFB4
	TextureWidth  Addr = 0xFFB6
	TextureHeight Addr = 0xFFB8
	TextureShades Addr = 0xFFBA
)

// The ports of the drawing device. Each takes the address of its shape's arguments.
const (
	DrawClear Addr = 0xFFC0 + 2*iota
	DrawPixel
	DrawRead
	DrawLine
	DrawRect
	DrawFillRect
	DrawCircle
	DrawFillCircle
	DrawTriangle
	DrawFillTriangle
	DrawSprite
	DrawBlit
	DrawGlyph
	DrawSmallGlyph
)

// IsDrawPort reports whether a port of the drawing device lies at addr.
func IsDrawPort(addr Addr) bool { return addr >= DrawClear && addr <= DrawSmallGlyph && addr%2 == 0 }

// NumColors is the number of words in PALETTE.
const NumColors = NumPalettes * 16

// PointerButtons is a set of a pointer's buttons. A finger is the left one.
type PointerButtons uint16

// The buttons of a pointer.
const (
	PointerLeft PointerButtons = 1 << iota
	PointerRight
	PointerMiddle

	AllPointerButtons = PointerMiddle<<1 - 1
)

// Layer is a place for the canvas in the picture.
type Layer uint16

// The places for the canvas. Any greater number hides it too.
const (
	CanvasOverBack Layer = iota
	CanvasUnderBack
	CanvasOverSprites
	CanvasOverAll
	CanvasHidden
)

// The bits of TEXTURE_MODE.
const (
	TextureInAsset = 1 << iota
	TextureWraps
)

// What a cartridge writes to OWN_PAUSE, besides 0.
const (
	PauseReady = 1 + iota
	PauseShown
	PauseEnding
)

// The bits of what is written to RUN_MARK.
const (
	RunStarts = 1 << iota
	RunEnds
	RunMoreIsBetter
	RunInFrames
)

// RunTextSize is the room for a run's category or its argument, with a zero at the end.
const RunTextSize = BootArgSize

// The built-in glyphs. A prompt takes PromptWidth of them in a row. From
// FirstPrompt on lie those of pad 1's buttons from bit 0, and then pad 2's.
const (
	// Glyph is the bit of a map word that makes its tile the number of a glyph.
	Glyph       = 1 << 14
	FirstPrompt = 0x180
	PromptWidth = 3
)

// PromptWord returns the map word of the first glyph of a prompt. Pads and bits count from 0.
func PromptWord(pad, bit int) uint16 {
	return uint16(Glyph + FirstPrompt + (pad*len(ButtonNames)+bit)*PromptWidth)
}

func second(name string, addr Addr, direction Direction, meaning string) Port {
	return Port{Name: name, Addr: addr, Direction: direction, Meaning: meaning, Revision: Revision2}
}

func (p Port) signed() Port {
	p.Signed = true
	return p
}

var secondPorts = []Port{
	second("PAD1_ORDER", Pad1Order, Readable, "the first four buttons of PAD1_PRESSED as they went down: four bits each from the lowest, a button's bit number plus 1"),
	second("PAD2_ORDER", Pad2Order, Readable, "the same for PAD2_PRESSED"),
	second("ASSISTED", Assisted, Readable, "1 if the player has had help, such as rewind, since the run started or since power-on"),
	second("BACK_Y_LINES", BackYLines, ReadWrite, "address of 180 words, each added to BACK_Y on its line; 0 for none"),
	second("FRONT_Y_LINES", FrontYLines, ReadWrite, "address of 180 words, each added to FRONT_Y on its line; 0 for none"),
	second("COLOUR_LINES", ColorLines, ReadWrite, "address of 180 colours, each shown on its line for one colour of PALETTE; 0 for none"),
	second("COLOUR_LINES_INDEX", LinesColor, ReadWrite, "which colour of PALETTE that is, 0 to 127; 0 is the backdrop"),
	second("SHOW_GLYPHS", ShowGlyphs, ReadWrite, "write 1 to make the maps and the sprites obey GLYPH"),
	second("CANVAS_LAYER", CanvasLayer, ReadWrite, "where the canvas lies in the picture, such as CANVAS_OVER_ALL"),
	second("POINTER_X", PointerX, Readable, "the screen column of the mouse or the finger").signed(),
	second("POINTER_Y", PointerY, Readable, "its screen row").signed(),
	second("POINTER_BUTTONS", PointerHeld, Readable, "its buttons that are held in this frame"),
	second("POINTER_PRESSED", PointerPressed, Readable, "its buttons that went down since the last wait"),
	second("POINTER2_X", Pointer2X, Readable, "POINTER_X of player 2").signed(),
	second("POINTER2_Y", Pointer2Y, Readable, "POINTER_Y of player 2").signed(),
	second("POINTER2_BUTTONS", Pointer2Held, Readable, "POINTER_BUTTONS of player 2"),
	second("POINTER2_PRESSED", Pointer2Pressed, Readable, "POINTER_PRESSED of player 2"),
	second("RUN_CATEGORY", RunCategory, ReadWrite, "address of the string that names the kind of run"),
	second("RUN_ARG", RunArg, ReadWrite, "address of the --arg text that starts the same run; 0 for none"),
	second("RUN_SEED", RunSeed, ReadWrite, "address of the 8 bytes of the seed that starts the same run; 0 for the present state of RANDOM"),
	second("RUN_FIGURE_LO", RunFigureLo, ReadWrite, "the run's result, signed, low word"),
	second("RUN_FIGURE_HI", RunFigureHi, ReadWrite, "the run's result, high word"),
	second("RUN_MARK", RunMark, Writable, "write RUN_STARTS or RUN_ENDS, or 0 to give a run up"),
	second("OWN_PAUSE", OwnPause, ReadWrite, "one of PAUSE_* makes the host press START in place of its own pause"),
	second("CANVAS_X", CanvasX, ReadWrite, "subtracted from each x that is drawn").signed(),
	second("CANVAS_Y", CanvasY, ReadWrite, "subtracted from each y that is drawn").signed(),
	second("CANVAS_LEFT", CanvasLeft, ReadWrite, "how many columns at the canvas's left edge drawing leaves alone"),
	second("CANVAS_TOP", CanvasTop, ReadWrite, "the same for rows at its top edge"),
	second("CANVAS_RIGHT", CanvasRight, ReadWrite, "the same for columns at its right edge"),
	second("CANVAS_BOTTOM", CanvasBottom, ReadWrite, "the same for rows at its bottom edge"),
	second("CANVAS_RESULT", CanvasResult, Readable, "the colour that DRAW_READ found, or the width of the last glyph drawn"),
	second("TEXTURE_MODE", TextureMode, ReadWrite, "any of TEXTURE_IN_ASSET and TEXTURE_WRAPS"),
	second("TEXTURE_ASSET", TextureAsset, ReadWrite, "the asset that holds the texture"),
	second("TEXTURE_START", TextureStart, ReadWrite, "the address of the texture's first byte, or its offset in the asset"),
	second("TEXTURE_WIDTH", TextureWidth, ReadWrite, "bytes in a row of the texture"),
	second("TEXTURE_HEIGHT", TextureHeight, ReadWrite, "rows in the texture"),
	second("TEXTURE_SHADES", TextureShades, ReadWrite, "address of 128 bytes: the colour to draw for each colour of the texture; 0 for none"),
	second("DRAW_CLEAR", DrawClear, Writable, "fill the canvas; takes the address of: colour"),
	second("DRAW_PIXEL", DrawPixel, Writable, "set a pixel; takes the address of: x, y, colour"),
	second("DRAW_READ", DrawRead, Writable, "put a pixel in CANVAS_RESULT; takes the address of: x, y"),
	second("DRAW_LINE", DrawLine, Writable, "draw a line; takes the address of: x0, y0, x1, y1, colour"),
	second("DRAW_RECT", DrawRect, Writable, "outline a rectangle; takes the address of: x, y, width, height, colour"),
	second("DRAW_FILL_RECT", DrawFillRect, Writable, "the same, filled"),
	second("DRAW_CIRCLE", DrawCircle, Writable, "outline a circle; takes the address of: x, y, radius, colour"),
	second("DRAW_FILL_CIRCLE", DrawFillCircle, Writable, "the same, filled"),
	second("DRAW_TRIANGLE", DrawTriangle, Writable, "outline a triangle; takes the address of: x0, y0, x1, y1, x2, y2, colour"),
	second("DRAW_FILL_TRIANGLE", DrawFillTriangle, Writable, "the same, filled"),
	second("DRAW_SPRITE", DrawSprite, Writable, "draw turned tiles; takes the address of: x, y, map word, sprite flags, angle, and a real scale"),
	second("DRAW_BLIT", DrawBlit, Writable, "draw the texture; takes the address of: x, y, width, height, and six reals"),
	second("DRAW_GLYPH", DrawGlyph, Writable, "draw a built-in glyph; takes the address of: x, y, glyph, colour"),
	second("DRAW_SMALL_GLYPH", DrawSmallGlyph, Writable, "the same, in the small font"),
}

var secondNames = func() []Name {
	names := []Name{
		{"POINTER_LEFT", int64(PointerLeft), "the mouse's left button, or a finger"},
		{"POINTER_RIGHT", int64(PointerRight), "the mouse's right button"},
		{"POINTER_MIDDLE", int64(PointerMiddle), "the mouse's middle button"},
		{"CANVAS_OVER_BACK", int64(CanvasOverBack), "canvas layer: over MAP_BACK and under the sprites, as at power-on"},
		{"CANVAS_UNDER_BACK", int64(CanvasUnderBack), "canvas layer: under MAP_BACK"},
		{"CANVAS_OVER_SPRITES", int64(CanvasOverSprites), "canvas layer: over the sprites and under MAP_FRONT"},
		{"CANVAS_OVER_ALL", int64(CanvasOverAll), "canvas layer: over everything"},
		{"CANVAS_HIDDEN", int64(CanvasHidden), "canvas layer: not shown"},
		{"TEXTURE_IN_ASSET", TextureInAsset, "texture mode: it lies in TEXTURE_ASSET, and not in memory"},
		{"TEXTURE_WRAPS", TextureWraps, "texture mode: it repeats in all directions"},
		{"PAUSE_READY", PauseReady, "own pause: START would pause the game now"},
		{"PAUSE_SHOWN", PauseShown, "own pause: the game is paused, and START would continue it"},
		{"PAUSE_ENDING", PauseEnding, "own pause: the game counts the player back in, and START would pause it again"},
		{"RUN_STARTS", RunStarts, "run mark: a run starts"},
		{"RUN_ENDS", RunEnds, "run mark: the run is finished"},
		{"RUN_MORE_IS_BETTER", RunMoreIsBetter, "run mark, with RUN_ENDS: a greater figure is a better one"},
		{"RUN_IN_FRAMES", RunInFrames, "run mark, with RUN_ENDS: the figure is a time, in frames"},
		{"GLYPH", Glyph, "map word: show a built-in glyph, and not a tile"},
		{"PROMPT_WIDTH", PromptWidth, "glyphs in a prompt"},
		{"PROMPT_PAD2", int64(PromptWord(1, 0) - PromptWord(0, 0)), "added to a prompt, gives that of pad 2"},
	}
	for bit, button := range ButtonNames {
		names = append(names, Name{"PROMPT_" + button, int64(PromptWord(0, bit)), "map word: the first glyph of the prompt for " + button + " on pad 1"})
	}
	return names
}()

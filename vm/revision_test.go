package vm

import (
	"slices"
	"strings"
	"testing"

	"kocka/cart"
	"kocka/vm/isa"
)

func TestRevision1HasNoneOfTheNewPorts(t *testing.T) {
	for _, port := range isa.Ports {
		for _, op := range []isa.Op{isa.Ld, isa.St, isa.Stb} {
			m := powerOn(t, &cart.Cartridge{Entry: 1, Code: []isa.Instr{{Op: op, Mem: isa.Mem{Offset: uint16(port.Addr)}}}}, Boot{})
			m.RunFrame(Pads{})
			if missing := strings.HasSuffix(m.Fault().Error(), "where there is no port"); missing != (port.Revision > isa.Revision1) {
				t.Errorf("%s of %s: %v", op, port.Name, m.Fault())
			}
		}
	}
}

func TestRevision1IgnoresTheNewInputsAndPictures(t *testing.T) {
	c := &cart.Cartridge{Entry: 1, Code: []isa.Instr{{Op: isa.Wait}}}
	plain, offered := powerOn(t, c, Boot{}), powerOn(t, c, Boot{})
	plain.StartFrame(Pads{isa.BtnA})
	offered.StartFrameWith(Input{Pads{isa.BtnA}, [2]Pointer{{1, 2, 1}}, [2]PressOrder{5}, true})
	if plain.State != offered.State {
		t.Error("the inputs changed the state")
	}
	plain.SetWord(isa.MapFront, 'A')
	offered.SetWord(isa.MapFront, isa.Glyph+'A')
	for port := isa.BackYLines; port <= isa.CanvasLayer; port += 2 {
		offered.SetWord(port, uint16(isa.Tiles)+'A'*isa.TileSize)
	}
	if plain.Peek(isa.VideoSum) != offered.Peek(isa.VideoSum) {
		t.Error("the ports changed the picture")
	}
}

func TestOrderOfPresses(t *testing.T) {
	order := func(buttons ...isa.Buttons) (o PressOrder) {
		for _, button := range buttons {
			o = o.Then(button)
		}
		return o
	}
	d := newDevice(t)
	for i, frame := range []struct {
		held  isa.Buttons
		given PressOrder
		late  bool
		want  uint16
	}{
		{isa.BtnA | isa.BtnLeft, order(isa.BtnA, isa.BtnLeft), false, 0x35},
		{isa.BtnA | isa.BtnUp | isa.BtnB, order(isa.BtnA, isa.BtnX, isa.BtnB), true, 0x16},
		{isa.BtnSelect, 0, false, 0xC16},
		{isa.BtnSelect, order(isa.BtnSelect), false, 0},
		{isa.AllButtons, 0xFD09, false, 0x3219},
		{0, 0, false, 0},
		{isa.BtnX | isa.BtnL, 0, false, 0},
	} {
		d.PC = 2
		d.StartFrameWith(Input{Pads: Pads{1: frame.held}, Order: [2]PressOrder{1: frame.given}})
		if got := d.Peek(isa.Pad2Order); got != frame.want || d.Peek(isa.Pad1Order) != 0 {
			t.Errorf("frame %d: the order is %#x, want %#x", i, got, frame.want)
		}
		if frame.late {
			d.Left = 0
		}
		d.RunFrame(Pads{})
	}
}

func TestPointers(t *testing.T) {
	d := newDevice(t)
	for i, frame := range []struct {
		pointer Pointer
		want    [4]uint16
	}{
		{Pointer{-3, 7, 0xF1}, [4]uint16{0xFFFD, 7, 1, 1}},
		{Pointer{4, 7, 3}, [4]uint16{4, 7, 3, 2}},
		{Pointer{4, 7, 2}, [4]uint16{4, 7, 2, 0}},
	} {
		d.PC = 2
		d.StartFrameWith(Input{Pointers: [2]Pointer{1: frame.pointer}})
		got := [4]uint16{d.Peek(isa.Pointer2X), d.Peek(isa.Pointer2Y), d.Peek(isa.Pointer2Held), d.Peek(isa.Pointer2Pressed)}
		if got != frame.want || d.Pointer(0) != (Pointer{}) {
			t.Errorf("frame %d: %v, want %v", i, got, frame.want)
		}
		d.RunFrame(Pads{})
	}
}

func TestRuns(t *testing.T) {
	d := newDevice(t)
	endFrame := func() (Run, bool) {
		d.RunFrame(Pads{})
		return d.EndedRun()
	}
	copy(d.Mem[0x300:], "sprint\x00"+strings.Repeat("x", 40))
	d.StartFrameWith(Input{Assisted: true})
	d.store(isa.RunMark, isa.RunEnds)
	if _, ended := endFrame(); ended || d.Peek(isa.Assisted) != 1 {
		t.Error("a run ended that never started, or the help was forgotten")
	}
	d.store(isa.RunCategory, 0x300)
	d.store(isa.RunArg, 0x307)
	d.store(isa.RunMark, isa.RunStarts)
	endFrame()
	d.store(isa.RunFigureLo, 0xFFFE)
	d.store(isa.RunFigureHi, 0xFFFF)
	d.store(isa.RunMark, isa.RunEnds|isa.RunInFrames|isa.RunStarts)
	first, ended := endFrame()
	want := Run{Category: first.Category, Seed: 77, Arg: first.Arg, FirstFrame: 1, LastFrame: 2, Figure: -2, InFrames: true}
	if !ended || first != want || first.Category.String() != "sprint" || first.Arg.String() != strings.Repeat("x", 31) {
		t.Errorf("the first run is %+v, %v", first, ended)
	}
	if _, ended := endFrame(); ended {
		t.Error("the run ended twice")
	}
	d.StartFrameWith(Input{Assisted: true})
	d.store(isa.RunFigureHi, 1)
	d.store(isa.RunMark, isa.RunEnds|isa.RunMoreIsBetter)
	if second, _ := endFrame(); !second.Assisted || second.FirstFrame != 2 || !second.Beats(&first) || !first.Beats(&second) || first.Beats(&first) {
		t.Errorf("the second run is %+v", second)
	}
}

func (d device) picture(prompts *Prompts) *Picture {
	p := new(Picture)
	d.DrawWith(p, prompts)
	return p
}

func (d device) color(index int) Color { return Color(d.Word(isa.Palette + isa.Addr(2*index))) }

func TestCanvasLayers(t *testing.T) {
	const back, sprite, front, canvas = 2, 3, 5, 6
	d := newDevice(t)
	for _, color := range []int{back, sprite, front} {
		d.Poke(isa.Tiles+isa.Addr(color*isa.TileSize), slices.Repeat([]byte{byte(17 * color)}, isa.TileSize))
	}
	d.Poke(isa.MapBack+2, []byte{back, 0, back, 0, back})
	d.Poke(isa.Sprites, []byte{16, 0, 0, 0, sprite, 0, isa.SpriteVisible})
	d.Poke(isa.MapFront+6, []byte{front})
	d.shape(isa.DrawFillRect, 0, 0, 32, 1, canvas)
	for layer, want := range map[isa.Layer][5]int{
		isa.CanvasUnderBack: {canvas, back, sprite, front}, isa.CanvasOverBack: {canvas, canvas, sprite, front},
		isa.CanvasOverSprites: {canvas, canvas, canvas, front}, isa.CanvasOverAll: {canvas, canvas, canvas, canvas},
		isa.CanvasHidden: {0, back, sprite, front}, 999: {0, back, sprite, front},
	} {
		d.store(isa.CanvasLayer, uint16(layer))
		for column, color := range want {
			if got := d.picture(nil)[0][8*column]; got != d.color(color) {
				t.Errorf("layer %d, column %d: %#x is not colour %d", layer, column, got, color)
			}
		}
	}
}

func TestLineTables(t *testing.T) {
	for words, table := range map[isa.Addr]isa.Addr{isa.MapBack: isa.BackYLines, isa.MapFront: isa.FrontYLines} {
		d := newDevice(t)
		d.SetWord(words, 'E')
		plain := d.picture(nil)
		for y := range isa.ScreenHeight {
			d.SetWord(0x400+isa.Addr(2*y), uint16(isa.ScreenHeight-1-2*y))
			d.SetWord(0x800+isa.Addr(2*y), uint16(y))
		}
		d.store(table, 0x400)
		d.store(isa.ColorLines, 0x800)
		d.store(isa.LinesColor, 128+1)
		for y, row := range d.picture(nil) {
			for x, got := range row {
				want := plain[isa.ScreenHeight-1-y][x]
				if want == d.color(1) {
					want = Color(y)
				}
				if got != want {
					t.Fatalf("%s: pixel %d,%d is %#x, want %#x", isa.PortAt(table).Name, x, y, got, want)
				}
			}
		}
	}
}

func TestPromptsLookTheSameEverywhereAndAreNoPartOfTheState(t *testing.T) {
	word := isa.PromptWord(1, 4)
	inMap, inSprite, onCanvas := newDevice(t), newDevice(t), newDevice(t)
	for i := range uint16(isa.PromptWidth) {
		inMap.SetWord(isa.MapBack+isa.Addr(2*i), word+i)
		onCanvas.shape(isa.DrawGlyph, int64(8*i), 0, int64(word+i), 1)
	}
	inSprite.Poke(isa.Sprites+4, []byte{byte(word), byte(word >> 8), isa.SpriteVisible | 2<<isa.SpriteWidthShift})
	blank := *newDevice(t).picture(nil)
	if *inMap.picture(nil) != blank {
		t.Error("a glyph shows without SHOW_GLYPHS")
	}
	inMap.store(isa.ShowGlyphs, 1)
	inSprite.store(isa.ShowGlyphs, 1)
	space := NewPrompts(Labels{1: {4: "Space"}})
	own, hosts := *inMap.picture(nil), *inMap.picture(space)
	if own == blank || own == hosts || own != *inMap.picture(NewPrompts(Labels{0: {4: "Space"}})) {
		t.Error("the prompt does not follow its own label")
	}
	for name, d := range map[string]device{"sprite": inSprite, "canvas": onCanvas} {
		before := d.State
		if *d.picture(space) != hosts || *d.picture(nil) != own || d.State != before || d.Peek(isa.VideoSum) != inMap.Peek(isa.VideoSum) {
			t.Errorf("the prompt differs in a %s", name)
		}
	}
	// A prompt that moves for a long time does not push out one that stays.
	for x := range int64(300) {
		onCanvas.shape(isa.DrawGlyph, x, 50, int64(word), 5)
		onCanvas.shape(isa.DrawFillRect, 0, 50, 320, 8, 0)
	}
	if *onCanvas.picture(space) != hosts || onCanvas.Canvas.At(3, 0) != 0 {
		t.Error("the prompt on the canvas is lost, or has left its colour")
	}
	onCanvas.shape(isa.DrawClear, 0)
	if *onCanvas.picture(space) != blank {
		t.Error("clearing leaves the prompt")
	}
}

func TestStatesTakeVersion2OnlyWhenNeeded(t *testing.T) {
	d, snapshot := newDevice(t), new(Snapshot)
	start := d.State
	for i, step := range []struct {
		change        func()
		version, size int
	}{
		{func() { d.StartFrameWith(Input{Pointers: [2]Pointer{{1, 2, 1}}}) }, 1, firstStateSize},
		{func() { d.store(isa.RunMark, isa.RunStarts) }, 2, firstStateSize + runsSize},
		{func() { d.shape(isa.DrawGlyph, 1, 2, isa.FirstPrompt, 3) }, 2, MaxStateSize},
		{func() { d.CopyFrom(&start) }, 1, firstStateSize},
	} {
		var read, restored State
		snapshot.Restore(&restored)
		step.change()
		data, err := d.AppendBinary(nil)
		if err != nil || int(data[0]) != step.version || len(data) != step.size {
			t.Fatalf("step %d: version %d in %d bytes, %v", i, data[0], len(data), err)
		}
		snapshot.Take(&d.State)
		snapshot.Restore(&restored)
		if err := read.UnmarshalBinary(data); err != nil || read != d.State || restored != d.State {
			t.Errorf("step %d: the state does not come back: %v", i, err)
		}
		if read.UnmarshalBinary(data[:len(data)-1]) == nil {
			t.Errorf("step %d: a short state is read", i)
		}
	}
}

func TestARunsTextEndsWhereMemoryDoes(t *testing.T) {
	d := newDevice(t)
	copy(d.Mem[0x400:], strings.Repeat("x", 40))
	copy(d.Mem[isa.PortsStart-2:], "abc")
	copy(d.Mem[isa.MemorySize-2:], "yz")
	for addr, want := range map[isa.Addr]string{0: "", 0x400: strings.Repeat("x", 31), 0x426: "xx", isa.PortsStart - 2: "ab", isa.PortsStart: "", 0xFFFE: "yz"} {
		d.store(isa.RunCategory, uint16(addr))
		d.store(isa.RunMark, isa.RunStarts)
		if got := d.Runs.Current.Category.String(); got != want {
			t.Errorf("the text at %#x is %q, want %q", addr, got, want)
		}
	}
}

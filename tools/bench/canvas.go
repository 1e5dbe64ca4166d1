package main

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

// drawing is a shape that is drawn again and again.
type drawing struct {
	name string
	port isa.Addr
	args []int16
}

// These reals are in two words, the low one first.
var (
	groundPlane = []int16{0, 3, 0, 9, 21000, 0, -9000, -1, 9000, 0, 21000, 0}
	doubled     = []int16{0, 0, 0, 0, -32768, 0, 0, 0, 0, 0, -32768, 0}
)

// drawings has each shape at its largest, where the pixels count, and at its smallest, where the store does.
var drawings = []drawing{
	{"clears", isa.DrawClear, []int16{1}},
	{"pixels", isa.DrawPixel, []int16{5, 5, 1}},
	{"long lines", isa.DrawLine, []int16{-30000, -15000, 30000, 15000, 1}},
	{"steep lines", isa.DrawLine, []int16{0, 0, 100, 179, 1}},
	{"outlines of rectangles", isa.DrawRect, []int16{0, 0, 320, 180, 1}},
	{"narrow rectangles", isa.DrawFillRect, []int16{0, 0, 15, 180, 1}},
	{"outlines of circles", isa.DrawCircle, []int16{160, 90, 89, 1}},
	{"small circles", isa.DrawFillCircle, []int16{160, 90, 1, 1}},
	{"thin triangles", isa.DrawFillTriangle, []int16{0, -30000, 20, 30000, 30, 30000, 1}},
	{"small turned sprites", isa.DrawSprite, []int16{160, 90, 200, 10, 5000, 0, 1}},
	{"a sprite over the whole screen", isa.DrawSprite, []int16{160, 90, 200, 30, 5000, 0, 12}},
	{"a doubled picture", isa.DrawBlit, slices.Concat([]int16{0, 0, 320, 180}, doubled)},
	{"a ground plane", isa.DrawBlit, slices.Concat([]int16{0, 0, 320, 180}, groundPlane)},
	{"textured columns", isa.DrawBlit, slices.Concat([]int16{7, 0, 1, 180}, groundPlane)},
	{"textured pixels", isa.DrawBlit, slices.Concat([]int16{7, 0, 1, 1}, groundPlane)},
	{"glyphs", isa.DrawGlyph, []int16{7, 7, 'W', 1}},
	{"huge circles off the screen", isa.DrawCircle, []int16{32767, 90, 32000, 1}},
	{"triangles off the screen", isa.DrawTriangle, []int16{-30000, -9, 1, -9, 1, -30000, 1}},
	{"tiny sprites", isa.DrawSprite, []int16{160, 90, 200, 30, 5000, 1, 0}},
	{"prompts", isa.DrawGlyph, []int16{7, 7, isa.FirstPrompt, 1}},
}

// measureCanvas spends whole frames on one shape each, with nothing but a jump between two of them.
func measureCanvas() error {
	for _, d := range drawings {
		m, err := d.console()
		if err != nil {
			return err
		}
		took := fastest(40, func() { m.RunFrame(vm.Pads{}) })
		if m.Ended() {
			return fmt.Errorf("%s: %w", d.name, m.Fault())
		}
		target(took < frameTime/4, "a frame of "+d.name, "%v, %.1f%% of a frame (target: 25%%)", short(took), 100*took.Seconds()/frameTime.Seconds())
	}
	return nil
}

// console draws the shape without end. Its tiles and its texture are noise, of which half is transparent.
func (d drawing) console() (*vm.Machine, error) {
	args, err := binary.Append(nil, binary.LittleEndian, d.args)
	if err != nil {
		return nil, err
	}
	m, err := vm.New(&cart.Cartridge{Revision: isa.Revision2, Entry: 1, Const: args, Code: []isa.Instr{
		{Op: isa.St, Mem: isa.Mem{Offset: uint16(d.port)}, X: isa.K(uint16(isa.DataStart))},
		{Op: isa.Jmp, X: isa.K(1)},
	}}, vm.Boot{})
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 1))
	for addr := isa.Tiles; addr < isa.MapBack; addr++ {
		m.Mem[addr] = byte(random.IntN(2) * 0x55)
	}
	m.SetWord(isa.TextureMode, isa.TextureWraps)
	m.SetWord(isa.TextureStart, uint16(isa.Tiles))
	m.SetWord(isa.TextureWidth, 160)
	m.SetWord(isa.TextureHeight, 90)
	return m, nil
}

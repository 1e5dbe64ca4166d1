package main

import (
	"math/rand/v2"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

// measurePicture draws two full maps of half-transparent noise, each with a
// line table, under and over 128 sprites of the largest size.
func measurePicture() error {
	m, err := vm.New(&cart.Cartridge{Entry: 1, Code: []isa.Instr{{Op: isa.Wait}}}, vm.Boot{})
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	for addr := isa.DataStart; addr < isa.StackBottom; addr++ {
		m.Mem[addr] = byte(random.Uint32())
		if addr >= isa.Tiles && addr < isa.MapBack {
			m.Mem[addr] &= [...]byte{0x0F, 0xF0}[random.IntN(2)]
		}
	}
	m.SetWord(isa.BackLines, 0x1000)
	m.SetWord(isa.FrontLines, 0x2000)
	for sprite := isa.Sprites; sprite < isa.Palette; sprite += isa.SpriteSize {
		m.SetWord(sprite, uint16(random.IntN(isa.ScreenWidth-32)))
		m.SetWord(sprite+2, uint16(random.IntN(isa.ScreenHeight-32)))
		m.SetWord(sprite+6, m.Word(sprite+6)|isa.SpriteVisible|3<<isa.SpriteWidthShift|3<<isa.SpriteHeightShift)
	}
	var picture vm.Picture
	took := fastest(200, func() { m.Draw(&picture) })
	target(took < frameTime/10, "drawing the busiest picture", "%v, %.1f%% of a frame (target: 10%%)", short(took), 100*took.Seconds()/frameTime.Seconds())
	return nil
}

package graphics

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

// noisy returns a console whose tiles have no transparent pixel, with random palettes.
func noisy(t *testing.T, random *rand.Rand) *vm.Machine {
	m, err := vm.New(&cart.Cartridge{Entry: 1, Code: []isa.Instr{{Op: isa.Halt}}}, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	for addr := isa.Tiles; addr < isa.MapBack; addr++ {
		m.Mem[addr] = byte(1+random.IntN(15))<<4 | byte(1+random.IntN(15))
	}
	for addr := isa.Palette; addr < isa.StackBottom; addr++ {
		m.Mem[addr] = byte(random.Uint32())
	}
	return m
}

func expectOnScreen(t *testing.T, m *vm.Machine, view View, area image.Point) {
	t.Helper()
	got, screen := view.Image(m, FileWidth), View{Kind: Screen}.Image(m, FileWidth)
	for y := range area.Y {
		if !slices.Equal(got.Pix[y*got.Stride:][:4*area.X], screen.Pix[y*screen.Stride:][:4*area.X]) {
			t.Fatalf("row %d of the view %v differs from the screen", y, view)
		}
	}
}

func TestViewsAgreeWithTheScreen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := noisy(t, random)
	for i := range isa.MapWidth * isa.MapHeight {
		m.SetWord(isa.MapFront+isa.Addr(2*i), uint16(random.Uint32()))
	}
	expectOnScreen(t, m, View{Kind: Front}, image.Pt(isa.ScreenWidth, isa.ScreenHeight))

	for range 50 {
		m.SetWord(isa.Sprites+4, uint16(random.Uint32()))
		m.SetWord(isa.Sprites+6, uint16(random.Uint32())|isa.SpriteVisible|isa.SpriteFront)
		s := visibleSprites(m)[0]
		expectOnScreen(t, m, View{Kind: Sprites}, image.Pt(s.width, s.height))
	}

	clear(m.Mem[isa.MapFront:isa.Palette])
	across := TilesAcross(FileWidth)
	for tile := range isa.NumTiles {
		m.SetWord(isa.MapFront+isa.Addr(2*(tile/across*isa.MapWidth+tile%across)), uint16(tile|3<<isa.PaletteShift))
	}
	expectOnScreen(t, m, View{Kind: Tiles, Palette: 3}, image.Pt(across, isa.NumTiles/across).Mul(tileSide))
	expectOnScreen(t, m, View{Kind: Tiles, AsUsed: true}, image.Pt(across, isa.NumTiles/across).Mul(tileSide))
}

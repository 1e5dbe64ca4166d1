package vm

import (
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"kocka/cart"
	"kocka/vm/isa"
)

const argsAddr = 0x200

// device is a console of revision 2 whose first instruction stores r2 at r1.
type device struct {
	*Machine
	t *testing.T
}

func newDevice(t *testing.T, assets ...[]byte) device {
	code := []isa.Instr{{Op: isa.St, Mem: isa.Mem{Base: 1}, X: isa.R(2)}, {Op: isa.Wait}, {Op: isa.Jmp, X: isa.K(2)}}
	return device{powerOn(t, &cart.Cartridge{Revision: isa.Revision2, Entry: 1, Code: code, Assets: assets}, Boot{Seed: 77}), t}
}

func (d device) prepare(port isa.Addr, word uint16) {
	d.StartFrame(Pads{})
	d.PC, d.Left, d.Regs[1], d.Regs[2] = 1, 1_000_000, uint16(port), word
}

// store returns the cycles that it took.
func (d device) store(port isa.Addr, word uint16) int {
	d.t.Helper()
	d.prepare(port, word)
	before := d.Cycles
	if d.Step(Pads{}) != Stepped {
		d.t.Fatal(d.Fault())
	}
	return int(d.Cycles - before)
}

func (d device) setArgs(args ...int64) {
	for i, arg := range args {
		d.SetWord(argsAddr+isa.Addr(2*i), uint16(arg))
	}
}

func (d device) shape(port isa.Addr, args ...int64) (cycles int) {
	d.t.Helper()
	d.setArgs(args...)
	return d.store(port, argsAddr)
}

// coordinate is usually near the screen, and sometimes as far off as can be.
func coordinate(random *rand.Rand) int64 {
	switch random.IntN(10) {
	case 0:
		return []int64{math.MinInt16, math.MaxInt16, 0, -1, 1, 2}[random.IntN(6)]
	case 1:
		return int64(int16(random.Uint32()))
	case 2, 3:
		return random.Int64N(8) * 20 // so that points coincide, and edges are level
	}
	return random.Int64N(300) - 40
}

func randomArgs(random *rand.Rand, port isa.Addr) []int64 {
	args := make([]int64, shapeWords[(port-isa.DrawClear)/2])
	for i := range args {
		args[i] = coordinate(random)
	}
	anyWord := func() int64 { return int64(int16(random.Uint32())) }
	switch port {
	case isa.DrawSprite:
		args[2], args[4], args[5] = anyWord(), anyWord(), anyWord()
		if random.IntN(4) > 0 {
			args[6] = random.Int64N(4)
		}
	case isa.DrawBlit:
		for i := 4; i < len(args) && random.IntN(20) > 0; i += 2 {
			args[i], args[i+1] = anyWord(), random.Int64N(3)-1
		}
	case isa.DrawGlyph, isa.DrawSmallGlyph:
		args[2] = isa.Glyph + random.Int64N(isa.FirstPrompt)
	case isa.DrawCircle, isa.DrawFillCircle:
		if random.IntN(6) == 0 { // a huge one whose edge crosses the screen
			args[2] = random.Int64N(32000)
			args[random.IntN(2)] = args[2] + 50
		}
	}
	return args
}

func (d device) randomSettings(random *rand.Rand) {
	for _, port := range []isa.Addr{isa.CanvasX, isa.CanvasY, isa.CanvasLeft, isa.CanvasTop, isa.CanvasRight, isa.CanvasBottom} {
		d.SetWord(port, 0)
		if random.IntN(6) == 0 {
			d.SetWord(port, uint16(coordinate(random)/int64(1+3*random.IntN(2))))
		}
	}
	d.SetWord(isa.TextureMode, uint16(random.IntN(4)))
	d.SetWord(isa.TextureStart, uint16(0x400+random.IntN(99)))
	d.SetWord(isa.TextureWidth, uint16(1+random.IntN(150)))
	d.SetWord(isa.TextureHeight, uint16(1+random.IntN(150)))
	d.SetWord(isa.TextureShades, uint16(0x300*random.IntN(2)))
}

func TestEachShapeEqualsTheModel(t *testing.T) {
	trials := 70
	if os.Getenv("KOCKA_PROVE") == "1" {
		trials = 3000
	}
	for port := isa.DrawClear; isa.IsDrawPort(port); port += 2 {
		random, asset := seeded(int(port)), make([]byte, 0x8000)
		d := newDevice(t, asset)
		for _, noise := range [][]byte{asset, d.Mem[0x300:isa.MapBack]} {
			for i := range noise {
				noise[i] = byte(random.Uint32())
			}
		}
		visible := 0
		for range trials {
			d.randomSettings(random)
			model, before := shapeModel{d.Machine, port, randomArgs(random, port)}, d.Canvas
			visible += asBit(checkShape(d, model, &before, random) > 0)
		}
		if port != isa.DrawRead && visible < trials/10 {
			t.Errorf("only %d of %d trials of %s drew anything", visible, trials, isa.PortAt(port).Name)
		}
	}
}

// checkShape returns how many pixels the shape has.
func checkShape(d device, model shapeModel, before *Canvas, random *rand.Rand) (count int) {
	name := isa.PortAt(model.port).Name
	d.setArgs(model.args...)
	d.prepare(model.port, argsAddr)
	for range 20 {
		x, y := random.IntN(isa.ScreenWidth), random.IntN(isa.ScreenHeight)
		want, drawn := model.pixel(x, y)
		if got, draws := d.NextDraws(x, y); draws != drawn || drawn && got != want {
			d.t.Fatalf("%s %v: NextDraws(%d, %d) is %d, %v", name, model.args, x, y, got, draws)
		}
	}
	cycles := d.store(model.port, argsAddr)
	for i := range before.pixels {
		x, y := i%isa.ScreenWidth, i/isa.ScreenWidth
		want, drawn := model.pixel(x, y)
		if drawn {
			count++
		} else {
			want = before.pixels[i]
		}
		if got := d.Canvas.pixels[i]; got != want {
			d.t.Fatalf("%s %v with the ports %x: pixel %d,%d is %d, want %d", name, model.args, d.Mem[isa.CanvasX:isa.DrawClear], x, y, got, want)
		}
	}
	if cycles < count/filledPixelsPerCycle || cycles > 30_000 {
		d.t.Fatalf("%s %v: %d pixels cost %d cycles", name, model.args, count, cycles)
	}
	return count
}

func TestTrianglesThatShareEdgesCoverEachPixelOnce(t *testing.T) {
	ring := [][2]int64{{-30000, -9}, {100, -500}, {330, 0}, {400, 179}, {160, 30000}, {-5, 190}}
	for seed := range 10 {
		random, d := seeded(seed), newDevice(t)
		x, y := random.Int64N(320), random.Int64N(180)
		var covered [len(d.Canvas.pixels)]uint8
		for i, from := range ring {
			to := ring[(i+1)%len(ring)]
			d.shape(isa.DrawClear, 0)
			d.shape(isa.DrawFillTriangle, x, y, from[0], from[1], to[0], to[1], 1)
			for i, pixel := range &d.Canvas.pixels {
				covered[i] += pixel
			}
		}
		for i, times := range &covered {
			if times != 1 {
				t.Fatalf("around %d,%d, pixel %d is drawn %d times", x, y, i, times)
			}
		}
	}
}

func TestSineIsCloseToTheTrueOne(t *testing.T) {
	for angle := range 1 << 16 {
		if got, want := float64(sine(uint16(angle)))/65536, math.Sin(float64(angle)*math.Pi/32768); math.Abs(got-want) > 0.0005 {
			t.Fatalf("the sine of %d is %v, want %v", angle, got, want)
		}
	}
}

func TestDrawingCosts(t *testing.T) {
	d := newDevice(t)
	d.SetWord(isa.TextureStart, 0x400)
	d.SetWord(isa.TextureWidth, 1)
	d.SetWord(isa.TextureHeight, 1)
	for _, c := range []struct {
		port   isa.Addr
		args   []int64
		cycles int
	}{
		{isa.DrawClear, []int64{1}, 3788},
		{isa.DrawLine, []int64{0, 0, 99, 50, 1}, 58},
		{isa.DrawLine, []int64{-32768, 0, 32767, 0, 1}, 168},
		{isa.DrawRect, []int64{0, 0, 32, 10, 1}, 8 + 2*3 + 2*8},
		{isa.DrawFillCircle, []int64{50, 50, 2, 1}, 8 + 5*4},
		{isa.DrawFillTriangle, []int64{0, -500, 9, -400, 3, -1, 1}, 8},
		{isa.DrawSprite, []int64{50, 50, 0, 0, 0, 0, 1}, 8 + 10 + 50},
		{isa.DrawBlit, []int64{0, 0, 320, 180}, 15128},
		{isa.DrawBlit, []int64{5, -99, 1, 999}, 8 + 4 + 45},
		{isa.DrawGlyph, []int64{0, 0, 'A', 1}, 24},
	} {
		if got := d.shape(c.port, c.args...); got != c.cycles {
			t.Errorf("%s %v costs %d cycles, want %d", isa.PortAt(c.port).Name, c.args, got, c.cycles)
		}
	}
}

func TestReadingAPixel(t *testing.T) {
	d := newDevice(t)
	d.shape(isa.DrawPixel, 319, 179, 128+9)
	d.store(isa.CanvasX, 10)
	d.store(isa.CanvasLeft, 320)
	for at, want := range map[[2]int64]uint16{{329, 179}: 9, {319, 179}: 0, {330, 179}: 0, {-32768, 5}: 0} {
		d.SetWord(isa.CanvasResult, 99)
		d.shape(isa.DrawRead, at[0], at[1])
		if got := d.Peek(isa.CanvasResult); got != want {
			t.Errorf("%v reads as %d, want %d", at, got, want)
		}
	}
}

func TestBadShapesFault(t *testing.T) {
	type ports map[isa.Addr]uint16
	for want, c := range map[string]struct {
		args  uint16
		ports ports
	}{
		"read of 32 bytes at 0x0000; nothing lies":   {0, nil},
		"read of 32 bytes at 0xFEF0 runs into":       {0xFEF0, nil},
		"read of 32 bytes at 0xFFF0 wraps":           {0xFFF0, nil},
		"bad texture: it is 0 by 0 pixels":           {argsAddr, nil},
		"65535 by 65535 bytes at 0x0400 are not all": {argsAddr, ports{isa.TextureStart: 0x400, isa.TextureWidth: 65535, isa.TextureHeight: 65535}},
		"shades at 0xFFF0":                           {argsAddr, ports{isa.TextureStart: 0x400, isa.TextureWidth: 1, isa.TextureHeight: 1, isa.TextureShades: 0xFFF0}},
		"there is no asset 1":                        {argsAddr, ports{isa.TextureMode: 1, isa.TextureAsset: 1, isa.TextureWidth: 1, isa.TextureHeight: 1}},
		"2 by 2 bytes from offset 1 of asset 0":      {argsAddr, ports{isa.TextureMode: 1, isa.TextureStart: 1, isa.TextureWidth: 2, isa.TextureHeight: 2}},
	} {
		d := newDevice(t, make([]byte, 4))
		for port, word := range c.ports {
			d.store(port, word)
		}
		d.prepare(isa.DrawBlit, c.args)
		if d.Step(Pads{}) != Faulted || !strings.Contains(d.Fault().Error(), want) || d.Canvas.Used() {
			t.Errorf("got %v, want %q", d.Fault(), want)
		}
	}
}

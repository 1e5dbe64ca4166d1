package library

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"
	"testing/fstest"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

func TestAClear500LinesAnd100TurnedSpritesTakeHalfAFrame(t *testing.T) {
	c := harness.Source(`
include "canvas.kasm"
func main
    canvas_clear(1)
    for i, 0, 500
        canvas_line(i / 4, i / 8, i / 4 + 99, i / 8 + 70, 2)
    end
    for i, 0, 100
        canvas_sprite(20 + 2 * i, 160, 'A', SPRITE_W2 | SPRITE_H2, 0.125, 1)
    end
    wait
end`).PowerOn(t, vm.Boot{})
	c.Run(1, 0)
	t.Log(c.Cycles, "cycles")
	if c.Canvas.At(223, 132) != 2 {
		t.Error("the last line is missing")
	}
	if half := uint64(isa.DefaultClock / isa.FramesPerSecond / 2); c.Cycles > half {
		t.Errorf("they take %d cycles, and half a frame is %d", c.Cycles, half)
	}
}

func TestABitmapShowsAsItsPNG(t *testing.T) {
	art := image.NewNRGBA(image.Rect(0, 0, isa.ScreenWidth-3, isa.ScreenHeight))
	for i := range len(art.Pix) / 4 {
		x, y := i%art.Rect.Dx(), i/art.Rect.Dx()
		art.SetNRGBA(x, y, color.NRGBA{R: uint8(x % 11 * 8), G: uint8(y % 10 * 8), A: 255})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, art); err != nil {
		t.Fatal(err)
	}
	c := harness.From(fstest.MapFS{"art.png": {Data: file.Bytes()}, "main.kasm": {Data: []byte(`
include "canvas.kasm"
asset art = bitmap("art.png", 16)
func main
    canvas_palette(art)
    canvas_bitmap(3, 0, art)
end`)}}).PowerOn(t, vm.Boot{})
	c.Run(1, 0)
	var picture vm.Picture
	c.Draw(&picture)
	for y, row := range &picture {
		for x, got := range row[3:] {
			if want := vm.Color(x%11<<10 | y%10<<5); got != want {
				t.Fatalf("pixel %d,%d is %#x, want %#x", x, y, got, want)
			}
		}
	}
}
